"""`tablee simulate`: bots play matches against each other."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from statistics import mean, median
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from app.commands.errors import give_up
from app.commands.own_bot import player_named
from app.process_pool import ProcessPool, WorkerLost, usable_cores
from engine import games
from engine.game import AnyGame, Options
from engine.refusal import Refusal
from engine.simulate import Played, Player, Stalled, play_batch, standings

ALONE_SECONDS = 0.5

_Series = Callable[[range], list[Played]]

_PLAYERS_HELP = (
    "With commas: the game's levels (easy, normal, hard and any above), random, or your own bot"
    " as package.module:name."
)


def simulate(
    game: Annotated[str, typer.Argument(help=f"One of: {', '.join(games.names())}.")],
    players: Annotated[str, typer.Option("--players", "-p", help=_PLAYERS_HELP)] = "hard,normal",
    matches: Annotated[int, typer.Option("--matches", "-n", min=1, help="How many to play.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed plays the same matches.")] = 0,
    option: Annotated[
        list[str] | None,
        typer.Option("--option", "-o", help="A game option, as NAME=VALUE. Can be repeated."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", min=1, max=256, help="How many processes. Default: one a core."
        ),
    ] = None,
) -> None:
    """Let bots play matches, and print their win rates and the matches' lengths."""
    rules = games.find(game)
    if rules is None:
        known = ", ".join(games.names())
        raise typer.BadParameter(f"There is no game {game!r}. Try: {known}.", param_hint="GAME")
    names = [name.strip() for name in players.split(",")]
    lineup = _lineup(rules, names)
    options = _options(rules, option or [], len(lineup))

    terminal = Console(stderr=True)
    try:
        with Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar:
            advance = partial(bar.advance, bar.add_task("Playing", total=matches))
            series = partial(play_batch, rules.name, options, lineup, seed)
            played = _play(series, matches, jobs or usable_cores(), advance)
    except Stalled as error:
        give_up(str(error))
    except WorkerLost:
        give_up("A process ended in the middle of a match. To see why, add --jobs 1.")
    _report(f"{rules.name}, matches: {matches}, seed: {seed}", names, played)


def _play(series: _Series, matches: int, jobs: int, advance: Callable[[int], None]) -> list[Played]:
    """The first matches are played here, since a short run ends before other processes start."""
    played: list[Played] = []
    began = time.monotonic()
    while len(played) < matches:
        played += series(range(len(played), len(played) + 1))
        advance(1)
        if jobs > 1 and time.monotonic() - began >= ALONE_SECONDS:
            break
    rest, size = range(len(played), matches), len(played)
    batches = [rest[start : start + size] for start in range(0, len(rest), size)]
    return played + asyncio.run(_play_in_pool(series, batches, jobs, advance))


async def _play_in_pool(
    series: _Series, batches: list[range], jobs: int, advance: Callable[[int], None]
) -> list[Played]:
    waiting, results = iter(batches), dict[range, list[Played]]()

    async def work(pool: ProcessPool) -> None:
        for batch in waiting:
            results[batch] = await pool.run(series, batch, seconds=None)
            advance(len(batch))

    with closing(ProcessPool(jobs)) as pool:
        await asyncio.gather(*(work(pool) for _ in range(jobs)))
    return [match for batch in batches for match in results[batch]]


def _lineup(game: AnyGame, names: list[str]) -> list[Player]:
    lineup = [player_named(name, game.levels, "--players") for name in names]
    if len(names) not in game.players:
        problem = f"{game.name} takes {game.players[0]} to {game.players[-1]} players."
        raise typer.BadParameter(problem, param_hint="--players")
    return lineup


def _options(game: AnyGame, settings: list[str], players: int) -> Options:
    known = game.options.__struct_fields__
    chosen: dict[str, object] = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals or name not in known:
            problem = f"{setting!r} is not NAME=VALUE with a name from: {', '.join(known)}."
            raise typer.BadParameter(problem, param_hint="--option")
        chosen[name] = _value(text)
    try:
        options: Options = msgspec.convert(chosen, game.options)
        game.check(options, players)
    except (msgspec.ValidationError, UnicodeError, Refusal) as error:
        raise typer.BadParameter(str(error), param_hint="--option") from None
    return options


def _value(text: str) -> object:
    """Reads JSON (`7`, `true`), a bare word, or a list with commas, so that none needs quotes."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        return text.split(",") if "," in text else text


def _report(title: str, names: list[str], played: list[Played]) -> None:
    table = Table("player", box=None, pad_edge=False)
    for heading in ("wins", "rate", "95% interval"):
        table.add_column(heading, justify="right")
    for player, each in zip(names, standings(played, len(names)), strict=True):
        wins = f"{each.wins:.1f}".removesuffix(".0")
        table.add_row(player, wins, f"{each.rate:.1%}", f"{each.low:.1%} to {each.high:.1%}")

    console = Console(highlight=False)
    console.print(title, style="bold")
    console.print(table)
    for name, lengths in (
        ("Actions", [match.actions for match in played]),
        ("Rounds", [match.rounds for match in played]),
    ):
        console.print(
            f"{name} a match: mean {mean(lengths):.1f}, median {median(lengths):g},"
            f" from {min(lengths)} to {max(lengths)}"
        )
    shared = sum(len(match.winners) > 1 for match in played)
    console.print(
        f"Shared wins, split equally: {shared}. Starts alternate; intervals are Wilson's."
    )
