"""Tablée as installed outside its checkout. It downloads packages, so only CI runs it."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.web.server import assets
from app.web.server.assets import BUILD
from engine import games
from tests.support.client import play_out
from tests.support.daemon import free_port
from tests.support.server import INSTANT, Server, environment

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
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
            assert served.content == assets.served(path.relative_to(ROOT / "static").as_posix())
        assert server.http.get("/admin", follow_redirects=True).status_code == 200
        for game in games.names():
            clients = server.table(game, timing=INSTANT)
            assert server.http.get(f"/t/{clients[0].code}").status_code == 200
            play_out(clients)
            assert clients[0].state["result"]["ending"] == "finished"


class Container(Server):
    """The image's own command, which takes its port from `PORT`."""

    def __init__(self, data_dir, command, variables):
        super().__init__(data_dir)
        self._command, self._environment = command, variables

    def launch(self):
        self.process = self._spawn(self._command)


def test_the_dockerfiles_own_steps_make_a_server_that_passes_its_health_check(tmp_path):
    """With no container: a folder stands for the build context, and another for /opt/tablee."""
    dockerfile = (ROOT / "Dockerfile").read_text()
    context, programs = tmp_path / "source", tmp_path / "venv" / "bin"
    context.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, context / name)
    run(sys.executable, "-m", "venv", programs.parent)
    for arguments in re.findall(r"^RUN pip (.+)", dockerfile, re.M):
        run(programs / "pip", *shlex.split(arguments), cwd=context)
    shutil.rmtree(context)
    health, command = map(json.loads, re.findall(r"CMD (\[.+\])", dockerfile))
    variables = environment(tmp_path / "data") | {"PATH": str(programs), "PORT": str(free_port())}
    inside = {"env": variables, "cwd": tmp_path}

    with Container(tmp_path / "data", command, variables) as server:
        run(*health, **inside)
        run("python", "-c", "import psycopg, redis", **inside)
        play_out(server.table("rainbow", timing=INSTANT, options={"target": 1}))
        run("tablee", "doctor", **inside)
        run("tablee", "backup", "copy.db", **inside)
    assert subprocess.run(health, capture_output=True, **inside).returncode == 1
    run("tablee", "restore", "copy.db", **inside)
