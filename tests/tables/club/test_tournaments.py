"""A tournament at several tables, on an evening when nothing goes to plan."""

import pytest

from app.storage.queries.standings import standings
from app.tables.interface import Erase, Join, SignOut
from app.web.admin import deleting
from tests.support.club import gather, play_round, sit_down, tournament
from tests.support.tables import play_on, refused

UNTIMED = {"turn_ms": None}


def scores(guest):
    return {line["member"]: line["score"] for line in tournament(guest)["ranking"]}


def dealt(guest):
    return sorted(member for side in tournament(guest)["tables"] for member in side["members"])


def progress(guest):
    return [frame["tables"] for frame in guest.frames if frame["type"] == "progress"][-1]


def lines(guest):
    with guest.tables.database.transaction(writing=False) as connection:
        return standings(connection, guest.code)


@pytest.mark.both_databases
async def test_seven_people_play_two_rounds_and_every_match_is_the_parents(tables):
    host, *_ = guests = await gather(tables, 7, timing=UNTIMED)
    assert tournament(host) is None

    await host.do("start_tournament", rounds=2, seats=4)
    assert sorted(len(side["members"]) for side in tournament(host)["tables"]) == [3, 4]
    sides = await play_round(guests)

    assert (tournament(host)["status"], sum(scores(host).values())) == (
        "between",
        pytest.approx(3.5),
    )
    for players in sides:
        (winner,) = players[0].state["result"]["winners"]
        assert scores(host)[players[winner].me] == 1
    leaders = [line["member"] for line in tournament(host)["ranking"]]
    await host.do("next_round")
    assert {scores(host)[m] for m in tournament(host)["tables"][0]["members"]} == {
        scores(host)[m] for m in leaders[:4]
    }
    await play_round(guests)

    assert (tournament(host)["status"], tournament(host)["round"]) == ("over", 2)
    assert [line.matches for line in lines(host)] == [2] * 7
    assert {line.member: line.score for line in lines(host)} == scores(host)
    await tables.wait(62_000)
    assert tables.rows("SELECT code FROM tables") == [(host.code,)]
    await host.do("start")
    assert tournament(host) is None


async def test_between_rounds_everyone_is_shown_the_seats_that_they_then_get(tables):
    host, resting, *_ = guests = await gather(tables, 7, timing=UNTIMED)
    await host.do("start_tournament", rounds=3, seats=3)
    assert tournament(host)["next"] == []
    await play_round(guests)

    await resting.do("sit_out")
    late = await tables.join(host.code, "Late", queue=True)
    shown = tournament(late)["next"]
    await host.do("next_round")

    assert [side["members"] for side in tournament(host)["tables"]] == shown
    assert dealt(host) == sorted(guest.me for guest in (*guests, late) if guest is not resting)


async def test_bad_numbers_and_double_taps_are_refused_and_change_nothing(tables):
    host, guest, _ = guests = await gather(tables, 3, timing=UNTIMED)
    for fields in ({"rounds": 0}, {"rounds": 11}, {"rounds": 1.5}, {}):
        assert await host.refusal("start_tournament", **fields) == "malformed"
    for seats in (0, 1, 7):
        assert await host.refusal("start_tournament", rounds=3, seats=seats) == "bad_seats"
    assert await guest.refusal("start_tournament", rounds=3) == "not_host"
    assert await host.refusal("next_round") == "no_tournament"

    await host.do("start_tournament", rounds=3)
    for kind in ("start_tournament", "start", "rematch", "configure"):
        assert await host.refusal(kind, rounds=3, game="rainbow") == "in_tournament"
    await play_round(guests)
    taps = [host.post("next_round") for _ in range(2)]

    answers = [(await host.answer(tap)).get("code") for tap in taps]
    assert (answers, tournament(host)["round"]) == ([None, "round_in_progress"], 2)


