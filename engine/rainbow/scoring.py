"""Counting the gold (R15, R16)."""

from engine.rainbow.events import MatchWon, RainbowEvent, RoundEnded
from engine.rainbow.state import Score, Sheet, State, Turn

ROUND_BONUS = 5


def end_round(state: State) -> list[RainbowEvent]:
    finisher = state.turn.seat
    sheet = score_sheet(state, finisher)
    scores = tuple(line.score for line in sheet.seats)
    state.sheets.append(sheet)
    state.totals = tuple(total + score for total, score in zip(state.totals, scores, strict=True))
    state.turn = Turn(state.turn.number, finisher)

    ended = RoundEnded(state.round, finisher, scores)
    winner = keeper(state)
    state.enter("round" if winner is None else "over")
    return [ended] if winner is None else [ended, MatchWon(winner, state.totals[winner])]


def score_sheet(state: State, finisher: int) -> Sheet:
    """R15: the gold on won cards and white cards, and a bonus for the round's winner."""
    most = max(player.gold for player in state.players)
    by_gold = state.options.round_bonus == "richest"
    lines = []
    for seat, player in enumerate(state.players):
        bonus = ROUND_BONUS if (player.gold == most if by_gold else seat == finisher) else 0
        white = sum(card.gold for card in player.whites)
        lines.append(Score(player.gold - white, white, bonus, player.gold + bonus))
    return Sheet(finisher, tuple(lines))


def keeper(state: State) -> int | None:
    """R16: the Keeper of the Golden Cauldron is alone at the top, at the target or past it."""
    best = max(state.totals)
    if best >= state.options.target and state.totals.count(best) == 1:
        return state.totals.index(best)
    return None
