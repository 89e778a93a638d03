"""Layout and accessibility checks that every screen must pass."""

from functools import cache
from pathlib import Path

import pytest

from tests.browser.support.pages import SIZES, resize

TARGET_PX = 44

_AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
_LAYOUT = Path(__file__).with_name("layout.js")
_LEGIBLE = Path(__file__).with_name("legible.js")


@cache
def _source(path):
    return path.read_text(encoding="utf-8")


def layout_faults(page):
    """Sideways scroll, and controls that are off screen, covered, or too small for a finger."""
    return page.evaluate(f"({_source(_LAYOUT).rstrip().removesuffix(';')})", TARGET_PX)


def legibility_faults(page, least, apart, whole):
    """What is too small, overlapped or cut off.

    `least` maps a selector to a measure and its least value, such as `("width", 60)`. `apart` maps
    a selector to the parts in it that must not overlap. `whole` selects what must not be cut.
    """
    script = f"({_source(_LEGIBLE).rstrip().removesuffix(';')})"
    return page.evaluate(script, {"least": least, "apart": apart, "whole": whole})


def axe_faults(page):
    """What axe-core finds against WCAG 2.2 AA and its own best practices."""
    if not _AXE.exists():
        pytest.skip("no axe-core: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_source(_AXE)} }}")
    # The points that float beside a score fade out, so their contrast depends on the moment.
    found = page.evaluate(
        """async () => (await axe.run({ exclude: [".points"] }, {
            preload: false,
            resultTypes: ["violations"],
            rules: { "target-size": { enabled: true } },
        })).violations"""
    )
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in found
        for node in violation["nodes"]
        # ARNE's rows scroll under the player's own. `layout_faults` checks their reach.
        if not ("data-spot" in node["html"] and "partially obscured" in node["failureSummary"])
    ]


def check_layout(page, also=lambda size: []):
    """The layout at each of the five sizes, and whatever faults `also` finds there."""
    before = page.viewport_size
    for size in SIZES:
        resize(page, size)
        faults = layout_faults(page) + also(size)
        assert not faults, f"{size}: {faults}"
    page.set_viewport_size(before)


def check_screen(page):
    """The layout at each size, and axe-core at the smallest and the largest."""
    check_layout(page, lambda size: axe_faults(page) if size in ("small phone", "desktop") else [])


def check_text(page):
    """The layout at the present size, and that no text is cut or runs out of its box."""
    spilling = page.evaluate(
        """() => [...document.querySelectorAll("button, a, label, h1, h2, h3, .status, .caption")]
            .filter((each) => each.checkVisibility() && !each.closest(".sr-only, [inert]"))
            .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth)
            .map((each) => each.textContent)"""
    )
    assert layout_faults(page) + spilling == []
