"""Settings, from `TABLEE_*` environment variables. docs/settings.md describes each."""

import re
from ipaddress import ip_network
from pathlib import Path
from typing import Literal
from urllib.parse import quote, urlsplit

import platformdirs
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, exc, make_url

from app.storage.backups import AutomaticBackups
from app.tables.interface import Ceilings


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TABLEE_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("tablee", False))
    database_url: SecretStr | None = None
    require_volume: bool = False
    backups: NonNegativeInt = 7
    redis_url: SecretStr | None = None
    lease_seconds: float = Field(default=4, ge=1, le=600)
    public_url: str | None = None
    admin_token: SecretStr | None = None
    rate_limits: bool = True
    abandon_hours: PositiveFloat = Field(default=30 * 24, le=1_000_000)
    retention_days: PositiveFloat | None = Field(default=None, le=100_000)
    server_password: SecretStr | None = None
    trusted_proxies: str = ""
    max_tables: PositiveInt = Ceilings.stored_tables
    max_loaded_tables: PositiveInt = Ceilings.loaded_tables
    max_database_mb: PositiveInt = Ceilings.database_mb
    max_sockets: PositiveInt = Field(default=12_000, le=1_000_000)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["json", "text"] | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted(cls, value: object) -> object:
        """Some readers of env files, such as `docker run`, keep quotes that a shell removes."""
        if isinstance(value, str) and re.fullmatch(r"""\s*(["']).*\1\s*""", value):
            raise ValueError("the quotes around it have become part of its value, so remove them")
        return value

    @field_validator("data_dir")
    @classmethod
    def _whole_path(cls, path: Path) -> Path:
        try:
            return path.expanduser().absolute()
        except RuntimeError:
            raise ValueError("it names the home folder of an unknown user") from None

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None:
            _database_url(url.get_secret_value())
        return url

    @field_validator("redis_url")
    @classmethod
    def _known_redis(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not _is_address(url.get_secret_value(), "redis", "rediss", "unix"):
            raise ValueError("it must look like redis://host:6379/0")
        return url

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _any_case(cls, word: object) -> object:
        return word.lower() if isinstance(word, str) else word

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, listed: str) -> str:
        try:
            networks = [ip_network(each, strict=False) for each in listed.replace(",", " ").split()]
        except ValueError:
            raise ValueError("it must list addresses or networks: 127.0.0.1,10.0.0.0/8") from None
        return ",".join(map(str, networks))

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not _is_address(url, "http", "https") or not set(url).isdisjoint("?# "):
            raise ValueError("it must look like https://example.org or https://example.org/cards")
        # Percent-encode the path as a browser does. Otherwise it would match neither the cookie's
        # path nor the pages'.
        parts = urlsplit(url.rstrip("/"))
        return parts._replace(path=quote(parts.path, safe="/%:@!$&'()*+,;=")).geturl()

    @property
    def ceilings(self) -> Ceilings:
        return Ceilings(self.max_tables, self.max_loaded_tables, self.max_database_mb)

    @property
    def max_connections(self) -> int:
        """Above `max_sockets`, so that a full server can still serve pages and send refusals."""
        return self.max_sockets * 5 // 4 + 100

    def fit_connections(self, most: int) -> None:
        self.max_sockets = max((most - 100) * 4 // 5, 10)

    @property
    def database(self) -> URL:
        if self.database_url is None:
            return URL.create("sqlite", database=str(self.data_dir / "tablee.db"))
        return _database_url(self.database_url.get_secret_value())

    @property
    def database_file(self) -> Path | None:
        """None on PostgreSQL."""
        url = self.database
        return Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None

    @property
    def backup_folder(self) -> Path:
        return self.data_dir / "backups"

    @property
    def automatic_backups(self) -> AutomaticBackups | None:
        if self.backups and (file := self.database_file):
            return AutomaticBackups(file, self.backup_folder, self.backups)
        return None


def _is_address(text: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(text)
        somewhere = parts.path if parts.scheme == "unix" else parts.hostname
        return parts.scheme in schemes and bool(somewhere) and parts.port != 0
    except ValueError:
        return False


def _database_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise ValueError("it must look like sqlite:///path/to/file.db or postgresql://user@host/name")
