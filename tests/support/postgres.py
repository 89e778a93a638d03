"""A throwaway PostgreSQL."""

import os
import shutil
import signal
import subprocess
from itertools import count
from pathlib import Path

import psycopg
from sqlalchemy import URL

from tests.support.daemon import Daemon, program

_SETTINGS = (
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    # Tests stop processes, never the machine, so what was written is safe without waiting for it.
    "fsync=off",
    "full_page_writes=off",
    "shared_buffers=32MB",
)


class Postgres(Daemon):
    # The immediate shutdown, which is a crash: the next start recovers from the write-ahead log.
    stop_signal = signal.SIGQUIT

    def __init__(self):
        super().__init__()
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._initdb = program("initdb", *debian).resolve()
        self._numbers = count(1)

    def prepare(self):
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options = {"user": "nobody"}
        made = subprocess.run(
            self._make_data(), cwd=self.folder, capture_output=True, **self.options
        )
        assert made.returncode == 0, made.stderr.decode()

    def _make_data(self):
        flags = ["--username=tablee", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        return [self._initdb, "data", *flags]

    def command(self):
        settings = (f"--{setting}" for setting in (f"port={self.port}", *_SETTINGS))
        return [self._initdb.with_name("postgres"), "-D", "data", *settings]

    def is_ready(self):
        try:
            return self.rows("postgres", "SELECT 1")
        except psycopg.OperationalError:
            return False

    def connect(self, database):
        place = {"host": "127.0.0.1", "port": self.port, "user": "tablee", "dbname": database}
        return psycopg.connect(**place, autocommit=True)

    def rows(self, database, query, *parameters):
        with self.connect(database) as connection:
            cursor = connection.execute(query, parameters or None)
            return cursor.fetchall() if cursor.description else []

    def new_database(self, options=""):
        """The URL of an empty database. As text, it suits `TABLEE_DATABASE_URL`."""
        name = f"test_{next(self._numbers)}"
        self.rows("postgres", f"CREATE DATABASE {name} {options}")
        return URL.create("postgresql+psycopg", "tablee", None, "127.0.0.1", self.port, name)


class Standby(Postgres):
    """A copy of another as it is now, which takes no writes until `pg_promote()`."""

    def __init__(self, primary):
        super().__init__()
        self._primary = primary

    def _make_data(self):
        place = ["--host=127.0.0.1", f"--port={self._primary.port}", "--username=tablee"]
        flags = ["--pgdata=data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
        return [self._initdb.with_name("pg_basebackup"), *place, *flags]
