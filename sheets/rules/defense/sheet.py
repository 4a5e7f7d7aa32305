"""A Defense sheet and its gear."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationInfo, computed_field, model_validator

from sheets.rules.defense import tables
from sheets.rules.house import HouseRules, rules_of
from sheets.rules.refusal import Refused
from sheets.rules.sheet import HANDS, MOST_PIECES, Condition, Effect, Piece, Sheet, SheetValue
from sheets.rules.traits.trait import MOST_TRAITS, Trait
from sheets.rules.values import AS_WHOLE, Count, Reading, ShortText, Whole, read_whole

USUAL_NATURAL_AC = 10
Skill = Annotated[int, Field(ge=0, le=999), AS_WHOLE]


class Efficacy(SheetValue):
    """None is untrained."""

    parry: Skill | None = None
    shields: Skill | None = None
    dodge: Skill | None = None


class DefenseCondition(Condition):
    name: tables.ConditionName


class DefenseEffect(Effect):
    against_shots: bool = False


_USUAL_DIE = re.compile(r"^\s*1?[dD]20\b")


class DefensePiece(Piece):
    slots_by_type: ClassVar = {
        "armor": tables.ARMOR_SLOTS,
        "shield": HANDS[::-1],
        "weapon": HANDS,
        "jewelry": tables.JEWELRY_SLOTS,
        "item": (),
    }
    broken_word = "destroyed"
    wear_field = "durability"

    type: Literal["armor", "shield", "weapon", "jewelry", "item"]
    on_hit: DefenseEffect | None = None
    ac: Whole = 0
    heavy: bool = False
    two_handed: bool = False
    family: tables.Family = "metal"
    tier: Count = 1
    durability: Count
    # What a worn piece had left when a lower tier made it look whole. A higher one gives it back.
    former_durability: Count | None = Field(None, exclude_if=lambda points: points is None)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def remains(self) -> str | None:
        return tables.REMAINS[self.family] if self.is_broken else None

    @property
    def is_broken(self) -> bool:
        return self.durability == 0

    @property
    def slots_filled(self) -> tuple[str, ...]:
        return HANDS if self.two_handed and self.type == "weapon" else super().slots_filled

    def soundness(self, rules: HouseRules) -> tuple[int, int]:
        return self.durability, max(self.durability, rules.tier(self.tier).durability)

    def repaired(self, points: int, rules: HouseRules) -> Self:
        left, full = self.soundness(rules)
        return self.but(durability=min(full, left + points))

    def as_wielded(self, rules: HouseRules) -> Self:
        """A weapon is written with the usual d20, which gives way to the table's own die."""
        if self.attack is None or not rules.changes("attack_die"):
            return self
        return self.but(attack=_USUAL_DIE.sub(f"d{rules.attack_die}", self.attack))

    def fitted(self, rules: HouseRules) -> Self:
        tier = rules.tier(self.tier)
        is_over = tier.tier == self.tier and self.durability > tier.durability
        return self.but(durability=tier.durability) if is_over else self

    def edited(self, field: str, raw: object, rules: HouseRules) -> Self:
        if field != "tier":
            return super().edited(field, raw, rules)
        new = self.read(self.as_json() | {"tier": raw, "durability": None}, Reading(rules))
        left, full = self.soundness(rules)
        if left == full:
            if self.former_durability is None:
                return new
            left = max(left, self.former_durability)
        if left < new.durability:
            return new.but(durability=left, former_durability=None)
        return new.but(former_durability=left)

    @classmethod
    def prepared(cls, data: dict[str, Any], reading: Reading) -> dict[str, Any]:
        try:
            tier = rules_of(reading).tier(read_whole(data.get("tier", 1)))
        except ValueError:
            return data  # the field's own check names the cause
        return {"durability": tier.durability, **data}

    @model_validator(mode="after")
    def _within_its_tier(self, info: ValidationInfo) -> Self:
        tier = rules_of(info.context).tier(self.tier)
        # A tier that these rules lack sets no limit: gear from another table loses nothing.
        if tier.tier == self.tier and self.durability > tier.durability:
            raise Refused("durability", f"Tier {tier.tier} has at most {tier.durability}.")
        return self


class DefenseSheet(Sheet):
    lowest_hp = 0
    action_fields = frozenset({"hp", "position"})

    ruleset: Literal["defense"] = "defense"
    level: Count = 1
    race: ShortText = ""
    class_name: ShortText = Field("", alias="class")
    natural_ac: Whole = USUAL_NATURAL_AC
    dex_mod: Whole = 0
    efficacy: Efficacy = Efficacy()
    blind_fighting: bool = False
    position: tables.Position = "standing"
    conditions: tuple[DefenseCondition, ...] = ()
    effects: tuple[DefenseEffect, ...] = Field((), max_length=MOST_PIECES)
    gear: tuple[DefensePiece, ...] = Field((), max_length=MOST_PIECES)
    traits: tuple[Trait[DefenseEffect], ...] = Field((), max_length=MOST_TRAITS)

    def numbers(self, rules: HouseRules) -> dict[str, int]:
        from sheets.rules.defense.defend import ledger_of  # which imports this module

        own = {name: getattr(self, name) for name in ("level", "natural_ac", "dex_mod")}
        own["defense"] = sum(row.line.value for row in ledger_of(self, rules))
        return super().numbers(rules) | own

    def worn(self, *types: str) -> list[DefensePiece]:
        return [piece for piece in self.gear if piece.worn and piece.type in types]

    def worn_in(self, slot: str) -> DefensePiece | None:
        return next((piece for piece in self.gear if piece.worn and piece.slot == slot), None)

    @property
    def off_hand_shield(self) -> DefensePiece | None:
        held = self.worn_in("off_hand")
        return held if held and held.type == "shield" else None

    @property
    def is_asleep(self) -> bool:
        return self.position == "asleep" and self.hp > 0

    @property
    def footing(self) -> tables.Footing:
        """The worst row of the position table that applies."""
        if self.hp == 0:
            return tables.POSITIONS["down"]
        return tables.STUNNED if self.has("stunned") else tables.POSITIONS[self.position]

    def gear_wears(self, rules: HouseRules) -> bool:
        return self.level >= rules.wear_level

    def taught_guards(self, rules: HouseRules) -> set[str]:
        """The guards that this class has learned by this level."""
        levels = dict(rules.teaching(self.class_name) or ())
        reached = max(self.level, 1)
        return {key for key, level in levels.items() if level is not None and level <= reached}

    def following(self, field: str, before: Self, rules: HouseRules) -> Self:
        if field == "race" and not self.is_creature:
            natural_ac = rules.race_ac(self.race)
            return self if natural_ac is None else self.but(natural_ac=natural_ac)
        if field in {"class", "level"}:
            return self._with_guards_started(before.taught_guards(rules), self.taught_guards(rules))
        return self

    def _with_guards_started(self, formerly: set[str], now: set[str]) -> Self:
        efficacy = dict(self.efficacy)
        started = {key: 0 for key in now - formerly if efficacy[key] is None}
        # A guard that the old class started, and that was never practised, goes with it.
        dropped = {key: None for key in formerly - now if efficacy[key] == 0}
        return self.but(efficacy=self.efficacy.but(**started, **dropped))

    @classmethod
    def prepared(cls, data: dict[str, Any], reading: Reading) -> dict[str, Any]:
        race = data.get("race")
        from_race = rules_of(reading).race_ac(race) if isinstance(race, str) else None
        natural_ac = USUAL_NATURAL_AC if from_race is None else from_race
        return {"natural_ac": natural_ac, **super().prepared(data, reading)}
