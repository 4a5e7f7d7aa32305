"""Change a sheet's fields, gear, spells and stances."""

import secrets
from collections.abc import Callable
from typing import cast
from uuid import UUID

from config.api.answers import EditedSheet
from config.api.door import Call, call
from config.api.finding import granted
from config.api.formats import AnyEffect, AnyPiece, Json
from config.api.sheets import described
from sheets import storage
from sheets.access import Level, NotYours
from sheets.rules import edits
from sheets.rules.house import HouseRules
from sheets.rules.refusal import Refused, quoted
from sheets.rules.registry import RULESETS
from sheets.rules.sheet import Sheet
from sheets.rules.values import Reading, Value
from sheets.services.editing import Edit, save_edit


@call("PATCH", "sheets/{uuid:sheet_id}", takes=Json)
def change_sheet(request: Call, sheet_id: UUID) -> EditedSheet:
    """Send only the fields to change. HP, position and conditions change by actions instead."""

    def edit(sheet: Sheet, rules: HouseRules) -> Sheet:
        for path, raw in _changes(request.sent, sheet):
            sheet = edits.set_field(sheet, path, raw, rules)
        return sheet

    return _edited(request, sheet_id, edit)


@call("POST", "sheets/{uuid:sheet_id}/gear", takes=AnyPiece, status=201)
def add_piece(request: Call, sheet_id: UUID) -> EditedSheet:
    """It is worn if its slot is free, and packed if not. A ring may take the other hand."""
    return _added(request, sheet_id, "gear", edits.add_piece)


@call("PATCH", "sheets/{uuid:sheet_id}/gear/{path:piece_id}", takes=Json)
def change_piece(request: Call, sheet_id: UUID, piece_id: str) -> EditedSheet:
    """Send only the fields to change. Wearing a piece packs the one in its way."""

    def edit(sheet: Sheet, rules: HouseRules) -> Sheet:
        changes = _changes(request.sent, _part(sheet, "gear", piece_id))
        # Taken off first, it pushes nothing out of its new slot.
        for field, raw in sorted(changes, key=lambda change: change != ("worn", False)):
            sheet = edits.set_piece_field(sheet, piece_id, field, raw, rules)
        return sheet

    return _edited(request, sheet_id, edit)


@call("DELETE", "sheets/{uuid:sheet_id}/gear/{path:piece_id}")
def remove_piece(request: Call, sheet_id: UUID, piece_id: str) -> EditedSheet:
    """Undoing `entry` brings it back."""
    return _removed(request, sheet_id, "gear", piece_id)


@call("POST", "sheets/{uuid:sheet_id}/effects", takes=AnyEffect, status=201)
def add_effect(request: Call, sheet_id: UUID) -> EditedSheet:
    """A spell or a stance."""
    return _added(
        request, sheet_id, "effects", lambda sheet, data, _: edits.add_effect(sheet, data)
    )


@call("DELETE", "sheets/{uuid:sheet_id}/effects/{path:effect_id}")
def remove_effect(request: Call, sheet_id: UUID, effect_id: str) -> EditedSheet:
    """Ends a spell or a stance."""
    return _removed(request, sheet_id, "effects", effect_id)


def _edited(request: Call, sheet_id: UUID, edit: Edit) -> EditedSheet:
    grant = granted(request, sheet_id, Level.EDIT)
    entry = save_edit(grant=grant, edit=edit)["entry"]
    saved = described(request, storage.load(grant.renewed().sheet))
    return cast(EditedSheet, {**saved, "entry": entry})


def _added(
    request: Call, sheet_id: UUID, parts: str, add: Callable[[Sheet, Json, HouseRules], Sheet]
) -> EditedSheet:
    part_id = request.sent.get("id") or secrets.token_hex(6)
    sent, reading = request.sent | {"id": part_id}, Reading()

    def edit(sheet: Sheet, rules: HouseRules) -> Sheet:
        if any(part.id == part_id for part in getattr(sheet, parts)):
            raise Refused("id", f"The id {quoted(part_id)} is in use on this sheet.")
        reading.rules = rules
        part = RULESETS[sheet.ruleset].part_type(parts).read(sent, reading)
        return add(sheet, part.as_json(), rules)

    edited = _edited(request, sheet_id, edit)
    edited["defend"]["warnings"] += reading.warnings
    return {**edited, "added": part_id}


def _removed(request: Call, sheet_id: UUID, parts: str, part_id: str) -> EditedSheet:
    def edit(sheet: Sheet, rules: HouseRules) -> Sheet:
        _part(sheet, parts, part_id)
        return edits.remove_part(sheet, parts, part_id)

    return _edited(request, sheet_id, edit)


def _part(sheet: Sheet, parts: str, part_id: str) -> Value:
    found: Value | None = next((p for p in getattr(sheet, parts) if p.id == part_id), None)
    if found is None:
        raise NotYours(f"This sheet has no {quoted(part_id)} in its {parts}.")
    return found


def _changes(sent: Json, value: Value) -> list[tuple[str, object]]:
    """By path, in the format's order: a `natural_ac` then outlasts the `race` sent with it."""
    flat: Json = {}
    for name, raw in sent.items():
        group = vars(value).get(name)
        if raw is None and isinstance(group, Value):
            raw = dict.fromkeys(edits.fields_of(group))
        is_group = isinstance(raw, dict) and isinstance(group, Value)
        flat |= {f"{name}.{inner}": raw[inner] for inner in raw} if is_group else {name: raw}
    places = {path: place for place, path in enumerate(edits.fields_of(value))}
    return sorted(flat.items(), key=lambda change: places.get(change[0], -1))
