"""Erasing a person's name, and saying beforehand what would go and what would stay."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.storage.database import Database
from app.storage.queries import names
from app.tables import credentials
from app.tables.interface import Erase, Tables
from app.tables.mentions import Mentions
from app.tables.reasons import Why
from app.tables.text import checked_name, likeness, searchable
from app.web.admin.access import Admin
from app.web.history.work import turn
from app.web.schemas import Name
from app.web.services import Services, ServicesDep
from engine.refusal import Refusal

router = APIRouter()


class EraseBody(BaseModel):
    name: Name = Field(description="The whole name, in any case")
    table: str | None = Field(None, description="A table's code. Without it, at every table")
    lookalikes: bool = Field(False, description="Also people whose name differs only in accents")


class ErasedBody(BaseModel):
    tables: int


class PreviewBody(BaseModel):
    names: list[str] = Field(description="They would go: its spellings, and its bearers' others")
    lookalikes: list[str] = Field(description="They would stay, unless `lookalikes` is set")
    shared: list[str] = Field(description="Its bearers' other names that stay, as others' too")
    tables: int
    chat_lines: int = Field(description="How many mention the name, like `titles` and `notices`")
    titles: int
    notices: int


@dataclass(frozen=True)
class Plan:
    spellings: dict[str, set[str]]
    """What to erase, by table."""
    preview: PreviewBody


def plan(connection: Connection, wanted: EraseBody) -> Plan:
    """The other names of whoever had this one go too, unless someone else there has had one."""
    name = checked_name(wanted.name)
    only = None if wanted.table is None else credentials.read_code(wanted.table)
    plain, fold = searchable(name), searchable if wanted.lookalikes else likeness
    spellings: defaultdict[str, set[str]] = defaultdict(lambda: {name})
    going: set[str] = set()
    lookalikes: set[str] = set()
    shared: set[str] = set()
    found = names.bearers(connection, lambda each: searchable(each) == plain, only)
    for code, by_member in found.items():
        theirs: set[str] = set()
        others: set[str] = set()
        for borne in by_member.values():
            (theirs if fold(name) in map(fold, borne) else others).update(borne)
        lookalikes.update(each for each in others if searchable(each) == plain)
        shared |= theirs & others
        going |= theirs - others
        if theirs:
            spellings[code] |= theirs - others
    texts = names.find_texts(connection, Mentions([name]).within, only)
    for code in (*texts.chat_lines, *texts.titles):
        spellings[code].add(name)
    preview = PreviewBody(
        names=sorted(going),
        lookalikes=sorted(lookalikes),
        shared=sorted(shared),
        tables=len(spellings),
        chat_lines=len(texts.chat_lines),
        titles=len(texts.titles),
        notices=texts.notices,
    )
    return Plan(spellings, preview)


async def _planned(request: Request, services: Services, wanted: EraseBody) -> Plan:
    """It reads every name and every line of chat, so it takes its turn like a replay."""
    async with turn(request, "admin"):
        return await services.database.read(partial(plan, wanted=wanted))


@router.post("/erase/preview")
async def preview_erasure(body: EraseBody, request: Request, services: ServicesDep) -> PreviewBody:
    """What `POST /erase` would do. It changes nothing, and is a POST to keep names out of logs."""
    return (await _planned(request, services, body)).preview


@router.post("/erase")
async def erase_name(body: EraseBody, request: Request, admin: Admin) -> ErasedBody:
    """From seats, matches, chat, titles and logged notices. Sending it again finishes the job."""
    services, erased = admin.services, 0
    found = await _planned(request, services, body)
    if not (found.spellings or found.preview.notices):
        raise Refusal(Why.UNKNOWN_NAME)
    try:
        if found.preview.notices:
            blank = Mentions([body.name]).blanked
            await services.database.write(partial(names.rewrite_notices, rewrite=blank))
        for code, spellings in found.spellings.items():
            await erase_at(services.tables, services.database, code, tuple(spellings))
            erased += 1
    finally:
        # How many tables, and never the name: the log must not keep what was erased.
        await admin.note("erase_name", str(erased))
    await services.database.wipe_deleted()
    return ErasedBody(tables=erased)


async def erase_at(
    tables: Tables, database: Database, code: str, spellings: tuple[str, ...]
) -> None:
    try:
        await tables.ask(code, Erase(spellings))
    except Refusal as refusal:
        if refusal.reason not in (Why.TABLE_FAILED, Why.UNKNOWN_TABLE):
            raise
        # Such a table is in nobody's memory, so its rows are all there is to change.
        blank = Mentions(spellings).blanked
        await database.write(partial(names.rewrite_texts, code=code, rewrite=blank))
    await database.write(partial(names.erase_name, code=code, spellings=spellings))
