"""Finding, erasing and rescuing people in the console."""

import httpx
from playwright.sync_api import expect

from engine import games
from tests.browser.support.console import check, signed_in
from tests.browser.support.shell import button
from tests.support.past import listed, store_at

GAME = games.names()[0]


def confirm(page, verb):
    button(page.get_by_role("dialog", name=verb), verb).click()


def join_in_a_browser(server, code, name):
    headers = {"Origin": server.url, "X-Tablee-Person": ""}
    url = f"{server.url}/api/tables/{code}/join"
    httpx.post(url, json={"name": name}, headers=headers, trust_env=False).raise_for_status()


def test_an_admin_finds_a_person_and_chooses_what_to_blank_while_the_chat_goes_on(visitors, server):
    host, _ = server.table(GAME, start=False)
    join_in_a_browser(server, host.code, "Rose 🌸")
    server.create(GAME, "Primrose")
    host.do("say", text="Hello <b>Rose</b>")
    host.do("say", text="A rose is a flower")
    page = signed_in(visitors, server, "/admin/people")
    page.get_by_label("Part of a name").fill("rosé")
    page.keyboard.press("Enter")
    expect(page.locator(".found bdi")).to_have_text(["Rose 🌸", "Primrose"])
    check(page)
    page.get_by_role("link", name="Rose 🌸").click()
    expect(page.locator(".rows")).to_contain_text("Player 0")
    check(page)

    button(page, "Erase Rose 🌸").dblclick()
    asking = page.get_by_role("dialog")
    expect(asking).to_contain_text("Hello <b>…</b>")
    asking.get_by_label("A rose is a flower").uncheck()
    expect(asking).to_contain_text("Stays as it is")
    expect(button(asking, "Erase")).to_be_enabled()
    check(page)
    host.do("say", text="Bye, Rose")
    confirm(page, "Erase")
    expect(asking.get_by_label("Bye, Rose")).to_be_checked()
    expect(asking.get_by_label("A rose is a flower")).not_to_be_checked()
    confirm(page, "Erase")

    expect(page.get_by_role("heading", name="People")).to_be_visible()
    said = server.rows(f"SELECT text FROM chat_lines WHERE table_code = '{host.code}' ORDER BY n")
    assert [text for (text,) in said] == ["Hello <b>…</b>", "A rose is a flower", "Bye, …"]
    assert server.rows("SELECT name FROM people WHERE name LIKE 'Rose%'") == []


def test_a_matchs_page_erases_one_player_and_not_their_namesake(visitors, server):
    store_at(server, rows := listed(8201, ("Ulysse", "Ulysse")))
    page = signed_in(visitors, server, f"/admin/matches/{rows[1].id}")
    button(page, "Erase Ulysse").last.click()
    confirm(page, "Erase")
    expect(page.locator(".seated bdi")).to_have_text(["Ulysse", "Anon 2"])


def test_an_admin_gives_a_member_a_key_and_the_table(visitors, server):
    host, _ = server.table(GAME, start=False)
    page = signed_in(visitors, server, f"/admin/tables/{host.code}")
    button(page, "Manage Player 1").click()
    check(page)
    button(page, "Give a key").click()
    confirm(page, "Give a key")
    expect(page.locator("dialog .qr")).to_be_visible()
    check(page)
    secret = page.locator("dialog input").input_value().partition(f"/t/{host.code}#key=")[2]
    arrival = server.http.post(f"/api/tables/{host.code}/arrive", json={"secret": secret})
    assert arrival.status_code == 201
    page.keyboard.press("Escape")

    button(page, "Manage Player 1").click()
    button(page, "Hand over the table").click()
    confirm(page, "Hand over the table")
    expect(page.locator(".seated li", has_text="Player 1")).to_contain_text("host")
    page.get_by_role("link", name="Upkeep").click()
    expect(page.locator(".log li").nth(0)).to_contain_text("Handed the table to member")
    expect(page.locator(".log li").nth(1)).to_contain_text("Gave a key to member")
