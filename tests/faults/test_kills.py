"""SIGKILL at random moments. bench/kills.py does the same 200 times."""

import pytest
from sqlalchemy import text

from tests.faults.audit_trail import AuditTrail
from tests.faults.killing import kill_repeatedly
from tests.support.tables import play_on


async def test_no_kill_loses_or_doubles_anything_that_a_player_saw(new_server, database_url):
    server = new_server(database_url=database_url)
    kills, tables = (3, 4) if database_url.get_backend_name() == "sqlite" else (2, 2)

    load, _ = await kill_repeatedly(server, database_url, kills=kills, tables=tables, seed=1)

    assert load.trail.checked["matches"] >= tables
    assert load.trail.checked["acks"] > 0


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("DELETE FROM actions WHERE version = (SELECT max(version) FROM actions)", "is lost"),
        ("UPDATE actions SET command_id = 'same' WHERE member IS NOT NULL", "twice"),
        ("UPDATE round_scores SET score = score + 1", "round scores differ"),
        ("UPDATE matches SET status = 'playing', ended_at = NULL", "has not"),
    ],
)
async def test_the_audit_notices(tables, damage, complaint):
    guests = await tables.table("rainbow", options={"target": 1})
    await play_on(guests)
    end, trail = guests[0].state, AuditTrail()
    trail.open[end["match"]].views[end["version"]] = set()
    trail.left(end["match"])

    await tables.database.write(lambda connection: connection.execute(text(damage)))

    with pytest.raises(AssertionError, match=complaint):
        trail.audit(tables.database)
