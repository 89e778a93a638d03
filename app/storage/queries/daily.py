"""The deal of the day: its seed, each person's one try, and who may see a match of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Insert, delete, exists, select
from sqlalchemy.dialects import postgresql, sqlite

from app.days import open_days
from app.storage.models import Base, DailyDeal, DailyTry, Match, Person, Table
from app.storage.queries import access, history
from app.storage.rows import Write
from app.storage.statements import write

_ITS_MATCH = Match.table_code == DailyTry.table_code


@dataclass(frozen=True)
class Try:
    person: str
    day: str
    game: str
    code: str
    match: history.Summary | None
    """None once it has been deleted. The try is spent all the same."""

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.status == "playing"


def _unless_there(connection: Connection, model: type[Base], **row: str) -> Insert:
    """On PostgreSQL, this waits for any other transaction that is inserting the same key."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    return insert(model).values(row).on_conflict_do_nothing()


def seed_of(connection: Connection, day: str, game: str, fresh: str) -> str:
    """The first player of a deal brings its seed. Everyone after them, on any node, gets that."""
    connection.execute(_unless_there(connection, DailyDeal, day=day, game=game, seed=fresh))
    query = select(DailyDeal.seed).where(DailyDeal.day == day, DailyDeal.game == game)
    return connection.execute(query).scalar_one()


def begin_try(
    connection: Connection, person: str, day: str, game: str, code: str, table: Sequence[Write]
) -> str | None:
    """Stores the try together with its table, unless the person has one for this deal already.

    Returns the code of their one table, or None if they have just been erased.
    """
    if not connection.scalar(select(Person.id).where(Person.id == person).with_for_update()):
        return None
    key = {"person": person, "day": day, "game": game}
    connection.execute(_unless_there(connection, DailyTry, **key, table_code=code))
    stored = connection.execute(select(DailyTry.table_code).filter_by(**key)).scalar_one()
    if stored == code:
        write(connection, table)
    return stored


def _tries(connection: Connection, *where: ColumnElement[bool]) -> list[Try]:
    facts = select(DailyTry.person, DailyTry.day, DailyTry.game, DailyTry.table_code, Match.id)
    found = connection.execute(facts.outerjoin(Match, _ITS_MATCH).where(*where)).all()
    summaries = history.summaries(connection, [each.id for each in found if each.id])
    matches = {summary.id: summary for summary in summaries}
    return [
        Try(person, day, game, code, matches.get(key)) for person, day, game, code, key in found
    ]


def try_of(connection: Connection, person: str, day: str, game: str) -> Try | None:
    deal = DailyTry.day == day, DailyTry.game == game
    return next(iter(_tries(connection, DailyTry.person == person, *deal)), None)


def recent_tries(connection: Connection, person: str, now: int) -> list[Try]:
    """Those at the deals that are open, and any older one that is still being played."""
    recent = (DailyTry.day >= open_days(now)[0]) | (Match.status == "playing")
    return _tries(connection, DailyTry.person == person, recent)


def tries_of_friends(
    connection: Connection, person: str, day: str, game: str
) -> list[tuple[str, Try]]:
    """The tries of those who share a table with this person, each with their name there."""
    friends = access.tablemates(person).subquery()
    deal = DailyTry.day == day, DailyTry.game == game
    played = select(friends.c.digest, friends.c.name).join(
        DailyTry, DailyTry.person == friends.c.digest
    )
    names = dict(connection.execute(played.where(*deal).order_by(friends.c.active_at)).all())
    theirs = _tries(connection, *deal, DailyTry.person.in_(select(friends.c.digest)))
    return [(names[each.person], each) for each in theirs]


def is_withheld(connection: Connection, match_id: str, person: str | None, now: int) -> bool:
    """Whether this is a match of a deal that someone can still play, and `person` has not ended.

    A deal stays secret while anyone's try is under way, since they could ask without their cookie.
    """
    query = select(Table.daily, Match.game).select_from(Match).join(Table)
    day, game = connection.execute(query.where(Match.id == match_id)).first() or (None, "")
    if day is None:
        return False
    if own := try_of(connection, person or "", day, game):
        return own.playing
    under_way = select(DailyTry.person).join(Match, _ITS_MATCH).filter_by(status="playing")
    under_way = under_way.where(DailyTry.day == day, DailyTry.game == game).limit(1)
    return day >= open_days(now)[0] or connection.scalar(under_way) is not None


def delete_spent_tries(connection: Connection, now: int) -> None:
    """A try outlives its match only for as long as it has to prevent a second one."""
    closed = DailyTry.day < open_days(now)[0]
    connection.execute(delete(DailyTry).where(closed, ~exists().where(_ITS_MATCH)))
