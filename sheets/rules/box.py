"""A total is the sum of its lines, so the explanation can't disagree with the number."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from sheets.rules.rulebook import Rule


class Line(NamedTuple):
    label: str
    value: int
    rule: Rule
    detail: str = ""
    note: str | None = None

    @classmethod
    def idle(cls, label: str, rule: Rule, why: str) -> "Line":
        """A line that doesn't count right now."""
        return cls(label, 0, rule, note=why)

    def as_json(self) -> dict[str, Any]:
        return {"label": self.label, "value": self.value, "note": self.note}


class Total:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = tuple(lines)
        self.value = sum(line.value for line in self.lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Total) and self.lines == other.lines

    def __hash__(self) -> int:
        return hash(self.lines)

    def line(self, label: str) -> Line:
        return next(line for line in self.lines if line.label == label)


@dataclass(frozen=True)
class Box:
    """A Defend box. Each ruleset's has its own totals, and facts that aren't sums."""

    total_labels: ClassVar[dict[str, str]]
    fact_names: ClassVar[tuple[str, ...]]

    warnings: tuple[str, ...]

    @property
    def totals(self) -> dict[str, Total | None]:
        return {name: getattr(self, name) for name in self.total_labels}

    def as_json(self) -> dict[str, Any]:
        totals = self.totals
        return {
            **{name: total.value if total else None for name, total in totals.items()},
            **{name: getattr(self, name) for name in self.fact_names},
            "warnings": list(self.warnings),
            "lines": {
                name: [line.as_json() for line in total.lines] if total else []
                for name, total in totals.items()
            },
        }
