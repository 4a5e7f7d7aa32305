"""The Guard numbers that a group may replace, with their defaults."""

from sheets.rules.values import Count, Value


class GuardHouseRules(Value):
    critical_failure_on: Count = 1
