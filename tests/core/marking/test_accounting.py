"""A mark is settled only where every word and letter of the key and the answer is accounted for."""

import pytest

from quorum.core.marking.answers import judge, key_fault
from quorum.core.marking.rubric import Rubric

FORCES = ("Forces of 10 N right and 4 N left act on a box. Find the resultant.", "6 N to the right")
CHANGE = ("A price goes from £50 to £40. Describe the percentage change.", "20% decrease")
TALLER = ("Who is taller, Ann or Bob, and by how much?", "Ann by 3 cm")
TERM = ("Find the nth term of 5, 8, 11, 14", "3n + 2")
LINE = ("Find the equation of the line through (0, 4) and (2, 0)", "y = -2x + 4")
POWER = ("What is the unit of power?", "watt (W)")
VECTOR = ("Which is a vector? A speed B mass C velocity", "C")
CHANCE = ("Find the probability of red.", "1/3")
COST = ("Find the cost of one pen.", "40p")


@pytest.mark.parametrize(
    ("question", "given", "outcome"),
    [
        (FORCES, "6N right", "correct"),
        (FORCES, "14 N to the right", "incorrect"),
        (FORCES, "6N left", None),
        (FORCES, "6 N", None),
        (CHANGE, "a decrease of 20%", "correct"),
        (CHANGE, "20% more", None),
        (TALLER, "Ann, 3cm", "correct"),
        (TALLER, "Bob by 3 cm", None),
        (("Which shop is cheaper, and by how much?", "A by £2"), "£2", None),
        (("Describe the transformation.", "reflection in y = x"), "y=x", None),
        (("Find the longitude.", "30°W"), "30°", None),
        (("Write the ratio of boys to girls.", "3:4"), "3 girls : 4 boys", None),
        (("How many cows has he?", "12 cows"), "12", "correct"),
        (("Is it right-angled? Explain.", "Yes"), "yes because it looks like it", None),
        (TERM, "3xn+2", None),
        (TERM, "5+3(n-1)", "correct"),
        (TERM, "3n-2", "incorrect"),
        (LINE, "2x+y=4", "correct"),
        (LINE, "-2x+4", None),
        (("Differentiate y = (2x+1)^3", "24x^2 + 24x + 6"), "6(2x+1)^2", "correct"),
        (("Expand 6(2x+1)^2", "24x^2 + 24x + 6"), "6(4x^2+4x+1)", "wrong_form"),
        (("Find the next term of 2, 4, 8", "16"), "2^4", None),
        (("Find the force.", "6 N"), "6kgm/s2", "correct"),
        (POWER, "Watts", "correct"),
        (POWER, "J/s", None),
        (POWER, "joules", "incorrect"),
        (VECTOR, "c - velocity", "correct"),
        (VECTOR, "mass", "incorrect"),
        (VECTOR, "C) mass", None),
        (CHANCE, "33%", None),
        (CHANCE, "30%", "incorrect"),
        (COST, "£0.40", "correct"),
        (COST, "£4", "incorrect"),
        (("Work out 3 - 8", "-5"), "(5)", None),
    ],
)
def test_what_is_settled(question, given, outcome):
    mark = judge(Rubric(*question), given)
    assert (None if mark.doubt else mark.outcome) == outcome


def test_a_formula_may_keep_only_its_positive_root():
    assert not key_fault(Rubric("Make r the subject of A = πr^2", "r = √(A/π)"))
