"""Plays ARNE on a real page as a person does, by tapping or by keys."""

from playwright.sync_api import expect

from tests.browser.support.pages import until


def spot(page, name):
    return page.locator(f'[data-spot="{name}"]')


def card(page, name):
    return spot(page, f"hand:{name}#0")


def caught_up(page, version):
    expect(page.locator(".ar-board")).to_have_attribute("data-version", str(version))


def acts(page):
    return [frame["action"] for frame in page.wire.sent if frame["type"] == "act"]


def is_awaited(state):
    return state["status"] == "playing" and state["timer"]["mover"] == state["you"]


def presses(state, action):
    """The selectors of what a person presses, in order, to play this action."""
    kind = action["kind"]
    rows = {row["owner"]: row["colour"] for row in state["view"]["public"]["rows"]}
    match action:
        case {"kind": "steal_discard" | "stop"}:
            return [f"[data-race={kind}]"]
        case {"kind": "give", "cards": [one, other]} if _has_a_choice(state):
            spots = [f"hand:{one}#0", f"hand:{other}#{int(one == other)}", None]
        case {"kind": "give" | "end_turn" | "pass"}:
            spots = [None]
        case {"kind": "discard"}:
            spots = [f"hand:{action['card']}#0", "pile"]
        case {"kind": "steal_stack", "stack": stack}:
            ways = [each for each in state["legal"] if each["kind"] == kind]
            spots = ["hand:thief#0", f"stack:{stack}"]
            if sum(way["stack"] == stack for way in ways) > 1:
                spots.append(f"row:{action['to_row']}")
        case {"card": name}:
            spots = [f"hand:{name}#0", f"row:{action.get('row', name.split('_')[0])}"]
        case {"stack": stack}:
            spots = [f"hand:{kind}#0", f"stack:{stack}"]
        case {"opponent": opponent}:
            spots = [f"hand:{kind}#0", f"row:{rows[opponent]}"]
            if "colour" in action and state["view"]["public"]["variant"] == "standard":
                spots[1:] = [*spots[1:] * (len(rows) > 2), f"colour:{action['colour']}"]
        case _:
            spots = [f"hand:{kind}#0", None]
    return [f'[data-spot="{name}"]:not([data-gone] *)' if name else ".ar-main" for name in spots]


def _has_a_choice(state):
    return sum(action["kind"] == "give" for action in state["legal"]) > 1


def click(page, selector):
    page.locator(selector).click()


def type_towards(page, selector):
    """Arrow keys until the focus is there, then Enter; or the button's own key, if it has one."""
    target = page.locator(selector)
    if key := target.get_attribute("aria-keyshortcuts"):
        expect(target).to_be_enabled()
        return page.keyboard.press(key)
    for _ in range(40):
        if target.evaluate("(element) => element === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"the arrow keys never reach {selector}")


def perform(page, action, press=click):
    """Plays an action through the page, and checks that it is the one that was sent and taken."""
    state, before = page.wire.state, len(acts(page))
    caught_up(page, state["version"])
    selectors = presses(state, action)
    # For a moment after a move, a button may still stand for what that move took away.
    expect(page.locator(f"{selectors[0]}[data-kept], [data-resting]")).to_have_count(0)
    for selector in selectors:
        press(page, selector)
    assert until(page, lambda: acts(page)[before:]) == [action]
    return page.wire.wait_state(lambda new: new["version"] > state["version"])["version"]
