"""Retakes the README's screenshots from real matches: `.venv/bin/python -m scripts.screenshots`.

Each run has a new deal, so look at the pictures before committing them.
"""

from base64 import b64decode
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import expect, sync_playwright

from tests.browser.support.pages import PATIENCE_MS, Visitors, launch, until
from tests.support.client import Client
from tests.support.server import Server

State = dict[str, Any]

IMAGES = Path(__file__).parents[1] / "docs/images"
NAMES = ("Léa", "Sam", "Mamie", "Noor")
TIMING = {"react_ms": 0, "reveal_ms": 0, "round_ms": 0, "challenge_ms": 60_000}

SHOTS = {"phone": 2, "desktop": 1}
"""The sizes, each with its pixel density."""


def offered(state: State, kind: str) -> bool:
    return any(action["kind"] == kind for action in state["legal"])


def arne_moment(state: State) -> bool:
    return int(state["version"]) > 55 and offered(state, "lay")


def rainbow_moment(state: State) -> bool:
    return int(state["version"]) > 45 and offered(state, "challenge")


MOMENTS = {"arne": arne_moment, "rainbow": rainbow_moment}
FAVOURITES = {"lay": 8, "believe": 8, "bluff": 3, "chameleon": 3}
"""Moves that fill the table are likelier than the rest."""


def step(players: list[Client], state: State, rng: Random) -> State:
    """One move, or the end of one pause, or a new match if this one is over."""
    host, at = players[0], (state["match"], state["version"])
    if state["status"] != "playing":
        host.do("start")
    else:
        for player in players:
            own = player.wait_state(lambda own: own["match"] == at[0] and own["version"] >= at[1])
            if own["you"] == state["timer"]["mover"] or offered(own, "believe"):
                weights = [FAVOURITES.get(action["kind"], 1) for action in own["legal"]]
                player.command("act", action=rng.choices(own["legal"], weights)[0])
                break
    return dict(host.wait_state(lambda new: (new["match"], new["version"]) != at))


def settle(page: Any) -> None:
    """Until the last reaction has come and gone, by when the last move's marks have too."""
    until(page, lambda: any("laugh" in str(frame.get("lines")) for frame in page.wire.received))
    page.wait_for_timeout(500)
    expect(page.locator(".toast")).to_have_count(0, timeout=PATIENCE_MS)


def photograph(server: Server, visitors: Visitors, game: str) -> None:
    table = server.create(game, NAMES[0], timing=TIMING)
    code, token = table["code"], table["token"]
    tokens = [token, *(server.join(code, name) for name in NAMES[1:])]
    players = [server.connect(code, each) for each in tokens]
    pages = {
        size: visitors.at_table(
            code,
            token,
            size,
            device_scale_factor=density,
            has_touch=size == "phone",
        )
        for size, density in SHOTS.items()
    }
    state, rng = players[0].wait_state(), Random(1)
    while not MOMENTS[game](state):
        state = step(players, state, rng)
    players[2].do("say", text="I’m watching you, Sam.")
    players[1].do("react", reaction="laugh")
    for size, page in pages.items():
        settle(page)
        # Playwright offers no WebP, which is a fifth of the size.
        width, height = page.viewport_size.values()
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": SHOTS[size]}
        devtools = page.context.new_cdp_session(page)
        shot = devtools.send(
            "Page.captureScreenshot", {"format": "webp", "quality": 82, "clip": clip}
        )
        path = IMAGES / f"{game}-{size}.webp"
        path.write_bytes(b64decode(shot["data"]))
        print(path)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for game in MOMENTS:
            with Visitors(browser, server.url) as visitors:
                photograph(server, visitors, game)


if __name__ == "__main__":
    main()
