"""The real server, except that ARNE's pages are plain_game.js: a button for each legal action."""

from pathlib import Path

from app.web.server.assets import FILES
from tests.support.forked import ForkedServer, deal_alike


class PlainServer(ForkedServer):
    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        self._prepare = _serve_the_plain_game


def _serve_the_plain_game():
    deal_alike()
    FILES["arne/game.js"] = Path(__file__).with_name("plain_game.js").read_bytes()
