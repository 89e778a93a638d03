"""The bots of a deal of the day, which answer the same moves alike for every player."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from app.storage.queries.load import StoredMatch, stored_deal
from app.tables.play.live_match import LiveMatch
from engine.game import Action, AnyBot, AnyGame, Bot, Event, Level, Options, View, told_to
from engine.log import advance_logged


class SeededBot(Bot[Any, Any, Any]):
    """A bot whose luck depends only on the seed and on how much it has been told.

    So it does not matter how often it was asked, or whether the table was loaded again meanwhile.
    """

    def __init__(self, game: AnyGame, level: Level, options: Options, seat: int, seed: str) -> None:
        self._key, self._told = f"bot {seat} {seed}", 0
        # A text seed is hashed with SHA-512, so the bot's luck reveals nothing about the deal.
        self._random = Random(self._key)
        self._bot = game.bot(level, options, seat, self._random)

    def observe(self, view: View[Any, Any], events: Sequence[Event]) -> None:
        self._told += bool(events)
        self._random.seed(f"{self._key} observes {self._told}")
        self._bot.observe(view, events)

    def choose(self, view: View[Any, Any], legal: Sequence[Action]) -> Action | None:
        self._random.seed(f"{self._key} chooses {self._told}")
        return self._bot.choose(view, legal)


def resume_with_seeded_bots(stored: StoredMatch) -> LiveMatch:
    """The bots are told the whole log again. Otherwise closing the page would make them forget."""
    game, options, seating, seed = stored_deal(stored)
    bots = {
        player.seat: SeededBot(game, player.bot, options, player.seat, stored.row.seed)
        for player in stored.players
        if player.bot
    }
    engine, happenings = game.deal(options, seating, seed)
    for row in [None, *stored.actions]:
        if row:
            happenings = advance_logged(game, engine, row.seat, row.action)
        for seat, bot in bots.items():
            bot.observe(engine.view(seat), told_to(seat, happenings))

    def seated_bot(level: Level, options: Options, seat: int, random: Random) -> AnyBot:
        return bots.get(seat) or game.bot(level, options, seat, random)

    match = LiveMatch.resume(stored)
    match.game = replace(game, bot=seated_bot)
    return match
