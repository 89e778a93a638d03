"""Every screen of the shell, crowded and in French, which takes the most room."""

from playwright.sync_api import expect

from tests.browser.support.checks import axe_faults, check_screen, layout_faults
from tests.browser.support.shell import NO_HURRY, TWO_SHORT_ROUNDS, button
from tests.support.client import gathered, play_out

NAMES = ["W" * 24, "ليلى", "דוד", "👨‍👩‍👧‍👦", "<b>x</b>", "=1+1", "李雷", "Zoé", "O'Neil"]


def crowd(server, game, names, **settings):
    """Clients in seat order, Léa first."""
    table = server.create(game, "Léa", new=True, **settings)
    tokens = [table["token"], *(server.join(table["code"], name) for name in names)]
    return gathered([server.connect(table["code"], token) for token in tokens])


def check_dialog(page, opener):
    button(page, opener).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check_screen(page)
    page.keyboard.press("Escape")


def test_the_checks_notice_what_they_are_for(visitors):
    page = visitors.page()
    page.set_content(
        """<!doctype html><button style="width: 20px; height: 50px"></button>
        <button style="position: fixed; top: -90px; width: 50px; height: 50px">up</button>
        <p style="position: absolute; inset: 0; width: 500px; height: 90px; margin: 0"></p>"""
    )
    faults = " ".join(layout_faults(page) + axe_faults(page))
    for fault in ("sideways", "only 20 by 50", "off screen", "covered", "button-name"):
        assert fault in faults


def test_the_way_in(visitors, server):
    host, *_ = crowd(server, "rainbow", NAMES)
    page = visitors.page(locale="fr-FR", memory={"tables": [server.create()]})
    page.goto("/")
    expect(page.get_by_role("heading", name="Vos tables")).to_be_visible()
    check_screen(page)
    page.goto(f"/t/{host.code}")
    expect(button(page, "Jouer la prochaine partie")).to_be_visible()
    check_screen(page)
    page.goto("/t/0000000000")
    expect(page.get_by_role("heading", name="Table introuvable")).to_be_visible()
    check_screen(page)


def test_a_full_lobby_shows_names_as_typed(visitors, server):
    host, guest, *_ = crowd(server, "rainbow", NAMES)
    guest.do("say", text="W" * 280)
    page = visitors.at_table(host.code, host.token, locale="fr-FR")
    expect(page.locator(".people bdi")).to_have_text(["Léa", *NAMES])
    expect(button(page, "Copier le lien")).to_be_visible()
    check_screen(page)
    for opener in ("Discussion", "Options", "Cette table"):
        check_dialog(page, opener)


def test_a_spectators_wide_lobby_is_the_rooms_screen(visitors, server):
    host, *_ = crowd(server, "arne", NAMES[:3])
    page = visitors.at_table(host.code, server.join(host.code, "TV", watch=True), "desktop")
    qr = page.get_by_role("img", name="QR code")
    expect(qr).to_be_in_viewport(ratio=1)
    expect(qr).not_to_have_js_property("naturalWidth", 0)
    assert qr.bounding_box()["width"] > 250
    check_screen(page)


def test_the_menu_the_score_sheet_and_the_result(visitors, server):
    timing = NO_HURRY | {"round_ms": 600_000}
    players = crowd(server, "arne", NAMES[:3], timing=timing, options=TWO_SHORT_ROUNDS)
    host = players[0]
    page = visitors.page(
        locale="fr-FR", memory={"tables": [{"code": host.code, "token": host.token}]}
    )
    host.do("start")
    play_out(players, until=lambda state: state["rounds"])
    page.goto(f"/t/{host.code}")
    expect(button(page, "On continue")).to_be_visible()
    check_screen(page)
    check_dialog(page, "Menu")

    page.goto("about:blank")
    for player in players:
        player.do("ready")
    play_out(players)
    page.go_back()
    expect(button(page, "Revanche")).to_be_visible()
    check_screen(page)


def test_right_to_left_names_keep_their_places_in_a_sentence_and_in_the_scores(
    visitors, plain_server
):
    host, *_ = players = crowd(
        plain_server, "arne", ["ليلى", "דוד"], timing=NO_HURRY, options={"first_game": True}
    )
    host.do("start")
    play_out(players)
    page = visitors.page(memory={"tables": [{"code": host.code, "token": host.token}]})
    page.goto(f"/t/{host.code}")
    for name in ("ليلى", "דוד"):
        row = page.locator(".sheet-body > .totals").get_by_role("row", name=name)
        assert row.locator("bdi").bounding_box()["x"] < row.locator("td").bounding_box()["x"]

    lefts = page.evaluate(
        """async () => {
            const { build } = document.documentElement.dataset;
            const { t } = await import(`/static/${build}/shell/words.js`);
            const text = new Text(t("chat.said", { name: "ليلى", text: "דוד" }) + " 38");
            document.body.append(text);
            return ["ل", "ד", "3"].map((letter) => {
                const range = new Range();
                range.setStart(text, text.data.indexOf(letter));
                range.setEnd(text, text.data.indexOf(letter) + 1);
                return range.getBoundingClientRect().x;
            });
        }"""
    )
    assert lefts == sorted(lefts)
