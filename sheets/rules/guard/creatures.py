"""Example creatures. They are our own, numbers and all."""

from sheets.rules.guard.starters import BUCKLER, LEATHER, SABRE, Data

_CLUB = {"name": "Tree limb", "type": "weapon", "slot": "main_hand", "bonus": 1}

CREATURES: tuple[Data, ...] = (
    {
        "name": "Cutpurse", "max_hp": 22, "endurance": 1, "agility": 4, "coins": 25,
        "skills": {"dodge": 2, "gymnastics": 3, "weapon": 1},
        "gear": [SABRE | {"attack": "d10+5", "damage": "d10+6"}],
    },
    {
        "name": "Toll guard", "max_hp": 30, "endurance": 3, "agility": 2, "coins": 10,
        "skills": {"guard": 2, "weapon": 2},
        "gear": [LEATHER, SABRE, BUCKLER],
    },
    {
        "name": "Crag troll", "max_hp": 60, "endurance": 6, "size": 2,
        "skills": {"guard": 3, "weapon": 1},
        "gear": [_CLUB | {"attack": "d10+5", "damage": "2d10+10"}],
    },
)  # fmt: skip
