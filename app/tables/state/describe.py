"""The parts of a `state` frame that describe the table and its people."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from app.storage.queries.names import alias
from app.storage.rows import MemberRow
from app.tables.frames import Problem, Ranked, SeatInfo, SpectatorInfo, TableInfo, TournamentInfo
from app.tables.state.draw import next_tables, parties_of
from app.tables.state.lineup import check_start, lineup, queue
from app.tables.state.members import MAX_SPECTATORS
from app.tables.state.table_state import TableState
from engine.refusal import Refusal


def seats(table: TableState, ready: frozenset[int]) -> list[SeatInfo]:
    wins = _wins(table)
    return [
        SeatInfo(
            member=member.id,
            name=member.name,
            colour=member.colour or "",
            connected=member.bot is not None or table.presence.connected(member.id),
            bot=member.bot,
            away=member.away,
            wins=wins[member.id],
            new=member.new,
            ready=member.id in ready,
            sitting_out=member.sitting_out,
            plays_on=member.plays_on,
            untimed=member.untimed,
            program=member.program,
        )
        for member in table.members.seated
    ]


def table_info(table: TableState) -> TableInfo:
    """What every viewer is told. It leaves out whoever is knocking."""
    row, next_players, listed = table.row, lineup(table), _listed_spectators(table)
    wins = _wins(table)
    info = _settings(table, [_spectator(table, each, wins[key]) for key, each in listed.items()])
    info.first, info.host, info.owner, info.matches = row.first, table.host, row.owner, row.matches
    info.paused_by = row.paused_by if row.paused else None
    info.queue = [member.id for member in queue(table) if member.id in listed]
    info.tvs = sorted({each.member for each in table.credentials.values() if each.kind == "tv"})
    info.tournament, info.parent = _tournament(table), row.parent
    info.season, info.meeting = row.seasons[-1].title if row.seasons else None, row.meeting
    info.coming = [
        m.id for m in table.members if m.coming and (m.id in listed or m.seat is not None)
    ]
    info.lineup = [member.id for member in next_players]
    if row.status != "playing":
        info.blocker = _blocker(table, next_players)
    return info


def with_knockers(table: TableState, info: TableInfo) -> dict[int, TableInfo]:
    """By member, what is sent to those who may see a knock: the host, and the knocker's device."""
    seen: dict[int, list[SpectatorInfo]] = {}
    for member in table.members:
        for viewer in {table.host, table.row.owner, member.plays_on} if member.knocking else ():
            if viewer is not None:
                seen.setdefault(viewer, list(info.spectators)).append(_spectator(table, member))
    return {viewer: replace(info, spectators=spectators) for viewer, spectators in seen.items()}


def door(table: TableState, guest: MemberRow) -> TableInfo:
    """What someone who is knocking sees: the table's settings, and no member but themselves."""
    info = _settings(table, [_spectator(table, guest)])
    info.owner = table.row.owner
    return info


def _wins(table: TableState) -> Counter[int]:
    """By line of the standings."""
    wins = Counter[int]()
    for member in table.members.by_id.values():
        wins[member.id if member.merged_into is None else member.merged_into] += member.wins
    return wins


def _listed_spectators(table: TableState) -> dict[int, MemberRow]:
    """All who are connected or matter now. The room that is left goes to the latest absentees."""
    inside = {member.id: member for member in table.members.spectators if not member.knocking}

    def matters(member: MemberRow) -> bool:
        return table.is_hosting(member) or member.awaits_host or table.presence.connected(member.id)

    absent = sorted(
        (m for m in inside.values() if not matters(m)), key=lambda m: (bool(m.coming), m.seen_at)
    )
    for member in absent[: max(len(inside) - MAX_SPECTATORS, 0)]:
        del inside[member.id]
    return inside


def _settings(table: TableState, spectators: Sequence[SpectatorInfo]) -> TableInfo:
    row, game, timing = table.row, table.game, table.timing
    return TableInfo(
        code=row.code,
        game=row.game,
        options=table.options,
        timing=timing,
        pace=timing.pace,
        first=None,
        host=-1,
        locked=row.locked,
        password=row.password_hash is not None,
        chat=row.chat,
        colours=game.colours,
        min_players=game.players[0],
        max_players=game.players[-1],
        matches=0,
        spectators=spectators,
        blocker=None,
        title=row.title,
        knock=row.knock,
        rotation=row.rotation,
        shareable=game.shareable,
        daily=row.daily,
    )


def _spectator(table: TableState, member: MemberRow, wins: int = 0) -> SpectatorInfo:
    return SpectatorInfo(
        member=member.id,
        name=table.members.by_id[member.id if member.claims is None else member.claims].name,
        connected=table.presence.connected(member.id),
        wins=wins,
        wants_seat=member.queued is not None,
        claims_member=member.claims,
        knocking=member.knocking,
        colour=member.colour,
        plays_on=member.plays_on,
        untimed=member.untimed,
        sitting_out=member.sitting_out,
        program=member.program,
    )


def _tournament(table: TableState) -> TournamentInfo | None:
    if (row := table.tournament) is None:
        return None
    known = table.members.by_id
    ranking = [
        Ranked(member, known[member].name if member in known else alias(member), score)
        for member, score in row.ranking
    ]
    facts = row.n, row.round, row.rounds, row.status, row.seats, row.paused
    upcoming = next_tables(row, parties_of(table)) if row.status == "between" else ()
    return TournamentInfo(*facts, row.tables, ranking, upcoming)


def _blocker(table: TableState, players: Sequence[MemberRow]) -> Problem | None:
    try:
        check_start(table, players)
    except Refusal as refusal:
        return Problem.of(refusal)
    return None
