"""Two people type in the same notes at once, and both changes are kept."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

# Comparing is done under the write lock, so longer texts are cut more coarsely.
MOST_TOKENS = 1000
_WORDS, _LINES, _WHOLE = r"\w+|\W", r".*\n|.+", r"(?s).+"


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def woven(*, was: str, mine: str, theirs: str) -> str:
    """Both began from `was`. In one place both texts stay, and the very same change counts once."""
    # A browser's field has one kind of line end, and imported notes may have another.
    was, mine, theirs = (re.sub("\r\n?", "\n", text) for text in (was, mine, theirs))
    if theirs == was:
        return mine
    splices = dict.fromkeys((*_splices(was, mine), *_splices(was, theirs)))
    parts: list[str] = []
    reached = 0
    # On a tie mine goes first, so that what I type next follows on from it.
    for splice in sorted(splices, key=lambda splice: splice.start):
        parts += was[reached : splice.start], splice.text
        reached = max(reached, splice.end)
    return "".join(parts) + was[reached:]


def _splices(was: str, now: str) -> Iterator[_Splice]:
    whole = _narrowed(was, now)
    for pattern in (_WORDS, _LINES, _WHOLE):
        old, new = (
            re.findall(pattern, was[whole.start : whole.end]),
            re.findall(pattern, whole.text),
        )
        if max(len(old), len(new)) <= MOST_TOKENS:
            break
    places = list(accumulate(map(len, old), initial=whole.start))
    for kind, first, last, *fresh in SequenceMatcher(str.isspace, old, new).get_opcodes():
        if kind != "equal":
            yield _Splice(places[first], places[last], "".join(new[slice(*fresh)]))


def _narrowed(was: str, now: str) -> _Splice:
    """From the first difference to the last."""
    start = _shared_length(was, now)
    kept = _shared_length(was[start:][::-1], now[start:][::-1])
    return _Splice(start, len(was) - kept, now[start : len(now) - kept])


def _shared_length(one: str, other: str) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
