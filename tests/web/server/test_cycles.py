"""Full collections are rare, so what comes and goes must be freed without one."""

import gc
import weakref

import pytest

from app.web.server.protocols import SocketProtocol
from tests.support.web_server import WebServer, soon


@pytest.fixture
def collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("parting", ["close", "reset", "shown out"])
async def test_closed_sockets_and_unloaded_tables_need_no_collector(collector, tables, parting):
    async with WebServer(tables) as web:
        ticket = await web.create(bots=["easy"])
        line = await web.enter(ticket)
        assert await line.command("start", "1") == "ack"
        await tables.wait(10_000)
        (protocol,) = [each for each in web.connections if isinstance(each, SocketProtocol)]
        table = tables.registry.loaded[ticket["code"]]
        held = [weakref.ref(each) for each in (protocol, protocol.conn, table, table.context)]
        del protocol, table

        if parting == "close":
            await line.connection.close()
        elif parting == "reset":
            line.connection.transport.abort()
        await tables.wait(120_000)

        await soon(lambda: not any(each() for each in held))
