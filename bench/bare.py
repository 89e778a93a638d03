"""The least that a server with Tablée's libraries can do for the card game of `bench.speed`.

It plays a move, commits it with the other waiting moves, and sends four views. It has no ASGI,
arbitration, timers, acks, pings, members or limits. So it shows how far tuning could go at best.
"""

import asyncio
import sqlite3
import sys
from collections import defaultdict
from itertools import chain

import msgspec
import uvloop
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.server import ServerProtocol

from app.web.server.protocols import text_header
from bench.cards import Cards, Play

read_play, encode = msgspec.json.Decoder(Play).decode, msgspec.json.Encoder().encode
matches: dict[str, Cards] = defaultdict(Cards)
sockets: dict[str, list[asyncio.WriteTransport]] = defaultdict(list)
uncommitted: list[tuple[str, int, int, bytes]] = []


class Player(asyncio.Protocol):
    table: str
    seat: int

    def connection_made(self, transport: asyncio.WriteTransport) -> None:  # type: ignore[override]
        self.transport, self.websocket = transport, ServerProtocol()

    def data_received(self, data: bytes) -> None:
        self.websocket.receive_data(data)
        for event in self.websocket.events_received():
            if isinstance(event, Frame):
                match = matches[self.table]
                match.apply(self.seat, read_play(event.data))
                uncommitted.append((self.table, match.turn, self.seat, bytes(event.data)))
            elif isinstance(event, Request):
                self.table, self.seat = event.path, len(sockets[event.path])
                sockets[self.table].append(self.transport)
                self.websocket.send_response(self.websocket.accept(event))
                self.transport.writelines(self.websocket.data_to_send())


def show(table: str) -> None:
    match = matches[table]
    public = msgspec.Raw(encode(match.public()))
    for seat, socket in enumerate(sockets[table]):
        view = encode((public, match.private(seat), match.legal(seat)))
        socket.write(text_header(len(view)) + view)


async def serve(database: sqlite3.Connection) -> None:
    database.executescript("""
        PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
        CREATE TABLE log (code, version, seat, action, PRIMARY KEY (code, version)) WITHOUT ROWID
    """)
    server = await asyncio.get_running_loop().create_server(Player, "127.0.0.1", 0)
    print("port", server.sockets[0].getsockname()[1], flush=True)
    while True:
        await asyncio.sleep(0.005)  # As long as the journal rests between large batches.
        if rows := uncommitted.copy():
            uncommitted.clear()
            insert = "INSERT INTO log VALUES " + ", ".join(["(?, ?, ?, ?)"] * len(rows))
            await asyncio.to_thread(database.execute, insert, [*chain.from_iterable(rows)])
            for table, *_ in rows:
                show(table)


if __name__ == "__main__":
    uvloop.run(serve(sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)))
