"""The small dialogs and the banners fit every screen, and are accessible too."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.checks import check_screen, layout_faults
from tests.browser.support.shell import NO_HURRY, button, close_dialogs, from_menu


def test_each_dialog_of_a_match(visitors, server):
    host, _ = server.table(timing=NO_HURRY)
    page = visitors.at_table(host.code, host.token)

    for path in (
        ["This match"],
        ["This match", "Was the deal fair?"],
        ["This match", "End the match"],
        ["Players"],
        ["Players", "Manage Player 1"],
        ["This table"],
        ["My settings"],
        ["Me"],
    ):
        from_menu(page, *path)
        title = path[-1].removeprefix("Manage ")
        expect(page.get_by_role("dialog", name=title, exact=True)).to_be_visible()
        check_screen(page)
        close_dialogs(page)

    button(page, "Chat").click()
    assert page.locator("dialog .chat").bounding_box()["height"] == pytest.approx(340)


@pytest.mark.parametrize(
    ("game", "players", "race"), [("arne", 6, ".ar-races"), ("rainbow", 10, ".rb-dock")]
)
def test_banners_come_one_at_a_time_cover_no_control_and_move_no_race(
    visitors, server, game, players, race
):
    host, guest, *_ = server.table(game, players, timing=NO_HURRY)
    page = visitors.at_table(host.code, host.token)
    place = page.locator(race).bounding_box()
    guest.close()
    host.wait_state(lambda state: not state["seats"][1]["connected"])

    host.do("pause")
    host.do("hold", member=0)
    server.join(host.code, "Player 1", claim=True)

    banner = page.locator(".banner")
    expect(banner.get_by_role("button")).to_have_text(["Hand it back", "Refuse"])
    check_screen(page)
    for answer in ("Refuse", "Resume", "Take my seat back"):
        expect(button(banner, answer)).to_be_visible()
        assert layout_faults(page) == []
        assert page.locator(race).bounding_box() == place
        button(banner, answer).click()
    expect(banner).to_have_count(0)
