"""ARNE's fullest tables, on the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import card
from tests.browser.support.checks import layout_faults
from tests.browser.support.stacked_server import CROWDED, LONG_NAMES, play

TWELVE_STACKS = {colour: ", ".join([f"{colour}_100"] * 12) for colour in CROWDED["rows"]}
LAST_CARD = {"draw_pile": "green_50"}

BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
COVERED = """(all) => all.filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""
UNREACHABLE = """(all) => all.filter((each) => {
    each.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = each.getBoundingClientRect();
    const ends = [x + 1, x + width - 1].map((at) => document.elementFromPoint(at, y + height / 2));
    return width < 28 || height < 44 || !ends.every((hit) => each.contains(hit));
}).map((each) => each.dataset.spot)"""


def test_six_rows_of_twelve_can_all_be_hit_and_a_banner_moves_nothing(visitors, server):
    me, *_ = server.deal(LONG_NAMES, **CROWDED | {"rows": TWELVE_STACKS})
    page = visitors.at_table(me.code, me.token, locale="fr-FR")
    card(page, "crash").click()
    targets, controls = page.locator(".ar-stack[data-lit]"), page.locator(".board button:visible")
    expect(targets).to_have_count(72)
    assert targets.evaluate_all(UNREACHABLE) == []
    before = controls.evaluate_all(BOXES)
    expect(page.locator(".strip")).to_be_visible()

    me.do("hold", member=me.state["me"])
    expect(page.locator(".banner")).to_be_visible()

    assert controls.evaluate_all(BOXES) == before
    assert max(box["bottom"] for box in page.locator(".ar-held").evaluate_all(BOXES)) <= 640
    page.keyboard.press("Escape")
    assert layout_faults(page) == []


def test_a_later_round_shows_every_running_total(visitors, server):
    clients = server.deal(LONG_NAMES, {"rounds": 2}, {"round_ms": 0}, **CROWDED | LAST_CARD)
    page = visitors.at_table(clients[0].code, clients[0].token)
    play(clients[0], "lay")
    for client in clients:
        client.do("ready")
    for client in [*clients[1:], clients[0]]:
        play(client, "pass")

    totals = page.wire.wait_state(lambda state: state["view"]["public"]["round"] == 2)["scores"]

    for seat, total in enumerate(totals):
        shown = page.locator(f'.ar-row[data-seat="{seat}"] .ar-total')
        expect(shown).to_have_text(f"total {total:,}".replace("-", "−"))
        expect(shown).to_be_in_viewport(ratio=0.99)


def test_a_sideways_phone_lays_the_hand_in_two_lines_of_large_cards(visitors, server):
    hand = "ask_colour red_50 red_100 red_200 blue_50 blue_100 crash lock"
    me, *_ = server.deal(hands=[hand, "lock", "lock"])
    page = visitors.at_table(me.code, me.token)
    page.set_viewport_size({"width": 740, "height": 360})
    expect(page.locator(".ar-held")).to_have_count(8)
    for box in page.locator(".ar-held").evaluate_all(BOXES):
        assert box["width"] >= 60
        assert box["bottom"] <= 360


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (640, 280)])
def test_a_row_that_is_out_of_sight_is_named_and_one_tap_away(visitors, server, size):
    me, *_ = server.deal(**CROWDED)
    page = visitors.at_table(me.code, me.token)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    last, first = (page.locator(f".ar-unseen [data-colour={c}]") for c in ("purple", "blue"))
    expect(last).to_have_text("Zoé")
    expect(last).to_be_in_viewport(ratio=1)
    expect(page.locator(".ar-unseen [data-target]")).to_have_count(0)
    expect(first).to_have_count(0)

    card(page, "crash").click()
    expect(last).to_have_attribute("data-target", "")
    last.click()
    expect(last).to_have_count(0)
    expect(first).to_have_attribute("data-above", "")
    assert page.locator("[data-row=purple] [data-lit]").evaluate_all(COVERED) == []

    page.set_viewport_size({"width": 820, "height": 1180})
    expect(page.locator(".ar-unseen")).to_be_hidden()


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_desktops_rows_stay_put_as_they_fill(visitors, server, players):
    colours = list(CROWDED["rows"])[:players]
    seen = []
    for lengths in ([1] * 6, [8, 1, 4, 6, 2, 8]):
        rows = {c: ", ".join([f"{c}_50"] * n) for c, n in zip(colours, lengths, strict=False)}
        me, *_ = server.deal(hands=["lock"] * players, rows=rows)
        page = visitors.at_table(me.code, me.token, "desktop")
        expect(page.locator(".ar-rows")).to_have_attribute("data-columns", re.compile("."))
        seen.append(page.locator(".ar-row, .ar-stacks > :first-child").evaluate_all(BOXES))
    assert seen[0] == seen[1]
