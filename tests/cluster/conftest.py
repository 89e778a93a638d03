import pytest

from tests.cluster.two_nodes import Cluster
from tests.support.lagged_link import LaggedLink


@pytest.fixture(scope="session")
def lagged_link(redis):
    """Between node b and Redis."""
    with LaggedLink(redis.port) as running:
        yield running


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory, postgres, redis, lagged_link):
    urls = redis.url, f"redis://127.0.0.1:{lagged_link.port}"
    with Cluster(tmp_path_factory.mktemp("nodes"), postgres, urls) as made:
        yield made


@pytest.fixture
def cluster(shared_cluster, redis, lagged_link):
    """A test may stop any part of it. What is missing is started again for the next."""
    yield shared_cluster.start()
    lagged_link.delay_seconds, lagged_link.severed = 0, False
    for service in (shared_cluster.postgres, redis):
        if service.process.poll() is not None:
            service.start()
    shared_cluster.hang_up()
