"""Another version of a sheet, made by the edits and actions that would really make it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from combat.rules.cup import Cup
from combat.rules.play import Play
from combat.rules.resolve import read_action, resolve
from sheets.rules import edits
from sheets.rules.house import HouseRules
from sheets.rules.refusal import Refused
from sheets.rules.registry import RULESETS
from sheets.rules.sheet import Piece, Sheet
from sheets.rules.values import Reading
from sheets.rules.words import label

# What a slot can be given: nothing, or a prefix and then a piece's id or a catalogue's key.
NOTHING, OWNED, LISTED = "nothing", "own:", "new:"
Catalogue = Callable[[str], Mapping[str, Any]]


class Dial(NamedTuple):
    """Something to try besides gear. Without an `action`, `field` is a number of the sheet's."""

    field: str
    label: str
    now: object
    options: tuple[str, ...] = ()
    action: Callable[[str], Mapping[str, object]] | None = None


def slots_of(sheet: Sheet) -> list[str]:
    by_type = RULESETS[sheet.ruleset].piece.slots_by_type
    slots = dict.fromkeys(slot for kind in ("weapon", *by_type) for slot in by_type.get(kind, ()))
    return list(slots)


def suits(piece: Piece, slot: str) -> bool:
    """A piece goes in its own slot, or in the other hand or on the other finger."""
    return not piece.is_broken and (piece.slot or "").split("_")[-1] == slot.split("_")[-1]


def tried(
    sheet: Sheet,
    rules: HouseRules,
    wishes: Mapping[str, str],
    dials: Iterable[Dial],
    catalogue: Catalogue,
) -> Sheet:
    """`wishes` are by slot or dial. Whatever they don't name stays as it is."""
    for slot in slots_of(sheet):
        if wish := wishes.get(slot):
            sheet = _dressed(sheet, rules, slot, wish, catalogue)
    for dial in dials:
        if wish := wishes.get(dial.field):
            sheet = _turned(sheet, rules, dial, wish)
    return sheet


def wearing(sheet: Sheet, piece: Piece, rules: HouseRules) -> Sheet:
    return edits.set_piece_field(sheet, piece.id, "worn", True, rules)


def _dressed(sheet: Sheet, rules: HouseRules, slot: str, wish: str, catalogue: Catalogue) -> Sheet:
    if wish == NOTHING:
        there = next((p for p in sheet.gear if p.worn and slot in p.slots_filled), None)
        return sheet.with_piece(there.but(worn=False)) if there else sheet
    if wish.startswith(LISTED):
        taken = {piece.id for piece in sheet.gear}
        free = (f"piece-{number}" for number in range(1, len(taken) + 2))
        piece_id = next(name for name in free if name not in taken)
        data = {**catalogue(wish.removeprefix(LISTED)), "id": piece_id, "worn": False}
        piece = RULESETS[sheet.ruleset].piece.read(data, Reading(rules))
        sheet = edits.receive_piece(sheet, piece)
    else:
        piece = sheet.piece(wish.removeprefix(OWNED))
    if not suits(piece, slot):
        raise Refused(slot, f"{piece.name} can’t be worn as {label(slot).lower()} gear.")
    return wearing(sheet.with_piece(piece.but(slot=slot, worn=False)), piece, rules)


def _turned(sheet: Sheet, rules: HouseRules, dial: Dial, wish: str) -> Sheet:
    try:
        if dial.action is None:
            return edits.set_field(sheet, dial.field, wish, rules)
        if wish not in dial.options:
            raise Refused("", f"This must be one of: {', '.join(dial.options)}.")
        play = Play(sheet, rules, Cup({}, None))
        resolve(read_action(dial.action(wish), sheet.ruleset), play)
    except Refused as refusal:
        raise Refused(dial.field, f"{dial.label}: {refusal.reason}") from None
    return play.sheet
