"""What the table says: who is credited, what a message may cover, and when I am asked."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import card, caught_up
from tests.browser.support.pages import stop_clock, until
from tests.browser.support.shell import NO_HURRY, button
from tests.browser.support.stacked_server import play

COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
    };
"""


def sit(visitors, client, **options):
    page = visitors.at_table(client.code, client.token, **options)
    page.wire.wait_state()
    return page


def sent(page, kind):
    return [frame for frame in page.wire.sent if frame["type"] == kind]


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return min(a["y"] + a["height"], b["y"] + b["height"]) - max(a["y"], b["y"]) > 1


def test_a_bots_move_and_its_outcome_are_the_bots_even_after_a_reload(visitors, server):
    lea, _ = server.deal_rainbow(["red 1, blue 1", "blue 1, red 1"], won=["", ""])
    page = sit(visitors, lea)
    # Only her first turn runs out. Its outcome is told two seconds later, with no bot in sight.
    lea.do("configure", timing={"reveal_ms": 2000, "turn_ms": 200})
    expect(page.locator(".status")).to_contain_text("Léa’s bot")
    lea.do("configure", timing={"turn_ms": None})
    outcome = page.locator(".moves li", has_text=re.compile("Léa’s bot (misses|was right)"))
    expect(outcome).to_have_count(1)
    page.reload()
    expect(outcome).to_have_count(1)


def test_a_summary_leads_with_the_cost_and_leaves_the_board_clear(visitors, server):
    rows = {"blue": "blue_1000, blue_x2, blue_50, blue_100"}
    lea, tom = server.deal(hands=["crash crash crash", "stop"], rows=rows)
    page = sit(visitors, tom)
    table = page.url
    page.goto("/healthz")
    for stack in (1, 3, 4):
        play(lea, "crash", stack=stack)
    page.goto(table)
    recap = page.locator(".recap")
    expect(recap).to_have_text(
        "You missed 3 moves: −2,300 Léa crashes the blue 1000 on your row: −2,000"
    )
    assert not overlap(recap, page.locator(".board"))


@pytest.mark.parametrize("where", ["match", "banner", "lesson"])
def test_a_toast_covers_neither_the_board_nor_a_notice_that_waits(visitors, server, where):
    if where == "lesson":
        page = visitors.page()
        page.goto("/learn/arne")
        card(page, "red_100").click()
        page.locator('[data-spot="row:red"]').click()
    else:
        lea, tom = server.deal(hands=["red_50", "stop"])
        page = sit(visitors, tom)
        if where == "banner":
            lea.do("pause")
        lea.do("say", text="Hello")
    toast = page.locator(".toast")
    toast.wait_for()
    assert not any(overlap(toast, it) for it in page.locator(".board, .banner, .lesson-step").all())


@pytest.mark.parametrize("where", ["match", "lobby"])
def test_a_toast_makes_way_for_a_banner_that_comes_after_it(visitors, server, where):
    host, guest = server.table(start=where == "match", timing=NO_HURRY)
    page = sit(visitors, host)
    stop_clock(page)
    guest.do("say", text="Hello")
    toast = page.locator(".toast", has_text="Hello")
    toast.wait_for()
    if where == "match":
        host.do("pause")
    else:
        host.do("configure", knock=True)
        server.connect(host.code, server.join(host.code, "Olga"))
    expect(page.locator(".banner button").first).to_be_visible()
    assert not overlap(toast, page.locator(".banner"))


def test_news_about_me_speaks_to_me(visitors, server):
    lea, tom = server.deal(hands=["red_50", "stop"])
    own, other = sit(visitors, tom, size="desktop"), sit(visitors, lea)
    lea.do("pause")
    lea.do("hand_over", member=tom.state["me"])
    expect(own.locator(".toast")).to_have_text("You are now the host.")
    expect(other.locator(".toast")).to_have_text("Tom is now the host.")
    expect(other.locator(".banner")).to_have_text("You have paused the match.")
    own.reload()
    expect(own.locator(".lines li")).to_have_text(["You are now the host."])


def test_a_hint_goes_when_it_is_no_longer_true_or_would_hide_my_news(visitors, server):
    lea, tom = server.deal(hands=["blue_50 crash", "thief"], rows={"blue": "blue_1000"})
    page = sit(visitors, tom, memory={"hints": ["arne.black", "arne.standard"], "coach": True})
    stop_clock(page)
    caught_up(page, play(lea, "discard"))
    expect(page.locator(".hint")).to_contain_text("Want that discard?")
    caught_up(page, play(lea, "crash"))
    assert page.locator(".hint").count() == 0


def test_wait_just_after_a_window_closes_is_too_late(visitors, server):
    lea, tom = server.deal(hands=["red_50", "blue_50"], timing={"turn_ms": 60_000})
    page = sit(visitors, lea)
    caught_up(page, version := play(lea, "lay"))
    stop_clock(page)
    for client in (lea, tom):
        client.do("ready")
    caught_up(page, version + 1)
    page.keyboard.press("w")
    expect(page.locator(".toast")).to_contain_text("too late")
    assert tom.state["timer"]["stretchable"]


def test_i_am_asked_again_when_a_stack_that_i_let_pass_is_tripled(visitors, server):
    lea, tom = server.deal(hands=["blue_50 stop triple", "crash"], rows={"red": "red_500"})
    page = sit(visitors, tom, memory={"go_on.people": True})
    caught_up(page, play(lea, "discard"))
    button(page, "Go on").click()
    play(lea, "stop")
    until(page, lambda: len(sent(page, "ready")) == 2)
    lea.do("ready")
    caught_up(page, play(lea, "triple"))
    expect(button(page, "Go on")).to_have_attribute("aria-pressed", "false")


def test_of_two_tabs_the_last_used_makes_the_sounds_and_they_outlast_a_call(visitors, server):
    lea, tom = server.deal(hands=["crash crash", "stop"], rows={"blue": "blue_50, blue_100"})
    first = sit(visitors, tom, cached=False)
    first.context.add_init_script(COUNT_NOTES)
    first.reload()
    second = first.context.new_page()
    second.goto(first.url)
    for page in (first, second):
        page.locator(".status").click()
        until(page, lambda page=page: page.evaluate("audio.state") == "running")
    second.evaluate("audio.suspend()")
    second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    until(second, lambda: second.evaluate("audio.state") == "running")

    play(lea, "crash")
    for page in (first, second):
        expect(page.locator(".strip-news")).to_contain_text("crashes")
    assert [page.evaluate("notes") > 0 for page in (first, second)] == [False, True]
