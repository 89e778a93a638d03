"""A ping with `seen` and `think_ms` asks the page whether its player was quicker than a rival."""

import pytest

from tests.browser.support.pages import until
from tests.browser.support.shell import SocketProxy, TwoPlayerMatch

HOUR_MS = 3_600_000
HIDE_THE_TAB = "Object.defineProperty(document, 'hidden', { value: true })"
ASK_AS_THE_FINGER_LIFTS = """
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            const data = JSON.stringify({ type: "ping", n: 1001, seen: 0, think_ms: 0 });
            const ask = () => this.dispatchEvent(new MessageEvent("message", { data }));
            addEventListener("pointerup", ask);
        }
    };
"""


@pytest.fixture
def page(visitors):
    return visitors.page(has_touch=True, routed=True)


@pytest.fixture
def proxy(page, plain_server):
    proxy = SocketProxy(page)
    TwoPlayerMatch(plain_server, page)
    proxy.lose(inward=False)
    return proxy


def pongs(proxy):
    """Those that answer the test's pings, which are numbered from 1001."""
    return [frame["n"] for frame in proxy.said if frame["type"] == "pong" and frame["n"] > 1000]


def test_it_is_answered_at_once_if_the_time_has_passed_or_the_version_is_unknown(page, proxy):
    proxy.tell(type="ping", n=1001, seen=0, think_ms=HOUR_MS)
    proxy.tell(type="ping", n=1002, seen=0, think_ms=1)
    proxy.tell(type="ping", n=1003, seen=9, think_ms=HOUR_MS)
    until(page, lambda: 1003 in pongs(proxy))
    assert pongs(proxy) == [1002, 1003]


def test_a_hidden_tab_answers_at_once(page, proxy):
    page.evaluate(HIDE_THE_TAB)
    proxy.tell(type="ping", n=1001, seen=0, think_ms=HOUR_MS)
    assert until(page, lambda: pongs(proxy)) == [1001]


def test_no_press_after_the_answer_claims_to_be_quicker(page, proxy):
    think_ms = page.evaluate("performance.now()") + 200
    proxy.tell(type="ping", n=1001, seen=0, think_ms=think_ms)
    until(page, lambda: pongs(proxy))
    page.keyboard.press("p")
    assert proxy.acts(1)[0]["think_ms"] >= think_ms


def test_a_tap_that_has_lifted_goes_out_before_the_answer(visitors, plain_server):
    page = visitors.page(has_touch=True)
    page.add_init_script(ASK_AS_THE_FINGER_LIFTS)
    TwoPlayerMatch(plain_server, page).move.tap()

    def sent():
        return [f["type"] for f in page.wire.sent if f["type"] == "act" or f.get("n") == 1001]

    until(page, lambda: len(sent()) == 2)
    assert sent() == ["act", "pong"]
