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
