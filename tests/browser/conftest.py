"""Fixtures for the tests that open pages in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.support.pages import PATIENCE_MS, Visitors, find_chromium, launch
from tests.browser.support.stacked_server import StackedServer

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("no Chromium: put `chromium` on PATH, or name it in TABLEE_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        running = launch(playwright)
        yield running
        running.close()


@pytest.fixture(scope="session")
def stacked_server(tmp_path_factory):
    with StackedServer(tmp_path_factory.mktemp("stacked")) as running:
        yield running


@pytest.fixture
def visitors(browser, server, new_server):
    """Opens pages, each in a browser profile of its own. An error in any console fails the test."""
    # Asking for `new_server` has the pages close before any server that they talk to.
    with Visitors(browser, server.url) as crowd:
        yield crowd
    assert not crowd.errors, "\n".join(crowd.errors)
