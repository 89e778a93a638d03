"""`tablee doctor`. What it shares with `serve` is tested case by case in test_serve.py."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from app.storage.backups import AutomaticBackups
from tests.fixtures.kept import DUMPS, load
from tests.support.command import tablee
from tests.support.daemon import free_port
from tests.support.nginx import Nginx


def faults(data_dir, **settings):
    result = tablee(data_dir, "doctor", **settings)
    *findings, _summary = result.output.splitlines()
    found = [line for line in findings if not line.startswith("ok ")]
    assert result.exit_code == (1 if found else 0)
    return found


def test_the_version(tmp_path):
    assert tablee(tmp_path, "--version").output == f"tablee {version('tablee')}\n"


def test_before_the_first_start_all_is_well_and_nothing_is_made(tmp_path):
    assert faults(tmp_path / "data") == []
    assert list(tmp_path.iterdir()) == []


def test_another_programs_sqlite_database_is_refused_and_left_as_it_was(tmp_path):
    file = tmp_path / "theirs.db"
    with closing(sqlite3.connect(file)) as theirs:
        theirs.execute("CREATE TABLE recipes (name text)")
    before = file.read_bytes()

    (found,) = faults(tmp_path, database_url=f"sqlite:///{file}")

    assert found.startswith("problem")
    assert "belongs to another program" in found
    assert file.read_bytes() == before


def test_a_file_named_like_a_backup_but_with_an_impossible_date_is_ignored(tmp_path):
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "tablee-2026-02-30T040000Z.db").touch()
    assert faults(tmp_path) == []


def test_beside_a_running_server_too(server):
    assert faults(server.data_dir, public_url=server.url) == []


def test_and_with_postgresql_and_redis(tmp_path, postgres, redis):
    assert faults(tmp_path, database_url=postgres.new_database(), redis_url=redis.url) == []


def test_every_wrong_or_misspelt_setting_is_listed(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLE_PUBLIC_URL", "https://example.org")
    found = faults(tmp_path, backups="all", log_level="loud", admin_tokn="hunter2", port=80)

    said = ["BACKUPS is not", "LEVEL is not", "TABLEE_ADMIN_TOKEN?", "--port", "TABLEE_PUBLIC_URL?"]
    assert [words in line for words, line in zip(said, found, strict=True)] == [True] * 5
    assert "hunter2" not in str(found)


def test_a_server_warns_of_a_misspelt_setting_and_starts(new_server):
    assert "Did you mean TABLEE_RETENTION_DAYS?" in new_server(retention_day=30).output


def test_services_that_are_away_are_each_named(tmp_path):
    place = f"ana:hunter2@127.0.0.1:{free_port()}"
    found = faults(tmp_path, database_url=f"postgres://{place}/x", redis_url=f"redis://{place}")

    assert ["Redis is running" in found[0], "PostgreSQL is running" in found[1]] == [True, True]
    assert "hunter2" not in str(found)


def test_little_free_space(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10_000_000))
    (line,) = faults(tmp_path)
    assert "Only 10 MB are free" in line


def test_a_damaged_database_and_a_backup_folder_that_is_none(tmp_path):
    load(DUMPS[0], tmp_path / "tablee.db")
    with closing(sqlite3.connect(tmp_path / "tablee.db")) as connection:
        connection.executescript("DELETE FROM matches")
    (tmp_path / "backups").touch()

    damaged, skipped = faults(tmp_path)

    assert "tablee restore" in damaged
    assert "Backups are being skipped" in skipped


def backed_up(folder, days_ago):
    load(DUMPS[0], folder / "tablee.db")
    backups = AutomaticBackups(folder / "tablee.db", folder / "backups", keep=1)
    backups.nightly(datetime.now(UTC) - timedelta(days=days_ago))
    return backups.listed()[0].file


@pytest.mark.parametrize(
    ("days_ago", "cut_to", "said"),
    [
        (1, None, []),
        (365, None, ["365 days old"]),
        (0, 0, ["not a backup"]),
        (365, 8192, ["is damaged", "365 days old"]),
    ],
)
def test_the_last_backups_age_and_integrity(tmp_path, days_ago, cut_to, said):
    file = backed_up(tmp_path, days_ago)
    if cut_to is not None:
        os.truncate(file, cut_to)

    assert all(words in line for words, line in zip(said, faults(tmp_path), strict=True))


def test_a_database_that_is_gone_while_its_backups_are_there(tmp_path):
    file = backed_up(tmp_path, 0)
    (tmp_path / "tablee.db").unlink()

    (line,) = faults(tmp_path)

    assert line.startswith("problem")
    assert f'tablee restore "{file}"' in line
    assert tablee(tmp_path, "restore", file).exit_code == 0
    assert faults(tmp_path) == []


def test_a_public_address_that_leads_nowhere_or_elsewhere(server):
    (nowhere,) = faults(server.data_dir, public_url=f"http://127.0.0.1:{free_port()}")
    (elsewhere,) = faults(server.data_dir, public_url=f"{server.url}/admin/x")

    assert "No page comes from" in nowhere
    assert "is not Tablée's" in elsewhere


@pytest.mark.parametrize("upgrade", [True, False])
def test_a_proxy_that_does_not_pass_upgrade_is_named_here_and_in_the_log(
    new_server, monkeypatch, upgrade
):
    nginx = Nginx()
    server = new_server(public_url=f"{nginx.origin}/cards")
    assert server.http.get("/ws/0000000000").status_code == 426, "which is no proxy's fault"
    with nginx.before(server.port, upgrade=upgrade):
        monkeypatch.setenv("SSL_CERT_FILE", str(nginx.folder / "cert.pem"))
        for _ in range(2):
            found = faults(server.data_dir, public_url=f"{nginx.origin}/cards")

    assert ["pass on the Upgrade" in line for line in found] == ([] if upgrade else [True])
    assert server.output.count("without its Upgrade header") == (0 if upgrade else 1)
