"""Erasing names and deleting matches under tables that are loaded, on both databases."""

import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from app.storage import models
from app.storage.queries import admin as admin_queries
from app.storage.queries.records import load_record
from app.tables.interface import Close
from app.tables.mentions import Mentions
from app.tables.runtime.capacity import sweep
from app.tables.text import searchable
from app.web.admin import deleting
from app.web.admin.erase import EraseBody, erase_at, plan
from engine import games
from engine.record import verify
from tests.support.past import DAY, listed, played, store
from tests.support.tables import play_on
from tests.support.web_server import AS_ADMIN, WebServer

pytestmark = pytest.mark.both_databases

GAME = games.names()[0]


def everything(tables):
    return str([tables.rows(f"SELECT * FROM {name}") for name in models.Base.metadata.tables])


async def erase_everywhere(tables, name, code=None):
    found = await tables.database.read(partial(plan, wanted=EraseBody(name=name, table=code)))
    for each, spellings in found.spellings.items():
        await erase_at(tables.registry, tables.database, each, tuple(spellings))
    return len(found.spellings)


async def test_an_erased_name_is_nowhere_and_a_live_table_does_not_write_it_back(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    guest = await tables.join(host.code, "Zoltan")
    await guest.do("say", text="hello")
    await host.do("say", text="Hi ZOLTAN! That is rare.")
    for _ in range(2):
        await host.do("start")
        await guest.do("hold", member=guest.me)
        await guest.do("take_back")
        earlier = host.state["match"]
        await host.do("end")
    await host.do("start")
    store(tables.database, listed(1, ("Zoltan", "Sultana")))

    assert await erase_everywhere(tables, "Zoltan") == 2

    assert host.seat(1)["name"] == "Anon 2"
    await guest.do("say", text="still here")
    await play_on([host, guest], until=lambda state: state["version"] >= 5)
    await host.do("end")
    assert "zoltan" not in everything(tables).lower()
    assert "Sultana" in everything(tables)
    backlog = [(line["name"], line.get("text")) for line in (await host.reconnect()).chat]
    assert backlog[:2] == [("Anon 2", "hello"), ("Player 0", "Hi …! That is rare.")]
    verify(await tables.database.read(partial(load_record, match_id=earlier)))


async def test_erasing_at_one_table_spares_a_namesake_and_a_table_that_cannot_load_is_erased(
    tables,
):
    broken, other = played(GAME, stop=3), played(GAME, stop=3, seed=1)
    broken[0].match_id, broken[0].title = broken[1].id, "Chez Zoe"
    store(tables.database, broken, other)
    with tables.database.transaction(writing=True) as connection:
        connection.exec_driver_sql("UPDATE matches SET rules_version = 99")

    assert await erase_everywhere(tables, "Zoé", broken[0].code) == 1

    assert tables.rows("SELECT title FROM tables WHERE title != ''") == [("Chez …",)]
    assert tables.rows("SELECT table_code FROM members WHERE name = 'Zoé'") == [(other[0].code,)]
    assert tables.rows("SELECT match_id FROM match_players WHERE name = 'Zoé'") == [(other[1].id,)]


async def test_erasing_reaches_titles_notices_other_tables_and_a_renamed_members_names(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    guest = await tables.join(host.code, "Zoé")
    await host.do("configure", title="ZOÉ’s club")
    await host.do("start")
    await host.do("end")
    await guest.do("rename", name="Zigomar")
    await host.do("say", text="Hello Zigomar")
    (stranger,) = await tables.table(GAME, 1, start=False)
    await stranger.do("say", text="I met zoe\u0301 and zoe, but not Zoey.")
    await tables.join(stranger.code, "zoe")
    async with WebServer(tables) as web:
        await web.http.post("/api/admin/notice", headers=AS_ADMIN, json={"text": "Zoé, stop"})
        preview = await web.post("/api/admin/erase/preview", AS_ADMIN, name="Zoé")
        assert preview == {
            "names": ["Zigomar", "Zoé"],
            "lookalikes": ["zoe"],
            "shared": [],
            "tables": 2,
            "chat_lines": 1,
            "titles": 1,
            "notices": 1,
        }
        assert "Zoé" in everything(tables)
        erased = await web.post("/api/admin/erase", AS_ADMIN, name="Zoé", lookalikes=True)

    assert erased == {"tables": 2}
    assert host.state["table"]["title"] == "…’s club"
    assert "I met … and …, but not Zoey." in everything(tables)
    assert "…, stop" in everything(tables)
    assert re.findall(r"\bzo[eé]\b|zigomar", everything(tables).lower()) == []


async def test_a_former_name_that_someone_else_has_taken_stays_and_is_said_to(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    guest = await tables.join(host.code, "Sam")
    await guest.do("say", text="hello")
    await guest.do("rename", name="Samuel")
    await tables.join(host.code, "Sam")
    found = await tables.database.read(partial(plan, wanted=EraseBody(name="Samuel")))
    assert (found.preview.names, found.preview.shared) == (["Samuel"], ["Sam"])

    await erase_everywhere(tables, "Samuel")

    assert [seat["name"] for seat in host.state["seats"]] == ["Player 0", "Anon 2", "Sam"]


@pytest.mark.parametrize(
    ("name", "said", "left"),
    [
        ("D'Arcy", "Well done, d’arcy!", "Well done, …!"),
        ("Jean-Luc", "jean  luc and Jean–Luc", "… and …"),
        ("Strauß", "STRAUSS?", "…?"),
        ("Ann", "Anna, Joann and @ann_", "Anna, Joann and @…_"),
        ("太郎", "あの太郎さん", "あの…さん"),
        ("🦊", "hi🦊", "hi…"),
        ("a.*", "a.* or abc", "… or abc"),
        ("-", "a - b", "a - b"),
    ],
)
def test_a_mention_is_a_whole_name_however_it_was_typed(name, said, left):
    assert Mentions([name]).blanked(said) == left
    assert Mentions([name]).within(said) == (said != left)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(codec="ascii")))
def test_plain_text_is_searched_like_any_other(text):
    assert searchable(text) == searchable(text + "\N{ZERO WIDTH SPACE}")


@pytest.mark.parametrize("kind", ["playing", "closed", "empty", "unloadable"])
async def test_any_table_can_be_deleted_whole_and_the_log_says_so(tables, kind):
    store(tables.database, kept := played(GAME, stop=3))
    before = everything(tables)
    if kind == "unloadable":
        table, match, *rest = listed(1, status="playing")
        table.status, table.match_id, code = "playing", match.id, table.code
        store(tables.database, [table, replace(match, rules_version=99), *rest])
    else:
        host, guest = await tables.table(GAME, start=kind != "empty")
        await guest.do("say", text="hello")
        code = host.code
        if kind == "closed":
            await tables.registry.ask(code, Close())
    async with WebServer(tables) as web:
        path = f"/api/admin/tables/{code}"
        assert (await web.http.get(path, headers=AS_ADMIN)).json()["summary"]["code"] == code
        assert (await web.http.delete(path, headers=AS_ADMIN)).status_code == 204
        assert (await web.http.get(path, headers=AS_ADMIN)).status_code == 404
        assert (await web.join(code, "Late"))["code"] in ("unknown_table", "table_closed")
    await tables.registry.close()

    assert tables.rows("SELECT action, subject FROM admin_log") == [("delete_table", code)]
    with tables.database.transaction(writing=True) as connection:
        connection.exec_driver_sql("DELETE FROM admin_log")
    assert everything(tables) == before
    assert kept[1].id in before


async def test_a_table_that_shows_a_deleted_match_goes_back_to_its_lobby_and_plays_on(tables):
    host, guest = await tables.table(GAME)
    await play_on([host, guest], until=lambda state: state["version"] >= 3)
    await host.do("end")
    match_id = host.state["match"]

    assert await deleting.delete_matches(tables.registry, tables.database, [match_id]) == 1

    assert guest.state["status"] == "lobby"
    await host.do("start")
    assert match_id not in everything(tables)


async def test_retention_takes_old_matches_then_their_tables_and_says_so(tables, monkeypatch):
    monkeypatch.setattr(deleting, "_GAP_SECONDS", 0)
    now = tables.clock.date()
    old = [listed(n, at=now - 31 * DAY) for n in range(1, 12)]
    shown = played(GAME, stop=3, at=now - 31 * DAY)
    shown[0].status, shown[0].match_id = "over", shown[1].id
    kept = [
        listed(20, at=now - 29 * DAY),
        listed(21, at=now - 31 * DAY, status="playing"),
        listed(22, at=now - 31 * DAY, minutes=2 * 24 * 60),
    ]
    store(tables.database, *old, shown, *kept)

    await deleting.prune(tables.registry, tables.database, now, days=30)
    await sweep(tables.registry, tables.database, now - DAY)

    assert tables.rows("SELECT id FROM matches ORDER BY id") == [(rows[1].id,) for rows in kept]
    assert tables.rows("SELECT code FROM tables ORDER BY code") == [
        (rows[0].code,) for rows in kept
    ]
    assert "Zoé" not in everything(tables)
    (entry,) = await tables.database.read(partial(admin_queries.read_log, limit=5))
    assert (entry.action, entry.subject, entry.address) == ("retention", "12", None)
