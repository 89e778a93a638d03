"""The lobby and the menu on a small phone: what is at hand, and what people are told."""

import pytest
from playwright.sync_api import expect

from app.web.languages import LANGUAGES, catalogue
from engine import games
from tests.browser.support.checks import check_text
from tests.browser.support.pages import SIZES, resize, stop_clock, until
from tests.browser.support.shell import (
    NO_HURRY,
    button,
    close_dialogs,
    from_menu,
    manage,
    names,
    preset,
    toast,
)
from tests.support.client import play_out
from tests.support.past import admin_token, bearer

LOOK_AWAY = """window.notified = [];
    document.hasFocus = () => false;
    window.Notification = class {
        static permission = "granted";
        constructor(title) { notified.push(title); }
        close() {}
    };"""


def hosting(visitors, server, game="arne", **body):
    made = server.create(game, "Ana", **body)
    return visitors.at_table(made["code"], made["token"]), made["code"]


def table_becomes(page, **facts):
    return page.wire.wait_state(lambda state: state["table"].items() >= facts.items())["table"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", games.names())
def test_the_first_screen_has_the_invitation_the_presets_the_people_and_start(
    visitors, server, game, language
):
    host, *_ = server.table(game, 4, start=False)
    page = visitors.at_table(host.code, host.token, locale=language)
    words = catalogue("shell", language)
    expect(page.locator(".presets button")).not_to_have_count(0)
    at_hand = [
        *(button(page, words[key]) for key in ("link.copy", "link.qr", "lobby.start")),
        page.locator(".code"),
        *page.locator(".presets button, .people li").all(),
    ]
    for each in at_hand:
        expect(each).to_be_in_viewport(ratio=1, timeout=2000)
    host.do("configure", title="Die Kartenrunde der Großfamilie Müller")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Müller")
    check_text(page)


@pytest.mark.parametrize("game", games.names())
def test_the_tip_about_a_newcomer_is_in_sight_and_moves_no_control(visitors, server, game):
    page, code = hosting(visitors, server, game)
    expect(page.locator(".presets button")).not_to_have_count(0)
    expect(button(page, "Copy link")).to_be_visible()
    controls = [button(page, "Start"), button(page, "Add a bot")]
    before = [each.bounding_box()["y"] for each in controls]
    for count, name in enumerate(("Ben", "Chloé", "Dev", "Elif"), 2):
        server.connect(code, server.join(code, name, new=True))
        expect(page.locator(".people li")).to_have_count(count)
        expect(page.locator(".lobby > .advice .note")).to_be_in_viewport(ratio=1)
    assert [each.bounding_box()["y"] for each in controls] == before
    check_text(page)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_menu_has_at_most_eight_controls_and_no_text_is_cut(visitors, server, language):
    host, guest, lost = server.table(players=3, timing=NO_HURRY)
    words = catalogue("shell", language)
    for client in (guest, host):
        page = visitors.at_table(client.code, client.token, locale=language)
        button(page, words["menu.title"]).click()
        controls = page.locator("dialog").locator("button, a, input, select, summary")
        assert controls.count() == 8
        expect(controls.last).to_be_in_viewport(ratio=1)
    for submenu in ("menu.match", "lobby.players", "menu.table", "menu.settings"):
        check_text(page)
        button(page, words[submenu]).click()
        check_text(page)
        button(page, words["menu.back"]).click()
    close_dialogs(page)

    lost.close()
    host.wait_state(lambda state: not state["seats"][2]["connected"])
    server.join(host.code, "Player 2", claim=True)
    expect(button(page, words["do.approve"])).to_be_visible()
    check_text(page)


def test_for_little_ones_sets_everything_and_usual_sets_it_all_back(visitors, server):
    page, _ = hosting(visitors, server, "rainbow")
    preset(page, "For little ones").click()
    table = table_becomes(page, pace="relaxed")
    assert (table["timing"]["turn_ms"], table["options"]["bluffing"]) == (None, False)
    expect(preset(page, "For little ones")).to_have_attribute("aria-pressed", "true")

    preset(page, "Usual").click()
    table = table_becomes(page, pace="normal")
    assert (table["timing"]["turn_ms"], table["options"]["bluffing"]) == (60_000, True)


def test_two_taps_change_a_bots_level_and_it_keeps_its_seat(visitors, server):
    page, _ = hosting(visitors, server, bots=["easy", "normal"])
    before = names(page.wire.wait_state())
    button(page, f"Manage {before[1]}").click()
    page.get_by_role("radio", name="Hard").click()
    levels = [None, "hard", "normal"]
    state = page.wire.wait_state(lambda state: [seat["bot"] for seat in state["seats"]] == levels)
    assert names(state)[::2] == before[::2]


@pytest.mark.parametrize("leave", ["Enter", "Escape", "Close", "outside"])
def test_a_password_is_saved_however_its_field_is_left(visitors, server, leave):
    page, code = hosting(visitors, server)
    button(page, "This table").click()
    page.get_by_label("Password", exact=True).fill("sesame")
    if leave == "Close":
        button(page, "Close").dispatch_event("click")  # As in Safari, the focus stays in the field.
    elif leave == "outside":
        page.mouse.click(180, 10)
    else:
        page.keyboard.press(leave)
    table_becomes(page, password=True)
    server.join(code, "Ben", password="sesame")


def test_a_muted_player_stays_unheard_after_a_reload_and_only_for_me(visitors, server):
    host, ben, cleo = server.table(players=3, start=False)
    page, hosts = (visitors.at_table(each.code, each.token) for each in (cleo, host))
    manage(page, "Player 1", "Mute their chat")
    ben.do("say", text="Spam")
    host.do("say", text="Hello")
    expect(toast(page, "Hello")).to_be_visible()
    assert toast(page, "Spam").count() == 0
    button(hosts, "Chat, 1 unread").click()
    expect(hosts.locator(".lines li")).to_have_count(2)

    page.reload()
    button(page, "Chat").click()
    expect(page.locator(".lines li")).to_have_text(["Player 0 Hello"])
    close_dialogs(page)
    manage(page, "Player 1", "Show their chat again")
    button(page, "Chat").click()
    expect(page.locator(".lines li")).to_have_count(2)


def test_someone_looking_away_hears_of_an_arrival_and_of_the_start(visitors, server):
    host, guest = server.table(start=False, timing=NO_HURRY)
    host.do("configure", first=host.state["me"])
    page = visitors.at_table(guest.code, guest.token, memory={"notify": True})
    page.evaluate(f"() => {{ {LOOK_AWAY} }}")

    server.connect(host.code, server.join(host.code, "Zoé"))
    expect(page).to_have_title("● Zoé is here · Tablée")
    host.do("start")
    expect(page).to_have_title("● The match has started · Tablée")
    assert page.evaluate("notified") == ["Zoé is here", "The match has started"]

    page.evaluate("() => { document.hasFocus = () => true; dispatchEvent(new Event('focus')); }")
    expect(page).to_have_title("ARNE · Tablée")


_COVERED_BY_TOASTS = """() => [...document.querySelectorAll(".toast")].flatMap((toast) => {
    const a = toast.getBoundingClientRect();
    const under = (b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return [...document.querySelectorAll("button, a, input")]
        .filter((control) => under(control.getBoundingClientRect()))
        .map((control) => control.outerHTML);
})"""


@pytest.mark.parametrize("large_print", [False, True])
def test_arrivals_and_chat_cover_no_control_of_the_lobby(visitors, server, large_print):
    host, guest = server.table(start=False)
    memory = {"large_print": large_print}
    page = visitors.at_table(host.code, host.token, memory=memory)
    expect(button(page, "Copy link")).to_be_visible()
    stop_clock(page)

    guest.do("say", text="We are on our way, so please do not start without us! " * 3)
    expect(toast(page, "on our way")).to_be_visible()
    server.connect(host.code, server.join(host.code, "Marie-Charlotte"))
    expect(toast(page, "Marie-Charlotte is here")).to_be_visible()

    for size in SIZES:
        resize(page, size)
        assert page.evaluate(_COVERED_BY_TOASTS) == [], size


def test_guests_are_told_of_a_lock_a_removal_and_a_host_who_paused_and_went(visitors, server):
    host, guest, other = server.table(players=3, start=False, timing=NO_HURRY)
    page = visitors.at_table(guest.code, guest.token)
    host.do("configure", locked=True)
    expect(toast(page, "The table is locked")).to_be_visible()
    host.do("remove", member=other.state["me"])
    expect(toast(page, "The host removed Player 2")).to_be_visible()
    host.do("start")
    host.do("pause")
    host.close()
    expect(page.locator(".banner")).to_contain_text("someone here can resume")


def test_the_queue_knows_its_turn_and_the_host_can_wait_for_a_sleeping_phone(visitors, server):
    host, *_ = clients = server.table("arne", 6, timing=NO_HURRY, options={"first_game": True})
    token = server.join(host.code, "Zoé", queue=True)
    zoes = visitors.at_table(host.code, token)
    play_out(clients, until=lambda state: state["version"] >= len(clients))
    expect(zoes.locator(".banner")).to_contain_text("You play next.")
    zoes.goto("about:blank")
    play_out(clients)
    zoe = server.connect(host.code, token)
    page = visitors.at_table(host.code, host.token)
    expect(page.locator(".sheet-foot")).to_contain_text("Next up: Zoé.")

    zoe.close()
    expect(page.locator(".sheet-foot")).to_contain_text("Not here: Zoé.")
    button(page, "Rematch").click()
    button(page.get_by_role("dialog"), "Wait").click()
    server.connect(host.code, token)
    expect(page.locator(".sheet-foot")).to_contain_text("Next up: Zoé.")
    button(page, "Rematch").click()

    assert "Zoé" in names(until(page, lambda: page.wire.state["timer"] and page.wire.state))


def test_a_player_sits_out_from_the_menu(visitors, server):
    host, guest, _ = server.table(players=3, start=False)
    page = visitors.at_table(guest.code, guest.token)
    from_menu(page, "Players", "Sit out the next match")
    expect(page.locator("#why")).to_contain_text("You sit out the next match.")
    host.wait_state(lambda state: len(state["table"]["lineup"]) == 2)


def test_an_admins_reason_for_closing_stays_on_the_page(visitors, server):
    page, code = hosting(visitors, server)
    reason = {"reason": "<b>Moving house</b>"}
    server.http.post(
        f"/api/admin/tables/{code}/close", json=reason, headers=bearer(admin_token(server))
    )
    for _ in range(2):
        expect(page.get_by_text("admin has closed this table")).to_be_visible()
        expect(page.locator(".note")).to_have_text("<b>Moving house</b>")
        page.reload()


def test_a_program_is_shown_as_one_in_the_lobby_and_at_the_table(visitors, server):
    page, code = hosting(visitors, server, bots=["master"], timing=NO_HURRY)
    server.connect(code, server.join(code, "Elephant", program=True))
    expect(page.locator(".people li", has_text="Elephant")).to_contain_text("program")
    expect(page.locator(".people li", has_text="Ana")).not_to_contain_text("program")
    page.wire.wait_state(lambda state: all(seat["connected"] for seat in state["seats"]))
    button(page, "Start").click()
    expect(page.get_by_title("program").first).to_be_visible()
