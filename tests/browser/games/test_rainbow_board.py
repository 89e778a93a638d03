"""The Rainbow board, at positions and moments that a live match cannot be asked for."""

import re
from itertools import combinations
from random import Random

import pytest
from playwright.sync_api import expect

from engine.rainbow import GAME
from engine.rainbow.actions import Believe, Bluff, Challenge, Decline, Give, Honest, Show, Swap
from engine.simulate import play_match
from tests.browser.support.checks import axe_faults, check_layout, check_screen, layout_faults
from tests.browser.support.rainbow_mock import MockTable
from tests.browser.support.shell import button
from tests.engine.rainbow.position import BLUE, FILLER, GREEN, RED, VIOLET, Position

FOREVER = {"reveal_ms": 1_000_000}
CROWD = [
    "Léa",
    "Maximilienne-Alexandrina",
    "محمد عبد الرحمن",
    "W" * 24,
    "李雷",
    "<b>x</b>",
    "שרה",
    "Zoé",
    "O'Neil",
    "Grand-père Joseph",
]


@pytest.fixture
def mock(visitors, server):
    return lambda table, **options: MockTable(visitors, server, table, **options)


def position(first="red 1 leprechaun, red 1", players=3):
    won = dict.fromkeys(range(players), "blue 1, red 3 clover, yellow 2, green 1, violet 2")
    return Position(first, *[FILLER] * (players - 1), won=won, whites={1: "white sun"})


def whole_page(page):
    """Every node and attribute in order, and where the focus is. Only the clock is left out."""
    expect(page.locator(".rb-front *, .flying, .spoken *")).to_have_count(0)
    return page.evaluate(
        """() => {
            const copy = document.body.cloneNode(true);
            copy.querySelector(".clock").remove();
            return [...copy.innerHTML.split("><"), document.activeElement.outerHTML];
        }"""
    )


def test_r18_after_a_turn_the_page_is_the_same_wherever_the_colour_lay(mock):
    rigs = []
    for red, other in ((RED, VIOLET), (BLUE, RED)):
        table = position()
        line = table.state.line
        line[RED], line[red] = line[red], line[RED]
        at = mock(table, timing={"reveal_ms": 500}, reduced_motion="no-preference")
        at.page.locator(".rb-place").nth(red).click()
        button(at.page, "Turn it over").click()
        at.play(0, Honest, red).expire()
        at.page.locator(".rb-place").nth(other).dblclick()
        assert [at.next_action()["place"] for _ in range(2)] == [red, other]
        at.play(0, Swap, other).expire()
        at.play(1, Bluff, red).play(2, Challenge).expire()
        rigs.append(at)
    one, other = (whole_page(at.page) for at in rigs)
    assert any("You swap two cards" in node for node in one)
    assert one == other


def test_a_reveal_is_spoken_and_the_page_hides_it_even_if_no_frame_comes(mock):
    at = mock(position(), timing=FOREVER, stop_clock=True)
    at.play(0, Honest, BLUE)
    expect(at.page.locator(".spoken")).to_contain_text("C is blue.")
    expect(button(at.page, "Place C, Blue 3, the wrong one")).to_be_visible()

    at.send(left_ms=100, events=False).page.reload()
    expect(button(at.page, "Place C, Blue 3, the wrong one")).to_be_visible()
    at.page.clock.run_for(400)
    face_down = button(at.page, "Place C, face down, the wrong one")
    expect(face_down).to_be_visible()
    expect(at.page.locator(".rb-front *")).to_have_count(0)

    at.send(left_ms=1_000_000, events=False)
    at.page.locator("[data-seat='1']").click()
    expect(face_down).to_be_visible()


def test_a_late_reveal_is_still_seen_and_does_not_hold_up_the_next_race(mock):
    at = mock(position(), timing=FOREVER)
    at.table.play(0, Honest, BLUE)
    at.send(left_ms=0).expire().play(1, Bluff, GREEN)
    expect(button(at.page, "Place C, Blue 3")).to_be_visible()
    button(at.page, "Challenge!").click()
    assert at.next_action() == {"kind": "challenge", "turn": at.table.view.turn}


