"""Many tables of both games, whose players come back as browsers do, whatever the server does."""

import asyncio
import json
from contextlib import suppress
from itertools import count
from random import Random

import httpx
import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from engine import games
from tests.faults.audit_trail import AuditTrail
from tests.support.server import INSTANT

SHORT = {"arne": {"rounds": 2}, "rainbow": {"target": 15}}
# With no limit on a turn, a match that is stuck stays stuck, and is noticed.
TIMING = INSTANT | {"challenge_ms": 200, "turn_ms": None}


class _Seat(msgspec.Struct):
    connected: bool


class _Frame(msgspec.Struct):
    type: str
    n: int = 0
    id: str | None = None
    code: str = ""
    status: str = ""
    match: str | None = None
    version: int = 0
    you: int | None = None
    view: msgspec.Raw = msgspec.Raw()
    legal: list[dict] = []
    seats: list[_Seat] = []


_read = msgspec.json.Decoder(_Frame).decode


class SimulatedPlayers:
    def __init__(
        self, url: str, tables: int, seed: int, think_seconds: float = 0, leaving: float = 0
    ) -> None:
        """Each of `tables` is replaced when it ends. A fraction, `leaving`, walk out early."""
        self.url, self.think_seconds = url, think_seconds
        self.trail = AuditTrail()
        self.ids = (f"c{n}" for n in count())
        self.acks = self.sent_again = self.tables_made = 0
        self._tables, self._seed, self._leaving = tables, seed, leaving
        self._closing = False

    async def __aenter__(self) -> "SimulatedPlayers":
        self._http = httpx.AsyncClient(base_url=self.url, trust_env=False, verify=False, timeout=30)
        self._group = await asyncio.TaskGroup().__aenter__()
        for n in range(self._tables):
            game = games.names()[n % len(games.names())]
            self._group.create_task(self._keep_playing(game, Random(f"{self._seed} {n}")))
        return self

    async def __aexit__(self, *error: object) -> None:
        """Waits for the matches under way to end."""
        self._closing = True
        try:
            await self._group.__aexit__(*error)
        finally:
            await self._http.aclose()

    async def progress(self, acks: int) -> None:
        """Until this many more actions have been acknowledged."""
        goal = self.acks + acks
        async with asyncio.timeout(60):
            while self.acks < goal:  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def _keep_playing(self, game, rng):
        while not self._closing:
            try:
                code, tokens = await self._gather(game, rng)
            except httpx.HTTPError:
                await asyncio.sleep(0.1)
                continue
            self.tables_made += 1
            last = rng.choice([-1, 10, 40]) if rng.random() < self._leaving else float("inf")
            players = [_Player(self, code, token, Random(rng.random()), last) for token in tokens]
            await asyncio.gather(*(player.attend() for player in players))
            if players[0].state.status == "over":
                self.trail.left(players[0].state.match)

    async def _gather(self, game, rng):
        async def post(path, **body):
            answer = await self._http.post(f"/api/tables{path}", json=body)
            assert answer.status_code in (201, 503), answer.text
            return answer.raise_for_status().json()

        bots = ["normal"] * rng.randint(0, 1)
        made = await post("", game=game, name="P0", options=SHORT[game], timing=TIMING, bots=bots)
        tokens = [made["token"]]
        for n in range(1, rng.randint(2, 4)):
            tokens.append((await post(f"/{made['code']}/join", name=f"P{n}"))["token"])
        return made["code"], tokens


class _Player:
    def __init__(self, load, code, token, rng, last_version):
        self.state = None
        self._load, self._code, self._token, self._rng = load, code, token, rng
        self._last_version = last_version
        self._unanswered = self._last_acked = None
        self._commands = {}

    async def attend(self):
        address = f"{self._load.url.replace('http', 'ws', 1)}/ws/{self._code}"
        while not self._done():
            with suppress(OSError, WebSocketException):
                async with connect(address, proxy=None, ping_interval=None) as socket:
                    await socket.send(json.dumps({"type": "hello", "token": self._token}))
                    await self._play(socket)
                assert socket.close_code != 4000, "shown out for good"
            await asyncio.sleep(0.1)

    def _done(self):
        state = self.state
        return state and (state.status == "over" or state.version > self._last_version)

    async def _play(self, socket):
        greeted, answered = False, -1
        async for text in socket:
            frame = _read(text)
            if frame.type == "ping":
                await socket.send(json.dumps({"type": "pong", "n": frame.n}))
            elif frame.type in ("ack", "refused"):
                self._note_answer(frame)
            elif frame.type == "state":
                self._note_state(frame)
                if not greeted:
                    greeted = True
                    await self._send_again(socket)
            if self._done():
                return
            if greeted and not self._unanswered and (command := self._wish(answered)):
                answered = self.state.version if command["type"] == "act" else -1
                await asyncio.sleep(self._rng.uniform(0, 2 * self._load.think_seconds))
                self._unanswered = command["id"] = next(self._load.ids)
                self._commands[command["id"]] = command
                await socket.send(json.dumps(command))

    def _wish(self, answered):
        state = self.state
        if state.status == "lobby" and state.you == 0 and not self._commands:
            return {"type": "start"} if all(seat.connected for seat in state.seats) else None
        if state.legal and state.version > answered:
            return {"type": "act", "action": self._rng.choice(state.legal)}
        return None

    async def _send_again(self, socket):
        """The last acknowledged one too, as if its ack had been lost: it must get the same."""
        self._load.sent_again += bool(self._unanswered)
        for command_id in filter(None, (self._last_acked, self._unanswered)):
            await socket.send(json.dumps(self._commands[command_id]))

    def _note_state(self, state):
        if self.state and self.state.match:
            assert state.match == self.state.match, "the match is gone"
            assert state.version >= self.state.version, "the match went back"
        self.state = state
        if state.match:
            self._load.trail.shown(state.match, state.version, state.you, bytes(state.view))

    def _note_answer(self, answer):
        if answer.id is None:
            assert answer.code in ("restarting", "unavailable", "hello_expected"), answer.code
            return
        command, state, trail = self._commands[answer.id], self.state, self._load.trail
        if command["type"] == "start":
            if answer.type == "refused":
                # It was sent again after an outage, before the other players were back.
                assert answer.code == "too_few_players", answer.code
                del self._commands[answer.id]
        elif answer.type == "refused":
            trail.refused(state.match, answer.id)
        else:
            trail.acked(state.match, answer.id, answer.version, state.you, command["action"])
            self._load.acks += answer.id == self._unanswered
            self._last_acked = answer.id
        if answer.id == self._unanswered:
            self._unanswered = None
