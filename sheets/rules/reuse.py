"""One request asks the same thing of the same frozen values many times over."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class _Same:
    """Equal only for the very same objects, which it keeps alive so that their ids stay theirs."""

    def __init__(self, objects: tuple[Any, ...]) -> None:
        self.objects = objects
        self._ids = tuple(map(id, objects))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._ids == other._ids


def reused(work: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Like `lru_cache`, but by identity: hashing a whole sheet costs more than it would save."""

    @lru_cache(maxsize=32)
    def result_for(same: _Same) -> Result:
        return work(*same.objects)

    @wraps(work)
    def reusing(*arguments: *Arguments) -> Result:
        return result_for(_Same(arguments))

    return reusing
