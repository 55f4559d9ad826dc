"""The things that a table writes on its score sheet. Each returns a new, checked sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..errors import RuleError
from ..names import check_new_name, tidy
from ..standings import Status, carry_on, standings
from ..variants import Variant
from . import MIN_PLAYERS, Adjustment, Break, Entry, HandEntries, Player, Sheet, without_empty
from .renumbering import around, with_deleted_hand, with_hand, without_hand
from .rotation import dealer_of, dealers, dealt_in, next_seat


def enter(sheet: Sheet, hand: int, entries: Mapping[int, Entry | None]) -> Sheet:
    """Set these players' entries for a hand, new or old. None takes an entry back."""
    _require_reached(hand, sheet.open_hand)
    if hand == sheet.open_hand and any(entries.values()):
        _require_playing(sheet)
    for player in entries:
        _player(sheet, player)
    hands = [*sheet.hands, {}]
    merged = {**hands[hand - 1], **entries}
    hands[hand - 1] = {player: entry for player, entry in merged.items() if entry}
    while hands and not hands[-1]:
        hands.pop()
    after = rescored(sheet, replace(sheet, hands=tuple(hands)), first=hand)
    carry_on(sheet, after, hand)
    return after


def delete_hand(sheet: Sheet, hand: int) -> Sheet:
    """The sheet as it would be had this hand never been entered."""
    _require_reached(hand, len(sheet.hands))
    return rescored(sheet, without_hand(sheet, hand))


def insert_hand(sheet: Sheet, hand: int, entries: HandEntries) -> Sheet:
    """Put a forgotten hand before this one. It needs everyone who is sure to have played it."""
    _require_reached(hand, sheet.open_hand)
    for player in entries:
        _player(sheet, player)
    for player, sure in around(sheet, hand).items():
        if sure and player not in entries:
            raise RuleError(
                "Hand %(hand)s needs an entry for %(name)s, because later hands follow it.",
                hand=hand,
                name=sheet.players[player].name,
            )
    if len(entries) < MIN_PLAYERS:
        raise RuleError("A hand needs two players. To stop here, end the game.")
    return rescored(sheet, with_hand(sheet, hand, entries))


def put_back(sheet: Sheet, hand: int, was: Sheet) -> Sheet:
    """Take back the deletion of this hand from `was`, and keep what has been written since."""
    _require_reached(hand, sheet.open_hand)
    longer = with_deleted_hand(sheet, hand, was)
    if sheet.tie_break_winner not in (None, was.tie_break_winner):
        return rescored(sheet, longer)
    return rescored(was, replace(longer, tie_break_winner=was.tie_break_winner))


def rescored(before: Sheet, after: Sheet, first: int = 1) -> Sheet:
    """Check an edit, from this hand on. A tie-break settles only the tie that it was played for."""
    after.check(first)
    if before.tie_break_winner is not None and not _tied(after) <= _tied(before):
        return replace(after, tie_break_winner=None)
    return after


def _tied(sheet: Sheet) -> set[int]:
    undecided = standings(replace(sheet, tie_break_winner=None, ended_early=False))
    return set(undecided.tied if undecided.status is Status.TIE_BREAK else ())


def steps_made(sheet: Sheet, player: int, apart_from: int) -> set[int]:
    """Under `any_order`, the phases that a player has from hands other than this one."""
    if not sheet.variant.advance.any_order:
        return set()
    entries = (hand.get(player) for n, hand in enumerate(sheet.hands, 1) if n != apart_from)
    made = {entry.step for entry in entries if entry and entry.step is not None}
    return made.union(range(sheet.players[player].start_step))


def rename(sheet: Sheet, player: int, name: str) -> Sheet:
    check_new_name(tidy(name), (who.name for p, who in enumerate(sheet.players) if p != player))
    return _with_player(sheet, player, name=tidy(name))


def reseat(sheet: Sheet, seats: tuple[int, ...]) -> Sheet:
    """Whoever dealt a hand, or is due to, still does; the new order applies from there."""
    return _keeping_the_deal(sheet, _checked(sheet, seats=seats))


def _keeping_the_deal(before: Sheet, after: Sheet) -> Sheet:
    dealt = [None, *dealers(before, before.open_hand)]
    # From the last, since a chosen dealer bears on the hand before.
    for hand in range(before.open_hand, 0, -1):
        dealer = dealt[hand]
        if dealer is not None and dealer_of(after, hand, dealt[hand - 1]) != dealer:
            after = replace(after, dealers={**after.dealers, hand: dealer})
    return after


def choose_dealer(sheet: Sheet, player: int) -> Sheet:
    _require_playing(sheet)
    _player(sheet, player)
    earlier = {hand: dealer for hand, dealer in sheet.dealers.items() if hand < sheet.open_hand}
    return _checked(sheet, dealers={**earlier, sheet.open_hand: player})


def suggested_start(sheet: Sheet) -> tuple[int, int]:
    """For a late joiner: the lowest current phase, and the highest total."""
    in_game = [standing for standing in standings(sheet).players if standing.in_game]
    return min(s.completed for s in in_game), max(s.points for s in in_game)


