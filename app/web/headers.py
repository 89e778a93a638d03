"""Helpers for HTTP headers: the bearer token, the `Accept-*` headers, and cache control."""

import re
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.tables.reasons import Why
from engine.refusal import Refusal

PRIVATE = {"Cache-Control": "no-store"}
"""Headers for every response that needed a token, so that no cache keeps it."""

_CHOICE = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _maybe_token(bearer: Bearer, request: Request) -> str | None:
    """The pages use a header of their own, since a proxy's password needs `Authorization`."""
    return bearer.credentials if bearer else request.headers.get("X-Tablee-Token")


MaybeToken = Annotated[str | None, Depends(_maybe_token)]


async def _token(given: MaybeToken) -> str:
    if not given:
        raise Refusal(Why.BAD_TOKEN)
    return given


Token = Annotated[str, Depends(_token)]


def weights(header: str) -> dict[str, float]:
    """Parses Accept-Language or Accept-Encoding into weights. Malformed entries are skipped."""
    choices = (_CHOICE.fullmatch(part) for part in header.lower().split(","))
    return {choice[1]: float(choice[2] or 1) for choice in choices if choice}


def accepts_gzip(request: Request) -> bool:
    return bool(weights(request.headers.get("accept-encoding", "")).get("gzip"))
