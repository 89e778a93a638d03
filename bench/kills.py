"""Kill a busy server 200 times, and check that nothing a player saw is lost or doubled.

python -m bench.kills [--kills 200] [--tables 12] [--seed 0] [--gently] [--database-url EMPTY]
"""

import asyncio
import tempfile
import time
from pathlib import Path

import typer
from pydantic import SecretStr

from app.settings import Settings
from tests.faults.killing import kill_repeatedly
from tests.support.forked import ForkedServer
from tests.support.server import Server


def main(
    kills: int = 200, tables: int = 12, seed: int = 0, gently: bool = False, database_url: str = ""
) -> None:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        given = database_url or f"sqlite:///{Path(folder, 'tablee.db')}"
        url = Settings(database_url=SecretStr(given)).database
        # Only a process that was started afresh shows how long a real one takes to exit.
        kind = Server if gently else ForkedServer
        with kind(folder, database_url=given) as server:
            run = kill_repeatedly(server, url, kills=kills, tables=tables, seed=seed, gently=gently)
            load, longest = asyncio.run(run)
    checked = load.trail.checked
    print(f"{kills} kills of a server with {tables} tables, in {time.monotonic() - began:.0f} s")
    if gently:
        print(f"By SIGTERM: the slowest exit took {longest:.2f} s")
    print(f"{load.sent_again:,} commands were cut off by a kill, and sent again")
    print(f"{checked['matches']:,} matches ended and verified, with {checked['actions']:,} actions")
    print(f"{checked['acks']:,} acks and {checked['views']:,} views agree with the log")
    print("Nothing was lost or doubled: the audit stops the run at the first that is.")


if __name__ == "__main__":
    typer.run(main)
