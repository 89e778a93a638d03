"""A table's standings. They are worked out from its finished matches, and never kept."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from sqlalchemy import Connection, select

from app.storage.models import Match, Member, Player


@dataclass
class HeadToHead:
    """Matches in which the member who asks finished ahead of this one, level, and behind."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


@dataclass
class Standing:
    """`points` are one for each person beaten, and a half for each tie. Bots are left out.

    `best` is by game, of the matches that were played for the highest score.
    """

    member: int
    name: str
    matches: int = 0
    wins: int = 0
    points: float = 0
    best: dict[str, int] = field(default_factory=dict)
    versus: HeadToHead = field(default_factory=HeadToHead)


def standings(
    connection: Connection, code: str, me: int | None, game: str | None, since: int | None
) -> list[Standing]:
    """Best first: by points, then wins, then fewest matches."""
    # With the empty string added, the planner starts from this table's matches.
    query = (
        select(
            Match.id, Match.game, Player.member, Player.name, Player.bot, Player.score, Player.won
        )
        .join(Player)
        .where(Match.table_code == code, Match.status + "" == "finished")
        .where(Match.started_at + 0 >= (since or 0), *([Match.game + "" == game] if game else []))
        .order_by(Match.started_at + 0, Match.id + "")
    )
    found: defaultdict[int, Standing] = defaultdict(lambda: Standing(0, ""))
    for _, rows in groupby(connection.execute(query), itemgetter(0)):
        players = list(rows)
        # Some rules are played for the lowest score, and the winner's own shows which.
        top = max(score for *_, score, _ in players)
        sign = -1 if any(won and score < top for *_, score, won in players) else 1
        ranks = {
            member: (won, sign * score) for _, _, member, _, bot, score, won in players if not bot
        }
        in_order, mine = sorted(ranks.values()), None if me is None else ranks.get(me)
        for _, played, member, name, bot, score, won in players:
            if bot:
                continue
            standing, rank = found[member], ranks[member]
            standing.member, standing.name = member, name
            standing.matches += 1
            standing.wins += won
            standing.points += in_order.index(rank) + (in_order.count(rank) - 1) / 2
            if sign > 0:
                standing.best[played] = max(score, standing.best.get(played, score))
            if mine and member != me:
                standing.versus.ahead += mine > rank
                standing.versus.level += mine == rank
                standing.versus.behind += mine < rank
    names = select(Member.id, Member.name).where(Member.table_code == code)
    for member, name in connection.execute(names):
        if member in found:
            found[member].name = name
    return sorted(found.values(), key=lambda each: (-each.points, -each.wins, each.matches))
