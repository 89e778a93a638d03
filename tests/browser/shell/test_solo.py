"""Playing alone: one tap deals a match, and all such matches share one table."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.shell import button, from_menu


@pytest.fixture
def page(visitors):
    page = visitors.page(memory={"name": "Zoé"})
    page.add_init_script(
        """new MutationObserver(() => { window.sawLobby ||= !!document.querySelector(".lobby"); })
            .observe(document, { childList: true, subtree: true });"""
    )
    page.goto("/")
    return page


def box(page, game):
    return page.get_by_role("region", name=game)


def dealt(page, tap):
    """The state of the match that this one tap deals."""
    before = page.wire.state and page.wire.state["match"]
    expect(tap).to_be_in_viewport(ratio=1)
    tap.click()
    state = page.wire.wait_state(lambda s: s["status"] == "playing" and s["match"] != before)
    expect(page.locator(".table")).to_be_visible()
    assert not page.evaluate("sawLobby")
    return state


def bots(state):
    return [seat["bot"] for seat in state["seats"] if seat["bot"]]


def choose(page, count, level):
    page.get_by_role("radio", name=f"{count}", exact=True).check()
    page.get_by_role("radio", name=level).check()


def end(page):
    from_menu(page, "This match", "End the match")
    button(page.get_by_role("dialog", name="End the match"), "End the match").click()
    expect(button(page, "Rematch")).to_be_visible()


def test_one_tap_deals_against_the_bots_last_chosen_always_at_the_same_table(page):
    button(box(page, "ARNE"), "2 bots · Easy").click()
    choose(page, 1, "Hard")
    check_screen(page)
    first = dealt(page, button(page, "Play"))
    assert bots(first) == ["hard"]
    end(page)

    from_menu(page, "Home")
    other = dealt(page, button(box(page, "Rainbow"), "Play against bots"))
    assert (other["table"]["game"], bots(other)) == ("rainbow", ["easy", "easy"])
    end(page)

    page.goto("/")
    expect(button(box(page, "ARNE"), "1 bot · Hard")).to_be_visible()
    expect(page.locator(".tables")).to_have_count(0)
    again = dealt(page, button(box(page, "ARNE"), "Play against bots"))
    assert (again["table"]["game"], bots(again)) == ("arne", ["hard"])
    assert first["table"]["code"] == other["table"]["code"] == again["table"]["code"]


def test_opponents_are_changed_from_the_result(page):
    dealt(page, button(box(page, "Rainbow"), "Play against bots"))
    end(page)
    check_screen(page)
    button(page, "Change opponents").click()
    choose(page, 3, "Expert")
    assert bots(dealt(page, button(page, "Play"))) == ["expert"] * 3


def test_an_unfinished_match_is_resumed_and_is_ended_only_after_a_question(page):
    match = dealt(page, button(box(page, "ARNE"), "Play against bots"))["match"]
    from_menu(page, "Home")
    button(box(page, "ARNE"), "Back to my match").click()
    from_menu(page, "Home")

    button(box(page, "Rainbow"), "Play against bots").click()

    expect(button(page, "Finish this one")).to_be_visible()
    assert (page.wire.state["match"], page.wire.state["status"]) == (match, "playing")
    assert dealt(page, button(page, "New match"))["table"]["game"] == "rainbow"


def test_a_table_that_a_friend_has_joined_is_no_longer_for_solo_play(page, server):
    code = dealt(page, button(box(page, "ARNE"), "Play against bots"))["table"]["code"]
    from_menu(page, "Home")
    expect(page.locator(".home")).to_be_visible()
    server.connect(code, server.join(code, "Ben", watch=True)).wait_state()

    # This home page was drawn before Ben came.
    button(box(page, "Rainbow"), "Play against bots").click()
    expect(page.locator(".ar-board")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.goto("/")
    expect(page.locator(".tables a")).to_have_count(1)
    assert dealt(page, button(box(page, "Rainbow"), "Play against bots"))["table"]["code"] != code


def test_each_games_button_is_on_the_first_screen_of_someone_with_many_tables(visitors, server):
    page = visitors.page(memory={"tables": [server.create(name="Ana") for _ in range(3)]})
    page.goto("/")
    expect(page.get_by_text("More tables")).to_be_visible()
    for game in ("ARNE", "Rainbow"):
        expect(button(box(page, game), "Play against bots")).to_be_in_viewport(ratio=1)
    check_screen(page)
