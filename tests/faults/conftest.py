from contextlib import ExitStack

import pytest

from tests.support.forked import ForkedServer


@pytest.fixture
def quick_server(tmp_path):
    """Like `new_server`, and quicker to start and to start again."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(ForkedServer(tmp_path / "data", **settings))
