"""A tournament, as its parent table runs it.

A round's side tables are stored in the same commit as the round, and its results are read from the
stored matches. So a crash at any point can neither lose a match nor count one twice.
"""

from msgspec.structs import replace

from app.storage.queries.tournaments import Results
from app.storage.rows import MemberRow, SideTable, TournamentRow
from app.tables import commands as c
from app.tables import credentials
from app.tables.handlers import lifecycle
from app.tables.handlers.club import side_tables
from app.tables.handlers.draft import Draft
from app.tables.handlers.host_commands import handle
from app.tables.reasons import Why
from app.tables.state.draw import next_tables, parties_of
from app.tables.state.lineup import entrants
from engine.refusal import Refusal


@handle.register
def start_tournament(command: c.StartTournament, draft: Draft, host: MemberRow) -> None:
    table, row, players = draft.table, draft.table.row, draft.table.game.players
    lifecycle.back_to_lobby(draft)
    seats = players[-1] if command.seats is None else command.seats
    if seats not in players:
        raise Refusal(Why.BAD_SEATS, least=players[0], most=players[-1])
    if len(entrants(table)) < players[0]:
        raise Refusal(Why.TOO_FEW_FOR_TOURNAMENT, least=players[0])
    row.tournaments += 1
    row.tournament, row.started = row.tournaments, True
    new = TournamentRow(row.code, row.tournament, row.game, command.rounds, seats, draft.date)
    _deal_round(draft, new)


@handle.register
def next_round(command: c.NextRound, draft: Draft, host: MemberRow) -> None:
    tournament = _running(draft)
    if tournament.status == "playing":
        raise Refusal(Why.ROUND_IN_PROGRESS)
    _deal_round(draft, tournament)


@handle.register
def end_tournament(command: c.EndTournament, draft: Draft, host: MemberRow) -> None:
    """The coordinator then closes the side tables that are still playing."""
    _running(draft)
    lifecycle.end_tournament(draft)


@handle.register
def end_side_table(command: c.EndSideTable, draft: Draft, host: MemberRow) -> None:
    tournament, code = _running(draft), credentials.read_code(command.table)
    if all(side.code != code for side in tournament.tables):
        raise Refusal(Why.UNKNOWN_TABLE)
    draft.table.tournament = replace(tournament, stopped=tuple({*tournament.stopped, code}))


def collect(draft: Draft, results: Results) -> None:
    """Take the stored results into account. Doing so again changes nothing."""
    table, tournament = draft.table, draft.table.tournament
    if tournament is None or (tournament.n, tournament.round) != (results.n, results.round):
        return
    scores = dict.fromkeys(
        (m for sides in tournament.seatings for s in sides for m in s.members), 0.0
    )
    ranking = sorted((scores | results.scores).items(), key=lambda each: -each[1])
    table.tournament = replace(tournament, ranking=tuple(ranking))
    for member_id, (matches, wins) in results.tallies.items():
        if member := table.members.by_id.get(member_id):
            member.matches, member.wins, member.new = matches, wins, False
    table.row.matches = results.matches
    if tournament.status != "playing" or results.playing:
        return
    if tournament.round == tournament.rounds:
        lifecycle.end_tournament(draft)
    else:
        table.tournament = replace(
            table.tournament, status="between", paused=False, took_part=results.took_part
        )


def _running(draft: Draft) -> TournamentRow:
    tournament = draft.table.running_tournament
    if tournament is None:
        raise Refusal(Why.NO_TOURNAMENT)
    return tournament


def _deal_round(draft: Draft, tournament: TournamentRow) -> None:
    table, parties = draft.table, parties_of(draft.table)
    if not parties:
        raise Refusal(Why.ONLY_BOTS)
    if (largest := max(map(len, parties))) > tournament.seats:
        raise Refusal(Why.BAD_SEATS, least=largest, most=table.game.players[-1])
    scores = dict(tournament.ranking)
    sides = [
        SideTable(credentials.new_code(), tuple(members))
        for members in next_tables(tournament, parties)
    ]
    for side in sides:
        draft.other_writes += side_tables.create(draft, tournament, side)
    newcomers = ((member, 0.0) for side in sides for member in side.members if member not in scores)
    table.tournament = replace(
        tournament,
        status="playing",
        seatings=(*tournament.seatings, tuple(sides)),
        ranking=(*tournament.ranking, *newcomers),
        stopped=(),
    )
    table.row.active_at = draft.date
    for member in table.members:
        member.sitting_out = False
