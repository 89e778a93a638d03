"""Bad input at every HTTP route that the server declares, on both databases."""

import json
import logging
from itertools import product
from random import Random
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.bad_input import SEED, UNSHOWABLE, any_text, bent, mangled
from tests.support.dump import dump
from tests.support.tables import InProcessTables
from tests.support.web_server import ADMIN_TOKEN, AS_ADMIN, WebServer

_PAGES = ["/t/{code}", "/t/{code}/qr.svg", "/replay/{match_id}", "/admin/{page}", "/static/{x}/{y}"]
_HEADERS = ["Accept-Language", "Accept-Encoding", "Authorization", "Cookie", "Host", "Content-Type"]
_HEADER_VALUES = [
    b"\xff",
    b"[",
    b"a;q=nan",
    b"fr;q=1e999,;;",
    b"Bearer \xe9",
    b"tablee_admin=\xe9",
    b"x:y:z",
]


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


def escaped(text):
    return quote(text.encode(errors="surrogatepass"), safe="")


class Requests:
    """Plausible requests for each route in the OpenAPI schema, to be bent."""

    def __init__(self, schema, rng, known):
        self._schemas, self._rng, self._known = schema["components"]["schemas"], rng, known
        self.routes = [
            *(
                (method, path, about)
                for path, routes in schema["paths"].items()
                for method, about in routes.items()
            ),
            *(("get", path, {}) for path in _PAGES),
        ]

    def _value(self, name, schema):
        if "$ref" in schema:
            return self._value(name, self._schemas[schema["$ref"].rpartition("/")[2]])
        if "properties" in schema:
            return {key: self._value(key, each) for key, each in schema["properties"].items()}
        if "anyOf" in schema:
            return self._value(name, schema["anyOf"][0])
        if "enum" in schema:
            return self._rng.choice(schema["enum"])
        plain = {
            "integer": 1,
            "boolean": False,
            "array": [],
            "string": f"a{self._rng.randrange(999)}",
        }
        return self._known.get(name, plain.get(schema.get("type"), "x"))

    def make(self, method, path, about, token):
        rng, parameters = self._rng, about.get("parameters", [])
        body = about.get("requestBody", {}).get("content", {}).get("application/json")
        fault = rng.choice(
            ["path", "header", *["query"] * len(parameters), *["body"] * 6 * bool(body)]
        )
        names = [part[1:-1] for part in path.split("/") if part.startswith("{")]
        parts = {name: str(self._known.get(name, 1)) for name in names}
        if fault == "path" and names:
            parts[rng.choice(names)] = escaped(any_text(rng))
        url = path.format(**parts)
        if fault == "query":
            url += f"?{rng.choice(parameters)['name']}={escaped(any_text(rng))}"
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        if fault == "header":
            headers[rng.choice(_HEADERS)] = rng.choice(_HEADER_VALUES)
        content = None
        if body:
            value = self._value("", body["schema"])
            if fault == "body" and rng.random() < 0.25:
                content = mangled(rng, value).encode(rng.choice(["utf-8", "utf-8", "utf-16"]))
            else:
                content = json.dumps(bent(rng, value) if fault == "body" else value)
        return {"method": method, "url": url, "headers": headers, "content": content}


