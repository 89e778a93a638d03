import os
import subprocess
import sys

from tests.support.client import play_out
from tests.support.listings import write_listings
from tests.support.server import INSTANT


def test_the_bot_in_the_protocols_page_plays_a_match_to_its_end(server, tmp_path):
    write_listings("protocol.md", tmp_path)
    (host,) = server.table(players=1, start=False, timing=INSTANT)
    command = [sys.executable, tmp_path / "bot.py", f"{server.url}/t/{host.code}"]

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"no_proxy": "*"}
    ) as bot:
        try:
            host.wait_state(lambda state: [s["connected"] for s in state["seats"]] == [True, True])
            host.do("start")
            play_out([host])
            printed, _ = bot.communicate(timeout=30)
        finally:
            bot.kill()

    assert printed.decode() == f"Scores: {host.state['scores']}\n"
