"""Who sits with whom in a round of a tournament."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from random import Random

from app.storage.rows import TournamentRow
from app.tables.state.lineup import entrants
from app.tables.state.members import device_of
from app.tables.state.table_state import TableState

Party = Sequence[int]
"""Members who share a device, and so must sit together. Most parties are one member."""


def parties_of(table: TableState) -> tuple[tuple[int, ...], ...]:
    """Those who would play the next round, by device."""
    parties: dict[int, list[int]] = {}
    for member in entrants(table):
        parties.setdefault(device_of(member), []).append(member.id)
    return tuple(sorted(map(tuple, parties.values())))


@lru_cache(64)
def next_tables(tournament: TournamentRow, parties: tuple[Party, ...]) -> Sequence[Sequence[int]]:
    """The next round's seats. The same people get the same ones, so they can be shown beforehand.

    It is cached because every change at the table shows them again, and a large draw is slow.
    """
    if not parties:
        return ()
    luck = Random(f"{tournament.table_code} {tournament.started_at} {tournament.round}")
    is_last = tournament.round + 1 == tournament.rounds
    earlier = [] if is_last else [side.members for sides in tournament.seatings for side in sides]
    shuffled = luck.sample(parties, len(parties))
    return draw(shuffled, tournament.seats, dict(tournament.ranking), earlier)


def draw(
    parties: Sequence[Party],
    seats: int,
    scores: Mapping[int, float],
    earlier_tables: Iterable[Sequence[int]],
) -> list[list[int]]:
    """The members at each table, with the leaders' table first.

    Sizes differ by one at most, unless the parties make that impossible. Repeated opponents are
    avoided first, and then similar scores are put together. For a last round, which seats the
    leaders together, pass no `earlier_tables`. Parties with equal scores keep their given order.
    """
    met = Counter(pair for table in earlier_tables for pair in permutations(table, 2))
    ranked = sorted(parties, key=lambda party: -max(scores.get(member, 0) for member in party))
    singles = [party[0] for party in ranked if len(party) == 1]
    tables = _seat_parties(ranked, seats)
    sizes = [len(table) for table in tables]
    for _ in singles:
        sizes[sizes.index(min(sizes))] += 1

    def repeats(member: int, table: Iterable[int]) -> int:
        return sum(met[member, other] for other in table)

    for member in singles:
        free = (table for table, size in zip(tables, sizes, strict=True) if len(table) < size)
        min(free, key=lambda table: repeats(member, table)).append(member)
    # Those who were seated last had no choice, so they try to change places with someone.
    for member in reversed(singles):
        own = next(table for table in tables if member in table)
        if repeats(member, own):
            _swap_if_better(member, own, tables, set(singles), met)
    return tables


def _seat_parties(ranked: Sequence[Party], seats: int) -> list[list[int]]:
    """As few tables as will do, with only the parties of several members seated so far."""
    people = sum(map(len, ranked))
    tables: list[list[int]] = [[] for _ in range(math.ceil(people / seats))]
    usual = math.ceil(people / len(tables))
    for rank, party in sorted(enumerate(ranked), key=lambda each: -len(each[1])):
        if len(party) > 1:
            table = tables[rank * len(tables) // len(ranked)]
            if len(table) + len(party) > usual:
                table = min(tables, key=len)
            if len(table) + len(party) > seats:
                tables.append(table := [])
            table += party
    return tables


def _swap_if_better(
    member: int,
    own: list[int],
    tables: Sequence[list[int]],
    movable: set[int],
    met: Counter[tuple[int, int]],
) -> None:
    def gain(table: list[int], other: int) -> int:
        here = sum(met[member, each] - met[other, each] for each in own if each != member)
        there = sum(met[other, each] - met[member, each] for each in table if each != other)
        return here + there

    # Of equally good swaps, the one with the nearest table keeps similar scores together.
    nearest = sorted(tables, key=lambda table: abs(tables.index(table) - tables.index(own)))[1:]
    swaps = [(table, other) for table in nearest for other in table if other in movable]
    if swaps and gain(*(best := max(swaps, key=lambda swap: gain(*swap)))) > 0:
        table, other = best
        own[own.index(member)], table[table.index(other)] = other, member
