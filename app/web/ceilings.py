"""How close this server is to each of its ceilings, for the log, the metrics and the console."""

import logging
from dataclasses import dataclass

from prometheus_client import Gauge

from app import metrics
from app.storage.queries.usage import read_usage
from app.web.services import Services

log = logging.getLogger(__name__)

NEAR = 0.8


@dataclass(frozen=True)
class Ceiling:
    setting: str
    used: int
    most: int

    @property
    def near(self) -> bool:
        return self.used >= self.most * NEAR


async def read_ceilings(services: Services) -> list[Ceiling]:
    settings, usage = services.settings, await services.database.read(read_usage)
    return [
        Ceiling("TABLEE_MAX_DATABASE_MB", usage.size // 1_000_000, settings.max_database_mb),
        Ceiling("TABLEE_MAX_TABLES", usage.tables, settings.max_tables),
        Ceiling("TABLEE_MAX_LOADED_TABLES", _value(metrics.TABLES), settings.max_loaded_tables),
        Ceiling("TABLEE_MAX_SOCKETS", _value(metrics.SOCKETS), settings.max_sockets),
    ]


class CeilingWatch:
    """A periodic task. It warns once when a ceiling is near, and once more when it is reached."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._levels: dict[str, int] = {}

    async def __call__(self) -> None:
        for each in await read_ceilings(self._services):
            metrics.CEILING_USE.labels(each.setting).set(each.used / each.most)
            level = each.near + (each.used >= each.most)
            if level > self._levels.get(each.setting, 0):
                log.warning(
                    "%s is %s: %d of %d. Raise it, or see in the console what is using it up",
                    *(each.setting, "reached" if level > 1 else "near", each.used, each.most),
                )
            self._levels[each.setting] = level


def _value(gauge: Gauge) -> int:
    return round(next(iter(gauge.collect())).samples[0].value)
