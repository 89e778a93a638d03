"""Replacing names, and the texts that mention them. A loaded table must be told too."""

from collections.abc import Collection, Mapping
from typing import Literal

from sqlalchemy import Connection, delete, select, update

from app.storage.models import (
    AdminAction,
    ChatLine,
    Credential,
    Match,
    Member,
    Player,
    SeatChange,
    Table,
)
from app.storage.queries.load import load_seasons

BLANK = "…"
"""What replaces erased text."""

TextKind = Literal["title", "chat", "notice"]


def alias(member: int) -> str:
    """What stands for an erased name. It tells a table's members apart, in any language."""
    return f"Anon {member + 1}"


def texts_at(
    connection: Connection, code: str, erased: Collection[int]
) -> list[tuple[TextKind, str]]:
    """A table's titles, why it was closed, and what all but these members said there."""
    own = connection.execute(select(Table.title, Table.closed_reason).where(Table.code == code))
    title, reason = own.first() or ("", "")
    others = ChatLine.table_code == code, ChatLine.member.not_in(erased)
    said = connection.scalars(select(ChatLine.text).where(*others).order_by(ChatLine.n))
    titles = [title, reason, *(season.title for season in load_seasons(connection, code))]
    return [*(("title", text) for text in titles), *(("chat", text) for text in said if text)]


def notices(connection: Connection) -> list[tuple[TextKind, str]]:
    logged = select(AdminAction.subject).where(AdminAction.action == "notice")
    return [("notice", text) for text in connection.scalars(logged.order_by(AdminAction.n))]


def with_merged(connection: Connection, code: str, members: Collection[int]) -> list[int]:
    """These members, and those who were merged into them."""
    merged = select(Member.id).where(Member.table_code == code, Member.merged_into.in_(members))
    return sorted({*members, *connection.scalars(merged)})


def erase_from_matches(connection: Connection, code: str, members: Collection[int]) -> None:
    matches = select(Match.id).where(Match.table_code == code)
    for member in members:
        name = alias(member)
        seats = update(Player).where(Player.match_id.in_(matches), Player.member == member)
        connection.execute(seats.values(name=name, search_name=name.lower()))
        changes = update(SeatChange).where(SeatChange.match_id.in_(matches))
        connection.execute(changes.where(SeatChange.member == member).values(name=name))


def erase_from_table(
    connection: Connection,
    code: str,
    members: Collection[int],
    person: str | None,
    texts: Mapping[str, str],
) -> None:
    """For a table that cannot be loaded, and so cannot do this itself."""
    lines = update(ChatLine).where(ChatLine.table_code == code)
    for old, new in texts.items():
        connection.execute(lines.where(ChatLine.text == old).values(text=new))
        for text in (Table.title, Table.closed_reason):
            change = update(Table).where(Table.code == code, text == old)
            connection.execute(change.values({text: new}))
    seasons = [
        {"title": texts.get(each.title, each.title), "started_at": each.started_at}
        for each in load_seasons(connection, code)
    ]
    connection.execute(update(Table).where(Table.code == code).values(seasons=seasons))
    for member in members:
        own = lines.where(ChatLine.member == member)
        connection.execute(own.values(name=alias(member)))
        connection.execute(own.where(ChatLine.text.is_not(None)).values(text=BLANK))
        row = update(Member).where(Member.table_code == code, Member.id == member)
        connection.execute(row.values(name=alias(member)))
    theirs = Credential.member.in_(members) | (Credential.digest == person)
    connection.execute(delete(Credential).where(Credential.table_code == code, theirs))


def rewrite_notices(connection: Connection, texts: Mapping[str, str]) -> None:
    logged = update(AdminAction).where(AdminAction.action == "notice")
    for old, new in texts.items():
        connection.execute(logged.where(AdminAction.subject == old).values(subject=new))
