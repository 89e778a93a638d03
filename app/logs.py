"""Logging, as JSON lines or as plain text for a terminal. Secrets are kept out of the log."""

import json
import logging
import re
import sys
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime

from app.settings import Settings

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
_MASKS = [
    # A table's code is its invitation. Four characters tell tables apart, and 30 bits stay secret.
    # The time in a backup's name looks like a code, so text that follows a date is left alone.
    (re.compile(r"(?<!\d{4}-\d\d-)\b([0-9A-HJKMNP-TV-Z]{4})[0-9A-HJKMNP-TV-Z]{6}\b"), r"\1…"),
    # Tokens, their hashes, and seeds.
    (re.compile(r"[A-Za-z0-9_-]{43,}"), "…"),
    # The password in a URL.
    (re.compile(r"(://[^/:@\s]*):\S*@"), r"\1:…@"),
]
# Only these errors' messages are logged. Others can quote a row, a card, or what somebody typed.
_DISCREET_ERRORS = (AttributeError, ImportError, NameError, OSError, TypeError)


def start_logging(settings: Settings) -> None:
    form = settings.log_format or ("text" if sys.stderr.isatty() else "json")
    handler = logging.StreamHandler()
    handler.setFormatter(Lines(as_json=form == "json", candid=settings.log_level == "debug"))
    # Libraries log only warnings and errors, since their other lines hold addresses and frames.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("app").setLevel(settings.log_level.upper())
    logging.captureWarnings(True)


def masked(text: str) -> str:
    """Hides what looks like a secret. This is a safety net: never pass a secret to the log."""
    for pattern, replacement in _MASKS:
        text = pattern.sub(replacement, text)
    return text


class Lines(logging.Formatter):
    def __init__(self, *, as_json: bool, candid: bool = False) -> None:
        """With `candid`, every error's own message is logged too."""
        super().__init__()
        self._as_json = as_json
        self._candid = candid

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        level = record.levelname.lower()
        # Keep the first line only. asyncio adds the failed task, with its arguments and result.
        message = masked(record.getMessage().partition("\n")[0])
        fields = {
            key: value if isinstance(value, int | float) else masked(str(value))
            for key, value in vars(record).items()
            if key not in _STANDARD_FIELDS
        }
        error = record.exc_info[1] if record.exc_info else None
        trace = masked("\n".join(self._trace(error))) if error else ""
        if self._as_json:
            stamp = time.isoformat(timespec="milliseconds")
            head = {"time": stamp, "level": level, "logger": record.name, "message": message}
            return json.dumps(head | fields | ({"error": trace} if trace else {}))
        pairs = "".join(f" {key}={value}" for key, value in fields.items())
        return f"{time.astimezone():%X} {level}: {message}{pairs}\n{trace}".rstrip()

    def _trace(self, error: BaseException, depth: int = 5) -> Iterator[str]:
        cause = error.__cause__ or error.__context__
        if cause and depth:
            yield from self._trace(cause, depth - 1)
        if isinstance(error, BaseExceptionGroup) and depth:
            for each in error.exceptions:
                yield from self._trace(each, depth - 1)
        yield "Traceback (most recent call last):"
        for frame in traceback.extract_tb(error.__traceback__):
            yield f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}'
        told = self._candid or isinstance(error, _DISCREET_ERRORS)
        yield f"{type(error).__name__}: {error}" if told else type(error).__name__
