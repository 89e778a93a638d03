"""What a page asks the server for."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.pages import files_fetched
from tests.browser.support.shell import NO_HURRY, button
from tests.support.past import bearer


@pytest.fixture(scope="module")
def host(server):
    """Of a Rainbow table, whose match has ended."""
    host, _ = server.table("rainbow", timing=NO_HURRY)
    host.do("end")
    return host


@pytest.mark.parametrize("kind", ["home", "invitation", "table", "tv", "replay"])
def test_a_page_loads_one_game_and_one_language_and_only_once(visitors, server, host, kind):
    memory = {"language": "de"}
    if kind == "tv":
        tv = server.http.post("/api/tvs", json={}).json()
        pairing = {"code": tv["code"]}
        server.http.post(f"/api/tables/{host.code}/tvs", json=pairing, headers=bearer(host.token))
        server.http.get(f"/api/tvs/{tv['code']}", headers=bearer(tv["token"]))
        memory["tv"] = {"code": host.code, "token": tv["token"]}
    elif kind != "invitation":
        memory["tables"] = [{"code": host.code, "token": host.token}]
    path, drawn = {
        "home": ("/", ".recent a"),
        "invitation": (f"/t/{host.code}", "header button"),
        "table": (f"/t/{host.code}", ".table"),
        "tv": ("/tv", ".tv-bar"),
        "replay": (f"/replay/{host.state['match']}", ".table"),
    }[kind]
    page = visitors.page(memory=memory, locale="fr-FR", cached=False)

    def visit():
        page.goto(path)
        page.locator(drawn).first.wait_for()

    visit()
    page.wait_for_load_state("networkidle")
    first = " ".join(files_fetched(page))
    games = set(re.findall(r"/(arne|rainbow)/\w+\.(?:js|css|json)", first))
    assert games == (set() if kind == "home" else {"rainbow"})
    assert set(re.findall(r"/(\w\w)\.json", first)) == {"de"}

    page.goto("about:blank")
    visit()
    assert [url for url in files_fetched(page) if "/static/" in url] == []


def test_a_lobby_loads_no_other_game_and_keeps_its_qr_code_and_manifest(visitors, server):
    table = server.create("rainbow")
    page = visitors.at_table(table["code"], table["token"], "desktop", cached=False)
    expect(page.get_by_role("radio", name="ARNE")).to_be_visible()
    manifest = "fetch(document.querySelector('[rel=manifest]').href).then((got) => got.text())"

    def fetched():
        expect(page.locator(".qr")).to_have_js_property("complete", True)
        page.evaluate(manifest)
        return " ".join(files_fetched(page))

    first = fetched()
    assert ("qr.svg" in first, "manifest" in first, "/arne/" in first) == (True, True, False)
    page.goto("about:blank")
    page.goto(table["url"])
    assert not re.findall(r"qr\.svg|manifest", fetched())


def test_a_match_that_starts_before_its_scripts_come_is_shown_once_they_do(visitors, server):
    host, guest = server.table(start=False, timing=NO_HURRY)
    page, held = visitors.page(memory={"tables": [{"code": guest.code, "token": guest.token}]}), []
    page.route("**/room/match/match.js", lambda route: held.append(route))
    page.goto(f"/t/{guest.code}", wait_until="commit")
    expect(page.locator(".lobby")).to_be_visible()
    host.do("start")
    page.wire.wait_state(lambda state: state["status"] == "playing")

    held[0].continue_()

    expect(page.locator(".table")).to_be_visible()


def test_the_home_page_loads_a_game_when_its_rules_are_asked_for(visitors):
    page = visitors.page()
    page.goto("/")
    button(page, "Rainbow: the rules").dblclick()
    expect(page.get_by_role("dialog", name="Rainbow: the rules")).to_have_count(1)
