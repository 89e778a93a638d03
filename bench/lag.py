"""A loopback TCP proxy that stands in for a distant line."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Line:
    round_trip_ms: float
    jitter_ms: float = 0
    """The mean of an exponential delay, each way."""
    late_share: float = 0
    """Of the packets, each way, that are 100 to 250 ms late, as on a crowded Wi-Fi."""

    def delay_ms(self, rng: Random) -> float:
        late = rng.uniform(100, 250) if rng.random() < self.late_share else 0
        return self.round_trip_ms / 2 + self.jitter_ms * rng.expovariate(1) + late


@asynccontextmanager
async def distant(port: int, line: Line) -> AsyncIterator[int]:
    """Yields the port of a proxy to `port`. As in TCP, a late chunk holds up those behind it."""
    rng = Random(0)

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, chunk = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                if not chunk:
                    return sink.close()
                sink.write(chunk)

        delivery = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while chunk := await source.read(65536):
                on_the_way.put_nowait((time.monotonic() + line.delay_ms(rng) / 1000, chunk))
        on_the_way.put_nowait((0, b""))
        await delivery

    async def relay(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        yield proxy.sockets[0].getsockname()[1]
