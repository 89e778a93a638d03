"""A tournament, as its players, its host and a TV see it."""

from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.club import NAMES, Club, champions_of, told_of
from tests.browser.support.shell import button, from_menu, toast
from tests.browser.support.tv import check_tv, paired_tv


def heading(page):
    return page.locator(".hall h1")


def confirm(page, verb):
    button(page.get_by_role("dialog", name=verb), verb).click()


def table_of(tables, name):
    return next(code for code, names in tables.items() if name in names)


def test_an_evening_from_one_tap_to_the_podium(server, visitors):
    club = Club(server, NAMES[:8], options={})
    ana, ben = club.page(visitors, "Ana"), club.page(visitors, "Ben")
    tv = paired_tv(server, visitors, club.host)
    ben.clock.install()
    one_tap = ana.get_by_role("button", name="Play at 2 tables")
    expect(one_tap).to_contain_text("3 rounds · about 30 min")
    expect(one_tap).to_be_in_viewport(ratio=1)
    expect(ben.get_by_text("Play at 2 tables")).to_have_count(0)
    check_screen(ana)
    club.host.do("configure", options={"first_game": True})
    one_tap.dblclick()

    first = club.tables(1)
    own = table_of(first, "Ben")
    for name in set(first[own]) - {"Ben"}:
        expect(toast(ben, "Round 1: you are at table")).to_contain_text(name)
    expect(tv.locator(".tv-tables li b")).to_have_count(8)
    expect(tv.locator(".tv-tables bdi")).to_have_text(
        [n for names in first.values() for n in names]
    )
    check_tv(tv)

    # Ben finishes early, and is taken back to the tournament, where he watches the other table.
    club.play(own, first.pop(own))
    expect(button(ben.locator(".sheet"), "Back to the tournament")).to_be_visible()
    expect(button(ben, "Rematch")).to_have_count(0)
    # One jump of 15 s would make the page take its sockets for dead.
    ben.clock.fast_forward(8000)
    ben.clock.fast_forward(7500)
    expect(ben.locator(".hall footer")).to_have_text("1 table is still playing.")
    check_screen(ben)
    button(ben, "Watch").click()
    expect(ben.locator(".table")).to_be_visible()
    button(ben, "Back to the tournament").click()
    button(ben, "Sit out the next round").click()
    club.play(*first.popitem())

    expect(heading(ben)).to_have_text("After round 1 of 3")
    expect(ben.locator(".ranking li")).to_have_count(8)
    expect(ben.locator(".ranking [aria-current=true]")).to_contain_text("Ben")
    expect(tv.locator(".ranking li")).to_have_count(8)
    ana.reload()
    expect(button(ana, "Next round")).to_be_visible()
    expect(ana.get_by_text("Next round: you are at table")).to_be_in_viewport()
    expect(tv.locator(".ranking").get_by_text("next: table")).to_have_count(7)
    check_tv(tv)

    club.join("Zoé", queue=True)
    button(ana, "Next round").dblclick()
    playing = {name for names in club.tables(2).values() for name in names}
    assert playing == {*NAMES[:8], "Zoé"} - {"Ben"}
    expect(heading(ben)).to_have_text("Round 2 of 3")
    expect(button(ben, "Watch")).to_have_count(2)
    expect(ana.locator(".table")).to_be_visible()
    expect(ana.locator(".toast.bad")).to_have_count(0)
    club.play_round(2)

    # Ana is still looking at her result when the last round takes her to her next table.
    club.tournament("between", 2)
    club.host.do("next_round")
    expect(toast(ana, "Round 3: you are at table")).to_be_visible()
    expect(ben.locator(".table")).to_be_visible()
    club.play_round(3)
    best = club.tournament("over")["ranking"][0]["name"]
    for page in (ana, ben):
        # A page goes back by itself after a while, and then the button is gone.
        back = button(page.locator(".sheet"), "Back to the tournament")
        expect(back.or_(page.locator(".club-podium")).first).to_be_visible()
        back.evaluate_all("found => found[0]?.click()")
    for page in (ana, ben, tv):
        expect(page.locator(".club-podium [data-rank='1']")).to_contain_text(best)
    champions = champions_of(club.tournament("over"))
    winner = club.page(visitors, best)
    for name, page in (("Ana", ana), ("Ben", ben), (best, winner)):
        expect(page.locator(".champion")).to_have_text(told_of(champions, name))
    check_screen(ana)
    check_tv(tv)

    button(ben, "Back to the lobby").click()
    expect(ben.locator(".seating")).to_be_visible()
    expect(heading(ana)).to_have_text("Final ranking")
    button(ana, "Back to the lobby").click()
    expect(one_tap).to_be_visible()
    expect(tv.locator(".tv-between")).to_be_visible()


