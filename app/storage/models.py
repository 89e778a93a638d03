"""The database's tables, the same on SQLite and PostgreSQL. Times are Unix milliseconds."""

from typing import Annotated

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, MetaData, Text, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Key = Annotated[int, mapped_column(primary_key=True, autoincrement=False)]
Big = Annotated[int, mapped_column(BigInteger)]
Flag = Annotated[bool, mapped_column(server_default=false())]
Document = Annotated[dict[str, object], mapped_column(JSON)]
OfTable = Annotated[
    str, mapped_column(ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)
]
OfMatch = Annotated[
    str, mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {str: Text}  # noqa: RUF012


class Table(Base):
    __tablename__ = "tables"
    __table_args__ = (Index(None, "status", "active_at"),)

    code: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str]
    options: Mapped[Document]
    timing: Mapped[Document]
    password_hash: Mapped[str | None]
    created_at: Mapped[Big]
    active_at: Mapped[Big]
    status: Mapped[str]
    match_id: Mapped[str | None]
    owner: Mapped[int]
    first: Mapped[int | None]
    locked: Mapped[bool]
    chat: Mapped[bool]
    paused: Mapped[bool]
    started: Mapped[bool]
    matches: Mapped[int]
    next_member: Mapped[int]
    title: Mapped[str] = mapped_column(server_default="")
    knock: Mapped[Flag]
    rotation: Mapped[str] = mapped_column(server_default="longest")
    paused_by: Mapped[int | None]
    other_options: Mapped[Document] = mapped_column(server_default="{}")
    closed_by: Mapped[str | None]
    closed_reason: Mapped[str] = mapped_column(server_default="")
    deputy: Mapped[int | None]
    host_missing_since: Mapped[Big | None]
    parent: Mapped[str | None] = mapped_column(index=True)
    tournament: Mapped[int | None]
    tournaments: Mapped[int] = mapped_column(server_default="0")
    seasons: Mapped[list[object]] = mapped_column(JSON, server_default="[]")
    meeting: Mapped[Big | None]
    daily: Mapped[str | None] = mapped_column(index=True)


class Tournament(Base):
    __tablename__ = "tournaments"

    table_code: Mapped[OfTable]
    n: Mapped[Key]
    game: Mapped[str]
    rounds: Mapped[int]
    seats: Mapped[int]
    started_at: Mapped[Big]
    ended_at: Mapped[Big | None]
    status: Mapped[str]
    paused: Mapped[bool]
    seatings: Mapped[list[object]] = mapped_column(JSON)
    ranking: Mapped[list[object]] = mapped_column(JSON)
    stopped: Mapped[list[str]] = mapped_column(JSON)
    took_part: Mapped[list[int]] = mapped_column(JSON)


class Member(Base):
    __tablename__ = "members"

    table_code: Mapped[OfTable]
    id: Mapped[Key]
    name: Mapped[str]
    bot: Mapped[str | None]
    new: Mapped[bool]
    status: Mapped[str]
    knocking: Mapped[bool]
    claims: Mapped[int | None]
    holder: Mapped[int]
    joined_at: Mapped[Big]
    left_at: Mapped[Big | None]
    seen_at: Mapped[Big]
    seat: Mapped[int | None]
    colour: Mapped[str | None]
    away: Mapped[str | None]
    queued: Mapped[int | None]
    sitting_out: Mapped[bool]
    place: Mapped[int | None]
    plays_on: Mapped[int | None]
    returns_to: Mapped[int | None]
    untimed: Mapped[bool]
    program: Mapped[bool]
    matches: Mapped[int]
    wins: Mapped[int]
    streak: Mapped[int]
    won_last: Mapped[bool]
    merged_into: Mapped[int | None]
    coming: Mapped[bool | None]
    acked: Mapped[Document]


class Credential(Base):
    __tablename__ = "credentials"

    table_code: Mapped[OfTable]
    digest: Mapped[str] = mapped_column(primary_key=True, index=True)
    kind: Mapped[str]
    member: Mapped[int]
    holder: Mapped[int]
    device: Mapped[str | None]
    n: Mapped[int]


class Person(Base):
    __tablename__ = "people"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    language: Mapped[str | None]
    large_print: Mapped[bool | None]
    key_digest: Mapped[str | None] = mapped_column(index=True)
    created_at: Mapped[Big]


