"""French, Dutch and German on real screens. German has the longest words."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.checks import axe_faults, check_text
from tests.browser.support.shell import NO_HURRY, button


def test_a_visitor_gets_their_browsers_language_and_can_choose_another(server, visitors):
    page = visitors.page(locale="nl-BE")
    page.goto("/")
    button(page, "Taal").click()
    assert axe_faults(page) == []
    button(page, "Deutsch").click()

    expect(page.get_by_label("Dein Name")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    check_text(page)


@pytest.mark.parametrize(
    ("language", "title"), [("nl", "Kom ARNE spelen"), ("de", "Spiel mit uns ARNE")]
)
def test_a_link_preview_is_translated(server, language, title):
    page = server.http.get(f"/t/{server.create()['code']}", headers={"accept-language": language})
    assert f'<meta property="og:title" content="{title}">' in page.text


@pytest.mark.parametrize("game", ["arne", "rainbow"])
def test_a_table_holds_german_on_a_small_phone(server, visitors, game):
    host, _ = server.table(game, start=False, timing=NO_HURRY)
    page = visitors.at_table(host.code, host.token, locale="de-DE")
    check_text(page)
    host.do("configure", first=host.state["me"])
    button(page, "Starten").click()
    page.locator(".table").wait_for()
    check_text(page)

    for name in ("Menü", "Regeln"):
        button(page, name).click()
        check_text(page)
        page.keyboard.press("Escape")


@pytest.mark.parametrize(("name", "whose"), [("Éloïse", "d’Éloïse"), ("Ben", "de Ben")])
def test_french_drops_a_vowel_before_a_name_that_starts_with_one(server, visitors, name, whose):
    host, guest = server.table(start=False)
    guest.do("rename", name=name)
    host.do("configure", timing=NO_HURRY, first=guest.state["me"])
    page = visitors.at_table(host.code, host.token, "desktop", locale="fr-FR")
    host.do("start")
    page.locator(".table").wait_for()
    host.do("hold", member=guest.state["me"])
    expect(page.get_by_text(f"Le robot {whose}").first).to_be_attached()
