"""The Defense rules in our own words, for the rules page and the docs."""

from sheets.rules.rulebook import TIME, TURN_ORDER, Chapter, Mark

BOOK, RULING, PLACEHOLDER = Mark.BOOK, Mark.RULING, Mark.PLACEHOLDER

box = Chapter("The Defend box")
NATURAL_AC = box.rule(
    "natural-ac", "Natural AC", BOOK,
    "Defense starts from your Natural AC. Your race suggests it, and you can type over it.",
    "races", table="races",
)  # fmt: skip
DEXTERITY = box.rule(
    "dexterity", "Dexterity", BOOK, "Add your Dexterity modifier, even when it is below zero."
)
PARRY = box.rule(
    "parry", "Parry", BOOK,
    "If you are trained to parry and hold a weapon in either hand, add 1 for every 20 efficacy, "
    "up to 5.",
)  # fmt: skip
SHIELD = box.rule(
    "shield", "Shield", BOOK,
    "A shield in your off hand adds 1, and 1 more for every 20 efficacy, up to 6. In your main "
    "hand it adds nothing.",
)  # fmt: skip
box.rule(
    "shield-untrained", "The shield’s first point", RULING,
    "The first point is for carrying the shield, so it takes no training. It is one of the 6.",
)  # fmt: skip
DODGE = box.rule(
    "dodge", "Dodge", BOOK, "With greater dodging, add 1 for every 25 efficacy, up to 4."
)
EFFECTS = box.rule(
    "spells", "Spells and stances", BOOK, "Each spell or stance adds its bonus while it lasts."
)
JEWELRY = box.rule(
    "jewelry", "Necklace and rings", RULING,
    "The game adds their AC to “your AC”, which could be Defense or armor. Here it adds to "
    "{jewelry_adds_to}.",
    "jewelry_adds_to",
)  # fmt: skip
box.rule(
    "heavy-count", "Heavy armor", BOOK,
    "Count your heavy pieces on the chest, head, legs, feet and hands. The first two are free, "
    "and each further one costs 1 Defense, up to 3. No armor ever raises Defense, and Defense can "
    "fall below zero.",
)  # fmt: skip
HEAVY = box.rule(
    "heavy", "When heavy armor costs", RULING,
    "You pay for heavy armor in every position, whether or not you can dodge.",
)  # fmt: skip
box.rule(
    "shots-base", "Against shots", BOOK,
    "Only Natural AC and Dexterity count against what is shot or thrown.",
)  # fmt: skip
SHOTS = box.rule(
    "shots", "What else counts against shots", RULING,
    "Being prone or off-balance still costs you, and a spell or stance still helps if you mark "
    "it as working against shots.",
)  # fmt: skip
CREATURE = box.rule(
    "creature", "Creatures", BOOK,
    "A creature has a single AC that includes its guards. In a position that takes a character’s "
    "guards away, that AC drops by 2.",
)  # fmt: skip
box.rule(
    "creature-ac", "What a creature’s AC includes", RULING,
    "Its Dexterity, jewelry and heavy armor are in the one number too, which is the same against "
    "shots. Spells, conditions and armor work as usual. Its shield blocks only on the GM’s word.",
)  # fmt: skip
SHARE = box.rule(
    "share", "Armor share", PLACEHOLDER,
    "Worn armor and an off-hand shield take {share_per_ac}% off a blow for each point of their "
    "AC, up to {share_cap}%, in every position and against shots. A damaged piece protects as "
    "well as a new one. Cursed AC can bring the share to 0%, and no lower.",
    "share_per_ac", "share_cap",
)  # fmt: skip
ATTACK_MODIFIER = box.rule(
    "attack-modifier", "Your own attacks", BOOK,
    "You attack at −2 while prone, and at −4 while blind. Blind fighting makes the −4 a −2.",
)  # fmt: skip
CLASSES = box.rule(
    "classes", "Who learns which guard", BOOK,
    "Parry, Shield and Dodge are the guards. Each class learns only some of them.",
    "classes", table="classes",
)  # fmt: skip
box.rule(
    "untaught", "Guards that a class doesn’t teach", RULING,
    "A guard with an efficacy is trained and counts. If your class hasn’t taught it, the sheet "
    "warns you.",
)  # fmt: skip

