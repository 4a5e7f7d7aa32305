"""Example creatures. They are our own, numbers and all."""

from sheets.rules.defense.starters import Data, stocked


def _natural(name: str, attack: str, damage: str) -> Data:
    """With a quantity of 0 there is nothing to take as loot."""
    weapon = {"name": name, "type": "weapon", "slot": "main_hand", "quantity": 0}
    return {**weapon, "attack": attack, "damage": damage}


CREATURES: tuple[Data, ...] = (
    {
        "name": "Grave hound", "level": 5, "natural_ac": 13, "dex_mod": 2, "max_hp": 30,
        "gear": [_natural("Bite", "d20+4", "d8+2")],
    },
    {
        "name": "Road bandit", "level": 8, "natural_ac": 14, "dex_mod": 1, "max_hp": 42,
        "coins": 12,
        "gear": [stocked("Gambeson"), stocked("Arming sword", attack="d20+5", damage="d8+2")],
    },
    {
        "name": "Bone archer", "level": 12, "natural_ac": 14, "dex_mod": 2, "max_hp": 26,
        "gear": [stocked("Kettle helm"), stocked("Yew bow", attack="d20+7", damage="d8+3")],
    },
    {
        "name": "Barrow ogre", "level": 16, "natural_ac": 16, "dex_mod": -1, "max_hp": 140,
        "coins": 60,
        "gear": [
            stocked("Studded girdle"), stocked("Granite maul", attack="d20+9", damage="2d8+6"),
        ],
    },
)  # fmt: skip
