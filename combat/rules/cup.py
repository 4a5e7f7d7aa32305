"""Where an action's dice come from: faces that were given, a roller, or a question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from sheets.rules.dice import Expression, read_face
from sheets.rules.refusal import Refused
from sheets.rules.words import counted

Roller = Callable[[int], int]
# These have a face for each die of an expression. Every other purpose has one face.
LISTED_PURPOSES = ("attack", "damage")


class Throw(NamedTuple):
    """A subtracted die has a negative face. A finished total has no faces."""

    faces: tuple[int, ...]
    adds: tuple[int, ...]

    @classmethod
    def finished(cls, total: int) -> "Throw":
        return cls((), (total,))

    @property
    def total(self) -> int:
        return sum(self.faces) + sum(self.adds)

    def opens_at_most(self, face: int) -> bool:
        return bool(self.faces) and abs(self.faces[0]) <= face

    def as_json(self) -> dict[str, Any]:
        return {"faces": list(self.faces), "adds": list(self.adds), "total": self.total}


@dataclass(frozen=True)
class Roll:
    """A roll that the rules call for. `total_field` is the action's field for a finished total."""

    purpose: str
    title: str
    expression: Expression
    modifier: int = 0
    total_field: str = ""

    @property
    def dice_text(self) -> str:
        runs = ((sides, len(list(run))) for sides, run in groupby(self.sides))
        return ", ".join(f"{count if count > 1 else ''}d{sides}" for sides, count in runs)

    @property
    def sides(self) -> list[int]:
        return [die.sides for die in self.expression.dice]

    @property
    def added(self) -> int:
        return self.expression.bonus + self.modifier

    def read(self, given: object) -> list[int]:
        """Faces as someone gave them, checked against these dice."""
        field = f"dice.{self.purpose}"
        listed = self.purpose in LISTED_PURPOSES
        if listed != isinstance(given, list | tuple):
            raise Refused(field, "This must be a list of faces." if listed else "Give one face.")
        faces = list(given) if isinstance(given, list | tuple) else [given]
        if len(faces) != len(self.sides):
            needed = counted(len(self.sides), "face")
            raise Refused(field, f"Give {needed} for {self.dice_text}, not {len(faces)}.")
        try:
            return [read_face(face, sides) for face, sides in zip(faces, self.sides, strict=True)]
        except ValueError as error:
            raise Refused(field, str(error)) from None

    def written(self, faces: list[int]) -> int | list[int]:
        """Faces in the shape that an action's `dice` has."""
        return faces if self.purpose in LISTED_PURPOSES else faces[0]


class Unanswered(Exception):
    """The action can't go on until someone answers."""


class NeedsRoll(Unanswered):
    def __init__(self, roll: Roll) -> None:
        self.roll = roll


class Cup:
    """Without a roller, a die that wasn't given raises `NeedsRoll`."""

    def __init__(self, given: Mapping[str, Any], roller: Roller | None) -> None:
        self._given = given
        self._roller = roller
        self.used: dict[str, int | list[int]] = {}

    def throw(self, roll: Roll) -> Throw:
        if roll.expression.is_total:
            return Throw.finished(roll.expression.bonus)
        if self._given.get(roll.purpose) is not None:
            faces = roll.read(self._given[roll.purpose])
        elif self._roller:
            faces = [self._roller(sides) for sides in roll.sides]
        else:
            raise NeedsRoll(roll)
        self.used[roll.purpose] = roll.written(faces)
        signed = (face * die.sign for face, die in zip(faces, roll.expression.dice, strict=True))
        return Throw(tuple(signed), (roll.expression.bonus, roll.modifier))
