"""The Guard numbers that a group may replace, with their defaults."""

from sheets.rules.settings import Setting
from sheets.rules.values import Count, Value


class GuardHouseRules(Value):
    critical_failure_on: Count = 1


SETTINGS = (
    Setting(
        key="critical_failure_on",
        title="Critical Failure on",
        hint="This face of a d10 or less; 0 for never.",
    ),
)
