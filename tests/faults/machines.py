"""What the stateful property tests share."""

import asyncio
import functools
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

from tests.support.tables import InProcessTables

anyone = st.integers(0, 11)


def pick(number, among):
    among = list(among)
    return among[number % len(among)] if among else None


def on_the_loop(step):
    """Hypothesis is not async, so each step is handed to the machine's own thread."""

    @functools.wraps(step)
    def run(self, **arguments):
        return self.portal.call(lambda: asyncio.wait_for(step(self, **arguments), 60))

    return run


class AsyncMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.portal = self.stack.enter_context(start_blocking_portal())

    def enter(self, context):
        return self.stack.enter_context(self.portal.wrap_async_context_manager(context))

    def new_tables(self):
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        return self.enter(InProcessTables(Path(folder, "tablee.db")))


def seeded(examples, steps, **others):
    """The same examples at every run. Set `TABLEE_TEST_EXAMPLES` for a longer run."""
    return settings(
        max_examples=int(os.environ.get("TABLEE_TEST_EXAMPLES", examples)),
        stateful_step_count=steps,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **others,
    )
