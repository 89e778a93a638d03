"""A rival's move at every point of every play of several taps.

The player fixes her eyes on some points of the screen, and touches them whatever happens. The page
must send the move that she meant, or nothing. A seed chooses the delays, on a fake clock.
"""

from dataclasses import dataclass, field
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import acts, card, caught_up, presses, spot
from tests.browser.support.pages import stop_clock, until
from tests.browser.support.shell import toast
from tests.browser.support.stacked_server import play
from tests.browser.support.touch import phone

BLACK = "thief crash lock chameleon red_minus yellow_500"
POSITION = {
    "rows": {
        "yellow": "green_1000+chameleon, green_50+chameleon, yellow_500+crash, yellow_200+crash",
        "blue": "yellow_minus+chameleon, blue_100, green_minus+chameleon",
    },
    "discards": "blue_100 blue_1000",
}
STOLEN = ("steal_stack", {"stack": 1})


@dataclass
class Case:
    """What Cleo means, and what Ben does meanwhile. Ben has the turn, unless `her_turn`."""

    kind: str
    fields: dict
    rival: tuple
    beaten: bool = False
    her_turn: bool = False
    spots: list = field(default_factory=list)
    """Her taps, if they are not the shortest way."""


PILE = ["hand:thief#0", "pile"]
CHAMELEON = {"card": "red_minus", "row": "blue"}
TAKING_ALONG = ["hand:chameleon#0", "hand:red_minus#0", "row:blue"]
CASES = {
    "a Thief, at the stack that is stolen": Case("steal_stack", {"stack": 1}, STOLEN, beaten=True),
    "a Thief, at its neighbour": Case("steal_stack", {"stack": 2}, STOLEN),
    "a Thief with a row to choose": Case(
        "steal_stack", {"stack": 5, "to_row": "red"}, ("steal_stack", {"stack": 5}), beaten=True
    ),
    "a Thief, at a discard that is stolen": Case(
        "steal_discard", {}, ("steal_discard", {}), beaten=True, spots=PILE
    ),
    "a Thief, at a discard that is covered": Case(
        "steal_discard", {}, ("discard", {"card": "green_50"}), beaten=True, spots=PILE
    ),
    "a Crash, at the stack that is stolen": Case("crash", {"stack": 1}, STOLEN, beaten=True),
    "a Crash, at the stack that is crashed": Case(
        "crash", {"stack": 1}, ("crash", {"stack": 1}), beaten=True
    ),
    "a Crash, as the chairs change": Case(
        "crash", {"stack": 2}, ("change_chairs", {}), beaten=True
    ),
    "a Crash, as the hands are passed": Case("crash", {"stack": 2}, ("pass_hands", {})),
    "a Lock, at the stack that is locked": Case(
        "lock", {"stack": 3}, ("lock", {"stack": 3}), beaten=True
    ),
    "a Lock, beyond the stack that is stolen": Case("lock", {"stack": 3}, STOLEN),
    "a Chameleon, as the chairs change": Case(
        "chameleon", CHAMELEON, ("change_chairs", {}), beaten=True, spots=TAKING_ALONG
    ),
    "a −200, as a stack is stolen": Case("minus", {}, STOLEN),
    "a ×3, at the stack that is stolen": Case(
        "triple", {"stack": 1}, STOLEN, beaten=True, her_turn=True
    ),
    "an Ask, as a stack is stolen": Case(
        "ask_colour", {"opponent": 1, "colour": "red"}, STOLEN, her_turn=True
    ),
}


