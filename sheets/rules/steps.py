"""The working of an action or an edit: stored as kinds and values, and worded when shown."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import Formatter
from typing import Any, NamedTuple

from sheets.rules import words
from sheets.rules.house import HouseRules
from sheets.rules.rulebook import Rule

# The styles of dice that don't count, which a page strikes through.
STRUCK = ("dropped", "rerolled")


class Span(NamedTuple):
    text: str
    style: str = ""  # or "strong", or "die", or one of `STRUCK`

    @property
    def plain(self) -> str:
        return f"{self.text} ({self.style})" if self.style in STRUCK else self.text


@dataclass(frozen=True)
class Step:
    kind: str
    values: Mapping[str, Any] = field(default_factory=dict)
    # The values that reveal something about the attacker. The rest are about the target.
    of_attacker: tuple[str, ...] = ()
    rule: str = ""
    mark: str = ""
    # The id of the sheet that it happened to. Without one it reveals nothing.
    about: str = ""
    # Set for display, where an entry tells of several sheets.
    heading: str = ""

    def citing(self, rule: Rule, rules: HouseRules) -> "Step":
        """The mark is kept with the step, so an old entry outlives a change of house rules."""
        return replace(self, rule=rule.id, mark=rule.mark_under(rules).value)

    @property
    def spans(self) -> list[Span]:
        told = list(SENTENCES[self.kind].spans(self.values))
        return [Span(f"{self.heading}: ", "strong"), *told] if told and self.heading else told

    @property
    def text(self) -> str:
        return "".join(span.plain for span in self.spans)

    @property
    def can_be_told(self) -> bool:
        return bool(SENTENCES[self.kind].wording_for(self.values))

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Step":
        return cls(**{**data, "of_attacker": tuple(data.get("of_attacker", ()))})


class Sentence:
    """A kind of step. It uses the first wording whose values are all present.

    In a wording, `*stars*` are strong and `{name:format}` takes one of `_FORMATS`. Kinds are
    stored in the log, so one is never renamed or removed.
    """

    def __init__(
        self,
        kind: str,
        *wordings: str,
        of_attacker: tuple[str, ...] = (),
        open_values: tuple[str, ...] = (),
    ) -> None:
        if kind in SENTENCES:
            raise ValueError(f"There is already a kind of step called {kind}.")
        self.kind = kind
        self.of_attacker = of_attacker
        # Anyone who is told of the step may see these. The rest are as secret as their sheet.
        self.open_values = open_values
        self.wordings = [list(Formatter().parse(wording)) for wording in wordings]
        SENTENCES[kind] = self

    def __call__(self, **values: object) -> Step:
        given = {name: value for name, value in values.items() if value is not None}
        return Step(self.kind, given, self.of_attacker)

    def wording_for(self, values: Mapping[str, Any]) -> Sequence[tuple[Any, ...]]:
        return next((w for w in self.wordings if all(n in values for _, n, _, _ in w if n)), ())

    def spans(self, values: Mapping[str, Any]) -> Iterator[Span]:
        strong = False
        for literal, name, format_name, _ in self.wording_for(values):
            for index, text in enumerate(literal.split("*")):
                strong ^= index > 0
                if text:
                    yield Span(text, "strong" * strong)
            if name and format_name == "throw":
                yield from _throw_spans(values[name])
            elif name:
                style = "die" if format_name == "die" else "strong" * strong
                yield Span(_FORMATS[format_name or ""](values[name]), style)


SENTENCES: dict[str, Sentence] = {}


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return words.number(value) if isinstance(value, int) else str(value)


_FORMATS: dict[str, Callable[[Any], str]] = {
    "": _plain,
    "die": str,
    "signed": words.signed,
    "times": words.times,
    "Label": words.label,
    "label": lambda key: words.label(key).lower(),
    "turns": lambda amount: words.counted(amount, "turn"),
    "rounds": lambda amount: words.counted(amount, "round"),
    "steps": lambda amount: words.counted(amount, "step"),
    "stages": lambda amount: words.counted(amount, "stage"),
    "feet": lambda amount: words.counted(amount, "foot", "feet"),
}


def _throw_spans(throw: Mapping[str, Any]) -> Iterator[Span]:
    """Such as "[7] + [5] + 6 = 18". A subtracted die has a negative face."""
    if "working" in throw:
        yield from _working_spans(throw)
        return
    terms = [(face, "die") for face in throw["faces"]] + [(add, "") for add in throw["adds"] if add]
    if not throw["faces"]:
        yield Span(words.number(throw["total"]))
        return
    for index, (amount, style) in enumerate(terms):
        if index or amount < 0:
            yield Span(" − " if amount < 0 else " + ")
        yield Span(str(abs(amount)), style)
    if len(terms) > 1:
        yield Span(f" = {words.number(throw['total'])}")


def _working_spans(throw: Mapping[str, Any]) -> Iterator[Span]:
    """Anything beyond a sum of plain dice keeps its working as pairs of text and style."""
    for text, style in throw["working"]:
        if style not in ("", "die", *STRUCK) or not isinstance(text, str):
            raise ValueError("This isn’t the working of a throw.")
        yield Span(text, style)
    if len(throw["working"]) > 1:
        yield Span(f" = {words.number(throw['total'])}")


@dataclass(frozen=True)
class Story:
    """What one entry in the log says."""

    headline: Step
    steps: tuple[Step, ...] = ()
    # The totals that moved, such as HP and Defense.
    shifts: tuple[Step, ...] = ()
    # The headline of another entry that this one is about.
    quoted: Step | None = None

    def about(self, sheet_id: str) -> "Story":
        """Steps that don't yet say whose they are, are this sheet's."""

        def bound(step: Step) -> Step:
            return replace(step, about=step.about or sheet_id)

        return Story(
            bound(self.headline),
            tuple(map(bound, self.steps)),
            tuple(map(bound, self.shifts)),
            self.quoted,
        )

    @property
    def title(self) -> str:
        return " ".join(step.text for step in (self.headline, self.quoted) if step)

    def as_json(self) -> dict[str, Any]:
        return {
            "headline": self.headline.as_json(),
            "steps": [step.as_json() for step in self.steps],
            "shifts": [step.as_json() for step in self.shifts],
            "quoted": self.quoted.as_json() if self.quoted else None,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Story":
        return cls(
            Step.from_json(data["headline"]),
            tuple(map(Step.from_json, data["steps"])),
            tuple(map(Step.from_json, data["shifts"])),
            Step.from_json(data["quoted"]) if data["quoted"] else None,
        )
