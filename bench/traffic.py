"""What one phone receives over a match, and what deflate would save: `python -m bench.traffic`."""

import time
import zlib
from tempfile import TemporaryDirectory

from msgspec.json import encode

from engine import games
from tests.support.client import play_out
from tests.support.server import INSTANT, Server

WINDOW_BITS, MEMORY_LEVEL = (10, 12, 13, 15), 4


def deflated(frames: list[bytes], window_bits: int) -> str:
    """As permessage-deflate does it: one stream, flushed after each frame."""
    stream, began = (
        zlib.compressobj(6, wbits=-window_bits, memLevel=MEMORY_LEVEL),
        time.thread_time(),
    )
    size = sum(len(stream.compress(each) + stream.flush(zlib.Z_SYNC_FLUSH)) - 4 for each in frames)
    return f"{size / 1000:.0f} kB, {(time.thread_time() - began) / len(frames) * 1e6:.0f} µs"


def main() -> None:
    # zlib's own formula for a compressor's memory, less its few fixed kilobytes.
    memory = [(4 << bits) + (512 << MEMORY_LEVEL) for bits in WINDOW_BITS]
    print("| game | as sent |", *(f"{size // 1024} kB a socket |" for size in memory))
    with TemporaryDirectory() as folder, Server(folder) as server:
        for game in games.names():
            play_out(clients := server.table(game, 4, timing=INSTANT | {"challenge_ms": 200}))
            frames = list(map(encode, clients[0].frames))
            sent = f"{sum(map(len, frames)) / 1000:.0f} kB in {len(frames)} frames"
            print(f"| {game} | {sent} |", *(f"{deflated(frames, bits)} |" for bits in WINDOW_BITS))


if __name__ == "__main__":
    main()
