import pytest

from tests.support.web_server import WebServer


@pytest.fixture
async def web(tables):
    async with WebServer(tables) as server:
        yield server
