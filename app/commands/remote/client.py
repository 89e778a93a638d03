"""Plays at a table over its socket, and reconnects when that drops."""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import uuid4

import msgspec
import typer
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from app.clock import Clock
from app.commands.remote.seat import Seat, State, Stop
from app.tables.interface import CLOSE_FOR_GOOD
from app.token_bucket import TokenBucket
from engine.simulate import Player

GIVE_UP_AFTER_MS = 600_000

# Below the server's default limit, which is 20 frames a second in bursts of 40.
_COMMANDS_A_SECOND, _BURST = 15, 20
_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 250, 5000
_LEAVE_SECONDS = 2

_Frame = dict[str, Any]


class Client:
    def __init__(self, player: Player, url: str, token: str, *, once: bool) -> None:
        self._player, self._url, self._token, self._once = player, url, token, once
        self._clock = Clock()
        self._budget = TokenBucket(_COMMANDS_A_SECOND, _BURST, self._clock.now())
        self._seat: Seat | None = None
        self._playing: str | None = None
        """The match in which it has a seat."""
        self._done = False
        self._greeted = False
        """Whether the present socket has been sent a state."""
        self._parting = "The server closed the connection."

    async def run(self) -> None:
        clock = self._clock
        lost_at, pause_ms = clock.now(), _FIRST_RETRY_MS
        while True:
            self._greeted = False
            try:
                async with connect(self._url, max_size=None, close_timeout=1) as socket:
                    return await self._attend(socket)
            except (OSError, WebSocketException) as error:
                closing = error.rcvd if isinstance(error, ConnectionClosed) else None
                if closing and closing.code == CLOSE_FOR_GOOD:
                    raise Stop(self._parting) from None
                if self._greeted:
                    typer.echo("The connection was lost. Trying again.", err=True)
                    lost_at, pause_ms = clock.now(), _FIRST_RETRY_MS
                elif clock.now() - lost_at > GIVE_UP_AFTER_MS:
                    raise Stop(f"Cannot reach {self._url}: {error}.") from None
            await clock.sleep(pause_ms)
            pause_ms = min(2 * pause_ms, _LONGEST_RETRY_MS)

    async def _attend(self, socket: ClientConnection) -> None:
        await _send(socket, type="hello", token=self._token)
        inbox = asyncio.Queue[_Frame | ConnectionClosed]()
        reader = asyncio.create_task(self._read(socket, inbox))
        try:
            await self._play(socket, inbox)
        finally:
            # However the program ends, the table should not wait for it. After a lost connection
            # this cannot be sent, so the seat is kept.
            with suppress(ConnectionClosed, TimeoutError):
                await _send(socket, type="leave", id="leave-" + uuid4().hex)
                async with asyncio.timeout(_LEAVE_SECONDS):
                    while not str((await _next(inbox)).get("id")).startswith("leave-"):
                        pass
            reader.cancel()

    async def _read(
        self, socket: ClientConnection, inbox: asyncio.Queue[_Frame | ConnectionClosed]
    ) -> None:
        """Answers pings even while the bot thinks, since other players' moves wait for that."""
        try:
            while True:
                frame = msgspec.json.decode(await socket.recv())
                if frame["type"] == "ping":
                    await _send(socket, type="pong", n=frame["n"])
                elif frame["type"] == "refused" and frame["id"] is None:
                    self._parting = frame["message"]
                elif frame["type"] in ("state", "ack", "refused"):
                    inbox.put_nowait(frame)
        except ConnectionClosed as closed:
            inbox.put_nowait(closed)

    async def _play(
        self, socket: ClientConnection, inbox: asyncio.Queue[_Frame | ConnectionClosed]
    ) -> None:
        """A command that a lost socket left unanswered is not resent: the bot chooses afresh."""
        state: State | None = None
        answered: object = None
        awaiting = False
        while not self._done:
            frame = await _next(inbox)
            if frame["type"] == "state":
                state, self._greeted = msgspec.convert(frame, State), True
                await asyncio.to_thread(self._show, state)
            else:
                awaiting = False
                if frame["type"] == "refused":
                    answered = None
                    await asyncio.sleep(frame["values"].get("retry_after", 0.05))
            if awaiting or not (inbox.empty() and state and self._seat):
                continue
            moment = state.match, state.version, state.timer and state.timer.id
            if moment != answered and state.paused in (None, "gathering"):
                answered = moment
                awaiting = await self._answer(socket, self._seat, state)

    def _show(self, state: State) -> None:
        seated = state.you is not None and state.view is not None
        if seated and (state.status == "playing" or state.match == self._playing):
            if not (self._seat and self._seat.follow(state)):
                self._seat = Seat(self._player, state)
        else:
            self._seat = None
        if self._playing and (state.match != self._playing or state.status != "playing"):
            if state.match == self._playing and state.result:
                won = "Won" if state.you in state.result.winners else "Lost"
                outcome = won if state.result.ending == "finished" else "The match was stopped"
                typer.echo(f"{outcome}. Scores: {state.scores}")
            self._playing, self._done = None, self._once
        if state.status != "playing" or self._done:
            self._seat = None
        elif seated:
            self._playing = state.match

    async def _answer(self, socket: ClientConnection, seat: Seat, state: State) -> bool:
        """Plays, or tells the table not to wait for it. Returns whether it sent a command."""
        command: _Frame
        if (action := await asyncio.to_thread(seat.choose)) is not None:
            command = {"type": "act", "action": action}
        elif state.timer and state.timer.skippable:
            command = {"type": "ready", "timer": state.timer.id}
        else:
            return False
        await self._clock.sleep(self._budget.wait_ms(self._clock.now(), 1))
        self._budget.charge(1, self._clock.now())
        await _send(socket, id=uuid4().hex, **command)
        return True


async def _send(socket: ClientConnection, **frame: object) -> None:
    await socket.send(msgspec.json.encode(frame), text=True)


async def _next(inbox: asyncio.Queue[_Frame | ConnectionClosed]) -> _Frame:
    frame = await inbox.get()
    if isinstance(frame, ConnectionClosed):
        raise frame
    return frame
