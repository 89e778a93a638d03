import re

import pytest

from app.web.server.assets import FILES, build_of, served
from app.web.server.bundles import bundle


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
    assert answer.content == served("shell/main.js")
    assert answer.headers["content-encoding"] == "gzip"
    assert answer.headers["content-type"].startswith("text/javascript")
    assert "immutable" in answer.headers["cache-control"]


@pytest.mark.parametrize("accepted", ["identity", "gzip;q=0, br"])
def test_a_client_that_takes_no_gzip_gets_none(server, static, accepted):
    answer = server.http.get(f"{static}/shell/main.js", headers={"accept-encoding": accepted})
    assert "content-encoding" not in answer.headers
    assert answer.content == served("shell/main.js")


def test_an_old_build_is_gone_so_that_scripts_never_mix(server):
    assert server.http.get("/static/0123456789ab/shell/main.js").status_code == 404


@pytest.mark.parametrize("name", ["shell/none.js", "shell", "%2e%2e/package.json"])
def test_only_the_files_of_static_are_served(server, static, name):
    assert server.http.get(f"{static}/{name}").status_code == 404


def test_changing_or_renaming_any_file_makes_a_new_build():
    renamed = {name.replace("main.js", "main2.js"): body for name, body in FILES.items()}
    changed = FILES | {"shell/fr.json": b"{}"}
    assert len({build_of(FILES), build_of(renamed), build_of(changed)}) == 3


def test_every_script_of_ours_is_sent_with_its_imports():
    scripts = [name for name in FILES if name.endswith(".js")]
    assert [name for name in scripts if re.search(rb"^import ", served(name), re.MULTILINE)] == []


def test_a_game_comes_without_the_modules_that_every_page_has():
    assert b"function recall(" in served("tv/main.js")
    assert b"function recall(" not in served("arne/game.js")


def test_the_players_scripts_are_each_sent_once():
    in_order = ("shell/main.js", "shell/room/lobby_and_match.js", "shell/club/club.js")
    modules = re.findall(rb'^if \(!\$modules\["(.*)"', b"\n".join(map(served, in_order)), re.M)
    assert len(modules) == len(set(modules)) > len(in_order)
    assert b"function tableScreen(" not in served("shell/main.js")


@pytest.mark.parametrize(
    "other",
    [
        b"export let a = 1;",
        b"export const a = 1, b = 2;",
        b'import { b } from "./game.js";\nexport const a = 1;',
        b'export * from "./third.js";',
        b'export const a = () => import("./third.js");',
    ],
)
def test_a_module_that_cannot_be_bundled_is_sent_as_it_is(other):
    game = b'import { a, b } from "./other.js";\nexport default { a };'
    assert bundle({"g/game.js": game, "g/other.js": other}, "g/game.js") == game


def test_a_stylesheet_comes_with_those_that_it_imports(server, static):
    whole = server.http.get(f"{static}/shell/styles/entrance.css").text

    assert "@import" not in whole
    assert server.http.get(f"{static}/shell/styles/common.css").text in whole
