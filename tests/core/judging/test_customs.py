"""Right values that a teacher would not accept as written, and their neighbours that are fine."""

import pytest

from quorum.core.exact import answer_exactly
from quorum.core.judging.check import check
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options

LINE = "Find the equation of the line through (0, 3) with gradient 2"


@pytest.mark.parametrize(
    ("key", "given", "problem", "status"),
    [
        ("6√2", "8.49", "Simplify √72", "wrong_form"),
        ("6√2", "8.49", "Without a calculator, simplify √72", "wrong_form"),
        ("√2/2", "0.707", "Rationalise the denominator of 1/√2", "wrong_form"),
        ("2/3", "0.667", "Simplify 8/12", "wrong_form"),
        ("2/3", "0.667", "Simplify 8/12, giving a decimal to 3 s.f.", "equivalent"),
        ("300 K", "27 °C", "Give your answer in kelvin", "wrong_form"),
        ("27 °C", "300 K", "Find the temperature in degrees Celsius.", "wrong_form"),
        ("10 K", "10 °C", "Find the rise in temperature, in kelvin.", "equivalent"),
        ("3000 J", "3 kJ", "Find the energy in joules.", "wrong_form"),
        ("y = 2x + 3", "2x + 3", LINE, "wrong_form"),
        ("y = 2x + 3", "So the line is y = 2x + 3.", LINE, "equivalent"),
        ("y = 2x + 3", r"$y = \boxed{2x + 3}$", LINE, "equivalent"),
        ("x = 2", "2", "Write down the equation of the line of symmetry of y = (x - 2)²", "wrong_form"),
        ("x = 2", "2", "Solve the equation 3x = 6", "equivalent"),
        ("045°", "45°", "Write down the three-figure bearing of B from A", "wrong_form"),
        ("12 N m", "12 J", "Find the moment", "wrong_form"),
        ("12 J", "12 N m", "Find the work done", "equivalent"),
        ("50 Hz", "50 Bq", "", "wrong_form"),
        (r"-\frac{5}{14}", "-5/14", "Work out -5/7 × 1/2, and give it with a positive base", "equivalent"),
        ("2/3", "4/6", "Add, and write the answer in simplified form: 1/6 + 1/2", "wrong_form"),
        ("5", "A fraction of the total is 5", "", "cannot_verify"),
        ("5 m/s", "The speed in the discarded attempt is 5 m/s", "", "cannot_verify"),
        ("5 m/s", "The speed of the car is 5 m/s", "", "equivalent"),
    ],
)
def test_an_answer_is_held_to_what_is_asked(key, given, problem, status):
    assert compare(key, given, options=Options(problem=problem)).status == status


@pytest.mark.parametrize(
    ("statement", "correction"),
    [
        ("3.996 = 4.0 to 2 d.p.", "3.996 = 4.00 (to 2 d.p.)"),
        ("3.996 = 4 to 2 d.p.", "3.996 = 4.00 (to 2 d.p.)"),
        ("0.04972 = 0.05 (2 s.f.)", "0.04972 = 0.050 (to 2 s.f.)"),
        ("2.5 = 2.50 to 1 d.p.", "2.5 = 2.5 (to 1 d.p.)"),
        ("9.996 = 10.00 (3 s.f.)", "9.996 = 10.0 (to 3 s.f.)"),
        ("3/4 ÷ 2/5 = 3", "3/4 ÷ (2/5) = 1.875"),
    ],
)
def test_a_false_statement_is_put_right_with_a_true_one(statement, correction):
    assert check(statement).correction == correction
    assert check(correction).status == "verified_true"


@pytest.mark.parametrize("statement", ["0.0000000312 = 3e-8 (1 s.f.)", "12/3 = 4 (3 s.f.)"])
def test_no_zeros_are_needed_where_none_were_rounded_to(statement):
    assert check(statement).status == "verified_true"


def test_a_base_of_one_decides_a_power_however_large_the_exponent():
    assert answer_exactly("1^(2^235423523)").answers[0].text == "1"
