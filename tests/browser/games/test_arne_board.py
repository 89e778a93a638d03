"""ARNE's board: aiming, races, explanations, and what survives other players' moves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import acts, card, caught_up, perform, spot
from tests.browser.support.checks import axe_faults, check_screen, layout_faults
from tests.browser.support.pages import stop_clock, until
from tests.browser.support.stacked_server import CROWDED, LONG_NAMES, play


@pytest.fixture
def sit(visitors, server):
    """A page in one seat of a position, and a client for every seat."""

    def sit(seat, hands, rows=None, discards="", **page_options):
        clients = server.deal(hands=hands, rows=rows, discards=discards)
        page = visitors.at_table(clients[seat].code, clients[seat].token, **page_options)
        page.wire.wait_state()
        return page, clients

    return sit


def lit(page):
    return page.locator("[data-lit]").evaluate_all("(all) => all.map((each) => each.dataset.spot)")


def finger_down(page, target):
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()


def test_a_card_lights_its_targets_explains_itself_or_says_why_not(sit):
    rows = {"red": "red_500, red_minus", "blue": "blue_50+crash, blue_100"}
    page, _ = sit(1, ["", "blue_50 thief crash"], rows)
    card(page, "crash").click()
    assert lit(page) == ["stack:1", "stack:4"]
    expect(page.locator(".ar-dock")).to_contain_text("Cancels a number")
    for name, why in (("blue_50", "wait for your turn"), ("thief", "nothing to steal")):
        card(page, name).click()
        expect(page.locator(".ar-dock")).to_contain_text(why)
        assert lit(page) == []
    spot(page, "row:red").click()
    expect(page.get_by_role("dialog")).to_contain_text("= 300")
    assert acts(page) == []


def test_every_black_card_can_be_played_by_tapping_while_cards_fly(sit):
    hand = "red_500 red_minus chameleon thief thief crash lock stop reverse"
    rows = {"red": "green_minus+chameleon, red_50", "blue": "red_minus+chameleon"}
    page, _ = sit(1, ["", hand, ""], rows, "green_50", reduced_motion="no-preference")
    kinds = "steal_discard steal_stack minus chameleon crash lock stop reverse"
    for kind in kinds.split():
        perform(page, [each for each in page.wire.state["legal"] if each["kind"] == kind][-1])
    expect(page.locator(".ar-held")).to_have_count(1)
    expect(page.locator(".flying")).to_have_count(0)


def test_an_asked_player_chooses_two_cards_and_twins_count(sit):
    page, (asker, _) = sit(1, ["ask_colour", "red_50 red_50 red_1000 crash"])
    caught_up(page, play(asker, "ask_colour", colour="red"))
    expect(page.locator(".status")).to_have_text("Léa asks for red cards: pick two.")
    perform(page, {"kind": "give", "turn": 1, "cards": ["red_50", "red_50"]})
    expect(page.locator(".ar-row[data-colour=red] .ar-score")).to_have_text("100")


def test_focus_and_selection_stay_while_others_act(sit):
    page, (lea, *_) = sit(1, ["red_50 stop blue_minus", "crash lock"], {"red": "red_500"})
    card(page, "crash").press("Enter")
    expect(spot(page, "stack:1")).to_be_focused()
    for kind in ("stop", "minus", "lay"):
        caught_up(page, play(lea, kind))
        expect(spot(page, "stack:1")).to_be_focused()
        expect(card(page, "crash")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Enter")
    expect(spot(page, "stack:1")).to_have_accessible_name("red 500 + Crash: cancelled")
    expect(card(page, "lock")).to_be_focused()


def test_a_tap_that_spans_an_unrelated_move_does_what_was_meant(sit):
    page, (lea, *_) = sit(1, ["red_50", "crash"], {"red": "red_500"})
    card(page, "crash").click()
    finger_down(page, spot(page, "stack:1"))
    caught_up(page, play(lea, "lay"))
    page.mouse.up()
    caught_up(page, 2)
    assert [(act["kind"], act["stack"]) for act in acts(page)] == [("crash", 1)]


@pytest.mark.parametrize(
    ("taps", "overtaking"),
    [
        (["[data-race=steal_discard]"], "discard"),
        (['[data-spot="hand:crash#0"]', '[data-spot="stack:1"]'], "change_chairs"),
    ],
)
def test_a_tap_whose_target_changes_under_the_finger_loses_its_race(sit, taps, overtaking):
    rows = {"red": "red_500", "blue": "blue_500"}
    page, (lea, *_) = sit(1, ["blue_50 change_chairs", "thief crash stop"], rows, "blue_1000")
    for selector in taps[:-1]:
        page.locator(selector).click()
    finger_down(page, page.locator(taps[-1]))
    caught_up(page, play(lea, overtaking))
    page.mouse.up()
    expect(page.locator(".toast")).to_contain_text("Léa was")
    assert [frame["seen"] for frame in page.wire.sent if frame["type"] == "act"] == [0]
    assert page.wire.state["version"] == 1


def test_a_double_tap_plays_one_stop_even_on_a_quick_line(sit):
    page, _ = sit(1, ["", "stop stop thief"])
    stop_clock(page)
    page.keyboard.press("s")
    caught_up(page, 1)
    page.keyboard.press("s")
    page.keyboard.press("t")
    caught_up(page, 2)
    assert [act["kind"] for act in acts(page)] == ["stop", "steal_discard"]


def test_the_crowded_table_fits_every_screen(visitors, server):
    me, *_ = server.deal(LONG_NAMES, **CROWDED)
    page = visitors.at_table(me.code, me.token, locale="fr-FR")
    expect(page.locator(".ar-held")).to_have_count(15)
    card(page, "crash").click()
    check_screen(page)
    for name in ("red_50", "chameleon", "ask_colour"):
        card(page, name).click()
        assert layout_faults(page) == []
    spot(page, "row:blue").click()
    assert lit(page)[0] == "colour:red"
    assert layout_faults(page) + axe_faults(page) == []


def test_a_spectator_sees_the_table_and_the_rules_but_no_hand(visitors, server):
    host, *_ = server.deal(LONG_NAMES, **CROWDED)
    page = visitors.at_table(host.code, server.join(host.code, "TV", watch=True), "desktop")
    expect(page.locator(".ar-row")).to_have_count(6)
    expect(page.locator(".ar-held")).to_have_count(0)
    assert layout_faults(page) == []
    page.get_by_role("button", name="Rules").click()
    expect(page.locator(".ar-entries > li")).to_have_count(15)
    assert axe_faults(page) == []


def test_a_first_game_is_coached(sit):
    page, _ = sit(0, ["red_50", ""], memory={"coach": True})
    expect(page.locator(".hint")).to_contain_text("This row is yours")
    card(page, "red_50").click()
    expect(page.locator(".hint")).to_have_count(0)
    expect(spot(page, "row:red")).to_have_accessible_name(re.compile("^Lay it here, Léa, you, Red"))


@pytest.mark.parametrize("size", ["small phone", "desktop"])
def test_a_card_that_is_drawn_moves_no_other(visitors, server, size):
    hands = ["", "take_one thief crash lock stop"]
    lea, tom = server.deal(hands=hands, draw_pile="red_50 red_50", timing={"react_ms": 0})
    page = visitors.at_table(tom.code, tom.token, size)
    before = [card(page, name).bounding_box() for name in hands[1].split()]
    play(lea, "end_turn")
    expect(card(page, "red_50")).to_be_visible()
    assert [card(page, name).bounding_box() for name in hands[1].split()] == before


def test_in_the_last_lap_enter_on_a_crash_goes_to_its_target_and_not_to_pass(visitors, server):
    hands = ["draw_three crash", ""]
    me, _ = server.deal(hands=hands, rows={"blue": "blue_500"}, draw_pile="red_50")
    page = visitors.at_table(me.code, me.token)
    caught_up(page, play(me, "draw_three"))
    expect(page.locator(".ar-main")).to_have_text("Pass")
    card(page, "crash").press("Enter")
    page.keyboard.press("Enter")
    assert [act["kind"] for act in until(page, lambda: acts(page))] == ["crash"]


def test_a_race_button_shows_only_with_its_card_and_the_other_stays_put(sit):
    page, _ = sit(1, ["", "thief stop"], discards="red_50")
    steal, stop = page.locator("[data-race=steal_discard]"), page.locator("[data-race=stop]")
    before = stop.bounding_box()
    steal.click()
    expect(steal).to_be_hidden()
    assert stop.bounding_box() == before


@pytest.mark.parametrize(("hand", "sent"), [("", ["end_turn"]), ("lock", [])])
def test_a_turn_with_no_choice_ends_by_itself_only_if_that_shows_no_card(sit, hand, sent):
    page, (me, _) = sit(0, [hand, "stop"])
    page.clock.install()
    me.do("configure", title="Any new state starts the wait again")
    page.wire.wait_state(lambda state: state["table"]["title"])
    assert [action["kind"] for action in page.wire.state["legal"]] == ["end_turn"]
    page.clock.run_for(2000)
    me.do("pause")
    expect(page.locator("[data-stopped]")).to_be_visible()
    assert [act["kind"] for act in acts(page)] == sent
