"""White cards: one a turn (A4 to A6, A9 to A16)."""

from itertools import combinations

from msgspec.structs import replace

from engine.arne import cards
from engine.arne.actions import (
    AskBlack,
    AskColour,
    ChangeChairs,
    Discard,
    DrawThree,
    Give,
    Lay,
    PassHands,
    TakeOne,
    Triple,
)
from engine.arne.cards import BLACK, COLOUR_OF, VALUES, Card
from engine.arne.events import (
    Asked,
    ChangedChairs,
    Discarded,
    EndedTurn,
    Gave,
    Laid,
    PassedHands,
    Took,
    Tripled,
)
from engine.arne.rules import turns
from engine.arne.state import Ask, Round
from engine.game import Happening, Secret


def offer_value(state: Round, seat: int, card: Card) -> list[Lay | Discard]:
    """A6: your colour is laid and others are discarded. `minimum` lets you lay an opponent's."""
    own = COLOUR_OF[card] == state.colours[seat]
    if state.variant == "standard":
        return [Lay(state.turn, card) if own else Discard(state.turn, card)]
    if own:
        return [Discard(state.turn, card)]
    return [Lay(state.turn, card), Discard(state.turn, card)]


def play_lay(state: Round, seat: int, card: Card) -> list[Happening]:
    turns.open_window(state, lively=False)
    return [lay(state, seat, card)]


def lay(state: Round, seat: int, card: Card) -> Laid:
    """A7: a card starts a stack on the row of its colour, whoever owns that row."""
    row = state.rows[COLOUR_OF[card]]
    state.hands[seat].remove(card)
    return Laid(seat, card, state.start_stack(row.colour, card), row.colour, row.owner)


def play_discard(state: Round, seat: int, card: Card) -> list[Happening]:
    turns.open_window(state, lively=cards.worth_stealing(card))
    return [_discard(state, seat, card)]


def _discard(state: Round, seat: int, card: Card) -> Discarded:
    state.discard(seat, card)
    return Discarded(seat, card)


def play_end_turn(state: Round, seat: int) -> list[Happening]:
    """A5: for a player with no playable white card."""
    turns.open_window(state, lively=False)
    return [EndedTurn(seat)]


def offer_triple(state: Round, seat: int, card: Card) -> list[Triple]:
    """A9: ×3 goes on any stack that has none, even a crashed or locked one."""
    return [
        Triple(state.turn, stack.id, row.colour, row.owner, stack.cancelled)
        for row in state.rows.values()
        for stack in row.stacks
        if not stack.tripled
    ]


def play_triple(state: Round, seat: int, aim: Triple) -> list[Happening]:
    stack = state.stack(aim.row, aim.stack)
    state.hands[seat].remove(cards.TRIPLE)
    state.update_stack(aim.row, replace(stack, tripled=True))
    turns.open_window(state, lively=False)
    return [Tripled(seat, stack.card, stack.id, aim.row, aim.owner)]


def offer_take_one(state: Round, seat: int, card: Card) -> list[TakeOne]:
    return [TakeOne(state.turn, opponent) for opponent in state.opponents(seat)]


def play_take_one(state: Round, seat: int, opponent: int) -> list[Happening]:
    """A10: one card at random from an opponent's hand. Only those two see which."""
    played = play_discard(state, seat, cards.TAKE_ONE)
    hand = state.hands[opponent]
    taken = (hand.pop(state.chance.below(len(hand))),) if hand else ()
    state.receive(seat, taken)
    took = Took(seat, opponent, len(taken))
    return [*played, Secret((seat, opponent), replace(took, cards=taken), took)]


def offer_ask_colour(state: Round, seat: int, card: Card) -> list[AskColour]:
    """A11: any colour in play, but in `minimum` always that opponent's."""
    return [
        AskColour(state.turn, opponent, colour)
        for opponent in state.opponents(seat)
        for colour in (state.rows if state.variant == "standard" else [state.colours[opponent]])
    ]


def offer_ask_black(state: Round, seat: int, card: Card) -> list[AskBlack]:
    return [AskBlack(state.turn, opponent) for opponent in state.opponents(seat)]


def play_ask(state: Round, seat: int, ask: Ask) -> list[Happening]:
    """A13: the opponent always answers, so that the time it takes tells nothing."""
    played = _discard(state, seat, cards.ASK_COLOUR if ask.colour else cards.ASK_BLACK)
    state.ask = ask
    state.wait_for("answer", turns.ANSWER_SHARE)
    return [played, Asked(seat, ask.opponent, ask.colour)]


def offer_give(state: Round, ask: Ask) -> list[Give]:
    """A11 to A13: any two of the cards asked for, or as many as are held. A −200 is black."""
    hand = state.hands[ask.opponent]
    if ask.colour:
        asked = [card for card in hand if card in VALUES and COLOUR_OF[card] == ask.colour]
    else:
        asked = [card for card in hand if card in BLACK]
    choices = dict.fromkeys(combinations(asked, min(2, len(asked))))
    return [Give(state.turn, choice) for choice in choices]


def play_give(state: Round, seat: int, given: tuple[Card, ...]) -> list[Happening]:
    """A11: value cards are laid at once. A12: black cards go to the asker, unseen by others."""
    assert state.ask
    colour, asker = state.ask.colour, state.active
    state.ask = None
    turns.open_window(state, lively=True)
    gave = Gave(seat, asker, len(given), given)
    if colour:
        return [gave, *(lay(state, seat, card) for card in given)]
    for card in given:
        state.hands[seat].remove(card)
    state.receive(asker, given)
    return [Secret((seat, asker), gave, Gave(seat, asker, len(given)))]


def offer_draw_three(state: Round, seat: int, card: Card) -> list[DrawThree]:
    return [DrawThree(state.turn)]


def play_draw_three(state: Round, seat: int) -> list[Happening]:
    """A14: three cards, or what is left. A25: the last of them starts the last lap."""
    happenings: list[Happening] = [_discard(state, seat, cards.DRAW_THREE)]
    happenings.append(turns.draw(state, seat, 3))
    if state.draw_pile:
        turns.open_window(state, lively=True)
    else:
        happenings.append(turns.start_last_lap(state))
    return happenings


def offer_pass_hands(state: Round, seat: int, card: Card) -> list[PassHands]:
    return [PassHands(state.turn)]


def play_pass_hands(state: Round, seat: int) -> list[Happening]:
    """A15: each hand goes to the next player in the direction of play."""
    played = play_discard(state, seat, cards.PASS_HANDS)
    state.hands = [state.hands[state.after(each, -1)] for each in range(len(state.hands))]
    return [*played, PassedHands(seat, state.direction)]


def offer_change_chairs(state: Round, seat: int, card: Card) -> list[ChangeChairs]:
    return [ChangeChairs(state.turn)]


def play_change_chairs(state: Round, seat: int) -> list[Happening]:
    """A16: each player takes the colour, and so the row, of the next in the direction of play."""
    played = play_discard(state, seat, cards.CHANGE_CHAIRS)
    state.colours = tuple(state.colours[state.after(each)] for each in range(len(state.hands)))
    for owner, colour in enumerate(state.colours):
        state.rows[colour] = replace(state.rows[colour], owner=owner)
    return [*played, ChangedChairs(seat, state.colours)]
