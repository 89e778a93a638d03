"""Who plays the next match, when there are more people than seats or some are not here."""

from collections.abc import Sequence

from app.storage.rows import MemberRow
from app.tables.reasons import Why
from app.tables.state.members import MAX_PLAYERS, has_quit, may_sit
from app.tables.state.table_state import TableState
from engine.refusal import Refusal


def queue(table: TableState) -> list[MemberRow]:
    """The members who are waiting for a seat, in the order in which they will get one."""
    waiting = (m for m in table.members.spectators if m.queued is not None and not m.awaits_host)
    return sorted((m for m in waiting if may_sit(m, table.game)), key=lambda m: m.queued or 0)


def lineup(table: TableState) -> list[MemberRow]:
    """The players of the next match. Only people who are connected are dealt in.

    If more are waiting than there are seats, bots make way first. Then those who have played the
    most matches in a row make way for the queue.
    """

    def here(member: MemberRow) -> bool:
        return table.presence.connected(member.id) and not (member.sitting_out or has_quit(member))

    def streak(member: MemberRow) -> int:
        """A match that is under way counts already."""
        if table.row.status != "playing":
            return member.streak
        return 0 if member.seat is None else member.streak + 1

    seats, waiting = table.game.players[-1], list(filter(here, queue(table)))
    seated = list(filter(here, table.members.people))
    bots = [member for member in table.members.seated if member.bot]
    winner_stays = table.row.rotation == "winner_stays"
    may_go = [m for m in seated if streak(m) and not (winner_stays and m.won_last)]
    # Someone who made way, but has not yet sat out a match, takes only a seat that is free.
    waiting.sort(key=lambda member: streak(member) > 0)
    rested = sum(not streak(member) for member in waiting)
    excess = max(len(seated) + rested - seats, 0)
    going = {m.id for m in sorted(may_go, key=lambda member: -streak(member))[:excess]}
    staying = [member for member in seated if member.id not in going]
    return [*staying, *waiting, *bots][:seats]


def entrants(table: TableState) -> list[MemberRow]:
    """Who would play the next round of a tournament: everyone connected who wants a seat.

    So would someone who played in the last round and is offline now, since phones fall asleep
    between rounds. If they stay away, a bot plays for them, and they are left out after that.
    """
    tournament = table.running_tournament
    awaited = tournament.took_part if tournament else ()
    willing = (m for m in (*table.members.people, *queue(table)) if not m.sitting_out)
    return [m for m in willing if table.presence.connected(m.id) or m.id in awaited][:MAX_PLAYERS]


def check_start(table: TableState, players: Sequence[MemberRow]) -> None:
    game = table.game
    table.require_no_tournament()
    if len(players) < game.players[0]:
        raise Refusal(Why.TOO_FEW_PLAYERS, least=game.players[0])
    if all(member.bot for member in players):
        raise Refusal(Why.ONLY_BOTS)
    game.check(table.options, len(players))
