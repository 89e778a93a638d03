from app import metrics
from app.web.ceilings import CeilingWatch
from tests.support.web_server import AS_ADMIN, WebServer


async def test_the_log_the_metrics_and_the_console_say_when_a_ceiling_is_near(tables, caplog):
    async with WebServer(tables, max_tables=5) as web:
        watch, near = CeilingWatch(web.app.state.services), []
        for _ in range(6):
            await web.create()
            await watch()
            near.append((await web.http.get("/api/admin/server", headers=AS_ADMIN)).json()["near"])

    assert near[2:4] == [[], [{"setting": "TABLEE_MAX_TABLES", "used": 4, "most": 5}]]
    assert [message.partition(".")[0] for message in caplog.messages] == [
        "TABLEE_MAX_TABLES is near: 4 of 5",
        "TABLEE_MAX_TABLES is reached: 5 of 5",
    ]
    (family,) = metrics.CEILING_USE.collect()
    assert {s.labels["setting"]: s.value for s in family.samples}["TABLEE_MAX_TABLES"] == 1.2
