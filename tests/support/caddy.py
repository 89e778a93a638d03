"""Caddy, run on the very file that Compose gives it, with a certificate of its own making."""

import ssl
import threading
from pathlib import Path

import httpx

from tests.support.daemon import Daemon, program

_CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
# No authority is asked, no trust store is touched, and only one port is opened, on loopback.
_KEEP_TO_ITSELF = """
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
"""


class _OneAtATime(ssl.SSLSocket):
    """A `Client` reads on one thread and writes on another, and OpenSSL cannot do both at once."""

    def do_handshake(self):
        self._turn = threading.Lock()
        super().do_handshake()

    def recv(self, *arguments):
        with self._turn:
            return super().recv(*arguments)

    def send(self, *arguments):
        with self._turn:
            return super().send(*arguments)


class Caddy(Daemon):
    def __init__(self, servers, **variables):
        super().__init__()
        self._program = program("caddy")
        self._upstreams = " ".join(f"127.0.0.1:{server.port}" for server in servers)
        self._variables = variables
        self.url = f"https://localhost:{self.port}"

    def prepare(self):
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        site = {"SITE": self.url, "UPSTREAMS": self._upstreams, "CADDY_OPTIONS": _KEEP_TO_ITSELF}
        self.options = {"env": homes | site | self._variables}

    def command(self):
        return [self._program, "run", "--config", _CADDYFILE, "--adapter", "caddyfile"]

    @property
    def trust(self):
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        context = ssl.create_default_context(cafile=root)
        context.sslsocket_class = _OneAtATime
        # TLS 1.3 sends tickets after the handshake, and reading those would keep the lock.
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        return context

    def client(self):
        return httpx.Client(base_url=self.url, verify=self.trust, trust_env=False, timeout=30)

    def is_ready(self):
        try:
            with self.client() as http:
                return http.get("/").is_success
        except (OSError, httpx.TransportError):
            return False
