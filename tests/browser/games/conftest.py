import pytest

from tests.browser.support.stacked_server import StackedServer


@pytest.fixture(scope="session")
def stacked_server(tmp_path_factory):
    with StackedServer(tmp_path_factory.mktemp("stacked"), same_deal=True) as running:
        yield running


@pytest.fixture
def server(stacked_server):
    """Here a test can also choose the position that is dealt."""
    yield stacked_server
    stacked_server.unstack()
