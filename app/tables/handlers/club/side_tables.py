"""A side table, at which one match of a tournament is played.

It is an ordinary table whose members have their parent's ids, and whose match is stored under its
parent's code. It has no credentials, roles or chat of its own.
"""

from msgspec.structs import replace

from app.storage.queries.load import StoredTable
from app.storage.rows import MemberRow, SideTable, TableRow, TournamentRow, Write
from app.tables import commands as c
from app.tables.handlers import absence, connecting, lifecycle
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import admit, let_go, quit_table
from app.tables.interface import Guest, Orders, Report
from app.tables.play.live_match import LiveMatch
from app.tables.reasons import Why
from app.tables.state.table_state import TableState
from engine.game import running_totals
from engine.refusal import Refusal

COMMANDS = c.Ready | c.Stretch | c.TakeBack | c.Here | c.Leave | c.Hold | c.End
"""What a side table takes besides moves. Everything else is done at its parent."""


def create(draft: Draft, tournament: TournamentRow, side: SideTable) -> list[Write]:
    """The rows of a new side table, with its match dealt. `draft` is the parent's."""
    parent, game = draft.table, draft.table.game
    settings = parent.row.game, parent.row.options, parent.row.timing
    row = TableRow(side.code, *settings, None, draft.date, draft.date, "playing", chat=False)
    row.parent, row.owner, row.started = parent.row.code, parent.host, True
    people = [_seated_like(parent.members[member], side.code) for member in side.members]
    table = TableState.load(StoredTable(replace(row), people), draft.now)
    table.members.seat_all(people, game)
    while len(table.members.seated) < game.players[0]:
        # A table with too few people is filled with bots, so that nobody misses the round.
        name = table.members.free_bot_name("normal")
        bot = MemberRow(side.code, parent.row.next_member, name, "normal")
        parent.row.next_member += 1
        table.members.by_id[bot.id], bot.status = bot, "present"
        table.members.seat_all([bot], game)
    seated = table.members.seated
    game.check(parent.options, len(seated))
    match = LiveMatch.deal(game, parent.options, row, seated, draft.date)
    match.row = replace(match.row, table_code=parent.row.code, tournament=tournament.n)
    row.match_id = match.row.id
    return [row, *seated, *match.writes_since(None)]


def _seated_like(member: MemberRow, code: str) -> MemberRow:
    copy = MemberRow(code, member.id, member.name, new=member.new, status="present")
    copy.plays_on, copy.untimed = member.plays_on, member.untimed
    return copy


def connect(draft: Draft, connection: int, guest: Guest) -> None:
    """The parent's rows have vouched for the guest. One who has no seat here watches."""
    table, credential = draft.table, guest.credential
    table.require_open()
    if credential.kind == "tv":
        connecting.connect_tv(draft, connection, credential)
        return
    watcher = MemberRow(table.row.code, credential.member, guest.name)
    member = table.members.by_id.setdefault(credential.member, watcher)
    admit(member)
    if member.away == "disconnected" and not table.presence.has_seen(member.id):
        # They are only late, and should not have to ask for a seat that they have never seen.
        absence.take_back(draft, member)
    connecting.connect_member(draft, connection, member, credential)


def obey(draft: Draft, orders: Orders) -> Report:
    """Bring this table into line with its parent, and say how it is doing."""
    if _differs(draft.saved_table, orders):
        _apply(draft, orders)
    table, match = draft.changed_table or draft.saved_table, draft.match
    return Report(
        running_totals(match.engine, len(match.players)) if match else [],
        match.moved_at if match else 0,
        [member.id for member in table.members if not member.bot],
        sorted({credential.digest for credential in table.presence.credentials.values()}),
    )


def _differs(table: TableState, orders: Orders) -> bool:
    """Orders come every second and seldom change, so most need no copy of the table."""
    now = table.row.paused, table.row.owner, table.attended
    if orders.stop or orders.revoked or now != (orders.paused, orders.host, orders.attended):
        return True
    known = (m for m in table.members if m.id in orders.members and m.away != "left")
    return any(orders.members[member.id] != (member.name, member.untimed) for member in known)


def _apply(draft: Draft, orders: Orders) -> None:
    table, match = draft.table, draft.match
    table.row.owner, table.attended = orders.host, orders.attended
    table.presence.dismiss(table.presence.opened_with(orders.revoked), Why.BAD_TOKEN, draft.now)
    if match is None or match.wait is None:
        return
    table.row.paused, table.row.paused_by = orders.paused, orders.host
    for member in [member for member in table.members if member.id in orders.members]:
        if member.away == "left":
            # They may have been erased here since these orders were given.
            continue
        if facts := orders.members[member.id]:
            member.name, member.untimed = facts
            match.rename(member)
        elif member.seat is None:
            let_go(draft, member, Why.LEFT)
        else:
            quit_table(draft, member)
    if orders.stop:
        lifecycle.end(draft, match, "ended")


def require_allowed(table: TableState, command: object) -> None:
    if table.row.parent and not isinstance(command, COMMANDS):
        raise Refusal(Why.AT_SIDE_TABLE)
