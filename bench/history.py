"""The console over a long history, and what an export or a replay costs a live table.

python -m bench.history [--matches 100000]
"""

import argparse
import os
import platform
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random
from statistics import median, quantiles
from typing import TypeVar

import psutil
from msgspec.structs import replace

from app.storage.rows import ChatRow, MatchRow, MemberRow, Write
from engine import games
from tests.support.client import Client
from tests.support.past import DAY, admin_token, bearer, listed, played, store_at, token_row
from tests.support.server import INSTANT, Server

T = TypeVar("T")

TARGET_MS = 200
MAX_GROWTH_MB = 20
STANDINGS_TARGET_MS = 100
PEOPLE_TARGET_MS = 1000
REPEATS = 9
CLUB, CLUB_MATCHES, CLUB_TOKEN = "C1VBC1VB00", 2000, "a member's token"
MATCHES_A_TABLE, LINES_A_TABLE = 4, 8
STATUSES = ["finished"] * 17 + ["ended", "ended", "abandoned"]


def history(count: int, now: int) -> Iterator[list[Write]]:
    """A year of matches. Zoé is in one in ten, and Old Timer was too, for the first nine months.

    One table, the club, has 2,000 of them. The others have four each, and some chat.
    """
    rng, club_every = Random(0), max(count // CLUB_MATCHES, 2)
    for n in range(count):
        names = [f"Guest {rng.randrange(count // 4 + 1)}" for _ in range(rng.randint(2, 6))]
        if n % 10 == 0:
            names[0] = "Zoé"
        elif n % 10 == 1 and n < count * 0.75:
            names[0] = "Old Timer"
        at_club = n % club_every == club_every - 1
        if n % MATCHES_A_TABLE == 0:
            own = f"{rng.randrange(10**10):010}"
            title = f"Chez Hélène {n}" if rng.random() < 0.2 else ""
        code = CLUB if at_club else own
        table, match, *players = listed(
            rng.getrandbits(64),
            names,
            game=rng.choice(games.names()),
            at=now - 364 * DAY * (count - n) // count,
            minutes=rng.lognormvariate(2.8, 0.6),
            won=(rng.randrange(len(names)),),
            first=rng.randrange(len(names)),
            status="finished" if at_club else rng.choice(STATUSES),
        )
        rows = [replace(table, code=code, title=title), replace(match, table_code=code), *players]
        if at_club or n % MATCHES_A_TABLE == 0:
            rows += [MemberRow(code, i, name, status="present") for i, name in enumerate(names)]
            rows += [token_row(code, 0, CLUB_TOKEN if at_club else code)]
            rows += [ChatRow(code, i, i, 0, names[0], "Well played!") for i in range(LINES_A_TABLE)]
        yield rows


def console_pages(now: int) -> dict[str, str]:
    game = games.names()[0]
    pages = {
        "list, first page": "matches",
        "list, a page near the end": f"matches?after={now - 360 * DAY}.0",
        "game, status and dates": f"matches?game={game}&status=ended&before={now - 90 * DAY}",
        "a status that no match has": "matches?status=too_long",
        "a rare name": "matches?name=guest+12345",
        "a common name": "matches?name=zoe",
        "a common name, long unseen": "matches?name=old+timer",
        "a name, game and status": f"matches?name=guest+12&game={game}&status=abandoned",
        "overview, 30 days": "overview",
        "overview, every match": "overview?days=366",
        "tables, latest first": "stored-tables",
        "tables, largest first": "stored-tables?order=size",
        "tables, by title": "stored-tables?search=helene+12",
        "tables, by code": f"stored-tables?search={CLUB}",
        "the club's page": f"tables/{CLUB}",
        "the club's matches": f"matches?table={CLUB}",
    }
    return {label: f"/api/admin/{path}" for label, path in pages.items()}


def people_searches() -> dict[str, str]:
    parts = {"a rare name": "guest+1234", "a common name": "zoe", "one letter": "e"}
    return {f"people, {label}": f"/api/admin/people?name={part}" for label, part in parts.items()}


def time_pages(server: Server, pages: dict[str, str], token: str) -> float:
    """Prints each page's time over HTTP, and returns the slowest median."""
    process, medians = psutil.Process(server.process.pid), []
    for label, path in pages.items():
        times, cpu = [], sum(process.cpu_times()[:2])
        for _ in range(REPEATS):
            began = time.perf_counter()
            server.http.get(path, headers=bearer(token)).raise_for_status()
            times.append((time.perf_counter() - began) * 1000)
        cpu = (sum(process.cpu_times()[:2]) - cpu) * 1000 / REPEATS
        medians.append(median(times))
        print(f"{label:<30}{medians[-1]:>7.0f} ms{max(times):>7.0f} ms{cpu:>9.0f} ms")
    return max(medians)


def time_moves(label: str, clients: list[Client], meanwhile: Callable[[], T]) -> T:
    """A table plays on, 50 moves a second at most, for as long as `meanwhile` runs."""
    rng, times = Random(0), []
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(meanwhile)
        while not work.done():
            time.sleep(0.02)
            if clients[0].state["status"] == "over":
                clients[0].command("start")
            for client in clients:
                if legal := client.state["legal"]:
                    began = time.perf_counter()
                    if client.command("act", action=rng.choice(legal))["type"] == "ack":
                        times.append((time.perf_counter() - began) * 1000)
                    break
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    print(f"{label:<30}{median(times):>7.1f} ms{p99:>7.1f} ms{len(times):>12}")
    return work.result()


def export(server: Server) -> tuple[int, int, float, int]:
    """Rows, bytes, seconds, and how much the server's memory grew."""
    process = psutil.Process(server.process.pid)
    before = peak = process.memory_info().rss
    began, lines, size = time.perf_counter(), 0, 0
    with server.http.stream("GET", "/api/admin/export") as answer:
        for chunk in answer.iter_bytes():
            lines, size = lines + chunk.count(b"\n"), size + len(chunk)
            peak = max(peak, process.memory_info().rss)
    return lines - 1, size, time.perf_counter() - began, peak - before


def replay(server: Server, match: MatchRow, seconds: float = 5) -> float:
    """Opens a replay at its end, again and again. Returns the median time that took."""
    times, deadline = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < deadline:
        for path in ("replay", f"views?start={max((match.length or 0) - 99, 0)}"):
            server.http.get(f"/api/matches/{match.id}/{path}").raise_for_status()
        times.append((time.perf_counter() - began) * 1000)
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    count, now = parser.parse_args().matches, time.time_ns() // 1_000_000
    print(
        f"{count:,} matches; {os.cpu_count()} cores at load {psutil.getloadavg()[0]:.1f};", end=" "
    )
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n")
    with tempfile.TemporaryDirectory() as folder, Server(folder, max_tables=2 * count) as server:
        server.http.headers.update(bearer(admin_token(server)))
        matches = history(count, now)
        while batch := list(islice(matches, 20_000)):
            store_at(server, *batch)
        candidates = [played(game, at=now - DAY) for game in games.names()]
        store_at(server, longest := max(candidates, key=lambda rows: rows[1].length))
        print(f"{'page':<30}{'median':>10}{'slowest':>10}{'server CPU':>12}")
        slowest = time_pages(server, console_pages(now), admin_token(server))
        people = time_pages(server, people_searches(), admin_token(server))
        club = {"the club's standings": f"/api/tables/{CLUB}/standings"}
        standings = time_pages(server, club, CLUB_TOKEN)

        clients = server.table(games.names()[0], timing=INSTANT)
        print(f"\n{'a move, until its ack':<30}{'median':>10}{'p99':>10}{'moves':>12}")
        time_moves("alone", clients, lambda: time.sleep(4))
        rows, size, seconds, growth = time_moves(
            "during an export", clients, lambda: export(server)
        )
        opening = time_moves("during replays", clients, lambda: replay(server, longest[1]))

    print(f"\nExport: {rows:,} rows, {size / 1e6:.0f} MB, {seconds:.1f} s;", end=" ")
    print(f"the server grew by {growth / 1e6:.1f} MB")
    print(f"Replay of {longest[1].length} actions: outline and last views in {opening:.0f} ms")
    if slowest >= TARGET_MS or rows <= count or growth > MAX_GROWTH_MB * 1e6:
        sys.exit(f"Missed: pages under {TARGET_MS} ms, and every row within {MAX_GROWTH_MB} MB.")
    if people >= PEOPLE_TARGET_MS:
        sys.exit(f"Missed: a search for people under {PEOPLE_TARGET_MS} ms.")
    if standings >= STANDINGS_TARGET_MS:
        sys.exit(f"Missed: standings under {STANDINGS_TARGET_MS} ms.")


if __name__ == "__main__":
    main()
