"""Whether Redis answers, and lets nodes talk to each other. It needs the `cluster` extra."""

from collections.abc import Iterator

from redis import Redis, RedisError
from redis.exceptions import NoPermissionError

from app.checks.finding import Finding
from app.cluster.relay import channel
from app.logs import masked

_PATIENCE_SECONDS = 5


def check_redis(url: str) -> Iterator[Finding]:
    patience = _PATIENCE_SECONDS
    try:
        with Redis.from_url(
            url, socket_timeout=patience, socket_connect_timeout=patience, protocol=2
        ) as redis:
            redis.publish(channel("check"), "")
            with redis.pubsub() as subscription:
                subscription.subscribe(channel("check"))
                subscription.get_message(timeout=patience)
    except NoPermissionError:
        yield Finding(
            "problem",
            "The user of TABLEE_REDIS_URL may not publish and subscribe on Tablée's channels. "
            "Add this to its ACL: &tablee:* ~tablee:* +@all -@dangerous",
        )
    except (RedisError, TypeError, ValueError) as error:
        why = f"Cannot use the Redis of TABLEE_REDIS_URL: {masked(str(error)).rstrip('.')}."
        yield Finding("problem", f"{why} Check that setting, and that Redis is running.")
    else:
        yield Finding("ok", "Redis answers, and carries Tablée's channels.")
