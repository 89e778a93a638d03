"""Rearrange all that a viewer cannot know, and their socket must carry the same bytes."""

import json
from functools import partial
from random import Random

import msgspec
import pytest

from app.storage.queries.load import load_table
from app.web.routes.moves import moves_known_to
from engine import games
from tests.engine.playthrough import kit_of
from tests.support.tables import InProcessTables, play_on
from tests.tables.positions import arne_at, show

SHORT = {"arne": {}, "rainbow": {"target": 15, "preview": True}}


async def frames_after(path, game, version, viewer, patches, redeal):
    """What a viewer is sent from some point of a seeded match: as it is, and on reconnecting."""
    async with InProcessTables(path, patches=patches) as tables:
        guests = await tables.table(game, 3, options=SHORT[game])
        spectator = await tables.join(guests[0].code, "Watcher", watch=True)
        await play_on(guests, until=lambda state: state["version"] >= version)
        match = tables.match(spectator)
        hidden = match.face_up()
        if redeal:
            kit_of(games.find(game)).redeal(match, viewer, Random(1))
            assert match.face_up() != hidden
        guest = spectator if viewer is None else guests[viewer]
        await show(guests)
        again = await guest.reconnect()
        await tables.wait(100)
        return guest.texts, again.texts, await tables.registry.glance(guest.code)


@pytest.mark.parametrize("game", games.names())
@pytest.mark.parametrize(("version", "viewer"), [(0, 1), (7, None), (12, 0), (19, 2), (26, None)])
@pytest.mark.parametrize("patches", [False, True])
async def test_redealing_what_a_viewer_cannot_know_changes_no_byte(
    tmp_path, game, version, viewer, patches
):
    dealt = await frames_after(tmp_path / "a.db", game, version, viewer, patches, redeal=False)
    redealt = await frames_after(tmp_path / "b.db", game, version, viewer, patches, redeal=True)

    assert dealt == redealt


@pytest.mark.parametrize("game", games.names())
async def test_the_seed_is_sent_only_once_the_match_is_over(tables, game):
    guests = await tables.table(game, options=SHORT[game])

    await play_on(guests)

    seed = guests[0].state["result"]["seed"]
    for guest in guests:
        assert {json.loads(text)["status"] for text in guest.texts if seed in text} == {"over"}


async def timeline(path, held):
    """When the mover is sent each frame, through a turn and its window, and what it says."""
    async with InProcessTables(path) as tables:
        mover, _ = await arne_at(
            tables, ["blue_1000 red_50", held], [0, 120], rows={"red": "red_500"}
        )
        seen = []
        mover.send = lambda text, send=mover.send: (
            seen.append((tables.clock.time, text)),
            send(text),
        )
        await mover.do("act", action=mover.legal("discard")[0])
        await tables.wait(10_000)
        assert mover.state["timer"]["mover"] == 1
        return seen


async def test_an_opponents_black_cards_change_no_prompt_and_no_wait(tmp_path):
    armed = await timeline(tmp_path / "a.db", "thief crash stop")
    unarmed = await timeline(tmp_path / "b.db", "blue_50 blue_100 red_200")

    assert armed == unarmed


async def asks_of_a_rival(path, held):
    async with InProcessTables(path) as tables:
        mover, rival = await arne_at(tables, ["blue_1000 red_50", held], [0, 120])
        await mover.do("act", action=mover.legal("discard")[0])
        await tables.wait(10_000)
        return rival.asks


async def test_a_rival_is_asked_the_same_whatever_they_hold(tmp_path):
    armed = await asks_of_a_rival(tmp_path / "a.db", "thief crash stop")
    unarmed = await asks_of_a_rival(tmp_path / "b.db", "blue_50 blue_100 red_200")

    assert armed == unarmed != []


async def test_a_failed_attempt_shows_to_nobody_and_spectators_are_never_asked(tables):
    mover, hopeful, other = await arne_at(tables, ["blue_1000", "thief", "thief"], [10] * 3)
    spectator = await tables.join(mover.code, "Watcher", 10, watch=True)
    await mover.do("act", action=mover.legal("discard")[0])
    await tables.wait(100)
    (steal,) = hopeful.legal("steal_discard")
    await other.do("act", action=steal)
    await tables.wait(100)
    sent = [len(guest.texts) for guest in (mover, other)]

    assert await hopeful.refusal("act", action=steal) == "beaten"

    assert [len(guest.texts) for guest in (mover, other)] == sent
    assert hopeful.asks
    assert not spectator.asks


