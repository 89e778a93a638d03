"""Why ARNE says no: to an action, or of a card that cannot be played now."""

from enum import unique

from engine.refusal import Reason


@unique
class No(Reason):
    # Before the deal
    DECK_TOO_SMALL = (
        "{players} players with {hand} cards each need {needed} cards for everyone to have a turn,"
        " and this deck has {deck}. Deal at most {max_hand} each, or add {missing} to the deck."
    )

    # When
    ROUND_OVER = "That round is over."
    TURN_OVER = "That turn is over."
    NOT_YOUR_TURN = "White cards wait for your turn."
    ANSWER_AWAITED = "An Ask is waiting for its answer."
    NOT_ASKED = "Nobody is asking you for cards."
    LAST_LAP_BLACK_ONLY = "The draw pile is empty, so no more white cards are played."
    LAST_LAP_IN_ORDER = "In the last lap each player gets one black card, in order."
    USELESS_IN_LAST_LAP = "Stop and Reverse are not played in the last lap."
    NOT_LAST_LAP = "You can only pass in the last lap."
    NO_WINDOW = "No window is open."

    # With what
    NOT_IN_HAND = "You do not hold that card."
    ALREADY_PLAYED = "You have already played that."
    MUST_PLAY_WHITE = "You hold a white card that can be played, so you must play one."
    MUST_LAY = "A value card of your own colour goes on your row."
    MUST_DISCARD = "That card cannot go on a row without a Chameleon."
    WRONG_ANSWER = "Give two of the cards asked for, or as many as you hold."

    # At what
    ROW_CHANGED_OWNER = "That row has changed owner."
    STACK_CHANGED = "That stack has moved or changed."
    DISCARD_CHANGED = "That card is no longer on top of the discard pile."
    WRONG_TARGET = "That card cannot be played there."
    NOTHING_TO_TRIPLE = "There is no stack without a ×3."
    NOTHING_TO_DISGUISE = "You hold no card that a Chameleon could take to another colour's row."
    NOTHING_TO_STEAL = "There is no discard to steal, and no Chameleon stack that you could move."
    NOTHING_TO_CRASH = "There is no value card that has not been crashed."
    NOTHING_TO_LOCK = "There is no crashed stack to repair, and no −200 to cancel."
