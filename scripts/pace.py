"""Measures where a match's time goes: `.venv/bin/python -m scripts.pace arne 4`.

One person plays against normal bots, at a real table on a fake clock, with the default timing and
options. The person makes a normal bot's choices, and takes 1 s to notice and 0.5 s a tap.
"""

import argparse
import asyncio
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from engine import games
from engine.game import Action, told_to
from tests.support.tables import InProcessTables

NOTICE_MS = 1000
TAP_MS = 500
ONE_TAP = {"steal_discard", "stop", "end_turn", "pass", "challenge", "believe", "decline"}
THREE_TAPS = {"chameleon", "ask_colour", "steal_stack"}


def taps(action: Action) -> int:
    kind = action.__struct_config__.tag
    return 1 if kind in ONE_TAP else 3 if kind in THREE_TAPS else 2


def activity(guest: Any) -> str:
    """What the person is doing now."""
    timer = guest.state["timer"]
    if timer["mover"] is None:
        return f"window: {timer['name']}"
    return "own choices" if timer["mover"] == guest.state["you"] else "others' choices"


class Person:
    def __init__(self, guest: Any, seed: int, goes_on: bool) -> None:
        self.guest, self.goes_on = guest, goes_on
        self.table = guest.tables.registry.loaded[guest.code].context
        match = self.table.match
        self.bot = match.game.bot("normal", match.options, 0, Random(seed))
        self.offered: set[Action] = set()
        """In a turn or a window. As in static/shell/room/match/go_on.js, they hold up no other."""
        self.has_declined = False

    def plan(self) -> tuple[float, str, dict[str, object]] | None:
        """The answer to the present version, if any: its delay, its command, and its fields."""
        match = self.table.match
        view, legal = match.engine.view(0), match.legal[0]
        self.bot.observe(view, told_to(0, match.happenings))
        repeats = self.has_declined and not getattr(view.public, "last_chance", False)
        fresh = set(legal) - (self.offered if repeats else set())
        if match.wait.discreet or match.wait.mover == 0:
            self.offered.update(legal)
        if legal and (action := self.bot.choose(view, legal)):
            return NOTICE_MS + TAP_MS * taps(action), "act", {"action": msgspec.to_builtins(action)}
        if not match.wait.skippable:
            return None
        if not match.wait.discreet:
            return NOTICE_MS + TAP_MS, "ready", {}
        if not self.goes_on:
            return None
        if fresh:
            self.has_declined |= self.guest.state["timer"]["total_ms"] > NOTICE_MS + TAP_MS
            return NOTICE_MS + TAP_MS, "ready", {}
        return 0, "ready", {}


async def play(game: str, players: int, seed: int, goes_on: bool) -> Counter[str]:
    """Milliseconds by activity, over one match."""
    spent = Counter[str]()
    with TemporaryDirectory() as folder:
        async with InProcessTables(Path(folder) / "pace.db", seed) as tables:
            (guest,) = await tables.table(game, 1, bots=("normal",) * (players - 1))
            person = Person(guest, seed, goes_on)
            while guest.state["status"] == "playing":
                version, doing, since = guest.state["version"], activity(guest), tables.clock.time

                def moved(version: int = version) -> bool:
                    return bool(guest.state["version"] != version)

                if plan := person.plan():
                    await tables.wait(plan[0], until=moved)
                    if not moved():
                        guest.post(plan[1], **plan[2])
                await tables.wait(600_000, until=moved)
                spent[doing] += round(tables.clock.time - since)
    return spent


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games.names())
    parser.add_argument("players", type=int)
    parser.add_argument("--matches", type=int, default=40)
    parser.add_argument("--sit-out", action="store_true", help="never say Go on")
    asked = parser.parse_args()
    spent = Counter[str]()
    for seed in range(asked.matches):
        spent += await play(asked.game, asked.players, seed, not asked.sit_out)
    print(f"{spent.total() / asked.matches / 60_000:.1f} minutes a match")
    for doing, ms in spent.most_common():
        print(f"{ms / spent.total():6.1%} {doing}")


if __name__ == "__main__":
    asyncio.run(main())
