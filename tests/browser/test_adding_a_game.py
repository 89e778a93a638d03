"""The game that docs/adding-a-game.md builds, on the unchanged server."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.support.shell import toast
from tests.browser.support.touch import phone
from tests.support.client import play_out
from tests.support.listings import ROOT, project_with_snatch
from tests.support.server import Server

PATIENT = {"react_ms": 600_000}


@pytest.fixture(scope="module")
def tablee(tmp_path_factory):
    return project_with_snatch(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="module")
def snatch(tablee):
    with Server(tablee.parent / "data", command=tablee) as server:
        yield server


def test_its_races_are_arbitrated_and_its_record_verifies(snatch, tablee, tmp_path):
    quick, slow = clients = snatch.table("snatch", timing=PATIENT)
    take = quick.state["legal"][0]

    quick.do("act", action=take)
    lost = slow.command("act", action=take)
    play_out(clients)

    assert (lost["code"], lost["by"]) == ("beaten", 0)
    record = snatch.http.get(
        f"/api/matches/{quick.state['match']}", headers={"Authorization": f"Bearer {quick.token}"}
    )
    assert record.json()["scores"] == quick.state["view"]["public"]["sums"]
    (tmp_path / "record.json").write_bytes(record.content)
    subprocess.run([tablee, "verify", tmp_path / "record.json"], check=True)


def test_it_passes_the_tests_of_the_engine_and_of_the_catalogues(tablee):
    project = tablee.parent
    shutil.copytree(ROOT / "tests", project / "tests", dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", project)
    chosen = ["tests/engine", "tests/web/test_catalogues.py", "-k", "snatch"]
    subprocess.run(
        [sys.executable, "-m", "pytest", *chosen],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(project), "REWRITE_GOLDEN": "1"},
        check=True,
    )


def test_its_lobby_offers_the_rules_but_promises_no_pictures(snatch, visitors):
    host, _ = snatch.table("snatch", start=False)
    page = visitors.at_table(host.code, host.token, url=snatch.url)

    expect(page.get_by_role("button", name="Read the full rules")).to_be_visible()
    expect(page.get_by_text("The game in three pictures")).to_be_hidden()


def test_a_late_touch_loses_its_race_instead_of_taking_the_next_card(snatch, visitors):
    quick, slow = snatch.table("snatch", timing=PATIENT)
    page = phone(visitors, slow, url=snatch.url)
    page.finger.aim(".snatch button >> nth=0")

    quick.do("act", action=quick.state["legal"][0])
    page.wire.wait_state(lambda state: state["version"] == 1)
    page.finger.wait(50)
    page.finger.tap()

    expect(toast(page, "Player 0 was")).to_be_visible()
    assert page.wire.state["version"] == 1


def test_its_cover_is_drawn_by_its_script_since_it_has_no_cover_file(snatch, visitors):
    page = visitors.page(url=snatch.url)
    page.goto("/")
    expect(page.get_by_role("region", name="Snatch").locator(".cover rect")).to_be_visible()


def test_it_is_played_to_its_result_in_a_browser(snatch, visitors):
    host, _ = snatch.table("snatch", timing=PATIENT)
    page = visitors.at_table(host.code, host.token, url=snatch.url)

    for version in range(7):
        card = page.wire.wait_state(lambda s, v=version: s["version"] == v)["view"]["public"][
            "card"
        ]
        expect(page.locator(".snatch-card")).to_have_text(str(card).replace("-", "−"))
        page.get_by_role("button", name="Take").click()

    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    assert page.wire.state["scores"] == [11, 0]
