"""What app/web/server/protocols.py relies on in uvicorn. Run these before allowing a newer one."""

import asyncio
import json
import socket
import struct

import pytest
from websockets.frames import Frame, Opcode

from app.web.server import protocols, socket_link
from tests.support.stalling import LONG_LINE, narrow_socket, say
from tests.support.web_server import WebServer, open_socket, soon


def reset_on_close(raw):
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


async def test_one_stops_reading_and_one_resets_while_the_rest_are_served_in_order(server):
    """On the real process, because uvloop's transports are not asyncio's."""
    ana, ben = server.table(start=False)
    troubled = []
    for name in ("Stalls", "Resets"):
        token = server.join(ana.code, name)
        troubled.append(
            await open_socket(server.port, ana.code, token, sock=narrow_socket(server.port))
        )
        await troubled[-1].next("state")
        troubled[-1].connection.transport.pause_reading()
    resets = troubled[1].connection.transport

    # Twice what the outbox and the kernel may hold between them.
    lines = 2 * (socket_link.OUTBOX_BYTES + 140_000) // len(LONG_LINE.encode())
    for n in range(lines):
        ana.socket.send(say(n))
        if n == 5:
            reset_on_close(resets.get_extra_info("socket"))
            resets.abort()
            await asyncio.sleep(0)
        assert ana.wait(lambda n=n: ana.answers.get(str(n)))["type"] == "ack"

    def heard():
        return [line["n"] for frame in ben.frames for line in frame.get("lines", ())]

    ben.wait(lambda: len(heard()) == lines)
    assert heard() == list(range(1, lines + 1))
    # The outbox's bound has done it by the last line: no deadline was needed.
    assert [seat["connected"] for seat in ben.state["seats"]] == [True, True, False, False]
    assert "Traceback" not in server.output


async def test_a_stalled_socket_below_the_bound_is_dropped_at_the_deadline(tables, monkeypatch):
    monkeypatch.setattr(protocols, "SEND_DEADLINE_SECONDS", 0.05)
    monkeypatch.setattr(protocols, "OUTBOX_BYTES", float("inf"))
    async with WebServer(tables) as web:
        (ana,) = await tables.table(players=1, start=False)
        token = (await web.join(ana.code, "Stalls"))["token"]
        stalls = await web.open(ana.code, token, sock=narrow_socket(web.port))
        await stalls.next("state")
        stalls.connection.transport.pause_reading()

        for n in range(50):
            ana.table.hear(say(n))
            await tables.settle()

        await soon(lambda: not ana.seat(1)["connected"])


async def test_a_client_that_ignores_the_close_frame_is_cut_off(tables, monkeypatch):
    monkeypatch.setattr(protocols, "CLOSE_DEADLINE_SECONDS", 0.05)
    async with WebServer(tables) as web:
        deaf = await web.open("0123456789")
        deaf.connection.transport.pause_reading()
        await deaf.send(type="hello", token="wrong")
        await soon(lambda: not web.connections)


async def test_frames_sent_behind_the_hello_are_heard_in_order(tables):
    async with WebServer(tables) as web:
        ticket = await web.create()
        eager = await web.open(ticket["code"], ticket["token"])
        for n in range(20):
            await eager.send(type="say", id=str(n), text="hello")
        assert [(await eager.next("ack"))["id"] for _ in range(20)] == list(map(str, range(20)))


async def test_fragments_binary_frames_pings_and_broken_text(tables, caplog):
    async with WebServer(tables) as web:
        ticket = await web.create()
        line = await web.enter(ticket)
        await line.connection.send(['{"type": "say", ', "", '"id": "1", "text": "hello"}'])
        assert await line.answer() == "ack"
        await line.connection.send(b"\x00\x01")
        assert await line.answer() == "malformed"
        await (await line.connection.ping())

        for each in (line, await web.open(ticket["code"])):
            await each.connection.send(b"\xff\xfe", text=True)
            await each.connection.wait_closed()
            assert each.connection.close_code == 1007
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost: loc",
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{",
        b"GET /nowhere HTTP/1.1\r\nHost: localhost\r\n\r\nGET /",
    ],
)
async def test_a_request_that_never_finishes_arriving_is_dropped(tables, monkeypatch, sent):
    monkeypatch.setattr(protocols, "REQUEST_DEADLINE_SECONDS", 0.1)
    async with WebServer(tables) as web:
        with socket.create_connection(("127.0.0.1", web.port)) as slow:
            slow.sendall(sent)
            await soon(lambda: web.connections)
            await soon(lambda: not web.connections)


async def test_the_deadline_for_a_request_spares_sockets_and_slow_answers(tables, monkeypatch):
    monkeypatch.setattr(protocols, "REQUEST_DEADLINE_SECONDS", 0.5)
    glance = tables.registry.glance

    async def slow_glance(code):
        await asyncio.sleep(0.6)
        return await glance(code)

    monkeypatch.setattr(tables.registry, "glance", slow_glance)
    (ana,) = await tables.table(players=1, start=False)
    async with WebServer(tables) as web:
        line = await web.enter({"code": ana.code, "token": ana.token})
        assert (await web.http.get(f"/api/tables/{ana.code}")).status_code == 200
        assert await line.command("say", "1", text="hello") == "ack"


@pytest.mark.parametrize("cut", [1, 2, 5, 30, 60, 200])
async def test_frames_are_heard_whole_wherever_a_packet_ends(tables, cut):
    commands = [{"type": "say", "id": str(n), "text": "é" * 20 * n + "!"} for n in range(4)]
    frames = [Frame(Opcode.TEXT, json.dumps(each).encode()) for each in commands]
    stream = b"".join(frame.serialize(mask=True) for frame in frames)
    async with WebServer(tables) as web:
        line = await web.enter(await web.create())
        (protocol,) = [
            each for each in web.connections if isinstance(each, protocols.SocketProtocol)
        ]

        protocol.data_received(stream[:cut])
        protocol.data_received(stream[cut:])

        assert [(await line.next("ack"))["id"] for _ in commands] == ["0", "1", "2", "3"]


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
async def test_frames_of_every_form_of_length_arrive_in_order_before_the_close(tables, length):
    async with WebServer(tables) as web:
        line = await web.open("0123456789")
        (protocol,) = web.connections
        link = protocol.scope["extensions"][socket_link.DIRECT_LINK]
        link.send(b"a" * length)
        link.send("é".encode())
        link.close(1000)
        assert [text async for text in line.connection] == ["a" * length, "é"]
