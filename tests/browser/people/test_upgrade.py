"""What earlier releases left in the database and in the browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.people.steps import at_home_as, seated_as
from tests.fixtures.kept import DUMPS, fill

UNKNOWN = {"code": "0000000000", "token": "from another database"}


def stored_tables(page):
    return json.loads(page.evaluate("localStorage['tablee.tables'] ?? '[]'"))


@pytest.mark.parametrize("sql", DUMPS, ids=lambda path: path.parent.name)
def test_a_release_opens_with_the_tokens_that_it_stored(sql, database_url, new_server, visitors):
    fill(sql, database_url)
    server = new_server(database_url=database_url.render_as_string(hide_password=False))
    seats = [table[0] for table in json.loads(sql.with_name("seats.json").read_bytes())]
    held = [{"code": seat["code"], "token": seat["token"]} for seat in seats]
    memory = {"tables": [*held, UNKNOWN | {"gone": True}], "language": "nl", "large_print": True}
    page = visitors.page(url=server.url, memory=memory)

    page.goto("/")
    expect(page.locator(".tables a").first).to_be_visible()
    assert [each["code"] for each in stored_tables(page)] == [UNKNOWN["code"]]
    expect(page.locator("a[href^='/replay/']").first).to_be_visible()
    page.evaluate("localStorage.clear(); localStorage['tablee.coach'] = false")

    for seat in seats:
        page.goto(f"/t/{seat['code']}")
        state = page.wire.wait_state(lambda now, seat=seat: now["table"]["code"] == seat["code"])
        assert state["you"] == seat["state"]["you"]
        # A result is shown for only a few hours after its date.
        if seat["state"]["status"] == "playing":
            assert state["match"] == seat["state"]["match"]
    page.goto("/")
    expect(page.locator("html[data-large-print]")).to_have_attribute("lang", "nl")


def test_a_token_that_the_server_does_not_know_delays_only_the_first_visit(visitors, server):
    page = visitors.page(memory={"tables": [server.create(name="Ana"), UNKNOWN]})
    page.goto("/")
    at_home_as(page, "Ana")
    page.route("**/api/me/tokens", lambda _: None)

    page.reload()

    expect(page.get_by_label("Enter the code or link")).to_be_visible()
    assert [each["token"] for each in stored_tables(page)] == [UNKNOWN["token"]]


def test_a_guests_tab_stays_theirs_and_the_browser_stays_its_owners(visitors, server):
    table = server.create(name="Ana")
    visit = {"code": table["code"], "token": server.join(table["code"], "Ben")}
    page = visitors.page(memory={"tables": [table]})
    state = json.dumps({"guest": True, "visit": visit})
    page.add_init_script(f"history.state || history.replaceState({state}, '')")

    page.goto(table["url"])
    seated_as(page, "Ben")
    page.reload()
    seated_as(page, "Ben")

    assert visit["token"] not in page.evaluate("JSON.stringify(history.state)")
    other = page.context.new_page()
    other.goto(table["url"])
    seated_as(other, "Ana")