async def test_nobody_is_asked_about_a_bots_plan_before_its_moment(tables):
    (host,) = await tables.table(
        players=1, lags=[10], bots=("hard", "hard"), timing={"turn_ms": None}
    )
    await host.do("act", action=host.legal("discard")[0])
    await tables.wait(100)
    asked, version = len(host.asks), host.state["version"]

    await tables.wait(60_000, until=lambda: len(host.asks) > asked)
    await tables.wait(15)

    assert host.state["version"] == version + 1


async def test_a_stolen_card_is_named_to_its_two_players_alone(tables):
    thief, victim, other = await arne_at(tables, ["take_one", "green_1000", "red_50"])
    spectator = await tables.join(thief.code, "Watcher", watch=True)
    admin = await tables.connect(thief.code, None)

    await thief.do("act", action=thief.legal("take_one")[0])

    for guest in (thief, victim):
        assert "green_1000" in json.dumps(guest.state["events"])
    for guest in (other, spectator, admin):
        assert "green_1000" not in guest.texts[-1]


def face_up(state):
    return [colour for colour in state["view"]["public"]["line"] if colour]


async def in_a_reveal(tables):
    host, guest = await tables.table("rainbow")
    await play_on([host, guest], until=lambda state: state["timer"]["name"] == "reveal")
    assert face_up(host.state)
    return host, guest


async def test_r18_a_pause_or_a_reload_does_not_prolong_a_reveal(tables):
    host, guest = await in_a_reveal(tables)
    await tables.wait(1500)

    await host.do("pause")
    await guest.hang_up()
    guest = await guest.reconnect()
    assert (guest.state["timer"]["left_ms"], guest.state["events"]) == (500, [])
    await tables.wait(501)

    assert guest.state["paused"] == "host"
    assert not face_up(guest.state)


async def test_r18_a_restart_does_not_show_a_reveal_again(tables):
    host, _ = await in_a_reveal(tables)

    await tables.restart()
    host = await host.reconnect()

    assert not any(face_up(frame) for frame in host.frames if frame["type"] == "state")
    assert host.state["events"] == []


async def catch_up(guest):
    """The events of each version, as the route for missed moves gives them to this member."""
    table = await guest.tables.database.read(partial(load_table, code=guest.code))
    moves = list(moves_known_to(guest.me, table.match))
    return [move["events"] for move in json.loads(msgspec.json.encode(moves))]


def events_sent(guest):
    states = [frame for frame in guest.frames if frame["type"] == "state" and frame["events"]]
    return [state["events"] for state in states]


async def test_catching_up_gives_each_viewer_what_their_socket_was_sent_even_after_a_restart(
    tables,
):
    guests = await tables.table(players=3, start=False)
    guests.append(await tables.join(guests[0].code, "Watcher", watch=True))
    await guests[0].do("start")
    await play_on(guests, until=lambda state: state["version"] >= 80)

    await tables.restart()

    lists = [await catch_up(guest) for guest in guests]
    assert lists == [events_sent(guest) for guest in guests]
    assert len(set(map(json.dumps, lists))) == 4


async def test_a_spectator_who_is_given_a_seat_learns_none_of_its_earlier_secrets(tables):
    (host,) = await tables.table(players=1, bots=("normal",), start=False)
    heir = await tables.join(host.code, "Watcher", watch=True)
    await host.do("start")
    await play_on([host], until=lambda state: state["version"] >= 20)
    await host.do("give_seat", member=heir.me, seat=1)
    await play_on([host, heir], until=lambda state: state["version"] >= 40)

    told = await catch_up(heir)

    assert told == events_sent(heir)
    draws = [e for events in told for e in events if (e["kind"], e.get("seat")) == ("drew", 1)]
    assert (draws[0]["cards"], bool(draws[-1]["cards"])) == ([], True)


async def test_r18_catching_up_names_no_place_and_no_colour_of_the_line(tables):
    guests = await tables.table("rainbow", 3, options={"target": 40, "preview": True})
    await play_on(guests)

    events = [event for move in await catch_up(guests[0]) for event in move]

    assert {"claimed", "swapped", "line_shown", "missed"} <= {event["kind"] for event in events}
    assert not {field for event in events for field in event} & {
        "place",
        "places",
        "line",
        "colour",
    }
