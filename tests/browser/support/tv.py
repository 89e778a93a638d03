"""A TV at a table, and what every one of its screens must pass."""

from playwright.sync_api import expect

from tests.browser.support.checks import axe_faults
from tests.support.past import bearer

SOFA_PX = 26

_CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll(".tv, .tv > section")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
    .map((box) => box.className)"""


def switch_on(visitors):
    tv = visitors.page()
    tv.set_viewport_size({"width": 1920, "height": 1080})
    tv.goto("/tv")
    return tv, shown_code(tv)


def paired_tv(server, visitors, member):
    tv, code = switch_on(visitors)
    route = f"/api/tables/{member.code}/tvs"
    server.http.post(route, json={"code": code}, headers=bearer(member.token))
    tv.locator(".tv-bar").wait_for()
    return tv


def shown_code(tv):
    expect(tv.locator(".tv-code")).not_to_be_empty()
    return tv.locator(".tv-code").inner_text()


def check_tv(tv):
    assert tv.evaluate(_CUT_OFF) == []
    sizes = tv.locator(".tv > section :is(h1, bdi)").evaluate_all(
        "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes, default=SOFA_PX) >= SOFA_PX
    assert axe_faults(tv) == []
