"""From the home page or an invitation to a seat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.pages import HOME_NETWORK
from tests.browser.support.shell import button, names, toast


def invited(visitors, table, name):
    page = visitors.page()
    page.goto(table["url"])
    page.get_by_label("Your name").fill(name)
    return page


@pytest.mark.parametrize("game", ["ARNE", "Rainbow"])
def test_a_game_against_bots_takes_a_name_and_one_tap(visitors, game):
    page = visitors.page()
    page.goto("/")
    page.get_by_label("Your name").fill("Zoé")
    button(page.get_by_role("region", name=game), "Play against bots").click()

    expect(page.locator(".table")).to_be_visible()
    state = page.wire.wait_state(lambda state: state["status"] == "playing")
    assert state["table"]["game"] == game.lower()
    assert [bool(seat["bot"]) for seat in state["seats"]] == [False, True, True]


def test_a_seat_takes_a_name_and_one_tap(visitors, server):
    page = invited(visitors, server.create(name="Ana"), "Ben")
    expect(page.get_by_text("Ana is at the table.")).to_be_visible()
    button(page, "Join").click()
    expect(page.get_by_text("Ana isn’t here. Within two minutes")).to_be_visible()
    assert page.wire.wait_state()["you"] == 1


def test_each_refusal_at_the_door_says_what_to_do(visitors, server):
    table = server.create(name="Ana", password="sesame")
    host = server.connect(table["code"], table["token"])
    page = invited(visitors, table, "")

    def refused(name, password, words):
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Password").fill(password)
        button(page, "Join").click()
        expect(page.get_by_role("alert")).to_contain_text(words)

    refused(" ", "", "Type your name")
    refused("Ben", "", "Ask the host for it")
    refused("Ben", "barley", "not the password")
    refused("ana", "sesame", "Choose another")
    expect(button(page, "That’s me: ask for my seat back")).to_be_visible()
    host.do("configure", locked=True)
    refused("Ben", "sesame", "unlock")


def test_a_class_that_mistypes_the_password_is_told_why_it_waits_and_how_long(new_server, visitors):
    server = new_server(rate_limits="on")
    table = server.create(name="Ana", password="sesame")
    for _ in range(10):
        server.http.post(
            f"/api/tables/{table['code']}/join", json={"name": "Ben", "password": "rye"}
        )
    page = invited(visitors, table, "Ben")
    page.get_by_label("Password").fill("sesame")
    button(page, "Join").click()
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"wrong passwords.* in \d+ s\."))


def test_a_latecomer_watches_and_plays_the_next_match(visitors, server):
    table = server.create(name="Ana", bots=["easy"])
    page = invited(visitors, table, "Ben")
    host = server.connect(table["code"], table["token"])
    host.do("start")

    button(page, "Join").click()
    expect(page.get_by_role("alert")).to_contain_text("You can watch")
    button(page, "Play the next match").click()
    expect(page.locator(".table")).to_be_visible()
    host.do("end")
    expect(button(page, "Keep watching")).to_be_visible()
    host.do("start")
    assert names(page.wire.wait_state(lambda state: state["you"] is not None))[-1] == "Ben"


def test_a_sloppy_code_or_a_pasted_link_finds_the_table(visitors, server):
    table = server.create()
    code, url = table["code"], table["url"]
    page = visitors.page()
    page.goto("/")
    misread = code.replace("0", "O").replace("1", "l").lower()
    for typed in (f" {misread[:5]} - {misread[5:]} ", f"Come to {url}.", f"{url}?utm_source=chat"):
        page.get_by_label("Enter the code or link").fill(typed)
        button(page, "Open").click()
        expect(button(page, "Join")).to_be_visible()
        expect(page).to_have_url(url)
        page.go_back()

    page.goto(f"/t/{misread}.")
    expect(page).to_have_url(url)
    page.goto("/t/0000000000")
    expect(page.get_by_role("heading", name="No table here")).to_be_visible()
    page.get_by_label("Enter the code or link").fill("123")
    button(page, "Open").click()
    expect(page.get_by_role("alert")).to_contain_text("ten letters and digits")


def test_home_lists_tables_to_resume_and_past_matches(visitors, server):
    host, _ = server.table("arne")
    match = host.state["match"]
    host.do("end")
    tables = [{"code": host.code, "token": host.token}, {"code": "0000000000", "token": "old"}]
    page = visitors.page(memory={"tables": tables})
    page.goto("/")
    past = page.get_by_role("link", name="Match stopped early")
    expect(past).to_have_attribute("href", f"/replay/{match}")
    page.get_by_role("link", name="match over").click()
    expect(button(page, "Rematch")).to_be_visible()


def test_a_server_with_a_password_asks_for_it(visitors, new_server):
    server = new_server(server_password="sesame")
    page = visitors.page(url=server.url)
    page.goto("/")
    page.get_by_label("Your name").fill("Zoé")
    button(page, "Play with friends").first.click()
    for password, words in (("barley", "takes a password"), ("sesame", "not the server’s")):
        asking = page.get_by_role("dialog").filter(has_text=words)
        asking.get_by_label("Password").fill(password)
        button(asking, "Continue").click()
    expect(button(page, "Start")).to_be_visible()


def test_the_language_follows_the_browser_and_a_switch_is_remembered(visitors):
    page = visitors.page(locale="fr-BE")
    page.goto("/")
    page.get_by_label("Votre prénom").fill("Zoé")
    button(page, "Langue").click()
    button(page, "English").click()
    expect(page.get_by_label("Your name")).to_have_value("Zoé")
    page.reload()
    expect(page.get_by_label("Your name")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_on_plain_http_copy_works_or_says_that_it_did_not(visitors, server):
    table = server.create()
    url = f"http://{HOME_NETWORK}:{server.port}"
    page = visitors.at_table(table["code"], table["token"], url=url)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    expect(page.get_by_text("this Wi-Fi only")).to_be_visible()

    button(page, "Copy link").click()
    expect(toast(page, "Link copied")).to_be_visible()
    button(page, "Chat").click()
    page.get_by_label("Message").press("ControlOrMeta+v")
    expect(page.get_by_label("Message")).to_have_value(f"{url}/t/{table['code']}")
    page.keyboard.press("Escape")

    page.evaluate("() => { document.execCommand = () => false; }")
    button(page, "Copy link").click()
    expect(toast(page, re.compile("link is selected"))).to_be_visible()
    assert page.evaluate("getSelection().toString()") == f"{url}/t/{table['code']}"


def test_a_locked_invitation_puts_asking_for_ones_seat_first(visitors, server):
    host, _ = server.table(start=False)
    host.do("configure", locked=True)
    page = visitors.page()
    page.goto(f"/t/{host.code}")
    page.get_by_label("Your name").fill("Zoé")
    expect(page.locator(".primary")).to_have_text("That’s me: ask for my seat back")
    expect(page.locator(".primary")).to_be_in_viewport(ratio=1)


def test_a_table_that_was_not_found_is_looked_for_again(visitors, server):
    table, page = server.create(), visitors.page(cached=False)
    page.clock.install()
    missing = server.http.get("/t/0000000000").text.replace("0000000000", table["code"])
    page.route(
        table["url"], lambda route: route.fulfill(body=missing, content_type="text/html"), times=1
    )
    page.goto(table["url"])
    expect(page.get_by_role("heading", name="No table here")).to_be_visible()
    page.clock.fast_forward(30_000)
    expect(button(page, "Join")).to_be_visible()
