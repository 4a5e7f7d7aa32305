"""The rules page."""

from typing import Any

from sheets.pages.registry import PRESENTERS
from sheets.rules.house import HouseRules
from sheets.rules.registry import RULESETS


def rulebook_context(key: str, rules: HouseRules) -> dict[str, Any]:
    ruleset = RULESETS[key]
    tables = PRESENTERS[key].rule_tables(rules)
    chapters = {
        chapter.title: [
            {
                "id": rule.id,
                "title": rule.title,
                "mark": rule.mark_under(rules),
                "text": rule.text_under(rules),
                "table": tables.get(rule.table),
            }
            for rule in chapter.rules
        ]
        for chapter in ruleset.chapters
    }
    return {"ruleset": ruleset, "chapters": chapters.items()}
