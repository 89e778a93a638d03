"""The coach in a browser: from the result, through each mistake, to the summary."""

import re
from contextlib import closing
from functools import cache

import msgspec
import pytest
from playwright.sync_api import expect

from app.storage.database import Database
from app.storage.queries import analyses
from tests.browser.support.checks import axe_faults, layout_faults
from tests.browser.support.pages import stop_clock
from tests.browser.support.shell import button
from tests.browser.support.spotlight import tap_what_is_lit
from tests.support.client import play_out
from tests.support.coach import SHORT_MATCH, analyse, briefly
from tests.support.past import bearer, played, record_of, store
from tests.support.server import INSTANT
from tests.support.sqlite import sqlite_url

NAMES = ("<i>Léa</i>", "Tom")


def analysed(server, game, **how):
    """Stores a match and seat 0's analysis, which is made here so that it can be brief."""
    with closing(Database(sqlite_url(server.data_dir / "tablee.db"))) as database:
        store(database, rows := played(game, NAMES, **how))
        analysis = briefly(analyse, record_of(database, rows), 0)
        subject, result = analyses.Subject(rows[1].id, 0), msgspec.json.encode(analysis).decode()
        with database.transaction(writing=True) as connection:
            analyses.claim(connection, subject, 0, 0)
            analyses.report(connection, subject, status="done", expires_at=None, result=result)
    return rows, analysis


@cache
def with_mistakes(server, game):
    return analysed(server, game, seed=21, options=SHORT_MATCH if game == "arne" else {})


def player(visitors, rows):
    return visitors.page(memory={"tables": [{"code": rows[0].code, "token": "token-0"}]})


def expect_stage(page, stage):
    expect(page.locator(".coach-step")).to_have_attribute("data-stage", stage)


@pytest.mark.parametrize("game", ["arne", "rainbow"])
def test_each_mistake_can_be_tried_again_and_then_summed_up(visitors, server, game):
    rows, analysis = with_mistakes(server, game)
    worst, steps = analysis.decisions[0], min(len(analysis.decisions), 3)
    assert worst.best
    page = player(visitors, rows)
    page.goto(f"/replay/{rows[1].id}")
    button(page, "Review").click()
    page.get_by_role("link", name="Coach for <i>Léa</i>").click()
    panel = page.locator(".coach-step")

    expect_stage(page, "asking")
    expect(panel).not_to_contain_text("Better")
    button(page, "Show me").click()
    expect(panel).to_contain_text("Better: ")
    if worst.chances:
        expect(panel.locator(".best b")).to_contain_text(f"{worst.chances.best:.0%}")
    expect(page.locator("[data-resting]")).to_have_count(0)
    assert layout_faults(page) + axe_faults(page) == []
    tap_what_is_lit(page, done=lambda: panel.get_attribute("data-stage") != "told")
    expect(panel).to_contain_text("Yes, that’s better!")

    for step in range(2, steps + 1):
        button(panel, "Next").click()
        expect(panel).to_contain_text(f"{step}/{steps}")
        if step == 2:
            page.reload()
            expect(panel).to_contain_text(f"2/{steps}")
        expect_stage(page, "asking")
        decision = analysis.decisions[step - 1]
        if decision.best is None:
            page.locator(".ar-go").click()
            expect_stage(page, "found")
        else:
            button(page, "Show me").dblclick()
            expect_stage(page, "told")
    button(panel, "Summary").click()
    expect(page.get_by_role("main")).to_contain_text("<i>Léa</i>, this is where")
    expect(page.locator(".coach-mistakes li")).to_have_count(steps)
    if recall := analysis.recall:
        expect(page.locator(".coach-recall")).to_contain_text(f"{recall.right} of {recall.asked}")
    assert layout_faults(page) + axe_faults(page) == []

    # Leaving a mistake while its replay is still running stops that replay.
    page.locator(".coach-mistakes button").first.click()
    button(page, "Summary").click()
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".transport")).to_be_visible()


def test_the_second_half_of_a_double_tap_presses_nothing_that_the_answer_moved(visitors, server):
    rows, _ = with_mistakes(server, "arne")
    page = player(visitors, rows)
    page.goto(f"/replay/{rows[1].id}#coach=0")
    expect_stage(page, "asking")
    stop_clock(page)
    card = page.locator(".ar-held").last

    button(page, "Show me").click()
    for control in (card, button(page, "Next")):
        control.click(force=True)

    expect(card).to_have_attribute("aria-pressed", "false")
    expect_stage(page, "told")
    page.clock.resume()
    card.click()
    expect(card).to_have_attribute("aria-pressed", "true")


def test_the_result_leads_to_the_coach_in_one_tap(visitors, server):
    made = server.create("rainbow", bots=["easy"], timing=INSTANT, options={"target": 10})
    host = server.connect(made["code"], made["token"])
    host.do("start")
    play_out([host])
    page = visitors.at_table(made["code"], made["token"])
    expect(page.get_by_role("link", name="Coach")).to_be_in_viewport()
    assert layout_faults(page) == []
    page.goto(page.get_by_role("link", name="Coach").get_attribute("href"))
    expect(page.locator(".coach-step, .coach-recall").first).to_be_visible()
    path = f"/api/matches/{host.state['match']}/analysis?seat={host.state['you']}"
    assert server.http.get(path, headers=bearer(made["token"])).status_code == 200


def test_it_shows_progress_offers_to_try_again_and_says_if_there_was_no_mistake(visitors, server):
    rows, analysis = analysed(server, "rainbow", seed=22, stop=4)
    assert analysis.judged
    page, answers = player(visitors, rows), [{"status": 202, "json": {"progress": 0.4}}]
    page.route(
        re.compile("/analysis"),
        lambda route: route.fulfill(**answers[0]) if answers else route.continue_(),
    )
    page.goto(f"/replay/{rows[1].id}#coach=0")
    expect(page.get_by_role("progressbar")).to_have_js_property("value", 0.4)

    answers[0] = {"status": 503, "json": {"code": "analysis_failed"}}
    expect(page.locator(".complaint")).to_contain_text("The coach couldn’t finish")
    answers.clear()
    button(page, "Try again").click()
    expect(page.get_by_role("main")).to_contain_text("found no clear mistake")
    visitors.errors[:] = [line for line in visitors.errors if "503" not in line]
