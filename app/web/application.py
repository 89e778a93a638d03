"""The FastAPI application, put together."""

from importlib.metadata import version
from urllib.parse import unquote, urlsplit

from fastapi import FastAPI

from app.web import api, assets, health, metrics, pages, records, refusals, socket
from app.web.admin import routes as admin
from app.web.guards import BodyLimit, SecurityHeaders, SocketCeiling, SubPath
from app.web.services import Backstage


def build_app(services: Backstage) -> FastAPI:
    # FastAPI's documentation pages load scripts from another site, so only the schema is served.
    app = FastAPI(
        title="Tablée",
        version=version("tablee"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.services = services
    refusals.install(app)
    for module in (socket, api, records, admin, health, metrics, pages, assets):
        app.include_router(module.router)

    app.add_middleware(BodyLimit)
    app.add_middleware(SocketCeiling, most=services.settings.max_sockets)
    app.add_middleware(SecurityHeaders)
    app.add_middleware(SubPath, path=unquote(urlsplit(services.settings.public_url or "").path))
    return app
