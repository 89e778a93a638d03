from contextlib import AsyncExitStack

import pytest

from tests.support.web_server import Device


@pytest.fixture
async def device(web):
    """Makes browsers, each with cookies of its own."""
    async with AsyncExitStack() as stack:

        def make(server=web):
            made = Device(server)
            stack.push_async_callback(made.http.aclose)
            return made

        yield make
