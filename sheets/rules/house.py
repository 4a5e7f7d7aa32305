"""House rules: one flat object, with the keys of every ruleset."""

from sheets.rules.defense.house import DefenseHouseRules
from sheets.rules.guard.house import GuardHouseRules
from sheets.rules.values import Reading


class HouseRules(DefenseHouseRules, GuardHouseRules):
    def changes(self, key: str) -> bool:
        return bool(getattr(self, key) != getattr(DEFAULT_RULES, key))


DEFAULT_RULES = HouseRules()


def read_house_rules(data: object) -> HouseRules:
    return DEFAULT_RULES if data is None or data == {} else HouseRules.read(data)


def rules_of(reading: Reading | None) -> HouseRules:
    return reading.rules if reading and reading.rules else DEFAULT_RULES
