"""Deletes matches and erases names. A loaded table must be told first."""

from collections.abc import Callable, Collection

from sqlalchemy import Connection, delete, exists, false, select, update

from app.storage.models import ChatLine, Match, Member, Player, SeatChange, Table


def alias(member: int) -> str:
    """What stands for an erased name. It tells a table's members apart, in either language."""
    return f"Anon {member + 1}"


def mentions(
    connection: Connection, is_theirs: Callable[[str], bool], code: str | None
) -> dict[str, set[str]]:
    """By table, the spellings of a person's name that are stored there."""
    places = [
        select(Member.table_code, Member.name).where(Member.bot.is_(None)),
        select(ChatLine.table_code, ChatLine.name),
        select(Match.table_code, Player.name).join(Player).where(Player.bot.is_(None)),
        select(Match.table_code, SeatChange.name).join(SeatChange),
    ]
    found: dict[str, set[str]] = {}
    for place in places:
        table_code, name = place.selected_columns
        within = place if code is None else place.where(table_code == code)
        # Neither database can compare names as people do, so each distinct one is judged here.
        names = select(name) if code is None else within.with_only_columns(name)
        spellings = list(filter(is_theirs, connection.scalars(names.distinct())))
        for table, spelling in connection.execute(within.where(name.in_(spellings)).distinct()):
            found.setdefault(table, set()).add(spelling)
    return found


def erase_name(connection: Connection, code: str, spellings: Collection[str]) -> None:
    """Wherever it stands as a name at this table. A bot that shares it keeps it."""
    matches = select(Match.id).where(Match.table_code == code)
    for model, member, here in (
        (Member, Member.id, (Member.table_code == code) & Member.bot.is_(None)),
        (ChatLine, ChatLine.member, ChatLine.table_code == code),
        (Player, Player.member, Player.match_id.in_(matches) & Player.bot.is_(None)),
        (SeatChange, SeatChange.member, SeatChange.match_id.in_(matches)),
    ):
        named = here & model.name.in_(spellings)
        for each in connection.scalars(select(member).where(named).distinct()).all():
            rename = update(model).where(named, member == each).values(name=alias(each))
            if model is Player:
                rename = rename.values(search_name=alias(each).lower())
            connection.execute(rename)


def ended_before(connection: Connection, date: int, limit: int) -> list[str]:
    old = select(Match.id).where(Match.started_at < date, Match.ended_at < date)
    return list(connection.scalars(old.order_by(Match.started_at).limit(limit)))


def delete_matches(connection: Connection, ids: list[str]) -> int:
    """With their players, scores and logs. One that is being played stays. Returns how many."""
    ended = Match.id.in_(ids), Match.ended_at.is_not(None)
    showing = Table.code.in_(select(Match.table_code).where(*ended)), Table.match_id.in_(ids)
    connection.execute(update(Table).where(*showing).values(status="lobby", match_id=None))
    return connection.execute(delete(Match).where(*ended)).rowcount


def release_tables(connection: Connection, before: int) -> None:
    """A table is kept for its matches. With none left, it is swept like a lobby that had none."""
    bare = ~exists().where(Match.table_code == Table.code)
    idle = Table.started, Table.status == "lobby", Table.active_at < before
    connection.execute(update(Table).where(*idle, bare).values(started=false()))
