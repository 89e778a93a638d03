"""Erasing a person or a member, after showing the admin each text that mentions them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator
from sqlalchemy import Connection

from app.storage.queries import names
from app.storage.queries.console import directory
from app.tables import credentials
from app.tables.mentions import Mentions, bare
from app.tables.reasons import Why
from app.tables.text import checked_name, likeness
from app.web.admin.access import Admin
from app.web.admin.people import PERSON_ID
from app.web.history.work import turn
from app.web.people.erasing import erase_members, erase_person
from app.web.schemas import Name
from engine.refusal import Reason, Refusal

router = APIRouter()


class Unclear(Reason):
    """Only programs erase by name, so no page has words for this."""

    UNCLEAR_NAME = "That may also mean {names}. Choose a person or a member, or set `lookalikes`."


class TextBody(BaseModel):
    table: str | None = Field(description="Null for a notice in the log")
    text: str


class MentionBody(TextBody):
    kind: names.TextKind
    blanked: str = Field(description="What the text would become")
    shared: bool = Field(description="It may be about someone else, who has had the same name")


def _only(*given: str, without: tuple[str, ...]) -> dict[str, JsonValue]:
    """For the OpenAPI schema: a body that has these fields, and not those."""
    fields: dict[str, JsonValue] = {name: {"not": {"type": "null"}} for name in given}
    nulls: dict[str, JsonValue] = {name: {"type": "null"} for name in without}
    return {"required": [*given], "properties": fields | nulls}


class EraseBody(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={
            "anyOf": [
                _only("person", without=("member", "name", "table")),
                _only("member", "table", without=("person", "name")),
                _only("name", without=("person", "member")),
            ]
        }
    )

    person: str | None = Field(None, pattern=PERSON_ID)
    member: int | None = Field(None, ge=0, lt=2**31, description="It needs `table`")
    name: Name | None = Field(None, description="Everyone with this whole name, in any case")
    table: str | None = Field(None, description="A table's code. It limits `name` to that table")
    lookalikes: bool | None = Field(None, description="Whether nearly the same `name` counts too")
    blank: list[TextBody] | None = Field(None, description="By default, all that are not `shared`")

    @model_validator(mode="after")
    def _says_who(self) -> Self:
        if [self.person, self.member, self.name].count(None) != 2:
            raise ValueError("give one of person, member and name")
        if self.name is None and (self.table is None) != (self.member is None):
            raise ValueError("a member needs a table, and a person takes none")
        return self


class ErasedBody(BaseModel):
    tables: int


class PreviewBody(ErasedBody):
    names: list[str] = Field(description="All the names of those who would be erased")
    lookalikes: list[str] = Field(description="Those who would stay, with nearly the same `name`")
    shared: list[str] = Field(description="Those of `names` that someone else there has had too")
    texts: list[MentionBody] = Field(description="What others wrote that mentions them")
    chat_lines: int = Field(description="How many `texts` there are, like `titles` and `notices`")
    titles: int
    notices: int


@dataclass
class Chosen:
    """Who is to be erased: people's usual names by id, and members by table."""

    people: dict[str, str] = field(default_factory=dict)
    members: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    lookalikes: set[str] = field(default_factory=set)


def _choose(connection: Connection, wanted: EraseBody) -> Chosen:
    chosen = Chosen()
    code = None if wanted.table is None else credentials.read_code(wanted.table)
    if wanted.name is not None:
        chosen = _called(connection, checked_name(wanted.name), code, bool(wanted.lookalikes))
    elif wanted.person:
        chosen.people = {p.id: p.name for p in directory.people(connection, [wanted.person])}
    elif code:
        for each in directory.members_at(connection, [code])[code]:
            if each.member == wanted.member and not each.bot:
                chosen.members[code].add(each.member)
    for theirs in directory.members_of(connection, chosen.people).values():
        for table, member in theirs.items():
            chosen.members[table].add(member)
    for table, members in chosen.members.items():
        members.update(names.with_merged(connection, table, members))
    return chosen


