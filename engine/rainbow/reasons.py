"""Why Rainbow says no."""

from enum import unique

from engine.refusal import Reason


@unique
class Why(Reason):
    BAD_COLOURS = "Choose 5, 6 or 7 different colours of the rainbow."
    PILES_TOO_BIG = (
        "{players} players with {cards} cards each need {needed} cards, and this deck has {deck}."
        " Deal at most {max_cards} each."
    )
    DECK_TOO_SMALL = (
        "{players} players with {cards} cards each need {needed} cards, and this deck has {deck}:"
        " enough for {max_players} players with {min_cards} each. Put colours or Leprechauns back,"
        " or deal at most {max_cards} each."
    )

    TURN_OVER = "That was meant for another turn."
    OTHERS_TURN = "It is another player's turn."
    NO_GUESS_DUE = "There is no colour to look for right now."
    NO_SUCH_PLACE = "The line has no such place."
    BLUFFING_OFF = "This table plays without bluffing."
    NOTHING_TO_STAKE = "You need a won colour card before you can bluff."
    NO_CLAIM = "There is no bluff to answer right now."
    OWN_CLAIM = "You cannot answer your own bluff."
    ALREADY_BELIEVED = "You have already said that you believe it."
    NO_SUCH_POWER = "That power is not on offer right now."
    NOT_AN_OPPONENT = "Give the card to one of your opponents."
    SAME_PLACE = "Choose another place to swap with."
    NOTHING_TO_EXPIRE = "No window is open."
