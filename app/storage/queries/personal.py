"""A person's own results, across all their tables. They are read from the stored matches."""

from dataclasses import dataclass
from typing import cast

from sqlalchemy import Connection, Select, func, select
from sqlalchemy.orm import aliased

from app.storage.models import Match, Member, Player
from app.storage.queries import unindexed
from app.storage.queries.access import may_read, members_of
from engine.game import Level


@dataclass(frozen=True)
class Played:
    """A finished match that counts for a person, as in the standings."""

    match: str
    game: str
    rules_version: int
    options: dict[str, object]
    ended_at: int
    seat: int
    score: int
    won: bool


def _own_seats(person: str) -> Select[str]:
    own, line = members_of(person).subquery(), aliased(Member)
    # A member who was merged into theirs is the same person, under an earlier name.
    same = func.coalesce(line.merged_into, line.id) == own.c.id
    query = select(Match.id).select_from(own)
    query = query.join(line, (line.table_code == own.c.table_code) & (same | (line.id == own.c.id)))
    query = query.join(Match, Match.table_code == line.table_code)
    query = query.join(Player, (Player.match_id == Match.id) & (Player.counts_for == line.id))
    return query.where(unindexed(Match.status) == "finished", may_read([person]))


def played_by(connection: Connection, person: str) -> list[Played]:
    """Oldest first."""
    facts = Match.game, Match.rules_version, Match.options, Match.ended_at
    query = _own_seats(person).add_columns(*facts, Player.seat, Player.score, Player.won)
    return [Played(*row) for row in connection.execute(query.order_by(Match.ended_at, Match.id))]


def beaten_by(connection: Connection, person: str) -> set[tuple[str, Level]]:
    """Each game and level such that the person won a match that a bot of that level lost."""
    bot = aliased(Player)
    won = _own_seats(person).join(bot, bot.match_id == Match.id).where(Player.won, ~bot.won)
    query = won.with_only_columns(Match.game, bot.bot).where(bot.bot.is_not(None)).distinct()
    return {(game, cast(Level, level)) for game, level in connection.execute(query)}
