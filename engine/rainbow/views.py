"""What the table knows (R17), built up from public facts. No seat knows any more than that."""

from msgspec import Struct

from engine.rainbow.cards import Card, Colour, ColourCard, WhiteCard
from engine.rainbow.state import Claim, Phase, Sheet, State


class SeatView(Struct, frozen=True):
    pile: int
    won: tuple[ColourCard, ...]
    whites: tuple[WhiteCard, ...]
    gold: int
    """On this round's cards."""
    running: int
    """Finished rounds, plus `gold` while a round is under way: the race to the target."""


class Public(Struct, frozen=True, kw_only=True):
    phase: Phase
    round: int
    turn: int
    active: int
    target: int
    line: tuple[Colour | None, ...]
    """None wherever the card is face down."""
    card: Card | None
    place: int | None
    bluffed: bool
    believers: tuple[int, ...]
    challenger: int | None
    right: bool | None
    """Whether the guess was right, while its card is face up."""
    swapped_with: int | None
    seats: tuple[SeatView, ...]
    sheet: Sheet | None
    """Of the round just ended."""
    bluffs: tuple[Claim, ...] | None
    """Every bluff of the match, once it is over."""


class FaceUp(Struct, frozen=True):
    line: tuple[Colour, ...]
    piles: tuple[tuple[Card, ...], ...]


def public(state: State) -> Public:
    turn = state.turn
    scored = state.phase in ("round", "over")
    seats = []
    for player, total in zip(state.players, state.totals, strict=True):
        gold = player.gold
        running = total if scored else total + gold
        seats.append(SeatView(len(player.pile), player.won, player.whites, gold, running))
    return Public(
        phase=state.phase,
        round=state.round,
        turn=turn.number,
        active=turn.seat,
        target=state.options.target,
        line=visible_line(state),
        card=turn.card,
        place=turn.place,
        bluffed=turn.bluffed,
        believers=turn.believers,
        challenger=turn.challenger,
        right=state.guessed_right if state.phase == "reveal" else None,
        swapped_with=turn.swapped_with,
        seats=tuple(seats),
        sheet=state.sheets[-1] if scored else None,
        bluffs=tuple(state.claims) if state.phase == "over" else None,
    )


def visible_line(state: State) -> tuple[Colour | None, ...]:
    """R18: a colour is here only while its card is face up."""
    if state.phase in ("preview", "sun"):
        return tuple(state.line)
    line: list[Colour | None] = [None] * len(state.line)
    if state.phase == "reveal":
        _, place = state.turn.guess
        line[place] = state.line[place]
    return tuple(line)


def face_up(state: State) -> FaceUp:
    return FaceUp(tuple(state.line), tuple(tuple(player.pile) for player in state.players))
