import pytest
from django.db import transaction
from django.template import Context, Template

from sheets.memory import Memory, RevisionMemory
from tests.factories import MembershipFactory, SavedSheetFactory
from tests.live_page import LivePage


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
    memory = RevisionMemory(room=99, size_of=len)
    memory.keep("old", "committed")
    with transaction.atomic():
        assert memory.recall("old", lambda: "fresh") == "fresh"
        memory.keep("new", "uncommitted")
    assert (memory.get("old"), memory.get("new")) == ("committed", None)


def test_a_remembered_block_follows_its_values_and_sees_no_others():
    block = Template(
        "{% load remembering %}{% remembered n=row %}{{ n.hp }}{{ secret }}{% endremembered %}"
    )
    shown = [block.render(Context({"row": {"hp": hp}, "secret": "!"})) for hp in (30, 22, 30)]
    assert shown == ["30", "22", "30"]


@pytest.mark.django_db(transaction=True)
class TestAPageRenderedBefore:
    def test_it_costs_only_the_queries_that_check_access(self, django_assert_num_queries):
        page = LivePage.of()
        first = page.get().text
        with django_assert_num_queries(3):
            assert page.get().text == first

    def test_it_follows_a_change(self):
        page = LivePage.of()
        page.get()
        page.do("edit", name="Wren")
        assert 'value="Wren"' in page.get().text

    def test_it_is_never_shown_to_another_viewer(self):
        gm = MembershipFactory(is_gm=True)
        player = MembershipFactory(campaign=gm.campaign)
        record = SavedSheetFactory(owner=player.user, campaign=gm.campaign)
        gms_page = LivePage(record, gm.user)
        gms_page.do("secret", gm_notes="A spy.")
        assert "A spy." in gms_page.get().text
        assert "A spy." not in LivePage(record).get().text
