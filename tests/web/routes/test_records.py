"""Records and replays: who may have them, and that they tell what happened."""

import sqlite3
from contextlib import closing

import pytest

from app.web.history.replay import VIEWS_AT_ONCE
from engine import games
from engine.record import verify
from engine.record_file import read_record
from tests.support.client import play_out
from tests.support.past import admin_token, bearer, played, store_at
from tests.support.server import INSTANT

GAME = games.names()[0]


def test_a_record_is_for_its_tables_members_and_admins_alone(server):
    host, leaver, removed = server.table(GAME, 3)
    code, match_id = host.code, host.state["match"]
    spectator = server.join(code, "Eve", watch=True)
    host.do("remove", member=removed.state["me"])
    leaver.close()
    host.wait_state(lambda state: not state["seats"][1]["connected"])
    claimant = server.join(code, "Player 1", claim=True)
    routes = [f"/api/matches/{match_id}{end}" for end in ("", "/replay", "/views")]
    listing = f"/api/tables/{code}/matches"

    def statuses(headers, paths=(*routes, listing)):
        return {server.http.get(path, headers=headers).status_code for path in paths}

    assert statuses(bearer(host.token), routes) == {409}
    host.do("end")
    assert statuses({}) <= {401, 403}
    for token in (removed.token, claimant, server.create(GAME)["token"], "nonsense"):
        assert statuses(bearer(token)) == {403}
    host.do("rematch")
    back = server.connect(code, leaver.token)
    back.wait_state()
    back.send(type="leave", id="bye")
    back.wait_closed()
    for token in (host.token, leaver.token, spectator):
        assert statuses(bearer(token)) == {200}
    assert statuses(bearer(removed.token)) == {403}
    assert statuses(bearer(admin_token(server)), routes) == {200}
    (listed,) = server.http.get(listing, headers=bearer(host.token)).json()["matches"]
    assert (listed["id"], listed["status"], len(listed["players"])) == (match_id, "ended", 3)


@pytest.mark.parametrize("game", games.names())
def test_a_replay_has_what_each_seat_was_sent_during_the_match(server, game):
    clients = server.table(game, timing=INSTANT)
    play_out(clients, until=lambda state: state["version"] >= 25)
    clients[0].do("end")
    end = clients[0].wait_state(lambda state: state["result"])

    def get(path):
        return server.http.get(
            f"/api/matches/{end['match']}{path}", headers=bearer(clients[0].token)
        )

    record = read_record(get("").content)
    verify(record)
    assert (record.seal, record.seed) == (end["seal"], end["result"]["seed"])
    outline, views = get("/replay").json(), get("/views").json()["views"]
    assert (outline["flaw"], len(outline["moments"])) == (None, end["version"] + 1)
    for seat, client in enumerate(clients):
        states = [frame for frame in client.frames if frame.get("events")]
        assert len(states) > 10
        for state in states:
            view, moment = views[state["version"]], outline["moments"][state["version"]]
            assert state["view"] == {"public": view["public"], "private": view["private"][seat]}
            assert state["events"] == [
                told["event"] if told["seats"] is None or seat in told["seats"] else told["outside"]
                for told in moment["events"]
            ]


def test_views_come_in_stretches_and_a_damaged_log_is_shown_as_far_as_it_goes(server):
    store_at(server, rows := played(GAME, seed=41))
    match = rows[1]

    def get(path):
        return server.http.get(f"/api/matches/{match.id}{path}", headers=bearer("token-0")).json()

    assert match.length > VIEWS_AT_ONCE
    assert len(get("/views")["views"]) == VIEWS_AT_ONCE
    assert get("/views?start=7")["views"][0] == get("/views")["views"][7]
    assert len(get(f"/views?start={match.length}")["views"]) == 1

    with closing(sqlite3.connect(server.data_dir / "tablee.db")) as database, database:
        damage = "UPDATE actions SET action = '{}', seat = 0 WHERE match_id = ? AND version = 5"
        database.execute(damage, [match.id])
    outline = get("/replay")
    assert (outline["flaw"]["code"], outline["flaw"]["values"]["n"]) == ("illegal_action", 5)
    assert len(outline["moments"]) == len(get("/views")["views"]) == 5


def test_openapi_gives_the_shape_of_every_answer(server):
    schema = server.http.get("/openapi.json").json()
    assert {"seed", "actions", "scores"} <= set(
        schema["components"]["schemas"]["Record"]["required"]
    )
    for path, methods in schema["paths"].items():
        for operation in methods.values():
            answer = operation["responses"].get("200") or operation["responses"].get("201")
            if (
                answer
                and path.startswith("/api/")
                and not path.endswith(("/export", ".csv", ".ics"))
            ):
                assert "$ref" in answer["content"]["application/json"]["schema"], path
