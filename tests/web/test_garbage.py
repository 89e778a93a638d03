import gc
import weakref

import pytest

from app.web.garbage import BLOCKS_A_SOCKET, Collector
from tests.support.front import Front, soon


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.collect()
    gc.disable()
    yield Collector()
    gc.enable()


def test_a_young_cycle_goes_at_once(collector):
    knot = weakref.ref(Knot())

    collector.collect(sockets=0)

    assert knot() is None


def test_an_old_cycle_goes_once_the_heap_has_outgrown_its_sockets_and_no_sooner(collector):
    held = Knot()
    collector.collect(sockets=0)
    knot, held = weakref.ref(held), None

    def survives(sockets):
        for _ in range(40):
            collector.collect(sockets)
        return knot() is not None

    assert survives(sockets=0)
    held = [object() for _ in range(200_000)]
    assert survives(sockets=400_000 // BLOCKS_A_SOCKET)
    assert not survives(sockets=100_000 // BLOCKS_A_SOCKET)


@pytest.mark.parametrize("parting", ["close", "reset", "shown out"])
async def test_closed_sockets_and_unloaded_tables_need_no_collector(collector, venue, parting):
    async with Front(venue) as front:
        ticket = await front.create(bots=["easy"])
        line = await front.enter(ticket)
        assert await line.command("start", "1") == "ack"
        await venue.wait(10_000)
        (protocol,) = [each for each in front.connections if getattr(each, "hear", None)]
        table = venue.hall.tables[ticket["code"]]
        held = [weakref.ref(each) for each in (protocol, protocol.conn, table, table.room)]
        del protocol, table

        if parting == "close":
            await line.connection.close()
        elif parting == "reset":
            line.connection.transport.abort()
        await venue.wait(120_000)

        await soon(lambda: not any(each() for each in held))
