"""A table's standings. They are computed from its finished matches, and are not stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.storage.models import Match, Member, Player
from app.storage.queries import unindexed


@dataclass
class HeadToHead:
    """How often the member who asks finished ahead of this member, level, and behind."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


@dataclass
class Standing:
    """One member's results. Bots are left out.

    A member gets one point for each person that they beat, and half a point for each tie. `best` is
    their best score in each game, in matches where the highest score wins.
    """

    member: int
    name: str
    matches: int = 0
    wins: int = 0
    points: float = 0
    best: dict[str, int] = field(default_factory=dict)
    versus: HeadToHead = field(default_factory=HeadToHead)


class _Result(NamedTuple):
    """How one seat did in one match."""

    match: str
    game: str
    member: int
    name: str
    bot: str | None
    score: int
    won: bool


def standings(
    connection: Connection, code: str, me: int | None, game: str | None, since: int | None
) -> list[Standing]:
    """Returns the standings, best first: by points, then wins, then fewest matches."""
    seat = Player.member, Player.name, Player.bot, Player.score, Player.won
    # `unindexed` makes the planner start from the index of this table's matches.
    started_at = unindexed(Match.started_at)
    query = (
        select(Match.id, Match.game, *seat)
        .join(Player)
        .where(Match.table_code == code, unindexed(Match.status) == "finished")
        .where(started_at >= (since or 0), *([unindexed(Match.game) == game] if game else []))
        .order_by(started_at, unindexed(Match.id))
    )
    found: dict[int, Standing] = {}
    results = map(_Result._make, connection.execute(query))
    for _, of_match in groupby(results, lambda result: result.match):
        _add_match(found, list(of_match), me)
    names = select(Member.id, Member.name).where(Member.table_code == code)
    for member, name in connection.execute(names):
        if member in found:
            found[member].name = name
    return sorted(found.values(), key=lambda each: (-each.points, -each.wins, each.matches))


def _add_match(found: dict[int, Standing], results: Sequence[_Result], me: int | None) -> None:
    # In some variants the lowest score wins. The winner's score shows whether this is one.
    top = max(each.score for each in results)
    sign = -1 if any(each.won and each.score < top for each in results) else 1
    people = [each for each in results if not each.bot]
    ranks = {each.member: (each.won, sign * each.score) for each in people}
    in_order, mine = sorted(ranks.values()), None if me is None else ranks.get(me)
    for each in people:
        if each.member not in found:
            found[each.member] = Standing(each.member, each.name)
        standing, rank = found[each.member], ranks[each.member]
        standing.name = each.name
        standing.matches += 1
        standing.wins += each.won
        standing.points += in_order.index(rank) + (in_order.count(rank) - 1) / 2
        if sign > 0:
            standing.best[each.game] = max(each.score, standing.best.get(each.game, each.score))
        if mine and each.member != me:
            standing.versus.ahead += mine > rank
            standing.versus.level += mine == rank
            standing.versus.behind += mine < rank
