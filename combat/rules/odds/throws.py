"""Every way that a roll can fall, counted without listing each handful of dice."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, groupby
from operator import sub
from typing import NamedTuple

from combat.rules.cup import Cup, Roll, Throw
from combat.rules.odds.spread import Spread, certainly
from sheets.rules.dice import Die


class _Sums(NamedTuple):
    """The ways to make `lowest`, and each sum after it."""

    lowest: int
    counts: list[int]

    def plus(self, faces: list[int]) -> "_Sums":
        """With one more die, whose faces are consecutive."""
        # Each new count is the sum of a window of old ones, so running sums do it in one pass.
        padding = [0] * (len(faces) - 1)
        running = [0, *padding, *accumulate(self.counts + padding)]
        return _Sums(self.lowest + min(faces), list(map(sub, running[len(faces) :], running)))

    def items(self) -> Iterator[tuple[int, int]]:
        return enumerate(self.counts, self.lowest)


def totals(roll: Roll) -> Spread[int]:
    return Spread(_sums(roll.expression.dice, sum(_adds(roll))).items())


def throws(roll: Roll, is_special: Callable[[Throw], bool]) -> Spread[Throw]:
    """For a rule that reads the total, and treats some faces of the first die specially.

    One throw stands for all that have its total and are as special as it is.
    """
    if roll.expression.is_total:
        return certainly(Throw((), _adds(roll)))
    first, *others = roll.expression.dice
    rest = _sums(others, sum(_adds(roll)))
    runs = groupby(_faces(first), key=lambda face: is_special(Throw((face,), ())))
    return Spread(
        (Throw((faces[0],), (total - faces[0],)), count)
        for faces in (list(run) for _, run in runs)
        for total, count in rest.plus(faces).items()
    )


def throws_by_face(roll: Roll) -> dict[int, Throw]:
    """Empty unless the roll has exactly one die."""
    if len(roll.expression.dice) != 1:
        return {}
    adds = _adds(roll)
    return {abs(face): Throw((face,), adds) for face in _faces(roll.expression.dice[0])}


def _adds(roll: Roll) -> tuple[int, ...]:
    """The cup knows what is added to a roll, and that is the same whatever the faces."""
    return Cup({}, lambda sides: 1).throw(roll).adds


def _faces(die: Die) -> list[int]:
    return [face * die.sign for face in range(1, die.sides + 1)]


def _sums(dice: Iterable[Die], added: int) -> _Sums:
    sums = _Sums(added, [1])
    # Small dice go first, to keep the list short for as long as possible.
    for die in sorted(dice):
        sums = sums.plus(_faces(die))
    return sums
