"""Where a name is stored, and replacing it there. A loaded table must be told first."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, Select, delete, select, update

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

BLANK = "…"
"""What replaces erased text."""

_NAMES: tuple[Select[str, int, str], ...] = (
    select(Member.table_code, Member.id, Member.name).where(Member.bot.is_(None)),
    select(ChatLine.table_code, ChatLine.member, ChatLine.name),
    select(Match.table_code, Player.member, Player.name).join(Player).where(Player.bot.is_(None)),
    select(Match.table_code, SeatChange.member, SeatChange.name).join(SeatChange),
)
"""Every place that says: at this table, this member had this name."""

# Rows are fetched a few at a time. Each fetch releases the GIL, so live moves are not held up.
_STREAM = {"yield_per": 100}
_TABLES_A_QUERY = 500


@dataclass(frozen=True)
class Texts:
    """The texts that mention a name. Chat lines and titles are given as their table's code."""

    chat_lines: list[str]
    titles: list[str]
    notices: int


def alias(member: int) -> str:
    """What stands for an erased name. It tells a table's members apart, in either language."""
    return f"Anon {member + 1}"


def bearers(
    connection: Connection, is_theirs: Callable[[str], bool], code: str | None
) -> dict[str, dict[int, set[str]]]:
    """For each table where someone has had such a name: all the names of each of its members."""
    codes: set[str] = set()
    for place in _NAMES:
        table_code, _, name = place.selected_columns
        within = place if code is None else place.where(table_code == code)
        # Neither database can compare names as people do, so each distinct one is judged here.
        names = select(name) if code is None else within.with_only_columns(name)
        distinct = connection.scalars(names.distinct(), execution_options=_STREAM)
        if spellings := list(filter(is_theirs, distinct)):
            codes.update(connection.scalars(within.where(name.in_(spellings)).distinct()))
    return _names_at(connection, sorted(codes))


def _names_at(connection: Connection, codes: list[str]) -> dict[str, dict[int, set[str]]]:
    names: dict[str, dict[int, set[str]]] = {code: {} for code in codes}
    for start in range(0, len(codes), _TABLES_A_QUERY):
        for place in _NAMES:
            there = place.selected_columns[0].in_(codes[start : start + _TABLES_A_QUERY])
            found = connection.execute(place.where(there).distinct(), execution_options=_STREAM)
            for code, member, name in found:
                if name != alias(member):
                    names[code].setdefault(member, set()).add(name)
    return names


def find_texts(connection: Connection, mentions: Callable[[str], bool], code: str | None) -> Texts:
    """At one table, or at all of them and in the notices that the admins' log keeps."""

    def tables_of(texts: Select[str, str | None] | Select[str, str]) -> list[str]:
        table_code, text = texts.selected_columns
        within = texts if code is None else texts.where(table_code == code)
        found = connection.execute(within.where(text != ""), execution_options=_STREAM)
        return [table for table, said in found if said and mentions(said)]

    return Texts(
        tables_of(select(ChatLine.table_code, ChatLine.text)),
        tables_of(select(Table.code, Table.title)),
        0 if code else sum(mentions(text) for _, text in connection.execute(_notices())),
    )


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
        title = update(Table).where(Table.code == code, Table.title == old)
        connection.execute(title.values(title=new))
    for member in members:
        own = lines.where(ChatLine.member == member)
        connection.execute(own.values(name=alias(member)))
        connection.execute(own.where(ChatLine.text.is_not(None)).values(text=BLANK))
        row = update(Member).where(Member.table_code == code, Member.id == member)
        connection.execute(row.values(name=alias(member)))
    theirs = Credential.member.in_(members) | (Credential.digest == person)
    connection.execute(delete(Credential).where(Credential.table_code == code, theirs))


def rewrite_notices(connection: Connection, rewrite: Callable[[str], str]) -> None:
    for n, old in connection.execute(_notices()).all():
        if (new := rewrite(old)) != old:
            connection.execute(update(AdminAction).where(AdminAction.n == n).values(subject=new))


def _notices() -> Select[int, str]:
    return select(AdminAction.n, AdminAction.subject).where(AdminAction.action == "notice")