def join(
    sheet: Sheet, name: str, start_step: int, start_points: int, hand: int | None = None
) -> Sheet:
    """From the open hand or the next. Unless told, one that has entries was played without them."""
    _require_playing(sheet)
    first = len(sheet.hands) + 1 if hand is None else max(hand, sheet.open_hand)
    _require_reached(first, sheet.open_hand + 1)
    if sheet.variant.advance.together:
        start_step = 0
    check_new_name(tidy(name), (who.name for who in sheet.players))
    player = Player(tidy(name), first, start_step, start_points)
    seats = (*sheet.seats, len(sheet.players))
    return _keeping_the_deal(sheet, _checked(sheet, players=(*sheet.players, player), seats=seats))


def start_from(sheet: Sheet, player: int, start_step: int, start_points: int) -> Sheet:
    """Set the phase and the total that someone starts on."""
    if sheet.variant.advance.together:
        start_step = _player(sheet, player).start_step
    return _with_player(sheet, player, start_step=start_step, start_points=start_points)


def hand_to_adjust(sheet: Sheet, player: int) -> int:
    """What is agreed now comes before the player's next hand. One with entries has been played."""
    return max(len(sheet.hands) + 1, _player(sheet, player).joined)


def adjust(sheet: Sheet, hand: int, player: int, adjustment: Adjustment) -> Sheet:
    """Set what was agreed for a player before this hand. An empty adjustment takes it back."""
    if not sheet.adjustment(hand, player):
        _require_reached(hand, hand_to_adjust(sheet, player))
        _require_playing(sheet)
    merged = {**sheet.adjustments, hand: {**sheet.adjustments.get(hand, {}), player: adjustment}}
    return _checked(sheet, adjustments=without_empty(merged))


def sit_out(sheet: Sheet, player: int, dealt: bool = False) -> Sheet:
    """From their next unentered hand, until they `come_back`."""
    _require_playing(sheet)
    who = _player(sheet, player)
    if who.gone:
        return sheet
    return _without(
        sheet, player, dealt, breaks=(*who.breaks, (_next_hand_of(sheet, player), None))
    )


def leave(sheet: Sheet, player: int, dealt: bool = False) -> Sheet:
    """For someone who is sitting out, that ends the break."""
    _require_playing(sheet)
    who, left = _player(sheet, player), _next_hand_of(sheet, player)
    if who.left is not None:
        return sheet
    return _without(sheet, player, dealt, left=left, breaks=_ended(who.breaks, left))


def _without(sheet: Sheet, player: int, dealt: bool, **changes: Any) -> Sheet:
    """A dealer who goes after dealing has had their turn, and the next is still their neighbor's.

    Until the hand has an entry, only the table knows whether it has been `dealt`.
    """
    hand, after = sheet.open_hand, _with_player(sheet, player, **changes)
    if standings(sheet).dealer != player or not (dealt or hand <= len(sheet.hands)):
        return after
    following = next_seat(after, player, dealt_in(after, hand + 1))
    return replace(after, dealers={hand + 1: following, **after.dealers, hand: player})


def come_back(sheet: Sheet, player: int) -> Sheet:
    """End a break. For someone who had left, the hands since then become one."""
    _require_playing(sheet)
    who, back = _player(sheet, player), len(sheet.hands) + 1
    away = [*who.breaks, *([] if who.left is None else [(who.left, None)])]
    return _with_player(sheet, player, breaks=_ended(away, back), left=None)


def _ended(breaks: Iterable[Break], back: int) -> tuple[Break, ...]:
    return tuple((first, end or back) for first, end in breaks if first < (end or back))


def break_tie(sheet: Sheet, winner: int) -> Sheet:
    if sheet.ended_early or winner not in _tied(sheet):
        raise RuleError("Only a player who is tied for the win can take the tie-break.")
    return replace(sheet, tie_break_winner=winner)


def end_early(sheet: Sheet) -> Sheet:
    if standings(sheet).status is Status.FINISHED:
        raise RuleError("This game is over.")
    return replace(sheet, ended_early=True)


def play_on(sheet: Sheet) -> Sheet:
    return replace(sheet, ended_early=False)


def change_variant(sheet: Sheet, variant: Variant) -> Sheet:
    sheet.check_change_to(variant)
    return _checked(sheet, variant=variant)


def change_heading(sheet: Sheet, **changes: Any) -> Sheet:
    return _checked(sheet, heading=replace(sheet.heading, **changes))


def _next_hand_of(sheet: Sheet, player: int) -> int:
    hand = sheet.open_hand
    return hand + 1 if sheet.entry(hand, player) else hand


def _require_reached(hand: int, last: int) -> None:
    if not 1 <= hand <= last:
        raise RuleError("Hand %(hand)s has not been reached yet.", hand=hand)


def _require_playing(sheet: Sheet) -> None:
    if standings(sheet).status is not Status.PLAYING:
        raise RuleError("This game is over.")


def _player(sheet: Sheet, player: int) -> Player:
    if player not in sheet.seats:
        raise RuleError("That player is not in this game.")
    return sheet.players[player]


def _with_player(sheet: Sheet, player: int, **changes: Any) -> Sheet:
    changed = replace(_player(sheet, player), **changes)
    return _checked(sheet, players=(*sheet.players[:player], changed, *sheet.players[player + 1 :]))


def _checked(sheet: Sheet, **changes: Any) -> Sheet:
    return rescored(sheet, replace(sheet, **changes))
