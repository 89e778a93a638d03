"""The `Tables` protocol, through which the web layer reaches live tables, and its requests.

`TableRegistry` implements it for one process, and `Node` for a cluster.
"""

from dataclasses import dataclass
from typing import Generic, NewType, Protocol, TypeVar, get_args

from msgspec import Struct

from app.storage.fence import Lease
from app.storage.rows import Closer, CredentialRow, Status
from app.tables import credentials
from engine.game import Level

CLOSE_FOR_GOOD = 4000
"""A socket's close code when connecting again will not help."""
CLOSE_FOR_NOW = 1012
CLOSE_TO_MOVE = 0
"""Used only within a cluster: the socket stays open, and is attached to the table's new owner."""

Token = NewType("Token", str)
"""Identifies one member at one table."""
Secret = NewType("Secret", str)
"""What a device trades for a token, with `Arrive`."""
Answer = TypeVar("Answer")


class Visitor(Struct, frozen=True):
    """A person on one device. The web layer has checked this against the device's cookie."""

    person: str
    device: str
    reclaim: bool = False
    """On connecting, take the member back from a claimant. Connecting with a token always does."""


Who = str | Visitor
"""Who is calling: a token, or a person."""


class Guest(Struct, frozen=True):
    """A member or TV of a parent table, who connects to one of its side tables."""

    credential: CredentialRow
    name: str


def digest_of(who: Who) -> str:
    """The key under which a table stores this caller's credential."""
    return who.person if isinstance(who, Visitor) else credentials.digest(who)


class Client(Struct, frozen=True):
    """What a table needs to know about the program at the far end of a socket."""

    origin: str = ""
    """The hash of its address, whose quota pays for what it does."""
    patches: bool = False
    """After a first state, it accepts `patch` frames."""


class Link(Protocol):
    """A socket as a table sees it. Neither call ever waits or raises."""

    def send(self, frame: bytes) -> None:
        """Send JSON, encoded in UTF-8, as a text frame."""

    def close(self, code: int) -> None: ...


class Listener(Protocol):
    """A table as a socket sees it."""

    def hear(self, text: str) -> None: ...

    def hang_up(self) -> None: ...


class Leases(Protocol):
    """In a cluster, a node must hold a table's lease to load it. Only one node can hold it."""

    async def claim(self, code: str) -> Lease:
        """Take the lease. An exception from here is passed on to whoever asked for the table."""

    def lease(self, code: str) -> Lease | None:
        """The lease that this node holds. None once it may have passed to another node."""

    def release(self, code: str) -> None: ...


@dataclass(frozen=True)
class Ceilings:
    stored_tables: int = 100_000
    loaded_tables: int = 5000
    database_mb: int = 10_000


class NewTable(Struct, frozen=True):
    game: str
    name: str
    options: dict[str, object] = {}
    timing: dict[str, object] = {}
    password: str | None = None
    bots: tuple[Level, ...] = ()
    new: bool = False
    origin: str = ""
    visitor: Visitor | None = None


class NewDaily(Struct, frozen=True):
    """A person's try at the deal of a day. The caller has checked that the deal is open."""

    day: str
    game: str
    name: str
    visitor: Visitor
    origin: str = ""


class Ticket(Struct, frozen=True):
    code: str
    token: Token


class Request(Struct, Generic[Answer], frozen=True, tag=True):
    """Something to ask of one table, with `Tables.ask`. Its type argument is its answer's type."""

    @classmethod
    def answer_type(cls) -> type[Answer]:
        """For decoding an answer that comes from another node."""
        found: type[Answer] = get_args(vars(cls)["__orig_bases__"][0])[0]
        return found


class Join(Request[Token], frozen=True):
    """Answered with a token for the member."""

    name: str
    password: str | None = None
    watch: bool = False
    claim: bool = False
    new: bool = False
    token: str | None = None
    """The token to grant. If it is chosen in advance, repeating the request has no second effect.
    """
    queue: bool = False
    """Join as a spectator, and queue for a seat."""
    origin: str = ""
    """A hash of the caller's address, by which its quotas are counted."""
    who: Who | None = None
    """Someone who has been here before gets the same member again."""
    program: bool = False


class AddCompanion(Request[None], frozen=True):
    """The member `who` brings someone to play on their device. `visitor` is that someone."""

    who: Who
    name: str
    visitor: Visitor | None = None


class NewKey(Request[Secret], frozen=True):
    """Answered with a secret that signs any device in as this member, until it is replaced."""

    who: Who
    sign_out: bool = False
    """Also end every other way to open this member."""


class PairTv(Request[None], frozen=True):
    """The member `who` pairs a TV with the table. `digest` is the hash of the TV's token."""

    who: Who
    digest: str