async def test_any_request_gets_a_clear_answer_and_a_refused_one_changes_nothing(database_url):
    rng, statuses = Random(SEED), set()
    async with InProcessTables(database_url) as tables, WebServer(tables) as web:
        bystanders = await tables.table()
        schema = (await web.http.get("/openapi.json")).json()
        known = {
            "game": "arne",
            "options": {"rounds": 2},
            "timing": {"turn_ms": 900},
            "password": None,
        }
        requests, untouched = Requests(schema, rng, known), bystanders[0].state
        for method, path, about in requests.routes:
            host, _ = await tables.table()
            await host.do("end")
            known |= {"code": host.code, "match_id": host.state["match"]}
            await host.do("rematch")
            token = ADMIN_TOKEN if "admin" in path or path == "/metrics" else host.token
            stored = dump(tables.database)
            for _ in range(
                4 + 2 * len(about.get("parameters", ())) + 12 * ("requestBody" in about)
            ):
                request = requests.make(method, path, about, token)
                answer = await web.http.request(**request)
                web.http.cookies.clear()
                statuses.add(answer.status_code)
                assert answer.status_code < 500, request
                if answer.is_client_error and path.startswith("/api"):
                    assert {"code", "message"} <= answer.json().keys(), request
                if method != "get":
                    before, stored = stored, dump(tables.database)
                    if answer.is_client_error:
                        assert stored | {"admin_log": []} == before | {"admin_log": []}, request
        assert bystanders[0].state == untouched
    assert {200, 201, 404, 422} <= statuses


async def test_text_that_cannot_be_kept_is_refused_in_every_field(database_url):
    async with InProcessTables(database_url) as tables, WebServer(tables) as web:
        ticket = await web.create(password="sesame")
        code, host = ticket["code"], await web.enter(ticket)
        before = dump(tables.database)
        for n, text in enumerate([*UNSHOWABLE, "x" * 10_000]):
            answers = [
                *[await web.create(**{key: text}) for key in ("name", "password", "game")],
                *[await web.create(**{key: {text: text}}) for key in ("options", "timing")],
                await web.create(options={"variant": text}),
                await web.create(bots=[text]),
                await web.join(code, text, password="sesame"),
                await web.join(code, text, password="sesame", claim=True),
                await web.join(code, "Ben", password=text),
                await web.join(escaped(text), "Ben"),
                await web.post(f"/api/tables/{code}/arrive", secret=text),
                await web.post("/api/admin/notice", AS_ADMIN, text=text),
            ]
            for answer in answers:
                assert answer.keys() == {"code", "message", "values"}
                assert answer["code"] not in ("unknown_route", "table_failed", "unavailable")
                assert 0 < len(answer["message"]) < 400

            frames = [
                {"type": "say", "text": text},
                {"type": "say", "text": "hello", "id": text},
                {"type": "set_password", "password": text},
                {"type": "pick_colour", "colour": text},
                {"type": "configure", "game": text},
                {"type": "configure", "options": {text: text}},
                {"type": "configure", "timing": {text: 1}},
                {"type": "act", "action": {"kind": text}},
                {"type": text},
            ]
            for m, frame in enumerate(frames):
                await host.send(**{"id": f"{n} {m}"} | frame)
                assert await host.answer() not in ("ack", "table_failed"), frame
            why, _ = await (await web.open(code, text)).parting()
            assert why in ("bad_token", "malformed", "too_large")

        assert dump(tables.database) == before
        assert await host.command("say", "last", text="Zoé 李雷 👨‍👩‍👧") == "ack"
        assert tables.rows("SELECT text FROM chat_lines") == [("Zoé 李雷 👨‍👩‍👧",)]
        assert "token" in await web.join(code, "Ben", password="sesame")


def test_no_header_and_no_socket_address_is_too_odd(server):
    code, logged = server.create()["code"], len(server.output)
    for name, value in product(_HEADERS, _HEADER_VALUES):
        for path in (f"/t/{code}", f"/t/{code}/qr.svg", "/admin/live"):
            assert server.http.get(path, headers={name: value}).status_code < 500, (name, value)
    huge = {"Host": "x" * 8000}
    assert server.http.get(f"/t/{code}/qr.svg", headers=huge).json()["code"] == "malformed"

    for odd in ("%00", "%ff", "x" * 3000, f"admin/{code}"):
        assert server.connect(odd, "token").wait_closed() == 4000
    with pytest.raises(InvalidStatus, match="403"):
        server.connect("no/such/socket", "token")
    assert "Traceback" not in server.output[logged:]
