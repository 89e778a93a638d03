"""Reading a match record from a file, with a clear message for each way that it can be wrong."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass

import msgspec

from engine.record import FORMAT, FORMAT_VERSION, Flaw, Record
from engine.refusal import Refusal

# How a file ends when it is cut short: part of a number or of a word such as `null`, and then
# perhaps a line break, or the zeros that an interrupted download leaves.
_CUT_END = re.compile(r"[\w.+\\-]*[\s\0]*")


def read_record(data: bytes) -> Record:
    """Parses a record, or raises a `Refusal` that says what is wrong with the file."""
    document = _document(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(Flaw.NOT_A_RECORD)
    version = document.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise Refusal(Flaw.NEWER_FORMAT, found=version, known=FORMAT_VERSION)
    try:
        record = msgspec.convert(document, Record)
    except ValueError as error:
        raise Refusal(Flaw.BAD_FIELD, detail=str(error)) from None
    if field := next(_left_out(document, record, "$"), None):
        raise Refusal(Flaw.UNCOVERED_FIELD, field=field)
    return record


def _left_out(given: object, read: object, path: str) -> Iterator[str]:
    """Yields the path of each field in the file that is not part of the record format.

    Parsing drops such a field, so the checksum would not notice it.
    """
    if isinstance(given, dict) and is_dataclass(read):
        known = {field.name for field in fields(read)}
        for key, value in given.items():
            if key in known:
                yield from _left_out(value, getattr(read, key), f"{path}.{key}")
            else:
                yield f"{path}.{key}"
    elif isinstance(given, list) and isinstance(read, list):
        for n, (value, kept) in enumerate(zip(given, read, strict=True)):
            yield from _left_out(value, kept, f"{path}[{n}]")


def _document(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_float=_number)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        inside_last_character = error.end == len(error.object)
        flaw = Flaw.CUT_SHORT if inside_last_character else Flaw.NOT_UNICODE
        raise Refusal(flaw, line=line) from None
    except json.JSONDecodeError as error:
        text = error.doc.strip()
        if not text:
            raise Refusal(Flaw.EMPTY) from None
        at_the_end = error.msg.startswith("Unterminated") or _CUT_END.fullmatch(
            error.doc, error.pos
        )
        if at_the_end and text.startswith("{") and error.msg != "Extra data":
            raise Refusal(Flaw.CUT_SHORT, line=error.lineno) from None
        detail = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise Refusal(Flaw.NOT_JSON, detail=detail) from None
    except (RecursionError, ValueError):
        raise Refusal(Flaw.NOT_A_RECORD) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuses a repeated key. A person could read one value while the program checks the other."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(Flaw.BAD_FIELD, detail=f"{key!r} is given twice")
        found[key] = value
    return found


def _number(text: str) -> float:
    """Turns 3.0 back into 3, because some tools save every number with a decimal point."""
    number = float(text)
    return int(number) if number.is_integer() else number
