"""What a form of rules offers in one tap: the printed rules, the boxes and the saved sets."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.games.book.saved_lists import lists_of
from scorekeeper.rules.variants import Box, Variant

from ..core.device import known_device
from .variant_form import OWN, VariantForm, as_query, box_fields, fields_for, goes_by_name_of


class SavedSet(NamedTuple):
    name: str
    fields: str
    in_use: bool


@dataclass(frozen=True)
class Offers:
    printed: str
    boxes: dict[Box, str]
    saved: list[SavedSet]
    # How many phases each own list has, by its value in the form.
    own_lists: dict[str, int]
    # The rules in the fields as the page is sent, and whether a table would want them spelt out.
    shown: Variant | None
    unusual: bool
    digital: bool


def as_far_as_it_applies(variant: Variant, digital: bool) -> Variant:
    if not digital:
        return variant
    return replace(variant, decks=1, box=Box.CLASSIC if variant.box.real_only else variant.box)


def with_real_cards(digital: Variant, owned: Variant) -> Variant:
    """A digital game has no say in which cards the family owns."""
    dealt = as_far_as_it_applies(owned, digital=True)
    same = all(
        getattr(digital, rule) == getattr(dealt, rule) for rule in ("box", "phases", "advance")
    )
    return replace(digital, decks=owned.decks, box=owned.box if same else digital.box)


def offers_for(form: VariantForm, digital: bool) -> Offers:
    shown, saved, own_lists = form.so_far, [], {}
    for row in lists_of(known_device()):
        variant = as_far_as_it_applies(row.variant, digital)
        fields = fields_for(variant)
        in_use = shown is not None and shown.name == row.name and goes_by_name_of(shown, variant)
        saved.append(SavedSet(row.name, as_query(fields), in_use))
        own_lists[fields["variant"]] = len(variant.phases)
    own_lists.setdefault(str(form.variant.data), len(form.own_list))
    return Offers(
        printed=as_query(fields_for(Variant())),
        boxes={box: as_query(box_fields(box)) for box in Box if not (digital and box.real_only)},
        saved=saved,
        own_lists={
            value: size for value, size in own_lists.items() if value.startswith(OWN) and size
        },
        shown=shown,
        unusual=shown is not None and shown != Variant(),
        digital=digital,
    )
