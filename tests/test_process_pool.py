import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from app.process_pool import MAX_WAITING, PoolBusy, ProcessPool, WorkerLost


@pytest.fixture
def pool():
    with closing(ProcessPool(1)) as pool:
        yield pool


async def ended(pid):
    async with asyncio.timeout(30):
        while True:
            try:
                if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                    return True
            except psutil.NoSuchProcess:
                return True
            await asyncio.sleep(0.01)


async def test_one_worker_at_a_low_priority_gives_results_and_errors(pool):
    pid = await pool.run(os.getpid)
    assert psutil.Process(pid).nice() == min(os.nice(0) + 10, 19)
    with pytest.raises(ZeroDivisionError):
        await pool.run(divmod, 1, 0)
    assert await pool.run(print, "not a result") is None
    assert await pool.run(os.getpid) == pid
    pool.close()
    assert await ended(pid)


@pytest.mark.parametrize("job", [(os._exit, 1), (time.sleep, 600)], ids=["dies", "hangs"])
async def test_a_lost_worker_costs_one_job(pool, job):
    pid = await pool.run(os.getpid)
    lost, following = pool.run(*job, seconds=0.1), pool.run(divmod, 7, 2)
    lost, following = await asyncio.gather(lost, following, return_exceptions=True)
    assert isinstance(lost, WorkerLost)
    assert following == (3, 1)
    assert await ended(pid)


async def test_a_full_queue_refuses_more_and_holds_up_no_urgent_job(pool):
    jobs = [asyncio.create_task(pool.run(time.sleep, 600)) for _ in range(1 + MAX_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(PoolBusy):
        await pool.run(abs, -1)
    assert await pool.run(abs, -2, urgent=True) == 2
    for job in jobs:
        job.cancel()
    await asyncio.wait(jobs)
    assert await pool.run(abs, -3) == 3


_SERVER = """
import asyncio, os
from app.process_pool import ProcessPool

async def main():
    pool = ProcessPool(1)
    busy = "import os, sys; print(os.getpid(), file=sys.stderr, flush=True)\\nwhile True: pass"
    await pool.run(exec, busy, {})

asyncio.run(main())
"""


def test_a_busy_worker_ends_when_its_server_is_killed():
    with subprocess.Popen([sys.executable, "-c", _SERVER], stderr=subprocess.PIPE) as server:
        pid = int(server.stderr.readline())
        server.send_signal(signal.SIGKILL)
    assert asyncio.run(ended(pid))
