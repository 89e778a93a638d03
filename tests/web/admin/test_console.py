"""What an admin can find out and do, through the API."""

import csv
import io
import json

import pytest

from app.web.admin.export import PAGE, as_text
from engine import games
from tests.support.client import Client, play_out
from tests.support.past import DAY, NOON, admin_token, listed, store_at
from tests.support.server import INSTANT, eventually

GAME = games.names()[0]
NAMES = ["Zoé", "李雷", "👨‍👩‍👧", "<b>x</b>", "=1+1", "O'Neil", 'a",b;c', "007"]
STORED = 2 * PAGE + 1
PERIOD = {"since": "2020-06-16", "before": "2020-06-17T00:00:00Z"}


@pytest.fixture(scope="module", autouse=True)
def history(server):
    """On a day of their own, since other tests share the server."""
    day = NOON - 1826 * DAY
    plain = (listed(7000 + n, at=day - n) for n in range(1, STORED))
    store_at(server, listed(7000, NAMES, at=day, won=(4,)), *plain)


def last_deed(admin):
    entry = admin.get("log").json()["entries"][0]
    return entry["action"], entry["subject"], entry["address"]


def test_the_list_is_paged_newest_first_and_finds_a_name_without_its_accent(admin):
    ids, page = [], {}
    while page.get("after", True):
        answer = admin.get("matches", params=PERIOD | page | {"limit": 150}).json()
        ids += [int(match["id"], 16) for match in answer["matches"]]
        page = {"after": answer["next"]}
    assert ids == list(range(7000, 7000 + STORED))
    (match,) = admin.get("matches", params=PERIOD | {"name": " ZOE"}).json()["matches"]
    assert match["players"] == NAMES


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("matches?name=%00", "bad_character"),
        ("matches?game=snap", "unknown_game"),
        ("matches?status=won", "malformed"),
        ("matches?since=yesterday", "malformed"),
        ("matches?after=99999999999999999999.a", "malformed"),
        ("matches/%00", "unknown_match"),
        ("matches/abc", "unknown_match"),
        ("overview?days=0", "malformed"),
        ("log?before=99999999999999999999", "malformed"),
    ],
)
def test_a_bad_query_gets_a_refusal(admin, query, code):
    answer = admin.get(query)
    assert (answer.is_client_error, answer.json()["code"]) == (True, code)


@pytest.mark.parametrize("separator", ",;")
def test_the_csv_has_every_match_and_names_stay_text(admin, separator):
    answer = admin.get("export", params=PERIOD | {"separator": separator})
    assert answer.content.startswith(b"\xef\xbb\xbf")
    assert "content-length" not in answer.headers
    rows = list(
        csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=separator)
    )
    assert len({row["id"] for row in rows}) == len(rows) == STORED
    guarded = {"=1+1": "'=1+1", "007": "'007"}
    assert [rows[0][f"player_{n}"] for n in range(1, 9)] == [guarded.get(n, n) for n in NAMES]
    wanted = {"winners": "'=1+1", "score_1": "-10", "started_utc": "2020-06-16 12:00:00"}
    assert {key: rows[0][key] for key in wanted} == wanted
    assert last_deed(admin) == ("export", "csv", "127.0.0.1")


@pytest.mark.parametrize(
    "text",
    [
        *("+x", "-x", "@SUM(A:A)", "＝x", " =x", "'x", "#N/A"),
        *("1/2", "12e45", "５", "£5", "5 EUR", "3 PM", "2020-06-16T12:00"),
        *("May 5", "SEPT2", "5 mai", "1 févr.", "5 mrt", "5. März"),
        *("TRUE", "Faux", "waar", "ONWAAR", "Wahr", "falsch"),
    ],
)
def test_what_a_spreadsheet_would_run_or_rewrite_is_guarded(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["May", "Jean-Luc", "Trudy", "True Blue", "a@b", ""])
def test_other_text_is_exported_as_it_is(text):
    assert as_text(text) == text


def test_the_json_export_is_the_list_in_full(admin):
    exported = admin.get("export", params=PERIOD | {"format": "json"}).json()["matches"]
    assert len(exported) == STORED
    assert exported[:50] == admin.get("matches", params=PERIOD).json()["matches"]
    assert admin.get("export?format=json&name=nobody+at+all").json() == {"matches": []}


def test_the_overview_takes_the_admins_own_days(admin):
    overview = admin.get("overview", params={"days": 2, "since": "2020-06-16T00:00+12:00"}).json()
    assert overview["per_day"] == [STORED - 1, 1]
    assert len(admin.get("overview?days=366").json()["per_day"]) == 366


