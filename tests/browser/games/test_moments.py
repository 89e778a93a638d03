"""Beats and the ending of a match, on a phone and on the TV."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import caught_up
from tests.browser.support.checks import check_screen
from tests.browser.support.pages import until
from tests.browser.support.stacked_server import play
from tests.browser.support.tv import check_tv, paired_tv

ROWS = {"red": "red_100", "blue": "blue_1000, blue_50"}

# A beat soon goes, so it is measured as it arrives.
WATCH = """() => {
    window.beats = [];
    const board = document.querySelector(".board").getBoundingClientRect();
    new MutationObserver((changes) => {
        for (const beat of changes.flatMap((change) => [...change.addedNodes])) {
            if (!beat.matches?.(".beat")) continue;
            const box = beat.getBoundingClientRect();
            const outlines = [...document.querySelectorAll(".beat-outline")];
            const effects = [beat, ...outlines]
                .flatMap((each) => each.getAnimations({ subtree: true }).map((it) => it.effect));
            const ownKeys = ["offset", "computedOffset", "easing", "composite"];
            const keys = effects.flatMap((effect) => effect.getKeyframes().flatMap(Object.keys));
            beats.push({
                text: beat.textContent,
                clear: box.height > 0 && (box.bottom <= board.top + 1 || box.top >= board.bottom),
                takes_taps: [beat, ...outlines]
                    .some((each) => getComputedStyle(each).pointerEvents !== "none"),
                outlined: outlines
                    .map((each) => `${each.parentNode.dataset.seat} ${each.dataset.tone}`),
                animated: [...new Set(keys)].filter((key) => !ownKeys.includes(key)).sort(),
                ms: beat.getAnimations()[0].effect.getTiming().duration,
                spoken: [...document.querySelectorAll(".spoken p")].map((each) => each.textContent),
            });
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""


def watching(visitors, client, **options):
    page = visitors.at_table(client.code, client.token, **options)
    page.locator("[data-seat]").first.wait_for()
    page.evaluate(WATCH)
    return page


def beat(page, number=0):
    return until(page, lambda: page.evaluate("beats")[number:])[0]


@pytest.mark.parametrize(
    ("motion", "animated"), [("no-preference", ["opacity", "transform"]), ("reduce", [])]
)
def test_a_crash_is_a_beat_as_big_as_its_cost_and_clear_of_the_board(
    visitors, server, motion, animated
):
    lea, tom = server.deal(hands=["crash crash", "stop"], rows=ROWS)
    page = watching(visitors, tom, reduced_motion=motion)
    play(lea, "crash", stack=2)
    big = beat(page)
    play(lea, "crash", stack=3)
    small = beat(page, 1)

    assert all(words in big["text"] for words in ("Crash!", "Tom−1,000", "Léa takes the lead!"))
    assert (big["clear"], big["takes_taps"], big["animated"]) == (True, False, animated)
    assert sorted(big["outlined"]) == ["0 plain", "1 bad"]
    assert [sum(word in line for line in big["spoken"]) for word in ("crash", "lead")] == [1, 1]
    assert small["ms"] < big["ms"]
    assert "lead" not in small["text"]
    expect(page.locator(".beat, .beat-outline")).to_have_count(0)
    # The strip keeps what cost most, rather than what came last.
    expect(page.locator(".strip-news")).to_contain_text("−1,000")


@pytest.mark.parametrize(
    ("card", "kind", "title"),
    [
        ("thief", "steal_stack", "Stolen!"),
        ("lock", "lock", "Locked!"),
        ("change_chairs", "change_chairs", "Change chairs!"),
    ],
)
def test_each_big_move_has_its_own_beat_on_the_tv(visitors, server, card, kind, title):
    rows = {"red": "red_100+crash", "blue": "red_1000+chameleon"}
    lea, _ = server.deal(hands=[card, "stop"], rows=rows)
    tv = paired_tv(server, visitors, lea)
    tv.evaluate(WATCH)
    play(lea, kind)
    assert (title in beat(tv)["text"], beat(tv)["clear"]) == (True, True)


def test_a_caught_bluff_is_a_beat_with_what_it_will_cost(visitors, server):
    lea, tom = server.deal_rainbow(["red 1, blue 1", "blue 1"], won=["green 3", "yellow 2"])
    page = watching(visitors, tom)
    play(lea, "bluff", place=3)
    play(tom, "challenge")
    caught = beat(page)
    assert all(words in caught["text"] for words in ("Bluff caught!", "Léa−3", "Tom+3"))
    assert sorted(caught["outlined"]) == ["0 bad", "1 good"]


@pytest.mark.parametrize("reloaded", [False, True])
def test_a_match_ends_on_the_move_that_decided_it_and_the_loser_gets_an_award(
    visitors, server, reloaded
):
    lea, tom = server.deal(hands=["crash red_50", ""], rows=ROWS, draw_pile="red_50")
    page = visitors.at_table(tom.code, tom.token)
    tv = paired_tv(server, visitors, lea)
    play(lea, "crash", stack=2)
    caught_up(page, play(lea, "lay"))
    for client in (tom, lea):
        client.do("ready")
    for client in (tom, lea):
        play(client, "pass")
    if reloaded:
        page.reload()

    expect(page.locator(".deciding")).to_contain_text("Léa crashes the blue 1000 on your row")
    expect(page.locator(".strip-news")).to_contain_text("Léa crashes")
    expect(page.locator(".podium > div")).to_have_text(["Léa150", "Tom50"])
    expect(page.locator(".awards li").first).to_contain_text("Still standing Tom")
    expect(page.locator(".totals + * .badge").first).to_have_text("Tom")
    check_screen(page)
    expect(tv.locator(".awards li")).to_have_count(2)
    check_tv(tv)

    page.goto(f"/replay/{tom.state['match']}")
    page.get_by_role("button", name="Step forward").click()
    expect(page.locator(".beat")).to_contain_text("Crash!")
    page.get_by_role("button", name="Replay").click()
    page.get_by_role("button", name="Was the deal fair?").click()
    expect(page.locator("code")).to_have_text([tom.state["seal"], tom.state["result"]["seed"]])


def test_the_tv_shows_how_a_round_adds_up(visitors, server):
    lea, _ = server.deal_rainbow(["violet 2", "blue 1"], won=["", ""])
    lea.do("configure", timing={"reveal_ms": 200, "round_ms": 600_000})
    tv = paired_tv(server, visitors, lea)
    play(lea, "honest", place=0)
    expect(tv.locator(".tv-sheet")).to_contain_text("Bonus")
    expect(tv.locator(".tv-sheet")).to_contain_text("+5")
    check_tv(tv)
