"""Bots play each other at any game, with no server and no clock, and all chance from a seed."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import Any, Literal

from msgspec import Struct

from engine import games
from engine.chance import SEED_BYTES
from engine.game import (
    Action,
    AnyBot,
    AnyGame,
    AnyMatch,
    Bot,
    BotFactory,
    Expire,
    Level,
    Options,
    Outcome,
    Seating,
    View,
    Wait,
    advance,
    told_to,
)

Player = Level | Literal["random"] | BotFactory[Any]
"""One of the game's own bots, random play, or what makes somebody else's bot."""

MAX_ACTIONS = 200_000
"""Far more than any match takes: past it, the bots are going round in circles."""
Z_95 = 1.959964


class Stalled(Exception):
    """A match cannot go on or will not end, which is a fault in a bot or in the rules."""


class RandomBot(Bot[Any, Any, Any]):
    """Takes any legal action, each as likely as the next."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View[Any, Any], legal: Sequence[Action]) -> Action:
        return self._random.choice(legal)


class Played(Struct, frozen=True):
    """One match. `winners` and `starter` count in the order that the players were listed."""

    winners: tuple[int, ...]
    starter: int
    actions: int
    rounds: int


class Standing(Struct, frozen=True):
    """A player's share of the wins, and its 95% interval."""

    wins: float
    rate: float
    low: float
    high: float


def play_batch(
    name: str, options: Options, players: Sequence[Player], seed: int, numbers: range
) -> list[Played]:
    """For another process, which is sent the game's name."""
    game = games.find(name)
    assert game
    return [play_numbered(game, options, players, seed, number) for number in numbers]


def play_numbered(
    game: AnyGame, options: Options, players: Sequence[Player], seed: int, number: int
) -> Played:
    """One match of a series. It depends on no other, so they can be played in any order.

    The players take turns to start, and sit in a new order each time.
    """
    random = Random(f"{seed}/{number}")
    order = random.sample(range(len(players)), len(players))
    starter = number % len(players)
    seated = [players[each] for each in order]
    match, outcome, actions = play_match(game, options, seated, order.index(starter), random)
    winners = tuple(sorted(order[seat] for seat in outcome.winners))
    return Played(winners, starter, actions, len(match.rounds()))


def play_match(
    game: AnyGame,
    options: Options,
    players: Sequence[Player],
    first: int,
    random: Random,
    watch: Callable[[Wait], None] = lambda _: None,
) -> tuple[AnyMatch, Outcome, int]:
    """One match, with these players in seat order. Also counts its actions, expiries included.

    `watch` is shown what the match waits for before each of them.
    """
    seating = Seating(game.colours[: len(players)], first)
    match, happenings = game.deal(options, seating, random.randbytes(SEED_BYTES))
    bots = [
        new_bot(game, player, options, seat, Random(random.getrandbits(64)))
        for seat, player in enumerate(players)
    ]

    for actions in range(MAX_ACTIONS):
        wait = match.waiting()
        if isinstance(wait, Outcome):
            return match, wait, actions
        watch(wait)
        public = match.public()
        views = [View(public, match.private(seat)) for seat in range(len(bots))]
        for seat, bot in enumerate(bots):
            bot.observe(views[seat], told_to(seat, happenings))
        happenings = advance(match, *_next_step(match, wait, bots, views, random))
    raise Stalled(f"A match of {game.name} was still going after {MAX_ACTIONS} actions.")


def new_bot(game: AnyGame, player: Player, options: Options, seat: int, random: Random) -> AnyBot:
    if callable(player):
        return player("hard", options, seat, random)
    return RandomBot(random) if player == "random" else game.bot(player, options, seat, random)


def _next_step(
    match: AnyMatch,
    wait: Wait,
    bots: Sequence[AnyBot],
    views: Sequence[View[Any, Any]],
    random: Random,
) -> tuple[int | None, Action]:
    """Whoever could react is asked first, in random order. Then the mover moves, or time is up."""
    seats = [seat for seat in wait.contenders if seat != wait.mover]
    random.shuffle(seats)
    if wait.mover is not None:
        seats.append(wait.mover)
    for seat in seats:
        legal = match.legal(seat)
        if not legal:
            continue
        action = best_choice(bots[seat], views[seat], legal, mover=seat == wait.mover)
        if action is not None:
            if action not in legal:
                raise Stalled(f"{type(bots[seat]).__name__} chose {action!r}, which is not legal.")
            return seat, action
    if wait.mover is not None:
        raise Stalled(f"{type(bots[wait.mover]).__name__} had to move, and did not.")
    return None, Expire()


def best_choice(
    bot: AnyBot, view: View[Any, Any], legal: Sequence[Action], *, mover: bool
) -> Action | None:
    """What a bot plays when it has all the time that it wants."""
    search = bot.ponder(view, legal) if mover else None
    action: Action | None = search() if search else bot.choose(view, legal)
    return action


def standings(played: Sequence[Played], players: int) -> list[Standing]:
    """A win that several players share is split equally, so the rates add up to one."""
    table = []
    for player in range(players):
        wins = sum(1 / len(match.winners) for match in played if player in match.winners)
        table.append(Standing(wins, wins / len(played), *wilson(wins, len(played))))
    return table


def wilson(wins: float, matches: int) -> tuple[float, float]:
    """The 95% score interval, which unlike the usual one stays accurate near 0 and 100%."""
    rate, pull = wins / matches, Z_95**2 / matches
    centre = (rate + pull / 2) / (1 + pull)
    spread = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - spread), min(1.0, centre + spread)
