"""The most helpful reason why an action is not on offer. It rests on what its player knows."""

from engine.arne import actions, cards
from engine.arne.actions import AnyAction
from engine.arne.cards import Card
from engine.arne.reasons import No
from engine.arne.rules.offers import against_black, against_white
from engine.arne.state import Round

WHY_IDLE = {
    cards.TRIPLE: No.NOTHING_TO_TRIPLE,
    cards.CHAMELEON: No.NOTHING_TO_DISGUISE,
    cards.THIEF: No.NOTHING_TO_STEAL,
    cards.CRASH: No.NOTHING_TO_CRASH,
    cards.LOCK: No.NOTHING_TO_LOCK,
    cards.STOP: No.USELESS_IN_LAST_LAP,
    cards.REVERSE: No.USELESS_IN_LAST_LAP,
}

_CARD_OF: dict[type[AnyAction], Card] = {
    actions.Triple: cards.TRIPLE,
    actions.TakeOne: cards.TAKE_ONE,
    actions.AskColour: cards.ASK_COLOUR,
    actions.AskBlack: cards.ASK_BLACK,
    actions.DrawThree: cards.DRAW_THREE,
    actions.PassHands: cards.PASS_HANDS,
    actions.ChangeChairs: cards.CHANGE_CHAIRS,
    actions.StealDiscard: cards.THIEF,
    actions.StealStack: cards.THIEF,
    actions.Crash: cards.CRASH,
    actions.Lock: cards.LOCK,
    actions.Stop: cards.STOP,
    actions.Reverse: cards.REVERSE,
}


def cards_spent(action: AnyAction) -> tuple[Card, ...]:
    """The cards that an action takes from its player's hand."""
    match action:
        case actions.Lay() | actions.Discard() | actions.Minus():
            return (action.card,)
        case actions.Chameleon():
            return (cards.CHAMELEON, action.card)
        case actions.Give():
            return action.cards
        case actions.EndTurn() | actions.Pass():
            return ()
    return (_CARD_OF[type(action)],)


def objection(state: Round, seat: int, action: AnyAction) -> No:
    return (
        _wrong_moment(state, seat, action)
        or _repeated(state, seat, action)
        or _changed_target(state, action)
        or _missing_card(state, seat, action)
        or _against_the_rule(state, action)
    )


def _wrong_moment(state: Round, seat: int, action: AnyAction) -> No | None:
    if state.phase == "scores":
        return No.ROUND_OVER
    if isinstance(action, actions.BlackPlay):
        return No.ROUND_OVER if action.round != state.number else against_black(state, seat)
    if action.turn != state.turn or (state.phase == "window" and seat == state.active):
        return No.TURN_OVER
    match action:
        case actions.Give():
            return None if state.ask and seat == state.mover else No.NOT_ASKED
        case actions.Pass():
            return No.LAST_LAP_IN_ORDER if state.phase == "last_lap" else No.NOT_LAST_LAP
    return against_white(state, seat)


def _repeated(state: Round, seat: int, action: AnyAction) -> No | None:
    if isinstance(action, actions.Chameleon | actions.Stop | actions.Reverse):
        return No.ALREADY_PLAYED if action.nth != state.nth(seat, cards_spent(action)[-1]) else None
    return None


def _changed_target(state: Round, action: AnyAction) -> No | None:
    match action:
        case actions.StealDiscard():
            seen = (action.height, [action.card])
            same = seen == (len(state.discards), state.discards[-1:])
            return None if same else No.DISCARD_CHANGED
        case actions.Minus() | actions.Chameleon():
            return _changed_row(state, action.row, action.owner)
        case actions.Triple() | actions.StealStack() | actions.Crash() | actions.Lock():
            return _changed_row(state, action.row, action.owner) or _changed_stack(state, action)
    return None


def _changed_row(state: Round, colour: str, owner: int) -> No | None:
    if colour not in state.rows:
        return No.WRONG_TARGET
    return None if state.rows[colour].owner == owner else No.ROW_CHANGED_OWNER


def _changed_stack(
    state: Round, aim: actions.Triple | actions.StealStack | actions.Crash | actions.Lock
) -> No | None:
    stack = next((each for each in state.rows[aim.row].stacks if each.id == aim.stack), None)
    if stack is None:
        return No.STACK_CHANGED
    match aim:
        case actions.Crash():
            changed = stack.crashed
        case actions.Lock():
            changed = stack.locked
        case _:
            changed = stack.cancelled != aim.cancelled
    return No.STACK_CHANGED if changed else None


def _missing_card(state: Round, seat: int, action: AnyAction) -> No | None:
    held = all(card in state.hands[seat] for card in cards_spent(action))
    return None if held else No.NOT_IN_HAND


def _against_the_rule(state: Round, action: AnyAction) -> No:
    match action:
        case actions.Lay() if action.card in cards.VALUES:
            return No.MUST_DISCARD
        case actions.Discard() if action.card in cards.VALUES:
            return No.MUST_LAY
        case actions.EndTurn():
            return No.MUST_PLAY_WHITE
        case actions.Give():
            return No.WRONG_ANSWER
        case actions.Stop() | actions.Reverse():
            return No.USELESS_IN_LAST_LAP
    return No.WRONG_TARGET
