"""The admin token. If the settings have none, one is generated and kept in the data folder."""

from pathlib import Path

from filelock import FileLock
from pydantic import SecretStr

from app.settings import Settings
from app.startup import StartupError
from app.tables import credentials

TOKEN_FILE = "admin-token"


def token_file(settings: Settings) -> Path | None:
    """The file that holds the token, or None if the token comes from the settings."""
    given = settings.admin_token and settings.admin_token.get_secret_value().strip()
    return None if given else settings.data_dir / TOKEN_FILE


def provide_token(settings: Settings) -> None:
    """If `settings` has no token, gives it the one in the token file, which is made if needed."""
    if (path := token_file(settings)) is None:
        return
    # The lock makes sure that processes which start together in one folder get the same token.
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
