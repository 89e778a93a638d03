"""The admin token: from the settings, or else made once and kept in the data folder."""

import os
from pathlib import Path

from filelock import FileLock
from pydantic import SecretStr

from app.settings import Settings
from app.tables import keys

TOKEN_FILE = "admin-token"


def provide_token(settings: Settings) -> str:
    """Makes sure that `settings` has a token, and returns where it can be found."""
    if settings.admin_token and settings.admin_token.get_secret_value().strip():
        return "TABLEE_ADMIN_TOKEN"
    path = settings.data_dir / TOKEN_FILE
    # Processes that share the folder and start together must all end up with the same one.
    with FileLock(path.with_suffix(".lock")):
        settings.admin_token = SecretStr(_kept(path) or _made(path))
    return str(path)


def _kept(path: Path) -> str:
    if not path.exists():
        return ""
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return path.read_text(encoding="utf-8-sig", errors="replace").strip()


def _made(path: Path) -> str:
    token = keys.new_token()
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(f"{token}\n")
    return token
