"""When a bot reacts in the chat.

This reads only what a spectator is sent: the scores, the public events, the match's id and its
version. It never asks the bot that plays the seat, so a reaction says nothing about any card.
"""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from app.storage.rows import Reaction
from app.tables.characters import CHARACTERS, Occasion
from app.tables.play.live_match import LiveMatch, Mood
from engine.game import running_totals, told_to

QUIET_MOVES = 25
"""After a reaction, no bot at that table reacts for this many moves."""


def after_move(match: LiveMatch, mood: Mood) -> tuple[int, Reaction] | None:
    """Updates `match.mood`, and returns the seat that reacts and its reaction, if there is one."""
    if match.game.highlight(told_to(None, match.happenings)):
        mood = match.mood = replace(mood, highlight=True)
    if match.wait and match.wait.mover is None:
        # A window can still undo the move, and whoever is racing must not be distracted.
        return None
    sign = -1 if match.game.lowest_wins(match.options) else 1
    totals = [sign * total for total in running_totals(match.engine, len(match.players))]
    match.mood = Mood(totals, mood.quiet_until)
    if match.version < mood.quiet_until:
        return None
    able = [
        (player.seat, character.reactions[occasion], character.talkativeness)
        for player in match.players
        if (character := player.bot and CHARACTERS[player.bot])
        for occasion in _occasions(mood, totals, player.seat, over=match.wait is None)
        if occasion in character.reactions
    ]
    if not able:
        return None
    luck = Random(f"{match.row.id} {match.version}")
    seat, reaction, talkativeness = luck.choice(able)
    if luck.random() >= talkativeness:
        return None
    match.mood = Mood(totals, match.version + QUIET_MOVES)
    return seat, reaction


def _occasions(mood: Mood, totals: Sequence[int], seat: int, *, over: bool) -> Iterator[Occasion]:
    if over:
        # The same whoever won, so that it does not give away the podium.
        yield "match_over"
        return
    if mood.highlight:
        yield "highlight"
    if before := mood.totals:
        if totals[seat] < before[seat]:
            yield "lost_points"
        if _leads(before, seat) != _leads(totals, seat):
            yield "took_lead" if _leads(totals, seat) else "lost_lead"


def _leads(totals: Sequence[int], seat: int) -> bool:
    return all(totals[seat] > total for other, total in enumerate(totals) if other != seat)
