"""Races between two phones, by real touches, against a real server."""

import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import acts, card, caught_up, spot
from tests.browser.support.pages import stop_clock, until
from tests.browser.support.shell import button, toast
from tests.browser.support.stacked_server import play
from tests.browser.support.touch import phone

GRACE_MS = 1000
THIEF, CRASH = '[data-spot="hand:thief#0"]', '[data-spot="hand:crash#0"]'
STEAL, PILE = "[data-race=steal_discard]", '[data-spot="pile"]'
FIRST_STACK = '[data-spot="stack:1"]'
CHALLENGE, BELIEVE = "[data-kind=challenge]", "[data-kind=believe]"

ARNE = {
    "hands": ["red_200 green_50", "thief crash", "thief crash"],
    "rows": {"red": "red_1000+chameleon, red_50+chameleon, red_minus+chameleon"},
    "discards": "blue_100 blue_1000",
}
RAINBOW = {"piles": ["red 1, red 1"] * 3, "won": ["blue 1"] * 3}


@dataclass
class Race:
    game: str
    kind: str
    press: str
    """A selector to touch, or a key."""
    pick: str | None = None
    """What both touch first."""


RACES = {
    "steal button": Race("arne", "steal_discard", STEAL),
    "steal key": Race("arne", "steal_discard", "t"),
    "pile": Race("arne", "steal_discard", PILE, THIEF),
    "stolen stack": Race("arne", "steal_stack", FIRST_STACK, THIEF),
    "crashed stack": Race("arne", "crash", FIRST_STACK, CRASH),
    "challenge button": Race("rainbow", "challenge", CHALLENGE),
    "challenge key": Race("rainbow", "challenge", "x"),
}


class Table:
    """Léa, on a bare socket, has the turn. Tom and Mamie have phones."""

    def __init__(self, visitors, server, game, **position):
        self.game = game
        if game == "arne":
            self.clients = server.deal(**ARNE | position)
        else:
            self.clients = server.deal_rainbow(**RAINBOW | position)
        self.lea = self.clients[0]
        self.pages = self.tom, self.mamie = [phone(visitors, each) for each in self.clients[1:]]
        self._open()

    def deal_again(self):
        old = self.lea.state["match"]
        self.lea.do("end")
        self.lea.do("start")
        self.lea.wait_state(lambda state: state["match"] != old)
        for page in self.pages:
            page.wire.wait_state(lambda state: state["match"] != old)
            page.wire.sent.clear()
            page.wire.received.clear()
            page.locator(".toast").evaluate_all("(all) => all.forEach((each) => each.remove())")
        self._open()

    def _open(self):
        self.version = play(self.lea, "bluff") if self.game == "rainbow" else 0
        for page in self.pages:
            self.shows(page, self.version)

    def shows(self, page, version):
        page.wire.wait_state(lambda state: state["version"] == version)
        if self.game == "arne":
            caught_up(page, version)
        else:
            phase = page.wire.state["view"]["public"]["phase"]
            expect(page.locator(".rb-board")).to_have_attribute("data-phase", phase)


def refusals(page):
    return [frame["code"] for frame in page.wire.received if frame["type"] == "refused"]


def run(table, race, late_ms):
    """Tom wins. Mamie's finger is down already if `late_ms` is None, or she presses that long after
    his move shows. Returns False if a busy machine made her much later than that.
    """
    by_key = len(race.press) == 1
    for page in table.pages:
        if race.pick:
            page.finger.aim(race.pick).tap()
            expect(page.locator(race.pick)).to_have_attribute("aria-pressed", "true")
        if not by_key:
            page.finger.aim(race.press)

    def press(page):
        return page.keyboard.press(race.press) if by_key else page.finger.tap()

    if late_ms is None:
        table.mamie.finger.down()
    press(table.tom)
    table.shows(table.mamie, table.version + 1)
    if late_ms is None:
        table.mamie.finger.up()
        return True
    table.mamie.finger.wait(late_ms)
    press(table.mamie)
    return table.mamie.finger.gap_ms() < GRACE_MS - 20


def lose(table, race, late_ms):
    for _ in range(5):
        if run(table, race, late_ms):
            return
        table.deal_again()
    pytest.fail(f"the machine is too busy to press {late_ms} ms late")


@pytest.mark.parametrize("name", RACES)
def test_the_loser_is_told_who_was_quicker_whenever_her_press_lands(visitors, server, name):
    race = RACES[name]
    table = Table(visitors, server, race.game)
    mamie = table.mamie
    for late_ms in [50, 800] if len(race.press) == 1 else [None, 50, 800]:
        lose(table, race, late_ms)

        expect(mamie.locator(".toast")).to_have_text(re.compile(r"Tom was [\d,]+\sms quicker"))
        (act,) = [frame for frame in mamie.wire.sent if frame["type"] == "act"]
        assert (act["action"]["kind"], act["seen"]) == (race.kind, table.version)
        assert act["action"].get("stack", 1) == 1
        assert act["think_ms"] > (late_ms or 0)
        assert mamie.wire.state["version"] == table.version + 1
        expect(mamie.get_by_role("dialog")).to_have_count(0)
        table.deal_again()


def test_a_stack_with_several_ways_to_go_is_lost_at_the_first_touch(visitors, server):
    table = Table(visitors, server, "arne", rows={"green": "red_minus+chameleon"})
    race = Race("arne", "steal_stack", FIRST_STACK, THIEF)
    ways = [each for each in table.mamie.wire.state["legal"] if each["kind"] == "steal_stack"]
    assert len(ways) > 1
    lose(table, race, 50)
    expect(toast(table.mamie, "Tom was")).to_be_visible()


