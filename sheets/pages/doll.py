"""The paper doll of a Defense sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import Truncator

from sheets.rules.defense import tables
from sheets.rules.defense.sheet import DefenseSheet
from sheets.rules.house import HouseRules

# Where each slot's label stands beside the figure: its side, its height, and what it points at.
_CALLOUTS = {
    "back": (1, 312, "H80", 80, 312),
    "legs": (-1, 356, "H-35", -35, 356),
    "feet": (1, 420, "H30", 30, 420),
    "waist": (1, 196, "H43L30,222", 30, 222),
    "chest": (1, 56, "H49L16,132", 16, 132),
    "arms": (-1, 148, "H-66", -66, 148),
    "hands": (-1, 246, "H-88", -88, 246),
    "head": (-1, 27, "H-8", -8, 27),
}
_LABEL_EDGE = 206


class Zone(NamedTuple):
    """One armor slot: what is on it, and which d100 rolls land there."""

    slot: str
    state: str
    name: str
    durability: str
    ranges: str

    @property
    def is_armored(self) -> bool:
        return self.state not in {"bare", "gone"}

    @property
    def short_name(self) -> str:
        return Truncator(self.name).chars(16)

    @property
    def callout(self) -> dict[str, str]:
        side, y, path, dot_x, dot_y = _CALLOUTS[self.slot]
        x = side * _LABEL_EDGE
        return {
            "anchor": "end" if side > 0 else "start",
            "leader": f"M{x},{y}{path}",
            "dot": f"M{dot_x},{dot_y}h0",
            "origin": f"{x} {y}",
        }


def zones(sheet: DefenseSheet, rules: HouseRules) -> Iterator[Zone]:
    for slot in tables.ARMOR_SLOTS:
        lost = (piece for piece in sheet.gear if piece.slot == slot and piece.is_broken)
        piece = sheet.worn_in(slot) or next(lost, None)
        ranges = ", ".join(f"{r.first}–{r.last}" for r in rules.locations if r.slot == slot)
        if piece is None:
            yield Zone(slot, "bare", "", "bare", ranges)
        elif piece.is_broken:
            yield Zone(slot, "gone", piece.name, "destroyed", ranges)
        else:
            left, full = piece.soundness(rules)
            state = piece.state(rules)
            yield Zone(slot, state, piece.name, f"{left}/{full} {state}", ranges)


def doll(sheet: DefenseSheet, rules: HouseRules) -> tuple[Zone, ...]:
    """In the order in which they are drawn."""
    by_slot = {zone.slot: zone for zone in zones(sheet, rules)}
    return tuple(by_slot[slot] for slot in _CALLOUTS)