@pytest.mark.parametrize("game", games.names())
def test_an_admin_learns_no_more_of_a_match_in_progress_than_a_spectator(server, admin, game):
    clients = server.table(game, timing=INSTANT)
    host, code, match_id = clients[0], clients[0].code, clients[0].state["match"]
    spectator = server.connect(code, server.join(code, "Eve", watch=True))
    spectator.wait_state()
    watcher = Client(server.url, f"admin/{code}", admin_token(server))
    watcher.wait_state()
    play_out(clients, until=lambda state: state["version"] >= 10)
    host.do("pause")

    def told(client):
        client.wait_state(lambda state: state["paused"] == "host")
        states = [frame for frame in client.frames if frame.get("events")]
        return [state | {"me": None} for state in states]

    assert told(watcher) == told(spectator) != []
    assert watcher.command("resume")["code"] == "not_seated"
    ((seed,),) = server.rows("SELECT seed FROM matches WHERE id = ?", match_id)
    paths = server.http.get("/openapi.json").json()["paths"]
    reading = [path for path in paths if "get" in paths[path] and path.startswith("/api/")]
    reading.remove("/api/lessons/{game}")  # The same for everyone, and about no table.
    for path in reading:
        url = path.format(code=code, match_id=match_id, person="a", day="2027-01-15", game=game)
        answer = admin.get(f"{server.url}{url}?seat=0")
        assert seed not in answer.text, path
        assert '"kind"' not in answer.text, path
        if path.endswith("/share"):
            assert (answer.status_code, answer.json()["code"]) == (403, "not_a_member")
        elif path.startswith("/api/matches/"):
            assert (answer.status_code, answer.json()["code"]) == (409, "match_in_progress")
    assert admin.get(f"matches/{match_id}").json()["seal"] == host.state["seal"]
    assert seed not in json.dumps(watcher.frames)
    watcher.close()


def test_live_tables_show_who_is_there_and_how_far_away(server, admin):
    host, guest = server.table(GAME)
    guest.close()
    host.wait_state(lambda state: not state["seats"][1]["connected"])

    def seats():
        (table,) = admin.get("tables", params={"code": host.code.lower()}).json()["tables"]
        return table["seats"][0]["round_trip_ms"] is not None and table["seats"]

    here, away = eventually(seats)
    assert (here["connected"], away["connected"], away["round_trip_ms"]) == (True, False, None)


def test_a_notice_reaches_every_table(server, admin):
    hosts = [server.table(game, 1, start=False)[0] for game in games.names()]
    assert admin.post("notice", json={"text": " "}).json()["code"] == "blank_text"
    assert admin.post("notice", json={"text": "Back at <9>"}).status_code == 204
    for host in hosts:
        host.wait(
            lambda h=host: {"type": "notice", "code": "admin", "text": "Back at <9>"} in h.frames
        )
    assert last_deed(admin)[:2] == ("notice", "Back at <9>")


def test_a_match_can_be_deleted_once_its_table_is_closed(server, admin):
    host, _ = server.table(GAME)
    match = f"matches/{host.state['match']}"
    assert admin.delete(match).json()["code"] == "still_playing"

    assert admin.post(f"tables/{host.code}/close").status_code == 204
    assert (host.wait_closed(), host.answers[None]["code"]) == (4000, "table_closed")
    assert admin.get(match).json()["summary"]["status"] == "closed"
    assert last_deed(admin)[:2] == ("close_table", host.code)

    assert admin.delete(match).status_code == 204
    assert admin.get(match).status_code == admin.delete(match).status_code == 404
    assert last_deed(admin)[:2] == ("delete_match", host.state["match"])


def test_a_name_is_erased_in_any_case_but_only_with_its_accents_and_is_not_logged(server, admin):
    codes = [server.create(GAME, name)["code"] for name in ("Eugénie", "EUGÉNIE", "Eugenie")]
    assert admin.post("erase", json={"name": "Eugén"}).json()["code"] == "unknown_name"
    assert admin.post("erase", json={"name": "eugénie"}).json()["code"] == "unclear_name"

    erased = admin.post("erase", json={"name": "eugénie", "lookalikes": False})

    assert erased.json() == {"tables": 2}
    members = [admin.get(f"tables/{code}").json()["members"] for code in codes]
    assert [each["name"] for (each,) in members] == ["Anon 1", "Anon 1", "Eugenie"]
    assert last_deed(admin)[:2] == ("erase_name", "2")
