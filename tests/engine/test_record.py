"""Records as the database hands them out, then saved again, cut short or tampered with."""

import json
import unicodedata
from contextlib import closing

import msgspec
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.storage.database import Database
from app.storage.migrate import migrate
from engine import games
from engine.record import verify
from engine.record_file import read_record
from engine.refusal import Refusal
from tests.support.past import played, record_of, store
from tests.support.sqlite import sqlite_url


@pytest.fixture(scope="module", params=games.names())
def records(request, tmp_path_factory):
    """The bytes of a finished match, of one ended early, and of one ended at the deal."""
    path = tmp_path_factory.mktemp("records") / "tablee.db"
    with closing(Database(sqlite_url(path))) as database:
        migrate(database)
        matches = [played(request.param, seed=n, stop=stop) for n, stop in enumerate((None, 5, 0))]
        store(database, *matches)
        return [msgspec.json.encode(record_of(database, rows)) for rows in matches]


@pytest.fixture
def record(records):
    return json.loads(records[0])


def flaw(data):
    with pytest.raises(Refusal) as caught:
        verify(read_record(data if isinstance(data, bytes) else json.dumps(data).encode()))
    return caught.value


def run(tmp_path, data):
    (path := tmp_path / "record.json").write_bytes(data)
    return CliRunner().invoke(cli, ["verify", str(path)])


def test_the_command_verifies_a_match_however_early_it_ended(records, tmp_path):
    for data, status in zip(records, ("finished", "ended", "ended"), strict=True):
        result = run(tmp_path, data)
        assert result.exit_code == 0, result.output
        assert f", {status}, " in result.output
        assert json.loads(data)["seal"] in result.output


def test_the_command_fails_with_the_first_difference(record, tmp_path):
    true = list(record["scores"])
    record["scores"][1] += 1
    result = run(tmp_path, json.dumps(record).encode())
    assert result.exit_code == 1
    assert f"recorded as {record['scores']}, but replay as {true}" in result.output


@pytest.mark.parametrize(
    ("field", "holder"),
    [
        ("$.note", lambda record: record),
        ("$.players[1].note", lambda record: record["players"][1]),
        ("$.races[0].loser.note", lambda record: record["races"][0]["loser"]),
    ],
)
def test_the_command_names_a_field_that_the_checksum_does_not_cover(
    record, tmp_path, field, holder
):
    holder(record)["note"] = "Ben cheated"
    result = run(tmp_path, json.dumps(record).encode())
    assert result.exit_code == 1
    assert f"`{field}` is not covered by the checksum" in result.output


def test_the_command_names_a_file_that_it_cannot_read(tmp_path):
    result = CliRunner().invoke(cli, ["verify", str(tmp_path / "nowhere.json")])
    assert (result.exit_code, "nowhere.json" in result.output) == (1, True)


def indented(record):
    return json.dumps(record, indent=2, ensure_ascii=False)


RESAVED = {
    "bom": lambda r: indented(r).encode("utf-8-sig"),
    "crlf": lambda r: f"{indented(r)}\n".replace("\n", "\r\n").encode(),
    "sorted and escaped": lambda r: json.dumps(r, sort_keys=True).encode(),
    "utf-16": lambda r: indented(r).encode("utf-16"),
    "decomposed accents": lambda r: unicodedata.normalize("NFD", indented(r)).encode(),
    "all numbers as fractions": lambda r: json.dumps(
        json.loads(indented(r), parse_int=float)
    ).encode(),
}


@pytest.mark.parametrize("save", RESAVED.values(), ids=RESAVED)
def test_a_record_that_was_saved_again_verifies_alike(record, save):
    read = read_record(save(record))
    verify(read)
    assert (read.scores, read.checksum) == (record["scores"], record["checksum"])


def test_a_record_in_another_encoding_is_refused_with_the_line_and_the_fix(record, tmp_path):
    record["players"][0]["name"] = "Zoé"
    line = next(n for n, text in enumerate(indented(record).split("\n"), 1) if not text.isascii())
    result = run(tmp_path, indented(record).encode("cp1252"))
    assert result.exit_code == 1
    assert f"Line {line} is not UTF-8" in result.output
    assert "save it as UTF-8" in result.output


