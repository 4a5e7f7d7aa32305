import pytest
from django.core.exceptions import ImproperlyConfigured

from config.environment import switch


@pytest.mark.parametrize(
    ("value", "is_on"), [("1", True), ("True", True), ("0", False), ("", False)]
)
def test_a_switch_is_on_or_off(monkeypatch, value, is_on):
    monkeypatch.setenv("GAMBESON_INVITE_ONLY", value)
    assert switch("GAMBESON_INVITE_ONLY") is is_on


def test_a_misspelt_switch_is_not_taken_for_off(monkeypatch):
    monkeypatch.setenv("GAMBESON_INVITE_ONLY", "ture")
    with pytest.raises(ImproperlyConfigured, match="GAMBESON_INVITE_ONLY is 'ture'"):
        switch("GAMBESON_INVITE_ONLY")
