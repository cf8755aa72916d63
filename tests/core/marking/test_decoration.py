"""What decorates an answer, or stands in for a sign, never costs its mark."""

import pytest

from quorum.core.marking.answers import judge, key_fault
from quorum.core.marking.rubric import Rubric
from quorum.schemas.decision import KeyChange

MONEY = Rubric("Work out 15% of £240", "£36")
ORDER = Rubric("Put in order, smallest first: 0.4, 1/3, 35%", "1/3, 35%, 0.4")
SQUARE = Rubric("Complete the square: x^2 + 6x + 2", "(x + 3)^2 - 7")
KELVIN = Rubric("Convert 27 °C to kelvin.", "300 K")
SHARES = Rubric("Share 56 in the ratio 3:5", "Tom 21, Mia 35")
FORCE = Rubric("State Newton's second law", "F = ma")


@pytest.mark.parametrize("given", ["£36!", "36!!", "*36*", "36 :)", "36?", '"36"', "- 36", "36 <3", "_36_"])
def test_a_decorated_answer_is_proposed_as_correct(given):
    assert judge(MONEY, given).outcome == "correct"


@pytest.mark.parametrize(
    ("rubric", "given", "settled"),
    [
        (MONEY, "£35!", "incorrect"),
        (MONEY, "-36", "incorrect"),
        (ORDER, "0.33, 0.35, 0.4", None),
        (ORDER, "33.3, 35, 40", None),
        (ORDER, "0.4, 0.35, 0.33", "incorrect"),
        (SQUARE, "(x+3)2-7", None),
        (SQUARE, "(x+3)^2-9+2", None),
        (SQUARE, "(x+3)^2+7", "incorrect"),
        (Rubric("Solve 5x - 3 = 2x + 9", "x = 4"), "x=12/3", None),
        (Rubric("Evaluate 27^(-2/3)", "1/9"), "0.111", None),
        (Rubric("Write 45000 in standard form", "4.5 × 10^4"), "4.5*10*4", None),
        (Rubric("Find the area", "24 cm²"), "24²", None),
        (Rubric("Write 0.35 as a percentage", "35%"), "35°", None),
        (Rubric("Write 0.35 as a percentage", "35%"), "35 percent", "correct"),
        (Rubric("Write 0.35 as a percentage", "35%"), "35", "correct"),
        (KELVIN, "300.15 K", None),
        (KELVIN, "246 K", "incorrect"),
        (SHARES, "mia gets 35 tom gets 21", "correct"),
        (SHARES, "Tom 35, Mia 21", None),
        (FORCE, "f = m x a", "correct"),
        (FORCE, "f=m/a", "incorrect"),
    ],
)
def test_what_is_settled(rubric, given, settled):
    judged = judge(rubric, given)

    assert (None if judged.doubt else judged.outcome) == settled


def test_a_key_may_take_freezing_as_273_kelvin():
    assert not key_fault(KELVIN)
    assert key_fault(Rubric(KELVIN.problem, "246 K"))


def test_a_key_change_takes_the_name_of_the_unit_column():
    assert KeyChange.model_validate({"number": "3", "unit": "yes"}).needs_unit is True
