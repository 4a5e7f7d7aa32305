import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.rules.weaving import woven


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("Old rope. A key.", "Old rope.", "Old rope. A key."),
        ("Old rope. A key.", "Old rope. A key.", "Old rope. A key."),
        ("Old rope.", "Old rope! Cut.", "Old rope! Cut."),
        ("Old rope. A key.", "New rope.", "New rope. A key."),
        ("Old rope. A key.", "Old rope. Owes 5.", "Old rope. A key. Owes 5."),
        ("Old chain.", "Old belt.", "Old chainbelt."),
        ("Old, wet rope.", "", ", wet"),
    ],
)
def test_both_changes_to_old_rope_are_kept(mine, theirs, both):
    assert woven(was="Old rope.", mine=mine, theirs=theirs) == both


@given(st.text("ab ", max_size=8), st.integers(0, 8), st.integers(0, 8))
def test_two_insertions_lose_nothing_wherever_they_fall(was, here, there):
    mine, theirs = was[:here] + "KEY" + was[here:], was[:there] + "GOLD" + was[there:]
    both = woven(was=was, mine=mine, theirs=theirs)
    assert (both.replace("GOLD", ""), both.replace("KEY", "")) == (mine, theirs)


def test_other_line_ends_are_nobodys_change():
    assert woven(was="a\nb\nc", mine="a\nB\nc", theirs="a\r\nb\r\nc") == "a\nB\nc"


@pytest.mark.parametrize(
    ("mine", "both"),
    [
        ("Rope.\nTorch.\nChalk.", "Long Rope.\nTorch.\nChalk. x2"),
        ("Rope.\nChalk.", "Long Rope.\nChalk. x2"),
        ("A Rope.\nLantern.\nChalk!", "A Long Rope.\nLantern.\nChalk! x2"),
    ],
)
def test_changes_at_both_ends_leave_the_middle_to_the_other_person(mine, both):
    theirs = "Long Rope.\nLantern.\nChalk. x2"
    assert woven(was="Rope.\nLantern.\nChalk.", mine=mine, theirs=theirs) == both


def test_long_notes_are_woven_line_by_line():
    was = "".join(f"Day {day}: rain and mud.\n" for day in range(500))
    mine = was.replace("Day 250: rain", "Day 250: snow")
    assert woven(was=was, mine=mine, theirs=f"Log\n{was}End") == f"Log\n{mine}End"


@given(st.text("ab \n.", max_size=20), st.text("ab \n.", max_size=20))
def test_a_change_that_only_one_made_is_kept_exactly(was, now):
    assert woven(was=was, mine=was, theirs=now) == woven(was=was, mine=now, theirs=now) == now
