"""The console and its replays, in a browser."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from engine import games
from engine.record import verify
from engine.record_file import read_record
from tests.browser.support.console import check, expect_at, signed_in
from tests.browser.support.shell import button
from tests.support.past import DAY, NOON, admin_token, listed, played, store_at

GAME = games.names()[0]


def test_a_race_shows_how_late_each_move_arrived(visitors, server):
    store_at(server, rows := played(GAME, seed=600))

    page = signed_in(visitors, server, f"/admin/matches/{rows[1].id}")

    expect(page.get_by_role("cell", name="+190 ms")).to_be_visible()


def test_an_admin_signs_in_finds_a_match_by_name_and_steps_through_its_replay(visitors, server):
    store_at(server, rows := played(GAME, ("Éléonore", "<b>x</b>", "Sam"), seed=1), listed(8001))
    page = visitors.page()
    page.goto("/admin")
    page.get_by_label("Admin token").fill("not the token")
    button(page, "Sign in").click()
    expect(page.get_by_role("alert")).to_contain_text("admin token")
    page.get_by_label("Admin token").fill(admin_token(server))
    button(page, "Sign in").click()

    page.get_by_label("Player’s name").fill("eleo")
    button(page, "Search").click()
    expect(page).to_have_url(re.compile(r"/admin/matches\?name=eleo$"))
    expect(page.locator(".rows li")).to_have_count(1)
    check(page)
    page.get_by_role("link", name="<b>x</b>").click()
    expect(page.locator(".verified")).to_be_visible()
    expect(page.get_by_text(rows[1].seed)).to_be_visible()
    expect(page.get_by_role("link", name="by 38 ms")).to_be_visible()
    expect(page.get_by_text("Éléonore wanted to discard a card.")).to_be_visible()
    log = page.locator("details .log li span").all_text_contents()
    check(page)

    page.get_by_role("link", name="Watch the replay").click()
    expect_at(page, 0)
    for _ in range(6):
        button(page, "Step forward").click()
    button(page, "Step back").click()
    expect_at(page, 5)
    moves = page.locator(".moves li")
    expect(page).to_have_url(re.compile("#at=5&"))
    assert moves.count() > 2
    assert moves.all_text_contents()[::-1] == log[: moves.count()]
    check(page)

    page.go_back()
    button(page, "Sign out").click()
    expect(page.get_by_label("Admin token")).to_be_visible()
    page.goto(f"/replay/{rows[1].id}")
    expect(page.get_by_text("members can see")).to_be_visible()


@pytest.mark.parametrize("game", games.names())
def test_a_member_finds_a_replay_at_home_and_sees_it_from_every_side(visitors, server, game):
    store_at(server, rows := played(game, seed=2))
    match = rows[1]
    page = visitors.page(
        "desktop", memory={"tables": [{"code": match.table_code, "token": "token-1"}]}
    )
    page.goto("/")
    page.locator(f"a[href*='/replay/{match.id}']").click()
    expect_at(page, 0)

    page.get_by_label("Speed").select_option("×4")
    button(page, "Play").click()
    expect(page.locator(".transport span")).not_to_have_text(re.compile("^[01] / "))
    button(page, "Pause").click()
    page.get_by_label("Jump to").select_option("The result")
    expect(page.locator(".sheet")).to_contain_text("win")
    page.get_by_label("Jump to").select_option(
        page.locator("option", has_text="38 ms").inner_text()
    )
    expect(page.locator(".toast")).to_contain_text("38 ms")
    expect(page.locator(".sheet")).to_be_hidden()
    page.get_by_label("Position in the match").fill("101")
    page.keyboard.press("ArrowRight")

    boards = []
    for side in ("A spectator", "All cards up", "Ben"):
        expect(page).to_have_url(re.compile("#at=102&"))
        page.evaluate("history.replaceState(null, '', '#')")
        page.get_by_label("Point of view").select_option(side)
        expect(page).to_have_url(re.compile("#at=102&"))
        boards.append(page.locator(".board").aria_snapshot())
    assert len(set(boards)) == 3

    with page.expect_download() as download:
        button(page, "Download the record").click()
    verify(read_record(download.value.path().read_bytes()))


def test_a_match_with_a_changed_deck_lists_it_by_card(visitors, server):
    host, _ = server.table("arne", options={"deck": {"thief": 0, "crash": 6}})
    page = signed_in(visitors, server, f"/admin/matches/{host.state['match']}")
    expect(page.locator("dd", has_text="Crash × 6")).to_contain_text("Thief × 0")


def test_a_link_survives_signing_in_and_its_days_are_the_admins_own(visitors, server):
    evening = NOON - 400 * DAY + 3 * 3_600_000
    store_at(server, listed(8002, ("Early",), at=evening - 1), listed(8003, ("Late",), at=evening))
    path = "/admin/matches?from=2024-05-13&to=2024-05-13"
    page = signed_in(visitors, server, path, timezone_id="Asia/Tokyo", locale="fr-FR")
    expect(page.locator(".rows bdi")).to_have_text(["Late"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Exporter en CSV").click()
    _, row = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert ';"Late";' in row


def test_an_admin_watches_a_table_erases_a_name_and_closes_it(visitors, server):
    host, _ = server.table(GAME)
    server.join(host.code, "Rumpelstiltskin", watch=True)
    page = signed_in(visitors, server, "/admin/live")
    page.get_by_label("Title or code").fill(host.code)
    expect(page.locator(".rows li")).to_have_count(1)
    expect(page.locator(".rows li")).to_contain_text(re.compile(r"Player 1\d+ ms"))
    check(page)
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".board")).to_contain_text("Player 1")
    host.do("pause")
    expect(page.locator(".status")).to_contain_text("paused")

    page.go_back()
    page.get_by_label("Title or code").fill(host.code)
    expect(page.locator(".rows li")).to_have_count(1)
    button(page, "Close the table").click()
    button(page.get_by_role("dialog"), "Close the table").click()
    assert host.wait_closed() == 4000

    page.get_by_role("link", name="People").click()
    page.get_by_label("Part of a name").fill("rumpel")
    button(page, "Search").click()
    button(page, "Erase Rumpelstiltskin").click()
    button(page.get_by_role("dialog"), "Erase").click()
    expect(page.get_by_text("Nobody was found.")).to_be_visible()
    page.get_by_role("link", name="Upkeep").click()
    expect(page.locator(".log li").first).to_contain_text("Erased someone (tables: 1)")
    check(page)

    page.get_by_role("link", name="Overview").click()
    expect(page.get_by_role("heading", name="Completion").first).to_be_visible()
    check(page)


def test_the_overview_says_when_the_day_on_which_the_clocks_changed_ended(visitors, server):
    page = signed_in(visitors, server, timezone_id="Europe/Paris", cached=False)
    page.clock.set_fixed_time("2025-04-05T12:00:00Z")

    with page.expect_response("**/admin/overview?*") as asked:
        page.get_by_role("link", name="Overview").click()

    assert asked.value.ok
    assert parse_qs(urlsplit(asked.value.url).query)["midnight"] == ["2025-03-30T22:00:00.000Z"]
