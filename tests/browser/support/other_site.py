"""A page on another loopback port, which tries to use a visitor's cookie."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

MEDDLE = """async ([url, code]) => {
    const blind = { method: "POST", mode: "no-cors", credentials: "include" };
    for (const route of ["me/key", "me/people", `tables/${code}/key`]) {
        await fetch(`${url}/api/${route}`, { ...blind, body: '{"name": "Eve"}' }).catch(() => {});
    }
    await fetch(`${url}/api/me`, { method: "DELETE", credentials: "include" }).catch(() => {});
    await fetch(`${url}/`, { mode: "no-cors", credentials: "include" }).catch(() => {});
    const socket = new WebSocket(`${url.replace("http", "ws")}/ws/${code}`);
    socket.onopen = () => socket.send('{"type": "hello"}');
    return new Promise((done) => (socket.onmessage = ({ data }) => done(JSON.parse(data).code)));
}"""
"""It answers with the code of the socket's refusal."""


class _Blank(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>Elsewhere</title>")

    def log_message(self, *_):
        pass


@contextmanager
def other_site():
    """Yields its port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Blank) as site:
        Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield site.server_port
        finally:
            site.shutdown()