def test_a_tap_that_spans_another_move_does_what_was_meant(mock):
    at = mock(position("red 1, red 1"), you=2)
    page = at.play(0, Bluff, BLUE).page
    button(page, "Challenge!").hover()
    page.mouse.down()
    at.play(1, Believe)
    expect(page.locator("[data-says=believes]")).to_be_visible()
    page.mouse.up()
    assert at.next_action() == {"kind": "challenge", "turn": at.table.view.turn}

    at.show(position("red 1, red 1")).play(0, Bluff, BLUE)
    aimed_at = at.table.view.turn
    expect(page.locator("[data-resting]")).to_have_count(0)
    page.mouse.down()
    at.expire().play(1, Bluff, GREEN)
    page.mouse.up()
    button(page, "I believe it").click()
    assert at.next_action() == {"kind": "challenge", "turn": aimed_at}
    assert at.next_action() == {"kind": "believe", "turn": aimed_at + 1}


def test_a_late_tap_on_challenge_does_not_land_on_a_white_card(mock):
    table = Position("red 1, red 1", "white sun, red 1", won={0: "blue 1"})
    at = mock(table, you=1, stop_clock=True)
    at.play(0, Bluff, BLUE).expire()
    at.page.clock.run_for(900)
    button(at.page, "Challenge!").click(force=True)
    assert at.next_action()["kind"] == "challenge"
    at.page.clock.run_for(100)
    expect(button(at.page, "Show the line")).to_be_enabled()


def test_a_choice_and_the_focus_survive_news_of_the_table(mock):
    at = mock(position())
    at.page.keyboard.press("c")
    at.page.keyboard.press("Tab")
    at.send(events=False)
    expect(button(at.page, "Place C, face down, chosen")).to_be_visible()
    expect(button(at.page, "Bluff")).to_be_focused()


def test_a_card_is_given_to_the_player_who_is_tapped_and_no_bluff_is_explained(mock):
    at = mock(Position("red 1 clover, red 1", FILLER, FILLER), stop_clock=True)
    expect(at.page.get_by_text("To bluff, first win a colour card.")).to_be_visible()
    expect(button(at.page, "Bluff")).to_have_count(0)
    at.play(0, Honest, RED).expire()
    button(at.page, "Give a card").click()
    button(at.page, "Give a card to Player 2").click()
    assert at.next_action() == {"kind": "give", "turn": at.table.view.turn, "to": 2}