def test_a_record_cut_anywhere_is_called_cut_short(records):
    data = records[1]
    assert {flaw(data[:length]).code for length in range(1, len(data))} == {"cut_short"}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (b"<html>502</html>", "not_json"),
        (b'{"a": 1,, "b": 2}', "not_json"),
        (b'{"a": 1} x', "not_json"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "not_unicode"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b'{"format": "tab\0\0\0', "cut_short"),
        (b'{"length": tr\r\n', "cut_short"),
        (b'{"code": "not_a_member"}', "not_a_record"),
        (b"[" * 100_000, "not_a_record"),
        (b'{"format": "tablee-record", "format_version": 2, "moves": []}', "newer_format"),
        (b'{"format": "tablee-record", "scores": [1], "scores": [2]}', "bad_field"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_another_kind_of_file_is_named_for_what_it_is(data, code):
    assert flaw(data).code == code


def drop_last_action(record):
    record["actions"].pop()
    record["length"] -= 1


def first_move(record):
    return next(step for step in record["actions"] if step["seat"] is not None)


ALTERATIONS = {
    "broken_seal": [lambda r: r.update(seed="ab" * 32), lambda r: r.update(seal="0" * 64)],
    "bad_deal": [
        lambda r: r.update(seed="xyz"),
        lambda r: r.update(first=3),
        lambda r: r.update(players=[]),
        lambda r: r["options"].update(cheat=True),
        lambda r: r["players"][0].update(colour=r["players"][1]["colour"]),
    ],
    "unknown_rules": [lambda r: r.update(rules_version=99), lambda r: r.update(game="snap")],
    "bad_field": [lambda r: r.pop("seed"), lambda r: r.update(scores="many")],
    "wrong_length": [lambda r: r["actions"].pop()],
    "illegal_action": [
        lambda r: first_move(r).update(seat=-1),
        lambda r: first_move(r).update(seat=None),
        lambda r: first_move(r)["action"].update(kind="win"),
        lambda r: r["actions"].reverse(),
    ],
    "wrong_ending": [drop_last_action, lambda r: r.update(status="ended")],
    "wrong_round": [lambda r: r["rounds"][0].append(1), lambda r: r["rounds"].pop()],
    "wrong_scores": [lambda r: r.update(scores=[1, 2, 3])],
    "wrong_winners": [lambda r: r.update(winners=[])],
    "wrong_checksum": [
        lambda r: r["players"][0].update(name="Mallory"),
        lambda r: r["players"][0].update(name="\ud800"),
        lambda r: r["races"][0].update(margin_ms=1),
        lambda r: first_move(r).update(at=0),
    ],
}


@pytest.mark.parametrize("code", ALTERATIONS)
def test_an_altered_record_gets_the_message_for_its_alteration(records, code):
    for alter in ALTERATIONS[code]:
        alter(record := json.loads(records[0]))
        assert flaw(record).code == code


def test_an_illegal_action_is_named_by_its_number(record):
    record["actions"][6] = {"seat": 0, "action": {"kind": "win"}, "source": "player", "at": 0}
    assert flaw(record).message.startswith("Action 7 cannot be played")


@pytest.mark.parametrize(
    ("game", "options", "altered"),
    [
        ("arne", {"deck": {"thief": 0, "crash": 6}, "hand": 5}, {"deck": {"crash": 6}}),
        ("rainbow", {"cards": 3, "target": 10}, {"cards": 4}),
    ],
)
def test_a_record_with_house_rules_verifies_under_those_alone(game, options, altered, tmp_path):
    with closing(Database(sqlite_url(tmp_path / "tablee.db"))) as database:
        migrate(database)
        store(database, rows := played(game, options=options))
        data = msgspec.json.encode(record_of(database, rows))
    assert run(tmp_path, data).exit_code == 0

    record = json.loads(data)
    assert record["options"].items() >= options.items()
    record["options"] |= altered
    assert flaw(record).code == "illegal_action"
