import pytest
from django.db import transaction

from sheets.memory import Memory


def test_the_least_recently_used_goes_when_there_is_no_room():
    memory = Memory(room=6, size_of=len)
    memory.keep("a", "aaa")
    memory.keep("b", "bbb")
    memory.get("a")
    memory.keep("c", "cc")
    assert [memory.get(key) for key in "abc"] == ["aaa", None, "cc"]


def test_work_is_done_once():
    memory, answers = Memory(room=9, size_of=len), iter(["first", "second"])
    assert [memory.recall("key", lambda: next(answers)) for _ in range(2)] == ["first", "first"]


@pytest.mark.django_db(transaction=True)
def test_a_transaction_neither_reads_nor_fills_it():
    memory = Memory(room=99, size_of=len)
    memory.keep("old", "committed")
    with transaction.atomic():
        assert memory.recall("old", lambda: "fresh") == "fresh"
        memory.keep("new", "uncommitted")
    assert (memory.get("old"), memory.get("new")) == ("committed", None)
