import html
import re

import pytest
import segno

from app.web.languages import preferred_language
from tests.support.web_server import ADMIN_TOKEN, WebServer


def meta(page, name):
    return html.unescape(re.search(rf'property="{name}" content="([^"]*)"', page.text)[1])


@pytest.mark.parametrize("path", ["/", "/t/0000000000", "/learn/arne", "/replay/ab", "/tv"])
async def test_a_page_gives_a_cookie_and_renews_one_that_it_does_not_know(tables, path):
    async with WebServer(tables) as web:
        first = await web.http.get(path)
        later = await web.http.get(path, headers={"Cookie": "tablee_device=unknown"})
    assert len(first.cookies["tablee_device"]) >= 32
    assert later.cookies["tablee_device"] == "unknown"
    assert "private" in later.headers["cache-control"]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-BE,fr;q=0.9,en;q=0.8", "fr"),
        ("ja, FR;q=0.7, en;q=0.3", "fr"),
        ("fr;q=0.2, en-US", "en"),
        ("fr, en", "fr"),
        ("fr;q=0", "en"),
        ("fr;q=nan, ;;,", "en"),
        ("ja", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_the_best_of_those_offered(header, language):
    assert preferred_language(header) == language


def test_a_page_is_in_the_browsers_language(server):
    page = server.http.get("/", headers={"accept-language": "fr-CA"})
    assert '<html lang="fr"' in page.text
    assert "Accept-Language" in page.headers["vary"]


def test_a_chat_app_gets_a_preview_and_takes_no_seat(server):
    table = server.create("arne", '"><b>Zoé</b>')
    before = server.http.get(f"/api/tables/{table['code']}").json()
    assert server.http.head(table["url"]).status_code == 200
    page = server.http.get(table["url"])

    assert meta(page, "og:title") == "Come and play ARNE"
    assert meta(page, "og:description").startswith('"><b>Zoé</b>')
    assert "<b>" not in page.text
    assert server.http.get(meta(page, "og:image")).content.startswith(b"\x89PNG")
    assert server.http.get(f"/api/tables/{table['code']}").json() == before


def test_the_preview_of_a_table_with_a_password_names_nobody(server):
    table = server.create("arne", "Zoé", password="sesame")
    assert "Zoé" not in server.http.get(table["url"]).text


@pytest.mark.parametrize(
    ("bots", "door", "told", "offered"),
    [
        (2, {}, "Ana, \\w+ and \\w+ are at the table", "Join"),
        (5, {}, "Every seat is taken", "Play the next match"),
        (0, {"knock": True}, "The host lets each newcomer in", "Join"),
        (0, {"locked": True}, "This table is locked", "Join"),
    ],
)
def test_an_invitation_says_how_things_stand_without_a_script(server, bots, door, told, offered):
    table = server.create("arne", "Ana", bots=["easy"] * bots)
    server.connect(table["code"], table["token"]).do("configure", **door)
    page = server.http.get(table["url"]).text

    assert re.search(told, re.sub("</?bdi>", "", page))
    assert re.search(r'name="join"[^>]*>([^<]*)', page)[1] == offered


def test_a_sloppy_code_gets_its_tables_page(server):
    table = server.create()
    page = server.http.get(f"/t/{table['code'].lower()}.?utm_source=chat")
    assert meta(page, "og:url") == table["url"]


@pytest.mark.parametrize("code", ["0000000000", "nonsense"])
def test_an_unknown_code_gets_a_page_rather_than_an_error(server, code):
    page = server.http.get(f"/t/{code}")
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert server.http.get(f"/t/{code}/qr.svg").status_code == 404


def test_the_qr_code_holds_the_tables_address(server):
    table = server.create()
    drawn = segno.make_qr(table["url"], error="m").svg_inline(border=3)
    modules = re.search(r'class="qrline"[^>]* d="([^"]+)"', drawn)[1]
    assert modules in server.http.get(f"{table['url']}/qr.svg").text


def test_the_manifest_has_icons_that_exist(server):
    icons = server.http.get("/manifest.webmanifest").json()["icons"]
    served = [server.http.get(icon["src"]).headers["content-type"] for icon in icons]
    assert served == ["image/svg+xml", "image/png"]


def test_under_a_sub_path_every_address_carries_it(new_server):
    server = new_server(public_url="https://example.test/cards")
    addresses = re.findall(r'(?:href|src)="([^"]*)"', server.http.get("/cards/").text)
    manifest = server.http.get("/cards/manifest.webmanifest").json()
    addresses += [manifest["start_url"], *(icon["src"] for icon in manifest["icons"])]
    assert len(addresses) > 10
    assert [address for address in addresses if not address.startswith("/cards/")] == []


@pytest.mark.parametrize("path", ["/tablée", "/tabl%C3%A9e/"])
async def test_a_sub_path_with_an_accent_is_served_and_spelt_as_a_browser_does(tables, path):
    async with WebServer(tables, public_url=f"http://example.test{path}") as web:
        page = await web.http.get("/tablée/")
        session = await web.http.post("/tablée/api/admin/session", json={"token": ADMIN_TOKEN})

    assert 'data-path="/tabl%C3%A9e"' in page.text
    assert "Path=/tabl%C3%A9e;" in session.headers["set-cookie"]
