"""How a trait reads: its figure, its working, and what its roll comes to."""

import re
from collections.abc import Hashable, Iterable
from typing import Any

from sheets.pages.effects import gist
from sheets.pages.registry import PRESENTERS
from sheets.rules.dice import parse
from sheets.rules.house import HouseRules
from sheets.rules.notation.tree import Dice, DiceError, Labelled, groups, nodes, printed, terms
from sheets.rules.sheet import Sheet
from sheets.rules.traits.formulas import evaluate, names_in
from sheets.rules.traits.trait import Trait
from sheets.rules.words import counted, label, number, signed

REFILLS = {"rest": "on a rest", "turn": "each turn"}
_TOKEN = re.compile(r"\[(?P<label>[^\]]*)\]|@(?P<name>\w+(?:\.\w+)?)|(?<=[\w)\]!])[-+*/,]|-")
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", ",": ", "}


def figure(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def _titles_of(sheet: Sheet, own: Iterable[str]) -> dict[str, str]:
    """What each `@name` is called."""
    titles = {
        name: trait.name if name == trait.key else f"Maximum {trait.name}"
        for trait in sheet.traits
        for name in trait.value_names
    }
    return titles | {name: label(name) for name in own}


class TraitWording:
    def __init__(self, sheet: Sheet, rules: HouseRules) -> None:
        self.own = sheet.numbers(rules)
        self.values, self.problems = evaluate(sheet.traits, self.own)
        self.titles = _titles_of(sheet, self.own)
        self._penalty = sheet.roll_penalty
        self._presenter = PRESENTERS[sheet.ruleset]

    def inputs(self, trait: Trait) -> Hashable:
        """All that its wording depends on, beside the trait itself."""
        texts = (trait.value if trait.kind == "number" else trait.max, trait.roll)
        read = [*trait.value_names, *(n.name.lower() for text in texts for n in names_in(text))]
        named = tuple((self.titles[n], self.values[n], n in self.problems) for n in read)
        return named, trait.cost and self.titles[trait.cost.pool], self._penalty

    def value(self, trait: Trait) -> str:
        """Such as "14" or "4 of 10". An ability has none."""
        held = [figure(self.values[name]) for name in trait.value_names]
        return " of ".join(held) or str(trait.value or "")

    def summary(self, trait: Trait) -> str:
        """The small print under its name."""
        formula = trait.value if trait.kind == "number" else trait.max
        parts = [
            self._working(formula) if isinstance(formula, str) else "",
            f"refills {REFILLS[trait.refills]}" if trait.refills else "",
            f"{trait.cost.amount:,} {self.titles[trait.cost.pool]}" if trait.cost else "",
            self._effect(trait) if trait.effect else "",
        ]
        if trait.kind == "ability" and trait.roll:
            wording = {"heal": "heals {}", "damage": "{} damage", None: "{}"}[trait.does]
            parts.append(wording.format(self.roll(trait)))
        return " · ".join(filter(None, parts))

    def roll(self, trait: Trait, *, is_brief: bool = False) -> str:
        """With the sheet's numbers added up. Briefly, a roll of one die is just what it adds."""
        if not trait.roll:
            return ""
        try:
            expression = parse(trait.roll).with_values(self.values)
        except DiceError:
            return trait.roll
        bonus = expression.bonus + (0 if expression.is_total else self._penalty)
        rolled = [(sign, term) for sign, term in terms(expression.tree) if groups(term)]
        if not rolled:
            return number(bonus)
        if not all(sign > 0 and isinstance(term, Dice) for sign, term in rolled):
            return self._working(trait.roll) + f" {signed(self._penalty)}" * bool(self._penalty)
        if is_brief and len(expression.dice) == 1:
            return signed(bonus) if bonus else "+0"
        labels = [
            node.label for node in nodes(parse(trait.roll).tree) if isinstance(node, Labelled)
        ]
        dice = "+".join(printed(term) for _, term in rolled) + signed(bonus) * bool(bonus)
        return " ".join([dice, *labels]).removesuffix(" damage" if trait.does else "")

    def _working(self, formula: str) -> str:
        """Such as "2 + Level 16 ÷ 4"."""
        text = printed(parse(formula).tree)

        def worded(token: re.Match[str]) -> str:
            if token["name"]:
                name = token["name"].lower()
                return f"{self.titles[name]} {figure(self.values[name])}"
            if token["label"]:
                return f" {token['label']}"
            is_a_sign = not re.fullmatch(r"[\w)\]!]", text[token.start() - 1 : token.start()])
            return "−" if is_a_sign else _SIGNS[token[0]]

        return _TOKEN.sub(worded, text)

    def _effect(self, trait: Trait) -> str:
        effect: Any = trait.effect
        adds_to = self._presenter.effect_total + self._presenter.effect_summary(effect)
        told = gist(effect, adds_to)
        parts = [
            effect.name if effect.name != trait.name else "",
            told + "," * ("," in told),
            f"for {counted(effect.turns, 'turn')}" if effect.turns else "until ended",
        ]
        return " ".join(filter(None, parts))
