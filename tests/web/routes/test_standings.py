"""Standings, keys and presence, as a member's page asks for them."""

from functools import partial

import pytest
from msgspec.structs import replace

from app.storage.queries.erase import delete_matches
from app.storage.rows import MatchRow, PlayerRow
from app.tables.interface import Erase
from tests.support.past import DAY, NOON, bearer, store
from tests.support.web_server import WebServer

pytestmark = pytest.mark.both_databases


def finished(code, n, scores, *, won, game="arne", at=NOON, status="finished"):
    """`scores` go by member. Member 9 is a bot."""
    row = MatchRow(f"{n:x}", code, game, 1, {}, {}, "00", len(scores), False, 0, at, status, at)
    player = PlayerRow(row.id, 0, 0, "", "", "red", None)
    return [
        row,
        *(
            replace(
                player,
                seat=seat,
                member=member,
                name=f"Player {member}",
                score=score,
                won=member in won,
                bot="easy" if member == 9 else None,
                counts_for=None if member == 9 else member,
            )
            for seat, (member, score) in enumerate(scores.items())
        ),
    ]


async def test_points_are_people_beaten_and_follow_filters_renames_and_deletions(tables):
    ana, ben, _ = await tables.table(players=3, start=False)
    match = partial(finished, ana.code)
    store(
        tables.database,
        match(1, {0: 50, 1: 20, 2: 20, 9: 90}, won=[9], at=NOON - DAY),
        match(2, {0: 300, 1: 100}, won=[1]),  # Played for the lowest score.
        match(3, {1: 41, 2: 12}, won=[1], game="rainbow"),
        match(4, {0: 999, 1: 0}, won=[], status="ended"),
    )
    await ben.do("rename", name="Ben")
    async with WebServer(tables) as web:

        async def ask(*fields, **query):
            path = f"/api/tables/{ana.code}/standings"
            answer = await web.http.get(path, params=query, headers=bearer(ana.token))
            return [[each[key] for key in fields] for each in answer.json()["standings"]]

        assert await ask("name", "matches", "wins", "points") == [
            ["Ben", 3, 2, 2.5],
            ["Player 0", 2, 0, 2],
            ["Player 2", 2, 0, 0.5],
        ]
        assert (await ask("best", "versus"))[0] == [
            {"arne": 20, "rainbow": 41},
            {"ahead": 1, "level": 0, "behind": 1},
        ]
        assert await ask("member", "points", game="arne", since=NOON) == [[1, 1], [0, 0]]
        await tables.database.write(partial(delete_matches, ids=["1", "2"]))
        await tables.registry.ask(ana.code, Erase((2,)))
        assert await ask("name", "points") == [["Ben", 1], ["Anon 3", 0]]


async def test_a_keys_token_reads_what_a_member_can_and_one_at_the_door_nothing(tables):
    host, _ = await tables.table(start=False)
    await host.do("configure", knock=True)
    path = f"/api/tables/{host.code}"
    async with WebServer(tables) as web:
        made = await web.http.post(f"{path}/key", headers=bearer(host.token))
        address, _, secret = made.json()["url"].partition("#key=")
        assert (made.status_code, address[-10:]) == (201, host.code)
        device = bearer((await web.post(f"{path}/arrive", secret=secret))["token"])
        outsider = bearer((await web.join(host.code, "Ned"))["token"])

        here = await web.http.get(f"{path}/here", headers=device)
        assert here.json() == {"names": ["Player 0", "Player 1"]}
        for route in ("standings", "matches", "here"):
            asked = [await web.http.get(f"{path}/{route}", headers=h) for h in (device, outsider)]
            assert [answer.status_code for answer in asked] == [200, 403]
        assert (await web.http.post(f"{path}/key", headers=outsider)).status_code == 403


async def test_guessing_keys_is_limited_like_guessing_passwords(tables):
    (host,) = await tables.table(players=1, start=False)
    async with WebServer(tables, rate_limits="on") as web:
        path = f"/api/tables/{host.code}/arrive"
        codes = [(await web.post(path, secret=f"guess {n}"))["code"] for n in range(11)]

    assert codes == ["bad_link"] * 10 + ["too_fast"]
