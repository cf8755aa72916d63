import pytest

from quorum import check, compare

RADIUS = "A circle has diameter 10 cm. Find the radius."


@pytest.mark.parametrize(
    "name",
    [
        "the diameter is",
        "the circumference is",
        "its square is",
        "half the radius is",
        "twice the answer is",
        "d =",
    ],
)
def test_a_box_that_is_called_something_else_is_not_the_answer(name):
    assert compare("5", rf"10/2 = 5. So {name} $\boxed{{5}}$.", problem=RADIUS).status == "cannot_verify"


@pytest.mark.parametrize(
    "name", ["the radius is", "the radius of the circle is", "the answer is", "r =", "we get"]
)
def test_a_box_that_is_called_what_is_asked_is(name):
    assert compare("5", rf"10/2 = 5. So {name} $\boxed{{5}}$.", problem=RADIUS).status == "equivalent"


def test_a_total_of_other_things_is_not_called_false():
    assert check("2 cars + 3 bikes = 14 wheels").status == "cannot_verify"
    assert check("6 boys + 4 girls = 11 children").status == "verified_false"
