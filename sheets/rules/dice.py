"""Dice expressions as players write them, and the faces of real dice."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from sheets.rules.refusal import printable, quoted
from sheets.rules.values import LARGEST, plain_signs, read_whole

MOST_DICE = 100
MOST_SIDES = 1000
MOST_CHARACTERS = 100

_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)|(\d+))")


class Die(NamedTuple):
    sides: int
    sign: int = 1


class Expression(NamedTuple):
    dice: tuple[Die, ...]
    bonus: int = 0

    @property
    def is_total(self) -> bool:
        """With no dice in it, it is a finished total that nothing modifies."""
        return not self.dice


def one_die(sides: int) -> Expression:
    return Expression((Die(sides),))


@lru_cache(maxsize=1024)
def parse(written: str | int) -> Expression:
    text = str(written)
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"Dice can be at most {MOST_CHARACTERS} characters long.")
    compact = "".join(plain_signs(text).lower().split())
    if not compact.startswith(("+", "-")):
        compact = f"+{compact}"
    if _TERM.sub("", compact):
        raise ValueError(f"{quoted(text)} isn’t a number or dice. Try 7 or 2d6+3.")
    dice: list[Die] = []
    bonus = 0
    for sign_text, count, sides, number in _TERM.findall(compact):
        sign = -1 if sign_text == "-" else 1
        if number:
            bonus += sign * int(number)
        else:
            dice += _dice(int(count or 1), 100 if sides == "%" else int(sides), sign, len(dice))
    if abs(bonus) > LARGEST:
        raise ValueError(f"A number can be at most {LARGEST:,}.")
    return Expression(tuple(dice), bonus)


def _dice(count: int, sides: int, sign: int, so_far: int) -> list[Die]:
    if not 1 <= count <= MOST_DICE - so_far:
        raise ValueError(f"Roll from 1 to {MOST_DICE} dice.")
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"A die has from 1 to {MOST_SIDES:,} sides.")
    return [Die(sides, sign)] * count


def read_face(raw: object, sides: int) -> int:
    """The number that a real die shows: `00` on a d100 is 100, and `0` on a d10 is 10."""
    written = raw.strip() if isinstance(raw, str) else printable(raw)
    if (sides, written) in {(100, "00"), (10, "0")}:
        return sides
    face = read_whole(raw)
    if not 1 <= face <= sides:
        raise ValueError(f"A d{sides} has no face {quoted(raw)}. It shows 1 to {sides}.")
    return face


def _read_expression(raw: object) -> str | int:
    written = raw if isinstance(raw, str) else read_whole(raw)
    parse(written)
    return written


def _read_optional_text(raw: object) -> str | None:
    blank = raw is None or (isinstance(raw, str) and not raw.strip())
    return None if blank else str(_read_expression(raw))


DiceOrTotal = Annotated[str | int, BeforeValidator(_read_expression)]
OptionalDice = Annotated[str | None, BeforeValidator(_read_optional_text)]
