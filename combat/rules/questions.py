"""What an unfinished action is waiting for."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

from combat.rules.cup import Cup, NeedsRoll, Roll, Roller
from combat.rules.play import NeedsChoice, Play
from combat.rules.resolve import read_action, resolve
from sheets.rules.house import HouseRules
from sheets.rules.refusal import Conflict, Refused
from sheets.rules.sheet import Sheet
from sheets.rules.telling import Step


@dataclass(frozen=True)
class Question:
    """A roll or a choice. If the sheet has changed, it may need neither, or have a `problem`."""

    steps: tuple[Step, ...]
    roll: Roll | None = None
    choice: NeedsChoice | None = None
    problem: str = ""

    @property
    def fingerprint(self) -> str:
        """A reply carries this, so that it can't answer a question that its sender never saw."""
        asked = (self.roll, self.choice.rows if self.choice else None, self.problem)
        return blake2s(repr(asked).encode(), digest_size=6).hexdigest()

    def rolled_by(self, roller: Roller) -> dict[str, Any]:
        if self.roll is None:
            raise Conflict("There is nothing to roll just now.")
        faces = [roller(sides) for sides in self.roll.sides]
        return {"dice": {self.roll.purpose: self.roll.written(faces)}}


def question_for(data: Mapping[str, Any], sheet: Sheet, rules: HouseRules) -> Question:
    action = read_action(data, sheet.ruleset)
    play = Play(sheet, rules, Cup(action.dice, None), asks_choices=True)
    try:
        resolve(action, play)
    except NeedsRoll as needed:
        return Question(tuple(play.steps), roll=needed.roll)
    except NeedsChoice as choice:
        return Question(tuple(play.steps), choice=choice)
    except Refused as refusal:
        return Question(tuple(play.steps), problem=refusal.reason)
    return Question(tuple(play.steps))
