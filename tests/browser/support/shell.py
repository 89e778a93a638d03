"""Locators and set-ups that the tests of the shell share."""

import json

from tests.browser.support.pages import until
from tests.support.server import INSTANT

NO_HURRY = INSTANT | {"turn_ms": None}
TWO_SHORT_ROUNDS = {"rounds": 2, "first_game": True}
"""ARNE's options, for tests of what comes after a round."""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def toast(page, text):
    return page.locator(".toast", has_text=text)


def from_menu(page, *path):
    """Opens the menu, and presses each of these buttons in turn."""
    button(page, "Menu").click()
    for name in path:
        button(page.locator("dialog[open]").last, name).click()


def close_dialogs(page):
    while page.locator("dialog[open]").count():
        page.keyboard.press("Escape")


def manage(page, person, deed):
    """In the lobby, or with the menu's Players open."""
    button(page, f"Manage {person}").click()
    button(page.get_by_role("dialog", name=person), deed).click()


def preset(page, name):
    return page.locator(".presets button", has_text=name)


def names(state):
    return [seat["name"] for seat in state["seats"]]


class TwoPlayerMatch:
    """On a `PlainServer`. Ana, the host, is in a browser and moves first. Ben is on a socket."""

    def __init__(self, server, page, timing=NO_HURRY):
        table = server.create("arne", "Ana", timing=timing, options=TWO_SHORT_ROUNDS)
        self.page, self.code, self.token = page, table["code"], table["token"]
        self.ben = server.connect(self.code, server.join(self.code, "Ben"))
        self.ana = server.connect(self.code, self.token)
        """Ana's seat again, for a test to move without her page."""
        self.ben.wait_state()
        self.ana.do("configure", first=self.ana.wait_state()["me"])
        self.ana.do("start")
        self.ben.wait_state(lambda state: state["status"] == "playing")

        # As if she had joined in this tab, which works even with storage blocked.
        visit = json.dumps({"visit": {"code": self.code, "token": self.token}})
        page.add_init_script(
            f"if (!window.name) {{ window.name = 'Ana'; history.replaceState({visit}, ''); }}"
        )
        page.goto(f"/t/{self.code}")
        self.status = page.locator(".status")
        self.move = button(page, "Move 0")
        self.move.wait_for()

    def move_without_page(self):
        """Returns the version that it led to."""
        state = self.ana.wait_state(lambda state: state["legal"])
        return self.ana.do("act", action=state["legal"][0])["version"]


class SocketProxy:
    """Sits between a `routed` page and the server, and can lose what either of them says."""

    def __init__(self, page):
        self.said = []
        """What the page sent, lost or not."""
        self.sockets = []
        self._page, self._mute, self._deaf = page, [], []
        page.on_socket = self._join

    def _join(self, near):
        far = near.connect_to_server()
        self.sockets.append(near)

        def outward(text):
            self.said.append(json.loads(text))
            if near not in self._mute:
                far.send(text)

        near.on_message(outward)
        far.on_message(lambda text: near in self._deaf or near.send(text))

    def lose(self, *, outward=True, inward=True):
        """From now on, on the present socket, and with no close frame."""
        self._mute += self.sockets[-1:] * outward
        self._deaf += self.sockets[-1:] * inward

    def tell(self, **frame):
        self.sockets[-1].send(json.dumps(frame))

    def acts(self, count):
        def sent():
            found = [frame for frame in self.said if frame["type"] == "act"]
            return len(found) >= count and found

        return until(self._page, sent)
