"""Rows as plain typed values. Live tables give them to the journal, and get them when loading.

Each has the same columns as its model, which a test checks. Times are Unix milliseconds.
"""

from typing import Literal

from msgspec import Struct

from engine.game import Level

MAX_NOTES = 5000
"""The most seat changes that a match stores, and also the most races. Neither is an action, so
the limit on a match's length does not bound them."""

Status = Literal["lobby", "playing", "over"]
Closer = Literal["host", "admin"]
TournamentStatus = Literal["playing", "between", "over"]
MemberStatus = Literal["visitor", "present", "left", "removed"]
CredentialKind = Literal["token", "key", "admin_key", "tv", "person"]
Away = Literal["idle", "disconnected", "held", "left", "removed"]
Ending = Literal["finished", "ended", "abandoned", "closed", "too_long", "failed"]
Rotation = Literal["longest", "winner_stays"]
Source = Literal["player", "bot", "stand_in", "timer"]
Reaction = Literal["bravo", "laugh", "wow", "ouch", "hmm", "hurry"]
NewsCode = Literal[
    "seat_held",
    "seat_taken_back",
    "seat_given",
    "seat_claimed",
    "seat_reclaimed",
    "player_left",
    "player_removed",
    "new_host",
]


class Season(Struct, frozen=True):
    """It holds the matches that start from its date on, until the next season's."""

    title: str
    started_at: int


class TableRow(Struct):
    code: str
    game: str
    options: dict[str, object]
    timing: dict[str, object]
    password_hash: str | None
    created_at: int
    active_at: int
    status: Status = "lobby"
    match_id: str | None = None
    owner: int = 0
    first: int | None = None
    locked: bool = False
    chat: bool = True
    paused: bool = False
    started: bool = False
    """Whether a match was ever started here. If so, the table is kept for its history."""
    matches: int = 0
    next_member: int = 0
    title: str = ""
    knock: bool = False
    """Whether a newcomer waits, and sees nothing, until the host lets them in."""
    rotation: Rotation = "longest"
    """Who makes way for the queue: whoever has played longest. `winner_stays` spares the winner."""
    paused_by: int | None = None
    other_options: dict[str, dict[str, object]] = {}
    """The options last used for each other game, which come back when the table switches to it."""
    closed_by: Closer | None = None
    closed_reason: str = ""
    """What the admin who closed it tells everyone who opens its link."""
    deputy: int | None = None
    """The member who has the host's controls in the owner's place."""
    host_missing_since: int | None = None
    """Since when the member with the controls has been offline, if someone is waiting for them."""
    parent: str | None = None
    """For a side table, the table whose tournament it belongs to."""
    tournament: int | None = None
    """The tournament that is being played, or whose result is on show."""
    tournaments: int = 0
    """How many have been started here."""
    seasons: tuple[Season, ...] = ()
    meeting: int | None = None
    daily: str | None = None
    """For a table at which one person plays the deal of a day, that day."""


class SideTable(Struct, frozen=True):
    code: str
    members: tuple[int, ...]
    """In seat order. Any bots sit after them."""


class TournamentRow(Struct, frozen=True):
    table_code: str
    n: int
    game: str
    rounds: int
    seats: int
    """The most at one side table."""
    started_at: int
    ended_at: int | None = None
    status: TournamentStatus = "playing"
    paused: bool = False
    seatings: tuple[tuple[SideTable, ...], ...] = ()
    """For each round so far, its side tables."""
    ranking: tuple[tuple[int, float], ...] = ()
    """Each member with their score, best first, as last worked out from the stored matches."""
    stopped: tuple[str, ...] = ()
    """The side tables of this round that the host has told to end."""
    took_part: tuple[int, ...] = ()
    """The members who made most of their own moves in the last round that ended."""

    @property
    def round(self) -> int:
        return len(self.seatings)

    @property
    def tables(self) -> tuple[SideTable, ...]:
        return self.seatings[-1]


