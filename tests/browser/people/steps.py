"""What people do in the tests of this folder."""

from playwright.sync_api import expect

from tests.browser.support.shell import button


def create(page, name, home="/"):
    """Returns the new table's code."""
    page.goto(home)
    page.get_by_label("Your name").fill(name)
    button(page, "Play with friends").first.click()
    seated_as(page, name)
    return page.url.rpartition("/")[2]


def join(page, code, name):
    page.goto(f"/t/{code}")
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    seated_as(page, name)


def seated_as(page, name):
    expect(page.locator(".people li", has_text=name).locator("small")).to_contain_text("you")


def at_home_as(page, name):
    expect(page.locator(".who p")).to_have_text(f"Playing as {name}")


def open_me(page):
    if "/t/" in page.url:
        button(page, "Menu").click()
    button(page, "Me").click()
    expect(button(page, "Forget me")).to_be_visible()


def make_key(page):
    open_me(page)
    button(page, "My key").click()
    button(page, "Make my key").click()
    key = page.get_by_role("dialog", name="My key").get_by_label("Link").input_value()
    page.reload()
    return key


def confirm(page, verb):
    button(page.get_by_role("dialog", name=verb), verb).click()


def enter_in_box(page, text):
    page.get_by_label("Enter the code or link").or_(page.get_by_label("Paste your key")).fill(text)
    button(page, "Open").click()
