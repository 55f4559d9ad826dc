"""What happens at the digital table, in words."""

from collections.abc import Sequence
from typing import assert_never

from flask_babel import gettext as _

from scorekeeper.games.core.game import Game
from scorekeeper.games.core.host import other_phones
from scorekeeper.games.digital.hands import Note
from scorekeeper.rules.seat_view import Action, Event, SeatView
from scorekeeper.rules.variants import Skips

from ..text.nouns import card_words

_TURN_STARTS = (Action.DREW, Action.TOOK, Action.LOST_TURN)
_ABOUT_THE_PILES = (Action.TURNED_UP, Action.REFILLED, Action.RAN_OUT)


def holder_words(holder: str) -> str:
    """Who can hold a seat: a level, the host's "phone", an "open" seat's new phone, or nobody."""
    return {
        "easy": _("Computer, easy"),
        "medium": _("Computer, medium"),
        "hard": _("Computer, hard"),
        "phone": _("On this phone"),
        "open": _("On another phone"),
        "": _("Nobody"),
    }[holder]


def level_words(level: str) -> str:
    """Short enough to go under a name."""
    return {"easy": _("Bot, easy"), "medium": _("Bot, medium"), "hard": _("Bot, hard")}[level]


def last_turns(game: Game, view: SeatView) -> dict[int, str]:
    """What each player did in their latest turn, or has done so far in this one."""
    turns: dict[int, list[Event]] = {}
    complete: set[int] = set()
    for event in reversed(view.history):
        if len(complete) == len(view.seats):
            break
        if event.player not in complete and event.action not in _ABOUT_THE_PILES:
            turns.setdefault(event.player, []).insert(0, event)
            if event.action in _TURN_STARTS:
                complete.add(event.player)
    return {player: _turn_words(game, events) for player, events in turns.items()}


def _turn_words(game: Game, events: Sequence[Event]) -> str:
    standing: list[Event] = []
    for event in events:
        if event.action is Action.TOOK_BACK:
            standing.pop()
        else:
            standing.append(event)
    return _capitalized(", ".join(_event_words(game, event) for event in standing))


def _capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


def _event_words(game: Game, event: Event) -> str:
    """What follows the player's name, or a whole sentence if it is about the piles."""
    card = card_words(event.cards[0]) if event.cards else ""
    match event.action:
        case Action.DREW:
            return _("drew")
        case Action.TOOK:
            return _("took %(card)s", card=card)
        case Action.LAID:
            return _("laid down")
        case Action.HIT:
            return _("hit %(card)s", card=card)
        case Action.DISCARDED if event.target is not None:
            return _("skipped %(name)s", name=game.name(event.target))
        case Action.DISCARDED:
            return _("discarded %(card)s", card=card)
        case Action.LOST_TURN:
            return _("lost a turn")
        case Action.TOOK_BACK:
            return _("took a play back")
        case Action.WENT_OUT:
            return _("went out")
        case Action.TURNED_UP:
            return _("Turned up: %(card)s.", card=card)
        case Action.REFILLED:
            return _("The discards were shuffled into a new draw pile.")
        case Action.RAN_OUT:
            return _("The draw pile ran out for the third time.")
    assert_never(event.action)


def event_sentence(game: Game, event: Event) -> str:
    words = _event_words(game, event)
    if event.action in _ABOUT_THE_PILES:
        return words
    if game.seat_plan and game.seat_plan.is_learner(event.player):
        return f"{_capitalized(words)}."
    return f"{game.name(event.player)} {words}."


def skip_notes(game: Game, view: SeatView, held: list[int]) -> list[str]:
    """A phone is told of a Skip on any of its players, until that player draws again."""
    notes = []
    for player in (seat.player for seat in view.seats if seat.player in held):
        for skip in view.skips_on(player)[-1:]:
            if skip.action is Action.TURNED_UP:
                name = game.name(player)
                notes.append(_("A Skip was turned up, so %(name)s lost a turn.", name=name))
            elif held[1:]:
                notes.append(event_sentence(game, skip))
            else:
                notes.append(_("%(name)s skipped you.", name=game.name(skip.player)))
    return notes


def rule_notes(game: Game, view: SeatView) -> list[str]:
    """What a house rule means for the turn that this player is about to end."""
    if view.drawn is None:
        return []
    notes, variant = [], view.seating.variant
    if variant.skips is not Skips.CHOSEN and view.hand[1:] and view.hand[-1].is_skip:
        first, *others = view.skippable
        # Nobody is asked whom to skip then.
        if not others:
            notes.append(_("A Skip would hit %(name)s.", name=game.name(first.player)))
    standing = game.standings.of(view.me.player)
    last_try = standing.misses + 1 == variant.misses_allowed and standing.needs[1:]
    if last_try and not view.me.melds:
        notes.append(_("Made or not, you move on after this hand."))
    return notes


def passing_words(game: Game, view: SeatView, held: list[int]) -> str:
    """For a shared phone, which a Skip can leave in the hands that it is in."""
    ended = (event.player for event in reversed(view.history) if event.action is Action.DISCARDED)
    last = next((player for player in ended if player in held), None)
    if last is not None and last == view.turn:
        return _("%(name)s plays again, so keep the phone.", name=game.name(last))
    return _("Pass the phone. The cards stay hidden until they ask.")


def note_words(game: Game, note: Note) -> str:
    name = game.name(note.player)
    return {
        "late": _("Time ran out, so %(name)s's turn was played for them.", name=name),
        "timer": _("The timer is running again."),
        "wanted": _(
            "%(name)s asks for their seat back. The host can free it under Seats.", name=name
        ),
        "open": _("%(name)s's seat is free for another phone.", name=name),
        "phone": _("%(name)s's seat has moved to a different phone.", name=name)
        if other_phones()
        else _("%(name)s is back.", name=name),
    }.get(note.what) or _("A computer now plays for %(name)s.", name=name)