stance = Chapter("Positions and conditions")
POSITIONS = stance.rule(
    "positions", "Positions", BOOK,
    "The less ready you are, the harder a blow lands. From resting on you lose your guards, the "
    "shield’s first point included.",
    table="positions",
)  # fmt: skip
DOWN = stance.rule(
    "down", "Down, and 0 HP", RULING,
    "Only your worst row counts. HP stops at 0, where you are down until healed. Prone isn’t "
    "down, and a sleeper keeps Natural AC and Dexterity. Blows and healing leave your position "
    "alone: the table decides who wakes.",
)  # fmt: skip
CONDITIONS = stance.rule(
    "conditions", "Prone, off-balance and stunned", BOOK,
    "Prone costs 4 Defense until you spend a turn getting up. Off-balance costs 2 until your "
    "next turn starts. While stunned you lose your turns.",
)  # fmt: skip
stance.rule("blind", "Blind", RULING, "Blindness lasts for its turns, or until it is removed.")

blow = Chapter("A blow")
ATTACK_DIE = blow.rule(
    "attack-die", "The attack roll", PLACEHOLDER,
    "An attack is a d{attack_die}, a bonus and the attacker’s attack modifier.",
    "attack_die",
)  # fmt: skip
TO_HIT = blow.rule("hit", "Hitting", BOOK, "An attack that reaches your Defense hits. A tie hits.")
FUMBLE = blow.rule(
    "fumble", "Fumbles", PLACEHOLDER,
    "An attack whose first die shows {fumble_on} or less is a fumble. It misses, and is never a "
    "block.",
    "fumble_on",
)  # fmt: skip
blow.rule(
    "weapon-wear", "Weapons wear on fumbles", BOOK,
    "A fumble makes the attacker’s weapon roll for wear. Nothing else does, not even a parry.",
)  # fmt: skip
BLOCK = blow.rule(
    "block", "Blocks", RULING,
    "When a melee attack misses only because of your Shield line, the shield blocked it. The GM "
    "can also say that the shield caught any blow or shot: that turns a miss into a block, and "
    "leaves a hit at full damage.",
)  # fmt: skip
blow.rule(
    "shield-wear", "Shields wear on blocks", BOOK,
    "A shield that blocks or catches a blow rolls once for wear, whether or not you are hurt.",
)  # fmt: skip
DAMAGE = blow.rule(
    "damage", "Damage", RULING,
    "Multiply the damage by your position, take off the armor share, and only then round down. "
    "Both are as they were before the blow. Damage that ignores armor still wears it.",
)  # fmt: skip
WEAR_LEVEL = blow.rule(
    "wear-level", "When armor is struck", BOOK,
    "From level {wear_level}, a blow that hurts lands somewhere: where it was aimed, or where a "
    "d100 says. The piece worn there rolls for wear. Jewelry is never struck.",
    "wear_level",
)  # fmt: skip
LOCATIONS = blow.rule(
    "locations", "Where a blow lands", PLACEHOLDER,
    "A blow that isn’t aimed is placed by a d100.",
    "locations", table="locations",
)  # fmt: skip

gear = Chapter("Gear and wear")
gear.rule(
    "slots", "Slots", RULING,
    "Eight slots take armor, three take jewelry, and two hands take weapons and shields. A slot "
    "holds one piece, and a two-handed weapon takes both hands. What is packed or destroyed does "
    "nothing.",
)  # fmt: skip
gear.rule(
    "wear", "The wear roll", BOOK,
    "Roll a d100. If three times the roll is within the wear of the piece’s tier, it loses 1 "
    "durability, however well it was made. At 0 it is destroyed.",
)  # fmt: skip
gear.rule(
    "wear-carrier", "Nothing wears at low levels", RULING,
    "Shields and weapons too wear only once whoever carries them is level {wear_level}.",
    "wear_level",
)  # fmt: skip
TIERS = gear.rule(
    "tiers", "Material tiers", PLACEHOLDER,
    "A higher tier wears less often and lasts longer. A piece whose tier isn’t in the table "
    "counts as the nearest one.",
    "tiers", table="tiers",
)  # fmt: skip
REPAIR = gear.rule(
    "repair", "Repair and remains", RULING,
    "A damaged piece can be repaired up to its tier’s durability. A destroyed one can’t be "
    "repaired or worn, and stays on the sheet as what is left of it.",
    table="remains",
)  # fmt: skip
CATALOGUE = gear.rule(
    "catalogue", "The starter catalogue", PLACEHOLDER,
    "We made up the catalogue’s pieces to get you playing. Edit them to match your game.",
)  # fmt: skip

fight = Chapter("A fight")
fight.rule(
    "initiative",
    "Initiative",
    PLACEHOLDER,
    "Roll a d20 and add Dexterity, or type your own number.",
)
fight.rules.append(TURN_ORDER)

CHAPTERS = (box, stance, blow, gear, fight, TIME)
