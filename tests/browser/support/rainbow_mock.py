"""A real page at a Rainbow position of the test's choosing, with frames sent when the test says.

A real server deals from a secret seed and keeps its own time, so it cannot be asked for a given
card or a late frame. Here the page's socket ends in the test, and the real engine fills the frames.
"""

import json

import msgspec

from app.tables.timing import Timing
from engine.game import Outcome, totals
from tests.browser.support.pages import until
from tests.support.client import gathered


class MockTable:
    def __init__(
        self, visitors, server, table, names=None, you=0, timing=None, stop_clock=False, **options
    ):
        self.table, self.you, self.timing = table, you, Timing(**timing or {})
        self.actions = []
        names = names or [f"Player {seat}" for seat in range(len(table.state.players))]
        made = server.create("rainbow", names[0])
        tokens = [made["token"], *(server.join(made["code"], name) for name in names[1:])]
        host, *guests = gathered([server.connect(made["code"], token) for token in tokens])
        host.do("start")
        self._frame = host.wait_state(lambda state: state["status"] == "playing")
        for client in (host, *guests):
            client.close()
        self._version = 0
        self._left_ms = None

        self.page = visitors.page(memory={"tables": [made]}, routed=True, **options)
        if stop_clock:
            self.page.clock.install(time=0)
            self.page.clock.pause_at(3600)
        self.page.on_socket = self._accept
        self.page.goto(f"/t/{made['code']}")
        self.page.locator(".rb-place").first.wait_for()

    def play(self, seat, kind, *fields):
        self.table.play(seat, kind, *fields)
        return self.send()

    def expire(self):
        self.table.expire()
        return self.send()

    def show(self, table):
        """Jump to another position, with as many players."""
        table.state.turn.number += self.table.state.turn.number
        self.table = table
        return self.send()

    def send(self, left_ms=None, *, events=True):
        self._version += events
        self._left_ms = left_ms
        self._socket.send(self._state(self.table.events if events else []))
        self.page.locator(f".rb-board[data-phase={self.table.view.phase}]").wait_for(
            state="attached"
        )
        return self

    def next_action(self):
        """What the page asked to play."""
        return until(self.page, lambda: self.actions and self.actions.pop(0))

    def _accept(self, socket):
        self._socket = socket
        socket.on_message(self._receive)

    def _receive(self, text):
        frame = json.loads(text)
        if frame["type"] == "hello":
            self._socket.send(self._state([]))
        elif frame["type"] == "act":
            self.actions.append(frame["action"])
            ack = {"type": "ack", "id": frame["id"], "version": self._version + 1}
            self._socket.send(json.dumps(ack))

    def _state(self, events):
        match, wait, seats = self.table.match, self.table.wait, self._frame["seats"]
        frame = self._frame | {
            "you": self.you,
            "seats": [seat | {"connected": True} for seat in seats],
            "table": self._frame["table"] | {"options": match.state.options, "timing": self.timing},
            "version": self._version,
            "view": match.view(self.you),
            "events": events,
            "legal": [] if self.you is None else match.legal(self.you),
            "scores": totals(match, len(seats)),
            "rounds": match.rounds(),
            "paused": None,
        }
        if isinstance(wait, Outcome):
            result = {"ending": "finished", "winners": wait.winners, "seed": "00"}
            frame |= {"status": "over", "timer": None, "result": result}
        else:
            total = round(self.timing.length_ms(wait))
            frame["timer"] = {
                "id": wait.id,
                "name": wait.name,
                "mover": wait.mover,
                "skippable": wait.skippable,
                "total_ms": total,
                "left_ms": total if self._left_ms is None else self._left_ms,
            }
        return msgspec.json.encode(frame).decode()
