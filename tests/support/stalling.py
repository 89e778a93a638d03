"""Filling the buffers of a client that does not read."""

import json
import socket

# 280 characters as a person counts them, and 7 kB.
LONG_LINE = "👨‍👩‍👧‍👦" * 280


def narrow_socket(port):
    """With a small buffer, so that it soon fills when nobody reads."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", port))
    return narrow


def say(n):
    return json.dumps({"type": "say", "id": str(n), "text": LONG_LINE}, ensure_ascii=False)
