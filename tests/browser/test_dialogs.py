"""The small dialogs and the banners fit every screen, and are accessible too."""

from playwright.sync_api import expect

from tests.browser.checks import axe_faults, check_screen
from tests.browser.scenes import NO_HURRY, button, from_menu


def test_each_dialog_of_a_match(visitors, server):
    host, _ = server.table(timing=NO_HURRY)
    page = visitors.at_table(host.code, host.token)

    for entry in (
        "Was the deal fair?",
        "Move to another device",
        "End the match",
        "Manage Player 1",
    ):
        from_menu(page, entry)
        expect(page.get_by_role("dialog", name=entry.removeprefix("Manage "))).to_be_visible()
        check_screen(page)
        while page.get_by_role("dialog").count():
            page.keyboard.press("Escape")


def test_the_banners_of_a_held_seat_a_claim_and_a_pause(visitors, server):
    host, guest = server.table(timing=NO_HURRY)
    page = visitors.at_table(host.code, host.token)
    guest.close()
    host.wait_state(lambda state: not state["seats"][1]["connected"])

    server.join(host.code, "Player 1", claim=True)
    host.do("pause")
    host.do("hold", member=0)

    expect(button(page, "Take my seat back")).to_be_visible()
    remark = page.locator(".toasts").evaluate("toasts => toasts.getBoundingClientRect().y")
    for name in ("Take my seat back", "Resume", "Hand it back"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
        assert button(page, name).bounding_box()["y"] < remark - 40
    # They lie over the board on purpose, so its own controls are not checked here.
    assert axe_faults(page) == []
