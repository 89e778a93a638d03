"""What a page asks the server for."""

import re

import pytest
from playwright.sync_api import expect

from engine import games
from tests.browser.support.pages import files_fetched, until
from tests.browser.support.shell import NO_HURRY, button, names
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
    loaded = set(re.findall(r"/(arne|rainbow)/\w+\.(?:js|css|json)", first))
    assert loaded == (set() if kind == "home" else {"rainbow"})
    assert set(re.findall(r"/(\w\w)\.json", first)) == {"de"}
    assert ("room.css" in first) == (kind in ("invitation", "table"))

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


@pytest.mark.parametrize("file", ["arne/game.js", "lobby_and_match.js"])
def test_a_match_that_starts_before_a_script_has_loaded_is_shown_once_it_has(
    visitors, server, file
):
    host, guest = server.table(start=False, timing=NO_HURRY)
    page, held = visitors.page(memory={"tables": [{"code": guest.code, "token": guest.token}]}), []
    page.route(f"**/{file}", lambda route: held.append(route))
    page.goto(f"/t/{guest.code}", wait_until="commit")
    page.wire.wait_state()
    host.do("start")
    page.wire.wait_state(lambda state: state["status"] == "playing")

    until(page, lambda: held)[0].continue_()

    expect(page.locator(".table")).to_be_visible()


def test_once_the_lobby_shows_neither_a_menu_nor_the_match_needs_a_file(visitors, server):
    host, guest = server.table(start=False, timing=NO_HURRY)
    page = visitors.at_table(guest.code, guest.token, cached=False)
    page.route(re.compile(r"\.(js|css)\b"), lambda route: route.abort())

    button(page, "Menu").click()
    button(page.get_by_role("dialog"), "This table").click()
    expect(page.get_by_role("dialog", name="This table")).to_be_visible()
    host.do("start")

    expect(page.locator(".table")).to_be_visible()


def test_the_home_page_loads_a_game_when_its_rules_are_asked_for(visitors):
    page = visitors.page()
    page.goto("/")
    button(page, "Rainbow: the rules").dblclick()
    expect(page.get_by_role("dialog", name="Rainbow: the rules")).to_have_count(1)


@pytest.mark.parametrize("game", games.names())
def test_a_first_visit_from_the_invitation_to_the_board_makes_few_requests(visitors, server, game):
    made = server.create(game, timing=NO_HURRY)
    host = server.connect(made["code"], made["token"])
    page, asked = visitors.page(memory={"name": "Zoé"}, cached=False), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(made["url"], wait_until="networkidle")
    invitation = len(asked)
    button(page, "Join").click()
    page.locator(".lobby").wait_for()
    host.do("start")
    page.locator(".table").wait_for()
    print(f"{invitation} requests for the invitation, and {len(asked)} up to the board")
    assert len(asked) <= 25, asked


def refuse(page, file, times=None):
    """Answers as a tunnel does when it gets too many requests."""
    refused = []

    def answer(route):
        refused.append(route.fulfill(status=429, body="Too many requests"))

    page.route(re.compile(re.escape(file)), answer, times=times)
    return refused


@pytest.mark.parametrize(
    "file",
    [
        *("shell/main.js", "early.js", "shell/en.json", "entrance.css", "room.css"),
        *("lobby_and_match.js", "arne/game.js", "arne/game.css", "arne/en.json"),
        *("presets.json", "/static/"),
    ],
)
def test_a_file_that_fails_at_first_is_tried_again(visitors, server, file):
    page, loads = visitors.page(cached=False), []
    page.on("load", loads.append)
    refused = refuse(page, file, times=6 if file == "/static/" else 2)
    page.goto(server.create()["url"])
    page.get_by_label("Your name").fill("Zoé")
    button(page, "Join").click()

    expect(page.locator(".lobby .panels")).to_have_css("display", re.compile("grid|flex"))
    expect(page.locator("body")).to_have_css("margin", "0px")
    expect(page.locator(".presets button")).to_have_count(4)
    assert (names(page.wire.state), len(loads), bool(refused)) == (["Ana", "Zoé"], 1, True)
    visitors.errors = [line for line in visitors.errors if "429" not in line]


@pytest.mark.parametrize(
    ("path", "file", "drawn"),
    [
        ("/", "shell/main.js", "header button"),
        ("/", "shell/en.json", "header button"),
        ("/", "entrance.css", "header button"),
        ("/tv", "tv/en.json", ".tv-code"),
        ("/admin", "admin/main.js", "input"),
    ],
)
def test_a_file_that_keeps_failing_is_explained(visitors, path, file, drawn):
    page = visitors.page(cached=False)
    refuse(page, file)
    page.goto(path)
    expect(page.get_by_text("Part of this page could not be loaded")).to_be_in_viewport()
    expect(page.locator("#early")).to_have_count(0)

    page.unroute(re.compile(re.escape(file)))
    with page.expect_navigation():
        button(page, "Try again").click()

    expect(page.locator(drawn).first).to_be_visible()
    expect(page.get_by_text("could not be loaded")).to_have_count(0)
    visitors.errors = [line for line in visitors.errors if file not in line]


def test_a_game_whose_modules_cannot_be_bundled_uses_the_same_shell(visitors, server):
    page = visitors.page(cached=False)
    body = 'import * as words from "../shell/words.js"; export default words.t("retry");'
    script = {"body": body, "content_type": "text/javascript"}
    page.route("**/other/game.js", lambda route: route.fulfill(**script))
    page.goto("/")
    expect(button(page, "Language")).to_be_visible()
    load = "import(`/static/${document.documentElement.dataset.build}/other/game.js`)"
    assert page.evaluate(f"{load}.then((game) => game.default)") == "Try again"
