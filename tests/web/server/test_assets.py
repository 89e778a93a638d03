import re

import pytest

from app.web.server.assets import BUILD, FILES, build_of, with_imports


@pytest.fixture(scope="module")
def static(server):
    """The path of the running server's files."""
    return re.search(r"/static/\w+", server.http.get("/").text)[0]


def test_nothing_names_another_site():
    text = b"".join(body for name, body in FILES.items() if not name.endswith(".png"))
    assert set(re.findall(rb"https?://[\w.-]+", text)) <= {b"http://www.w3.org"}


def test_nothing_needs_a_secure_context():
    scripts = b"".join(body for name, body in FILES.items() if name.endswith(".js"))
    assert not re.findall(rb"randomUUID|crypto\.subtle", scripts)


def test_a_script_is_compressed_and_cached_for_good(server, static):
    answer = server.http.get(f"{static}/shell/main.js")
    assert answer.content == FILES["shell/main.js"]
    assert answer.headers["content-encoding"] == "gzip"
    assert answer.headers["content-type"].startswith("text/javascript")
    assert "immutable" in answer.headers["cache-control"]


@pytest.mark.parametrize("accepted", ["identity", "gzip;q=0, br"])
def test_a_client_that_takes_no_gzip_gets_none(server, static, accepted):
    answer = server.http.get(f"{static}/shell/main.js", headers={"accept-encoding": accepted})
    assert "content-encoding" not in answer.headers
    assert answer.content == FILES["shell/main.js"]


def test_an_old_build_is_gone_so_that_scripts_never_mix(server):
    assert server.http.get("/static/0123456789ab/shell/main.js").status_code == 404


@pytest.mark.parametrize("name", ["shell/none.js", "shell", "%2e%2e/package.json"])
def test_only_the_files_of_static_are_served(server, static, name):
    assert server.http.get(f"{static}/{name}").status_code == 404


def test_changing_or_renaming_any_file_makes_a_new_build():
    renamed = {name.replace("main.js", "main2.js"): body for name, body in FILES.items()}
    changed = FILES | {"shell/fr.json": b"{}"}
    assert len({BUILD, build_of(renamed), build_of(changed)}) == 3


def test_the_lobby_does_not_wait_for_the_scripts_of_a_match():
    lobby = with_imports("shell/main.js", "shell/room/room.js")

    assert {"shell/room/lobby/lobby.js", "shell/lib/storage.js"} <= set(lobby)
    assert {"shell/board/screen.js", "shell/room/dialogs/menu.js"}.isdisjoint(lobby)


def test_a_stylesheet_comes_with_those_that_it_imports(server, static):
    whole = server.http.get(f"{static}/shell/styles/play.css").text

    assert "@import" not in whole
    assert server.http.get(f"{static}/shell/styles/common.css").text in whole
