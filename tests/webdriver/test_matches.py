"""In Firefox and in WebKit, a guest plays a match of each game through a restart of the server."""

from itertools import count
from random import Random

import pytest
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.support.arne_player import presses
from tests.browser.support.stacked_server import StackedServer
from tests.support.client import gathered
from tests.support.server import INSTANT
from tests.webdriver.browsers import Firefox, WebKit

RESTART_AT_MOVE = 4
COLLECT_ERRORS = """
    window.errors = [];
    console.error = (error) => errors.push(String(error));
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def browser(request):
    with request.param() as driver, driver.browser() as browser:
        browser.set_window_rect(width=500, height=800)
        yield browser


_OWN_TOKEN = """const [name, done] = arguments;
const request = { method: "POST", headers: { "Content-Type": "application/json" } };
request.body = JSON.stringify({ name });
fetch(`/api/tables/${location.pathname.slice(3)}/join`, request)
  .then((answer) => answer.json())
  .then((ticket) => done(ticket.token));"""


class Page:
    def __init__(self, browser, url):
        self.browser = browser
        moving = [ElementClickInterceptedException, StaleElementReferenceException]
        self._wait = WebDriverWait(browser, 30, poll_frequency=0.05, ignored_exceptions=moving)
        browser.get(url)
        browser.execute_script(COLLECT_ERRORS)

    def find(self, selector):
        return self._wait.until(lambda _: self.browser.find_element(By.CSS_SELECTOR, selector))

    def click(self, selector):
        usable = f"{selector}:not([aria-disabled=true], [data-kept], [data-resting], :disabled)"
        self._wait.until(lambda _: self.find(usable).click() or True, f"could not click {selector}")

    def wait_text(self, selector, text):
        self._wait.until(lambda _: text in self.find(selector).text, f"no {text!r} in {selector}")

    def join(self, name):
        """Returns a token for the same member, with which the test can follow their seat."""
        self.find("[autocomplete=nickname]").send_keys(name)
        self.click("form .primary")
        self.find(".lobby")
        return self.browser.execute_async_script(_OWN_TOKEN, name)


def play_match(browser, server, game, options, choose, selectors):
    """Zoé moves by clicks, and her rival over a socket. Returns her page and the last state."""
    made = server.create(game, options=options, timing=INSTANT | {"turn_ms": None})
    code = made["code"]
    # Cookies ignore the port, but each test's server has its own database, and knows nobody.
    page = Page(browser, f"{server.url}/t/{code}")
    tokens = [made["token"], page.join("Zoé")]
    clients = [server.connect(code, token) for token in tokens]
    gathered(clients)[0].do("start")
    for client in clients:
        client.wait_state(lambda state: state["status"] == "playing")

    version = -1
    for move in count():
        if move == RESTART_AT_MOVE:
            server.stop()
            page.wait_text(".status", "Reconnecting")
            server.start()
            clients = [server.connect(code, token) for token in tokens]
            page.find(".table:not([data-stopped])")
        state = clients[0].wait_state(lambda state, at=version: is_waiting(state, at))
        if state["status"] == "over":
            break
        version = state["version"]
        seats = [
            each.wait_state(lambda state, at=version: state["version"] >= at) for each in clients
        ]
        mover = next(seat for seat in seats if choose(seat))
        action = choose(mover)
        if mover is seats[-1]:
            for selector in selectors(mover, action):
                page.click(selector)
        else:
            clients[mover["you"]].do("act", action=action)

    assert move > 2 * RESTART_AT_MOVE
    assert browser.execute_script("return errors") == []
    return page, state


def is_waiting(state, after):
    """For a person, or for nothing more, at a version past this one."""
    if state["status"] != "playing":
        return state["status"] == "over"
    deciding = state["timer"]["mover"] is not None or state["timer"]["name"] == "challenge"
    return state["version"] > after and deciding


def test_arne(browser, new_server):
    def choose(state):
        moves = [action for action in state["legal"] if "turn" in action]
        return moves and Random(state["version"]).choice(moves)

    def selectors(state, action):
        board = f'.ar-board[data-version="{state["version"]}"]'
        return [f"{board} {selector}" for selector in presses(state, action)]

    # A short pile, since these browsers paint every move without a graphics card.
    server = new_server(kind=StackedServer)
    server.stack(
        hands=["red_50 ask_colour red_500 green_100", "blue_200 take_one triple blue_50 green_50"],
        rows={"red": "red_100", "blue": "blue_100"},
        draw_pile="blue_500 ask_colour red_200 blue_1000 red_x2 chameleon " * 2,
    )
    page, final = play_match(browser, server, "arne", {}, choose, selectors)
    page.wait_text(".sheet-head", "win")
    page.wait_text(".ar-result b", f"{max(final['scores']):,}")


def test_rainbow(browser, new_server):
    def choose(state):
        plain = ("honest", "believe", "decline")
        moves = [action for action in state["legal"] if action["kind"] in plain]
        return moves and Random(state["version"]).choice(moves)

    def selectors(state, action):
        place = (
            [f".rb-place[aria-keyshortcuts={'abcde'[action['place']]}]"]
            if "place" in action
            else []
        )
        at_once = action["kind"] == "honest" and all(a["kind"] != "bluff" for a in state["legal"])
        return place if at_once else [*place, f"[data-kind={action['kind']}]"]

    options = {"target": 1, "cards": 3, "colours": ["violet", "blue", "green", "yellow", "red"]}
    page, final = play_match(browser, new_server(), "rainbow", options, choose, selectors)
    page.wait_text(".rb-keeper", final["seats"][final["result"]["winners"][0]]["name"])
