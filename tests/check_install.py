"""Tablée as installed outside its checkout. It downloads packages, so only CI runs it."""

import subprocess
import sys
from pathlib import Path

import pytest

from app.web.server.assets import BUILD
from engine import games
from tests.support.client import play_out
from tests.support.server import INSTANT, Server

ROOT = Path(__file__).parents[1]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    # By way of the source archive, so that a file missing from either shows.
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_tablee_serves_playable_games_from_any_folder(tmp_path, source):
    programs, elsewhere = tmp_path / "venv" / "bin", tmp_path / "elsewhere"
    # Folders with the names of ours must not be mistaken for them.
    for name in ("app", "static", "migrations"):
        (elsewhere / name).mkdir(parents=True)
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "-c", ROOT / "requirements.lock", source(tmp_path / "dist"))

    with Server(tmp_path / "data", command=programs / "tablee", cwd=elsewhere) as server:
        assert f"/static/{BUILD}/" in server.http.get("/").text, "static/ differs from the checkout"
        for path in (ROOT / "static").rglob("*.js"):
            served = server.http.get(
                f"/static/{BUILD}/{path.relative_to(ROOT / 'static').as_posix()}"
            )
            assert served.content == path.read_bytes()
        assert server.http.get("/admin", follow_redirects=True).status_code == 200
        for game in games.names():
            clients = server.table(game, timing=INSTANT)
            assert server.http.get(f"/t/{clients[0].code}").status_code == 200
            play_out(clients)
            assert clients[0].state["result"]["ending"] == "finished"
