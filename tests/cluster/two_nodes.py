"""Two real nodes on one PostgreSQL and one Redis, as the cluster's Compose file has them."""

import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

import msgspec

from app.storage.database import Database
from tests.faults.audit_trail import AuditTrail
from tests.support.client import Client, play_out
from tests.support.forked import ForkedServer
from tests.support.server import INSTANT, eventually
from tests.support.web_server import ADMIN_TOKEN

SHORT = {"arne": {"rounds": 1}, "rainbow": {"target": 15}}
LONG = {"arne": {"rounds": 10}, "rainbow": {"target": 500}}
# Nobody's time runs out, so whatever happens to a node, the match waits for its players.
PATIENT = INSTANT | {"turn_ms": None, "challenge_ms": 3_600_000}


class Cluster:
    def __init__(self, folder, postgres, redis_urls, **settings):
        self.postgres = postgres
        self._clients = []
        self.url = postgres.new_database()
        settings |= {
            "database_url": self.url,
            "admin_token": ADMIN_TOKEN,
            "trusted_proxies": "127.0.0.1",
        }
        self.a, self.b = self.nodes = [
            ForkedServer(folder / name, same_deal=True, redis_url=url, **settings)
            for name, url in zip("ab", redis_urls, strict=True)
        ]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        for node in self.nodes:
            node.kill()

    def start(self):
        """Those that are not running, at the same moment."""
        stopped = [n for n in self.nodes if n.process is None or n.process.poll() is not None]
        with ThreadPoolExecutor() as threads:
            list(threads.map(ForkedServer.start, stopped))
        for node in self.nodes:
            node.process.send_signal(signal.SIGCONT)
            eventually(lambda node=node: node.http.get("/healthz").is_success)
        return self

    def connect(self, node, code, token):
        self._clients.append(Client(node.url, code, token))
        return self._clients[-1]

    def hang_up(self):
        while self._clients:
            self._clients.pop().close()

    def rows(self, query, *parameters):
        return self.postgres.rows(self.url.database, query, *parameters)

    def owner(self, code):
        """The node's name, and the epoch."""
        return self.rows("SELECT node, epoch FROM leases WHERE table_code = %s", code)[0]

    def logged(self, match):
        """The command id of each action, in order."""
        query = "SELECT command_id FROM actions WHERE match_id = %s ORDER BY version"
        return [command_id for (command_id,) in self.rows(query, match)]

    def table(self, game="arne", players=2, *, start=True, owner=None, seats=None, **body):
        """Connected clients in seat order. Node a owns the table, and seats go a, b, a, b."""
        owner, seats = owner or self.a, cycle(seats or self.nodes)
        body = {"timing": PATIENT, "options": SHORT[game]} | body
        made = self.b.create(game, "Player 0", **body)
        code, password = made["code"], body.get("password")
        tokens = [made["token"]]
        tokens += [owner.join(code, f"Player {n}", password=password) for n in range(1, players)]
        clients = [self.connect(next(seats), code, token) for token in tokens]
        for client in clients:
            client.wait_state(lambda state: all(seat["connected"] for seat in state["seats"]))
        if start:
            clients[0].do("configure", first=0)
            clients[0].do("start")
            for client in clients:
                client.wait_state(lambda state: state["status"] != "lobby")
        return clients

    def audit(self, clients):
        """All that these were shown is what the log replays to, in order, each answer once."""
        trail = AuditTrail()
        for client in clients:
            frames = list(client.frames)
            states = [frame for frame in frames if frame["type"] == "state" and frame["match"]]
            versions = [state["version"] for state in states]
            assert versions == sorted(versions) != []
            for state in states:
                view = msgspec.json.encode(state["view"])
                trail.shown(state["match"], state["version"], state["you"], view)
            answers = Counter(frame["id"] for frame in frames if frame.get("id"))
            assert set(answers.values()) <= {1}
        if clients[0].state["status"] == "over":
            trail.left(clients[0].state["match"])
        with closing(Database(self.url)) as database:
            trail.audit(database)
        for node in self.nodes:
            assert "Traceback" not in node.output


def play_a_little(clients, moves=6):
    goal = clients[0].state["version"] + moves
    play_out(clients, until=lambda state: state["version"] >= goal)
    come_to_rest(clients)


def come_to_rest(clients):
    """Until all have seen the latest move, and every wait of no length that followed it."""
    latest = max(each.get("version", 0) for client in clients for each in client.frames)
    for client in clients:
        client.wait_state(lambda s: s["version"] >= latest and s["timer"]["total_ms"] != 0)


def answer(client, command_id):
    return client.wait(lambda: client.answers.get(command_id))


def mover(clients):
    return clients[clients[0].state["timer"]["mover"]]


def notices(client):
    return [frame["code"] for frame in client.frames if frame["type"] == "notice"]
