import pytest

from tests.cluster.rig import Cluster
from tests.support.cable import Cable


@pytest.fixture(scope="session")
def cable(redis):
    """Between node b and Redis."""
    with Cable(redis.port) as running:
        yield running


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory, postgres, redis, cable):
    urls = redis.url, f"redis://127.0.0.1:{cable.port}"
    with Cluster(tmp_path_factory.mktemp("nodes"), postgres, urls) as made:
        yield made


@pytest.fixture
def cluster(shared_cluster, redis, cable):
    """A test may stop any part of it. What is missing is started again for the next."""
    yield shared_cluster.start()
    cable.delay_seconds, cable.severed = 0, False
    for service in (shared_cluster.postgres, redis):
        if service.process.poll() is not None:
            service.start()
    shared_cluster.hang_up()
