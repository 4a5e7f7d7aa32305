"""The Defense tables that a group may replace, with their defaults."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, field_validator

from sheets.rules.defense.tables import ArmorSlot
from sheets.rules.dice import MOST_SIDES
from sheets.rules.values import (
    AS_WHOLE,
    Count,
    Name,
    Positive,
    Reading,
    ShortText,
    Value,
    Whole,
    read_whole,
)

Percent = Annotated[int, Field(ge=0, le=100), AS_WHOLE]
D100Face = Annotated[int, Field(ge=1, le=100), AS_WHOLE]
Row = TypeVar("Row")

_TIERS = {1: (90, 5), 2: (70, 10), 3: (50, 15), 4: (35, 25), 5: (20, 40)}


class Tier(Value):
    tier: Count
    wear: Count
    durability: Positive
    name: ShortText = ""

    @classmethod
    def prepared(cls, data: dict[str, Any], reading: Reading) -> dict[str, Any]:
        try:
            wear, durability = _TIERS[read_whole(data.get("tier"))]
        except (KeyError, ValueError):
            return data  # a new tier has no defaults, and a bad number fails its own check
        return {"wear": wear, "durability": durability, **data}


class Location(Value):
    first: D100Face = Field(alias="from")
    last: D100Face = Field(alias="to")
    slot: ArmorSlot

    @classmethod
    def prepared(cls, data: dict[str, Any], reading: Reading) -> dict[str, Any]:
        # Printed tables end at 00, as the dice do.
        return {name: 100 if cell == "00" else cell for name, cell in data.items()}


class Teaching(Value):
    """The level at which a class learns each guard, or None for never."""

    parry: Count | None = None
    shields: Count | None = None
    dodge: Count | None = None


TIERS = tuple(Tier.read({"tier": number}) for number in _TIERS)
LOCATIONS = tuple(
    Location.read({"from": first, "to": last, "slot": slot})
    for first, last, slot in (
        (1, 10, "head"),
        (11, 40, "chest"),
        (41, 48, "back"),
        (49, 62, "arms"),
        (63, 68, "hands"),
        (69, 74, "waist"),
        (75, 92, "legs"),
        (93, 100, "feet"),
    )
)
RACES = {"human": 10, "dwarf": 15, "pixie": 5}
CLASSES = {
    **dict.fromkeys(("Headhunter", "Page", "Runescribe"), Teaching(shields=1, dodge=1)),
    **dict.fromkeys(("Pickpocket", "Minstrel"), Teaching(parry=1, dodge=1)),
    **dict.fromkeys(("Plainsman", "Scout", "Monk"), Teaching(dodge=1)),
}


class DefenseHouseRules(Value):
    wear_level: Count = 15
    share_per_ac: Percent = 1
    share_cap: Percent = 75
    jewelry_adds_to: Literal["defense", "armor"] = "defense"
    attack_die: Annotated[int, Field(ge=1, le=MOST_SIDES), AS_WHOLE] = 20
    fumble_on: Count = 1
    tiers: tuple[Tier, ...] = TIERS
    locations: tuple[Location, ...] = LOCATIONS
    races: dict[Name, Whole] = RACES
    classes: dict[Name, Teaching] = CLASSES

    def tier(self, number: int) -> Tier:
        """That tier, or the nearest that these rules have."""
        return min(self.tiers, key=lambda tier: abs(tier.tier - number))

    def location(self, face: int) -> Location:
        return next(row for row in self.locations if row.first <= face <= row.last)

    def race_ac(self, race: str) -> int | None:
        return _named(self.races, race)

    def teaching(self, class_name: str) -> Teaching | None:
        return _named(self.classes, class_name)

    @field_validator("attack_die", mode="before")
    @classmethod
    def _as_sides(cls, given: object) -> object:
        return given.strip().lower().removeprefix("d") if isinstance(given, str) else given

    @field_validator("tiers")
    @classmethod
    def _over_default_tiers(cls, given: tuple[Tier, ...]) -> tuple[Tier, ...]:
        merged = {tier.tier: tier for tier in (*TIERS, *given)}
        return tuple(merged[number] for number in sorted(merged))

    @field_validator("races", "classes", mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        if not isinstance(given, Mapping):
            return given
        return {name: row for name, row in given.items() if row is not None}

    @field_validator("races")
    @classmethod
    def _over_default_races(cls, given: dict[str, int]) -> dict[str, int]:
        return _merged(RACES, given)

    @field_validator("classes")
    @classmethod
    def _over_default_classes(cls, given: dict[str, Teaching]) -> dict[str, Teaching]:
        return _merged(CLASSES, given)

    @field_validator("locations")
    @classmethod
    def _covering_the_d100(cls, given: tuple[Location, ...]) -> tuple[Location, ...]:
        for row in given:
            if row.first > row.last:
                raise ValueError(f"The range {row.first}–{row.last} runs backwards.")
        if flaws := list(_gaps_and_overlaps(given)):
            raise ValueError(" ".join(flaws))
        return tuple(sorted(given, key=lambda row: row.first))


def _gaps_and_overlaps(rows: tuple[Location, ...]) -> Iterator[str]:
    def slots_at(face: int) -> list[ArmorSlot]:
        return [row.slot for row in rows if row.first <= face <= row.last][:2]

    for slots, run in groupby(range(1, 101), slots_at):
        first, *rest = run
        faces = f"{first}–{rest[-1]}" if rest else str(first)
        if not slots:
            yield f"There is a gap: a roll of {faces} lands nowhere."
        elif len(slots) > 1:
            yield f"There is an overlap: {faces} is both {slots[0]} and {slots[1]}."


def _folded(name: str) -> str:
    return name.strip().casefold()


def _named(table: Mapping[str, Row], name: str) -> Row | None:
    return next((row for key, row in table.items() if _folded(key) == _folded(name)), None)


def _merged(defaults: Mapping[str, Row], given: Mapping[str, Row]) -> dict[str, Row]:
    spelling = {_folded(name): name for name in (*given, *defaults)}
    return {**defaults, **{spelling[_folded(name)]: row for name, row in given.items()}}
