"""A club, as it looks to those who are not playing: latecomers, the TV and the admin."""

import time

from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.club import NAMES, Club
from tests.browser.support.console import check, signed_in
from tests.browser.support.shell import button
from tests.browser.support.tv import check_tv, paired_tv


def next_week():
    return int((time.time() + 7 * 86_400) * 1000)


def test_those_without_a_seat_are_counted_in_the_lobby_and_named_on_the_tv(server, visitors):
    club = Club(server, NAMES)
    ana = club.page(visitors, "Ana")
    expect(ana.locator(".seating h2")).to_have_text("Players 6 / 6 · 6 waiting")
    expect(ana.locator("#why")).to_have_text("Or 6 play, and the others wait.")
    tv = paired_tv(server, visitors, club.host)
    expect(tv.locator(".tv-players bdi")).to_have_text(NAMES)

    for n in range(14):
        club.join(f"Wilhelmina-Max {n}", queue=True)
    club.host.do("configure", meeting=next_week(), title="The Thursday evening card club")
    expect(tv.locator(".tv-waiting bdi").nth(-2)).to_have_text("Wilhelmina-Max 13")
    expect(tv.locator(".tv-waiting bdi").last).to_have_text("+8")
    expect(tv.locator(".tv-meeting")).to_contain_text("Next meeting:")
    check_tv(tv)
    guest = club.page(visitors, "Léa")
    expect(guest.get_by_label("I’m coming")).to_be_in_viewport()


def test_a_latecomer_is_told_when_they_play_and_when_the_club_meets_again(server, visitors):
    club = Club(server, NAMES[:3])
    club.host.do("start_tournament", rounds=2)
    zoe = visitors.page()
    zoe.goto(f"/t/{club.code}")
    expect(zoe.locator("form .note")).to_contain_text("A tournament is on.")
    zoe.get_by_label("Your name").fill("Zoé")
    zoe.keyboard.press("Enter")
    promise = zoe.get_by_text("You play in the next round.")
    expect(promise).to_be_visible()
    button(zoe, "Sit out the next round").click()
    expect(promise).to_be_hidden()
    zoe.goto("/")
    expect(zoe.get_by_text("being played")).to_be_visible()
    zoe.goto(f"/t/{club.code}")

    club.host.do("end_tournament")
    club.host.do("configure", meeting=next_week())
    expect(zoe.locator(".hall footer")).to_contain_text("Next meeting:")
    check_screen(zoe)
    button(zoe, "Next meeting").click()
    zoe.get_by_label("I’m coming").check()
    club.host.wait_state(lambda state: state["table"]["coming"])
    assert not server.http.get(f"/api/tables/{club.code}").json()["tournament"]


def test_the_admin_sees_that_a_tournament_is_being_played(new_server, visitors):
    server = new_server()
    club = Club(server, NAMES[:4])
    club.host.do("start_tournament", rounds=2, seats=2)
    tables = club.tables(1)
    page = signed_in(visitors, server, f"{server.url}/admin/live")
    expect(page.locator("li.live")).to_contain_text("being played")
    page.get_by_role("link", name="Table’s page").click()
    expect(page.locator(".people .state").first).to_have_text("being played")
    assert page.get_by_role("link", name="Matches (").bounding_box()["width"] > 100
    page.get_by_role("link", name="Watch").click()
    for names in tables.values():
        expect(page.get_by_role("main")).to_contain_text(" and ".join(names))
    check(page)

    club.host.do("end_tournament")
    page.goto(f"{server.url}/admin/tables")
    expect(page.locator(".rows .state")).to_have_text("waiting to start")
