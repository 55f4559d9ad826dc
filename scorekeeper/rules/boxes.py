"""The rules that come in each box."""

from .phases import MASTER
from .variants import Advance, Box, Variant

BOXES = {
    Box.CLASSIC: Variant(),
    Box.GERMAN: Variant(wild_points=20, box=Box.GERMAN),
    Box.MASTER: Variant(MASTER, wild_points=20, skip_points=20, box=Box.MASTER),
    Box.MASTERS: Variant(advance=Advance.ANY_ORDER, box=Box.MASTERS),
}