class Device(Base):
    """One person on one browser. A browser that several people share has a row for each."""

    __tablename__ = "devices"

    digest: Mapped[str] = mapped_column(primary_key=True)
    person: Mapped[str] = mapped_column(
        ForeignKey("people.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    label: Mapped[str]
    site: Mapped[str]
    rank: Mapped[int]
    seen_at: Mapped[Big]


class ChatLine(Base):
    __tablename__ = "chat_lines"

    table_code: Mapped[OfTable]
    slot: Mapped[Key]
    n: Mapped[int]
    member: Mapped[int]
    name: Mapped[str]
    text: Mapped[str | None]
    reaction: Mapped[str | None]
    news: Mapped[str | None]


class Match(Base):
    __tablename__ = "matches"
    # Each index holds every column that its query reads. They serve the lists of matches, the
    # overview, and the sizes of tables.
    __table_args__ = (
        Index("ix_matches_newest", "started_at", "id", "game", "status"),
        Index(
            "ix_matches_outcomes",
            *("game", "status", "players", "first_seat", "winning_seats", "started_at", "ended_at"),
        ),
        Index("ix_matches_of_table", "table_code", "started_at", "id", "length"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    table_code: Mapped[str] = mapped_column(ForeignKey("tables.code"))
    game: Mapped[str]
    rules_version: Mapped[int]
    options: Mapped[Document]
    timing: Mapped[Document]
    seed: Mapped[str]
    players: Mapped[int]
    first_named: Mapped[bool]
    first_seat: Mapped[int]
    started_at: Mapped[Big]
    status: Mapped[str]
    ended_at: Mapped[Big | None]
    length: Mapped[int | None]
    winning_seats: Mapped[int] = mapped_column(server_default="0")
    tournament: Mapped[int | None]


class Player(Base):
    __tablename__ = "match_players"
    __table_args__ = (Index("ix_match_players_names", "search_name", "match_id"),)

    match_id: Mapped[OfMatch]
    seat: Mapped[Key]
    member: Mapped[int]
    name: Mapped[str]
    search_name: Mapped[str]
    colour: Mapped[str]
    bot: Mapped[str | None]
    score: Mapped[Big]
    won: Mapped[bool]
    counts_for: Mapped[int | None]


class RoundScore(Base):
    __tablename__ = "round_scores"

    match_id: Mapped[OfMatch]
    round: Mapped[Key]
    seat: Mapped[Key]
    score: Mapped[Big]


class Action(Base):
    __tablename__ = "actions"
    # Actions are only read by their primary key, so SQLite needs no separate rowid tree.
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: Mapped[OfMatch]
    version: Mapped[Key]
    seat: Mapped[int | None]
    action: Mapped[str]
    source: Mapped[str]
    at: Mapped[Big]
    member: Mapped[int | None]
    command_id: Mapped[str | None]


class Race(Base):
    __tablename__ = "races"

    match_id: Mapped[OfMatch]
    n: Mapped[Key]
    version: Mapped[int]
    winner: Mapped[int | None]
    winner_moment: Mapped[Big]
    winner_arrival: Mapped[Big]
    winner_allowance_ms: Mapped[int]
    loser: Mapped[int]
    loser_moment: Mapped[Big]
    loser_arrival: Mapped[Big]
    loser_allowance_ms: Mapped[int]
    action: Mapped[str]
    member: Mapped[int]
    command_id: Mapped[str]


class SeatChange(Base):
    __tablename__ = "seat_changes"
    __table_args__ = (Index(None, "change", "match_id"),)

    match_id: Mapped[OfMatch]
    n: Mapped[Key]
    version: Mapped[int]
    at: Mapped[Big]
    seat: Mapped[int]
    member: Mapped[int]
    name: Mapped[str]
    change: Mapped[str]
    reason: Mapped[str | None]


class Share(Base):
    __tablename__ = "shares"

    match_id: Mapped[OfMatch]
    secret: Mapped[str]


class Analysis(Base):
    """The coach's analysis of one seat. Only one that is done has a result, and never expires."""

    __tablename__ = "analyses"

    match_id: Mapped[OfMatch]
    seat: Mapped[Key]
    status: Mapped[str]
    percent: Mapped[int]
    expires_at: Mapped[Big | None]
    result: Mapped[str | None]


class DailyDeal(Base):
    __tablename__ = "daily_deals"

    day: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str] = mapped_column(primary_key=True)
    seed: Mapped[str]


class DailyTry(Base):
    """It stays if its table is deleted, so that the person gets no second try."""

    __tablename__ = "daily_tries"

    day: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str] = mapped_column(primary_key=True)
    person: Mapped[str] = mapped_column(
        ForeignKey("people.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    table_code: Mapped[str]


class TvPairing(Base):
    __tablename__ = "tv_pairings"

    code: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]
    expires_at: Mapped[Big]
    table_code: Mapped[str | None]


class AdminSession(Base):
    __tablename__ = "admin_sessions"

    digest: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[Big]


class AdminAction(Base):
    __tablename__ = "admin_log"

    n: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[Big]
    action: Mapped[str]
    subject: Mapped[str]
    address: Mapped[str | None]


class Node(Base):
    __tablename__ = "nodes"

    id: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[Big]


class Lease(Base):
    __tablename__ = "leases"

    table_code: Mapped[OfTable]
    node: Mapped[str | None] = mapped_column(
        ForeignKey("nodes.id", ondelete="SET NULL"), index=True
    )
    epoch: Mapped[Big]
