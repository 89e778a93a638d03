"""Playing alone in a browser: the deal of the day, My record, and the bots' characters."""

import re

from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.shell import SocketProxy, button, from_menu, toast


def open_deals(page):
    page.get_by_role("button", name="Deal of the day").click()
    return page.get_by_role("dialog", name="Deal of the day")


def arne(deals, verb):
    return deals.get_by_role("button", name=f"{verb}: ARNE").first


def dealt(page):
    expect(page.locator(".table")).to_be_visible()
    return page.wire.wait_state(lambda state: state["table"]["daily"])


def test_one_try_is_resumed_given_up_and_passed_on_to_another_time_zone(visitors):
    page = visitors.page(memory={"name": "Zoé"}, timezone_id="Pacific/Kiritimati")
    page.goto("/")
    deals = open_deals(page)
    expect(arne(deals, "Play")).to_be_visible()
    check_screen(page)
    arne(deals, "Play").dblclick()
    first = dealt(page)
    assert [seat["name"] for seat in first["seats"]] == ["Zoé", "Zigzag"]
    expect(page.locator("[aria-keyshortcuts=H]")).to_be_hidden()

    page.goto("/")
    arne(open_deals(page), "Continue").click()
    assert dealt(page)["match"] == first["match"]
    from_menu(page, "This match", "End the match")
    button(page.get_by_role("dialog", name="End the match"), "End the match").click()
    button(page, "Copy result").click()
    expect(toast(page, "Result copied.")).to_be_visible()
    expect(button(page, "Rematch")).to_have_count(0)
    check_screen(page)
    line = page.get_by_label("Your result in one line").input_value()
    shape = r"Deal of the day · ARNE · \w+ \d+ · against Zigzag · Didn’t finish (\S+)"
    link = re.fullmatch(shape, line)[1]

    # Here it is still the day before.
    friend = visitors.page(timezone_id="Pacific/Pago_Pago")
    friend.goto(f"/t/{first['table']['code']}")
    expect(friend.get_by_text("played alone")).to_be_visible()
    friend.goto(link)
    arne(friend.get_by_role("dialog", name="Deal of the day"), "Play").click()
    asking = friend.locator("dialog[open]").last
    asking.get_by_role("textbox").fill("Ben")
    button(asking, "Continue").click()
    second = dealt(friend)
    assert second["table"]["daily"] == first["table"]["daily"]
    assert second["match"] != first["match"]


def test_a_try_leads_to_the_coach(visitors):
    page = visitors.page(memory={"name": "Zoé"})
    page.goto("/")
    open_deals(page).get_by_role("button", name="Play: Rainbow").first.click()
    state = dealt(page)
    if state["legal"] and not state["version"]:
        page.locator(".rb-place").first.click()
    match = page.wire.wait_state(lambda state: state["version"])["match"]
    from_menu(page, "This match", "End the match")
    button(page.get_by_role("dialog", name="End the match"), "End the match").click()

    coach = page.get_by_role("link", name="Coach")
    expect(coach).to_have_attribute("href", f"/replay/{match}#coach=0")
    check_screen(page)


def test_my_record_is_under_me_and_names_the_characters_as_the_table_does(visitors):
    page = visitors.page(memory={"name": "Zoé"})
    levels = ["easy", "normal", "hard", "expert", "master"]
    page.goto("/")
    table = page.evaluate(
        """async (body) => (await fetch("/api/tables", {
            method: "POST", headers: { "Content-Type": "application/json" },
            body: JSON.stringify(body),
        })).json()""",
        {"game": "rainbow", "name": "Zoé", "bots": levels},
    )
    page.goto(f"/t/{table['code']}")
    seated = [seat["name"] for seat in page.wire.wait_state()["seats"][1:]]
    expect(page.locator(".people .portrait")).to_have_count(5)

    from_menu(page, "Me", "Show")

    record = page.get_by_role("dialog", name="My record").get_by_role("region", name="Rainbow")
    expect(record).to_contain_text("Bots beaten: 0 of 5")
    expect(record.get_by_role("listitem")).to_contain_text(seated)
    check_screen(page)


def test_a_bots_reaction_shows_on_its_own_face_and_covers_no_headline(visitors, server):
    table = server.create("arne", "Ana", bots=["hard", "hard"], timing={"turn_ms": None})
    page = visitors.page(routed=True, memory={"tables": [table]})
    proxy = SocketProxy(page)
    page.goto(f"/t/{table['code']}")
    button(page, "Start").click()
    expect(page.locator("[data-bot=Tango] .portrait")).to_be_visible()

    proxy.tell(type="chat", lines=[{"n": 1, "member": 2, "name": "Tango", "reaction": "ouch"}])

    expect(page.locator("[data-bot=Tango] .face")).to_be_visible()
    assert page.locator("[data-bot=Zigzag] .face, .toast.bubble").count() == 0
    expect(page.locator("[data-bot] .face")).to_have_count(0)
