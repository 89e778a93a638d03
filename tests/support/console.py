"""The admin API of a server that runs in the test's own process."""

from contextlib import asynccontextmanager

from app.storage import models
from tests.support.web_server import AS_ADMIN, Device, WebServer


def everything(tables):
    """All that the database holds, as text."""
    return str([tables.rows(f"SELECT * FROM {name}") for name in models.Base.metadata.tables])


class Console:
    def __init__(self, web):
        self.web, self.devices = web, []

    def device(self):
        self.devices.append(Device(self.web))
        return self.devices[-1]

    async def get(self, path, **query):
        answer = await self.web.http.get(f"/api/admin/{path}", params=query, headers=AS_ADMIN)
        return answer.json()

    async def post(self, path, **body):
        answer = await self.web.http.post(f"/api/admin/{path}", json=body, headers=AS_ADMIN)
        return answer.json() if answer.content else None


@asynccontextmanager
async def console(tables):
    async with WebServer(tables) as web:
        admin = Console(web)
        try:
            yield admin
        finally:
            for device in admin.devices:
                await device.http.aclose()
