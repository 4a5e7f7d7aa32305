"""The sheet's page."""

from hashlib import blake2s
from typing import Any
from urllib.parse import quote

from sheets import storage
from sheets.access import Grant
from sheets.pages.catalogue import NEW_PIECE, catalogue_of
from sheets.pages.log import log_page
from sheets.pages.registry import PRESENTERS
from sheets.rules import edits
from sheets.rules.sheet import Effect, Piece
from sheets.storage import Stored


def sheet_context(grant: Grant, opened: str) -> dict[str, Any]:
    stored = storage.load(grant.sheet)
    sheet, key = stored.value, stored.ruleset.key
    presenter = PRESENTERS[key]
    gear = [_gear_row(piece, stored, opened) for piece in sheet.gear]
    return {
        "grant": grant,
        "can_edit": grant.can_edit,
        "stored": stored,
        "record": stored.record,
        "sheet": sheet,
        "box": stored.box,
        "rules": stored.rules,
        "ruleset": stored.ruleset,
        "parts": f"sheets/{key}/",
        "opened": opened,
        "is_new": not sheet.gear and grant.can_edit and not sheet.is_creature,
        "in_use": [row for row in gear if not edits.is_packed(row["piece"])],
        "packed": [row for row in gear if edits.is_packed(row["piece"])],
        "armor_is_on": any(p.worn and p.type in edits.NIGHT_TYPES for p in sheet.gear),
        "armor_is_off": any(piece.off_for_the_night for piece in sheet.gear),
        "catalogue": catalogue_of(grant, stored.rules) if opened == "catalogue" else None,
        "conditions": [
            (name, presenter.condition_hints.get(name), sheet.condition(name))
            for name in stored.ruleset.conditions
        ],
        "effects": [
            _part_row(effect, "effects", opened)
            | {"effect": effect, "summary": presenter.effect_summary(effect)}
            for effect in sheet.effects
        ],
        "has_durations": bool(sheet.conditions) or any(e.turns for e in sheet.effects),
        "kinds": ("character", "creature"),
        "hp_keypad": "signed" if sheet.lowest_hp else "count",
        "spares": _spares(gear),
        "log": log_page(grant, opened),
        **presenter.context(sheet, stored.box, stored.rules),
    }


def _part_row(part: Piece | Effect, parts: str, opened: str) -> dict[str, Any]:
    """A public id may be any text, so addresses and element ids get safe forms of it."""
    return {
        "id": quote(part.id, safe=""),
        "dom_id": f"{parts}-{blake2s(part.id.encode(), digest_size=5).hexdigest()}",
        "is_open": opened == f"{parts}:{part.id}",
    }


def _gear_row(piece: Piece, stored: Stored, opened: str) -> dict[str, Any]:
    left, full = piece.soundness(stored.rules)
    text = PRESENTERS[stored.ruleset.key].piece_text(piece, stored.rules)
    if piece.slot is None:
        text = text._replace(summary=f"×{piece.quantity}" * (piece.quantity != 1), points="")
    if piece.is_broken:
        text = text._replace(summary=piece.broken_word, points="")
    return _part_row(piece, "gear", opened) | {
        "piece": piece,
        "text": text,
        "takes_focus": "" if piece.name == NEW_PIECE else None,
        "state": piece.state(stored.rules),
        "left": left,
        "full": full,
        "is_damaged": left < full,
        "slots": piece.slots_by_type[piece.type],
    }


def _spares(gear: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Packed pieces that could take the place of broken ones."""
    pieces = [row["piece"] for row in gear]
    filled = {slot for piece in pieces if piece.worn for slot in piece.slots_filled}
    bared = {piece.slot for piece in pieces if piece.is_broken and piece.slot} - filled
    return [row for row in gear if edits.is_packed(row["piece"]) and row["piece"].slot in bared]
