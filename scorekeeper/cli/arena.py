"""`scorekeeper arena`."""

import json
import os
from contextlib import suppress
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from scorekeeper.bots.arena import Results
    from scorekeeper.rules.variants import Variant


@click.command()
@click.argument("levels", nargs=-1, required=True, metavar="LEVEL LEVEL...")
@click.option("--games", type=click.IntRange(1, 10_000_000), default=1000, show_default=True)
@click.option(
    "--seed", type=int, default=0, show_default=True, help="The same seed, the same games."
)
@click.option("--workers", type=click.IntRange(1, 61), help="Processes.  [default: one a core]")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="KEY=VALUE",
    help="A house rule as a game file names it, such as skips=next. Can be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def arena(
    levels: tuple[str, ...],
    games: int,
    seed: int,
    workers: int | None,
    rules: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play 2 to 6 computer players (easy, medium, hard) against each other."""
    from tqdm import tqdm

    from scorekeeper.bots import LEVELS
    from scorekeeper.bots.arena import play_games
    from scorekeeper.rules.seating import MAX_SEATS
    from scorekeeper.rules.sheet import MIN_PLAYERS

    for level in levels:
        if level not in LEVELS:
            raise click.UsageError(f"{level!r} is not a level. Choose from {', '.join(LEVELS)}.")
    if not MIN_PLAYERS <= len(levels) <= MAX_SEATS:
        raise click.UsageError(f"Name {MIN_PLAYERS} to {MAX_SEATS} levels, one for each seat.")
    bots, variant = [LEVELS[level] for level in levels], _variant(rules)
    with tqdm(total=games, unit="game", leave=False, disable=None) as bar:
        results = play_games(bots, games, seed, variant, workers or _cores(), bar.update)
    click.echo(_json(levels, results) if as_json else _table(levels, results))


def _variant(rules: tuple[str, ...]) -> "Variant":
    from scorekeeper.rules.digital import check_digital
    from scorekeeper.rules.errors import RuleError
    from scorekeeper.rules.variants import HOUSE_RULES, Variant

    keyed: dict[str, object] = {}
    for rule in rules:
        key, _, text = (part.strip() for part in rule.lower().partition("="))
        if key not in HOUSE_RULES:
            raise click.UsageError(
                f"{key!r} is not a house rule. Choose from {', '.join(HOUSE_RULES)}."
            )
        keyed[key] = text
        with suppress(ValueError):
            keyed[key] = json.loads(text)
        try:
            check_digital(Variant.from_keyed(keyed))
        except RuleError as error:
            raise click.UsageError(f"--rule {rule}: {error}") from None
    return Variant.from_keyed(keyed)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # the most that Windows allows in a pool


def _json(levels: tuple[str, ...], results: "Results") -> str:
    players = [
        {"level": level, "win_rate": results.win_rate(n), "turn_ms_p99": results.turn_ms(n)}
        for n, level in enumerate(levels)
    ]
    return json.dumps(
        {
            "games": results.games,
            "hands_per_game": results.hands_per_game,
            "turns_per_hand": results.turns_per_hand,
            "players": players,
        }
    )


def _table(levels: tuple[str, ...], results: "Results") -> str:
    lines = [
        f"{results.games:,} game{'s' * (results.games != 1)}, "
        f"{results.hands_per_game:.1f} hands a game, {results.turns_per_hand:.1f} turns a hand",
        "Level     Wins      95% interval  Turn (p99)",
    ]
    for n, level in enumerate(levels):
        low, high = results.interval(n)
        lines.append(
            f"{level:6}  {results.win_rate(n):6.1%}  {low:6.1%} to {high:6.1%}  "
            f"{results.turn_ms(n):7.2f} ms"
        )
    return "\n".join(lines)
