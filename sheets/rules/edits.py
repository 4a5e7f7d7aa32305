"""Edits: each maps a sheet to a sheet, or refuses."""

from collections.abc import Mapping
from typing import Any

from sheets.rules.house import HouseRules
from sheets.rules.parts import PART_LISTS
from sheets.rules.parts import PARTS as PARTS
from sheets.rules.refusal import Refused, printable, quoted
from sheets.rules.registry import RULESETS, dice_problem
from sheets.rules.sheet import MOST_PIECES, Effect, Piece, Sheet
from sheets.rules.values import Reading, Value, groups_of

# Kept by the rules, and never typed or told.
UNLISTED = ("former_durability",)
NIGHT_TYPES = ("armor", "shield")
_FIXED = {"format", "ruleset", "id", *PARTS}


def fields_of(value: Value) -> dict[str, Any]:
    """A value's own fields by path, such as `efficacy.parry`, without its lists of parts."""
    flat: dict[str, Any] = {}
    groups = groups_of(type(value))
    for name, info in type(value).model_fields.items():
        held = getattr(value, name)
        if name in groups:
            inner = fields_of(held) if held else dict.fromkeys(groups[name].model_fields)
            flat |= {f"{name}.{path}": inner[path] for path in inner if path != "id"}
        elif name not in PARTS + UNLISTED:
            flat[info.alias or name] = held
    return flat


def set_field(sheet: Sheet, path: str, raw: object, rules: HouseRules) -> Sheet:
    _check_editable(sheet, path, sheet.action_fields)
    data = sheet.model_dump(exclude=set(PARTS))
    group, _, name = path.rpartition(".")
    (data[group] if group else data)[name] = _or_default(sheet, path, raw)
    if path == "max_hp":
        data["hp"] = None
    edited = sheet.read(data, Reading(rules)).but(**{p: getattr(sheet, p) for p in PARTS})
    if path == "max_hp" and sheet.hp < sheet.max_hp:
        edited = edited.with_hp(sheet.hp)
    return edited.following(path, sheet, rules)


def set_piece_field(
    sheet: Sheet, piece_id: str, field: str, raw: object, rules: HouseRules
) -> Sheet:
    piece = sheet.piece(piece_id)
    _check_editable(piece, field, {piece.wear_field, *PART_LISTS["gear"].fixed})
    edited = piece.edited(field, _or_default(piece, field, raw), rules)
    # Dice that can't be rolled may stay where they are, but can't be typed anew.
    text = getattr(edited, field) if field in ("attack", "damage") else None
    if text and text != getattr(piece, field) and (problem := dice_problem(text, sheet, rules)):
        raise Refused(field, problem)
    if field == "worn" and edited.worn and piece.is_broken:
        raise Refused(field, f"{piece.name} is {piece.broken_word}, and can’t be worn.")
    return placed(sheet, edited)


def set_lasting_field(sheet: Sheet, parts: str, part_id: str, field: str, raw: object) -> Sheet:
    """Edit one of the `effects`, or the turns of one of the `conditions`."""
    part = _part(sheet, parts, part_id)
    _check_editable(part, field, PART_LISTS[parts].fixed)
    edited = part.read(part.as_json() | {field: _or_default(part, field, raw)})
    return sheet.but(**{parts: tuple(edited if p is part else p for p in getattr(sheet, parts))})


def add_piece(sheet: Sheet, data: Mapping[str, Any], rules: HouseRules) -> Sheet:
    """It is worn at once if there is room for it, and packed if not."""
    piece = RULESETS[sheet.ruleset].piece.read(data, Reading(rules))
    return receive_piece(sheet, _in_a_free_slot(sheet, piece))


def receive_piece(sheet: Sheet, piece: Piece) -> Sheet:
    return _appended(sheet, "gear", piece.settled())


def add_effect(sheet: Sheet, data: Mapping[str, Any]) -> Sheet:
    return _appended(sheet, "effects", RULESETS[sheet.ruleset].effect.read(data))


def remove_part(sheet: Sheet, parts: str, part_id: str) -> Sheet:
    return sheet.but(**{parts: tuple(p for p in getattr(sheet, parts) if p.id != part_id)})


def move_piece(sheet: Sheet, piece_id: str, *, up: bool) -> Sheet:
    """Swap it with its neighbour in its own list: what is in use, or the pack."""
    piece = sheet.piece(piece_id)
    gear = list(sheet.gear)
    places = [index for index, other in enumerate(gear) if is_packed(other) == is_packed(piece)]
    here = gear.index(piece)
    neighbour = places.index(here) + (-1 if up else 1)
    if 0 <= neighbour < len(places):
        there = places[neighbour]
        gear[here], gear[there] = gear[there], gear[here]
    return sheet.but(gear=tuple(gear))


def is_packed(piece: Piece) -> bool:
    """Remains stay listed where they were, so that a loss is seen."""
    return not (piece.worn or piece.natural or piece.is_broken)


def take_armor_off(sheet: Sheet) -> Sheet:
    for piece in sheet.gear:
        if piece.worn and piece.type in NIGHT_TYPES:
            sheet = sheet.with_piece(piece.but(worn=False, off_for_the_night=True))
    return sheet


def put_armor_on(sheet: Sheet) -> Sheet:
    for piece in sheet.gear:
        if piece.off_for_the_night:
            sheet = placed(sheet, piece.but(worn=True))
    return sheet


def _in_the_way(sheet: Sheet, piece: Piece) -> list[Piece]:
    slots = set(piece.slots_filled)
    return [p for p in sheet.gear if p.worn and p.id != piece.id and slots & set(p.slots_filled)]


def placed(sheet: Sheet, piece: Piece) -> Sheet:
    """With this in place of its old self. If it is worn, whatever is in its way is packed."""
    for other in _in_the_way(sheet, piece) if piece.settled().worn else ():
        sheet = sheet.with_piece(other.but(worn=False))
    return sheet.with_piece(piece)


def _in_a_free_slot(sheet: Sheet, piece: Piece) -> Piece:
    options = [piece, piece.but(slot="right_ring")] if piece.slot == "left_ring" else [piece]
    return next((o for o in options if not _in_the_way(sheet, o)), piece.but(worn=False))


def _appended(sheet: Sheet, parts: str, part: Piece | Effect) -> Sheet:
    held = getattr(sheet, parts)
    if len(held) >= MOST_PIECES:
        raise Refused(parts, f"A sheet holds at most {MOST_PIECES} of these. Remove one first.")
    if part.id and any(other.id == part.id for other in held):
        raise Refused("id", f"The id {quoted(part.id)} is in use on this sheet.")
    return sheet.but(**{parts: (*held, part)})


def _part(sheet: Sheet, parts: str, part_id: str) -> Value:
    found: Value | None = next((p for p in getattr(sheet, parts) if p.id == part_id), None)
    if found is None:
        raise Refused("", "That has ended, or was removed.")
    return found


def _check_editable(value: Value, path: str, by_actions: set[str] | frozenset[str]) -> None:
    if path not in fields_of(value) or path in _FIXED or path in by_actions:
        raise Refused(printable(path), "This isn’t a field that can be edited.")


def _or_default(value: Value, path: str, raw: object) -> object:
    """A cleared text is empty, and anything else that is cleared takes its default."""
    cleared = isinstance(raw, str) and not raw.strip()
    return None if cleared and not isinstance(fields_of(value)[path], str) else raw
