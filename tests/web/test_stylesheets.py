"""The stylesheets keep to what the oldest browsers in docs/browsers.md can read."""

import re

import pytest

from app.resources import STATIC

SHEETS = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.css"))


def nested_rules_that_start_with_an_element(css):
    found, enclosing = [], []
    for text, end in re.findall(r"([^{};]*)([{};])", re.sub(r"/\*.*?\*/", "", css, flags=re.S)):
        if end == "{":
            prelude = text.strip()
            if prelude[0].isalpha() and any(not outer.startswith("@") for outer in enclosing):
                found.append(prelude)
            enclosing.append(prelude)
        elif end == "}":
            enclosing.pop()
    return found


def test_the_check_tells_nested_rules_from_others():
    css = "p { b { top: 0; } & i { top: 0; } } @media print { a { top: 0; } }"
    assert nested_rules_that_start_with_an_element(css) == ["b"]


@pytest.mark.parametrize("name", SHEETS)
def test_a_nested_rule_puts_an_ampersand_before_an_element(name):
    """Safari before 17.2 and Chrome before 120 read `& b {`, and drop `b {`."""
    assert nested_rules_that_start_with_an_element((STATIC / name).read_text("utf-8")) == []