class Table:
    """Cleo has a phone whose clock stands still, and Ben a bare socket."""

    def __init__(self, visitors, server, her_turn=False):
        hers, his = f"{BLACK} triple ask_colour", f"{BLACK} green_50 change_chairs pass_hands"
        names = ["Cleo", "Ben", "Ana", "Dan"] if her_turn else ["Ben", "Ana", "Cleo", "Dan"]
        hands = {"Cleo": hers, "Ben": his}
        hands = [hands.get(name, "lock lock thief thief crash crash stop") for name in names]
        clients = server.deal(names, hands=hands, **POSITION)
        self.host, self.ben = clients[0], clients[names.index("Ben")]
        self.page = phone(visitors, clients[names.index("Cleo")])
        stop_clock(self.page)

    def deal_again(self):
        page, old = self.page, self.host.state["match"]
        self.host.do("end")
        self.host.do("start")
        self.ben.wait_state(lambda state: state["match"] not in (old, None))
        page.wire.wait_state(lambda state: state["match"] not in (old, None))
        caught_up(page, 0)
        page.clock.run_for(1500)
        page.locator(".toast").evaluate_all("(all) => all.forEach((each) => each.remove())")
        page.wire.sent.clear()


def interleave(table, case, moment, random):
    """Ben moves before this step of Cleo's play, where each tap is two steps: down, then up."""
    page, wanted = table.page, {"kind": case.kind, **case.fields}.items()
    meant = next(action for action in page.wire.state["legal"] if wanted <= action.items())
    taps = [f'[data-spot="{name}"]' for name in case.spots] or presses(page.wire.state, meant)
    # Only an Ask's colours are not on the screen from the start.
    points = [None if "colour:" in tap else page.finger.aim(tap).point for tap in taps]
    for step in range(2 * len(taps)):
        if step == moment:
            caught_up(page, play(table.ben, case.rival[0], **case.rival[1]))
            page.clock.run_for(random.randrange(20, 280))
        if step % 2:
            page.finger.up()
            if acts(page):
                break
            page.clock.run_for(random.randrange(200, 600))
        else:
            page.finger.point = points[step // 2] or page.finger.aim(taps[step // 2]).point
            page.finger.down()
    return meant, 2 * len(taps)


@pytest.mark.parametrize("name", CASES)
def test_a_play_is_what_was_meant_wherever_a_rival_cuts_in(visitors, server, name):
    case, random = CASES[name], Random(name)
    table = Table(visitors, server, case.her_turn)
    page, moment, steps = table.page, 0, 1
    while moment < steps:
        if moment:
            table.deal_again()
        meant, steps = interleave(table, case, moment, random)
        if case.rival[0] == "pass_hands":
            # Her Crash has gone, and another lies near its place. At most she loses a race.
            assert all(sent["seen"] == 0 for sent in page.wire.sent if sent["type"] == "act")
            assert acts(page) in ([], [meant])
        else:
            [sent] = until(page, lambda: acts(page))
            # A race that is lost ends at its first target, before any further choice.
            assert sent == meant or (case.beaten and sent["stack"] == meant["stack"]), moment
            expect(page.get_by_role("dialog")).to_have_count(0)
        if case.beaten:
            expect(toast(page, "Ben was")).to_be_visible()
            assert page.wire.state["version"] == 1
        moment += 1


def drag(page, source, target, meanwhile=lambda: None):
    finger = page.finger
    start, end = finger.aim(source).point, finger.aim(target).point
    finger.point = start
    finger.down()
    finger.move({"x": start["x"], "y": start["y"] - 90})
    expect(page.locator(".dragged")).to_have_count(1)
    meanwhile()
    finger.move(end)
    finger.up()
    expect(page.locator(".dragged")).to_have_count(0)


def test_a_card_is_dragged_to_its_target_or_put_back_or_beaten_on_the_way(visitors, server):
    table = Table(visitors, server)
    page = table.page
    thief, crash = '[data-spot="hand:thief#0"]', '[data-spot="hand:crash#0"]'

    drag(page, crash, ".ar-dock")
    expect(card(page, "crash")).to_have_attribute("aria-pressed", "false")

    def ben_steals_it():
        caught_up(page, play(table.ben, "steal_stack", stack=1))
        page.clock.run_for(1500)

    drag(page, thief, '[data-spot="stack:1"]', ben_steals_it)
    expect(toast(page, "Ben was")).to_be_visible()
    page.clock.run_for(1500)

    drag(page, crash, '[data-spot="stack:2"]')
    expect(spot(page, "stack:2")).to_contain_text("cancelled")
    assert [(act["kind"], act["stack"]) for act in acts(page)] == [("steal_stack", 1), ("crash", 2)]
