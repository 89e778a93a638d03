"""A player on a real socket. A thread reads its frames and answers its pings."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from typing import Any
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.patches import as_state

PATIENCE_SECONDS = 30


class Client:
    def __init__(self, url, code, token, patches=True, **options) -> None:
        """With a token of None it says no hello. `options` go to `websockets`."""
        self.code, self.token = code, token
        self.frames = []
        """Without pings. A patch is kept as the state that it leads to."""
        self.received_bytes = self.whole_states = 0
        self.state: Any = None
        self.answers = {}
        self.close_code = None
        self._news = threading.Condition()
        address = f"{url.replace('http', 'ws', 1)}/ws/{code}"
        self.socket = connect(address, proxy=None, close_timeout=1, **options).__enter__()
        threading.Thread(target=self._read, daemon=True).start()
        if token is not None:
            self.send(type="hello", token=token, patches=patches)

    def _read(self):
        with suppress(ConnectionClosed):
            for text in self.socket:
                self.received_bytes += len(text.encode())
                sent = json.loads(text)
                self.whole_states += sent["type"] == "state"
                frame = as_state(self.state, sent)
                if frame["type"] == "ping":
                    self.send(type="pong", n=frame["n"])
                    continue
                with self._news:
                    self.frames.append(frame)
                    if frame["type"] == "state":
                        self.state = frame
                    elif frame["type"] in ("ack", "refused"):
                        self.answers[frame["id"]] = frame
                    self._news.notify_all()
        with self._news:
            self.close_code = self.socket.close_code or 1006
            self._news.notify_all()

    def send(self, **frame):
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps(frame))

    def wait(self, condition):
        """The first true value of `condition()`. Fails if the socket closes before there is one."""
        with self._news:
            self._news.wait_for(lambda: condition() or self.close_code, PATIENCE_SECONDS)
            value = condition()
        assert value, f"gave up (close code {self.close_code}) after {self.frames[-2:]}"
        return value

    def wait_state(self, condition=lambda state: True):
        return self.wait(lambda: self.state if self.state and condition(self.state) else None)

    def wait_closed(self):
        """The close code."""
        return self.wait(lambda: self.close_code)

    def command(self, kind, **fields):
        """Send a command, and return its `ack` or `refused`."""
        command_id = fields.pop("id", None) or uuid4().hex
        self.answers.pop(command_id, None)
        self.send(type=kind, id=command_id, **fields)
        return self.wait(lambda: self.answers.get(command_id))

    def do(self, kind, **fields):
        answer = self.command(kind, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def play(self, rng, until):
        """Play random legal actions until a state satisfies `until`."""
        answered = -1

        def is_news(state):
            return until(state) or (state["legal"] and state["version"] > answered)

        while not until(state := self.wait_state(is_news)):
            answered = state["version"]
            self.command("act", action=rng.choice(state["legal"]))

    def close(self):
        self.socket.close()


def is_over(state):
    return state["status"] == "over"


def play_out(clients, until=is_over, seed=0):
    """Everyone plays at random, at once, until each has seen a state that satisfies `until`."""
    with ThreadPoolExecutor(len(clients)) as threads:
        plays = [threads.submit(c.play, Random(seed + n), until) for n, c in enumerate(clients)]
        for each in plays:
            each.result()


def gathered(clients):
    """Returns the clients once each is connected, since `start` leaves out whoever is not."""
    for client in clients:
        client.wait_state()
    return clients
