"""The host's controls, in the lobby and in a match."""

from playwright.sync_api import expect

from tests.browser.support.shell import (
    NO_HURRY,
    TwoPlayerMatch,
    button,
    close_dialogs,
    from_menu,
    manage,
    names,
    toast,
)
from tests.support.client import play_out


def test_the_host_sets_up_the_table_from_the_lobby(visitors, server):
    table = server.create("arne", "Ana")
    page = visitors.at_table(table["code"], table["token"])
    expect(button(page, "Start")).to_have_accessible_description(
        "It takes 2 players. Invite someone, or add a bot."
    )
    ben = server.connect(table["code"], server.join(table["code"], "Ben", new=True))

    button(page, "Add a bot").click()
    bot = names(ben.wait_state(lambda state: len(state["seats"]) == 3))[2]
    manage(page, bot, "Remove from the table")
    ben.wait_state(lambda state: len(state["seats"]) == 2)
    manage(page, "Ben", "Move up a seat")
    manage(page, "Ben", "Let them go first")
    manage(page, "Ana", "Purple")
    close_dialogs(page)
    page.locator(".setup").get_by_label("Rainbow").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Rainbow")
    button(page, "Use this").click()
    button(page, "Options").click()
    page.get_by_role("spinbutton", name="Gold to win").fill("30")
    button(page, "Gold to win: more").click()
    page.get_by_label("No time limit").click()
    close_dialogs(page)
    button(page, "This table").click()
    page.get_by_label("Lock the table").click()
    page.get_by_label("Password", exact=True).fill("sesame")
    close_dialogs(page)

    state = ben.wait_state(lambda state: state["table"]["password"])
    settings = state["table"]
    assert names(state) == ["Ben", "Ana"]
    assert state["seats"][1]["colour"] == "purple"
    assert (settings["game"], settings["options"]["target"]) == ("rainbow", 31)
    assert (settings["pace"], settings["timing"]["turn_ms"]) == ("relaxed", None)
    assert (settings["first"], settings["locked"]) == (state["me"], True)

    button(page, "Options").click()
    page.get_by_label("No time limit").click()
    close_dialogs(page)
    settings = ben.wait_state(lambda state: state["table"]["timing"]["turn_ms"])["table"]
    assert settings["pace"] == "relaxed"
    manage(page, "Ben", "Make host")
    button(page.get_by_role("dialog"), "Make host").click()
    expect(page.get_by_text("Ben will start the match.")).to_be_visible()
    button(page, "Options").click()
    expect(page.get_by_label("No time limit")).to_be_disabled()


def test_the_host_runs_a_match_from_the_menu(visitors, plain_server):
    page = visitors.page()
    duel = TwoPlayerMatch(plain_server, page)
    cleo = plain_server.connect(duel.code, plain_server.join(duel.code, "Cléo", watch=True))

    from_menu(page, "Pause")
    cleo.wait_state(lambda state: state["paused"] == "host")
    button(page, "Resume").click()
    cleo.wait_state(lambda state: state["paused"] is None)

    from_menu(page, "Players")
    manage(page, "Ben", "Let a bot play for them")
    expect(page.get_by_text("on a break, a bot is playing")).to_be_visible()
    manage(page, "Ben", "Remove from the table")
    button(page, "Remove from the table").click()
    manage(page, "Cléo", "Give them Ben’s seat")
    assert duel.ben.wait_closed() == 4000
    cleo.wait_state(lambda state: state["you"] == 1)

    close_dialogs(page)
    from_menu(page, "This match", "End the match")
    button(page.get_by_role("dialog", name="End the match"), "End the match").click()
    expect(page.get_by_role("heading", name="Match stopped early")).to_be_visible()
    button(page, "Change game or seats").click()
    expect(button(page, "Start")).to_be_visible()


def test_a_player_takes_their_seat_back_in_one_tap(visitors, plain_server):
    page = visitors.page()
    duel = TwoPlayerMatch(plain_server, page)
    from_menu(page, "This match", "Let a bot play for me")
    duel.ben.wait_state(lambda state: state["seats"][0]["away"] == "held")
    button(page, "Take my seat back").click()
    duel.ben.wait_state(lambda state: state["seats"][0]["away"] is None)
    expect(page.locator(".banner")).to_have_count(0)


def test_rounds_end_on_a_sheet_and_the_match_on_a_winner_and_a_rematch(visitors, plain_server):
    page = visitors.page()
    duel = TwoPlayerMatch(plain_server, page, NO_HURRY | {"round_ms": 600_000})
    players = [duel.ana, duel.ben]
    play_out(players, until=lambda state: state["rounds"])
    expect(page.get_by_role("heading", name="End of round 1")).to_be_focused()
    button(page, "Ready").click()
    expect(page.get_by_text("Waiting for Ben.")).to_be_visible()
    duel.ben.do("ready")
    expect(page.locator(".sheet")).to_be_hidden()

    play_out(players)
    over = duel.ben.state
    winners = page.locator(".totals [data-won]")
    expect(winners.locator("bdi")).to_have_text([names(over)[n] for n in over["result"]["winners"]])
    expect(winners.first).to_contain_text("1 win")
    total = f"{max(over['scores']):,}".replace("-", "−")
    expect(winners.first.locator("td").last).to_have_text(total)
    replay = page.get_by_role("link", name="Watch the replay")
    expect(replay).to_have_attribute("href", f"/replay/{over['match']}")

    button(page, "Rematch").click()
    duel.ben.wait_state(lambda state: state["match"] != over["match"])
    expect(page.locator(".sheet")).to_be_hidden()


def test_chat_and_reactions_reach_the_table_until_the_host_turns_them_off(visitors, plain_server):
    page = visitors.page()
    duel = TwoPlayerMatch(plain_server, page)
    duel.ben.do("say", text="<i>hello</i>")
    expect(toast(page, "Ben: <i>hello</i>")).to_be_visible()

    button(page, "Chat, 1 unread").click()
    page.get_by_label("Message").fill("x" * 281)
    button(page, "Send").click()
    expect(toast(page, "at most 280")).to_be_visible()
    expect(page.get_by_label("Message")).to_have_value("x" * 281)
    page.get_by_label("Message").fill("Salut")
    button(page, "Send").click()
    button(page, "Well played!").click()
    expect(toast(page, "Ana: Well played!")).to_be_visible()

    from_menu(page, "This table")
    page.get_by_label("Chat and reactions").click()
    duel.ben.wait_state(lambda state: not state["table"]["chat"])
    page.reload()
    button(page, "Chat").click()
    said = ["Ben <i>hello</i>", "Ana Salut", "Ana Well played!"]
    expect(page.locator(".lines li")).to_have_text(said)
    expect(page.get_by_label("Message")).to_be_hidden()
