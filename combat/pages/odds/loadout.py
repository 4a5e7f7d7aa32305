"""The gear pickers of What if, and the changes that a pick would make."""

import secrets
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from combat.pages.odds.registry import OUTLOOKS
from combat.rules.odds import what_if
from combat.rules.odds.best_loadout import best_loadout
from combat.rules.play import Action
from sheets.access import Grant
from sheets.models import storage
from sheets.models.storage import Stored
from sheets.pages.catalogue import catalogue_of, catalogue_piece
from sheets.rules.box import Box
from sheets.rules.edits import placed
from sheets.rules.house import HouseRules
from sheets.rules.recorded_edits import RecordedEdit
from sheets.rules.registry import bare_box
from sheets.rules.sheet import Piece, Sheet
from sheets.rules.words import label, signed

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


def new_pieces(grant: Grant) -> what_if.Catalogue:
    """An id is never used again, since undo may bring back the piece that had it."""
    return lambda key: {**catalogue_piece(grant, key), "id": secrets.token_hex(6)}


def as_wished(grant: Grant, sheet: Sheet, rules: HouseRules, sent: Mapping[str, str]) -> Sheet:
    dials = OUTLOOKS[sheet.ruleset].dials(sheet)
    return what_if.tried(sheet, rules, wishes_in(sent, sheet), dials, new_pieces(grant))


def best_wishes(
    sheet: Sheet,
    rules: HouseRules,
    actions: Sequence[Action],
    attacker: Sheet | None,
    keep: Collection[str],
) -> dict[str, str]:
    """What to pick for each slot, to get from this sheet to its best loadout."""
    best, wishes = best_loadout(actions, sheet, rules, attacker, keep), {}
    for slot in what_if.slots_of(sheet):
        old, new = what_if.filling(sheet, slot), what_if.filling(best, slot)
        if old and not new:
            wishes[slot] = what_if.NOTHING
        elif new and new.slot == slot and not (old and old.id == new.id):
            wishes[slot] = what_if.OWNED + new.id
    return wishes


def edit_as_wished(grant: Grant, sent: Mapping[str, str]) -> RecordedEdit:
    stored = storage.load(grant.sheet)
    sheet, rules, catalogue = stored.value, stored.rules, new_pieces(grant)
    wishes = what_if.compatible(sheet, rules, wishes_in(sent, sheet), catalogue)
    dials = OUTLOOKS[sheet.ruleset].dials(sheet)
    return what_if.recorded_wishes(sheet, rules, wishes, dials, catalogue)


def pickers(
    grant: Grant, stored: Stored, wishes: Container[str] = (), other: Sheet | None = None
) -> Iterator[Picker]:
    """`other` is the sheet as wished. A slot with no wish shows what the others leave in it."""
    sheet = stored.value
    listed = [one for group in catalogue_of(grant, stored.rules).values() for one in group]
    for slot in what_if.slots_of(sheet):
        worn = what_if.filling(sheet if slot in wishes else other or sheet, slot)
        others = (p for p in sheet.gear if not worn or p.id != worn.id)
        owned = (p for p in others if what_if.suits(p, slot))
        fitting = (one for one in listed if what_if.suits(one.piece, slot))
        groups = {
            "": [(what_if.NOTHING, "Nothing")] if worn else [],
            "Carried": [(what_if.OWNED + piece.id, piece.name) for piece in owned],
            "Catalogue": [(what_if.LISTED + one.key, one.piece.name) for one in fitting],
        }
        both = " (both hands)" if worn and len(worn.slots_filled) > 1 else ""
        yield Picker(slot, label(slot), worn.name + both if worn else "Nothing", groups)
    for dial in OUTLOOKS[sheet.ruleset].dials(sheet):
        if options := [(name, label(name)) for name in dial.options if name != dial.now]:
            yield Picker(dial.field, dial.label, label(str(dial.now)), {"": options})


def if_worn(stored: Stored, piece: Piece) -> str:
    """What putting on a packed piece would change, as "Defense −1, armor +9%"."""
    sheet, rules = stored.value, stored.rules
    # The rest of the pack changes no total, and may be long.
    light = sheet.but(gear=(*(one for one in sheet.gear if one.worn), piece))
    after = bare_box(placed(light, piece.but(worn=True)), rules)
    return differences(sheet.ruleset, stored.box, after)


def differences(ruleset: str, before: Box, after: Box) -> str:
    told = []
    for name, wording in OUTLOOKS[ruleset].brief_totals.items():
        old, new = getattr(before, name), getattr(after, name)
        if old and new and old.value != new.value:
            told.append(wording.format(signed(new.value - old.value)))
        elif bool(old) != bool(new):
            told.append(wording.format(f"at {signed(new.value)}" if new else "lost"))
    return ", ".join(told)
