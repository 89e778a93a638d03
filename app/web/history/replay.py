"""The data for the replay page. Building it is slow, so it is done on a thread.

The page first gets an `Outline`, which has every event and is small. Views are large, so it asks
for them in batches.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from app.web.history.work import give_way
from engine.game import AnyMatch, Happening, Secret, Wait
from engine.record import Record, playback, verify
from engine.refusal import Refusal

VIEWS_AT_ONCE = 100

_CACHED_PLAYBACKS = 8


@dataclass(frozen=True, slots=True)
class Told:
    """An event. If only some `seats` were told it, everyone else was told `outside` instead."""

    event: object
    seats: tuple[int, ...] | None = None
    outside: object = None


@dataclass(frozen=True, slots=True)
class Waiting:
    id: int
    name: str
    mover: int | None
    skippable: bool
    discreet: bool


@dataclass(frozen=True, slots=True)
class Version:
    """One version of a match: the events that led to it, the finished rounds, and the next wait."""

    events: list[Told]
    rounds: int
    timer: Waiting | None


@dataclass(frozen=True)
class Problem:
    code: str
    message: str
    values: dict[str, int | str]


@dataclass(frozen=True)
class Outline:
    """A whole match, without its views.

    `flaw` is null if the record verifies. `moments` has each version from the deal to the end of
    the match, or up to the flaw.
    """

    record: Record
    flaw: Problem | None
    moments: list[Version]
    views_at_once: int = VIEWS_AT_ONCE


@dataclass(frozen=True, slots=True)
class Views:
    """All the views of one version of a match. `private` is indexed by seat."""

    public: object
    private: list[object]
    face_up: object


@dataclass(frozen=True)
class ViewsPage:
    start: int
    views: list[Views]


def outline(record: Record) -> Outline:
    moments: list[Version] = []

    def watch(match: AnyMatch, happenings: Sequence[Happening]) -> None:
        events = [
            Told(each.inside, each.seats, each.outside) if isinstance(each, Secret) else Told(each)
            for each in happenings
        ]
        wait, timer = match.waiting(), None
        if isinstance(wait, Wait):
            timer = Waiting(wait.id, wait.name, wait.mover, wait.skippable, wait.discreet)
        moments.append(Version(events, len(match.rounds()), timer))
        give_way()

    try:
        verify(record, watch)
    except Refusal as flaw:
        return Outline(record, Problem(flaw.code, flaw.message, flaw.values), moments)
    return Outline(record, None, moments)


class PlaybackCache:
    """Keeps the most recent playbacks, so that the next page of views continues from the last.

    Without it, each request would replay the match from the deal.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[str, int], tuple[Record, Iterator[AnyMatch]]] = {}

    def record(self, match_id: str, start: int) -> Record | None:
        """The cached record, if any. Use it only for views: a name in it may be erased by now."""
        kept = self._kept.get((match_id, start))
        return kept[0] if kept else None

    def page(self, record: Record, start: int) -> ViewsPage:
        views, seats = [], range(len(record.players))
        kept = self._kept.pop((record.id, start), None)
        versions = kept[1] if kept else _versions(record, start)
        for match in islice(versions, VIEWS_AT_ONCE):
            views.append(Views(match.public(), list(map(match.private, seats)), match.face_up()))
        self._kept[record.id, start + VIEWS_AT_ONCE] = record, versions
        for oldest in list(self._kept)[:-_CACHED_PLAYBACKS]:
            self._kept.pop(oldest, None)
        return ViewsPage(start, views)


def _versions(record: Record, start: int) -> Iterator[AnyMatch]:
    # If the record has a flaw, the views stop there. The outline names the flaw.
    with suppress(Refusal):
        for version, (match, _) in enumerate(playback(record)):
            if version >= start:
                yield match
            give_way()
