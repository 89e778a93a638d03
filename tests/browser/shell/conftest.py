import pytest

from tests.browser.support.plain_server import PlainServer


@pytest.fixture(scope="session")
def plain_server(tmp_path_factory):
    with PlainServer(tmp_path_factory.mktemp("plain")) as running:
        yield running


@pytest.fixture
def server(request, server, plain_server):
    """A test that is marked `plain_game` holds whatever the real boards look like."""
    return plain_server if request.node.get_closest_marker("plain_game") else server
