import pytest

from quorum.core.exact import answer_exactly


def test_a_root_with_no_closed_form_is_one_decimal():
    [answer] = answer_exactly("Solve z²/∛(z - 3) ≥ 121/2").answers

    assert answer.text == "3 < z ≤ 3.00331 or z ≥ 11"


@pytest.mark.parametrize("function", ["4^y/e^(y^2 + 2)", "3^y/(y + 1)", "2^y/e^(y^2)", "y^2/5^y"])
def test_no_power_is_drawn_into_a_logarithm(function):
    [answer] = answer_exactly(f"Find the derivative of {function} with respect to y.").answers

    assert all("y" not in each.partition(")")[0] for each in answer.text.split("ln(")[1:]), answer.text
