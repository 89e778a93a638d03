"""What a player had been shown and forgot, and how their bluffs and challenges paid."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.coach import Analysis, Decision, Moment, Recall, Remark
from engine.game import Action
from engine.rainbow import events
from engine.rainbow.actions import Believe, Bluff, Challenge, Guess, Honest
from engine.rainbow.cards import RainbowOptions
from engine.rainbow.coach.sightings import Sightings

_MOST_DECISIONS = 10


@dataclass
class _Gambles:
    """A seat's bluffs, or its challenges. `gold` is what they won less what they forfeited."""

    count: int = 0
    won: int = 0
    gold: int = 0


def recall(moments: Iterable[Moment]) -> Recall:
    """Of the guesses at a colour that had been shown, how many found it."""
    found = [
        moment.played.place == line.shown_at
        for moment, line in _choices(moments)
        if isinstance(moment.played, Guess) and line.shown_at is not None
    ]
    return Recall(sum(found), len(found))


def analyse(options: RainbowOptions, seat: int, match: Iterable[Moment]) -> Analysis:
    moments = list(match)
    # A wrong place cost nothing if nobody turned it over.
    unchallenged = {
        before.view.public.turn
        for before, after in pairwise(moments)
        if any(isinstance(event, events.Won) and event.unchallenged for event in after.events)
    }
    judged = [
        _judge_guess(moment, line, seat, line.table.turn in unchallenged)
        if isinstance(moment.played, Guess)
        else _judge_answer(moment, line, seat)
        for moment, line in _choices(moments)
    ]
    # Among equal losses, the one that was seen most recently was the easiest to avoid.
    lapses = sorted(
        filter(None, judged), key=lambda each: (-each.loss, each.reason.values.get("count", 0))
    )
    return Analysis(lapses[:_MOST_DECISIONS], len(judged), recall(moments), _notes(moments, seat))


def _choices(moments: Iterable[Moment]) -> Iterator[tuple[Moment, Sightings]]:
    """Each guess and each answer to a bluff, with what had been shown by then."""
    line = Sightings()
    for moment in moments:
        line.observe(moment.view, moment.events)
        if moment.decided and line.table.phase in ("turn", "challenge"):
            yield moment, line


def _judge_guess(moment: Moment, line: Sightings, seat: int, got_away: bool) -> Decision | None:
    played, possible = moment.played, line.possible
    assert isinstance(played, Guess)
    if played.place in possible or got_away:
        return None
    gold = line.card.gold / len(possible) + (_stake(line, seat) if isinstance(played, Bluff) else 0)
    good = [each for each in moment.legal if isinstance(each, Guess) and each.place in possible]
    best = Honest(played.turn, possible[0])
    return _lapse(moment, line, best, gold, played.place, good)


def _judge_answer(moment: Moment, line: Sightings, seat: int) -> Decision | None:
    table, possible = line.table, line.possible
    assert table.place is not None
    if isinstance(moment.played, Challenge):
        if possible == [table.place] and (gold := _stake(line, seat)):
            return _lapse(moment, line, Believe(table.turn), gold, table.place)
    elif table.place not in possible:
        return _lapse(moment, line, Challenge(table.turn), _stake(line, table.active), table.place)
    return None


def _stake(line: Sightings, seat: int) -> int:
    """R8: the gold that this seat forfeits if it is wrong."""
    won = line.table.seats[seat].won
    return won[-1].gold if won else 0


def _lapse(
    moment: Moment,
    line: Sightings,
    best: Action,
    gold: float,
    place: int,
    good: Sequence[Action] = (),
) -> Decision:
    """Its loss is the gold that it cost, as a share of the gold that wins the match."""
    sighting = line.seen.get(line.clue(place))
    return Decision(
        version=moment.version,
        played=moment.played,
        best=best,
        loss=round(min(gold / line.table.target, 1), 4),
        reason=line.evidence(place),
        legal=moment.legal,
        can_pass=False,
        lead_up=sighting.versions if sighting else (),
        as_good=[each for each in good if each != best],
    )


def _notes(moments: Sequence[Moment], seat: int) -> list[Remark]:
    bluffs, challenges = _Gambles(), _Gambles()
    pending: _Gambles | None = None
    for moment in moments:
        for event in moment.events:
            match event:
                case events.Forfeited() if pending:
                    pending.gold += event.card.gold if event.to == seat else -event.card.gold
                case events.Won() if pending is bluffs:
                    bluffs.won += 1
                    bluffs.gold += event.card.gold
                case events.Missed() if pending is challenges:
                    challenges.won += 1
            if isinstance(event, events.Won | events.Missed):
                pending = None
        if moment.decided and isinstance(moment.played, Bluff | Challenge):
            pending = bluffs if isinstance(moment.played, Bluff) else challenges
            pending.count += 1
    tallies = {"bluffs": bluffs, "challenges": challenges}
    return [Remark(key, vars(tally)) for key, tally in tallies.items() if tally.count]
