"""Following a match: what I must do, what happened to me, who is winning, and what I missed."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import acts, card, caught_up, perform, spot
from tests.browser.support.checks import axe_faults, layout_faults
from tests.browser.support.pages import until
from tests.browser.support.stacked_server import HOUR_MS, play

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def as_tom(visitors, server):
    """Tom's page, and Léa's client. She is to play."""

    def sit(hands, rows=None, timing=None, options=None, **page_options):
        lea, tom = server.deal(hands=hands, rows=rows, timing=timing, options=options)
        page = visitors.at_table(tom.code, tom.token, **page_options)
        page.wire.wait_state()
        return page, lea

    return sit


def readies(page):
    return [frame for frame in page.wire.sent if frame["type"] == "ready"]


def test_my_turn_comes_first_and_a_card_that_was_being_read_is_put_back(as_tom):
    page, lea = as_tom(["red_50", "crash blue_50"], {"red": "red_500"}, {"react_ms": 0})
    card(page, "crash").click()
    caught_up(page, play(lea, "lay") + 1)
    expect(page.locator(".status")).to_contain_text("Your turn")
    expect(card(page, "crash")).to_have_attribute("aria-pressed", "false")
    card(page, "crash").click()
    expect(page.locator(".status")).to_have_text("Your turn. Pick one of the lit stacks.")


def test_an_ask_and_its_button_show_through_a_picked_card(as_tom):
    page, lea = as_tom(["ask_colour", "crash red_50"], {"red": "red_500"})
    caught_up(page, play(lea, "ask_colour", colour="red"))
    card(page, "crash").click()
    expect(page.locator(".status")).to_have_text("Léa asks you for red cards.")
    page.get_by_role("button", name="Give it").click()
    expect(page.locator(".moves li").first).to_have_text("You lay the red 50 on Léa’s row. Léa +50")


def test_what_happened_to_me_stays_with_its_cost_until_i_act(as_tom):
    page, lea = as_tom(["crash red_50", "stop"], {"blue": "blue_1000", "red": "red_100"})
    expect(page.locator(".strip-scores [data-leads]")).to_contain_text("You1,000")
    play(lea, "crash", row="blue")
    expect(page.locator(".points")).to_have_text("−1,000")
    caught_up(page, play(lea, "lay"))
    news = page.locator(".strip-news")
    expect(news).to_have_text("Léa crashes the blue 1000 on your row: −1,000")
    expect(page.locator(".strip-scores [data-leads]")).to_contain_text("Léa150")
    perform(page, page.wire.state["legal"][0])
    expect(news).to_have_text("Stop! You get an extra turn.")


def test_when_fewest_points_wins_the_lowest_row_leads(as_tom):
    page, _ = as_tom(["red_50", ""], {"red": "red_500"}, options={"variant": "minimum"})
    expect(page.locator(".strip-scores [data-leads]")).to_contain_text("You0")
    expect(page.locator("[data-colour=blue] .ar-crown")).to_be_visible()
    expect(page.locator("[data-colour=red] .ar-crown")).to_be_hidden()


@pytest.mark.parametrize("away", ["reload", "hidden tab"])
def test_coming_back_tells_what_i_missed_and_lists_every_move(as_tom, away):
    page, lea = as_tom(["stop crash red_50", "lock"], {"blue": "blue_1000"})
    caught_up(page, play(lea, "stop"))
    table = page.url
    page.goto("/") if away == "reload" else page.evaluate(HIDE, True)
    play(lea, "crash")
    version = play(lea, "lay")
    page.goto(table) if away == "reload" else (caught_up(page, version), page.evaluate(HIDE, False))

    crash = "Léa crashes the blue 1000 on your row: −1,000"
    lay = "Léa lays the red 50 on their own row: Léa +50"
    expect(page.locator(".recap")).to_have_text(f"You missed 2 moves: −1,000 {crash}")
    expect(page.locator(".strip-news")).to_have_text(crash)
    expect(page.locator(".ar-dock")).to_contain_text(lay)
    assert axe_faults(page) == []
    page.locator(".recap").click()
    expect(page.get_by_role("dialog").locator("li")).to_have_text([crash, lay])
    page.get_by_role("button", name="See every move").click()
    expect(page.get_by_role("dialog").locator("li")).to_have_count(3)
    expect(page.locator(".recap")).to_be_hidden()


def test_go_on_takes_one_key_and_shows_no_score_sheet(as_tom):
    page, lea = as_tom(["red_50", "blue_50"])
    caught_up(page, play(lea, "lay"))
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    expect(page.locator(".sheet")).to_be_hidden()
    assert (layout_faults(page), readies(page)) == ([], [])
    page.keyboard.press("g")
    lea.do("ready")
    expect(page.locator(".status")).to_contain_text("Your turn")
    expect(page.get_by_role("button", name="Go on")).to_be_hidden()


def test_going_on_by_myself_waits_for_a_play_that_i_have_not_yet_let_go_by(as_tom):
    page, lea = as_tom(["red_50 stop stop", "crash"])
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="My settings").click()
    page.get_by_label("Skip waits automatically").check()
    page.keyboard.press("Escape")
    caught_up(page, play(lea, "lay"))
    go_on = page.get_by_role("button", name="Go on")
    expect(go_on).to_have_attribute("aria-pressed", "false")
    go_on.click()
    caught_up(page, play(lea, "stop"))
    until(page, lambda: len(readies(page)) == 2)
    assert readies(page)[1]["timer"] == page.wire.state["timer"]["id"]


def test_against_bots_alone_windows_go_on_by_themselves(visitors, server):
    server.deal(hands=["red_50", "blue_50"])
    made = server.create("arne", "Solo", bots=["easy"], timing={"react_ms": HOUR_MS})
    server.connect(made["code"], made["token"]).do("start")
    page = visitors.at_table(made["code"], made["token"])
    perform(page, page.wire.wait_state()["legal"][0])
    page.wire.wait_state(lambda state: state["timer"]["mover"] == 1)


def test_a_turn_is_notified_only_to_someone_who_asked_and_is_elsewhere(visitors, server):
    lea, tom = server.deal(hands=["red_50 red_100", "blue_50 blue_100"], timing={"react_ms": 0})
    page = visitors.at_table(tom.code, tom.token)
    page.evaluate(
        """() => {
            window.notified = [];
            window.Notification = class {
                static permission = "granted";
                static requestPermission = async () => "granted";
                constructor(title) { notified.push(title); }
                close() { notified.push("closed"); }
            };
        }"""
    )
    page.evaluate(HIDE, True)
    caught_up(page, play(lea, "lay") + 1)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="My settings").click()
    page.get_by_label("Notify me").check()
    play(tom, "lay")
    caught_up(page, play(lea, "lay") + 1)
    caught_up(page, play(tom, "lay") + 1)
    assert page.evaluate("notified") == ["Your turn · ARNE", "closed"]


def test_the_hint_for_my_turn_goes_ahead_of_another_and_covers_no_card(as_tom):
    page, lea = as_tom(["red_50", "stop blue_50"], timing={"react_ms": 0}, memory={"coach": True})
    hint = page.locator(".hint")
    expect(hint).to_contain_text("Black cards")
    caught_up(page, play(lea, "lay") + 1)
    assert "This row is yours" in hint.text_content()
    box = hint.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".ar-rows").bounding_box()["y"]


def test_arrows_work_from_the_start(as_tom):
    page, _ = as_tom(["red_50", "crash"], {"red": "red_500"})
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(spot(page, "stack:1")).to_be_focused()
    page.keyboard.press("Enter")
    assert until(page, lambda: acts(page))[0]["kind"] == "crash"


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_leader_keeps_their_whole_name_on_their_turn(visitors, server, size):
    position = {"hands": ["lock"] * 3, "rows": {"red": "red_500"}}
    _, tom, _ = server.deal(["Maxime", "Tom", "Zoé"], **position)
    page = visitors.at_table(tom.code, tom.token, size)
    leader = page.locator("[data-beside] > [data-playing] .ar-who")
    expect(leader.locator(".ar-crown")).to_be_visible()
    expect(leader.locator("bdi")).to_have_text("Maxime")
    assert leader.locator("bdi").evaluate("(name) => name.scrollWidth - name.clientWidth") == 0
