import asyncio
import logging

from app.background import repeat, spawn
from app.logs import Lines
from tests.support.web_server import soon


def logged(caplog):
    """The garbage collector may log what an earlier test left behind, under another name."""
    return [record for record in caplog.records if record.name == "app.background"]


async def test_a_chore_that_raises_is_logged_and_goes_on(caplog):
    errors = [KeyError(), OSError("away"), OSError("away")]
    done = []

    async def chore():
        if errors:
            raise errors.pop(0)
        done.append(True)

    task = repeat(chore, 0, "tidy up", expected=OSError)
    await soon(lambda: done)
    task.cancel()

    assert [record.levelno for record in logged(caplog)] == [logging.ERROR, logging.WARNING]


async def test_a_task_that_fails_is_logged_with_each_error_of_its_group(caplog):
    async def divide():
        return 1 / 0

    async def work():
        async with asyncio.TaskGroup() as group:
            group.create_task(divide())

    spawn(work(), "sums")

    (record,) = await soon(lambda: logged(caplog))
    assert "ZeroDivisionError" in Lines(as_json=False).format(record)
