"""Bots have the names of their characters, and react to what everyone can see."""

from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from app.tables.handlers import handle
from app.tables.play import reactions
from engine import games
from tests.engine.playthrough import kit_of
from tests.support.tables import play_on

ALONE = {"players": 1, "timing": {"turn_ms": None}}
SHORT = {"arne": {}, "rainbow": {"target": 20}}


async def test_bots_of_one_level_differ_in_name_and_colour(tables):
    (host,) = await tables.table(**ALONE, bots=("hard", "easy", "hard"), start=False)
    await tables.join(host.code, "Pixel")
    await host.do("add_bot", level="normal")

    assert host.names == ["Player 0", "Zigzag", "Nougat", "Tango", "Pixel", "Gizmo"]
    assert len({seat["colour"] for seat in host.state["seats"]}) == 6


@pytest.mark.parametrize("game", games.names())
async def test_bots_react_now_and_then_and_only_to_what_is_public(tables, monkeypatch, game):
    """After each move, a copy of the match with every secret changed must get the same reaction."""
    said, rng = [], Random(1)

    def compare(match, mood):
        twin = replace(match, engine=deepcopy(match.engine), row=replace(match.row, seed="00"))
        kit_of(match.game).redeal(twin.engine, None, rng)
        twin.happenings = [getattr(each, "outside", each) for each in match.happenings]
        twin.legal, twin.seal = (), ""
        real = reactions.after_move(match, mood)
        said.append((match.version, real, reactions.after_move(twin, mood)))
        return real

    monkeypatch.setattr(handle, "after_move", compare)
    (host,) = await tables.table(game, **ALONE, bots=("easy", "normal"), options=SHORT[game])
    await play_on([host])

    assert [real for _, real, _ in said] == [redealt for _, _, redealt in said]
    spoken = [(version, real) for version, real, _ in said if real]
    assert len(spoken) >= 2
    assert all(b - a >= reactions.QUIET_MOVES for (a, _), (b, _) in pairwise(spoken))
    heard = [(line["name"], line["reaction"]) for line in host.chat]
    assert heard == [(host.names[seat], reaction) for _, (seat, reaction) in spoken]


async def test_bots_keep_quiet_while_the_chat_is_off(tables):
    (host,) = await tables.table(**ALONE, bots=("easy", "normal"))
    await host.do("configure", chat=False)

    await play_on([host])

    assert host.chat == []


async def test_reactions_do_not_push_out_what_people_wrote(tables, monkeypatch):
    monkeypatch.setattr(handle, "after_move", lambda match, mood: (1, "wow"))
    (host,) = await tables.table(**ALONE, bots=("easy", "normal"))
    for n in range(50):
        await host.do("say", text=str(n))

    await play_on([host])
    await tables.restart()

    assert len(host.chat) > 100
    kept = (await host.reconnect()).chat
    assert [line["text"] for line in kept if "text" in line] == [str(n) for n in range(50)]
    assert [line for line in kept if "reaction" in line] == host.chat[-20:]
