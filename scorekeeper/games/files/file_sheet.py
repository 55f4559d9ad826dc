"""Between a game file and the score sheet that it holds."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from scorekeeper.rules.entries import SAT_OUT
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key, tidy
from scorekeeper.rules.phases import parse_phase
from scorekeeper.rules.sheet import (
    Adjustment,
    Adjustments,
    Break,
    Entry,
    Heading,
    PaperResult,
    Player,
    Sheet,
    sheet_for_stored_names,
    without_empty,
)
from scorekeeper.rules.sheet.scores import check_points
from scorekeeper.rules.variants import Variant

from ..core.seat_plan import SeatPlan
from ..core.summary import computers_in
from .game_file import (
    MAX_BREAKS,
    FileAdjustment,
    FileEntry,
    FileError,
    FilePaper,
    FilePlayer,
    GameFile,
    HouseRules,
    at,
)


def sheet_of(file: GameFile) -> Sheet:
    variant = _variant(file)
    with at("players"):
        sheet = sheet_for_stored_names(file.players, variant)
    ids = {name_key(name): player for player, name in enumerate(file.players)}

    key_of = cache(name_key)

    def player_id(name: str, place: str) -> int:
        if key_of(name) not in ids:
            cause = RuleError("%(name)s is not one of the players.", name=tidy(name)[:40])
            raise FileError(place, cause)
        return ids[key_of(name)]

    players = list(sheet.players)
    for name, p in file.roster.items():
        player = player_id(name, "roster")
        players[player] = Player(
            players[player].name,
            p.joined,
            p.start_phase - 1,
            p.start_points,
            p.left,
            tuple(p.breaks),
        )
    hands = []
    for number, written in enumerate(file.hands, 1):
        hand: dict[int, Entry] = {}
        for name, entry in written.items():
            player = player_id(name, f"hand {number}")
            with at(f"hand {number}, {players[player].name}"):
                if player in hand:
                    raise RuleError("“%(key)s” is given twice in one place.", key=tidy(name))
                hand[player] = _entry(entry, variant)
        hands.append(hand)
    while hands and not hands[-1]:
        hands.pop()
    winner, sheet = file.tie_break_winner, replace(sheet, players=tuple(players))
    sheet = replace(
        sheet,
        hands=tuple(hands),
        dealers={hand: player_id(name, "dealers") for hand, name in file.dealers.items()},
        tie_break_winner=None if winner is None else player_id(winner, "tie_break_winner"),
        ended_early=file.ended_early,
        adjustments=_adjustments(file, sheet, player_id),
        heading=_heading(file),
        computers=tuple(sorted({player_id(name, "computers") for name in file.computers})),
    )
    sheet.check()
    if file.paper:
        sheet = replace(sheet, paper=_paper(file.paper, sheet, player_id))
        with at("paper"):
            if file.digital:
                raise RuleError("A game from paper has only totals, last phases and a winner.")
            sheet.check()
    return sheet


def _heading(file: GameFile) -> Heading:
    heading = Heading()
    parts: dict[str, Any] = {"title": tidy(file.title), "note": tidy(file.note), "day": file.day}
    for key, value in parts.items():
        heading = replace(heading, **{key: value})
        with at(key):
            heading.check()
    return heading


def _paper(paper: FilePaper, sheet: Sheet, player_id: Callable[[str, str], int]) -> PaperResult:
    def by_player(figures: dict[str, int | None], place: str) -> tuple[int | None, ...]:
        found = {}
        for name, figure in figures.items():
            if (player := player_id(name, place)) in found:
                cause = RuleError("“%(key)s” is given twice in one place.", key=tidy(name))
                raise FileError(place, cause)
            found[player] = figure
        return tuple(map(found.get, sheet.seats))

    phases = by_player(paper.last_phases, "paper, last_phases")
    return PaperResult(
        by_player(paper.totals, "paper, totals"),
        tuple(None if phase is None else phase - 1 for phase in phases),
        None if paper.winner is None else player_id(paper.winner, "paper, winner"),
    )


def _adjustments(file: GameFile, sheet: Sheet, player_id: Callable[[str, str], int]) -> Adjustments:
    found: dict[int, dict[int, Adjustment]] = {}
    for hand, written in file.adjustments.items():
        place, found[hand] = f"adjustments, {hand}", {}
        for name, each in written.items():
            player = player_id(name, place)
            if player in found[hand]:
                cause = RuleError("“%(key)s” is given twice in one place.", key=tidy(name))
                raise FileError(place, cause)
            step = None if each.phase is None else each.phase - 1
            found[hand][player] = Adjustment(each.points, step)
        with at(place):
            replace(sheet, adjustments={hand: found[hand]}).check_adjustments()
    return without_empty(found)


def _variant(file: GameFile) -> Variant:
    phases = []
    for place, listed in enumerate(file.phases, 1):
        with at(f"phases #{place}"):
            if type(listed) not in (int, str):
                raise RuleError("A phase is a number from 1 to 10, or text such as “run 7”.")
            phases.append(listed if isinstance(listed, int) else parse_phase(listed))
    with at("phases"):
        variant = Variant(tuple(phases), file.advance)
    with at("rules_name"):
        variant = replace(variant, name=tidy(file.rules_name))
    with at("house_rules"):
        rules = file.house_rules.model_dump()
        rules["rulings"] = tuple(filter(None, map(tidy, rules["rulings"])))
        return replace(variant, **rules)


def _entry(entry: FileEntry, variant: Variant) -> Entry:
    if entry.sat_out:
        if entry.points or entry.made:
            raise RuleError("Someone who sat out has no points and no phase.")
        return SAT_OUT
    if entry.made is None and not variant.count_points:
        raise RuleError("An entry needs “made”.")
    if entry.made is None or (entry.points is None and variant.count_points):
        raise RuleError("An entry needs both “points” and “made”.")
    points = entry.points or 0
    check_points(points)
    if entry.phase is None or not entry.made:
        return Entry(points, entry.made)
    if entry.phase - 1 not in variant.steps:
        raise RuleError("That phase is not in this game.")
    return Entry(points, entry.made, entry.phase - 1)


def file_of(sheet: Sheet) -> GameFile:
    names = [player.name for player in sheet.players]
    variant = sheet.variant
    dealers = {1: 0, **sheet.dealers}
    if dealers[1] == sheet.seats[0]:
        del dealers[1]
    return GameFile(
        format=1,
        day=sheet.heading.day,
        title=sheet.heading.title,
        note=sheet.heading.note,
        players=[names[player] for player in sheet.seats],
        phases=variant.keyed()["phases"],
        advance=variant.advance,
        house_rules=HouseRules(**variant.house_rules),
        rules_name=variant.name,
        roster={
            p.name: FilePlayer(
                joined=p.joined,
                start_phase=p.start_step + 1,
                start_points=p.start_points,
                left=p.left,
                breaks=_file_breaks(p),
            )
            for p in sheet.players
            if p != Player(p.name)
        },
        dealers={hand: names[player] for hand, player in sorted(dealers.items())},
        hands=[
            {names[p]: _file_entry(hand[p], variant) for p in sheet.seats if p in hand}
            for hand in sheet.hands
        ],
        adjustments={
            hand: {names[p]: _file_adjustment(each[p]) for p in sheet.seats if p in each}
            for hand, each in sorted(sheet.adjustments.items())
        },
        tie_break_winner=None if sheet.tie_break_winner is None else names[sheet.tie_break_winner],
        ended_early=sheet.ended_early,
        paper=_file_paper(sheet.paper, names) if sheet.paper else None,
    )


def computers_of(sheet: Sheet, seat_plan: SeatPlan | None) -> list[str]:
    """For a file with no moves. `file_of` leaves them out, so that it matches the whole game."""
    return [sheet.players[p].name for p in sheet.seats if p in computers_in(sheet, seat_plan)]


def _file_paper(paper: PaperResult, names: list[str]) -> FilePaper:
    steps = zip(names, paper.last_steps, strict=True)
    return FilePaper(
        totals={
            n: total for n, total in zip(names, paper.totals, strict=True) if total is not None
        },
        last_phases={name: step + 1 for name, step in steps if step is not None},
        winner=None if paper.winner is None else names[paper.winner],
    )


def _file_breaks(player: Player) -> list[Break]:
    """Breaks pile up over hands that are taken back. One for each hand away says the same."""
    if len(player.breaks) <= MAX_BREAKS:
        return list(player.breaks)
    since = min((first for first, back in player.breaks if back is None), default=None)
    ended = [(hand, hand + 1) for hand in range(1, since or MAX_BREAKS) if player.away(hand)]
    return [*ended, (since, None)] if since else [*ended]


def _file_adjustment(adjustment: Adjustment) -> FileAdjustment:
    phase = None if adjustment.step is None else adjustment.step + 1
    return FileAdjustment(points=adjustment.points, phase=phase)


def _file_entry(entry: Entry, variant: Variant) -> FileEntry:
    if entry.sat_out:
        return FileEntry(sat_out=True)
    phase = None if entry.step is None else entry.step + 1
    points = entry.points if variant.count_points else entry.points or None
    return FileEntry(points=points, made=entry.made, phase=phase)
