"""Each game's lesson, played as a newcomer would: by tapping whatever is lit."""

import pytest
from playwright.sync_api import expect

from app.web.languages import catalogue
from engine import games
from tests.browser.support.checks import check_screen
from tests.browser.support.pages import until
from tests.browser.support.spotlight import tap_what_is_lit


def learner(visitors, *table):
    page = visitors.at_table(*table) if table else visitors.page()
    page.clock.install()
    return page


def reach(page, selector):
    """Hurries through whatever there is to watch."""
    until(page, lambda: page.locator(selector).is_visible() or page.clock.fast_forward(3000))


def step(name):
    return f'.lesson-step[data-step="{name}"]'


@pytest.mark.parametrize("name", games.names())
def test_a_lesson_is_played_from_the_home_page_to_its_end_with_no_table(visitors, name):
    words, page = catalogue(name, "en"), learner(visitors)
    page.goto("/")
    page.get_by_role("region", name=words["name"]).get_by_role("link", name="Learn").click()
    for each in games.find(name).lesson.steps:
        reach(page, step(each.name))
        expect(page.locator(".lesson-step p")).to_have_text(words[f"lesson.{each.name}.ask"])
        tap_what_is_lit(page, done=lambda each=each: not page.locator(step(each.name)).count())
    reach(page, ".sheet")
    expect(page.locator("#sheet-title")).to_contain_text("You win")
    assert not page.wire.sockets
    page.get_by_role("button", name="Play a real match").click()
    page.get_by_role("dialog").get_by_label("Your name").fill("Zoé")
    page.keyboard.press("Enter")
    assert page.wire.wait_state(lambda state: state["match"])["table"]["game"] == name


@pytest.mark.parametrize("name", games.names())
def test_a_lesson_fits_every_screen(visitors, name):
    page = visitors.page()
    page.goto(f"/learn/{name}")
    page.locator(".lesson-step").wait_for()
    check_screen(page)


def test_a_step_has_no_clock_and_another_move_is_answered_but_not_played(visitors):
    page = learner(visitors)
    page.goto("/learn/arne")
    page.locator('[data-spot="hand:red_100#0"]').click()
    page.locator('[data-spot="row:red"]').click()
    expect(page.locator(".toast")).to_contain_text("follow the rings")
    page.clock.fast_forward("30:00")
    expect(page.locator(step("lay"))).to_be_visible()
    expect(page.locator(".ar-stack")).to_have_count(0)


def test_a_new_guest_learns_while_waiting_and_is_dealt_in_when_the_host_starts(visitors, server):
    made = server.create("arne")
    host = server.connect(made["code"], made["token"])
    page = learner(visitors, made["code"], server.join(made["code"], "Ben", new=True))
    page.get_by_role("button", name="Learn", exact=True).click()
    page.get_by_role("button", name="Leave the lesson").click()
    page.get_by_role("button", name="Learn", exact=True).click()
    tap_what_is_lit(page, done=lambda: page.locator(".ar-stack").count())

    host.do("start")
    expect(page.locator(".lesson")).to_have_count(0)
    expect(page.locator(".toast")).to_contain_text("The real match is starting")
    expect(page.locator(".ar-board")).to_contain_text("Ben")
    assert len(page.wire.sockets) == 1
    assert not [frame for frame in page.wire.sent if frame["type"] == "act"]


def test_a_guest_who_is_not_new_is_offered_no_lesson(visitors, server):
    code = server.create("arne")["code"]
    page = visitors.at_table(code, server.join(code, "Ben"))
    expect(page.get_by_role("button", name="Learn", exact=True)).to_be_hidden()
