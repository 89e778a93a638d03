"""Helpers for the tests of the console and of replays."""

import re

from playwright.sync_api import expect

from tests.browser.support.checks import axe_faults, layout_faults
from tests.support.past import admin_token


def signed_in(visitors, server, path="/admin", size="small phone", **options):
    page = visitors.page(size, **options)
    page.goto(path)
    page.locator("input[type=password]").fill(admin_token(server))
    page.keyboard.press("Enter")
    page.locator("nav").wait_for()
    return page


def check(page):
    faults = layout_faults(page) + axe_faults(page)
    assert not faults, f"{page.url}: {faults}"


def expect_at(page, version):
    expect(page.locator(".transport span")).to_have_text(re.compile(f"^{version} / "))
