"""Seasons, past tournaments, and the next meeting."""

import csv
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.club import NAMES, Club, champions_of, told_of
from tests.browser.support.pages import files_fetched
from tests.browser.support.shell import button, from_menu


def test_a_table_with_no_club_fetches_none_of_its_files(server, visitors):
    page = Club(server, NAMES[:6]).page(visitors, "Ana", cached=False)
    from_menu(page, "This table")
    expect(button(page, "Tournament")).to_be_visible()
    assert [url for url in files_fetched(page) if "club" in url] == []


def test_a_season_has_standings_and_then_a_champion_and_a_spreadsheet(plain_server, visitors):
    club = Club(plain_server, NAMES[:2])
    ana = club.page(visitors, "Ana")
    from_menu(ana, "This table", "Seasons and champions")
    button(ana, "Start a season").click()
    ana.get_by_label("Name of the season").fill("Winter <b>")
    ana.keyboard.press("Enter")
    expect(ana.locator(".competitions")).to_contain_text("Winter <b>")

    club.host.do("start_tournament", rounds=3)
    for n in (1, 2):
        club.play_round(n)
        club.tournament("between", n)
        if n == 2:
            club.join("Zoé", queue=True)
        club.host.do("next_round")
    club.play_round(3)
    best = club.tournament("over")["ranking"][0]["name"]
    champions = champions_of(club.tournament("over"))
    club.host.do("rematch")

    button(ana, "Standings").click()
    ranked, unranked = (ana.locator("dialog .ranking").nth(n) for n in (0, 1))
    expect(ranked.locator("li")).to_have_count(2)
    expect(ranked).to_contain_text("%")
    expect(unranked.locator("bdi")).to_have_text(["Zoé"])
    check_screen(ana)
    ana.keyboard.press("Escape")

    club.host.do("new_season", title="Spring")
    from_menu(ana, "This table", "Seasons and champions")
    expect(ana.get_by_role("button", name="Tournament 1")).to_contain_text(best)
    ana.get_by_role("button", name="Winter <b>").click()
    expect(ana.locator("dialog .champion")).to_have_text(told_of(champions, "Ana"))
    with ana.expect_download() as saving:
        button(ana, "Download as CSV").click()
    rows = list(csv.DictReader(saving.value.path().read_text("utf-8-sig").splitlines()))
    assert (rows[0]["rank"], rows[-1]["rank"], rows[-1]["name"]) == ("1", "", "Zoé")


def test_everyone_sees_the_next_meeting_in_their_own_zone(server, visitors):
    club = Club(server, NAMES[:1])
    year = datetime.now(UTC).year + 1
    ana = club.page(visitors, "Ana", timezone_id="Europe/Brussels")
    from_menu(ana, "This table", "Next meeting")
    ana.get_by_label("Date and time").fill(f"{year}-07-14T20:30")
    button(ana, "Set the date").click()
    expect(ana.locator(".meeting time")).to_contain_text("20:30")

    ben = visitors.page(timezone_id="America/New_York")
    ben.goto(f"/t/{club.code}")
    expect(ben.locator("time")).to_contain_text("14:30")
    with ben.expect_download() as saving:
        ben.get_by_role("link", name="Add to my calendar").click()
    assert f"DTSTART:{year}0714T183000Z" in saving.value.path().read_text()
    ben.get_by_label("Your name").fill("Ben")
    button(ben, "Join").click()
    ben.get_by_label("I’m coming").check()
    expect(ana.locator(".meeting")).to_contain_text("Ben is coming.")
    check_screen(ben)
    ben.goto("/")
    expect(ben.locator("[data-meeting]")).to_contain_text("14:30")
    expect(ben.locator("[data-meeting]")).to_contain_text("You’re coming")

    button(ana.locator(".meeting"), "Change").click()
    expect(ana.get_by_label("Date and time")).to_have_value(f"{year}-07-14T20:30")
    button(ana, "Cancel the meeting").click()
    expect(ana.locator(".meeting")).to_be_hidden()
