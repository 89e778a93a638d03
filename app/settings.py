"""Settings, from `TABLEE_*` environment variables. docs/settings.md describes each."""

from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, PositiveFloat, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, exc, make_url


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TABLEE_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("tablee", False))
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    public_url: str | None = None
    admin_token: SecretStr | None = None
    rate_limits: bool = True
    abandon_hours: PositiveFloat = 24

    @field_validator("data_dir")
    @classmethod
    def _whole_path(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None:
            _database_url(url.get_secret_value())
        return url

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if (
            parts.scheme not in ("http", "https")
            or not parts.hostname
            or parts.query
            or parts.fragment
        ):
            raise ValueError("it must look like https://example.org or https://example.org/cards")
        return url.rstrip("/")

    @property
    def database(self) -> URL:
        if self.database_url is None:
            return URL.create("sqlite", database=str(self.data_dir / "tablee.db"))
        return _database_url(self.database_url.get_secret_value())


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
