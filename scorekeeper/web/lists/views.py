"""Lists of phases: choosing, editing, saving and sharing them."""

import secrets
from dataclasses import replace
from itertools import count

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorekeeper.games.book import saved_lists
from scorekeeper.games.book.saved_lists import find_list, lists_of
from scorekeeper.games.core.host import Rate
from scorekeeper.rules import CLASSIC, HAND_SIZE, Group, Kind, RuleError
from scorekeeper.rules.names import MAX_NAME_LENGTH, look_of, name_key, tidy
from scorekeeper.rules.phase_lists import (
    ELEVEN_TO_TWENTY,
    MASTER,
    format_list,
    random_phases,
)
from scorekeeper.rules.phases import MIN_GROUP_SIZE
from scorekeeper.rules.variants import EVEN_PHASES, MAX_PHASES, ODD_PHASES, Variant

from ..core import limits
from ..core.device import device, known_device
from ..core.language_switch import reopen_with
from ..core.taps import page_or_part, taps
from .draft import Draft, phase_of
from .links import link_values, linked_variant, read_link

blueprint = Blueprint("lists", __name__)

SAVES = Rate(200, minutes=60)
SEEDS = 1_000_000
VISIT_LENGTH = 8

_BUILT_IN = (
    Variant(),
    Variant(MASTER),
    Variant(ELEVEN_TO_TWENTY),
    Variant(EVEN_PHASES),
    Variant(ODD_PHASES),
)
_KEYS = {
    kind: [Group(kind, size) for size in range(MIN_GROUP_SIZE, HAND_SIZE + 1)] for kind in Kind
}


@blueprint.get("/lists")
def lists(refusal: RuleError | None = None) -> ResponseReturnValue:
    page = render_template(
        "lists/lists.html",
        built_in=_BUILT_IN,
        saved=[(row, row.variant) for row in lists_of(known_device())],
        deleted=find_list(known_device(), request.args.get("deleted", type=int), deleted=True),
        most_phases=MAX_PHASES,
        refusal=refusal,
    )
    return page, 422 if refusal else 200


@blueprint.get("/list")
def one_list() -> str:
    """The page that a shared link opens."""
    variant = linked_variant()
    saved = next((row for row in lists_of(known_device()) if row.variant == variant), None)
    return render_template(
        "lists/list.html",
        variant=variant,
        saved=saved,
        earlier=saved and saved_lists.earlier_version(saved),
        built_in=variant in _BUILT_IN,
    )


@blueprint.get("/lists/random")
def surprise() -> ResponseReturnValue:
    try:
        seed = _seed(request.args.get("seed", "").strip() or str(secrets.randbelow(SEEDS)))
        phases = random_phases(seed, request.args.get("count", len(CLASSIC), type=int))
    except RuleError as error:
        return lists(error)
    return _go_to_list(Variant(phases, name=_("Surprise list %(seed)s", seed=seed)))


