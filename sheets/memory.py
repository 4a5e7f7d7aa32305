"""A process's memory of work that it has done, bounded by size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from django.db import connection

Kept = TypeVar("Kept")


class Memory(Generic[Kept]):
    """When it is full, the least recently used goes first."""

    def __init__(self, room: int, size_of: Callable[[Kept], int]) -> None:
        self._room = room
        self._size_of = size_of
        self._kept: OrderedDict[Hashable, Kept] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Kept | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def keep(self, key: Hashable, value: Kept) -> Kept:
        with self._lock:
            if key in self._kept:
                self._room += self._size_of(self._kept.pop(key))
            self._kept[key] = value
            self._room -= self._size_of(value)
            while self._room < 0:
                self._room += self._size_of(self._kept.popitem(last=False)[1])
        return value

    def recall(self, key: Hashable, work: Callable[[], Kept]) -> Kept:
        kept = self.get(key)
        return self.keep(key, work()) if kept is None else kept


class RevisionMemory(Generic[Kept]):
    """It keeps one version of each thing, and gives it only to whoever names that version.

    A transaction never fills it, and reads it only while it has written nothing: rows there may
    be ahead of their revision, or be rolled back.
    """

    def __init__(self, room: int, size_of: Callable[[Kept], int]) -> None:
        self._memory = Memory[tuple[Hashable, Kept]](room, lambda kept: size_of(kept[1]))

    def get(
        self, key: Hashable, version: Hashable, *, nothing_written: bool = False
    ) -> Kept | None:
        if connection.in_atomic_block and not nothing_written:
            return None
        kept = self._memory.get(key)
        return kept[1] if kept and kept[0] == version else None

    def keep(self, key: Hashable, version: Hashable, value: Kept) -> Kept:
        if not connection.in_atomic_block:
            self._memory.keep(key, (version, value))
        return value
