"""Plays a move as someone would who knows nothing but the rings on the board."""

from tests.browser.support.pages import until

_FIRST_RING = """async () => {
    await new Promise(requestAnimationFrame);
    // For a moment after a move, a button may still stand for what that move took away.
    if (document.querySelector("[data-kept], [data-resting]")) return null;
    return document.querySelector(".spotlight > div")?.getBoundingClientRect().toJSON();
}"""


def tap_what_is_lit(page, done):
    """Taps the first ring, wherever it is, until `done()`. No move takes more than four taps."""
    for _ in range(4):
        box = until(page, lambda: done() or page.evaluate(_FIRST_RING))
        if done():
            return
        page.mouse.click(box["x"] + min(box["width"] / 2, 15), box["y"] + box["height"] / 2)
        page.evaluate("new Promise((done) => setTimeout(done, 20))")
    assert done()
