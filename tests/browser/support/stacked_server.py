"""The real server, except that it can deal from a position that the test has chosen."""

import json
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from engine import arne, games, rainbow
from tests.engine.arne.position import dealt, position
from tests.engine.rainbow.position import Position
from tests.support.client import gathered
from tests.support.forked import ForkedServer

_POSITION = "position.json"
HOUR_MS = 3_600_000
NAMES = ["Léa", "Tom", "Mamie", "Inès", "Hugo", "Zoé"]

CROWDED = {
    "hands": [
        "red_50 red_x2 blue_1000 green_200 triple take_one ask_colour pass_hands change_chairs "
        "blue_minus chameleon thief crash lock stop",
        *["red_500 blue_50 crash thief stop"] * 5,
    ],
    "rows": {
        "red": "red_1000+triple+crash+lock, red_x2+triple, red_minus, blue_500+chameleon, red_50",
        "blue": "blue_50, blue_50, blue_100, blue_200, blue_200+triple, blue_x2, blue_100, "
        "yellow_1000+chameleon+triple+crash+lock, purple_minus+chameleon",
        "green": "green_1000+crash, green_50, green_minus+lock, green_100, green_500",
        "yellow": "yellow_50, yellow_minus+triple, yellow_x2, yellow_100",
        "orange": "orange_500, orange_200, orange_50, purple_1000+chameleon, orange_x2+crash",
        "purple": "purple_200, purple_100, purple_50, purple_500, purple_50, purple_x2",
    },
    "discards": "thief ask_black orange_1000",
    "draw_pile": "green_50 lock orange_100 purple_50",
}
LONG_NAMES = [
    "Maximilienne de la Roche",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "عبد الرحمن بن خلدون",
    "אליעזר בן־יהודה",
    "李雷",
    "<b>x</b>",
]


class StackedServer(ForkedServer):
    @staticmethod
    def prepare():
        _deal_from_the_file()

    def deal(self, names=NAMES, options=None, timing=None, **position):
        """Starts ARNE at a `position`, or from a `seed`. Returns a client for each seat.

        Unless `timing` says otherwise, no window closes and no turn runs out.
        """
        names = names[: len(position.get("hands", names))]
        return self._start("arne", names, options or {}, timing or {}, position)

    def deal_rainbow(self, piles, won):
        """Starts Rainbow, with each seat's pile and won cards as `Position` takes them."""
        timing = {"challenge_ms": HOUR_MS, "reveal_ms": HOUR_MS}
        names = (NAMES + LONG_NAMES)[: len(piles)]
        return self._start("rainbow", names, {}, timing, {"piles": piles, "won": won})

    def stack(self, **position):
        """Chooses the position of the next deals."""
        (self.data_dir / _POSITION).write_text(json.dumps(position))

    def unstack(self):
        (self.data_dir / _POSITION).unlink(missing_ok=True)

    def _start(self, game, names, options, timing, position):
        self.stack(**position)
        timing = {"react_ms": HOUR_MS, "turn_ms": None} | timing
        made = self.create(game, names[0], options=options, timing=timing)
        tokens = [made["token"], *(self.join(made["code"], name) for name in names[1:])]
        clients = gathered([self.connect(made["code"], token) for token in tokens])
        clients[0].do("start")
        for client in clients:
            client.wait_state(lambda state: state["status"] == "playing")
        return clients


def play(client, kind, **fields):
    """Plays the first legal action of a kind with these fields, as soon as there is one."""
    wanted = {"kind": kind, **fields}.items()
    action = client.wait(
        lambda: next((each for each in client.state["legal"] if wanted <= each.items()), None)
    )
    return client.do("act", action=action)["version"]


def _stack_arne(chosen, options, seating):
    chosen |= msgspec.structs.asdict(options)
    return position(**chosen) if "hands" in chosen else dealt(len(seating.colours), **chosen)


def _stack_rainbow(chosen, options, seating):
    return Position(*chosen["piles"], won=dict(enumerate(chosen["won"])))


def _deal(game, stack, options, seating, seed):
    file = Path(os.environ["TABLEE_DATA_DIR"], _POSITION)
    if not file.exists():
        return game.deal(options, seating, seed)
    return stack(json.loads(file.read_text()), options, seating).match, []


def _deal_from_the_file():
    for game, stack in ((arne.GAME, _stack_arne), (rainbow.GAME, _stack_rainbow)):
        games.EDITIONS[games.EDITIONS.index(game)] = replace(game, deal=partial(_deal, game, stack))