@pytest.mark.parametrize(("motion", "moved"), [("no-preference", 2), ("reduce", 0)])
def test_a_swap_marks_its_places_and_moves_them_unless_motion_is_reduced(mock, motion, moved):
    at = mock(position().guess(RED), reduced_motion=motion)
    at.page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.moved = 0;
            Element.prototype.animate = function (...how) {
                window.moved += this.matches(".rb-mover");
                return animate.apply(this, how);
            };
        }"""
    )
    at.play(0, Swap, BLUE)
    expect(at.page.locator(".rb-place[data-mark=swapped] .rb-sign svg")).to_have_count(2)
    assert at.page.evaluate("window.moved") == moved


def test_ten_players_fit_every_screen_in_the_wordier_language(mock):
    at = mock(position("red 1 clover, red 1", 10), names=CROWD, locale="fr-FR", timing=FOREVER)
    at.table.guess(RED)
    check_layout(at.send().page)
    at.play(0, Decline).play(1, Bluff, BLUE).play(2, Believe)
    check_screen(at.page)
    at.play(3, Challenge)
    expect(at.page.locator(".bar .status")).to_contain_text(f"{'W' * 12}… a flairé")
    assert layout_faults(at.page) == []


def test_the_sun_the_rules_and_the_result_are_accessible_to_a_spectator(mock):
    at = mock(position("white sun, red 1", 10), names=CROWD, you=None, timing=FOREVER)
    check_layout(at.play(0, Show).page)
    assert axe_faults(at.page) == []

    at.page.get_by_role("button", name="Rules").click()
    expect(at.page.locator(".rb-rules .rb-scene")).to_have_count(5)
    assert layout_faults(at.page) + axe_faults(at.page) == []
    at.page.keyboard.press("Escape")

    options = GAME.options(target=1)
    at.table.match, _, _ = play_match(GAME, options, ["normal"] * 10, 0, Random(1))
    at.send(events=False)
    expect(at.page.get_by_role("heading", name="The bluffs, unmasked")).to_be_visible()
    check_layout(at.page)
    assert axe_faults(at.page) == []


def test_a_gift_and_a_wrong_challenge_are_told_to_whom_they_cost(mock):
    at = mock(position("red 1 clover, red 1, red 1"), you=1, timing=FOREVER)
    news = at.page.locator(".strip-news")
    at.play(0, Honest, RED).expire().play(0, Give, 1)
    expect(news).to_have_text("Player 0 gives you a card: one more in your pile.")
    at.play(1, Honest, RED).expire().play(2, Bluff, GREEN).play(1, Challenge)
    expect(at.page.locator(".rb-caption")).to_contain_text("You pay Player 2 your last won card.")
    at.expire()
    expect(news).to_have_text("You pay Player 2 a card: −2")


def test_my_miss_is_news_only_until_the_next_player_moves(mock):
    at = mock(position("red 1, red 1"), timing=FOREVER)
    news = at.page.locator(".strip-news")
    at.play(0, Honest, BLUE).expire()
    expect(news).to_have_text("You miss.")
    at.play(1, Honest, BLUE)
    expect(news).to_be_empty()


def test_the_answers_to_a_bluff_are_there_only_while_there_is_one(mock):
    at = mock(position("red 1, red 1"), you=2, timing=FOREVER)
    buttons, board = at.page.locator(".rb-dock button:visible"), at.page.locator(".rb-sky")
    expect(buttons).to_have_text(["Watch closely"])
    dock = at.page.locator(".rb-dock")
    words, whole = buttons.locator("span").last.bounding_box(), dock.bounding_box()
    assert abs(words["x"] + words["width"] / 2 - whole["x"] - whole["width"] / 2) < 1
    before = [whole, board.bounding_box()]
    at.play(0, Bluff, BLUE)
    expect(buttons).to_have_text(["Challenge!", "I believe it"])
    assert [dock.bounding_box(), board.bounding_box()] == before
    at.expire()
    expect(buttons).to_have_text(["Watch closely"])


def test_escape_leaves_the_choice_of_who_gets_a_gift(mock):
    at = mock(position("red 1 clover, red 1"), timing=FOREVER)
    at.play(0, Honest, RED).expire()
    button(at.page, "Give a card").click()
    expect(at.page.locator("[data-target]")).to_have_count(2)
    at.page.keyboard.press("Escape")
    expect(at.page.locator("[data-target]")).to_have_count(0)


def test_a_last_card_offers_no_power_and_the_richest_bonus_is_explained(mock):
    at = mock(Position("red 1 clover", won={1: "blue 3"}, round_bonus="richest"), timing=FOREVER)
    expect(at.page.locator(".rb-caption")).to_contain_text("A last card has no power.")
    at.play(0, Honest, RED).expire()
    expect(at.page.locator(".rb-sheet caption")).to_contain_text("most gold this round: Player 1")
    for table in (".totals", ".rb-sheet"):
        expect(at.page.locator(f"{table} bdi")).to_have_text(["Player 1", "Player 0"])


def test_the_rules_are_those_of_this_table(visitors, server):
    colours = ["red", "orange", "yellow", "green", "blue"]
    options = {"bluffing": False, "preview": True, "colours": colours}
    host, _ = server.table("rainbow", options=options)
    page = visitors.at_table(host.code, host.token)
    page.get_by_role("button", name="Rules").click()
    rules = page.locator(".rb-rules").inner_text()
    assert "A to E" in rules
    assert "as each round begins" in rules
    assert not re.search("bluff|challenge", rules, re.IGNORECASE)


def overlap(one, other):
    def shared(start, size):
        end = min(one[start] + one[size], other[start] + other[size])
        return end - max(one[start], other[start])

    return min(shared("x", "width"), shared("y", "height")) > 0.5


def test_ten_players_show_their_answers_and_white_cards_with_nothing_covered(mock):
    everyone = range(10)
    table = Position(
        *[FILLER] * 10,
        won=dict.fromkeys(everyone, "blue 1, red 3 clover, yellow 2, green 1"),
        whites=dict.fromkeys(everyone, "white sun, white clover"),
        totals=(30,) * 10,
    )
    at = mock(table, names=[f"{'W' * 23}{seat}" for seat in everyone])
    at.play(0, Bluff, 0)
    for seat in range(1, 9):
        at.play(seat, Believe)
    expect(at.page.locator(".rb-says:visible")).to_have_count(8)

    parts = ".badge, .rb-says, .rb-pile, .rb-purse, :is(.rb-won, .rb-whites) > :last-child"
    for tile in at.page.locator(".rb-seat").all():
        boxes = [part.bounding_box() for part in tile.locator(parts).filter(visible=True).all()]
        assert len(boxes) >= 5
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert layout_faults(at.page) == []
