"""Erasing people and members through the admin API, on both databases."""

import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.storage.queries.records import load_record
from app.tables.mentions import Mentions
from app.tables.text import searchable
from engine import games
from engine.record import verify
from tests.support.console import console, everything
from tests.support.past import listed, played, store

pytestmark = pytest.mark.both_databases

GAME = games.names()[0]


def texts(preview):
    return [(each["kind"], each["blanked"], each["shared"]) for each in preview["texts"]]


async def test_an_erased_person_is_nowhere_and_a_live_table_does_not_write_them_back(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    async with console(tables) as admin:
        phone = admin.device()
        ticket = await phone.join(host.code, "Zoltan")
        await phone.create("Zigomar", person=ticket["person"])
        guest = await tables.connect(host.code, ticket["token"])
        await guest.do("say", text="I live on Elm Street")
        await host.do("say", text="Hi ZOLTAN! That is rare.")
        await host.do("start")
        await guest.do("hold", member=guest.me)
        await guest.do("take_back")
        earlier = host.state["match"]
        await host.do("end")
        await host.do("start")

        assert await admin.post("erase", person=ticket["person"]) == {"tables": 2}

        assert (await admin.post("erase", person=ticket["person"]))["code"] == "unknown_member"
        assert (await phone.get("me"))["code"] == "unknown_person"
    assert (guest.parting, host.seat(1)["name"]) == ("erased", "Anon 2")
    await host.do("end")
    assert (
        re.findall(f"Zoltan|ZOLTAN|zoltan|Zigomar|Elm|{ticket['person']}", everything(tables)) == []
    )
    backlog = [(line["name"], line.get("text")) for line in (await host.reconnect()).chat]
    assert backlog[:2] == [("Anon 2", "…"), ("Player 0", "Hi …! That is rare.")]
    assert tables.rows("SELECT action, subject FROM admin_log") == [("erase_name", "2")]
    verify(await tables.database.read(partial(load_record, match_id=earlier)))


async def test_the_admin_sees_each_text_under_any_of_their_names_and_chooses(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    guest = await tables.join(host.code, "Zoé 🌸")
    await host.do("configure", title="ZOÉ’s club")
    await guest.do("say", text="Zoé is here")
    await guest.do("rename", name="Rose")
    for text in ("Hello Rose", "A rose is a rose", "Hello Rose", "Zoey?"):
        await host.do("say", text=text)
    (stranger,) = await tables.table(GAME, 1, start=False)
    await stranger.do("say", text="Hello Rose")
    who = {"table": host.code, "member": guest.me}
    async with console(tables) as admin:
        await admin.post("notice", text="zoe, stop")
        before = everything(tables)
        preview = await admin.post("erase/preview", **who)
        assert everything(tables) == before
        assert preview["names"] == ["Rose", "Zoé 🌸"]
        assert texts(preview) == [
            ("title", "…’s club", False),
            ("chat", "Hello …", False),
            ("chat", "A … is a …", False),
            ("notice", "…, stop", False),
        ]
        del preview["texts"][2]
        unrelated = {"table": host.code, "text": "Zoey?", "blanked": "Forged"}
        await admin.post("erase", **who, blank=[*preview["texts"], unrelated])

    assert host.state["table"]["title"] == "…’s club"
    said = [line["text"] for line in (await host.reconnect()).chat if "text" in line]
    assert said == ["…", "Hello …", "A rose is a rose", "Hello …", "Zoey?"]
    assert [line["text"] for line in (await stranger.reconnect()).chat] == ["Hello Rose"]
    assert tables.rows("SELECT subject FROM admin_log ORDER BY n") == [("…, stop",), ("1",)]


async def test_erasing_marie_leaves_longer_names_at_her_table_and_at_others(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    (other,) = await tables.table(GAME, 1, start=False)
    for code, name in (host.code, "Marie"), (host.code, "Marie-Claire"), (other.code, "Marie Lou"):
        await tables.join(code, name)
    await host.do("say", text="Marie, Marie-Claire, marie claire and Anne-Marie")
    await other.do("say", text="Marie-Claire or Marie?")
    async with console(tables) as admin:
        await admin.post("notice", text="Marie Lou, meet Marie")
        assert await admin.post("erase", name="Marie") == {"tables": 1}

    stored = everything(tables)
    assert "…, Marie-Claire, marie claire and Anne-Marie" in stored
    assert "Marie-Claire or Marie?" in stored
    assert "Marie Lou, meet …" in stored
    assert host.names == ["Player 0", "Marie-Claire"]


@pytest.mark.parametrize("lookalikes", [False, True])
async def test_a_name_that_may_also_mean_someone_else_erases_nobody_until_that_is_settled(
    tables, lookalikes
):
    async with console(tables) as admin:
        for name in ("Léa", "Léa 🌸", "Léandre"):
            await admin.device().create(name)
        before = everything(tables)
        refusal = await admin.post("erase", name="Léa")
        assert (refusal["code"], "Léa 🌸" in refusal["message"]) == ("unclear_name", True)
        assert everything(tables) == before

        await admin.post("erase", name="Léa", lookalikes=lookalikes)

    left = {"Léandre"} if lookalikes else {"Léandre", "Léa 🌸"}
    assert set(re.findall(r"'(Léa[^']*)'", everything(tables))) == left


async def test_a_text_with_a_name_that_someone_else_has_had_stays_by_default(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    guest = await tables.join(host.code, "Sam")
    await guest.do("say", text="hello")
    await guest.do("rename", name="Samuel")
    await tables.join(host.code, "Sam")
    await host.do("say", text="Hi Sam")
    await host.do("say", text="Hi Samuel")
    async with console(tables) as admin:
        assert (await admin.post("erase/preview", name="Sam"))["lookalikes"] == ["Samuel"]
        preview = await admin.post("erase/preview", name="Samuel")
        assert preview["shared"] == ["Sam"]
        assert texts(preview) == [("chat", "Hi …", True), ("chat", "Hi …", False)]
        await admin.post("erase", name="Samuel")

    assert host.names == ["Player 0", "Sam"]
    assert ("'Hi Sam'" in everything(tables), "Samuel" in everything(tables)) == (True, False)


async def test_erasing_at_one_table_spares_a_namesake_and_a_table_that_cannot_load_is_erased(
    tables,
):
    broken, other = played(GAME, stop=3), played(GAME, stop=3, seed=1)
    broken[0].match_id, broken[0].title = broken[1].id, "Chez Zoe"
    store(tables.database, broken, other)
    with tables.database.transaction(writing=True) as connection:
        connection.exec_driver_sql("UPDATE matches SET rules_version = 99")

    async with console(tables) as admin:
        assert await admin.post("erase", name="Zoé", table=broken[0].code) == {"tables": 1}

    assert tables.rows("SELECT title FROM tables WHERE title != ''") == [("Chez …",)]
    assert tables.rows("SELECT table_code FROM members WHERE name = 'Zoé'") == [(other[0].code,)]
    assert tables.rows("SELECT match_id FROM match_players WHERE name = 'Zoé'") == [(other[1].id,)]


async def test_a_member_whom_only_matches_remember_is_found_and_erased(tables):
    store(tables.database, rows := listed(1, ("Zoltan", "Sultana")))
    assert tables.rows("SELECT * FROM members") == []
    async with console(tables) as admin:
        (found,) = (await admin.get("people", name="zolt"))["found"]
        first, _ = (await admin.get(f"tables/{rows[0].code}"))["members"]
        assert (first["name"], first["role"]) == ("Zoltan", "forgotten")
        who = {key: found["member"][key] for key in ("table", "member")}
        assert await admin.post("erase", **who) == {"tables": 1}
        assert (await admin.get("people", name="zolt"))["found"] == []

    assert tables.rows("SELECT name FROM match_players ORDER BY seat") == [
        ("Anon 1",),
        ("Sultana",),
    ]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"member": 0},
        {"person": "a", "name": "b"},
        {"person": "a", "table": "b"},
        {"person": "\0"},
    ],
)
async def test_a_request_must_say_clearly_who_is_to_be_erased(tables, body):
    async with console(tables) as admin:
        assert (await admin.post("erase", **body))["code"] == "malformed"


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
        ("Léa 🌸", "Léa 🌸, or lea", "…, or …"),
        ("Ann", "Jo-Ann, Ann–Li, -Ann- and Ann—yes", "Jo-Ann, Ann–Li, -…- and …—yes"),
    ],
)
def test_a_mention_is_a_whole_name_however_it_was_typed(name, said, left):
    assert Mentions([name]).blanked(said) == left
    assert Mentions([name]).within(said) == (said != left)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(codec="ascii")))
def test_plain_text_is_searched_like_any_other(text):
    assert searchable(text) == searchable(text + "\N{ZERO WIDTH SPACE}")
