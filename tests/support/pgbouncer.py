"""A throwaway PgBouncer, in front of every database of a PostgreSQL."""

import os
import shutil
from contextlib import ExitStack

import psycopg

from tests.support.daemon import Daemon, program


class PgBouncer(Daemon):
    def __init__(self, postgres, **settings):
        super().__init__()
        self._program = program("pgbouncer", "/usr/sbin")
        self._postgres = postgres
        self._settings = settings

    def prepare(self):
        own = {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": ""}
        settings = own | {"auth_type": "any"} | self._settings
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port} user=tablee\n[pgbouncer]\n"
            + "".join(f"{name} = {value}\n" for name, value in settings.items())
        )
        if os.geteuid() == 0:
            # It refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options = {"user": "nobody"}

    def command(self):
        return [self._program, "pgbouncer.ini"]

    def open_backends(self, database, count):
        """As a pool that has been in use would have."""
        place = {"host": "127.0.0.1", "port": self.port, "user": "tablee", "dbname": database}
        with ExitStack() as stack:
            for _ in range(count):
                stack.enter_context(psycopg.connect(**place)).execute("SELECT 1")
