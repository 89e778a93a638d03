"""A socket that asks for patches can always rebuild the state that another would be sent whole."""

import json

import msgspec
import pytest
from msgspec import UNSET, Struct, UnsetType

from app.tables.patches import changed_fields
from engine import games
from tests.support.patches import patched
from tests.support.tables import play_on

SHORT = {"arne": {"rounds": 2}, "rainbow": {"target": 40, "preview": True}}


async def twin_of(guest):
    """A second tab of the same viewer, which does not ask for patches."""
    guest.tables.patches = False
    twin = await guest.reconnect()
    guest.tables.patches = True
    return twin


def kinds(guest):
    sent = [json.loads(text)["type"] for text in guest.texts]
    return [kind for kind in sent if kind in ("state", "patch")]


def states(guest):
    return [frame for frame in guest.frames if frame["type"] == "state"]


def size(guest):
    return sum(len(text) for text in guest.texts if json.loads(text)["type"] in ("state", "patch"))


@pytest.mark.parametrize("game", games.names())
async def test_the_patches_of_a_match_add_up_to_its_states_in_a_fifth_of_the_bytes(tables, game):
    players = await tables.table(game, 4, options=SHORT[game], start=False)
    guests = [*players, await tables.join(players[0].code, "Watcher", watch=True)]
    twins = [await twin_of(guest) for guest in guests]
    await players[0].do("start")
    await play_on(players, until=lambda state: state["version"] >= 20)
    await players[0].do("pause")
    await tables.join(players[0].code, "Late", watch=True)
    await players[0].do("resume")

    await play_on(players)

    for guest, twin in zip(guests, twins, strict=True):
        whole = states(twin)[1:]
        assert states(guest)[-len(whole) :] == whole
        assert (kinds(guest).count("state"), "patch" in kinds(twin)) == (2, False)
        assert size(guest) < size(twin) / 5


async def test_a_reconnection_a_new_seat_and_a_new_match_each_start_from_a_whole_state(tables):
    (host,) = await tables.table(players=1, bots=("normal",))
    heir = await tables.join(host.code, "Watcher", watch=True)

    await host.do("give_seat", member=heir.me, seat=1)
    assert kinds(heir) == ["state", "state"]
    assert heir.state["view"]["private"]["hand"]
    assert kinds(await host.reconnect()) == ["state"]
    await host.do("end")
    await host.do("start")
    assert kinds(heir)[2:] == ["patch", "state"]


async def test_whoever_is_let_in_at_the_door_starts_from_a_whole_state(tables):
    (host,) = await tables.table(players=1, start=False)
    await host.do("configure", knock=True)
    guest = await tables.join(host.code, "Ben")
    twin = await twin_of(host)

    await host.do("approve", member=guest.me)

    assert kinds(guest) == ["state", "state"]
    assert host.state == twin.state


class Card(Struct, tag=True):
    rank: int


class Joker(Struct, tag=True):
    colour: str


class Sparse(Struct, omit_defaults=True):
    shown: bool = False


class Optional(Struct):
    note: str | UnsetType = UNSET


class Holder(Struct):
    value: object


VALUES = [
    *(None, 3, "=", (), (1, 2, 3), [1, 2, 3, 4], (1, 5, 3), (1,), {"a": 1}, {"b": None}, {"=": 1}),
    *(Card(1), Card(2), Joker("red"), Sparse(), Sparse(shown=True), Optional(), Optional("x")),
    *([Card(1), Card(2)], [Card(1), Joker("red")], [Card(1), None], [Card(1), Card(2), Card(3)]),
]


def test_a_patch_turns_any_value_that_a_view_can_hold_into_any_other():
    def as_json(value):
        return json.loads(msgspec.json.encode(value))

    for old in map(Holder, VALUES):
        for new in map(Holder, VALUES):
            assert patched(as_json(old), as_json(changed_fields(old, new))) == as_json(new)
