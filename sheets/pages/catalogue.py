"""The pieces that a sheet can add in one tap."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sheets.access import Grant
from sheets.pages.registry import PRESENTERS
from sheets.rules.house import HouseRules
from sheets.rules.refusal import Refused
from sheets.rules.registry import RULESETS
from sheets.rules.sheet import Piece
from sheets.rules.values import Reading


class Listing(NamedTuple):
    key: str
    piece: Piece
    summary: str


def catalogue_of(grant: Grant, rules: HouseRules) -> dict[str, list[Listing]]:
    """By heading."""
    ruleset = RULESETS[grant.sheet.ruleset]
    describe = PRESENTERS[ruleset.key].piece_summary
    groups: dict[str, list[Listing]] = {}
    for data in ruleset.catalogue:
        piece = ruleset.piece.read(data, Reading(rules))
        summary = describe(piece, rules) if piece.slot else ""
        groups.setdefault(piece.type, []).append(Listing(piece.name, piece, summary))
    return groups


def catalogue_piece(grant: Grant, key: str | None) -> Mapping[str, Any]:
    """The listed piece with that key. With no key, a plain one to start from."""
    ruleset = RULESETS[grant.sheet.ruleset]
    if key is None:
        return {
            "name": "New piece",
            "type": "armor",
            "slot": ruleset.piece.slots_by_type["armor"][0],
        }
    for data in ruleset.catalogue:
        if data["name"] == key:
            return data
    raise Refused("", "That piece is no longer in the catalogue.")
