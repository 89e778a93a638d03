"""nginx with TLS, on the very `location` block that the manual gives."""

import re
import subprocess
from pathlib import Path

from tests.support.daemon import Daemon, program

_MANUAL = Path(__file__).parents[2] / "docs/operations.md"
_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
)
_AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        proxy_read_timeout {idle_seconds}s;
        location / {{ return 404; }}
        {location}
    }}
}}
"""


class Nginx(Daemon):
    def __init__(self):
        super().__init__()
        self._program, self._openssl = program("nginx", "/usr/sbin"), program("openssl")
        self._users = ""
        self.origin = f"https://127.0.0.1:{self.port}"

    def before(self, port, *, strip=False, upgrade=True, idle_seconds=60):
        """With `strip`, the server is sent its paths without `/cards`."""
        location = re.search(r"```nginx\n(.*?)```", _MANUAL.read_text("utf-8"), re.S)[1]
        location = location.replace(":8000;", f":{port}{'/' * strip};")
        if not upgrade:
            location = re.sub(r".*Upgrade.*\n", "", location)
        if strip:
            location = location.replace("location /cards ", "location /cards/ ")
        self._conf = _AROUND.format(port=self.port, idle_seconds=idle_seconds, location=location)
        return self

    def at_root(self, port, *, host):
        """With no sub-path, and sending this as `Host`."""
        conf = self.before(port)._conf.replace("location / { return 404; }", "")
        self._conf = conf.replace("location /cards ", "location / ").replace("$http_host", host)
        return self

    def adding(self, directives):
        """After `before` or `at_root`: these apply to every request."""
        self._conf = self._conf.replace("ssl_certificate ", f"{directives} ssl_certificate ", 1)
        return self

    def with_password(self, user, password, *, on_sockets=True):
        self._users = f"{user}:{{PLAIN}}{password}\n"
        exempt = "" if on_sockets else "if ($uri ~ /ws/) { set $realm off; }"
        return self.adding(
            f"set $realm club; {exempt} auth_basic $realm; auth_basic_user_file users;"
        )

    def prepare(self):
        command = [self._openssl, *_CERTIFICATE.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        (self.folder / "users").write_text(self._users)
        (self.folder / "nginx.conf").write_text(self._conf)

    def command(self):
        return [self._program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
