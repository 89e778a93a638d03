"""Getting in: joining, connecting, changing device, and getting a lost seat back."""

from app.storage.rows import MemberRow
from app.tables import keys
from app.tables.interface import Join, Link
from app.tables.line import Line
from app.tables.reasons import Why
from app.tables.room import Room
from app.tables.text import checked_name
from engine.refusal import Refusal

MAX_SPECTATORS = 50
MAX_TABS = 4
MOVE_LINK_MS = 600_000

_MAX_TOKENS = 10
_SPECTATOR_FORGOTTEN_MS = 120_000


def join(room: Room, request: Join) -> str:
    """Returns the token. The password has been checked already, off the event loop."""
    room.require_open()
    name = checked_name(request.name)
    member = _claimant(room, name) if request.claim else _newcomer(room, name, request.watch)
    token = keys.new_token()
    member.tokens, member.new = (keys.digest(token),), request.new
    room.note_activity(member)
    return token


def _newcomer(room: Room, name: str, watch: bool) -> MemberRow:
    if room.row.locked:
        raise Refusal(Why.LOCKED)
    if room.members.named(name):
        raise Refusal(Why.NAME_TAKEN)
    if watch:
        make_room_to_watch(room)
        return room.enrol(name)
    if room.row.status != "lobby":
        raise Refusal(Why.STARTED)
    member = room.enrol(name)
    room.members.seat(member, room.game)
    return member


def make_room_to_watch(room: Room) -> None:
    spectators = [member for member in room.members.spectators if member.claims is None]
    if len(spectators) < MAX_SPECTATORS:
        return
    guests = (member for member in spectators if member.id != room.row.host)
    longest = min(guests, key=lambda member: room.presence.absent_since(member.id))
    if room.clock.now() < room.presence.absent_since(longest.id) + _SPECTATOR_FORGOTTEN_MS:
        raise Refusal(Why.TOO_CROWDED)
    room.let_go(longest, Why.LEFT)


def _claimant(room: Room, name: str) -> MemberRow:
    owner = room.members.named(name)
    if owner is None or owner not in room.members.people or len(owner.tokens) >= _MAX_TOKENS:
        raise Refusal(Why.NOBODY_TO_CLAIM)
    if room.presence.connected(owner.id):
        raise Refusal(Why.SEAT_CONNECTED)
    room.drop_claims(owner)
    member = room.enrol(owner.name)
    member.claims = owner.id
    return member


def approve(room: Room, claimant: MemberRow) -> None:
    """The claimant's token joins the seat's own, which still overrules it: see `connect`."""
    owner = next((m for m in room.members.people if m.id == claimant.claims), None)
    if owner is None:
        raise Refusal(Why.WRONG_MEMBER)
    if room.presence.connected(owner.id):
        raise Refusal(Why.SEAT_CONNECTED)
    owner.tokens += claimant.tokens
    owner.away = owner.move_hash = None
    for line in room.presence.lines_of(claimant.id):
        line.member = owner.id
    room.let_go(claimant, Why.LEFT)
    room.announce(owner, "seat_claimed")


def connect(room: Room, token: str | None, link: Link) -> Line:
    member = None if token is None else _identify(room, token)
    if member:
        room.drop_claims(member)
        newest_first = room.presence.lines_of(member.id)[::-1]
        room.dismiss(newest_first[MAX_TABS - 1 :], Why.REPLACED)
        room.note_activity(member)
    line = room.change.greeted = Line(link, member.id if member else None, room.clock.now())
    room.presence.add(line)
    return line


def _identify(room: Room, token: str) -> MemberRow:
    room.require_open()
    digest = keys.digest(token)
    member = room.members.with_token(digest)
    if digest != member.tokens[-1]:
        # The seat was handed to a claimant, yet its earlier token is not lost after all.
        member.tokens = member.tokens[: member.tokens.index(digest) + 1]
        member.move_hash = None
        room.dismiss(room.presence.lines_of(member.id), Why.SEAT_RECLAIMED)
        room.announce(member, "seat_reclaimed")
    return member


def disconnect(room: Room, line: Line) -> None:
    if line in room.presence.lines:
        room.presence.drop(line, room.clock.now())
        room.change.table = True
        if line.member is not None:
            room.note_activity(room.members[line.member])


def offer_move(room: Room, token: str) -> str:
    member, secret = _identify(room, token), keys.new_token()
    member.move_hash, member.move_until = keys.digest(secret), room.clock.date() + MOVE_LINK_MS
    return secret


def arrive(room: Room, secret: str) -> str:
    digest = keys.digest(secret)
    member = next((member for member in room.members if member.move_hash == digest), None)
    if member is None or member.away == "removed" or room.clock.date() > member.move_until:
        raise Refusal(Why.BAD_LINK)
    token = keys.new_token()
    # Only the newest token is replaced, or a false claimant could move and so erase the true one.
    member.tokens, member.move_hash = (*member.tokens[:-1], keys.digest(token)), None
    room.dismiss(room.presence.lines_of(member.id), Why.MOVED)
    return token
