"""Malformed frames, and well-formed ones that are wrong, at every command."""

import json
import logging
from random import Random
from typing import get_args

import msgspec
import pytest

from app.tables import commands
from engine import games
from tests.support.bad_input import SEED, bent, mangled
from tests.support.dump import dump
from tests.support.tables import InProcessTables, play_on

KINDS = sorted(command.__struct_config__.tag for command in get_args(commands.Command))
_FIELDS = {
    command.__struct_config__.tag: command.__struct_encode_fields__
    for command in get_args(commands.Command)
}


def sensible(rng, kind, state, actions):
    """A well-formed command. A command with a new field fails here until it has a value."""
    table = state["table"]
    values = {
        "id": f"{rng.random()}",
        "action": rng.choice(actions or [{"kind": "pass"}]),
        "seen": state["version"],
        "think_ms": 5,
        "colour": rng.choice(table["colours"]),
        "text": "hello",
        "reaction": "wow",
        "game": rng.choice(games.names()),
        "options": table["options"],
        "first": rng.randrange(4),
        "pace": "quick",
        "timing": table["timing"],
        "locked": False,
        "chat": True,
        "password": None,
        "level": "easy",
        "order": [seat["member"] for seat in state["seats"]],
        "member": rng.randrange(5),
        "seat": rng.randrange(4),
        "knock": rng.random() < 0.5,
        "into": rng.choice([None, rng.randrange(5)]),
        "meeting": rng.choice([None, 1_900_000_000_000, 1_810_000_000_000]),
        "coming": True,
        # One that began would have a coordinator, which writes while later frames are refused.
        "rounds": 2,
        "seats": 99,
        "table": table["code"],
        "name": "Zoé",
        "title": "Sundays",
        "rotation": "winner_stays",
        "untimed": rng.random() < 0.5,
        "as": rng.choice([None, None, None, rng.randrange(6)]),
        "timer": (state["timer"] or {}).get("id"),
    }
    fields = _FIELDS[kind] if kind != "configure" else ["id", *rng.sample(_FIELDS[kind][1:], 2)]
    return {"type": kind} | {name: values[name] for name in fields}


def everything(tables, guest):
    """What is stored, and what is in memory: the table, its members, and every card."""
    context = tables.registry.loaded[guest.code].context
    state, match = context.state, context.match and context.match.engine
    cards = match and (match.public(), match.face_up(), context.version)
    return dump(tables.database), msgspec.json.encode([state.row, list(state.members), cards])


async def table_at(tables, game, stage):
    guests = await tables.table(game, 3, start=stage != "lobby", timing={"turn_ms": None})
    if stage != "lobby":
        await play_on(guests, until=lambda state: state["version"] >= 6)
    if stage == "over":
        await guests[0].do("end")
    return [*guests, await tables.join(guests[0].code, "Watcher", watch=True)]


async def throw(tables, guest, text):
    """One frame gets one answer, and if that is a refusal, nothing has changed."""
    before, heard = everything(tables, guest), len(guest.frames)
    guest.table.hear(text)
    await tables.wait(2, lambda: len(guest.frames) > heard)
    answers = [frame for frame in guest.frames[heard:] if frame["type"] in ("ack", "refused")]
    answer, *more = answers
    if answer["type"] == "refused":
        assert not more, text
        assert answer["code"] != "table_failed", text
        assert everything(tables, guest) == before, text
    return answer.get("code", "ack")


@pytest.mark.parametrize("game", games.names())
@pytest.mark.parametrize("stage", ["lobby", "playing", "over"])
async def test_any_frame_gets_one_answer_and_a_refused_one_changes_nothing(
    tmp_path, caplog, game, stage
):
    rng, codes = Random(f"{game} {stage} {SEED}"), set()
    async with InProcessTables(tmp_path / "tablee.db", SEED) as tables:
        guests = await table_at(tables, game, stage)
        for kind in [*KINDS * 3, *["act", "configure"] * 15]:
            if any(guest.close_code for guest in guests) or guests[0].state["status"] != stage:
                guests = await table_at(tables, game, stage)
            guest = rng.choice([guests[0], *guests])
            actions = [action for each in guests for action in each.state["legal"]]
            frame, roll = sensible(rng, kind, guest.state, actions), rng.random()
            if roll < 0.15:
                text = mangled(rng, frame)
            else:
                text = json.dumps(frame if roll < 0.3 else bent(rng, frame))
            codes.add(await throw(tables, guest, text))

    assert {"ack", "malformed", "not_host"} < codes
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


@pytest.mark.parametrize("game", games.names())
async def test_an_action_that_is_not_on_offer_is_refused_all_through_a_match(tables, game):
    """Other people's actions, earlier ones, and legal ones with one field bent."""
    rng, guests, seen = Random(SEED), await tables.table(game, 3, timing={"turn_ms": None}), []
    while guests[0].state["version"] < 60 and guests[0].state["status"] == "playing":
        seen += [action for guest in guests for action in guest.state["legal"]]
        for guest in guests:
            action = rng.choice(seen[-40:] or [{}])
            action = bent(rng, action) if rng.random() < 0.7 else action
            if action not in guest.state["legal"]:
                match = tables.match(guest)
                before = msgspec.json.encode([match.public(), match.face_up()])
                assert await guest.refusal("act", action=action) != "table_failed", action
                assert msgspec.json.encode([match.public(), match.face_up()]) == before
        version = guests[0].state["version"]
        await play_on(guests, lambda state, v=version: state["version"] > v, rng.random())


async def test_ids_that_are_too_long_are_answered_and_not_kept(tables):
    (guest,) = await tables.table(players=1, start=False)

    for n in range(70):
        assert await guest.refusal("say", id=f"{n:060000}", text="Hello") == "too_large"

    assert not tables.registry.loaded[guest.code].context.commands._refusals[guest.me]
