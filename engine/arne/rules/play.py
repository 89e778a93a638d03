"""Which rule plays which action. The action must be on offer."""

from engine.arne import actions
from engine.arne.events import Passed
from engine.arne.rules import black, turns, white
from engine.arne.state import Ask, Round
from engine.game import Event, Happening


def play(state: Round, seat: int, action: actions.AnyAction) -> list[Happening]:
    if isinstance(action, actions.BlackPlay):
        return [_play_black(state, seat, action), *turns.after_black_card(state)]
    return _play_move(state, seat, action)


def _play_move(state: Round, seat: int, move: actions.AnyMove) -> list[Happening]:
    match move:
        case actions.Discard():
            return white.play_discard(state, seat, move.card)
        case actions.Lay():
            return white.play_lay(state, seat, move.card)
        case actions.Triple():
            return white.play_triple(state, seat, move)
        case actions.TakeOne():
            return white.play_take_one(state, seat, move.opponent)
        case actions.AskColour():
            return white.play_ask(state, seat, Ask(move.opponent, move.colour))
        case actions.AskBlack():
            return white.play_ask(state, seat, Ask(move.opponent, None))
        case actions.Give():
            return white.play_give(state, seat, move.cards)
        case actions.DrawThree():
            return white.play_draw_three(state, seat)
        case actions.PassHands():
            return white.play_pass_hands(state, seat)
        case actions.ChangeChairs():
            return white.play_change_chairs(state, seat)
        case actions.EndTurn():
            return white.play_end_turn(state, seat)
        case actions.Pass():
            return [Passed(seat), *turns.continue_last_lap(state)]


def _play_black(state: Round, seat: int, action: actions.AnyBlackPlay) -> Event:
    match action:
        case actions.Minus():
            return white.lay(state, seat, action.card)
        case actions.Chameleon():
            return black.play_chameleon(state, seat, action)
        case actions.StealDiscard():
            return black.play_thief_on_discard(state, seat)
        case actions.StealStack():
            return black.play_thief_on_stack(state, seat, action)
        case actions.Crash():
            return black.play_crash(state, seat, action)
        case actions.Lock():
            return black.play_lock(state, seat, action)
        case actions.Stop():
            return black.play_stop(state, seat, action)
        case actions.Reverse():
            return black.play_reverse(state, seat, action)