class MemberRow(Struct):
    """A person, bot or program at one table. Standings and history follow the member."""

    table_code: str
    id: int
    name: str
    bot: Level | None = None
    new: bool = False

    status: MemberStatus = "visitor"
    """A `visitor` has never been admitted."""
    knocking: bool = False
    """They wait for the host to let them in, and see nothing meanwhile."""
    claims: int | None = None
    """The member that they say they are. They wait for the host to approve that."""
    holder: int = 0
    """Rises with each approved claim. Only credentials with this number open the member."""
    joined_at: int = 0
    left_at: int | None = None
    """Set while the status is `left`. They keep the matches that ended between the two dates."""
    seen_at: int = 0

    seat: int | None = None
    colour: str | None = None
    away: Away | None = None
    """Why a bot is playing their seat."""
    queued: int | None = None
    """Their place in the queue for a seat, lowest first."""
    sitting_out: bool = False
    """For the next match only."""
    place: int | None = None
    """The seat that they last had, which they get back when they sit down again."""
    plays_on: int | None = None
    """For a companion, the member whose device they share."""
    returns_to: int | None = None
    """While a companion uses the shared device as themselves, their `plays_on` afterwards."""
    untimed: bool = False
    """Their turns have no limit, whatever the table's timing."""
    program: bool = False
    """They joined as a program. No match counts for them, as for a bot."""

    matches: int = 0
    """How many finished matches count for them."""
    wins: int = 0
    """Counted again from the stored matches whenever the table is loaded."""
    streak: int = 0
    """How many matches in a row they have played."""
    won_last: bool = False
    merged_into: int | None = None
    """The member on whose line of the standings their results are shown."""
    coming: bool | None = None
    """Their answer about the next meeting."""
    acked: dict[str, int] = {}
    """The latest commands other than `act` that took effect, with the version of each ack."""

    @property
    def awaits_host(self) -> bool:
        return self.knocking or self.claims is not None

    @property
    def at_table(self) -> bool:
        """This includes the door, and someone who was removed but whose seat is still in play."""
        return self.status == "present" or self.seat is not None or self.awaits_host


class CredentialRow(Struct, frozen=True):
    """Something that opens one member at one table. A `tv` opens only what is public."""

    table_code: str
    digest: str
    """The hash of the secret, or for the kind `person`, the person's id."""
    kind: CredentialKind
    member: int
    holder: int
    device: str | None
    """The hash of the cookie of the browser that it was issued to, if any."""
    n: int = 0
    """Orders a table's credentials, oldest first."""


class ChatRow(Struct, frozen=True):
    table_code: str
    slot: int
    """The row's key. A new line takes the first free slot."""
    n: int
    member: int
    name: str
    text: str | None = None
    reaction: Reaction | None = None
    news: NewsCode | None = None


class MatchRow(Struct, frozen=True):
    id: str
    table_code: str
    game: str
    rules_version: int
    options: dict[str, object]
    timing: dict[str, object]
    seed: str
    players: int
    first_named: bool
    """Whether the host named `first_seat`. If not, the deal drew it from the seed."""
    first_seat: int
    started_at: int
    status: Literal["playing"] | Ending = "playing"
    ended_at: int | None = None
    length: int | None = None
    """How many actions the match had, once it has ended."""
    winning_seats: int = 0
    """A bit for each seat that won. It repeats `PlayerRow.won`, to spare the overview a join."""
    tournament: int | None = None


class PlayerRow(Struct, frozen=True):
    match_id: str
    seat: int
    member: int
    name: str
    search_name: str
    colour: str
    bot: Level | None
    score: int = 0
    won: bool = False
    counts_for: int | None = None
    """Once the match has ended, the member who made most of this seat's moves. None for a bot."""


class RoundScoreRow(Struct, frozen=True):
    match_id: str
    round: int
    """From 1."""
    seat: int
    score: int


class ActionRow(Struct, frozen=True):
    match_id: str
    version: int
    """The version that this action made, from 1."""
    seat: int | None
    action: str
    """As JSON."""
    source: Source
    at: int
    member: int | None = None
    command_id: str | None = None


class RaceRow(Struct, frozen=True):
    """A play that lost a race. It reveals a card, so it is secret until the match ends."""

    match_id: str
    n: int
    version: int
    """The version made by the winning action."""
    winner: int | None
    """None if the race was against a timer."""
    winner_moment: int
    winner_arrival: int
    winner_allowance_ms: int
    loser: int
    loser_moment: int
    loser_arrival: int
    loser_allowance_ms: int
    action: str
    """What the loser tried, as JSON."""
    member: int
    command_id: str


class SeatChangeRow(Struct, frozen=True):
    match_id: str
    n: int
    version: int
    at: int
    seat: int
    member: int
    name: str
    change: NewsCode
    reason: Away | None


class UpdateTable(Struct, frozen=True):
    """Changes a table's row only if it still exists, so a deleted table is never stored again."""

    row: TableRow


class DropMember(Struct, frozen=True):
    table_code: str
    id: int


class DropCredential(Struct, frozen=True):
    table_code: str
    digest: str


class DropChat(Struct, frozen=True):
    table_code: str
    slot: int


class DropTable(Struct, frozen=True):
    """Deletes a table with its members, chat and matches."""

    table_code: str


Row = TableRow | TournamentRow | MemberRow | CredentialRow | ChatRow | MatchRow | PlayerRow
LogRow = RoundScoreRow | ActionRow | RaceRow | SeatChangeRow
Write = Row | LogRow | UpdateTable | DropMember | DropCredential | DropChat | DropTable
