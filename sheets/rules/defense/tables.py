"""The Defense ruleset's fixed tables. Those that house rules can change are in `house`."""

from typing import Literal, NamedTuple, get_args

ArmorSlot = Literal["head", "chest", "back", "arms", "hands", "waist", "legs", "feet"]
Position = Literal["standing", "sitting", "resting", "asleep", "down"]
Family = Literal["metal", "stone", "gem", "exotic", "cloth", "leather", "wood"]
ConditionName = Literal["prone", "off_balance", "stunned", "blind"]

ARMOR_SLOTS: tuple[str, ...] = get_args(ArmorSlot)
JEWELRY_SLOTS = ("neck", "left_ring", "right_ring")
HEAVY_SLOTS = ("chest", "head", "legs", "feet", "hands")

REMAINS = {
    "metal": "hunk",
    "stone": "dust",
    "gem": "dust",
    "exotic": "dust",
    "cloth": "threads",
    "leather": "threads",
    "wood": "sawdust",
}


class Footing(NamedTuple):
    name: str
    damage_percent: int
    guards_count: bool


POSITIONS = {
    footing.name: footing
    for footing in (
        Footing("standing", 100, guards_count=True),
        Footing("sitting", 125, guards_count=True),
        Footing("resting", 150, guards_count=False),
        Footing("asleep", 200, guards_count=False),
        Footing("down", 200, guards_count=False),
    )
}
STUNNED = Footing("stunned", 200, guards_count=False)

DEFENSE_PENALTIES = {"prone": -4, "off_balance": -2}


class Guard(NamedTuple):
    """A guard adds `base`, and a point for each `per_point` of efficacy, up to `most`."""

    key: str
    label: str
    per_point: int
    most: int
    base: int = 0

    def points(self, efficacy: int) -> int:
        return min(self.most, self.earned(efficacy))

    def earned(self, efficacy: int) -> int:
        """Before the cap."""
        return self.base + efficacy // self.per_point


PARRY = Guard("parry", "Parry", per_point=20, most=5)
SHIELD = Guard("shields", "Shield", per_point=20, most=6, base=1)
DODGE = Guard("dodge", "Dodge", per_point=25, most=4)
GUARDS = (PARRY, SHIELD, DODGE)
