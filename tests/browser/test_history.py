"""A player's past matches in a browser: finding them, their review, and sharing one."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from app.storage.rows import RaceRow
from engine import games
from tests.browser.support.checks import axe_faults, layout_faults
from tests.browser.support.console import expect_at
from tests.browser.support.shell import button
from tests.support.client import play_out
from tests.support.past import NOON, bearer, listed, played, store_at
from tests.support.server import INSTANT

GAME = games.names()[0]


def member(visitors, rows, size="small phone", **options):
    held = [{"code": "0000000000", "token": "another"}, {"code": rows[0].code, "token": "token-1"}]
    return visitors.page(size, memory={"tables": held}, **options)


def version_of(link):
    return link.get_attribute("href").partition("#at=")[2]


def store_with_a_race_that_mattered(server, rows):
    """Stores a match, with its race moved to one of its turning points."""
    (race,) = (row for row in rows if isinstance(row, RaceRow))
    store_at(server, [row for row in rows if row is not race])
    review = server.http.get(f"/api/matches/{race.match_id}/review", headers=bearer("token-1"))
    store_at(server, [replace(race, version=review.json()["turning_points"][0]["version"])])


@pytest.mark.parametrize("game", games.names())
def test_a_turning_point_of_the_review_opens_the_replay_there(visitors, server, game):
    store_with_a_race_that_mattered(
        server, rows := played(game, ("Léa", "<i>Tom</i>", "Zoé"), seed=5)
    )
    page = member(visitors, rows)
    page.goto(f"/replay/{rows[1].id}")
    button(page, "Review").click()

    points = page.get_by_role("list", name="Turning points").get_by_role("link")
    expect(points.filter(has_text="takes the lead for good")).to_have_count(1)
    expect(points.filter(has_text="The closest race")).to_contain_text("by 38 ms")
    expect(page.locator(".plot path[data-colour]")).to_have_count(3)
    scores = {row.name: row.score for row in rows if hasattr(row, "search_name")}
    last = page.get_by_role("list", name="The scores through").get_by_role("listitem").last
    expect(last).to_contain_text(f"<i>Tom</i> has {scores['<i>Tom</i>']:,}".replace("-", "−"))
    assert layout_faults(page) + axe_faults(page) == []

    swing = points.filter(has_text="A swing of").first
    version = version_of(swing)
    swing.click()
    expect_at(page, version)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_review_whose_styles_failed_to_load_comes_at_the_next_try(visitors, server):
    store_at(server, rows := played(GAME, seed=8))
    page = member(visitors, rows)
    page.route("**/review.css", lambda route: route.abort())
    page.goto(f"/replay/{rows[1].id}")
    button(page, "Review").click()
    expect(button(page, "Try again")).to_be_visible()
    page.unroute("**/review.css")
    button(page, "Try again").click()

    expect(page.get_by_role("list", name="Turning points")).to_be_visible()
    visitors.errors = [line for line in visitors.errors if "review.css" not in line]


def test_the_result_has_the_review_and_its_links_leave_the_seat_attended(visitors, server):
    clients = server.table(GAME, timing=INSTANT)
    play_out(clients)
    page = visitors.at_table(clients[0].code, clients[0].token)

    link = page.locator(".sheet .turning-points a").first
    with page.context.expect_page() as opened:
        link.click()

    expect_at(opened.value, version_of(link))
    assert clients[0].code not in opened.value.url


def test_a_replays_address_invites_nobody_and_a_shared_link_works_until_withdrawn(visitors, server):
    store_at(server, rows := played(GAME, seed=6, stop=30))
    page, guest = member(visitors, rows, "desktop"), visitors.page("desktop")
    page.goto(f"/replay/{rows[1].id}")
    expect(page).to_have_url(re.compile(f"/replay/{rows[1].id}#at=0&from=all$"))
    guest.goto(page.url)
    expect(guest.get_by_text("members can see")).to_be_visible()

    button(page, "Step forward").click()
    button(page, "Share the replay").click()
    button(page, "Make a link").dblclick()
    link = page.get_by_role("dialog").get_by_role("textbox")
    guest.goto(link.input_value())
    expect_at(guest, 1)
    button(guest, "Step forward").click()
    expect(guest).to_have_url(re.compile("#at=2&"))
    guest.reload()
    expect_at(guest, 2)
    page.get_by_label("Open at move 1").uncheck()
    assert "at=" not in link.input_value()
    button(guest, "Review").click()
    point = guest.locator(".turning-points a").first
    expect(point).to_have_attribute("href", re.compile(link.input_value().partition("#")[2]))
    expect(button(guest, "Share the replay")).to_have_count(0)

    button(page, "Withdraw the link").click()
    expect(button(page, "Make a link")).to_be_visible()
    guest.reload()
    expect(guest.get_by_text("This link was withdrawn")).to_be_visible()


def test_the_arrow_keys_step_even_while_the_point_of_view_has_the_focus(visitors, server):
    store_at(server, rows := played(GAME, seed=7, stop=5))
    page = member(visitors, rows, "desktop")
    page.goto(f"/replay/{rows[1].id}")
    page.get_by_label("Point of view").select_option("Ana")
    expect(page.get_by_label("Point of view")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("#at=1&from=0$"))


def test_every_table_and_every_past_match_can_be_reached_from_home(visitors, server):
    held = [played(GAME, seed=100 + n, stop=0, at=NOON + n) for n in range(9)]
    more = [listed(9100 + n, at=NOON - n - 1) for n in range(12)]
    store_at(server, *held, *([replace(m, table_code=held[8][0].code), *p] for _, m, *p in more))
    tables = [{"code": rows[0].code, "token": "token-0"} for rows in held]
    page = visitors.page(memory={"tables": tables})
    page.goto("/")

    tables, matches = page.locator("a[href^='/t/']:visible"), page.locator("a[href^='/replay/']")
    expect(tables).to_have_count(2)
    page.get_by_text("More tables").click()
    expect(tables).to_have_count(9)
    for count in (10, 20):
        expect(matches).to_have_count(count)
        button(page, "Earlier matches").click()
    expect(matches).to_have_count(21)
    expect(button(page, "Earlier matches")).to_be_hidden()
