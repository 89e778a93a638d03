"""The console's pages about tables and people, used as an admin would: hastily, and late."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from app.storage.rows import PlayerRow, RaceRow, SeatChangeRow
from app.tables.text import MAX_NAME, MAX_TITLE
from engine import games
from tests.browser.support.checks import layout_faults
from tests.browser.support.console import check, signed_in
from tests.browser.support.shell import button
from tests.support.past import NOON, admin_token, listed, played, store_at

GAME = games.names()[0]


def confirm(page, verb):
    button(page.get_by_role("dialog"), verb).click()


def test_an_admin_finds_a_table_by_its_title_exports_it_and_deletes_it(visitors, server):
    rows = played(GAME, ("Ana", "<b>Ben</b>"), seed=20)
    rows[0].title = "Chez <i>Éloïse</i>"
    store_at(server, rows, listed(8101))
    page = signed_in(visitors, server, "/admin/tables")
    page.get_by_label("Title or code").fill("eloise")
    page.get_by_label("Order").select_option("Largest first")
    expect(page).to_have_url(re.compile("search=eloise&order=size"))
    expect(page.locator(".rows li")).to_have_text([re.compile(r"1 match · [\d.]+ kB")])
    check(page)

    page.get_by_role("link", name="Éloïse").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Chez <i>Éloïse</i>")
    expect(page.locator(".totals tbody tr")).to_have_count(2)
    check(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    _, row = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert rows[1].id in row

    page.get_by_role("link", name="Table’s page").click()
    button(page, "Delete the table").click()
    confirm(page, "Delete the table")
    expect(page).to_have_url(re.compile("/admin/tables$"))
    assert server.rows("SELECT id FROM matches WHERE table_code = ?", rows[0].code) == []
    page.get_by_role("link", name="Upkeep").click()
    expect(page.locator(".log li").first).to_contain_text(f"Deleted table {rows[0].code}")
    expect(page.get_by_role("heading", name=re.compile(r"^Tablée \d"))).to_be_visible()


def test_the_widest_names_and_title_fit_every_page_on_a_phone(visitors, new_server):
    server = new_server()
    made = server.create(GAME, "W" * MAX_NAME)
    host = server.connect(made["code"], made["token"])
    server.connect(host.code, server.join(host.code, "M" * MAX_NAME)).wait_state()
    host.do("configure", title="W" * MAX_TITLE)
    host.do("start")
    match_id = host.wait_state(lambda state: state["match"])["match"]
    host.do("end")
    page = signed_in(visitors, server, url=server.url)
    details = f"tables/{host.code}", f"matches/{match_id}"
    for path in ("matches", "tables", "live", "overview", *details):
        page.goto(f"/admin/{path}")
        page.get_by_text("W" * MAX_NAME).first.wait_for()
        assert layout_faults(page) == [], path


def test_a_deserted_match_is_closed_from_its_page_but_not_by_a_double_tap(visitors, server):
    clients = server.table(GAME)
    match_id = clients[0].state["match"]
    for client in clients:
        client.close()
    page = signed_in(visitors, server, f"/admin/matches/{match_id}")
    # Both taps in one go, so that the second is early however slow the machine is.
    button(page, "Close the table").evaluate(
        "it => { it.click(); document.querySelector('dialog .primary').click(); }"
    )
    expect(page.get_by_role("dialog")).to_be_visible()

    confirm(page, "Close the table")

    expect(page.locator(".state")).to_have_text("Closed")
    page.get_by_role("link", name=re.compile("^Table ")).click()
    expect(page.get_by_text("Closed by an admin")).to_be_visible()
    visitor = visitors.page()
    visitor.goto(f"/t/{clients[0].code}")
    expect(visitor.get_by_text("admin has closed this table")).to_be_visible()


def test_an_export_follows_the_typed_filter_even_across_a_new_sign_in(visitors, server):
    store_at(server, listed(8102, ("Wanted",)), listed(8103, ("Other",)))
    page = signed_in(visitors, server)
    page.get_by_label("Player’s name").fill("wanted")
    page.context.clear_cookies()
    page.get_by_role("link", name="Export CSV").click()
    page.get_by_label("Admin token").fill(admin_token(server))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    _, row = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert '"Wanted"' in row
    expect(page).to_have_url(re.compile(r"/admin/matches\?name=wanted$"))


def test_a_race_names_whoever_had_the_seat_then(visitors, server):
    rows = played(GAME, seed=21)
    race = next(row for row in rows if isinstance(row, RaceRow))
    seat, racer = race.loser, ("Ana", "Ben", "Zoé")[race.loser]
    when = race.version + 1, NOON, seat
    rows = [
        replace(row, member=9, name="Later")
        if isinstance(row, PlayerRow) and row.seat == seat
        else row
        for row in rows
    ]
    rows += [
        SeatChangeRow(rows[1].id, 1, *when, seat, racer, "player_left", "left"),
        SeatChangeRow(rows[1].id, 2, *when, 9, "Later", "seat_given", None),
    ]
    store_at(server, rows)
    page = signed_in(visitors, server, f"/admin/matches/{rows[1].id}")
    sides = page.get_by_role("group", name="by 38 ms")
    expect(sides).to_contain_text(racer)
    expect(sides).not_to_contain_text("Later")


def test_a_notice_goes_once(visitors, server):
    page = signed_in(visitors, server, "/admin/live")
    page.get_by_label("Message").fill("Noémie, please stop")
    button(page, "Send").evaluate("it => { it.click(); it.click(); }")
    expect(page.locator(".toast")).to_contain_text("sent")

    page.get_by_role("link", name="Upkeep").click()
    expect(page.get_by_text("Notice: Noémie, please stop")).to_have_count(1)
