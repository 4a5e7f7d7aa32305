"""The parts of a page that only a Defense sheet has."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from django.utils.text import Truncator

from sheets.pages.presenter import PieceText, Presenter, Table
from sheets.rules import words
from sheets.rules.box import Line
from sheets.rules.defense import tables
from sheets.rules.defense.defend import DefenseBox, guard_lines
from sheets.rules.defense.sheet import DefensePiece, DefenseSheet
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


class GuardRow(NamedTuple):
    field: str
    label: str
    efficacy: int | None
    hint: str
    line: Line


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


def _doll(sheet: DefenseSheet, rules: HouseRules) -> Iterator[dict[str, Any]]:
    by_slot = {zone.slot: zone for zone in zones(sheet, rules)}
    for slot, (side, y, path, dot_x, dot_y) in _CALLOUTS.items():
        x = side * _LABEL_EDGE
        yield {
            **by_slot[slot]._asdict(),
            "is_armored": by_slot[slot].state not in {"bare", "gone"},
            "short_name": Truncator(by_slot[slot].name).chars(16),
            "anchor": "end" if side > 0 else "start",
            "leader": f"M{x},{y}{path}",
            "dot": f"M{dot_x},{dot_y}h0",
            "origin": f"{x} {y}",
        }


def _guards(sheet: DefenseSheet, rules: HouseRules) -> Iterator[GuardRow]:
    for guard, line in zip(tables.GUARDS, guard_lines(sheet), strict=True):
        efficacy = getattr(sheet.efficacy, guard.key)
        hint = _guard_hint(sheet, guard, efficacy, rules)
        yield GuardRow(f"efficacy.{guard.key}", guard.label, efficacy, hint, line)


def _guard_hint(
    sheet: DefenseSheet, guard: tables.Guard, efficacy: int | None, rules: HouseRules
) -> str:
    if efficacy is not None:
        points = guard.points(efficacy)
        next_at = (points - guard.base + 1) * guard.per_point
        return "At its most" if points == guard.most else f"+{points + 1} at {next_at}"
    teaching = rules.teaching(sheet.class_name)
    if teaching is None or guard.key in sheet.taught_guards(rules):
        return "Type 0 to train it"
    level = getattr(teaching, guard.key)
    return f"Learned at level {level}" if level else f"A {sheet.class_name} doesn’t learn it"


def _context(sheet: DefenseSheet, box: DefenseBox, rules: HouseRules) -> dict[str, Any]:
    return {
        "art": "sheets/defense/art.html",
        "wears": sheet.gear_wears(rules),
        "guards": [] if sheet.is_creature else list(_guards(sheet, rules)),
        "positions": tables.POSITIONS.values(),
        "doll": list(_doll(sheet, rules)),
        "armor_slots": tables.ARMOR_SLOTS,
        "tier_numbers": [tier.tier for tier in rules.tiers],
        "families": get_args(tables.Family),
    }


def _piece_text(piece: DefensePiece, rules: HouseRules) -> PieceText:
    tier = rules.tier(piece.tier)
    facts = (
        piece.damage,
        "heavy" * piece.heavy,
        "two-handed" * (piece.two_handed and piece.type == "weapon"),
        (tier.tier == piece.tier and tier.name) or f"tier {piece.tier}",
    )
    left, full = piece.soundness(rules)
    return PieceText(
        summary=", ".join(filter(None, facts)),
        points="" if piece.type == "weapon" else words.number(piece.ac),
        unit="AC",
        wear=piece.remains.capitalize() if piece.remains else f"{left}/{full}",
    )


def _learned(level: int | None) -> str:
    return "no" if level is None else "yes" if level <= 1 else f"level {level}"


def _rule_tables(rules: HouseRules) -> dict[str, Table]:
    footings = (*tables.POSITIONS.values(), tables.STUNNED)
    return {
        "races": Table(("Race", "Natural AC"), list(rules.races.items())),
        "classes": Table(
            ("Class", *(guard.label for guard in tables.GUARDS)),
            [(name, *map(_learned, dict(row).values())) for name, row in rules.classes.items()],
        ),
        "positions": Table(
            ("Position", "Damage", "Guards"),
            [
                (words.label(name), words.times(percent), "count" if guards else "lost")
                for name, percent, guards in footings
            ],
        ),
        "locations": Table(
            ("d100", "Slot"), [(f"{r.first}–{r.last}", r.slot) for r in rules.locations]
        ),
        "tiers": Table(
            ("Tier", "Wear", "Durability"),
            [(f"{t.tier} {t.name}".strip(), t.wear, t.durability) for t in rules.tiers],
        ),
        "remains": Table(("Material", "Remains"), list(tables.REMAINS.items())),
    }


PRESENTER = Presenter(
    context=_context,
    piece_text=_piece_text,
    effect_summary=lambda effect: ", shots too" * effect.against_shots,
    condition_hints={
        **{name: words.signed(penalty) for name, penalty in tables.DEFENSE_PENALTIES.items()},
        "stunned": words.times(tables.STUNNED.damage_percent),
    },
    rule_tables=_rule_tables,
)
