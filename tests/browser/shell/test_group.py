"""A table that lasts, as its people use it: title, absence, queue, door, key and standings."""

import re

from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.shell import NO_HURRY, button, from_menu, manage, names
from tests.support.client import play_out


def family(server, players=3, **body):
    """Clients in seat order, in the lobby."""
    options = {"rounds": 1, "first_game": True}
    return server.table("arne", players, start=False, timing=NO_HURRY, options=options, **body)


def person(page, name):
    return page.locator(".people li", has_text=name)


def join(page, code, name, deed="Join"):
    page.goto(f"/t/{code}")
    page.get_by_label("Your name").fill(name)
    button(page, deed).click()


def test_a_double_tap_on_start_deals_in_once_those_who_are_here(server, visitors):
    host, _, absent = family(server)
    page = visitors.at_table(host.code, host.token)
    button(page, "This table").click()
    page.get_by_label("Table’s name").fill("<i>Sundays</i>")
    page.keyboard.press("Escape")
    absent.close()
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>Sundays</i>")
    expect(person(page, "Player 2")).to_contain_text("not here")
    expect(page.locator("#why")).to_have_text("Not here: Player 2.")

    button(page, "Start").evaluate("start => { start.click(); start.click(); }")

    assert names(host.wait_state(lambda state: state["match"])) == ["Player 0", "Player 1"]
    assert [frame["type"] for frame in page.wire.sent].count("start") == 1
    page.goto("/")
    mine = page.get_by_role("link", name=re.compile("Sundays"))
    expect(mine).to_contain_text("Here now: Player 0 and Player 1")
    expect(mine).to_be_in_viewport()


def test_after_a_match_come_the_standings_and_a_key_that_works_elsewhere(server, visitors):
    clients = host, guest = family(server, 2)
    host.do("start")
    play_out(clients)
    page = visitors.at_table(guest.code, guest.token)

    expect(page.locator(".sheet .standings tbody tr")).to_have_count(2)
    button(page.locator(".sheet"), "My key").click()
    button(page, "Make my key").click()
    key = page.get_by_role("dialog").get_by_label("Link").input_value()
    check_screen(page)
    host.do("rematch")
    tablet = visitors.page("tablet")
    tablet.goto(key)
    tablet.locator(".tables a").click()

    expect(person(tablet, "Player 1")).to_contain_text("you")
    assert "key=" not in tablet.url
    button(tablet, "Standings").click()
    tablet.get_by_text("Past matches").click()
    expect(tablet.locator(".standings .links a")).to_have_count(1)
    check_screen(tablet)
    tablet.goto("about:blank")  # Drawing every move would only slow the test.
    host.do("start")
    play_out(clients)
    expect(page.locator(".sheet .standings")).to_contain_text("2 matches")
    score = page.locator(".sheet .standings").get_by_text(re.compile(r"^\d–\d$"))
    squeezed = "(it) => { it.parentNode.style.width = 0; return it.getClientRects().length }"
    assert score.evaluate(squeezed) == 1, "a score stays on one line"
    expect(button(page.locator(".sheet"), "My key")).to_have_count(0)


def test_someone_removed_waits_at_the_door_until_the_host_lets_them_in(server, visitors):
    (host,) = family(server, 1)
    hosts, neds = visitors.at_table(host.code, host.token), visitors.page()
    join(neds, host.code, "Ned")
    manage(hosts, "Ned", "Remove from the table")
    button(hosts.get_by_role("dialog"), "Remove from the table").click()

    expect(neds.locator(".primary")).to_have_text("Home")
    button(neds, "Ask to come back").click()
    expect(neds.get_by_role("heading", level=1)).to_have_text("Waiting at the door")
    expect(neds.locator("body")).not_to_contain_text("Player 0")
    check_screen(neds)

    button(hosts, "Let them in").click()
    expect(person(neds, "Ned")).to_contain_text("you")


def test_the_host_can_tell_two_requests_for_one_seat_apart(server, visitors):
    host, lost = family(server, 2)
    lost.close()
    host.wait_state(lambda state: not state["seats"][1]["connected"])
    hosts, olga = visitors.at_table(host.code, host.token), visitors.page()
    server.connect(host.code, server.join(host.code, "Player 1", claim=True))
    join(olga, host.code, "Player 1", "That’s me: ask for my seat back")
    expect(olga.locator(".banner")).to_contain_text("request 4")

    expect(hosts.locator(".banner")).to_contain_text("Requests 3 and 4")
    button(hosts, "Refuse").click()
    expect(hosts.locator(".banner")).to_contain_text("Request 4")
    button(hosts, "Hand it back").click()

    olga.wire.wait_state(lambda state: state["you"] == 1)


def test_a_seventh_person_sees_their_place_in_the_queue(server, visitors):
    host, *_ = clients = family(server, 6)
    page = visitors.page()

    join(page, host.code, "Zoé", "Play the next match")
    expect(person(page, "Zoé")).to_contain_text("no. 1 in the queue")
    page.goto("about:blank")  # Drawing every move would only slow the test.
    host.do("start")
    play_out(clients)
    page.go_back()
    expect(page.locator(".sheet-foot")).to_contain_text("You play next.")
    host.do("rematch")

    expect(person(page, "Zoé")).to_contain_text("plays next")
    expect(person(page, "Player 0")).to_contain_text("sits out next")


def test_the_host_closes_the_table_after_a_question(server, visitors):
    host, guest = family(server, 2)
    page = visitors.at_table(host.code, host.token)

    from_menu(page, "This table", "Close the table")
    button(page.get_by_role("dialog", name="Close the table"), "Close the table").click()

    expect(page.get_by_text("The host has closed this table")).to_be_visible()
    assert guest.wait_closed() == 4000
