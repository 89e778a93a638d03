"""The reasons for which the server refuses something. Each game has its own, for its rules."""

import math
from enum import Enum, unique

from engine.refusal import Reason, Refusal


@unique
class Why(Reason):
    # What was sent
    MALFORMED = "That could not be understood: {detail}."
    TOO_LARGE = "That is too large: the limit is {limit} bytes."
    TOO_FAST = "Too much at once. Wait a moment, then try again."
    UNKNOWN_ROUTE = "There is nothing at this address for that request."
    UNKNOWN_GAME = "There is no such game here. Choose from: {games}."
    BAD_OPTIONS = "These options are not valid: {detail}."
    BAD_TIMING = "This timing is not valid: {detail}."
    BLANK_TEXT = "Type something that can be seen."
    TEXT_TOO_LONG = "That is too long. Use at most {limit} characters."
    BAD_CHARACTER = "That holds a character that cannot be shown. Type it again without it."

    # Getting in
    UNKNOWN_TABLE = "No table has this code. Check it, or ask for the link again."
    PASSWORD_NEEDED = "This table has a password. Ask the host for it."
    WRONG_PASSWORD = "That is not the password. Ask the host for it."
    SERVER_PASSWORD_NEEDED = "Creating a table here takes a password. Ask whoever runs the server."
    WRONG_SERVER_PASSWORD = "That is not the server's password. Ask whoever runs the server."
    SERVER_FULL = "This server is full. Try again later, or tell whoever runs it."
    LOCKED = "This table is locked. Ask the host to unlock it."
    FULL = "Every seat is taken. You can watch instead."
    STARTED = "The match has started. You can watch, and take a seat for the next one."
    NAME_TAKEN = "Someone at this table has that name. Choose another."
    TOO_CROWDED = "This table has no room for more people. Try again later."
    HELLO_EXPECTED = "The first frame must be a hello with a token, within {seconds} seconds."
    BAD_TOKEN = "This table does not know that token. Join it again."
    BAD_LINK = "This key is incomplete, or a newer one has replaced it. Use the newest one."
    UNKNOWN_PERSON = "This browser is not signed in. Join a table, or open your key."
    TURNED_AWAY = "The host has just said no. You can ask again in {minutes} min."
    UNKNOWN_TV = "No TV shows that code. Check it, or reload the TV's page for a new one."
    NOBODY_TO_CLAIM = "Nobody by that name has a seat here. Check the name, or join as yourself."
    SEAT_CONNECTED = "That player is connected, so their seat cannot be handed over."

    # Being shown out
    REMOVED = "The host removed you from this table."
    LEFT = "You left this table. Join again if you want to come back."
    SEAT_CLAIMED = "The host gave your place to someone who said that they were you."
    SEAT_RECLAIMED = "This seat's first device has taken it back."
    CLAIM_DENIED = "The host did not hand over that seat. You can join under another name."
    NOT_LET_IN = "The host did not let you in."
    SIGNED_OUT = "This device was signed out. Open your key to come back."
    ERASED = "You have been erased from this server."
    REPLACED = "This table is open in too many of your tabs. Use the newest."
    TABLE_CLOSED = "This table has been closed. Create a new one."
    OUTDATED = "The server has been updated. Reload the page."
    RESTARTING = "The server is restarting. Connect again in a moment."
    UNAVAILABLE = "The server cannot reach its database just now. Try again in a moment."
    TABLE_FAILED = "Something went wrong at this table. Nothing that was shown is lost."

    # At the table
    NOT_HOST = "Only the host can do that. Ask them."
    NOT_OWNER = "Only the table's own host can do that, not someone who stands in for them."
    NOT_SEATED = "You have no seat. Take one for the next match."
    NOT_IN_LOBBY = "That can only be done in the lobby, between matches."
    NOT_PLAYING = "No match is being played."
    STILL_PLAYING = "A match is being played. Finish it, or end it first."
    TOO_FEW_PLAYERS = "This game needs at least {least} players. Invite someone, or add a bot."
    ONLY_BOTS = "At least one person must have a seat."
    UNKNOWN_COLOUR = "This game has no such colour."
    COLOUR_TAKEN = "Another player has that colour. Pick a free one."
    UNKNOWN_MEMBER = "That person is no longer at this table."
    WRONG_MEMBER = "That cannot be done with this member of the table."
    PLAYED_TOGETHER = "These two have played in the same match, so they are different people."
    BAD_ORDER = "The seats have changed. Arrange them again."
    CHAT_OFF = "The host has turned chat off."
    PAUSED = "The match is paused. Wait for the host to resume it."
    NOT_ALONE = "Advice is only given at a table where no other person plays."
    NOTHING_TO_SKIP = "There is nothing to be ready for just now."
    NOTHING_TO_STRETCH = "This wait cannot be made longer."
    ALREADY_STRETCHED = "This wait has been stretched once already."
    NOT_SHAREABLE = "This game has secrets, so each player needs a device of their own."
    DEVICE_FULL = "At most {most} people can play on one device."
    OTHER_DEVICE = "That person does not play on this device."

    # Tournaments, seasons and meetings
    TOO_FEW_FOR_TOURNAMENT = "A tournament needs at least {least} people who want to play."
    BAD_SEATS = "Choose from {least} to {most} seats for each table."
    IN_TOURNAMENT = "A tournament is being played. Finish it, or end it first."
    NO_TOURNAMENT = "No tournament is being played."
    ROUND_IN_PROGRESS = "Some tables are still playing this round."
    AT_SIDE_TABLE = "This table only plays one match of a tournament. Do that at the main table."
    TOO_MANY_SEASONS = "A table can have at most {most} seasons."
    BAD_MEETING = "Choose a time in the future, within two years."
    NO_MEETING = "This table has no meeting planned."

    # The deal of the day
    DAILY_ALONE = "The deal of the day is played alone, once, and without help."
    DAILY_CLOSED = "That day's deal is not open. Choose today's."
    DAILY_UNPLAYED = "That would give away a deal of the day. Finish that deal yourself first."

    # Past matches, and the admin console
    NOT_A_MEMBER = "Only a table's members can see its matches. Use the device you played on."
    UNKNOWN_MATCH = "There is no such match. It may have been deleted."
    MATCH_IN_PROGRESS = "This match is still being played. Come back when it has ended."
    UNKNOWN_SEAT = "This match has no such seat. Its seats are 0 to {last}."
    NO_COACH = "This game has no coach."
    ANALYSIS_FAILED = "The coach could not finish. Try again in a moment."
    NOT_ADMIN = "That takes the admin token. The server says where it is when it starts."
    CROSS_SITE = "That did not come from one of this server's own pages. Reload, and try again."
    UNKNOWN_NAME = "Nobody has that name. Type all of it, with its accents."

    # Races
    BEATEN = "Seat {by} was {margin_ms} ms quicker."
    TOO_LATE = "The time for that had run out."


class Cause(Enum):
    """Which limit or outage caused a `too_fast` or an `unavailable`."""

    REQUESTS = "Your network has made too many such requests"
    GUESSES = "Too many wrong passwords or links were tried from your network"
    FRAMES = "You are sending too much at once"
    TABLE = "This table is too busy"
    ADDRESS = "Your network is using too much of this server's time"
    STORAGE = "Your network has stored as much as it may for today"
    SOCKETS = "Your network has too many pages open on this server"
    COACH = "The coach is busy with other matches"
    RELAY = "This server cannot reach the other servers of its cluster"


class TryLater(Refusal):
    """A temporary refusal. Its values hold the `cause`, and `retry_after` in seconds."""

    def __init__(self, reason: Why, cause: Cause, wait_ms: float) -> None:
        seconds = max(math.ceil(wait_ms / 1000), 1)
        super().__init__(reason, cause=cause.name.lower(), retry_after=seconds)
        self.args = (f"{cause.value}. Try again in {seconds} s.",)


class TableNotHere(Refusal):
    """The table has left this process's memory, or another node has it. Asking again can work."""

    def __init__(self) -> None:
        super().__init__(Why.UNAVAILABLE)