def test_a_small_groups_host_runs_every_table_from_their_own(plain_server, visitors):
    club = Club(plain_server, NAMES[:4])
    ana = club.page(visitors, "Ana")
    from_menu(ana, "This table")
    button(ana, "Tournament").click()
    ana.get_by_label("Seats at a table", exact=True).fill("2")
    ana.keyboard.press("Enter")
    ana.get_by_role("button", name="Play at 2 tables").click()
    tables = club.tables(1)
    far = next(code for code, names in tables.items() if "Ana" not in names)
    other = club.page(visitors, tables[far][0])
    expect(other.locator(".table")).to_be_visible()

    button(other, "Chat").click()
    other.get_by_role("textbox").fill("Good luck!")
    other.keyboard.press("Enter")
    expect(toast(ana, "Good luck!")).to_be_visible()
    other.keyboard.press("Escape")

    from_menu(ana, "Pause")
    expect(other.locator(".banner")).to_have_text("Ana has paused the match.")
    button(ana, "Tournament").click()
    expect(ana.locator(".side-tables li b")).to_have_count(4)
    check_screen(ana)
    button(ana, "Resume all tables").click()
    expect(other.locator(".banner")).to_have_count(0)
    button(ana.locator(".side-tables > :not([data-own])"), "End this table").click()
    confirm(ana, "End this table")
    expect(button(other, "Back to the tournament")).to_be_visible()
    expect(other.get_by_text("It counts as a tie.")).to_be_visible()
    expect(ana.locator(".side-tables")).to_contain_text("Finished")

    button(ana, "End the tournament").click()
    confirm(ana, "End the tournament")
    expect(heading(ana)).to_have_text("Final ranking")


def test_a_shared_tablet_finds_its_table_after_a_reload_and_can_leave(server, visitors):
    club = Club(server, NAMES[:3], "rainbow", options={}, timing={"turn_ms": None})
    club.sockets["Ben"].do("add_companion", name="Mia")
    club.host.do("start_tournament", rounds=2, seats=2)
    tablet = club.page(visitors, "Ben", "tablet")
    expect(tablet.locator(".table")).to_be_visible()
    tablet.reload()
    expect(toast(tablet, "Round 1")).to_contain_text("Mia")

    expect(tablet.locator(".edge")).to_have_count(2)
    tablet.locator(".rb-place").first.click()
    tablet.wire.wait_state(lambda state: state["version"] > 0)
    assert not [frame for frame in tablet.wire.received if frame["type"] == "refused"]

    from_menu(tablet, "Leave the table")
    confirm(tablet, "Leave the table")
    club.host.wait_state(lambda state: "Ben" not in [seat["name"] for seat in state["seats"]])


def test_a_phone_that_slept_through_a_round_wakes_at_its_new_table(plain_server, visitors):
    club = Club(plain_server, NAMES[:3])
    club.host.do("start_tournament", rounds=2)
    phone = club.page(visitors, "Ben")
    expect(toast(phone, "Round 1")).to_be_visible()

    phone.evaluate("dispatchEvent(new Event('pagehide'))")
    (old,) = club.tables(1)
    club.host.do("end_table", table=old)
    club.tournament("between")
    club.host.do("next_round")
    (code,) = club.tables(2)
    phone.evaluate("dispatchEvent(new Event('pageshow'))")

    expect(toast(phone, "Round 2")).to_be_visible()
    assert phone.wire.sockets[-1].url.endswith(code)


def test_the_tv_shows_everyone_in_a_large_tournament_in_turn(server, visitors):
    names = [f"Wilhelmina-Maximilia {n}" for n in range(120)]
    club = Club(server, names)
    tv = paired_tv(server, visitors, club.host)
    tv.clock.install()
    club.host.do("start_tournament", rounds=2)

    def shown_in_turn(selector, pages):
        seen = set()
        for _ in range(pages):
            expect(tv.locator(selector).first).to_be_visible()
            check_tv(tv)
            seen.update(tv.locator(selector).all_inner_texts())
            tv.clock.fast_forward(8000)
        return seen

    assert shown_in_turn(".tv-tables bdi", 5) == set(names)
    for code in club.tables(1):
        club.host.do("end_table", table=code)
    expect(tv.locator("h1")).to_have_text("After round 1 of 2")
    assert shown_in_turn(".ranking bdi", 4) == set(names)