async def test_an_odd_person_out_gets_a_bot(tables):
    host, *_ = guests = await gather(tables, 3, timing=UNTIMED)

    await host.do("start_tournament", rounds=1, seats=2)
    _, (alone,) = await play_round(guests)

    assert [seat["bot"] for seat in alone.state["seats"]] == [None, "normal"]
    assert scores(host)[alone.me] == (alone.state["result"]["winners"] == [0])


async def test_people_come_late_leave_early_sit_out_and_sleep_and_no_round_stalls(tables):
    host, leaver, resting, sleeper, absent = guests = await gather(tables, 5, timing=UNTIMED)
    await host.do("start_tournament", rounds=3, seats=3)
    await absent.hang_up()
    late = await tables.join(host.code, "Late", queue=True)
    await leaver.do("leave")
    players = [host, resting, sleeper]

    for side in filter(None, await sit_down(players)):
        await tables.wait(71_000)
        await play_on(side)
    await tables.wait(3_600_000, lambda: tournament(host)["status"] == "between")
    await resting.do("sit_out")
    await sleeper.hang_up()
    await (host if host.state["table"]["host"] == host.me else late).do("next_round")

    assert dealt(host) == [host.me, sleeper.me, late.me]
    assert scores(host)[absent.me] == scores(host)[leaver.me] == 0
    assert len(guests) == len(scores(host)) - 1


async def test_when_the_host_vanishes_someone_else_starts_the_next_round(tables):
    host, *others = guests = await gather(tables, 4, timing=UNTIMED)
    await host.do("start_tournament", rounds=2, seats=2)
    await play_round(guests)
    await host.hang_up()

    await tables.wait(120_000)

    (deputy,) = (guest for guest in others if guest.state["table"]["host"] == guest.me)
    await deputy.do("next_round")


async def test_a_shared_tablet_stays_at_one_table(tables):
    host, tablet, *_ = await gather(tables, 5, "rainbow", {})
    for name in ("Léa", "Tom"):
        await tablet.do("add_companion", name=name)
    assert await host.refusal("start_tournament", rounds=1, seats=2) == "bad_seats"

    await host.do("start_tournament", rounds=1, seats=4)

    (side,) = (s for s in tournament(host)["tables"] if tablet.me in s["members"])
    assert len((await tables.connect(side["code"], tablet.token)).state["shared"]) == 2


async def test_the_host_sees_progress_pauses_every_table_and_ends_a_stuck_one(tables):
    host, *_ = guests = await gather(tables, 4, timing=UNTIMED)
    await host.do("start_tournament", rounds=2, seats=2)
    first, stuck = await sit_down(guests)

    await host.do("pause")
    await tables.settle()
    assert [side[0].state["paused"] for side in (first, stuck)] == ["host", "host"]
    await host.do("resume")
    await play_on(first)
    await tables.wait(1000)
    shown = {each["code"]: (each["over"], each["scores"]) for each in progress(host)}
    assert shown == {
        first[0].code: (True, first[0].state["scores"]),
        stuck[0].code: (False, [0, 0]),
    }
    await host.do("end_table", table=stuck[0].code)
    await tables.wait(2000)

    assert tournament(host)["status"] == "between"
    assert [scores(host)[player.me] for player in stuck] == [0.5, 0.5]


async def test_ending_early_counts_the_finished_matches_and_closes_the_rest(tables):
    host, *_ = guests = await gather(tables, 4, timing=UNTIMED)
    await host.do("start_tournament", rounds=3, seats=2)
    finished, unfinished = await sit_down(guests)
    await play_on(finished)

    await host.do("end_tournament")

    assert (tournament(host)["status"], sum(scores(host).values())) == ("over", 1)
    await tables.wait(1000)
    assert unfinished[0].parting == "table_closed"
    assert sorted(tables.rows("SELECT status FROM matches")) == [("closed",), ("finished",)]


