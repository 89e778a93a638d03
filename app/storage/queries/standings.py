"""A table's standings. They are computed from its finished matches, and are not stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, cast

from sqlalchemy import Connection, select

from app.storage.models import Match, Member, Player
from app.storage.queries import unindexed
from app.storage.queries.access import may_read
from app.storage.rows import MemberStatus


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
    status: MemberStatus = "left"
    merged: list[int] = field(default_factory=list)
    """The other members whose results are counted on this line."""


class _Result(NamedTuple):
    """How one seat did in one match. `member` is None if a bot made most of its moves."""

    match: str
    game: str
    member: int | None
    name: str
    score: int
    won: bool


def standings(
    connection: Connection,
    code: str,
    me: int | None,
    game: str | None,
    since: int | None,
    opened_by: Sequence[str] | None = None,
) -> list[Standing]:
    """Returns the standings, best first: by points, then wins, then fewest matches.

    With `opened_by`, they count only the matches that those credentials may read.
    """
    # `unindexed` makes the planner start from the index of this table's matches.
    started_at = unindexed(Match.started_at)
    query = (
        select(Match.id, Match.game, Player.counts_for, Player.name, Player.score, Player.won)
        .join(Player)
        .where(Match.table_code == code, unindexed(Match.status) == "finished")
        .where(started_at >= (since or 0), *([unindexed(Match.game) == game] if game else []))
        .where(*([may_read(opened_by)] if opened_by else []))
        .order_by(started_at, unindexed(Match.id))
    )
    facts = select(Member.id, Member.name, Member.status, Member.merged_into)
    members = connection.execute(facts.where(Member.table_code == code)).all()
    lines = {member: into for member, _, _, into in members if into is not None}
    found: dict[int, Standing] = {}
    results = map(_Result._make, connection.execute(query))
    for _, of_match in groupby(results, lambda result: result.match):
        _add_match(found, list(of_match), lines, me if me is None else lines.get(me, me))
    for member, name, status, into in members:
        if member in found:
            found[member].name, found[member].status = name, cast(MemberStatus, status)
        elif into in found:
            found[into].merged.append(member)
    return sorted(found.values(), key=lambda each: (-each.points, -each.wins, each.matches))


def _add_match(
    found: dict[int, Standing], results: Sequence[_Result], lines: dict[int, int], me: int | None
) -> None:
    """`lines` maps each merged member to the member on whose line they are counted."""
    # In some variants the lowest score wins. The winner's score shows whether this is one.
    top = max(each.score for each in results)
    sign = -1 if any(each.won and each.score < top for each in results) else 1
    # If one line had two seats in this match, its better result is the one that stays.
    worst_first = sorted(results, key=lambda each: (each.won, sign * each.score))
    people = {lines.get(r.member, r.member): r for r in worst_first if r.member is not None}
    ranks = {member: (each.won, sign * each.score) for member, each in people.items()}
    in_order, mine = sorted(ranks.values()), None if me is None else ranks.get(me)
    for member, each in sorted(people.items()):
        if member not in found:
            found[member] = Standing(member, each.name)
        standing, rank = found[member], ranks[member]
        standing.name = each.name
        standing.matches += 1
        standing.wins += each.won
        standing.points += in_order.index(rank) + (in_order.count(rank) - 1) / 2
        if sign > 0:
            standing.best[each.game] = max(each.score, standing.best.get(each.game, each.score))
        if mine and member != me:
            standing.versus.ahead += mine > rank
            standing.versus.level += mine == rank
            standing.versus.behind += mine < rank
