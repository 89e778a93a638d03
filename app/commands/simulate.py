"""`tablee simulate`: bots play matches against each other."""

from statistics import mean, median
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from app.commands.errors import give_up
from app.commands.own_bot import load_bot
from engine import games
from engine.game import AnyGame, Options
from engine.refusal import Refusal
from engine.simulate import Played, Player, Stalled, play_matches, standings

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
) -> None:
    """Let bots play matches, and print their win rates and the matches' lengths."""
    rules = games.find(game)
    if rules is None:
        known = ", ".join(games.names())
        raise typer.BadParameter(f"There is no game {game!r}. Try: {known}.", param_hint="GAME")
    names = [name.strip() for name in players.split(",")]
    lineup = _lineup(rules, names)
    options = _options(rules, option or [], len(lineup))

    progress = Console(stderr=True)
    played = track(
        play_matches(rules, options, lineup, matches, seed),
        description="Playing",
        total=matches,
        console=progress,
        transient=True,
        disable=not progress.is_terminal,
    )
    try:
        _report(f"{rules.name}, matches: {matches}, seed: {seed}", names, list(played))
    except Stalled as error:
        give_up(str(error))


def _lineup(game: AnyGame, names: list[str]) -> list[Player]:
    known: dict[str, Player] = {level: level for level in game.levels} | {"random": "random"}
    if unknown := [name for name in names if name not in known and ":" not in name]:
        problem = f"{unknown[0]!r} is not one of: {', '.join(known)}, package.module:name."
    elif len(names) not in game.players:
        problem = f"{game.name} takes {game.players[0]} to {game.players[-1]} players."
    else:
        return [known.get(name) or load_bot(name) for name in names]
    raise typer.BadParameter(problem, param_hint="--players")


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