@blueprint.route("/lists/edit", methods=["GET", "POST"])
def editor() -> ResponseReturnValue:
    draft, name = _draft(), request.values.get("name", "")
    rules = read_link({k: v for k, v in request.values.items() if k not in ("phases", "name")})
    replacing, typed = request.values.get("id", type=int), request.form.get("typed", "")
    visit = request.values.get("visit", "")[:VISIT_LENGTH] or secrets.token_hex(VISIT_LENGTH // 2)
    # What was just typed is shown as cards before it can be saved.
    fixed = _fixes() and not draft.unread
    reading = "read" in request.form or ("save" in request.form and (fixed or typed.strip()))
    try:
        if reading and not draft.refusal:
            draft.add(typed)
        elif "save" in request.form and not draft.refusal:
            return _save(draft, replace(rules, name=tidy(name)), replacing, visit)
    except RuleError as error:
        draft.refusal = error
    state = {**link_values(rules), "phases": str(draft), "at": draft.at, "id": replacing}
    state["visit"] = visit
    address = url_for("lists.editor", name=name or None, **state)
    if reading and not draft.refusal:
        return redirect(address + ("&unsaved=1" if "save" in request.form else ""), 303)
    reopen_with(address)
    return page_or_part(
        "lists/editor.html",
        "lists/form.html",
        draft.refusal is not None,
        draft=draft,
        phases=[phase_of(row) for row in draft.rows],
        name=name,
        longest_name=MAX_NAME_LENGTH,
        rules=rules,
        typed=typed,
        state=state,
        address=address,
        keys=_KEYS,
        built_in=_BUILT_IN,
        saved=lists_of(known_device()),
        seed=secrets.randbelow(SEEDS),
    )


@blueprint.post("/lists/delete")
def delete() -> ResponseReturnValue:
    list_id = request.form.get("id", type=int)
    saved_lists.delete_list(known_device(), list_id)
    return redirect(url_for("lists.lists", deleted=list_id), 303)


@blueprint.post("/lists/restore")
def restore() -> ResponseReturnValue:
    saved_lists.restore_list(known_device(), request.form.get("id", type=int))
    return redirect(url_for("lists.lists"), 303)


@blueprint.post("/lists/revert")
def revert() -> ResponseReturnValue:
    """The address holds the earlier rules, so that a repeat too ends on their page."""
    saved_lists.revert_list(known_device(), request.args.get("id", type=int))
    return _go_to_list(linked_variant())


def _draft() -> Draft:
    draft = Draft()
    draft.tap("list", request.values.get("phases", ""))
    draft.tap("open", request.values.get("at", ""))
    try:
        draft.fix(_fixes())
    except RuleError as error:
        draft.refusal = error
    tapped = taps()
    # A random list takes a while to make, and only the last would be seen.
    last = max((place for place, (verb, _) in enumerate(tapped) if verb == "random"), default=-1)
    for place, (verb, text) in enumerate(tapped):
        if place == last:
            draft.tap("list", format_list(random_phases(_seed(text))))
        else:
            draft.tap(verb, text)
    return draft


def _fixes() -> dict[int, str]:
    """By place, what is now in the box of each line that could not be read."""
    boxes = {place: request.values.get(f"line-{place}") for place in range(MAX_PHASES)}
    return {place: text for place, text in boxes.items() if text is not None}


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) >= len(str(SEEDS)):
        raise RuleError("A seed is a whole number from 0 to %(most)s.", most=SEEDS - 1)
    return int(text)


def _save(draft: Draft, rules: Variant, replacing: int | None, visit: str) -> ResponseReturnValue:
    if draft.unread:
        number = draft.numbers[min(draft.unread)]
        raise RuleError("Fix or remove phase %(number)s before you save.", number=number)
    if not draft.phases:
        raise RuleError("Add a phase before you save the list.")
    limits.spend(SAVES)
    variant = replace(rules, phases=draft.phases)
    replacing = replacing or _saved_during(visit, variant.name)
    variant = replace(variant, name=variant.name or _free_name(variant, replacing))
    row = saved_lists.save_rules(device(), variant, replacing)
    session["last_list"] = [visit, row.id, look_of(rules.name)]
    return _go_to_list(row.variant)


def _saved_during(visit: str, name: str) -> int | None:
    """Back reopens the editor as it was before it saved, and so without the list's id."""
    then, list_id, named = session.get("last_list", ("", None, ""))
    return list_id if (then, named) == (visit, look_of(name)) else None


def _free_name(nameless: Variant, replacing: int | None) -> str:
    """Nobody has to type. A list that is already saved keeps its name, so it is not saved twice."""
    saved = lists_of(device())
    for row in saved:
        if replacing in (None, row.id) and replace(row.variant, name="") == nameless:
            return row.name
    taken = {name_key(row.name) for row in saved if row.id != replacing}
    names = (str(_("List %(number)s", number=number)) for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def _go_to_list(variant: Variant) -> ResponseReturnValue:
    return redirect(url_for("lists.one_list", **link_values(variant)), 303)
