"""The JSDoc in static/shell/game.js describes the frames that app/tables/frames.py sends."""

import re

import pytest
from msgspec import inspect

from app.resources import STATIC
from app.tables import frames

SCRIPT = (STATIC / "shell/game.js").read_text(encoding="utf-8")
STRUCTS = {
    "State": frames.State,
    "Seat": frames.SeatInfo,
    "Spectator": frames.SpectatorInfo,
    "Table": frames.TableInfo,
    "Tournament": frames.TournamentInfo,
    "TableProgress": frames.TableProgress,
    "Timer": frames.TimerInfo,
    "Result": frames.Result,
    "ChatLine": frames.ChatLine,
    "Problem": frames.Problem,
}
ADDED_BY_THE_PAGE = {"State": {"received": set(), "bot_moved": set()}}

_TAG = re.compile(r"@(typedef|property) \{([^@]*?)\} \[?(\w+)")


def documented_fields(typedef):
    """Each property's name, with the strings that its type allows, if it lists any."""
    tags = _TAG.findall(SCRIPT)
    aliases = {name: written for tag, written, name in tags if tag == "typedef"}
    fields, owner = {}, None
    for tag, written, name in tags:
        if tag == "typedef":
            owner = name
        elif owner == typedef:
            options = [aliases.get(part, part) for part in written.split(" | ")]
            fields[name] = set(re.findall(r'"(\w+)"', " ".join(options)))
    return fields


def literals(info):
    match info:
        case inspect.LiteralType(values):
            return set(values)
        case inspect.UnionType(types):
            return set().union(*map(literals, types))
    return set()


@pytest.mark.parametrize("typedef", STRUCTS)
def test_a_typedef_has_the_fields_and_the_values_of_its_struct(typedef):
    fields = inspect.type_info(STRUCTS[typedef]).fields
    sent = {field.encode_name: literals(field.type) for field in fields}
    assert documented_fields(typedef) == sent | ADDED_BY_THE_PAGE.get(typedef, {})
