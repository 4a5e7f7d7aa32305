"""Two people type in the same notes at once, and neither loses a word."""

import re
from typing import NamedTuple


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def woven(*, was: str, mine: str, theirs: str) -> str:
    """Both began from `was`. Where they changed the same place, both texts stay."""
    # A browser's field has one kind of line end, and imported notes may have another.
    was, mine, theirs = (re.sub("\r\n?", "\n", text) for text in (was, mine, theirs))
    if theirs in (was, mine):
        return mine
    # On a tie mine goes first, so that what I type next follows on from it.
    first, second = sorted((_splice(was, mine), _splice(was, theirs)), key=lambda s: s.start)
    between, rest = was[first.end : second.start], was[max(first.end, second.end) :]
    return was[: first.start] + first.text + between + second.text + rest


def _splice(was: str, now: str) -> _Splice:
    start = _shared_length(was, now)
    kept = _shared_length(was[start:][::-1], now[start:][::-1])
    return _Splice(start, len(was) - kept, now[start : len(now) - kept])


def _shared_length(one: str, other: str) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
