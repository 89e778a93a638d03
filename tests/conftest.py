import gc
import os
import tempfile
from pathlib import Path

import pytest

from tests.support.forked import ForkedServer
from tests.support.postgres import Postgres
from tests.support.redis import Redis
from tests.support.sqlite import sqlite_url
from tests.support.tables import InProcessTables

DATABASES = ["sqlite", "postgresql"]
_MEMORY = "/dev/shm"


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `tablee serve`, shared by the tests that leave it running and need no limits."""
    with ForkedServer(tmp_path_factory.mktemp("data"), same_deal=True) as running:
        yield running


@pytest.fixture(autouse=True)
def _leave_shared_server(request):
    """Or a test's tables would play on, at the cost of all the tests that follow."""
    names = {"server", "plain_server"}.intersection(request.fixturenames)
    shared = [request.getfixturevalue(name) for name in names]
    yield
    for each in shared:
        each.hang_up()


@pytest.fixture
def new_server(tmp_path):
    """Starts servers of the test's own: `new_server(rate_limits="on")`."""
    started = []

    def start(*arguments, kind=ForkedServer, **settings):
        started.append(kind(tmp_path / "data", *arguments, same_deal=True, **settings))
        return started[-1].start()

    yield start
    for each in started:
        each.kill()


@pytest.fixture
async def tables(request):
    """Tables in this process, on a real database and a fake clock. For async tests.

    The database is SQLite, or each kind in turn for a test that is marked `both_databases`.
    """
    async with InProcessTables(_new_database(request)) as opened:
        yield opened


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=DATABASES)
def database_url(request):
    """An empty database of each kind in turn."""
    return _new_database(request)


def _new_database(request):
    if getattr(request, "param", "sqlite") == "sqlite":
        return sqlite_url(request.getfixturevalue("tmp_path") / "tablee.db")
    return request.getfixturevalue("postgres").new_database()


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker("both_databases")
    if marked and "tables" in metafunc.fixturenames:
        metafunc.parametrize("tables", DATABASES, indirect=True)


def pytest_configure():
    """Temporary files go in memory if there is room: tests kill processes, never the machine."""
    if "TMPDIR" not in os.environ and Path(_MEMORY).is_dir():
        disk = os.statvfs(_MEMORY)
        if disk.f_bavail * disk.f_frsize > 4e9 and not disk.f_flag & os.ST_NOEXEC:
            os.environ["TMPDIR"] = tempfile.tempdir = _MEMORY


def pytest_collection_finish():
    """What was imported lives to the end, so the garbage collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of outages mostly wait."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that any test needs, so there a skip means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