class WhoIsHere(Request[list[str]], frozen=True):
    """Answered with the names of those who are connected."""


class Arrive(Request[Token], frozen=True):
    """Trades a table's key for a token. The key's member also becomes the visitor's."""

    secret: str
    token: str | None = None
    """As in `Join`."""
    visitor: Visitor | None = None


class Adopt(Request[None], frozen=True):
    """The token's member becomes the visitor's, so that the browser need not keep the token."""

    token: str
    visitor: Visitor
    companions: dict[int, Visitor] = {}
    """By member id, a person for each of that member's companions."""


class SignOut(Request[None], frozen=True):
    """This person has been signed out of this device."""

    visitor: Visitor


class GiveKey(Request[Secret], frozen=True):
    """An admin makes a key for a member. Opening it ends all of the member's other credentials."""

    member: int


class GiveTable(Request[None], frozen=True):
    """An admin makes a member the table's owner."""

    member: int


class Close(Request[None], frozen=True):
    """An admin ends any match, removes every member, and locks the table permanently."""

    reason: str = ""


class Announce(Request[None], frozen=True):
    """An admin's notice to this one table."""

    text: str


class Recount(Request[None], frozen=True):
    """Matches have been deleted. These are the wins by member, and the matches, that are left."""

    wins: dict[int, int]
    matches: int


class Delete(Request[None], frozen=True):
    """An admin closes the table and deletes it, with its members, chat and remaining matches."""


class Sweep(Request[bool], frozen=True):
    """End the match, or delete the unplayed lobby, if no player has been there since this date.

    Answered with whether the table was deleted.
    """

    before: int


class Forget(Request[None], frozen=True):
    """This match is about to be deleted, so the table must stop showing it."""

    match: str


class Erase(Request[None], frozen=True):
    """These members leave, and lose their names and their own chat lines."""

    members: tuple[int, ...]
    person: str | None = None
    """A person who must no longer open anything here."""
    texts: dict[str, str] = {}
    """Other people's chat lines, or the title, each with the text that replaces it."""


class Report(Struct, frozen=True):
    """How a side table is doing, and who is at it."""

    totals: list[int] = []
    moved_at: int = 0
    members: list[int] = []
    digests: list[str] = []
    """Those of the credentials with which its sockets were opened."""


class Orders(Request[Report], frozen=True):
    """What a parent table tells a side table."""

    host: int
    paused: bool
    stop: bool
    attended: bool
    """Whether anyone is at the parent. If so, the match goes on even without its players."""
    members: dict[int, tuple[str, bool] | None]
    """Each one's name and whether they are untimed, or None if they are no longer a member."""
    revoked: list[str]


AnyRequest = (Join | AddCompanion | NewKey | PairTv | WhoIsHere | Arrive | Adopt | SignOut) | (
    GiveKey | GiveTable | Orders | Announce | Recount | Close | Delete | Sweep | Forget | Erase
)


class Glance(Struct, frozen=True):
    """What an invite shows to anyone who has the code."""

    code: str
    game: str
    status: Status
    players: list[str]
    free_seats: int
    password: bool
    locked: bool
    title: str = ""
    knock: bool = False
    closed: bool = False
    """A closed table can never be joined again. It is also `locked`."""
    meeting: int | None = None
    tournament: bool = False
    """Whether one has started and not yet ended."""
    closed_by: Closer | None = None
    reason: str = ""
    """Why an admin closed it."""
    daily: str | None = None


class LiveSeat(Struct, frozen=True):
    name: str
    bot: bool
    """A bot, or a person for whom one is playing."""
    connected: bool
    round_trip_ms: float | None


class LiveTable(Struct, frozen=True):
    code: str
    game: str
    status: Status
    match: str | None
    version: int
    seats: list[LiveSeat]
    spectators: int
    sockets: int
    title: str = ""
    parent: str | None = None


class Tables(Protocol):
    """A table's code can be given as a person typed it. Every call may raise a `Refusal`."""

    @property
    def serving(self) -> bool:
        """False while a load balancer should send people to another server."""

    async def create(self, wanted: NewTable) -> Ticket: ...

    async def start_daily(self, wanted: NewDaily) -> str:
        """The code of the person's one table for this deal, which is made if they have none."""

    async def glance(self, code: str) -> Glance:
        """Describe a table from its stored rows, without loading it."""

    async def ask(self, code: str, request: Request[Answer]) -> Answer: ...

    async def connect(self, code: str, who: Who | None, link: Link, client: Client) -> Listener:
        """Attach a socket. A `who` of None is an admin, who is shown only what is public.

        The caller must have checked that it really is an admin.
        """

    async def live(self) -> list[LiveTable]: ...

    async def announce(self, text: str) -> None:
        """Send an admin's notice to every socket."""
