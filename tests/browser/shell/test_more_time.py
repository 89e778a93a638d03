"""Asking for more time, and giving it, in real pages."""

from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.shell import button, from_menu, toast


def test_anyone_says_wait_once_and_the_host_lifts_one_players_limit(server, visitors):
    made = server.create("rainbow", "Léa")
    code = made["code"]
    host, mamie = (visitors.at_table(code, t) for t in (made["token"], server.join(code, "Mamie")))
    button(host, "Manage Mamie").click()
    button(host, "Let them go first").click()
    button(host, "Start").click()
    mamie.wire.wait_state(lambda state: state["timer"] and state["timer"]["mover"] == 1)

    button(mamie, "Wait!").click()
    expect(toast(host, "Mamie asks for more time.")).to_be_visible()
    expect(toast(mamie, "You ask for more time.")).to_be_visible()
    assert host.wire.state["timer"]["total_ms"] == 120_000
    check_screen(mamie)
    button(host, "Wait!").click(force=True)
    expect(toast(host, "More time has already been given.")).to_be_visible()

    from_menu(host, "Players", "Manage Mamie", "Lift their turn limit")
    expect(host.locator(".people li", has_text="Mamie")).to_contain_text("no turn limit")
    expect(mamie.locator(".wait")).to_be_hidden()
