"""The Compose files as Compose reads them, and their proxy as a process. No container is run."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.cluster.two_nodes import PATIENT, SHORT, play_a_little
from tests.support.caddy import Caddy
from tests.support.client import Client, gathered, play_out
from tests.support.postgres import Postgres
from tests.support.web_server import settings_with

ROOT = Path(__file__).parents[2]
SIMPLE, CLUSTER = "docker-compose.yml", "docker-compose.cluster.yml"
SECRETS = {"POSTGRES_PASSWORD": "one", "VALKEY_PASSWORD": "two", "TABLEE_ADMIN_TOKEN": "three"}


@pytest.fixture
def compose(tmp_path):
    """Runs `config` on a copy, out of reach of any .env that the developer has."""
    bare = {"PATH": os.environ["PATH"], "HOME": os.environ.get("HOME", "")}
    for command in (["docker-compose"], ["docker", "compose"]):
        found = shutil.which(command[0])
        if found and subprocess.run([*command, "version"], capture_output=True).returncode == 0:
            break
    else:
        pytest.skip("Docker Compose is not installed")

    def config(name, *options, part="services", **variables):
        shutil.copy(ROOT / name, tmp_path)
        (tmp_path / ".env").write_text("".join(f"{k}={v}\n" for k, v in variables.items()))
        arguments = [*command, "--file", name, *options, "config", "--format", "json"]
        ran = subprocess.run(arguments, cwd=tmp_path, env=bare, capture_output=True, text=True)
        return json.loads(ran.stdout)[part] if ran.returncode == 0 else ran.stderr

    return config


def published(services):
    return {
        name: [port["published"] for port in service["ports"]]
        for name, service in services.items()
        if "ports" in service
    }


def settings_of(service):
    ours = {k: v for k, v in service["environment"].items() if k.startswith("TABLEE_")}
    return settings_with(**{key.removeprefix("TABLEE_"): value for key, value in ours.items()})


def test_the_simple_file_is_one_container_with_its_data_on_a_volume(compose):
    services = compose(SIMPLE, TABLEE_SERVER_PASSWORD="sesame")

    assert published(services) == {"app": ["8000"]}
    (app,) = services.values()
    assert [(each["type"], each["target"]) for each in app["volumes"]] == [("volume", "/data")]
    assert "TABLEE_DATA_DIR=/data" in (ROOT / "Dockerfile").read_text()
    assert settings_of(app).server_password.get_secret_value() == "sesame"


def test_its_tls_profile_makes_only_the_proxy_public_and_the_app_trusts_only_that(compose):
    services = compose(SIMPLE, "--profile", "tls", SITE="example.org")

    app, proxy = services["app"], services["proxy"]
    assert (proxy["environment"]["SITE"], app["ports"][0]["host_ip"]) == (
        "example.org",
        "127.0.0.1",
    )
    assert settings_of(app).trusted_proxies == f"{proxy['networks']['default']['ipv4_address']}/32"


def test_publish_opens_the_apps_own_port_to_the_network(compose):
    (port,) = compose(SIMPLE, PUBLISH="9000")["app"]["ports"]
    assert (port["published"], port.get("host_ip")) == ("9000", None)


def test_the_systemd_units_home_is_a_folder_that_it_can_read():
    unit = (ROOT / "deploy/tablee.service").read_text().splitlines()
    assert {"Environment=HOME=/var/lib/tablee", "StateDirectory=tablee"} <= {*unit}


@pytest.mark.parametrize("path", ["tablee.dump", "backups/tablee-2026-03-01.dump", "tablee.db"])
def test_git_ignores_backups(tmp_path, path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    assert subprocess.run(["git", "check-ignore", "--quiet", path], cwd=tmp_path).returncode == 0


def test_the_clusters_backup_service_dumps_rotates_and_never_loses_a_good_dump(
    compose, tmp_path, postgres, new_server
):
    service = compose(CLUSTER, TABLEE_BACKUPS=2, **SECRETS)["backup"]
    script, volume = service["volumes"]
    assert f"sh {script['target']} nightly" in service["command"][-1]
    assert (volume["type"], volume["target"]) == ("volume", service["working_dir"])
    folder, url, restored = tmp_path / "backups", postgres.new_database(), postgres.new_database()
    folder.mkdir()
    here = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port), "PGDATABASE": url.database}
    inside = {"cwd": folder, "env": {"PATH": os.environ["PATH"]} | service["environment"] | here}

    def run(mode):
        command = ["sh", ROOT / Path(script["source"]).relative_to(tmp_path), mode]
        return subprocess.run(command, **inside).returncode, sorted(os.listdir(folder))  # noqa: PTH208

    old = ["tablee-2020-01-01T120000Z-kept.dump", *(f"tablee-2020-01-0{n}.dump" for n in (2, 3))]
    for name in old:
        (folder / name).touch()
    server = new_server(database_url=url)
    assert run("nightly") == (0, old), "an empty database is not dumped"

    code = server.create()["code"]
    status, (*earlier, tonight) = run("nightly")
    assert (status, earlier) == (0, [old[0], old[2]])
    assert (folder / tonight).stat().st_mode & 0o077 == 0
    subprocess.run(["pg_restore", "--dbname", restored.database, tonight], check=True, **inside)
    made_at = postgres.rows(restored.database, "SELECT active_at FROM tables")[0][0]
    manual = (ROOT / "docs/backups.md").read_text(encoding="utf-8")
    for statement in re.findall(r'"(UPDATE .+)"', manual):
        postgres.rows(restored.database, statement)
    renewed = "SELECT code FROM tables WHERE active_at > %s"
    assert postgres.rows(restored.database, renewed, made_at) == [(code,)]

    status, with_kept = run("keep")
    assert (status, len(with_kept)) == (0, 4)
    inside["env"]["PGDATABASE"] = "missing"
    assert run("keep") == (1, with_kept)


def test_in_the_cluster_file_only_the_proxy_publishes_and_it_knows_both_nodes(compose):
    services = compose(CLUSTER, **SECRETS)

    assert published(services) == {"proxy": ["80", "443"]}
    nodes = {name: service for name, service in services.items() if "build" in service}
    assert len(nodes) == 2
    assert services["proxy"]["environment"]["UPSTREAMS"].split() == [f"{n}:8000" for n in nodes]
    assert services["postgres"]["volumes"][0]["type"] == "volume"
    for settings in map(settings_of, nodes.values()):
        assert (settings.database.host, settings.database.password) == ("postgres", "one")
        assert settings.redis_url.get_secret_value() == "redis://:two@valkey:6379"


@pytest.mark.parametrize("name", [SIMPLE, CLUSTER])
def test_the_proxy_is_on_a_network_with_ipv6_and_a_port_in_env_moves_no_node(compose, name):
    services, networks = (
        compose(name, "--profile", "tls", part=part, PORT=9000, **SECRETS)
        for part in ("services", "networks")
    )

    assert any(networks[each].get("enable_ipv6") for each in services["proxy"]["networks"])
    assert {each["environment"]["PORT"] for each in services.values() if "build" in each} == {
        "8000"
    }


def test_the_proxy_does_not_hide_a_lone_server_whose_database_is_away(compose, new_server):
    path = compose(SIMPLE, "--profile", "tls")["proxy"]["environment"]["HEALTH_PATH"]
    with Postgres() as postgres:
        server = new_server(database_url=postgres.new_database())

    with Caddy([server], HEALTH_PATH=path) as proxy, proxy.client() as http:
        # Caddy asks once as it starts, and then every second.
        until = time.monotonic() + 1.2
        while time.monotonic() < until:
            assert http.get("/healthz").json()["code"] == "unavailable"


@pytest.mark.parametrize("missing", SECRETS)
def test_the_cluster_file_has_no_default_for_any_secret(compose, missing):
    complaint = compose(CLUSTER, **{name: "x" for name in SECRETS if name != missing})

    assert f"required variable {missing} is missing" in complaint


def test_a_match_is_played_through_the_proxy_over_tls_while_a_node_is_stopped(cluster):
    with Caddy(cluster.nodes) as proxy, proxy.client() as http:
        body = {"game": "rainbow", "name": "Ana", "timing": PATIENT, "options": SHORT["rainbow"]}
        made = http.post("/api/tables", json=body).json()
        code = made["code"]
        assert made["url"] == f"{proxy.url}/t/{code}"
        assert http.get(made["url"]).is_success
        tokens = [made["token"], cluster.a.join(code, "Ben")]

        def connect():
            return gathered([Client(proxy.url, code, token, ssl=proxy.trust) for token in tokens])

        before = connect()
        before[0].do("start")
        for client in before:
            client.wait_state(lambda state: state["status"] == "playing")
        play_a_little(before, moves=2)
        cluster.a.stop(signal.SIGTERM)
        after = connect()
        play_out(after)

        cluster.audit([*after, *before])
        for client in (*before, *after):
            client.close()
