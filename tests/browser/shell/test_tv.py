"""The TV, from its code to the standings."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.shell import NO_HURRY, button, from_menu
from tests.browser.support.tv import check_tv, paired_tv, shown_code, switch_on
from tests.support.client import play_out

LONG_NAMES = [f"Wilhelmina-Maximiliane {n}" for n in range(10)]


def test_a_code_typed_on_a_phone_puts_the_table_on_the_tv_until_it_is_turned_off(server, visitors):
    table = server.create("arne", "Ana")
    phone = visitors.at_table(table["code"], table["token"])
    tv, code = switch_on(visitors)
    check_tv(tv)

    from_menu(phone, "This table", "Show on a TV")
    expect(phone.get_by_role("dialog")).to_contain_text(f"{server.url}/tv")
    phone.get_by_label("Code on the TV").fill("AAA AAA")
    button(phone, "Show").click()
    expect(phone.get_by_role("dialog")).to_contain_text("No TV shows that code")
    check_screen(phone)
    phone.get_by_label("Code on the TV").fill(code.lower())
    button(phone, "Show").click()

    expect(tv.get_by_role("listitem")).to_have_text(["Ana"])
    tv.reload()
    expect(tv.get_by_alt_text("QR code")).to_be_visible()
    check_tv(tv)
    server.connect(table["code"], table["token"]).do("configure", locked=True)
    expect(tv.get_by_text("This table is locked")).to_be_visible()
    expect(tv.get_by_alt_text("QR code")).to_have_count(0)

    from_menu(phone, "This table", "Show on a TV")
    button(phone, "Turn the TV off").click()
    assert shown_code(tv) != code


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("arne", 6, {"first_game": True}), ("rainbow", 10, {"cards": 3, "target": 10})],
)
def test_a_full_table_of_long_names_fits_the_tv(server, visitors, game, players, options):
    names = LONG_NAMES[:players]
    table = server.create(game, names[0], options=options, timing=NO_HURRY | {"challenge_ms": 200})
    tokens = [table["token"], *(server.join(table["code"], name) for name in names[1:])]
    clients = [server.connect(table["code"], token) for token in tokens]
    for client in clients:
        client.wait_state()
    clients[0].do("start")
    play_out(clients, until=lambda state: state["version"] >= 25)

    tv = paired_tv(server, visitors, clients[0])
    mover = tv.wire.wait_state(lambda state: state["timer"]["mover"] is not None)["timer"]["mover"]
    expect(tv.locator(".tv-players bdi")).to_have_text(names)
    expect(tv.locator(".tv-players [aria-current=true] bdi")).to_have_text(names[mover])
    expect(tv.get_by_role("heading", level=1)).to_contain_text(names[mover])
    expect(tv.locator(".tv-news")).to_contain_text("Wilhelmina")
    check_tv(tv)

    tv.goto("/healthz")  # Drawing every move would only slow the test.
    play_out(clients)
    tv.goto("/tv")
    expect(tv.locator(".tv-standings tbody tr")).to_have_count(players)
    expect(tv.get_by_alt_text("QR code")).to_be_visible()
    check_tv(tv)


def test_the_tv_follows_a_match_from_the_lobby_to_its_result(server, visitors):
    options = {"cards": 3, "target": 10, "bluffing": False}
    clients = server.table("rainbow", start=False, timing=NO_HURRY, options=options)
    tv = paired_tv(server, visitors, clients[0])
    tv.set_viewport_size({"width": 960, "height": 540})

    clients[0].do("start")
    expect(tv.locator(".tv-news")).to_contain_text("Round 1")
    play_out(clients)

    winner = clients[0].state["result"]["winners"][0]
    expect(tv.get_by_role("heading", level=2, name=f"Player {winner} wins!")).to_be_visible()
