"""A TCP relay on loopback, to put distance between a node and a service, or to part them."""

import asyncio
import threading
import time
from contextlib import suppress

from app.commands.sockets import listen


class LaggedLink:
    def __init__(self, far_port):
        self.delay_seconds = 0
        """Each way."""
        self.severed = False
        """Bytes vanish, and nobody is told."""
        self._far_port = far_port
        self._listener = listen("127.0.0.1", 0)
        self.port = self._listener.getsockname()[1]
        self._done = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        self._thread.join()

    async def _serve(self):
        await asyncio.start_server(self._join, sock=self._listener)
        while not self._done.is_set():  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def _join(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._far_port)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        writer.close()

    async def _carry(self, reader, writer):
        travelling = asyncio.Queue()

        async def deliver():
            while parcel := await travelling.get():
                await asyncio.sleep(parcel[0] - time.monotonic())
                writer.write(parcel[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                if not self.severed:
                    travelling.put_nowait((time.monotonic() + self.delay_seconds, data))
        travelling.put_nowait(None)
        await delivering
