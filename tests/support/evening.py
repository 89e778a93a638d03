"""A tournament that programs play on real servers, with an interruption at each stage."""

from itertools import cycle

from tests.support.client import play_out
from tests.support.past import bearer
from tests.support.server import INSTANT

STAGES = {"dealt", "mid-match", "one table over", "round over"}


def tournament(state):
    return state["table"]["tournament"] or {}


class Evening:
    def __init__(self, servers, people):
        """Sockets go to each of `servers` in turn. The first one owns the table."""
        self.servers, first = servers, servers[0]
        made = first.create(options={"first_game": True}, timing=INSTANT | {"turn_ms": None})
        self.code = made["code"]
        self.tokens = [made["token"]]
        self.tokens += [first.join(self.code, f"Guest {n}", queue=True) for n in range(1, people)]
        self.connect()

    def connect(self):
        self.host, *_ = self._sockets(self.code, range(len(self.tokens)))

    def _sockets(self, code, members):
        servers = cycle(self.servers)
        clients = [next(servers).connect(code, self.tokens[member]) for member in members]
        for client in clients:
            client.wait_state(lambda state: all(seat["connected"] for seat in state["seats"]))
        return clients

    def play(self, rounds, seats, interrupt, stages=STAGES, only_round=None):
        self.host.do("start_tournament", rounds=rounds, seats=seats)
        for number in range(1, rounds + 1):

            def reach(stage, number=number):
                if stage in stages and only_round in (None, number):
                    interrupt()
                    self.connect()

            state = self.host.wait_state(lambda s, n=number: tournament(s).get("round") == n)
            reach("dealt")
            for n, side in enumerate(tournament(state)["tables"]):
                place = side["code"], side["members"]
                if n == 0:
                    play_out(self._sockets(*place), until=lambda state: state["version"] >= 6)
                    reach("mid-match")
                play_out(self._sockets(*place))
                reach("one table over" if n == 0 else "round over")
            self.host.wait_state(lambda state: tournament(state)["status"] != "playing")
            if number < rounds:
                self.host.do("next_round")

    def check(self, matches):
        def get(route):
            path = f"/api/tables/{self.code}/{route}"
            return self.servers[0].http.get(path, headers=bearer(self.tokens[0])).json()[route]

        ended = tournament(self.host.state)
        assert ended["status"] == "over"
        assert [match["status"] for match in get("matches")] == ["finished"] * matches
        lines = {line["member"]: (line["matches"], line["score"]) for line in get("standings")}
        assert lines == {
            each["member"]: (ended["rounds"], each["score"]) for each in ended["ranking"]
        }
        assert all("Traceback" not in server.output for server in self.servers)
