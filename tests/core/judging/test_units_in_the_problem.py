import pytest

from quorum import compare


@pytest.mark.parametrize("aside", ["(g=9.80m/s^2)", "(g = 9.8 m/s²)", "(3 m/s)", "(k = 200 N/m)"])
def test_a_unit_in_brackets_is_no_variable(aside):
    problem = f"A pendulum {aside} is moved. Find the acceleration."

    assert compare("9.82 m/s^2", "982 cm/s^2", problem=problem).status == "equivalent"
