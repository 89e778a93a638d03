"""Whole matches of ARNE in real browsers, against a real server."""

from random import Random

from playwright.sync_api import expect

from tests.browser.support.arne_player import acts, is_awaited, perform, type_towards
from tests.browser.support.checks import axe_faults
from tests.browser.support.pages import until
from tests.browser.support.stacked_server import NAMES

# With no windows, the table stands still in each turn, and that is when black cards are played.
NO_WINDOWS = {"react_ms": 0}


def reaching(version):
    return lambda state: state["version"] >= version


def kinds_played(pages):
    return {action["kind"] for page in pages for action in acts(page)}


def choose(rng, legal, played):
    """A kind not played yet, or else what moves the turn on: the most variety in the least time."""
    fresh = [action for action in legal if action["kind"] not in played]
    return rng.choice(fresh or [action for action in legal if "turn" in action])


def turns(pages):
    """Yields the page whose move it is, once every page has the same version."""

    def settled():
        states = [page.wire.state for page in pages]
        if len({state["version"] for state in states}) > 1:
            return None
        over = states[0]["status"] == "over"
        return over or next((page for page in pages if is_awaited(page.wire.state)), None)

    while (page := until(pages[0], settled)) is not True:
        yield page


def test_three_browsers_play_a_match_with_a_steal_out_of_turn_and_a_reload(visitors, server):
    clients = server.deal(NAMES[:3], {"first_game": True}, NO_WINDOWS, seed=5)
    pages = [visitors.at_table(client.code, client.token) for client in clients]
    rng, stolen, reloaded = Random(5), None, False

    for page in turns(pages):
        steals = [
            (other, action)
            for other in pages
            for action in other.wire.state["legal"]
            if other is not page and action["kind"] == "steal_discard"
        ]
        if steals and not stolen:
            thief, stolen = steals[0]
            perform(thief, stolen)
            assert stolen["card"] in thief.wire.state["view"]["private"]["hand"]
            expect(page.locator(".ar-dock")).to_contain_text("steals")
            continue
        if page.wire.state["view"]["public"]["draw_pile"] < 15 and not reloaded:
            hand = page.locator(".ar-held").count()
            page.reload()
            expect(page.locator(".ar-held")).to_have_count(hand)
            reloaded = True
        perform(page, choose(rng, page.wire.state["legal"], kinds_played(pages)))

    assert len(kinds_played(pages)) > 10
    assert stolen
    assert reloaded
    final = pages[0].wire.state
    for page in pages:
        expect(page.locator(".sheet-head")).to_contain_text("win")
        expect(page.locator(".ar-sheet > div")).to_have_count(3)
    shown = pages[0].locator(".ar-result b").all_text_contents()
    mine, *others = final["scores"]
    assert shown == [f"{score:,}".replace("-", "−") for score in [mine, *sorted(others)[::-1]]]


def test_a_whole_match_by_keyboard_alone(visitors, server):
    me, other = server.deal(NAMES[:2], {"variant": "minimum"}, NO_WINDOWS, seed=2)
    page, rng = visitors.at_table(me.code, me.token), Random(2)

    def ready():
        state = page.wire.state
        return state["status"] == "over" or (state["timer"]["mover"] is not None and state)

    while (state := until(page, ready)) is not True:
        if is_awaited(state):
            perform(page, choose(rng, state["legal"], kinds_played([page])), type_towards)
        else:
            theirs = other.wait_state(reaching(state["version"]))
            move = rng.choice([action for action in theirs["legal"] if "turn" in action])
            version = other.do("act", action=move)["version"]
            page.wire.wait_state(reaching(version))

    assert len(kinds_played([page])) >= 15
    expect(page.locator(".sheet-head h2")).to_be_focused()
    assert axe_faults(page) == []

    page.goto(f"/replay/{page.wire.state['match']}")
    hands = page.get_by_role("region", name="All hands").locator(".ar-spread")
    expect(hands.nth(0).get_by_role("img")).to_have_count(9)
    expect(hands.nth(1).get_by_role("img")).to_have_count(8)
