"""What Windows and macOS need, as far as it can be brought about on Linux."""

import asyncio
import sys
from contextlib import closing

from app.commands import sockets
from app.storage.database import Database
from tests.support.server import Server, eventually
from tests.support.sqlite import sqlite_url
from tests.support.web_server import settings_with


def test_the_greeting_and_its_qr_code_are_utf8_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with Server(tmp_path / "Łukasz", "--lan", "--host", "127.0.0.1") as server:
        eventually(lambda: server.output.count("▄") > 20)
        assert "Łukasz" in server.output
        assert server.create()["token"]


def test_windows_gets_the_selector_loop_and_no_more_connections_than_it_can_watch(monkeypatch):
    settings = settings_with()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        factory = sockets.loop_factory()
        sockets.fit_sockets(settings)

    assert factory is asyncio.SelectorEventLoop
    assert 300 < settings.max_sockets < settings.max_connections < 512


def test_sqlite_is_asked_for_the_full_flush_that_macos_needs(tmp_path):
    url = sqlite_url(tmp_path / "tablee.db")
    with closing(Database(url)) as database, database.transaction(writing=False) as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
