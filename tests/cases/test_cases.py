import pytest

from combat.rules.request import answer
from sheets.rules.refusal import Refused
from tests.cases.matching import cut_to, worked_cases


@pytest.mark.parametrize("case", worked_cases(), ids=lambda case: case["case"])
@pytest.mark.parametrize("roller", [lambda sides: 1, lambda sides: sides], ids=["low", "high"])
def test_a_worked_case_holds_whatever_the_product_rolls(case, roller):
    try:
        given = answer(case["request"], roller)
    except Refused as refusal:
        given = {"error": str(refusal)}
    assert cut_to(case["expect"], given) == case["expect"]


@pytest.mark.parametrize(
    ("expected", "given"),
    [
        ({"damage": 7}, {"damage": 8}),
        ({"location": None}, {"damage": 8}),
        ({"dice": {}}, {"dice": {"wear": 1}}),
        ({"gear": [{"worn": True}]}, {"gear": []}),
        ({"error": "aim"}, {"error": "damage: This is required."}),
    ],
)
def test_the_matcher_notices_a_wrong_answer(expected, given):
    assert cut_to(expected, given) != expected
