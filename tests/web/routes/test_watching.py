"""Health, metrics and the log."""

import json
import logging

import pytest
from sqlalchemy import exc

from app.logs import Lines
from app.storage.rows import MemberRow
from tests.faults.simulated_players import SHORT, TIMING
from tests.support.client import gathered, play_out
from tests.support.metrics import scrape
from tests.support.server import eventually


def test_health_needs_no_token_and_metrics_need_the_admins(server):
    assert server.http.get("/healthz").json() == {"status": "ok"}
    assert server.http.head("/healthz").status_code == 200
    assert server.http.get("/metrics").status_code == 401
    as_player = {"Authorization": f"Bearer {server.create()['token']}"}
    assert server.http.get("/metrics", headers=as_player).status_code == 401


def test_after_a_match_the_metrics_agree_with_the_database_and_the_log_has_no_secret(new_server):
    passwords = {"server_password": "for the family", "password": "open sesame"}
    server = new_server(log_level="debug", server_password=passwords["server_password"])
    admin = (server.data_dir / "admin-token").read_text().strip()
    made = server.create("rainbow", options=SHORT["rainbow"], timing=TIMING, **passwords)
    code, join = made["code"], f"/api/tables/{made['code']}/join"
    server.http.post(join, json={"name": "Eve", "password": "a wrong guess"})
    server.http.post(join, json={"name": ["Eve"], "password": "open sesame"})
    tokens = [
        made["token"],
        *(server.join(code, n, password="open sesame") for n in ("Ben", "Cléo")),
    ]
    clients = gathered([server.connect(code, token) for token in tokens])
    server.connect(code, "a wrong token").wait_closed()
    clients[0].do("start")
    play_out(clients)
    bearer = {"Authorization": f"Bearer {tokens[0]}"}
    link = server.http.post(f"/api/tables/{code}/key", headers=bearer).json()["url"]
    page, secret = link.split("#key=")

    found = eventually(
        lambda: (m := scrape(server, admin))["tablee_event_loop_lag_seconds_count"] and m
    )
    assert (found["tablee_tables"], found["tablee_sockets"]) == (1, 3)
    assert found["tablee_actions_total"] == clients[0].state["version"]
    assert [(found["tablee_races_total"],)] == server.rows("SELECT count(*) FROM races")
    assert found["tablee_commit_seconds_count"] >= found["tablee_actions_total"]
    assert found["tablee_commit_seconds_sum"] > 0

    server.stop()
    secrets = [admin, secret, *tokens, *passwords.values(), "a wrong guess", "a wrong token"]
    seen = server.output + made["url"] + page
    assert [each for each in secrets if each in seen] == []
    for more in (code, clients[0].state["result"]["seed"], "Cléo", "gold", "hand"):
        assert more not in server.output.replace(str(server.data_dir), "")
    # Beyond the two lines of greeting, everything is structured.
    entries = [json.loads(line) for line in server.output.splitlines()[2:]]
    assert entries[-1].items() >= {"level": "info", "message": "Stopping"}.items()


def logged(error, message="It failed", **form):
    record = logging.makeLogRecord(
        {"msg": message, "levelname": "ERROR", "exc_info": (None, error, None), "table": "7Q2M"}
    )
    return Lines(**form).format(record)


@pytest.mark.parametrize("as_json", [True, False])
async def test_a_logged_error_says_where_it_happened_and_quotes_no_row(tables, as_json):
    orphan = MemberRow("7Q2MXK4T9B", 0, "Zoé")
    with pytest.raises(exc.IntegrityError) as caught:
        await tables.journal.commit([orphan], lambda: None)
    caught.value.__cause__.args = ("Failing row contains (Zoé, white 500)",)

    line = logged(caught.value, as_json=as_json)

    assert all(each in line for each in ("It failed", "7Q2M", "IntegrityError", "statements.py"))
    assert "white 500" not in line
    assert "white 500" in logged(caught.value, as_json=as_json, candid=True)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("GET /ws/7Q2MXK4T9B", "XK4T9B"),
        (f"token={'aB_-9' * 8}xyz", "aB_-9"),
        (f"seed {'0f' * 32}", "0f0f"),
        ("at postgresql://ana:hun@ter2@db/cards", "ter2"),
        ("at redis://:hunter2@cache", "hunter2"),
    ],
)
def test_a_secret_that_reaches_the_log_by_mistake_is_masked(text, secret):
    assert secret not in logged(OSError(text), text, as_json=True, candid=True)


def test_the_date_in_a_files_name_is_not_taken_for_a_tables_code():
    text = "tablee-2026-03-01T040000Z.db"
    assert text in logged(OSError(), text, as_json=False)
