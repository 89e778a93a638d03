"""Rainbow on one tablet, by real touches, against a real server."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.pages import until
from tests.browser.support.shell import button, from_menu, toast
from tests.browser.support.stacked_server import HOUR_MS, play
from tests.browser.support.touch import phone

LONG_NAME = "Maximilienne de la Roche"


def challenge(name):
    return f'.edge[aria-label="{name}"] [data-kind=challenge]'


def add(page, name):
    button(page, "Add a player on this device").click()
    page.get_by_label("Their name").fill(name)
    page.keyboard.press("Enter")


def lea_bluffs(server, visitors, companions=("Mamie",)):
    """Léa is on a bare socket. Tom has the tablet."""
    lea, tom = server.deal_rainbow(["red 1, red 1"] * 2, ["blue 1"] * 2)
    lea.do("end")
    lea.do("rematch")
    for name in companions:
        tom.do("add_companion", name=name)
    players = 2 + len(companions)
    server.stack(piles=["red 1, red 1"] * players, won=["blue 1"] * players)
    lea.do("start")
    page = phone(visitors, tom, size="tablet")
    tom.close()
    play(lea, "bluff")
    expect(page.locator(challenge("Tom"))).to_be_enabled()
    return lea, page


def test_two_people_sit_down_at_one_tablet_and_each_plays_their_own_turn(server, visitors):
    server.stack(piles=["red 1, red 1"] * 2, won=["blue 1"] * 2)
    made = server.create("rainbow", "Léa", timing={"reveal_ms": 0, "challenge_ms": HOUR_MS})
    page = visitors.at_table(made["code"], made["token"], "tablet")
    add(page, "léa")
    expect(toast(page, "has that name")).to_be_visible()
    check_screen(page)
    page.get_by_label("Their name").fill("Tom")
    button(page, "Add").click()
    expect(page.locator(".people li", has_text="Tom")).to_contain_text("on this device")
    button(page, "Manage Tom").click()
    button(page.get_by_role("dialog"), "Pink").click()
    page.wire.wait_state(lambda state: state["seats"][1]["colour"] == "pink")
    check_screen(page)
    page.keyboard.press("Escape")
    button(page, "Start").click()

    for name, other in (("Léa", "Tom"), ("Tom", "Léa")):
        expect(page.get_by_role("region", name=name)).to_contain_text("Your turn")
        expect(page.locator(".status")).to_contain_text(f"{name} is looking for")
        expect(page.locator(".edge button:visible")).to_have_count(0)
        page.locator(".rb-place").first.click()
        button(page, "Bluff").click()
        expect(page.locator(challenge(other))).to_be_enabled()
        expect(page.locator(challenge(name))).to_be_hidden()
        page.get_by_role("region", name=other).get_by_text("I believe it").click()

    query = "select seat from actions where match_id = ? and source = 'player' order by version"
    match = page.wire.state["match"]
    assert until(page, lambda: server.rows(query, match)[3:])
    assert server.rows(query, match) == [(0,), (1,), (1,), (0,)]


@pytest.mark.parametrize(("quick", "slow"), [("Tom", "Mamie"), ("Mamie", "Tom")])
def test_of_two_fingers_that_are_down_together_the_first_to_lift_wins(
    server, visitors, quick, slow
):
    lea, page = lea_bluffs(server, visitors)
    page.finger.together([challenge("Tom"), challenge("Mamie")], first_up=int(quick == "Mamie"))

    expect(toast(page, f"Photo finish! {quick} was")).to_be_visible()
    seats = [seat["name"] for seat in page.wire.state["seats"]]
    races = server.rows("select winner, loser from races where match_id = ?", lea.state["match"])
    assert races == [(seats.index(quick), seats.index(slow))]


def test_a_tap_just_after_a_neighbours_is_told_who_was_quicker(server, visitors):
    _, page = lea_bluffs(server, visitors)
    page.finger.aim(challenge("Mamie")).tap()
    expect(page.locator(".rb-board")).to_have_attribute("data-phase", "reveal")
    page.finger.aim(challenge("Tom")).tap()

    expect(toast(page, "Photo finish! Mamie was")).to_be_visible()


def test_four_edges_fit_every_screen(server, visitors):
    _, page = lea_bluffs(server, visitors, ("Mamie", LONG_NAME, "李雷"))

    for side in ("bottom", "left", "top", "right"):
        expect(page.locator(f"[data-side={side}] .edge")).to_have_count(1)
    check_screen(page)


def test_a_companion_takes_their_seat_back_from_a_bot(server, visitors):
    lea, page = lea_bluffs(server, visitors)
    lea.do("pause")
    mamie = lea.state["seats"][2]["member"]

    lea.do("hold", member=mamie)
    expect(page.locator(".banner")).to_contain_text("A bot is playing for Mamie.")
    button(page, "Take my seat back").click()
    expect(page.locator(".banner")).to_contain_text("paused")

    from_menu(page, "Players", "Manage Mamie")
    button(page, "Take off this device").click()
    button(page.get_by_role("dialog", name="Take off this device"), "Take off this device").click()
    lea.wait_state(lambda state: state["seats"][2]["away"] == "left")
    button(page, "Manage Mamie").click()
    button(page, "Take my seat back").click()
    lea.wait_state(lambda state: state["seats"][2]["away"] is None)


def test_the_key_marked_1_challenges_on_azerty_and_is_shown_on_its_button(server, visitors):
    lea, page = lea_bluffs(server, visitors)
    key = {"type": "keyDown", "key": "&", "code": "Digit1"}
    page.devtools.send("Input.dispatchKeyEvent", key)
    lea.wait_state(lambda state: state["view"]["public"]["challenger"] == 1)

    lea, tom = server.deal_rainbow(["red 1, red 1"] * 2, won=["blue 1"] * 2)
    play(lea, "bluff")
    desktop = visitors.at_table(tom.code, tom.token, "desktop")
    shown = "(button) => getComputedStyle(button, '::before').content"
    assert desktop.locator("[data-kind=challenge]").evaluate(shown).startswith('"x"')
