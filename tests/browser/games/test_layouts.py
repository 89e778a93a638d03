"""Late, crowded positions of both games, measured on screens from the smallest phone to 4K.

With TABLEE_TEST_PICTURES set to a folder, a picture of each is saved there.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import card, spot
from tests.browser.support.checks import layout_faults, legibility_faults
from tests.browser.support.stacked_server import CROWDED, LONG_NAMES
from tests.support.past import bearer

UPRIGHT = [(320, 568), (360, 560), (390, 844), (820, 1180)]
SIDEWAYS = [(640, 280), (780, 304), (932, 430), (1280, 720), (3840, 2160)]
SCREENS = UPRIGHT + SIDEWAYS
TVS = [(1920, 1080), (3840, 2160)]
SOFA_PX = 26
LARGE_PRINT = "(on) => document.documentElement.toggleAttribute('data-large-print', on)"
PAGE_SCROLLS = "document.documentElement.scrollHeight > innerHeight"

ARNE = {
    "least": {
        ".ar-stack .ar-card": ("width", 28),
        ".ar-stack [data-mark]": ("width", 12),
        ".ar-score": ("fontSize", 15),
    },
    "apart": {
        ".ar-board": ".ar-rows, .ar-pile, .ar-race, .ar-dock p, .ar-main, .ar-colours, .ar-hand",
        ".ar-row": ".ar-stack, .ar-head .badge, .ar-you, .ar-count, .ar-sum, .ar-score",
    },
    "whole": ".ar-stack, .ar-score, .ar-pile, .ar-race span, .ar-held, .ar-colours button",
}
RAINBOW = {
    "least": {
        ".rb-middle": ("width", 60),
        ".rb-place": ("width", 42),
        ".rb-pile b": ("fontSize", 12),
    },
    "apart": {
        ".table, .tv": ".rb-race, .rb-own, .rb-middle, .rb-caption > *, .rb-place, .rb-dock, .edge",
        ".rb-seat": ".badge, .rb-pile, .rb-purse, :is(.rb-won, .rb-whites) > :last-child",
    },
    "whole": ".rb-middle, .rb-caption > *, .rb-place, .rb-dock span, .rb-purse, .rb-goal",
}
FROM_A_SOFA = {
    "arne": ".ar-left b, .ar-count, .ar-score, .ar-dock p",
    "rainbow": ".rb-pile b, .rb-purse b, .rb-goal b, .rb-caption span",
}


@pytest.fixture
def survey(request):
    """Resizes a page to each screen, and checks what it `needs` there."""

    def survey(page, needs, screens=SCREENS, large=False, touched=True):
        page.evaluate(LARGE_PRINT, large)
        faults = {}
        for width, height in screens:
            page.set_viewport_size({"width": width, "height": height})
            name = f"{width}x{height}{'-large' * large}"
            found = legibility_faults(page, **needs)
            if folder := os.environ.get("TABLEE_TEST_PICTURES"):
                page.screenshot(path=Path(folder, f"{request.node.name}-{name}.png"))
            if not large and page.evaluate(PAGE_SCROLLS):
                found.append("the page scrolls")
            if found := found + (layout_faults(page) if touched else []):
                faults[name] = found
        assert not faults, "\n".join(f"{name}: {found}" for name, found in faults.items())

    return survey


def deal_arne(server, players):
    """With fewer players, the rows are longer."""
    rows = dict(list(CROWDED["rows"].items())[:players])
    if players == 2:
        rows = {colour: f"{stacks}, {stacks}" for colour, stacks in rows.items()}
    return server.deal(LONG_NAMES, **CROWDED | {"hands": CROWDED["hands"][:players], "rows": rows})


def deal_rainbow(server, players):
    won = ["blue 1, red 3 clover, yellow 2, green 1, violet 2"] * players
    return server.deal_rainbow(["indigo 2 leprechaun, red 1, red 1"] * players, won)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_arne_can_be_read_and_played_on_every_screen(visitors, server, survey, players):
    me, *_ = deal_arne(server, players)
    page = visitors.at_table(me.code, me.token, locale="de-DE")
    card(page, "crash").click()
    survey(page, ARNE)
    survey(page, ARNE, SCREENS[1:-1], large=True)


def test_an_asks_six_colours_and_my_own_row_are_in_sight_on_any_phone(visitors, server):
    me, *_ = deal_arne(server, 6)
    page = visitors.at_table(me.code, me.token, locale="de-DE")
    card(page, "ask_colour").click()
    spot(page, "row:blue").click()
    for large, (width, height) in [(False, (320, 568)), (False, (640, 280)), (True, (360, 640))]:
        page.evaluate(LARGE_PRINT, large)
        page.set_viewport_size({"width": width, "height": height})
        assert legibility_faults(page, **ARNE) == []
        for colour in CROWDED["rows"]:
            expect(spot(page, f"colour:{colour}")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("[data-own] .ar-score")).to_be_in_viewport(ratio=0.99)


def test_a_target_that_is_out_of_sight_is_scrolled_to(visitors, server):
    me, *_ = server.deal(hands=["lock"] * 6, rows={"purple": "purple_minus"})
    page = visitors.at_table(me.code, me.token, memory={"large_print": True})
    expect(spot(page, "stack:1")).not_to_be_in_viewport()
    card(page, "lock").click()
    expect(spot(page, "stack:1")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("players", [2, 10])
def test_rainbow_can_be_read_and_played_on_every_screen(visitors, server, survey, players):
    me, *_ = deal_rainbow(server, players)
    page = visitors.at_table(me.code, me.token, locale="de-DE")
    page.locator(".rb-place").first.click()
    survey(page, RAINBOW)
    survey(page, RAINBOW, SCREENS[1:-1], large=True)


@pytest.mark.parametrize("people", [3, 4])
def test_rainbow_can_be_read_on_a_shared_screen(visitors, server, survey, people):
    server.stack(piles=["indigo 2 leprechaun, red 1"] * people, won=["blue 1, red 3"] * people)
    made = server.create("rainbow", "Léa", timing={"turn_ms": None})
    me = server.connect(made["code"], made["token"])
    for name in LONG_NAMES[: people - 1]:
        me.do("add_companion", name=name)
    me.do("start")
    page = visitors.at_table(me.code, me.token, locale="de-DE")
    page.locator(".rb-place").first.click()
    survey(page, RAINBOW)
    survey(page, RAINBOW, UPRIGHT[2:], large=True)


@pytest.mark.parametrize(("game", "players"), [("arne", 6), ("rainbow", 4), ("rainbow", 10)])
def test_what_decides_a_round_can_be_read_from_a_sofa(visitors, server, survey, game, players):
    me, *_ = (deal_arne if game == "arne" else deal_rainbow)(server, players)
    tv = visitors.page(locale="de-DE")
    tv.goto("/tv")
    expect(tv.locator(".tv-code")).not_to_be_empty()
    code = tv.locator(".tv-code").inner_text()
    server.http.post(f"/api/tables/{me.code}/tvs", json={"code": code}, headers=bearer(me.token))
    tv.locator(".board > *").wait_for()
    needs = ARNE if game == "arne" else RAINBOW
    for width, height in TVS:
        least = dict.fromkeys(FROM_A_SOFA[game].split(", "), ("fontSize", SOFA_PX * height / 1080))
        survey(tv, needs | {"least": least}, [(width, height)], touched=False)


# How far apart the lightest and the darkest pixel of a picture are, from 0 to 255.
CONTRAST = """async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
    const greens = data.filter((_, at) => at % 4 === 1).sort();
    return greens.at(-1) - greens[0];
}"""


@pytest.mark.parametrize("game", ["arne", "rainbow"])
def test_words_stay_readable_in_a_browsers_forced_dark_mode(visitors, server, game):
    me, *_ = (deal_arne if game == "arne" else deal_rainbow)(server, 2)
    page = visitors.at_table(me.code, me.token, color_scheme="light", cached=False)
    page.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.reload()
    page.locator(".board button").first.wait_for()
    words = {"arne": '[data-spot="hand:triple#0"] text', "rainbow": ".rb-letter b"}[game]
    for selector in (".status", words):
        box = page.locator(selector).last.bounding_box()
        middle = box | {"y": box["y"] + box["height"] / 3, "height": box["height"] / 3}
        assert page.evaluate(CONTRAST, list(page.screenshot(clip=middle))) > 120, selector
