"""The Defense house rules, as their editor lays them out."""

from sheets.rules.defense.house import Location, Teaching, Tier
from sheets.rules.defense.tables import ARMOR_SLOTS, GUARDS
from sheets.rules.settings import Column, MergedTable, Setting, Table
from sheets.rules.values import Name, Value, Whole


class RaceRow(Value):
    name: Name
    natural_ac: Whole


class ClassRow(Teaching):
    name: Name


SETTINGS = (
    Setting(key="wear_level", title="Wear level", hint="Gear wears from this level."),
    Setting(
        key="share_per_ac",
        title="Armor share for each AC",
        hint="The percent of a blow that one point takes.",
    ),
    Setting(key="share_cap", title="Highest armor share", hint="A percent."),
    Setting(
        key="jewelry_adds_to",
        title="Jewelry adds to",
        hint="Where the AC of a necklace or ring counts.",
        options=("defense", "armor"),
    ),
    Setting(
        key="attack_die",
        title="Attack die",
        hint="Its number of sides. Forms offer it in place of a weapon’s d20.",
    ),
    Setting(key="fumble_on", title="Fumble on", hint="This face or less; 0 for never."),
    MergedTable(
        key="tiers",
        title="Material tiers",
        hint="A higher Wear wears more often. Durability is that of a new piece.",
        noun="tier",
        row=Tier,
        columns=(
            Column("tier", "Tier"),
            Column("name", "Name", "text", blank="none"),
            Column("wear", "Wear"),
            Column("durability", "Durability"),
        ),
        piece_field="tier",
    ),
    Table(
        key="locations",
        title="Where a blow lands",
        hint="Each roll of a d100, from 1 to 100, belongs to exactly one range.",
        noun="range",
        row=Location,
        columns=(
            Column("from", "From"),
            Column("to", "To"),
            Column("slot", "Slot", "text", ARMOR_SLOTS),
        ),
        wording="{from}–{to} {slot}",
    ),
    MergedTable(
        key="races",
        title="Races",
        hint="Choosing a race fills in this Natural AC. Sheets keep the one that they have.",
        noun="race",
        row=RaceRow,
        columns=(Column("name", "Race", "text"), Column("natural_ac", "Natural AC", "signed")),
        unpack=lambda races: (RaceRow(name=name, natural_ac=ac) for name, ac in races.items()),
        pack=lambda rows: {row["name"]: row["natural_ac"] for row in rows},
    ),
    MergedTable(
        key="classes",
        title="Classes",
        hint="The level at which a class learns each guard. Leave it empty for never.",
        noun="class",
        row=ClassRow,
        columns=(
            Column("name", "Class", "text"),
            *(Column(guard.key, guard.label, blank="never") for guard in GUARDS),
        ),
        unpack=lambda classes: (ClassRow(name=name, **dict(row)) for name, row in classes.items()),
        pack=lambda rows: {row["name"]: {g.key: row[g.key] for g in GUARDS} for row in rows},
    ),
)
