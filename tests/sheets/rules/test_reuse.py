from sheets.rules.reuse import reused


def test_the_very_same_values_are_worked_on_once():
    calls, faces = [], [3, 4]
    total = reused(lambda numbers: calls.append(numbers) or sum(numbers))
    assert [total(faces), total(faces), total([3, 4])] == [7, 7, 7]
    assert len(calls) == 2


def test_a_new_value_never_gets_the_result_of_one_that_is_gone():
    total = reused(sum)
    assert [total([number]) for number in range(100)] == list(range(100))
