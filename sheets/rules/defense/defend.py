"""The Defense ruleset's Defend box."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from sheets.rules import words
from sheets.rules.box import Box, Line, Total
from sheets.rules.defense import rulebook, tables
from sheets.rules.defense.sheet import DefenseSheet
from sheets.rules.house import HouseRules
from sheets.rules.rulebook import Rule

FREE_HEAVY_PIECES = 2
CREATURE_GUARDS = 2


class LedgerRow(NamedTuple):
    line: Line
    against_shots: bool


@dataclass(frozen=True)
class DefenseBox(Box):
    total_labels: ClassVar = {
        "defense": "Defense",
        "against_shots": "Against shots",
        "armor_share": "Armor share",
        "attack_modifier": "Attack modifier",
    }
    fact_names = ("guards_count", "damage_percent")

    ledger: tuple[LedgerRow, ...]
    defense: Total
    against_shots: Total
    armor_share: Total
    attack_modifier: Total
    guards_count: bool
    damage_percent: int

    @cached_property
    def shield_points(self) -> int:
        return sum(line.value for line in self.defense.lines if line.rule is rulebook.SHIELD)


def defend(sheet: DefenseSheet, rules: HouseRules) -> DefenseBox:
    ledger = ledger_of(sheet, rules)
    return DefenseBox(
        warnings=(*_untaught_guards(sheet, rules), *_missing_tiers(sheet, rules)),
        ledger=ledger,
        defense=Total(row.line for row in ledger),
        against_shots=Total(row.line for row in ledger if row.against_shots),
        armor_share=Total(_share_lines(sheet, rules)),
        attack_modifier=Total(_attack_lines(sheet)),
        guards_count=sheet.footing.guards_count,
        damage_percent=sheet.footing.damage_percent,
    )


def ledger_of(sheet: DefenseSheet, rules: HouseRules) -> tuple[LedgerRow, ...]:
    return tuple(_creature_rows(sheet) if sheet.is_creature else _character_rows(sheet, rules))


def guard_lines(sheet: DefenseSheet) -> tuple[Line, Line, Line]:
    """What each guard earns, before its cap."""
    return _parry_line(sheet), _shield_line(sheet), _dodge_line(sheet)


def _character_rows(sheet: DefenseSheet, rules: HouseRules) -> Iterator[LedgerRow]:
    yield LedgerRow(Line("Natural AC", sheet.natural_ac, rulebook.NATURAL_AC, sheet.race), True)
    yield LedgerRow(Line("Dexterity", sheet.dex_mod, rulebook.DEXTERITY), True)
    for guard, line in zip(tables.GUARDS, guard_lines(sheet), strict=True):
        yield LedgerRow(line, False)
        if line.value > guard.most:
            cap = f"{guard.label}’s cap of {guard.most}"
            yield LedgerRow(Line(cap, guard.most - line.value, line.rule), False)
    yield from _effect_rows(sheet)
    if rules.jewelry_adds_to == "defense":
        for piece in sheet.worn("jewelry"):
            yield LedgerRow(Line(piece.name, piece.ac, rulebook.JEWELRY), False)
    yield from (LedgerRow(line, False) for line in _heavy_armor_lines(sheet))
    yield from _condition_rows(sheet)


def _creature_rows(sheet: DefenseSheet) -> Iterator[LedgerRow]:
    yield LedgerRow(Line("AC", sheet.natural_ac, rulebook.CREATURE), True)
    if not sheet.footing.guards_count:
        lost = Line("Guards lost", -CREATURE_GUARDS, rulebook.CREATURE, sheet.footing.name)
        yield LedgerRow(lost, True)
    yield from _effect_rows(sheet)
    yield from _condition_rows(sheet)


def _parry_line(sheet: DefenseSheet) -> Line:
    if sheet.efficacy.parry is None:
        return Line.idle("Parry", rulebook.PARRY, "not trained")
    if not sheet.worn("weapon"):
        return Line.idle("Parry", rulebook.PARRY, "no weapon in hand")
    return _guard_line(sheet, tables.PARRY, rulebook.PARRY, sheet.efficacy.parry)


def _shield_line(sheet: DefenseSheet) -> Line:
    if sheet.off_hand_shield is None:
        return Line.idle("Shield", rulebook.SHIELD, "no shield in the off hand")
    return _guard_line(sheet, tables.SHIELD, rulebook.SHIELD, sheet.efficacy.shields or 0)


def _dodge_line(sheet: DefenseSheet) -> Line:
    if sheet.efficacy.dodge is None:
        return Line.idle("Dodge", rulebook.DODGE, "not trained")
    return _guard_line(sheet, tables.DODGE, rulebook.DODGE, sheet.efficacy.dodge)


def _guard_line(sheet: DefenseSheet, guard: tables.Guard, rule: Rule, efficacy: int) -> Line:
    if not sheet.footing.guards_count:
        return Line.idle(guard.label, rule, f"lost while {sheet.footing.name}")
    working = f"{guard.base} + " * bool(guard.base) + f"{efficacy} ÷ {guard.per_point}"
    return Line(guard.label, guard.earned(efficacy), rule, working)


def _effect_rows(sheet: DefenseSheet) -> Iterator[LedgerRow]:
    for effect in (held for held in sheet.effects if held.has_a_bonus):
        line = Line(effect.name, effect.bonus, rulebook.EFFECTS, words.turns_left(effect.turns))
        yield LedgerRow(line, effect.against_shots)


def _heavy_armor_lines(sheet: DefenseSheet) -> Iterator[Line]:
    heavy = sum(piece.heavy and piece.slot in tables.HEAVY_SLOTS for piece in sheet.worn("armor"))
    pieces = words.counted(heavy, "piece")
    if heavy > FREE_HEAVY_PIECES:
        yield Line("Heavy armor", FREE_HEAVY_PIECES - heavy, rulebook.HEAVY, pieces)
    elif heavy:
        yield Line.idle("Heavy armor", rulebook.HEAVY, f"{pieces}, and two are free")


def _condition_rows(sheet: DefenseSheet) -> Iterator[LedgerRow]:
    until = {"prone": "until you get up", "off_balance": "until your turn"}
    for name, penalty in tables.DEFENSE_PENALTIES.items():
        if condition := sheet.condition(name):
            lasts = words.turns_left(condition.turns) or until[name]
            yield LedgerRow(Line(words.label(name), penalty, rulebook.CONDITIONS, lasts), True)


def _share_lines(sheet: DefenseSheet, rules: HouseRules) -> Iterator[Line]:
    types = ("armor", "jewelry") if rules.jewelry_adds_to == "armor" else ("armor",)
    share = 0
    for piece in sheet.worn("shield", *types):
        if piece.type == "shield" and piece.slot != "off_hand":
            yield Line.idle(piece.name, rulebook.SHARE, "not in the off hand")
        else:
            share += piece.ac * rules.share_per_ac
            yield Line(piece.name, piece.ac * rules.share_per_ac, rulebook.SHARE)
    if share > rules.share_cap:
        yield Line(f"Cap of {rules.share_cap}%", rules.share_cap - share, rulebook.SHARE)
    elif share < 0:
        yield Line("Never below 0%", -share, rulebook.SHARE)


def _attack_lines(sheet: DefenseSheet) -> Iterator[Line]:
    if sheet.has("prone"):
        yield Line("Prone", -2, rulebook.ATTACK_MODIFIER)
    if sheet.has("blind"):
        yield Line("Blind", -2 if sheet.blind_fighting else -4, rulebook.ATTACK_MODIFIER)


def _untaught_guards(sheet: DefenseSheet, rules: HouseRules) -> Iterator[str]:
    teaching = rules.teaching(sheet.class_name)
    if teaching is None or sheet.is_creature:
        return
    taught = sheet.taught_guards(rules)
    for guard in tables.GUARDS:
        if getattr(sheet.efficacy, guard.key) is not None and guard.key not in taught:
            level = getattr(teaching, guard.key)
            until = "" if level is None else f" until level {level}"
            yield f"A {sheet.class_name} doesn’t learn {guard.label}{until}. It still counts."


def _missing_tiers(sheet: DefenseSheet, rules: HouseRules) -> Iterator[str]:
    known = {tier.tier for tier in rules.tiers}
    for piece in sheet.gear:
        if piece.tier not in known:
            nearest = rules.tier(piece.tier).tier
            yield f"There is no tier {piece.tier} here, so {piece.name} counts as tier {nearest}."
