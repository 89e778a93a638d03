"""The parts of a `state` frame that describe the table, and are the same for every viewer."""

from collections.abc import Sequence

from app.storage.rows import MemberRow
from app.tables.frames import Problem, SeatInfo, SpectatorInfo, TableInfo
from app.tables.state.lineup import check_start, lineup, queue
from app.tables.state.table_state import TableState
from engine.refusal import Refusal


def seats(table: TableState, ready: frozenset[int]) -> list[SeatInfo]:
    return [
        SeatInfo(
            member=member.id,
            name=member.name,
            colour=member.colour or "",
            connected=member.bot is not None or table.presence.connected(member.id),
            bot=member.bot,
            away=member.away,
            wins=member.wins,
            new=member.new,
            ready=member.id in ready,
            sitting_out=member.sitting_out,
            plays_on=member.plays_on,
            untimed=member.untimed,
        )
        for member in table.members.seated
    ]


def table_info(table: TableState) -> TableInfo:
    row, next_players = table.row, lineup(table)
    info = _settings(table, [_spectator(table, member) for member in table.members.spectators])
    info.first, info.host, info.owner, info.matches = row.first, table.host, row.host, row.matches
    info.paused_by = row.paused_by if row.paused else None
    info.queue = [member.id for member in queue(table)]
    info.tvs = [member.id for member in table.members if member.tvs]
    info.lineup = [member.id for member in next_players]
    if row.status != "playing":
        info.blocker = _blocker(table, next_players)
    return info


def door(table: TableState, guest: MemberRow) -> TableInfo:
    """What someone who is knocking sees: the table's settings, and no member but themselves."""
    own = SpectatorInfo(
        guest.id, guest.name, True, 0, guest.wants_seat, guest.claims, knocking=True
    )
    return _settings(table, [own])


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
    )


def _spectator(table: TableState, member: MemberRow) -> SpectatorInfo:
    return SpectatorInfo(
        member=member.id,
        name=member.name,
        connected=table.presence.connected(member.id),
        wins=member.wins,
        wants_seat=member.wants_seat,
        claims_member=member.claims,
        knocking=member.knocking,
        colour=member.colour,
        plays_on=member.plays_on,
        untimed=member.untimed,
    )


def _blocker(table: TableState, players: Sequence[MemberRow]) -> Problem | None:
    try:
        check_start(table, players)
    except Refusal as refusal:
        return Problem.of(refusal)
    return None
