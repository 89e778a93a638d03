"""A club whose members are all on sockets. A test opens a page for those that it looks at."""

import re

from tests.browser.support.shell import NO_HURRY
from tests.support.client import gathered, play_out

NAMES = ["Ana", "Ben", "Chloé", "Dev", "Elif", "Farid", "Gus", "Hana", "Ivo", "Jo", "Kim", "Léa"]


def champions_of(tournament):
    best = tournament["ranking"][0]["score"]
    return [each["name"] for each in tournament["ranking"] if each["score"] > best - 1e-6]


def told_of(champions, viewer):
    """The headline that this viewer gets, whoever the deals made champion."""
    if viewer not in champions:
        return re.compile(f"^{champions[0]}.* (is the champion|share the title)!")
    return re.compile("^You share the title with" if champions[1:] else "^You are the champion!")


class Club:
    """The first name is the host's. Everyone wants to play."""

    def __init__(self, server, names, game="arne", **body):
        body = {"timing": NO_HURRY, "options": {"first_game": True}} | body
        table = server.create(game, names[0], **body)
        self.server, self.code, self.tokens = server, table["code"], {names[0]: table["token"]}
        self.sockets = {names[0]: server.connect(self.code, table["token"])}
        self.host = self.sockets[names[0]]
        for name in names[1:]:
            self.join(name, queue=True)

    def join(self, name, **how):
        self.tokens[name] = self.server.join(self.code, name, **how)
        self.sockets[name] = self.server.connect(self.code, self.tokens[name])
        gathered([self.sockets[name]])

    def page(self, visitors, name, *size, **options):
        return visitors.at_table(self.code, self.tokens[name], *size, **options)

    def tournament(self, status, n=None):
        """The tournament, once it has that status, in round `n` if one is given."""

        def reached(state):
            found = state["table"]["tournament"]
            return found and found["status"] == status and n in (None, found["round"])

        return self.host.wait_state(reached)["table"]["tournament"]

    def tables(self, n):
        """The names at each side table, by its code, once round `n` is being played."""
        tournament = self.tournament("playing", n)
        names = {each["member"]: each["name"] for each in tournament["ranking"]}
        return {side["code"]: [names[m] for m in side["members"]] for side in tournament["tables"]}

    def play(self, code, names):
        """Plays a side table's match to its end."""
        play_out(gathered([self.server.connect(code, self.tokens[name]) for name in names]))

    def play_round(self, n):
        for code, names in self.tables(n).items():
            self.play(code, names)
