"""What has changed between two values, in the form of a `patch` frame. See docs/protocol.md.

It compares the structs from which the JSON is made, which is far quicker than comparing the JSON.
"""

from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from operator import ne
from typing import Any

from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import astuple

from app.tables.frames import CompanionSeat, State
from engine.game import Action, Event

_LISTS = list, tuple
_PLAIN = frozenset({int, str, bool, float, type(None)})


class Shown(Struct, gc=False):
    """The state that one socket is sent, split into what all viewers get and its own parts."""

    viewer: object
    """Its member, seats and match. If any of them changes, a whole state is sent."""
    common: State
    """All the sockets of one broadcast hold the same object."""
    table: Raw
    private: object = None
    events: Sequence[Event] = ()
    legal: Sequence[Action] = ()
    shared: Sequence[CompanionSeat] | UnsetType = UNSET


class Patcher:
    """Makes the patches of one broadcast, comparing what is common to all viewers only once."""

    def __init__(self) -> None:
        self._base: State | None = None
        self._common: dict[str, Any] = {}

    def patch(self, old: Shown, new: Shown) -> dict[str, Any]:
        if old.common is not self._base:
            self._base = old.common
            self._common = {"type": "patch"} | changed_fields(old.common, new.common)
        patch = self._common.copy()
        if old.table != new.table:
            patch["table"] = {"=": new.table}
        if old.private != new.private:
            patch["view"] = patch.get("view", {}) | {"private": _change(old.private, new.private)}
        if old.events != new.events:
            patch["events"] = new.events
        if old.legal != new.legal:
            patch["legal"] = new.legal
        if old.shared != new.shared:
            patch["shared"] = new.shared
        return patch


def changed_fields(old: Struct, new: Struct) -> dict[str, Any]:
    """The patch between two structs of one type. It leaves out the fields that are equal."""
    patch = {}
    for name, was, now in zip(new.__struct_encode_fields__, astuple(old), astuple(new)):  # noqa: B905
        if was is not now and was != now:
            patch[name] = now if type(now) in _PLAIN else _change(was, now)
    return patch


def _change(old: Any, new: Any) -> object:
    kind: type = type(new)
    old_kind: type = type(old)
    if kind in _LISTS:
        return _changed_items(old, new) if old_kind in _LISTS and 0 < len(old) <= len(new) else new
    if kind is old_kind and _has_fixed_keys(kind):
        return changed_fields(old, new)
    return new if kind in _PLAIN or isinstance(new, str) else {"=": new}


@cache
def _has_fixed_keys(kind: type) -> bool:
    """A patch cannot remove a key, so any other object is replaced whole."""
    if not issubclass(kind, Struct):
        return False
    config = kind.__struct_config__
    return not (config.omit_defaults or config.array_like or UNSET in kind.__struct_defaults__)


def _changed_items(old: Any, new: Any) -> object:
    """By index, unless more than half of the items are new. Then the whole list is shorter."""
    kept = len(old)
    changed = [*compress(count(), map(ne, old, new)), *range(kept, len(new))]
    if 2 * len(changed) > len(new):
        return new
    return {n: _change(old[n] if n < kept else None, new[n]) for n in changed}
