"""All that the table has been shown of the line, with nothing forgotten."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.coach import Explainer, Remark
from engine.game import Action, Event, View
from engine.rainbow import actions, events
from engine.rainbow.cards import Colour, ColourCard
from engine.rainbow.views import Public

_POWERS: dict[type[Action], str] = {
    actions.PlayAgain: "play_again",
    actions.Give: "give",
    actions.Swap: "swap",
    actions.Shuffle: "shuffle",
    actions.Show: "show",
}


@dataclass(frozen=True, slots=True)
class Sighting:
    """The last time that a card was face up. It may have been swapped since."""

    colour: Colour
    place: int
    turn: int
    versions: tuple[int, ...]
    """Those of the match at which it was shown, and then swapped."""


class Sightings(Explainer):
    table: Public

    def __init__(self) -> None:
        self.seen: dict[int, Sighting] = {}
        """By the place where each card lies now."""
        self._version = -1
        self._missed_some = True
        """After a restart, the player may have seen cards that are not in `seen`."""

    def observe(self, view: View[Public, None], told: Sequence[Event]) -> None:
        self.table = view.public
        self._version += 1
        when = self.table.turn, (self._version,)
        for event in told:
            match event:
                case events.Revealed(place=place, colour=colour):
                    self.seen[place] = Sighting(colour, place, *when)
                case events.LineShown(line=line):
                    self.seen = {p: Sighting(colour, p, *when) for p, colour in enumerate(line)}
                case events.Swapped(places=(one, other)):
                    for to, each in (
                        (other, self.seen.pop(one, None)),
                        (one, self.seen.pop(other, None)),
                    ):
                        if each:
                            self.seen[to] = replace(each, versions=(*each.versions, self._version))
                case events.RoundBegan() | events.Shuffled():
                    self.seen, self._missed_some = {}, False

    @property
    def card(self) -> ColourCard:
        """The card that is being played for."""
        assert isinstance(self.table.card, ColourCard)
        return self.table.card

    @property
    def shown_at(self) -> int | None:
        """Where that card's colour lies, if it has been shown."""
        return next((p for p, each in self.seen.items() if each.colour == self.card.colour), None)

    @property
    def possible(self) -> list[int]:
        """Every place where that colour could lie."""
        unseen = [place for place in range(len(self.table.line)) if place not in self.seen]
        return unseen if self.shown_at is None else [self.shown_at]

    def clue(self, place: int) -> int:
        """The place whose card tells most about whether the colour lies at this one."""
        return place if self.shown_at is None else self.shown_at

    def evidence(self, place: int) -> Remark:
        """What the player had been shown that tells whether the colour lies at this place."""
        if (known := self.clue(place)) in self.seen:
            return self._sighting(known)
        possible = self.possible
        if len(possible) == 1:
            return Remark("only_place", {"colour": self.card.colour, "place": place})
        return Remark("unseen", {"colour": self.card.colour, "count": len(possible)})

    def _sighting(self, place: int) -> Remark:
        seen = self.seen[place]
        turns = self.table.turn - seen.turn
        remark = Remark("seen", {"colour": seen.colour, "place": seen.place, "count": turns})
        if seen.place == place:
            return remark
        return replace(remark, key="moved", values=remark.values | {"to": place})

    def explain(self, action: Action | None) -> Remark | None:
        remark = self._merit(action)
        counts_unseen = remark and remark.key in ("unseen", "decline")
        return None if counts_unseen and self._missed_some else remark

    def _merit(self, action: Action | None) -> Remark | None:
        """The bot that gives hints can forget, so a move may have nothing to be said for it."""
        match action:
            case actions.Honest() | actions.Bluff():
                return self.evidence(action.place) if action.place in self.possible else None
            case actions.Challenge() | actions.Believe():
                claimed = self.table.place
                assert claimed is not None
                sure = self.possible == [claimed] or claimed not in self.possible
                if sure and (claimed in self.possible) == isinstance(action, actions.Challenge):
                    return None
                return self.evidence(claimed)
            case actions.Decline():
                return Remark("decline", {"count": len(self.seen), "places": len(self.table.line)})
        return Remark(_POWERS[type(action)]) if action else None
