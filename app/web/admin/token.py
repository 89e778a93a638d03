"""The admin token: from the settings, or else made once and kept in the data folder."""

from pathlib import Path

from filelock import FileLock
from pydantic import SecretStr

from app.settings import Settings
from app.startup import StartupError
from app.tables import credentials

TOKEN_FILE = "admin-token"


def token_file(settings: Settings) -> Path | None:
    """None if the settings already have a token."""
    given = settings.admin_token and settings.admin_token.get_secret_value().strip()
    return None if given else settings.data_dir / TOKEN_FILE


def provide_token(settings: Settings) -> None:
    """Makes sure that `settings` has a token."""
    if (path := token_file(settings)) is None:
        return
    # Processes that share the folder and start together must all end up with the same one.
    try:
        with FileLock(path.with_suffix(".lock")):
            settings.admin_token = SecretStr(_kept(path) or _made(path))
    except OSError as error:
        problem = f"Cannot keep the admin token in {error.filename}: {error.strerror}."
        raise StartupError(problem) from None


def _kept(path: Path) -> str:
    if not path.exists():
        return ""
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return path.read_text(encoding="utf-8-sig", errors="replace").strip()


def _made(path: Path) -> str:
    token = credentials.new_token()
    path.touch(0o600)
    path.write_text(token + "\n")
    return token
