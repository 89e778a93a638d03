"""What one phone receives over a match, with and without patches: `python -m bench.traffic`."""

from tempfile import TemporaryDirectory

from engine import games
from tests.support.client import Client, gathered, is_over, play_out
from tests.support.server import INSTANT, Server


def main() -> None:
    print("| game | states | whole states | patches | share |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder, Server(folder) as server:
        for game in games.names():
            timing = INSTANT | {"challenge_ms": 200}
            clients = server.table(game, 4, timing=timing, start=False)
            # Two more tabs in the first seat, which only listen. Neither is sent any ack.
            seat = server.url, clients[0].code, clients[0].token
            tabs = gathered([Client(*seat, patches=each) for each in (False, True)])
            clients[0].do("start")
            play_out(clients)
            for tab in tabs:
                tab.wait_state(is_over)
            whole, patched = (tab.received_bytes / 1000 for tab in tabs)
            sizes = f"{whole:.0f} kB | {patched:.0f} kB | {patched / whole:.0%}"
            print(f"| {game} | {len(tabs[0].frames)} | {sizes} |")


if __name__ == "__main__":
    main()