def _called(connection: Connection, name: str, code: str | None, lookalikes: bool) -> Chosen:
    """Everyone with this name. A former name counts unless someone else there has it now."""
    chosen, exact, plain = Chosen(), likeness(name), bare(name)

    def is_near(other: str) -> bool:
        return bare(other) == plain

    for person, usual in ({} if code else directory.people_named(connection, is_near)).items():
        if lookalikes or likeness(usual) == exact:
            chosen.people[person] = usual
        else:
            chosen.lookalikes.add(usual)
    codes = [code] if code else directory.tables_with(connection, is_near)
    for table, members in directory.members_at(connection, codes).items():
        near = [each for each in members if not each.bot and any(map(is_near, each.names))]
        now = [each for each in near if likeness(each.name) == exact]
        meant = now or [each for each in near if exact in map(likeness, each.names)]
        for each in near:
            if lookalikes or each in meant or each.person in chosen.people:
                chosen.members[table].add(each.member)
            else:
                chosen.lookalikes.add(each.name)
    return chosen


def _mentions(
    found: list[tuple[names.TextKind, str]], table: str | None, own: set[str], others: set[str]
) -> list[MentionBody]:
    taken = set(map(bare, others))
    anyones = Mentions(own, others)
    shared = Mentions([name for name in own if bare(name) in taken], others | own)
    return [
        MentionBody(table=table, kind=kind, text=text, blanked=new, shared=shared.within(text))
        for kind, text in found
        if (new := anyones.blanked(text)) != text
    ]


def _plan(connection: Connection, wanted: EraseBody) -> tuple[Chosen, PreviewBody]:
    chosen = _choose(connection, wanted)
    usual = set(chosen.people.values())
    going, shared, texts = set(usual), set[str](), []
    for table, members in directory.members_at(connection, chosen.members).items():
        erased = chosen.members[table]
        own = usual.union(*(each.names for each in members if each.member in erased))
        others = {name for each in members if each.member not in erased for name in each.names}
        texts += _mentions(names.texts_at(connection, table, erased), table, own, others)
        going |= own
        shared |= own & others
    # A notice went to every table, so it may be about anyone on the server.
    mentioned = Mentions(going).within
    notices = [each for each in names.notices(connection) if mentioned(each[1])]
    if notices and not (wanted.name and wanted.table):
        everywhere = directory.members_at(connection, directory.tables_with(connection, mentioned))
        others = {
            name
            for table, members in everywhere.items()
            for each in members
            if each.member not in chosen.members.get(table, ())
            for name in filter(mentioned, each.names)
        }
        texts += _mentions(notices, None, going, others)
    count = Counter(each.kind for each in texts)
    return chosen, PreviewBody(
        names=sorted(going),
        lookalikes=sorted(chosen.lookalikes),
        shared=sorted(shared),
        texts=list({(each.table, each.text): each for each in texts}.values()),
        tables=len(chosen.members),
        chat_lines=count["chat"],
        titles=count["title"],
        notices=count["notice"],
    )


async def _planned(request: Request, admin: Admin, body: EraseBody) -> tuple[Chosen, PreviewBody]:
    """It may read every name on the server, so it takes its turn like a replay."""
    async with turn(request, "admin"):
        chosen, preview = await admin.services.database.read(partial(_plan, wanted=body))
    if body.name is None and not (chosen.people or chosen.members):
        raise Refusal(Why.UNKNOWN_MEMBER)
    return chosen, preview


@router.post("/erase/preview")
async def preview_erasure(body: EraseBody, request: Request, admin: Admin) -> PreviewBody:
    """What `POST /erase` would do. It changes nothing, and is a POST to keep names out of logs."""
    return (await _planned(request, admin, body))[1]


@router.post("/erase")
async def erase(body: EraseBody, request: Request, admin: Admin) -> ErasedBody:
    """Erase a person, a member, or everyone with a name. Sending it again finishes the job."""
    services, erased = admin.services, 0
    chosen, preview = await _planned(request, admin, body)
    if preview.lookalikes and body.lookalikes is None:
        raise Refusal(Unclear.UNCLEAR_NAME, names=", ".join(preview.lookalikes))
    if not (chosen.people or chosen.members):
        raise Refusal(Why.UNKNOWN_NAME)
    picked = {(each.table, each.text) for each in body.blank or ()}
    texts: defaultdict[str | None, dict[str, str]] = defaultdict(dict)
    for each in preview.texts:
        if not each.shared if body.blank is None else (each.table, each.text) in picked:
            texts[each.table][each.text] = each.blanked
    try:
        await services.database.write(partial(names.rewrite_notices, texts=texts[None]))
        for code, members in chosen.members.items():
            await erase_members(services, code, sorted(members), texts=texts[code])
            erased += 1
        for person in chosen.people:
            await erase_person(services, person)
    finally:
        # How many tables, and never the name: the log must not keep what was erased.
        await admin.note("erase_name", str(erased))
    await services.database.wipe_deleted()
    return ErasedBody(tables=erased)