async def test_a_side_table_is_closed_to_whoever_could_not_see_its_parent(tables):
    host, removed, _ = await gather(tables, 3, timing=UNTIMED)
    phone = await tables.visit(host.code, "Olga", watch=True)
    await host.do("configure", knock=True)
    knocker = await tables.join(host.code, "Ned", watch=True)
    (stranger,) = await tables.table(players=1, start=False)
    await host.do("start_tournament", rounds=1)
    side = tournament(host)["tables"][0]["code"]

    for outsider in (knocker, stranger):
        assert await refused(tables.connect(side, outsider.token)) == "bad_token"
    assert await refused(tables.registry.glance(side)) == "unknown_table"
    assert await refused(tables.registry.ask(side, Join("Late", watch=True))) == "unknown_table"
    watcher, player = [await tables.connect(side, each.token) for each in (phone, removed)]
    assert (watcher.me, watcher.state["view"]["private"]) == (phone.me, None)
    assert await player.refusal("say", text="Hello") == "at_side_table"

    await host.do("remove", member=removed.me)
    await tables.wait(2000)
    assert (player.parting, await refused(player.reconnect())) == ("bad_token", "bad_token")
    assert watcher.seat(player.state["you"])["away"] == "left"
    await tables.registry.ask(side, SignOut(phone.token))
    assert watcher.parting == "signed_out"


async def test_a_restart_at_any_point_counts_each_match_once(tables):
    guests = await gather(tables, 4, timing=UNTIMED)

    async def restart():
        await tables.restart()
        guests[:] = [await guest.reconnect() for guest in guests]

    await guests[0].do("start_tournament", rounds=2, seats=2)
    for status in ("between", "over"):
        for side in range(2):
            await restart()
            players = (await sit_down(guests))[side]
            await play_on(players, lambda state: state["version"] >= 5)
            await restart()
            await play_on((await sit_down(guests))[side])
        await restart()
        await tables.wait(0)
        assert tournament(guests[0])["status"] == status
        await restart()
        await guests[0].command("next_round")

    assert ([line.matches for line in lines(guests[0])], sum(scores(guests[0]).values())) == (
        [2] * 4,
        4,
    )
    assert sum(seat["wins"] for seat in guests[0].state["seats"]) >= 4


async def test_while_nobody_is_there_no_match_goes_on(tables):
    guests = await gather(tables, 4)
    await guests[0].do("start_tournament", rounds=1, seats=2)
    for guest in guests:
        await guest.hang_up()

    await tables.wait(3_600_000)

    assert (tables.rows("SELECT count(*) FROM actions"), tables.registry.loaded) == ([(0,)], {})


@pytest.mark.both_databases
async def test_deleting_the_parent_deletes_its_side_tables_and_their_matches(tables):
    host, *_ = guests = await gather(tables, 4)
    await host.do("start_tournament", rounds=1, seats=2)
    sides = await sit_down(guests)
    await tables.registry.ask(host.code, Erase((1,)))

    await deleting.close_table(tables.registry, tables.database, host.code)
    await deleting.delete_closed_table(tables.registry, tables.database, host.code)
    await tables.wait(2000)

    left = [tables.rows(f"SELECT * FROM {each}") for each in ("tables", "matches", "tournaments")]
    assert (left, tables.registry.loaded) == ([[], [], []], {})
    assert all(player.close_code for side in sides for player in side)


async def test_a_hundred_and_twenty_people_fit_and_fifty_more_can_watch(tables):
    host, *_ = await gather(tables, 120)

    assert await refused(tables.join(host.code, "One more", queue=True)) == "too_crowded"
    await tables.join(host.code, "Watcher", watch=True)
    await host.do("start_tournament", rounds=1)

    assert (len(tournament(host)["tables"]), dealt(host)) == (20, list(range(120)))


async def test_arrivals_cost_each_person_the_same_however_large_the_crowd_grows(tables):
    async def bytes_for(people):
        first, *_ = await gather(tables, 1)
        for n in range(people):
            await tables.join(first.code, f"Guest {n}", queue=True)
            await tables.wait(30_000 / people)
        await tables.wait(6000)
        assert len(first.state["table"]["queue"]) == people - 5
        return sum(map(len, first.texts))

    assert await bytes_for(100) < 2 * await bytes_for(50)
