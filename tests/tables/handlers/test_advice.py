"""Asking what the best bot would play."""


async def alone(tables, game, **fields):
    (host,) = await tables.table(game, players=1, bots=("easy",), **fields)
    return host


async def advice(guest):
    await guest.do("advise")
    frame = guest.frames[-2]
    assert (frame["type"], frame["version"]) == ("advice", guest.state["version"])
    return frame["action"]


async def test_advice_is_legal_the_same_when_asked_again_and_plays_nothing(tables):
    host = await alone(tables, "rainbow")
    advised = [await advice(host) for _ in range(8)]
    assert advised[0] in host.state["legal"]
    assert advised == advised[:1] * 8
    assert tables.rows("SELECT count(*) FROM actions") == [(0,)]


async def test_it_remembers_the_line_that_the_player_was_shown(tables):
    host = await alone(tables, "rainbow", options={"preview": True})
    line = host.state["view"]["public"]["line"]
    assert await advice(host) is None
    await tables.wait(60_000, until=lambda: host.legal("honest"))
    assert line[(await advice(host))["place"]] == host.state["view"]["public"]["card"]["colour"]
    assert host.frames[-2]["reason"]["key"] == "seen"


async def test_it_cannot_find_a_colour_that_the_player_has_not_seen(tables):
    found = []
    for _ in range(20):
        host = await alone(tables, "rainbow")
        if host.legal("honest"):
            place, line = (await advice(host))["place"], tables.match(host).face_up().line
            found.append(line[place] == host.state["view"]["public"]["card"]["colour"])
    assert len(found) > 12
    assert sum(found) < len(found) / 2


async def test_following_it_plays_a_whole_match_and_the_rematch(tables):
    host = await alone(tables, "arne", timing={"turn_ms": None})
    for _ in range(2):
        while host.state["status"] == "playing":
            version = host.state["version"]
            if action := await advice(host):
                await host.do("act", action=action)
            await tables.wait(60_000, until=lambda v=version: host.state["version"] > v)
        assert await host.refusal("advise") == "not_playing"
        await host.do("start")


async def test_it_is_refused_while_another_person_has_a_seat_even_if_a_bot_holds_it(tables):
    host, guest = await tables.table()
    watcher = await tables.join(host.code, "Watcher", watch=True)
    assert await host.refusal("advise") == await guest.refusal("advise") == "not_alone"
    await host.do("hold", member=guest.me)
    assert await host.refusal("advise") == "not_alone"
    assert await watcher.refusal("advise") == "not_seated"
    assert not [frame for frame in host.frames + watcher.frames if frame["type"] == "advice"]


async def test_only_the_player_gets_it_and_only_until_a_person_takes_the_bots_seat(tables):
    host = await alone(tables, "arne")
    watcher = await tables.join(host.code, "Watcher", watch=True)
    assert await advice(host)
    assert not [frame for frame in watcher.frames if frame["type"] == "advice"]
    await host.do("give_seat", member=watcher.me, seat=1)
    assert await host.refusal("advise") == "not_alone"
