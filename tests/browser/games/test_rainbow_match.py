"""Whole matches of Rainbow, in real pages against a real server."""

from playwright.sync_api import expect

OPTIONS = {"preview": True, "colours": ["violet", "blue", "green", "yellow", "red"]}
TIMING = {"reveal_ms": 20, "challenge_ms": 600_000, "round_ms": 600_000, "turn_ms": None}


def events(page, kind):
    told = [event for frame in page.wire.received for event in frame.get("events", ())]
    return [event for event in told if event["kind"] == kind]


def true_place(page, state):
    """From the preview, which stays good as long as nobody swaps or shuffles."""
    line = events(page, "line_shown")[-1]["line"]
    return line.index(state["view"]["public"]["card"]["colour"])


def kinds(state):
    return {action["kind"] for action in state["legal"]}


def next_to_decide(page, after):
    """The first state past this version that waits for a person."""

    def waits(state):
        phase = state["view"] and state["view"]["public"]["phase"]
        return state["version"] > after and phase in ("turn", "power", "challenge", "round", "over")

    return page.wire.wait_state(waits)


def test_three_browsers_play_to_the_end_with_a_caught_bluff_and_a_wrong_challenge(server, visitors):
    made = server.create("rainbow", "Ana", options=OPTIONS | {"target": 1}, timing=TIMING)
    tokens = [made["token"], *(server.join(made["code"], name) for name in ("Bo", "Cy"))]
    pages = [visitors.at_table(made["code"], token) for token in tokens]
    pages[0].get_by_role("button", name="Start").click()

    bluffs, version = ["lie", "truth"], -1
    while (state := next_to_decide(pages[0], version))["status"] != "over":
        version, view = state["version"], state["view"]["public"]
        if view["phase"] == "round":
            for page in pages:
                page.get_by_role("button", name="Ready").click()
            continue
        page = pages[(view["active"] + (view["phase"] == "challenge")) % 3]
        state = next_to_decide(page, version - 1)
        expect(page.locator("[data-resting]")).to_have_count(0)
        if view["phase"] == "turn":
            bluff = bluffs.pop(0) if bluffs and "bluff" in kinds(state) else None
            place = (true_place(page, state) + (bluff == "lie")) % 5
            page.locator(".rb-place").nth(place).click()
            if "bluff" not in kinds(state):
                continue
            label = "Bluff" if bluff else "Turn it over"
        elif view["phase"] == "challenge":
            label = "Challenge!"
        else:
            label = "Play again" if "play_again" in kinds(state) and not bluffs else "No thanks"
        page.get_by_role("button", name=label, exact=True).click()

    unmasked = state["view"]["public"]["bluffs"]
    assert [(each["true"], each["challenger"] is None) for each in unmasked] == [
        (False, False),
        (True, False),
    ]
    winner = state["seats"][state["result"]["winners"][0]]["name"]
    for page in pages:
        expect(page.get_by_text(f"{winner} is Keeper of the Golden Cauldron")).to_be_visible()
        expect(page.get_by_text("Nobody got away with a lie.")).to_be_visible()
    [(total,)] = server.rows(
        "select sum(score) from round_scores where match_id = ?", state["match"]
    )
    assert total == sum(state["scores"])


def tab_to(page, control):
    """Moves on with Tab until this control, once it can be used, has the focus. Then presses it."""
    expect(control).to_be_enabled()
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError("Tab never reaches it")


def test_a_whole_match_by_keyboard_alone(server, visitors):
    made = server.create("rainbow", "Ana", options=OPTIONS | {"target": 22}, timing=TIMING)
    rival = server.connect(made["code"], server.join(made["code"], "Bo"))
    page = visitors.at_table(made["code"], made["token"])
    tab_to(page, page.get_by_role("button", name="Start"))

    version = -1
    while (state := next_to_decide(page, version))["status"] != "over":
        version, view = state["version"], state["view"]["public"]
        expect(page.locator("[data-resting]")).to_have_count(0)
        if view["phase"] == "round":
            rival.do("ready")
            tab_to(page, page.get_by_role("button", name="Ready"))
        elif "honest" in kinds(state):
            expect(page.locator(".rb-place").first).to_be_enabled()
            page.keyboard.press("abcde"[true_place(page, state)])
            if "bluff" in kinds(state):
                page.keyboard.press("Enter")
        elif "challenge" in kinds(state):
            expect(page.locator("[data-kind=challenge]")).to_be_enabled()
            page.keyboard.press("y" if events(page, "challenged") else "x")
        elif state["legal"]:
            tab_to(page, page.get_by_role("button", name="No thanks"))
        else:
            theirs = rival.wait_state(lambda state, at=version: state["version"] == at)
            action = theirs["legal"][-1]  # A bluff if it may, and never a power.
            if "place" in action:
                action = action | {"place": true_place(page, state)}
            rival.do("act", action=action)

    expect(page.locator(".rb-keeper")).to_be_visible()
    assert events(page, "challenged")
    assert events(page, "believed")
    assert not [frame for frame in page.wire.received if frame["type"] == "refused"]


def test_r18_a_reload_brings_back_nothing_of_a_line_that_was_shown(server, visitors):
    made = server.create("rainbow", options=OPTIONS, timing=TIMING)
    server.connect(made["code"], server.join(made["code"], "Bo"))
    page = visitors.at_table(made["code"], made["token"])
    page.get_by_role("button", name="Start").click()
    next_to_decide(page, 0)
    assert events(page, "line_shown")

    page.wire.received.clear()
    page.reload()
    expect(page.locator(".rb-place")).to_have_count(5)
    expect(page.locator(".rb-front *")).to_have_count(0)
    states = [frame for frame in page.wire.received if frame["type"] == "state"]
    assert states
    assert all(s["view"]["public"]["line"] == [None] * 5 and not s["events"] for s in states)
