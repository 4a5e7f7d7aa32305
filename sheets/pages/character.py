"""The Character tab, and the traits that are pinned to Play."""

from collections.abc import Callable, Hashable
from functools import cached_property
from hashlib import blake2s
from typing import Any, NamedTuple
from urllib.parse import quote

from sheets.access import Grant
from sheets.journal.lines import LogLine
from sheets.models.storage import Stored
from sheets.pages.log import LogPage
from sheets.pages.trait_wording import REFILLS, TraitWording, figure
from sheets.rules.steps import Step
from sheets.rules.traits.edits import lacking, sections_of, shared_roll
from sheets.rules.traits.trait import FIELDS_BY_KIND, USED_KIND, USUAL_SECTION, Trait
from sheets.rules.words import listed
from sheets.services import campaign_traits

MOST_TILES = 8
MOST_STEPS = 5
_EXAMPLES = {
    "number": "Swimming 3",
    "pool": "Luck 2 of 3",
    "ability": "Spark 2d6",
    "text": "Home: the fens",
}


class TraitRow(NamedTuple):
    """`id` and `key` are ready to go in an address."""

    id: str
    key: str
    dom_id: str
    kind: str
    name: str
    value: str
    most: str
    summary: str
    problem: str
    notes: str
    # What its button says of its roll.
    adds: str
    does_damage: bool
    takes_targets: bool

    @property
    def shows_value(self) -> bool:
        """A number that is just what its roll adds is written once."""
        return self.adds.removeprefix("+") != self.value


class Section(NamedTuple):
    name: str
    dom_id: str
    # Its rows are worded only if it is rendered, which it isn't for a known `fingerprint`.
    rows: Callable[[], list[TraitRow]]
    fingerprint: Hashable
    is_empty: bool
    is_tiles: bool
    offers_rest: bool
    is_edited: bool
    has_numbers: bool
    shared_roll: str
    example: str

    @property
    def query(self) -> str:
        return quote(self.name, safe="")


class Character:
    """It words no row until that is rendered, which an unchanged one never is.

    `opened` may be `section:<name>`, or `trait:<id>` for one trait's fields too.
    """

    kinds = tuple(FIELDS_BY_KIND)
    refills = REFILLS
    dice = (4, 6, 8, 10, 12, 20, 100)

    def __init__(self, grant: Grant, stored: Stored, opened: str) -> None:
        self._sheet, self._rules = stored.value, stored.rules
        self.can_edit = grant.can_edit
        self._has_company = grant.seat is not None and stored.record.is_on_roster
        self._looks = self._sheet.ruleset, self.can_edit, self._has_company
        what, _, which = opened.partition(":") if grant.can_edit else ("", "", "")
        traits = self._sheet.traits if what == "trait" else ()
        self.open_trait = next((trait for trait in traits if trait.id == which), None)
        self.open_section = self.open_trait.section if self.open_trait else ""
        if what == "section":
            self.open_section = which

    @cached_property
    def fingerprint(self) -> Hashable:
        """Of the sheet's own numbers it has only those that a trait reads, so a blow leaves it."""
        sheet = self._sheet
        written = " ".join(f"{t.value} {t.max} {t.roll}" for t in sheet.traits).lower()
        own = self._wording.own
        read = tuple((name, value) for name, value in own.items() if f"@{name}" in written)
        return self._looks, sheet.traits, read, sheet.roll_penalty

    @cached_property
    def sections(self) -> list[Section]:
        """A section that is being edited shows even while it is empty, as the first one does."""
        sections = sections_of(self._sheet.traits)
        if self.open_section or (self.can_edit and not sections):
            sections.setdefault(self.open_section or USUAL_SECTION, [])
        return [self._section(name, traits) for name, traits in sections.items()]

    @property
    def has_pinned(self) -> bool:
        return any(trait.pinned for trait in self._sheet.traits)

    @cached_property
    def pinned(self) -> list[TraitRow]:
        return [self._row(trait) for trait in self._sheet.traits if trait.pinned]

    @property
    def titles(self) -> dict[str, str]:
        return self._wording.titles

    @property
    def pools(self) -> list[Trait]:
        return [trait for trait in self._sheet.traits if trait.kind == "pool"]

    @cached_property
    def open_row(self) -> TraitRow | None:
        return self._row(self.open_trait) if self.open_trait else None

    @property
    def open_effect(self) -> object:
        """A new one is named after its ability."""
        return self.open_trait and (self.open_trait.effect or {"name": self.open_trait.name})

    @cached_property
    def _wording(self) -> TraitWording:
        return TraitWording(self._sheet, self._rules)

    def _section(self, name: str, traits: list[Trait]) -> Section:
        is_plain = all(t.kind == "number" and type(t.value) is int and not t.notes for t in traits)
        return Section(
            name=name,
            dom_id=_dom_id("section", name),
            rows=lambda: list(map(self._row, traits)),
            fingerprint=(name, self._looks, *traits, *map(self._wording.inputs, traits)),
            is_empty=not traits,
            is_tiles=is_plain and 0 < len(traits) <= MOST_TILES and name != self.open_section,
            offers_rest=self.can_edit and any(trait.refills == "rest" for trait in traits),
            is_edited=name == self.open_section,
            has_numbers=any(trait.kind == "number" for trait in traits),
            shared_roll=shared_roll(traits) if name == self.open_section else "",
            example=_EXAMPLES[traits[-1].kind] if traits else "Strength 14",
        )

    def _row(self, trait: Trait) -> TraitRow:
        wording = self._wording
        values, problems = wording.values, wording.problems
        return TraitRow(
            id=quote(trait.id, safe=""),
            key=quote(trait.key),
            dom_id=_dom_id("trait", trait.id),
            kind=trait.kind,
            name=trait.name,
            value=figure(values[trait.key]) if trait.value_names else wording.value(trait),
            most="" if trait.max is None else figure(values[trait.max_key]),
            summary=wording.summary(trait),
            problem=problems.get(trait.key) or problems.get(trait.max_key, ""),
            notes=trait.notes,
            adds=wording.roll(trait, is_brief=True),
            does_damage=trait.does == "damage",
            takes_targets=self._has_company and bool(trait.effect or (trait.does and trait.roll)),
        )


class Result(NamedTuple):
    """The newest entry, as it is shown beside the traits."""

    line: LogLine
    total: int | None
    steps: tuple[Step, ...]
    is_of_a_trait: bool


def character_context(grant: Grant, stored: Stored, opened: str, log: LogPage) -> dict[str, Any]:
    offered = campaign_traits.starting_traits(stored.record) if grant.can_edit else []
    return {
        "character": Character(grant, stored, opened),
        "lacking": listed(trait["name"] for trait in lacking(stored.value, offered)),
        "result": _result_in(log),
    }


def _result_in(log: LogPage) -> Result | None:
    if log.latest is None:
        return None
    story = log.latest.story
    told = (story.headline, *story.steps)
    rolls = [step.values for step in told if step.kind in (USED_KIND, "rolled")]
    is_of_a_trait = bool(rolls) or story.headline.kind.startswith("pool.")
    total = rolls[0].get("total") if rolls else None
    # The pool shows what was paid, and a phone has little room.
    steps = tuple(step for step in story.steps if rolls and step.kind != "trait.paid")
    return Result(log.latest, total, steps[:MOST_STEPS], is_of_a_trait)


def _dom_id(prefix: str, text: str) -> str:
    return f"{prefix}-{blake2s(text.encode(), digest_size=5).hexdigest()}"
