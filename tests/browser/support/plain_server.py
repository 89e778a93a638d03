"""The real server, except that ARNE's pages are plain_game.js: a button for each legal action."""

from pathlib import Path

from app.web.server.assets import FILES
from tests.support.forked import ForkedServer


class PlainServer(ForkedServer):
    @staticmethod
    def prepare():
        FILES["arne/game.js"] = Path(__file__).with_name("plain_game.js").read_bytes()
