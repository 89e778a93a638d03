"""The files that a page of the docs lists, so that tests can run them."""

import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def write_listings(page, folder):
    """A listing is a code block that follows its path, alone on a line."""
    text = (ROOT / "docs" / page).read_text()
    for path, code in re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", text, re.M | re.S):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(code)


def project_with_snatch(folder):
    """A copy of the project, with the game of docs/adding-a-game.md. Returns its command."""
    for name in ("app", "engine", "migrations", "static"):
        shutil.copytree(ROOT / name, folder / name)
    write_listings("adding-a-game.md", folder)
    with (folder / "engine" / "games.py").open("a") as registry:
        registry.write("from engine import snatch\nEDITIONS.append(snatch.GAME)\n")
    command = folder / "tablee"
    command.write_text(f"#!{sys.executable}\nfrom app.cli import main\nmain()\n")
    command.chmod(0o755)
    return command
