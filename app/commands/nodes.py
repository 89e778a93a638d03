"""What a node of a cluster needs before it starts."""

import logging

from app.commands.startup import give_up, require_extras
from app.logs import masked
from app.settings import Settings

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 5


def require_cluster(settings: Settings, workers: int) -> None:
    if workers == 1 and settings.redis_url is None:
        return
    on_postgres = settings.database.get_backend_name() == "postgresql"
    if workers > 1 and not (on_postgres and settings.redis_url):
        give_up(
            "--workers needs a PostgreSQL TABLEE_DATABASE_URL, to agree on which process runs each "
            "table, and TABLEE_REDIS_URL, to pass frames between them. Set both, or leave it out."
        )
    if not (on_postgres and settings.redis_url):
        give_up(
            "TABLEE_REDIS_URL is for several nodes, which need a PostgreSQL TABLEE_DATABASE_URL to "
            "agree on which of them runs each table. Set that too, or unset TABLEE_REDIS_URL."
        )
    require_extras(settings)
    _require_redis(settings.redis_url.get_secret_value())
    if workers == 1 and settings.admin_token is None:
        log.warning(
            "This node takes its admin token from its data folder. Unless all nodes share that "
            "folder, give them the same TABLEE_ADMIN_TOKEN, or the console will fail on some"
        )


def _require_redis(url: str) -> None:
    from redis import Redis, RedisError

    patience = _PATIENCE_SECONDS
    try:
        with Redis.from_url(
            url, socket_timeout=patience, socket_connect_timeout=patience, protocol=2
        ) as redis:
            redis.ping()
    except (RedisError, TypeError, ValueError) as error:
        give_up(f"Cannot use the Redis of TABLEE_REDIS_URL: {masked(str(error))}")
