"""Everything in static/, served compressed under a path that changes whenever any of it does.

A page can therefore cache its files for good, and can never mix the scripts of two versions.
"""

import gzip
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response

from app.resources import STATIC
from app.web.headers import accepts_gzip
from app.web.server import bundles
from app.web.server.catalogues import completed

# Not `mimetypes`, which asks the system, and some Windows registries call a script text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_CSS_IMPORT = re.compile(rb'^@import "([\w./-]+\.css)";', re.MULTILINE)

FOR_GOOD = "max-age=31536000, immutable"


def _read(path: Path) -> bytes:
    """A stylesheet comes with those that it imports, since each would cost a round trip."""
    if path.suffix != ".css":
        return path.read_bytes()
    return _CSS_IMPORT.sub(lambda found: _read(path.parent / found[1].decode()), path.read_bytes())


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
# The code that bundles the scripts also decides what is served.
BUILD = build_of(FILES | {"bundles.py": Path(bundles.__file__).read_bytes()})

# The one script that is written into every page. The Content-Security-Policy allows it by its hash.
# A browser hashes it with Unix line endings, whatever the checkout has.
START_SCRIPT = "\n".join(FILES["start.js"].decode().splitlines())
START_SCRIPT_HASH = f"sha256-{b64encode(sha256(START_SCRIPT.encode()).digest()).decode()}"

router = APIRouter(include_in_schema=False)


def served(name: str) -> bytes:
    """A file as a browser gets it."""
    return bundles.bundle(FILES, name) if name.endswith(".js") else FILES[name]


@cache
def _body(name: str, compressed: bool) -> bytes:
    return gzip.compress(served(name), mtime=0) if compressed else served(name)


@router.api_route("/static/{build}/{name:path}", methods=["GET", "HEAD"])
async def asset(build: str, name: str, request: Request) -> Response:
    if build != BUILD or name not in FILES:
        raise HTTPException(404, headers={"Cache-Control": "no-store"})
    suffix = PurePosixPath(name).suffix
    headers = {"Cache-Control": f"public, {FOR_GOOD}", "Vary": "Accept-Encoding"}
    compressed = suffix != ".png" and accepts_gzip(request)
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return Response(_body(name, compressed), media_type=_TYPES[suffix], headers=headers)
