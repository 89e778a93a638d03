"""A browser gets the page that it meant, or one that says what is wrong, and never JSON."""

import pytest

BROWSER = {"Accept": "text/html,*/*;q=0.8", "Accept-Language": "fr"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/t/ABCDE12345/", "/t/ABCDE12345"),
        ("/T/ABCDE12345", "/t/ABCDE12345"),
        ("/t/ABCDE12345/).", "/t/ABCDE12345"),
        ("/TV", "/tv"),
        ("/tv/?a=1", "/tv?a=1"),
        ("/replay/abc/", "/replay/abc"),
    ],
)
def test_a_near_miss_reaches_its_page(server, typed, meant):
    assert server.http.get(typed, headers=BROWSER).headers["location"] == meant


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/nowhere", 404, "Il n’y a rien à cette adresse"),
        ("/api/admin/export?format=csv", 401, 'href="/admin"'),
        ("/api/matches/abc", 403, "<h1>Tablée</h1>"),
    ],
)
def test_a_refusal_is_a_page_for_a_browser_and_json_for_a_program(server, path, status, words):
    page, plain = server.http.get(path, headers=BROWSER), server.http.get(path)

    assert (page.status_code, words in page.text) == (status, True)
    assert (plain.status_code, "code" in plain.json()) == (status, True)
