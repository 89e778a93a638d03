"""House rules in the lobby, and "Hint" at the table."""

import json
import re

import msgspec
import pytest
from playwright.sync_api import expect

from app.resources import STATIC
from engine import games
from engine.arne.cards import usual_copies
from tests.browser.support.arne_player import acts
from tests.browser.support.checks import check_screen
from tests.browser.support.shell import button, close_dialogs, preset
from tests.browser.support.spotlight import tap_what_is_lit


def hosting(visitors, server, game, **body):
    made = server.create(game, **body)
    page = visitors.at_table(made["code"], made["token"])
    return page, made["code"]


def options_become(page, **options):
    page.wire.wait_state(lambda state: state["table"]["options"].items() >= options.items())


def test_the_host_changes_the_deck_and_a_guest_sees_it_in_the_lobby_and_the_rules(visitors, server):
    host, code = hosting(visitors, server, "arne")
    guest = visitors.at_table(code, server.join(code, "Ben"))
    expect(guest.locator(".house-note")).to_be_hidden()
    button(host, "Options").click()
    for label, count in (("Thief", "0"), ("Crash", "6"), ("Cards in hand", "5")):
        host.get_by_role("spinbutton", name=label).fill(count)
        host.keyboard.press("Tab")
        expect(guest.locator(".house-note")).to_contain_text(f"{label}: {count}")
    options_become(host, deck={"thief": 0, "crash": 6}, hand=5)
    lines = ["Cards in hand: 5 (usually 8)", "Thief: 0 (usually 4)", "Crash: 6 (usually 3)"]
    expect(guest.locator(".house-note li")).to_have_text(lines)
    expect(guest.locator(".house-note")).to_be_in_viewport()
    check_screen(host)

    guest.locator(".bar").get_by_role("button", name="Rules").click()
    rules = guest.get_by_role("dialog")
    expect(rules.locator(".house-note li")).to_have_text(lines)
    expect(rules).to_contain_text("a row and 5 cards")
    expect(rules.locator(".ar-entries").get_by_text("Crash", exact=True).first).to_be_visible()
    expect(rules.locator(".ar-entries").get_by_text("Thief", exact=True)).to_have_count(0)

    close_dialogs(host)
    preset(host, "Usual").click()
    options_become(host, deck={}, hand=8)
    expect(host.locator(".house-note")).to_be_hidden()


@pytest.mark.parametrize("name", games.names())
def test_a_preset_is_one_tap_and_gives_its_length_for_this_table(visitors, server, name):
    quick = json.loads((STATIC / name / "presets.json").read_bytes())["quick"]
    page, _ = hosting(visitors, server, name, bots=["easy"] * 3)
    expect(preset(page, "Quick")).to_have_text(f"Quick {quick['minutes']['normal'][2]} min")
    expect(preset(page, "Usual")).to_have_attribute("aria-pressed", "true")
    preset(page, "Quick").click()
    options_become(page, **quick["options"])
    expect(preset(page, "Quick")).to_have_attribute("aria-pressed", "true")


def test_a_deck_that_cannot_be_dealt_is_refused_with_what_would_fit(visitors, server):
    bare = dict.fromkeys(usual_copies(2, first_game=False), 0)
    page, _ = hosting(visitors, server, "arne", options={"deck": bare})
    button(page, "Options").click()
    hand = page.get_by_role("spinbutton", name="Cards in hand")
    hand.fill("12")
    page.keyboard.press("Tab")
    expect(page.locator(".toast")).to_contain_text("Deal at most 9 each, or add 5 to the deck.")
    expect(hand).to_have_value("8")


def test_what_the_page_calls_usual_is_what_the_engine_deals(visitors):
    page = visitors.page()
    page.goto("/")
    fields = """async (name) => {
        const { build } = document.documentElement.dataset;
        const { default: game } = await import(`/static/${build}/${name}/game.js`);
        const tables = [false, true].flatMap((first_game) =>
            [2, 3, 4, 5, 6].map((players) => [{ first_game }, players]));
        const usual = ({ base, usual }) => (base ? tables.map((each) => base(...each)) : usual);
        const pairs = game.options.map((field) => [field.key, usual(field)]);
        return [Object.fromEntries(pairs), game.levels ?? ["easy", "normal", "hard"]];
    }"""
    unsent = {
        "arne": {
            "hand": games.find("arne").options().hand_size,
            "deck": [usual_copies(n, first) for first in (False, True) for n in range(2, 7)],
        }
    }
    for game in games.EDITIONS:
        usual = json.loads(msgspec.json.encode(game.options())) | unsent.get(game.name, {})
        assert page.evaluate(fields, game.name) == [usual, list(game.levels)]


@pytest.mark.parametrize("name", games.names())
def test_advice_is_lit_on_the_board_and_tapping_it_plays_that_move(visitors, server, name):
    made = server.create(name, bots=["easy"], timing={"react_ms": 600_000, "challenge_ms": 600_000})
    page = visitors.at_table(made["code"], made["token"])
    host = server.connect(made["code"], made["token"])
    host.do("configure", first=host.wait_state()["me"])
    host.do("start")
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".toast")).to_have_text(re.compile(r"Hint: .+\. .+\."))

    tap_what_is_lit(page, done=lambda: acts(page))
    assert acts(page) == [
        frame["action"] for frame in page.wire.received if frame["type"] == "advice"
    ]
    expect(page.locator(".spotlight > div")).to_have_count(0)


def test_no_advice_is_offered_against_a_person(visitors, server):
    host, _ = server.table("arne")
    page = visitors.at_table(host.code, host.token)
    expect(page.locator(".ar-board")).to_be_visible()
    expect(page.get_by_role("button", name="Hint", exact=True)).to_be_hidden()
