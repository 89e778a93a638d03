"""HTTP headers: the token that a request bears, what it accepts, and keeping answers private."""

import re
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.tables.reasons import Why
from engine.refusal import Refusal

PRIVATE = {"Cache-Control": "no-store"}
"""For every answer that took a token."""

_CHOICE = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _token(given: Bearer) -> str:
    if given is None:
        raise Refusal(Why.BAD_TOKEN)
    return given.credentials


Token = Annotated[str, Depends(_token)]


def weights(header: str) -> dict[str, float]:
    """The choices of an Accept-Language or Accept-Encoding header, less any that are garbled."""
    choices = (_CHOICE.fullmatch(part) for part in header.lower().split(","))
    return {choice[1]: float(choice[2] or 1) for choice in choices if choice}


def accepts_gzip(request: Request) -> bool:
    return bool(weights(request.headers.get("accept-encoding", "")).get("gzip"))
