"""Writing CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Sequence

BYTE_ORDER_MARK = "\ufeff".encode()
"""It tells a spreadsheet that the file is UTF-8."""

Cell = str | float | None

# A spreadsheet runs text that starts like a formula. It converts errors (#N/A) and truth values.
# It also converts numbers, dates and times, whose spellings depend on its language (007, May 5,
# 5 mai, 3 PM). All of those contain a digit, so any text with a digit counts.
_CONVERTED_TEXT = re.compile(
    r"^[=+\-@#'＝＋－＠]|^(true|false|vrai|faux|waar|onwaar|wahr|falsch)$|\d", re.I
)


def lines(rows: Sequence[Sequence[Cell]], separator: str) -> bytes:
    text = io.StringIO()
    # All text is quoted. Otherwise a spreadsheet that expects the other separator could split a
    # name, and run its second half as a formula.
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()


def as_text(text: str, converted: re.Pattern[str] = _CONVERTED_TEXT) -> str:
    """Puts an apostrophe before text that a spreadsheet might run or convert, so it stays text."""
    return f"'{text}" if converted.search(text.strip()) else text


def as_number(number: float, separator: str) -> Cell:
    """A spreadsheet that expects semicolons wants a decimal comma, and reads 1.5 as a date."""
    return str(number).replace(".", ",") if separator == ";" else number
