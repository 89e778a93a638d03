"""Being the same person at every table and on every device."""

from playwright.sync_api import expect

from tests.browser.people.steps import (
    at_home_as,
    confirm,
    create,
    enter_in_box,
    join,
    make_key,
    open_me,
    seated_as,
)
from tests.browser.support.checks import check_screen
from tests.browser.support.shell import NO_HURRY, button, from_menu, names, toast
from tests.support.client import play_out

CLAIM = "That’s me: ask for my seat back"


def test_the_server_draws_my_home_and_no_token_is_stored(visitors):
    page = visitors.page()
    code = create(page, "<Zoé>")
    assert "token" not in page.evaluate("JSON.stringify([localStorage, history.state])")
    page.evaluate("localStorage.clear()")
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    answer = page.goto("/")

    assert f'href="/t/{code}"' in answer.text()
    assert "private" in answer.headers["cache-control"]
    at_home_as(page, "<Zoé>")
    expect(page.get_by_label("Enter the code or link")).to_be_visible()
    assert not [url for url in asked if "/api/" in url]
    expect(page.get_by_label("Your name")).to_be_hidden()
    check_screen(page)
    open_me(page)
    check_screen(page)


def test_a_key_adds_its_person_with_their_settings_and_removes_nobody(visitors):
    bens, anas = visitors.page(), visitors.page()
    create(bens, "Ben")
    key = make_key(bens)
    bens.goto("/")
    button(bens, "Large print").click()
    button(bens, "Language").click()
    button(bens, "Français").click()
    expect(bens.get_by_text("Vous êtes Ben")).to_be_visible()
    code = create(anas, "Ana")
    anas.goto("/")

    enter_in_box(anas, key[:-3])
    expect(anas.get_by_role("heading", name="This key doesn’t work")).to_be_visible()
    enter_in_box(anas, f"Here it is: {key}.")

    expect(toast(anas, "Vous êtes maintenant Ben")).to_be_visible()
    expect(anas.locator("html")).to_have_attribute("data-large-print", "")
    expect(anas.locator(".tables a")).to_contain_text("Ben")
    assert "key=" not in anas.url
    anas.goto(f"/t/{code}")
    assert "Ana" in anas.locator(".people li").inner_text()


def test_each_tab_stays_its_own_person(visitors):
    first = visitors.page()
    code = create(first, "Ana")
    second = first.context.new_page()
    second.goto("/")
    button(second, "Not me").click()
    second.get_by_role("dialog").get_by_label("Your name").fill("Ben")
    button(second, "Continue").click()
    at_home_as(second, "Ben")
    enter_in_box(second, code)
    button(second, "Join").click()
    seated_as(second, "Ben")

    for page, name in ((first, "Ana"), (second, "Ben")):
        page.reload()
        seated_as(page, name)
    open_me(second)
    button(second, "Change my name").click()
    second.get_by_label("Your name").fill("Benoît")
    second.keyboard.press("Enter")
    seated_as(second, "Benoît")
    open_me(first)
    button(first, "Switch to Benoît").click()
    seated_as(first, "Benoît")


def test_a_device_is_signed_out_and_then_i_am_forgotten(visitors):
    phone, tablet = visitors.page(), visitors.page()
    code = create(phone, "Ana")
    open_me(phone)
    button(phone, "Sign out").click()
    expect(phone.get_by_text("This is your only device")).to_be_visible()
    phone.reload()
    tablet.goto(make_key(phone))
    tablet.locator(".tables a").click()
    seated_as(tablet, "Ana")

    open_me(phone)
    button(phone.locator(".entry", has_text="Last used"), "Sign out").click()
    confirm(phone, "Sign out")
    expect(tablet.get_by_text("This device was signed out")).to_be_visible()
    expect(tablet.get_by_label("Paste your key")).to_be_visible()
    other_tab = phone.context.new_page()
    other_tab.goto("/")
    at_home_as(other_tab, "Ana")
    button(phone, "Forget me").click()
    confirm(phone, "Forget me")

    expect(phone.get_by_label("Your name")).to_have_value("")
    button(other_tab, "Play with friends").first.click()
    expect(other_tab.get_by_label("Your name")).to_have_value("")
    other_tab.close()
    assert "Ana" not in phone.request.get(f"/api/tables/{code}").text()


def test_a_lost_answer_to_join_and_a_return_after_leaving_make_one_member(visitors, server):
    host = server.connect(*map(server.create().get, ("code", "token")))
    page = visitors.page()
    page.route("**/join", lambda route: (route.fetch(), route.fulfill(body="cut")), times=1)
    page.goto(f"/t/{host.code}")
    page.get_by_label("Your name").fill("Ben")
    button(page, "Join").click()
    expect(page.get_by_role("alert")).to_contain_text("isn’t answering")
    button(page, "Join").click()
    member = page.wire.wait_state()["me"]

    from_menu(page, "Leave the table")
    confirm(page, "Leave the table")
    at_home_as(page, "Ben")
    page.goto(f"/t/{host.code}")
    button(page, "Join").click()

    seated_as(page, "Ben")
    assert (page.wire.state["me"], names(page.wire.state)) == (member, ["Ana", "Ben"])


