"""Exact figures, rounded for reading."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import groupby

from combat.rules.odds.figures import Basis

MOST_FACES = 20


def percent(chance: Fraction, places: int = 0) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    ways, of, scale = chance.numerator, chance.denominator, 10**places
    rounded = (200 * scale * ways + of) // (2 * of)
    if ways in (0, of):
        return f"{100 * ways}%"
    within = max(1, min(rounded, 100 * scale - 1))
    sign = "<" if rounded < within else ">" if rounded > within else ""
    return f"{sign}{within / scale:.{places}f}%"


def average(amount: Fraction) -> str:
    if 0 < 20 * amount < 1:
        return "<0.1"
    return f"{whole(amount):,}" if amount >= 100 else f"{whole(10 * amount) / 10:.1f}"


def whole(amount: Fraction) -> int:
    """A half rounds up, where `round` would go to the even number."""
    return (2 * amount + 1) // 2


def runs_of(faces: Mapping[int, str], outcome: str) -> str:
    """The faces with that outcome, as "9–12"."""
    grouped = groupby(sorted(faces), key=faces.__getitem__)
    runs = (list(run) for result, run in grouped if result == outcome)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def one_of_each_mark(bases: Iterable[Basis], *figures: str) -> list[Basis]:
    """Enough of the bases of those figures, or of all, to show each kind of mark once."""
    counting = [basis for basis in bases if not figures or basis.figure in figures]
    return list({basis.mark: basis for basis in reversed(counting)}.values())
