"""What the shell does around any game's board."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.pages import until
from tests.browser.support.shell import (
    NO_HURRY,
    SocketProxy,
    TwoPlayerMatch,
    button,
    from_menu,
    toast,
)
from tests.browser.support.touch import Finger

LIGHTNESS = """(element) => {
    const [red, green, blue] = getComputedStyle(element).backgroundColor.match(/\\d+/g);
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
}"""
COUNT_SIGNALS = """
    window.signals = { notes: 0, buzzes: 0, locks: 0 };
    OscillatorNode.prototype.start = () => signals.notes++;
    OscillatorNode.prototype.stop = () => {};
    navigator.vibrate = () => signals.buzzes++;
    navigator.wakeLock.request = async () => {
        signals.locks++;
        return { released: false, release() {} };
    };
"""


def test_a_move_is_timed_from_the_first_frame_of_its_version(visitors, plain_server):
    page = visitors.page()
    duel = TwoPlayerMatch(plain_server, page)
    shown = page.evaluate("performance.now()")
    # The same version comes again, with news of the table alone.
    duel.ana.do("pause")
    duel.ana.do("resume")
    expect(page.locator("[data-stopped]")).to_have_count(0)
    waited = page.evaluate("performance.now()") - shown
    duel.move.click()

    (act,) = until(page, lambda: [frame for frame in page.wire.sent if frame["type"] == "act"])
    assert act["seen"] == 0
    assert waited < act["think_ms"] < page.evaluate("performance.now()")
    assert any(frame["type"] == "pong" for frame in page.wire.sent)


def test_a_tap_that_is_overtaken_by_a_move_does_nothing_and_says_so(visitors, plain_server):
    page = visitors.page(routed=True)
    line = SocketProxy(page)
    duel = TwoPlayerMatch(plain_server, page)
    duel.move.hover()
    page.mouse.down()
    line.tell(**duel.ana.wait_state(lambda state: state["legal"]) | {"version": 7})
    expect(duel.status).to_have_text("Version 7")
    page.mouse.up()

    expect(toast(page, "The table changed as you tapped")).to_be_visible()
    from_menu(page, "Pause")
    duel.ben.wait_state(lambda state: state["paused"] == "host")
    assert [frame for frame in line.said if frame["type"] == "act"] == []


def test_any_games_button_outlives_the_move_that_took_it_away(visitors, plain_server):
    page = visitors.page(has_touch=True)
    duel = TwoPlayerMatch(plain_server, page)
    aimed_at = page.wire.wait_state()["legal"][0]
    finger = Finger(page).aim("[aria-keyshortcuts=p]")
    finger.down()
    duel.move_without_page()
    expect(duel.move).to_have_attribute("data-kept", "")
    finger.up()

    (act,) = until(page, lambda: [frame for frame in page.wire.sent if frame["type"] == "act"])
    assert (act["action"], act["seen"]) == (aimed_at, 0)
    expect(page.locator(".toast")).to_be_visible()
    expect(page.locator("[data-kept], [data-gone]")).to_have_count(0)


def test_a_lost_race_gets_a_photo_finish_and_notices_are_shown(visitors, plain_server):
    page = visitors.page(routed=True)
    line = SocketProxy(page)
    duel = TwoPlayerMatch(plain_server, page)
    line.lose(inward=False)
    page.keyboard.press("p")
    (act,) = line.acts(1)
    line.tell(type="refused", id=act["id"], code="beaten", values={"by": 1, "margin_ms": 38})
    expect(toast(page, "Ben was 38 ms quicker")).to_be_visible()

    line.tell(type="notice", code="won_race", by=1, margin_ms=12)
    expect(toast(page, "You were 12 ms quicker than Ben")).to_be_visible()

    line.tell(type="notice", code="storage_paused")
    expect(duel.status).to_contain_text("can’t save just now")
    line.tell(type="notice", code="admin", text="Back at <b>ten</b>")
    expect(page.locator(".banner")).to_contain_text("Back at <b>ten</b>")


def test_my_turn_shows_without_colour_and_in_the_title_and_is_heard_unless_muted(
    visitors, plain_server
):
    page = visitors.page()
    page.add_init_script(COUNT_SIGNALS)
    duel = TwoPlayerMatch(plain_server, page)
    bar = page.locator(".bar")
    expect(page).to_have_title("▶ Your turn · Tablée")
    mine = bar.evaluate(LIGHTNESS)
    from_menu(page, "Pause")
    expect(page).to_have_title("ARNE · Tablée")
    assert mine - bar.evaluate(LIGHTNESS) > 0.5

    def signals_on_my_turn():
        duel.ana.do("pause")
        expect(page).to_have_title("ARNE · Tablée")
        page.evaluate("signals.notes = signals.buzzes = 0")
        duel.ana.do("resume")
        expect(page).to_have_title("▶ Your turn · Tablée")
        return page.evaluate("signals")

    until(page, lambda: signals_on_my_turn() == {"notes": 6, "buzzes": 1, "locks": 1})
    from_menu(page, "My settings")
    page.get_by_label("Sound and vibration").click()
    assert signals_on_my_turn() == {"notes": 0, "buzzes": 0, "locks": 1}


@pytest.mark.parametrize("minutes", [-10, 10])
def test_the_countdown_is_right_on_a_device_whose_clock_is_wrong(visitors, plain_server, minutes):
    page = visitors.page()
    page.add_init_script(f"const now = Date.now; Date.now = () => now() + {minutes} * 60_000;")
    TwoPlayerMatch(plain_server, page, NO_HURRY | {"turn_ms": 90_000})
    left = page.wire.wait_state()["timer"]["left_ms"] / 1000
    shown, drained, age = page.locator(".clock circle + circle").evaluate(
        """(arc) => [
            Number(arc.closest(".clock").textContent),
            -parseFloat(getComputedStyle(arc).strokeDashoffset),
            performance.now() / 1000,
        ]"""
    )
    assert left - age <= shown <= left + 1
    assert left - age <= 90 * (1 - drained) <= left + 1


def test_each_event_is_listed_and_spoken_once_and_a_new_language_keeps_the_list(
    visitors, plain_server
):
    page = visitors.page()
    duel = TwoPlayerMatch(plain_server, page, NO_HURRY | {"react_ms": 600_000})
    page.evaluate(
        """() => {
            window.heard = [];
            const note = (change) => change.addedNodes.forEach((p) => heard.push(p.textContent));
            const listener = new MutationObserver((changes) => changes.forEach(note));
            listener.observe(document.querySelector(".spoken"), { childList: true });
        }"""
    )
    duel.move_without_page()
    events = duel.ana.wait_state(lambda state: state["version"] == 1)["events"]
    listed = " ".join(f"list:{event['kind']}" for event in events)
    duel.ana.do("pause")
    expect(duel.status).to_have_text("The match is paused.")
    heard = [text for text in page.evaluate("heard") if text.startswith("live:")]
    assert heard == [f"live:{event['kind']}" for event in events]

    from_menu(page, "My settings", "Français")
    expect(duel.status).to_have_text("La partie est en pause.")
    from_menu(page, "Cette partie", "Coups joués")
    expect(page.get_by_role("dialog").locator("li")).to_have_text([listed])
    assert len(page.wire.sockets) == 1


def test_on_a_phone_early_rounds_share_a_column_and_a_row_still_adds_up(visitors, plain_server):
    page = visitors.page(routed=True)
    line = SocketProxy(page)
    duel = TwoPlayerMatch(plain_server, page)
    state = duel.ana.wait_state(lambda state: state["timer"])
    sheet = {"rounds": [[100, 0], [-250, 0], [50, 0]], "scores": [-100, 0], "events": []}
    line.tell(**state | sheet | {"timer": state["timer"] | {"skippable": True}})
    expect(page.get_by_role("columnheader")).to_have_text(["Player", "R1–2", "R3", "Total"])
    expect(page.get_by_role("row", name="Ana").locator("td")).to_have_text(["−150", "50", "−100"])


def test_a_hint_comes_once_and_can_be_turned_off_where_it_is(visitors, plain_server):
    page = visitors.page(memory={"coach": True})
    TwoPlayerMatch(plain_server, page)
    expect(page.locator(".hint")).to_contain_text("Press a move.")
    page.reload()
    expect(button(page, "Move 0")).to_be_visible()
    expect(page.locator(".hint")).to_have_count(0)

    page.evaluate("localStorage.removeItem('tablee.hints')")
    page.reload()
    button(page, "No more tips").click()
    from_menu(page, "My settings")
    expect(page.get_by_label("Tips for beginners")).not_to_be_checked()


def test_focus_and_typing_survive_what_others_do_in_the_lobby(visitors, server):
    host, guest = server.table("rainbow", start=False)
    page = visitors.at_table(host.code, host.token)
    button(page, "Options").click()
    target = page.get_by_role("spinbutton", name="Gold to win")
    target.fill("7")
    guest.do("pick_colour", colour="teal")
    server.join(host.code, "Cléo")
    expect(page.locator(".people")).to_contain_text("Cléo")
    expect(target).to_be_focused()
    expect(target).to_have_value("7")


def test_a_shared_win_speaks_to_each_winner(visitors, plain_server):
    page = visitors.page(routed=True)
    proxy = SocketProxy(page)
    match = TwoPlayerMatch(plain_server, page)
    playing = match.ana.wait_state(lambda state: state["status"] == "playing")
    result = {"ending": "finished", "winners": [0, 1], "seed": "00"}

    proxy.lose()
    proxy.tell(**playing | {"status": "over", "timer": None, "events": [], "result": result})

    expect(page.locator("#sheet-title")).to_have_text("You share the win with Ben!")
