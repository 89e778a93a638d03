"""Everything in static/, served compressed under a path that changes whenever any of it does.

A page can therefore cache its files for good, and can never mix the scripts of two versions.
"""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response

from app.resources import STATIC
from app.web.headers import accepts_gzip
from app.web.server.catalogues import completed

# Not `mimetypes`, which asks the system, and some Windows registries call a script text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)


def _read(path: Path) -> bytes:
    """A stylesheet comes with those that it imports, since each would cost a round trip."""
    if path.suffix != ".css":
        return path.read_bytes()
    return _IMPORT.sub(lambda found: _read(path.parent / found[1].decode()), path.read_bytes())


def read_files(folder: Path) -> dict[str, bytes]:
    files = {
        path.relative_to(folder).as_posix(): _read(path)
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES and not path.name.startswith(".")
    }
    return files | completed(files)


def build_of(files: dict[str, bytes]) -> str:
    digest = sha256()
    for name in sorted(files):
        digest.update(name.encode() + sha256(files[name]).digest())
    return digest.hexdigest()[:12]


# Read once, so that upgrading the files under a running server changes nothing that it serves.
FILES = read_files(STATIC)
BUILD = build_of(FILES)

router = APIRouter(include_in_schema=False)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(FILES[name], mtime=0)


@router.api_route("/static/{build}/{name:path}", methods=["GET", "HEAD"])
async def asset(build: str, name: str, request: Request) -> Response:
    if build != BUILD or name not in FILES:
        raise HTTPException(404, headers={"Cache-Control": "no-store"})
    suffix = PurePosixPath(name).suffix
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    body = FILES[name]
    if suffix != ".png" and accepts_gzip(request):
        body = _compressed(name)
        headers["Content-Encoding"] = "gzip"
    return Response(body, media_type=_TYPES[suffix], headers=headers)