def test_a_second_late_tap_is_the_same_race(visitors, server):
    table = Table(visitors, server, "rainbow")
    table.mamie.finger.aim(CHALLENGE).down()
    play(table.clients[1], "challenge")
    table.shows(table.mamie, table.version + 1)
    table.mamie.finger.up()
    table.mamie.finger.tap()
    expect(toast(table.mamie, "Tom was")).to_be_visible()
    assert len(acts(table.mamie)) == 1


def test_nothing_moves_while_a_card_is_picked_and_the_gap_says_what_to_tap(visitors, server):
    rows = {"red": "red_1000+chameleon, red_50+chameleon", "blue": ", ".join(["blue_minus"] * 11)}
    rows["blue"] += ", red_100+chameleon"
    hands = ["take_one", "thief", "thief thief thief"]
    table = Table(visitors, server, "arne", rows=rows, hands=hands)
    mamie = table.mamie
    mamie.finger.aim(THIEF).tap()
    others = [spot(mamie, name) for name in ("stack:2", "stack:14", "hand:thief#0", "hand:thief#1")]
    expect(others[0]).to_be_enabled()
    before = [each.bounding_box() for each in others]
    mamie.finger.aim(FIRST_STACK)

    play(table.clients[1], "steal_stack", stack=1)
    caught_up(mamie, play(table.lea, "take_one", opponent=2))
    expect(mamie.locator("[data-kept]")).to_have_count(0)

    assert [each.bounding_box() for each in others] == before
    mamie.finger.tap()
    expect(toast(mamie, "lit stack")).to_be_visible()
    mamie.finger.aim(".ar-gap").tap()
    expect(toast(mamie, "That card has left your hand")).to_be_visible()
    assert acts(mamie) == []
    card(mamie, "thief").tap()
    expect(mamie.locator("[data-gone]")).to_have_count(0)


def test_a_fresh_discard_can_be_stolen_as_soon_as_a_person_can_react(visitors, server):
    table = Table(visitors, server, "arne")
    table.mamie.finger.aim(STEAL)
    caught_up(table.mamie, play(table.lea, "discard", card="green_50"))
    table.mamie.finger.wait(450)
    table.mamie.finger.tap()
    caught_up(table.mamie, 2)
    assert [act["card"] for act in acts(table.mamie)] == ["green_50"]


def test_a_touch_that_meant_no_move_does_not_become_one(visitors, server):
    table = Table(visitors, server, "arne", discards="")
    table.mamie.finger.aim(STEAL).down()
    caught_up(table.mamie, play(table.lea, "discard", card="green_50"))
    table.mamie.finger.up()
    expect(toast(table.mamie, "The table changed as you tapped")).to_be_visible()
    assert acts(table.mamie) == []


def test_believing_just_after_a_challenge_shows_only_the_challenge(visitors, server):
    table = Table(visitors, server, "rainbow")
    mamie = table.mamie
    mamie.finger.aim(BELIEVE).down()
    table.tom.finger.aim(CHALLENGE).tap()
    expect(mamie.locator(".status")).to_have_text("Tom called the bluff!")
    mamie.finger.up()

    assert until(mamie, lambda: refusals(mamie)) == ["beaten"]
    assert mamie.locator(".toast").count() == 0
    expect(mamie.locator("[data-kept]")).to_have_count(0)
    mamie.finger.tap()
    expect(mamie.locator(".toast")).to_have_text("Too late: that bluff is settled.")


def test_a_believer_who_challenges_is_reminded_of_her_answer(visitors, server):
    mamie = Table(visitors, server, "rainbow").mamie
    mamie.finger.aim(BELIEVE).tap()
    expect(mamie.locator("[data-says=believes]")).to_be_visible()
    mamie.finger.aim(CHALLENGE).tap()
    expect(mamie.locator(".toast")).to_have_text("You have already said that you believe it.")


@pytest.mark.parametrize("size", ["small phone", "desktop"])
def test_a_line_being_typed_as_the_match_starts_is_kept_and_plays_nothing(visitors, server, size):
    host, guest = server.deal(hands=["red_50", "thief stop"], discards="blue_1000")
    host.do("end")
    host.do("rematch")
    page = visitors.at_table(guest.code, guest.token, size)
    if not page.locator(".chat").count():
        button(page, "Chat").click()
    page.locator(".chat input").press_sequentially("ready, let")

    host.do("start")
    caught_up(page, 0)
    page.keyboard.type("'s start")
    page.keyboard.press("Enter")

    expect(page.locator(".chat .lines")).to_contain_text("ready, let's start")
    assert acts(page) == []


@pytest.mark.parametrize(("name", "told"), [("challenge button", 1), ("steal button", 0)])
def test_the_winner_is_told_only_where_that_betrays_no_card(visitors, server, name, told):
    table = Table(visitors, server, RACES[name].game)
    lose(table, RACES[name], None)
    expect(toast(table.mamie, "Tom was")).to_be_visible()

    # Frames keep their order, so once the pause shows, any notice has come.
    table.lea.do("pause")
    expect(table.tom.locator("[data-stopped]")).to_be_visible()
    assert toast(table.tom, "quicker than Mamie").count() == told


def test_the_second_half_of_a_double_tap_on_challenge_does_nothing(visitors, server):
    table = Table(visitors, server, "rainbow")
    tom = table.tom
    stop_clock(tom)
    tom.finger.aim(CHALLENGE).tap()
    table.shows(tom, table.version + 1)
    tom.finger.tap()
    expect(tom.locator(".status")).to_have_text("You called the bluff!")
    assert (tom.locator(".toast").count(), len(acts(tom))) == (0, 1)
