"""The one list of rulesets. Everything else finds a ruleset's modules by its key."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from sheets.rules.box import Box
from sheets.rules.house import DEFAULT_RULES, HouseRules
from sheets.rules.refusal import Refused
from sheets.rules.ruleset import Ruleset
from sheets.rules.sheet import Sheet
from sheets.rules.values import Reading

KEYS = ("defense", "guard")


def from_each_ruleset(module: str, name: str) -> dict[str, Any]:
    """`name` from each ruleset's `module`, in which `{}` stands for the key."""
    return {key: getattr(import_module(module.format(key)), name) for key in KEYS}


RULESETS: dict[str, Ruleset] = from_each_ruleset("sheets.rules.{}.ruleset", "RULESET")


def ruleset_named(key: object) -> Ruleset:
    if not isinstance(key, str) or key not in RULESETS:
        raise Refused("ruleset", f"This must be one of: {', '.join(RULESETS)}.")
    return RULESETS[key]


def read_sheet(data: object, reading: Reading | None = None) -> Sheet:
    if not isinstance(data, Mapping):
        raise Refused("", "A sheet must be an object.")
    return ruleset_named(data.get("ruleset")).sheet.read(data, reading)


def defend(sheet: Sheet, rules: HouseRules = DEFAULT_RULES) -> Box:
    return RULESETS[sheet.ruleset].defend(sheet, rules)
