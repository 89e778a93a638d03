"""Starting and ending a match, returning to the lobby, and closing or deleting the table."""

from msgspec.structs import replace

from app.storage.rows import Closer, Ending
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import let_go
from app.tables.handlers.seating import deal_in, seat_the_queue, vacate
from app.tables.play.live_match import LiveMatch
from app.tables.reasons import Why
from app.tables.state.lineup import check_start
from app.tables.state.members import has_quit
from engine.game import Expire
from engine.refusal import Refusal

MAX_ACTIONS = 20_000
"""A match is ended at this length, so that no table can grow without limit."""
RESULT_SHOWN_MS = 6 * 3_600_000


def start(draft: Draft) -> None:
    deal_in(draft)
    check_start(draft.table, draft.table.members.seated)
    deal(draft)


def deal(draft: Draft, seed: bytes | None = None) -> None:
    table, row, seated = draft.table, draft.table.row, draft.table.members.seated
    draft.match = LiveMatch.deal(table.game, table.options, row, seated, draft.date, seed)
    row.status, row.match_id, row.started = "playing", draft.match.row.id, True
    row.active_at, table.paused_changed_at = draft.date, draft.now


def end_if_over(draft: Draft, match: LiveMatch) -> None:
    if match.wait is None:
        end(draft, match, "finished")
    elif match.version >= MAX_ACTIONS:
        end(draft, match, "too_long")


def end(draft: Draft, match: LiveMatch, ending: Ending) -> None:
    programs = [member.id for member in draft.table.members.by_id.values() if member.program]
    match.end(ending, draft.date, programs)
    row = draft.table.row
    row.status, row.paused = "over", False
    row.matches += ending == "finished"
    # A match that ends before everyone has had a move costs nobody their turn in the queue.
    if match.version >= len(match.players):
        for member in draft.table.members:
            member.streak = 0 if member.seat is None else member.streak + 1
            member.won_last = member.seat in match.winners
            member.new = member.new and not (ending == "finished" and member.seat is not None)
    if ending == "finished":
        _count_result(draft, match)


def _count_result(draft: Draft, match: LiveMatch) -> None:
    for player in match.players:
        # A bot is in no standings, but the lobby shows its wins.
        counted = player.member if player.bot else player.counts_for
        if counted is not None and (credited := draft.table.members.by_id.get(counted)):
            credited.matches += 1
            credited.wins += player.won


def end_tournament(draft: Draft) -> None:
    if tournament := draft.table.running_tournament:
        ended = replace(tournament, status="over", paused=False, ended_at=draft.date)
        draft.table.tournament = ended


def end_reveals(draft: Draft) -> None:
    """Skip any brief reveal that was showing when the table unloaded, so it is not shown twice."""
    while (match := draft.match) and match.wait and match.wait.fleeting:
        match.make(None, Expire(), "timer", draft.date)
        end_if_over(draft, match)


def back_to_lobby(draft: Draft) -> None:
    """Players who left give up their seats, and spectators in the queue sit down."""
    table = draft.table
    if table.row.status == "playing":
        raise Refusal(Why.STILL_PLAYING)
    table.require_no_tournament()
    draft.match, table.row.status, table.row.match_id = None, "lobby", None
    table.tournament = table.row.tournament = None
    for member in table.members.seated:
        if has_quit(member):
            vacate(draft, member)
        else:
            member.away = None
    seat_the_queue(draft)


def clear_old_result(draft: Draft) -> None:
    """The first member who comes back on another day finds the lobby, not last time's result."""
    table = draft.table
    shown = draft.match.row if draft.match else table.tournament
    ended_at = shown.ended_at if shown else None
    if ended_at and draft.date - ended_at > RESULT_SHOWN_MS and not table.row.daily:
        inside = {member.id for member in table.members if member.status == "present"}
        if sum(member in inside for member in table.presence.connections.values()) == 1:
            back_to_lobby(draft)


def close(draft: Draft, by: Closer = "admin", reason: str = "") -> None:
    """End any match and remove every member permanently. They can still read past matches."""
    table = draft.table
    if draft.match and draft.match.wait:
        end(draft, draft.match, "closed")
    end_tournament(draft)
    draft.match, table.row.status, table.row.match_id = None, "lobby", None
    table.row.locked, table.row.closed_by = True, table.row.closed_by or by
    table.row.closed_reason = reason or table.row.closed_reason
    table.presence.dismiss(table.presence.connections, Why.TABLE_CLOSED, draft.now)
    table.chat.lines.clear()
    while member := next(iter(table.members), None):
        let_go(draft, member, Why.TABLE_CLOSED)


def delete(draft: Draft) -> None:
    """The deletion is the table's last step, so no later step can store the table again."""
    close(draft)
    draft.table.deleted = True


def sweep(draft: Draft, before: int) -> bool:
    """If no player has come since `before`, end the match, or delete a lobby that never had one.

    Returns whether the table was deleted.
    """
    table = draft.table
    keepers = [table.host, *(member.id for member in table.members.people)]
    used_at = max(table.row.active_at, table.row.meeting or 0)
    if any(map(table.presence.connected, keepers)) or used_at >= before:
        return False
    if draft.match and draft.match.wait:
        end(draft, draft.match, "abandoned")
    if not table.row.started:
        delete(draft)
    return table.deleted
