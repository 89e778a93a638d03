"""The course of a round: the deal, turns, reaction windows and the last lap."""

from engine.arne.cards import Colour
from engine.arne.events import Drew, LastLapStarted, RoundEnded, RoundStarted, TurnStarted
from engine.arne.options import Options
from engine.arne.rows import Row
from engine.arne.state import Round
from engine.chance import Chance
from engine.game import Happening, Secret

# Shares of the table's timing. They depend on public facts alone.
ANSWER_SHARE = 1 / 3
QUIET_WINDOW_SHARE = 1 / 3
LAST_WINDOW_SHARE = 2


def deal(
    options: Options, colours: tuple[Colour, ...], first: int, chance: Chance, last: Round | None
) -> tuple[Round, list[Happening]]:
    """A1 to A3: the round after `last`, up to its first player's draw."""
    played = last.number if last else 0
    starter = (first + played) % len(colours)
    cards = options.cards(colours)
    chance.shuffle(cards)
    state = Round(
        number=played + 1,
        variant=options.variant,
        chance=chance,
        hands=[[] for _ in colours],
        draw_pile=cards,
        rows={colour: Row(colour, seat) for seat, colour in enumerate(colours)},
        colours=colours,
        turn=last.turn if last else 0,
        active=starter,
        regular=starter,
        waits=last.waits if last else 0,
    )
    for seat in range(len(colours)):
        state.receive(seat, [cards.pop() for _ in range(options.hand_size)])
    return state, [RoundStarted(state.number, starter), *_start_turn(state, starter, extra=False)]


def _start_turn(state: Round, seat: int, extra: bool) -> list[Happening]:
    """A4: a turn starts with a draw. A25: if that was the last card, the turn stops there."""
    state.turn += 1
    state.active = seat
    drew = draw(state, seat, 1)
    if not state.draw_pile:
        return [drew, start_last_lap(state)]
    state.wait_for("turn")
    return [TurnStarted(seat, extra), drew]


def draw(state: Round, seat: int, count: int) -> Secret:
    cards = tuple(state.draw_pile.pop() for _ in range(min(count, len(state.draw_pile))))
    state.receive(seat, cards)
    return Secret((seat,), Drew(seat, len(cards), cards), Drew(seat, len(cards)))


def open_window(state: Round, lively: bool) -> None:
    """A8: it opens whatever anyone holds. It is longer when there is something to react to."""
    if len(state.draw_pile) == 1:
        state.wait_for("window", LAST_WINDOW_SHARE)
    else:
        state.wait_for("window", 1 if lively else QUIET_WINDOW_SHARE)


def close_window(state: Round) -> list[Happening]:
    """A23: the first player owed an extra turn plays next, or else the regular neighbour."""
    if state.owed:
        return _start_turn(state, state.owed.pop(0), extra=True)
    state.regular = state.after(state.regular)
    return _start_turn(state, state.regular, extra=False)


def after_black_card(state: Round) -> list[Happening]:
    """A8: it starts a window again, and leaves a turn running. A26: it is a last-lap turn."""
    if state.phase == "window":
        open_window(state, lively=True)
    return continue_last_lap(state) if state.phase == "last_lap" else []


def start_last_lap(state: Round) -> Happening:
    """A25, A26: extra turns are lost, and everyone is asked, from whoever drew the last card."""
    state.owed.clear()
    state.lap = [state.after(state.active, steps) for steps in range(len(state.hands))]
    state.turn += 1
    state.wait_for("last_lap")
    return LastLapStarted(state.active)


def continue_last_lap(state: Round) -> list[Happening]:
    state.lap.pop(0)
    if not state.lap:
        state.wait_for("scores")
        return [RoundEnded(state.number, scores(state))]
    state.turn += 1
    state.active = state.lap[0]
    state.wait_for("last_lap")
    return []


def scores(state: Round) -> tuple[int, ...]:
    """A27, A29: each player scores the row that they own now. Hands count for nothing."""
    return tuple(state.rows[colour].score for colour in state.colours)