def test_a_claimed_seat_is_explained_and_taken_back_in_one_tap(visitors, server):
    host = server.connect(*map(server.create().get, ("code", "token")))
    first, second = visitors.page(), visitors.page()
    join(first, host.code, "Ben")
    first.goto("about:blank")
    host.wait_state(lambda state: [seat["connected"] for seat in state["seats"]] == [True, False])
    second.goto(f"/t/{host.code}")
    second.get_by_label("Your name").fill("ben")
    expect(second.locator(".primary")).to_have_text(CLAIM)
    check_screen(second)
    second.get_by_label("Your name").press("Enter")
    asking = host.wait_state(lambda state: state["table"]["spectators"])["table"]["spectators"]
    host.do("approve", member=asking[0]["member"])
    second.wire.wait_state(lambda state: state["you"] == 1)

    first.goto(f"/t/{host.code}")
    expect(first.get_by_text("someone who said they were you")).to_be_visible()
    button(first, "Take my seat back").click()

    seated_as(first, "Ben")
    expect(second.get_by_text("first device has taken it back")).to_be_visible()


def test_a_claim_on_the_owner_says_what_to_do_instead(visitors, server):
    page = visitors.page()
    page.goto(server.create(name="Ana")["url"])
    page.get_by_label("Your name").fill("Ana")
    button(page, CLAIM).click()
    expect(page.locator(".banner")).to_contain_text("ask whoever runs this server for one")


def test_a_companion_is_one_of_the_devices_people_and_is_offered_at_the_next_table(visitors):
    page = visitors.page("tablet")
    page.goto("/")
    page.get_by_label("Your name").fill("Ana")
    for typed in (True, False):
        button(page.get_by_role("region", name="Rainbow"), "Play with friends").click()
        button(page, "Add a player on this device").click()
        if typed:
            page.get_by_label("Their name").fill("Léo")
        button(page.get_by_role("dialog"), "Add" if typed else "Léo").click()
        expect(page.locator(".people li", has_text="Léo")).to_contain_text("on this device")
        page.goto("/")

    button(page, "Not me").click()
    button(page, "Switch to Léo").click()
    at_home_as(page, "Léo")
    expect(page.locator(".tables a")).to_have_count(2)


def test_the_box_takes_table_keys_replays_and_the_tv(visitors, server):
    host, guest = server.table()
    host.do("end")
    headers = {"X-Tablee-Token": guest.token}
    key = server.http.post(f"/api/tables/{host.code}/key", headers=headers).json()["url"]
    share = server.http.post(f"/api/matches/{host.state['match']}/share", headers=headers).json()
    page = visitors.page()

    for text, shown in (
        (share["url"], page.locator(".table")),
        (f"{server.url}/tv", page.locator(".tv-code")),
        ("7KQ 2MX", page.get_by_text("looks like a TV’s code")),
        (key, toast(page, "You are now Player 1")),
        (share["url"].partition("#")[0], page.locator(".table")),
    ):
        page.goto("/")
        enter_in_box(page, text)
        expect(shown.first).to_be_visible()


def test_the_owner_merges_two_lines_splits_them_and_removes_who_left(visitors, server):
    options = {"rounds": 1, "first_game": True}
    host, new, old = server.table("arne", 3, start=False, timing=NO_HURRY, options=options)
    # Two who played in the same match could not be one person.
    for playing, resting in ((old, new), (new, old)):
        resting.do("sit_out")
        before = host.state["match"]
        host.do("start")
        for each in (host, playing):
            each.wait_state(lambda state, before=before: state["match"] != before)
        play_out([host, playing])
    host.do("rematch")
    old.close()
    host.wait_state(lambda state: len(state["table"]["lineup"]) == 2)
    page = visitors.at_table(host.code, host.token)
    button(page, "Standings").click()
    lines = page.locator(".standings tbody tr")

    button(page, "Correct the standings").click()
    page.get_by_label("The old line").select_option(label="Player 2 · 1 match")
    page.get_by_label("The line to keep").select_option(label="Player 1 · 1 match")
    check_screen(page)
    button(page, "Merge").click()
    expect(lines).to_have_count(2)
    button(page, "Correct the standings").click()
    button(page, "Split Player 1’s line again").click()
    expect(lines).to_have_count(3)
    button(page, "Correct the standings").click()
    button(page, "Remove Player 2, who left").click()
    confirm(page, "Remove from the table")

    expect(page.locator("dialog")).to_have_count(1)
    past = server.http.get(
        f"/api/tables/{host.code}/matches", headers={"X-Tablee-Token": old.token}
    )
    assert past.json()["code"] == "not_a_member"
