"""The lobby's form shows the options in force, and what is typed into it is what is dealt."""

import pytest
from playwright.sync_api import expect

from engine.arne.cards import usual_copies
from tests.browser.support.checks import check_screen
from tests.browser.support.shell import button, close_dialogs, preset


@pytest.fixture
def host(visitors, server):
    """Makes a table, and returns its host's page with the options open."""

    def make(game="arne", **body):
        made = server.create(game, **body)
        page = visitors.at_table(made["code"], made["token"])
        button(page, "Options").click()
        page.code = made["code"]
        return page

    return make


def count(page, label):
    return page.get_by_role("spinbutton", name=label)


def options_become(page, **options):
    page.wire.wait_state(lambda state: state["table"]["options"].items() >= options.items())


def dealt(page):
    return page.wire.wait_state(lambda state: state["status"] == "playing")["table"]["options"]


def test_a_count_typed_as_it_stood_stays_when_guests_come(host, visitors, server):
    page = host()
    expect(count(page, "Thief")).to_have_value("4")
    count(page, "Thief").select_text()
    page.keyboard.type("4")
    options_become(page, deck={"thief": 4})
    expect(page.locator(".house-note li")).to_have_text(["Thief: 4"])
    expect(preset(page, "Usual")).to_have_attribute("aria-pressed", "false")

    for name in ("Ben", "Cleo", "Dev"):
        server.connect(page.code, server.join(page.code, name))
    guest = visitors.at_table(page.code, server.join(page.code, "Eve"))

    for each in (page, guest):
        expect(each.locator(".house-note li")).to_have_text(["Thief: 4 (usually 11)"])
    expect(count(page, "Thief")).to_have_value("4")
    expect(count(page, "Crash")).to_have_value("8")
    close_dialogs(page)
    button(page, "Start").click()
    assert dealt(page)["deck"] == {"thief": 4}


def test_the_usual_counts_are_for_those_who_would_be_dealt_in(host, server):
    page = host(bots=["easy"])
    token = server.join(page.code, "Ben")
    expect(page.locator(".people li")).to_have_count(3)
    expect(count(page, "Thief")).to_have_value("4")
    server.connect(page.code, token)
    expect(count(page, "Thief")).to_have_value("7")


def test_taps_that_are_quicker_than_the_server_all_count(host):
    page = host()
    # On a slow line, the answer to one tap comes while later taps are still on their way.
    page.evaluate(
        """async () => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {
                setTimeout(() => send.call(this, text), 150);
            };
            const plus = (label) => [...document.querySelectorAll(".counts .field")]
                .find((field) => field.textContent.includes(label))
                .querySelector(".stepper > :last-child");
            for (const label of ["Thief", "Thief", "Thief", "Crash", "Thief", "Thief", "Thief"]) {
                plus(label).click();
                await new Promise((done) => setTimeout(done, 70));
            }
        }"""
    )
    options_become(page, deck={"thief": 10, "crash": 4})
    expect(count(page, "Thief")).to_have_value("10")


def test_start_takes_a_number_that_is_still_being_typed(host):
    page = host(bots=["easy"])
    count(page, "Thief").fill("9")
    button(page, "Close").dispatch_event("click")  # As in Safari, this leaves the focus in place.
    button(page, "Start").click()
    assert dealt(page)["deck"] == {"thief": 9}


def test_start_deals_nothing_if_the_number_being_typed_is_refused(host):
    page = host(bots=["easy"], options={"deck": dict.fromkeys(usual_copies(2, False), 0)})
    count(page, "Cards in hand").fill("12")
    button(page, "Close").evaluate(
        "close => { close.click(); document.querySelector('footer .primary').click(); }"
    )
    expect(page.locator(".toast")).to_contain_text("Deal at most 9 each")
    button(page, "Options").click()
    count(page, "Cards in hand").fill("9")
    close_dialogs(page)
    button(page, "Start").click()
    assert dealt(page)["hand"] == 9


def test_an_emptied_field_goes_back_to_its_count(host):
    page = host()
    count(page, "Thief").fill("")
    page.keyboard.press("Tab")
    expect(count(page, "Thief")).to_have_value("4")


def test_presets_can_be_undone_back_to_a_typed_deck(host):
    page = host(options={"deck": {"thief": 4, "lock": 1}, "variant": "minimum"})
    close_dialogs(page)
    undo = button(page, "Undo")
    expect(undo).to_be_hidden()
    preset(page, "Quick").dblclick()
    preset(page, "Fierce").click()
    options_become(page, variant="standard", hand=10)
    check_screen(page)

    undo.click()

    options_become(page, deck={"thief": 4, "lock": 1}, variant="minimum", hand=8)
    expect(undo).to_be_hidden()
    button(page, "Options").click()
    expect(count(page, "Lock")).to_have_value("1")


def test_usual_is_lit_only_when_every_option_is_usual(host):
    page = host("rainbow", options={"bluffing": False})
    close_dialogs(page)
    expect(preset(page, "Usual")).to_have_attribute("aria-pressed", "false")
    preset(page, "Usual").click()
    options_become(page, bluffing=True)
    expect(preset(page, "Usual")).to_have_attribute("aria-pressed", "true")


def test_the_turn_limit_that_comes_back_is_that_of_the_pace(host):
    page = host()
    page.get_by_role("radio", name="Quick").check()
    page.wire.wait_state(lambda state: state["table"]["pace"] == "quick")
    unlimited = page.get_by_role("switch", name="No time limit")
    unlimited.click()
    page.wire.wait_state(lambda state: state["table"]["timing"]["turn_ms"] is None)
    unlimited.click()
    state = page.wire.wait_state(lambda state: state["table"]["timing"]["turn_ms"])
    assert (state["table"]["pace"], state["table"]["timing"]["turn_ms"]) == ("quick", 30_000)
