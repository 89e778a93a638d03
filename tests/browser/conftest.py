"""Fixtures for the tests that open pages in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.support.pages import PATIENCE_MS, Visitors, find_chromium, launch
from tests.browser.support.plain_server import PlainServer
from tests.browser.support.tabs import SpareTabs

expect.set_options(timeout=PATIENCE_MS)

_THRIFTY = [
    # A test's page does not live long enough for optimised code to repay its compiling, nor to
    # need its garbage collected.
    "--js-flags=--no-maglev --no-turbofan --single-threaded"
    " --min-semi-space-size=32 --initial-old-space-size=256",
    # Fewer processes have fewer messages to pass.
    "--in-process-gpu",
    "--process-per-site",
    "--disable-site-isolation-trials",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-audio-output",
]


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("no Chromium: put `chromium` on PATH, or name it in TABLEE_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        running = launch(playwright, *_THRIFTY)
        yield running
        running.close()


@pytest.fixture(scope="package")
def spare_tabs(browser):
    return SpareTabs()


@pytest.fixture(scope="session")
def plain_server(tmp_path_factory):
    """In place of `server`, for a test that must hold whatever the real boards look like."""
    with PlainServer(tmp_path_factory.mktemp("plain"), same_deal=True) as running:
        yield running


@pytest.fixture
def visitors(request, browser, spare_tabs, server, new_server):
    """Opens pages, each in a browser profile of its own. An error in any console fails the test."""
    if "plain_server" in request.fixturenames:
        server = request.getfixturevalue("plain_server")
    # Asking for `new_server` has the pages close before any server that they talk to.
    with Visitors(browser, server.url, spare_tabs) as crowd:
        yield crowd
    assert not crowd.errors, "\n".join(crowd.errors)
