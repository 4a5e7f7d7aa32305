"""What can be tried on, and what it would change."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from combat.pages.odds.registry import OUTLOOKS
from combat.rules.odds import what_if
from sheets.access import Grant
from sheets.pages.catalogue import catalogue_of, catalogue_piece
from sheets.rules.box import Box
from sheets.rules.edits import is_packed
from sheets.rules.house import HouseRules
from sheets.rules.registry import defend
from sheets.rules.reuse import reused
from sheets.rules.sheet import Piece, Sheet
from sheets.rules.words import label, signed
from sheets.storage import Stored

Options = list[tuple[str, str]]


class Picker(NamedTuple):
    """A select. Its blank option, `now`, leaves the sheet as it is."""

    field: str
    label: str
    now: str
    # By heading, which may be blank.
    groups: Mapping[str, Options]


def wishes_in(sent: Mapping[str, str], sheet: Sheet) -> dict[str, str]:
    dials = OUTLOOKS[sheet.ruleset].dials(sheet)
    fields = (*what_if.slots_of(sheet), *(dial.field for dial in dials))
    return {field: sent[field] for field in fields if sent.get(field, "").strip()}


def as_wished(grant: Grant, sheet: Sheet, rules: HouseRules, sent: Mapping[str, str]) -> Sheet:
    dials = OUTLOOKS[sheet.ruleset].dials(sheet)
    wishes = wishes_in(sent, sheet)
    return what_if.tried(sheet, rules, wishes, dials, lambda key: catalogue_piece(grant, key))


def pickers(grant: Grant, stored: Stored) -> Iterator[Picker]:
    sheet = stored.value
    listed = [one for group in catalogue_of(grant, stored.rules).values() for one in group]
    for slot in what_if.slots_of(sheet):
        worn = next((p for p in sheet.gear if p.worn and slot in p.slots_filled), None)
        owned = (p for p in sheet.gear if p is not worn and what_if.suits(p, slot))
        fitting = (one for one in listed if what_if.suits(one.piece, slot))
        groups = {
            "": [(what_if.NOTHING, "Nothing")] if worn else [],
            "Carried": [(what_if.OWNED + piece.id, piece.name) for piece in owned],
            "Catalogue": [(what_if.LISTED + one.key, one.piece.name) for one in fitting],
        }
        yield Picker(slot, label(slot), worn.name if worn else "Nothing", groups)
    for dial in OUTLOOKS[sheet.ruleset].dials(sheet):
        if others := [(name, label(name)) for name in dial.options if name != dial.now]:
            yield Picker(dial.field, dial.label, label(str(dial.now)), {"": others})


def if_worn(stored: Stored, piece: Piece) -> str:
    """What putting on a packed piece would change, as "Defense −1, armor +9%"."""
    return _if_each_is_worn(stored.value, stored.rules)[piece.id]


@reused
def _if_each_is_worn(sheet: Sheet, rules: HouseRules) -> dict[str, str]:
    before, worn = defend(sheet, rules), [piece for piece in sheet.gear if piece.worn]

    def after(piece: Piece) -> Box:
        # The rest of the pack changes no total, and may be long.
        return defend(what_if.wearing(sheet.but(gear=(*worn, piece)), piece, rules), rules)

    wearable = (piece for piece in sheet.gear if is_packed(piece) and piece.slot)
    return {piece.id: differences(sheet.ruleset, before, after(piece)) for piece in wearable}


def differences(ruleset: str, before: Box, after: Box) -> str:
    told = []
    for name, wording in OUTLOOKS[ruleset].brief_totals.items():
        old, new = getattr(before, name), getattr(after, name)
        if old and new and old.value != new.value:
            told.append(wording.format(signed(new.value - old.value)))
        elif bool(old) != bool(new):
            told.append(wording.format(f"at {signed(new.value)}" if new else "lost"))
    return ", ".join(told)
