"""Recurring decimals in brackets, the order of unnamed values, and units that are asked for in parts."""

import pytest

from quorum.core.exact import answer_exactly
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options

SAME, FORM, UNSURE = "equivalent", "wrong_form", "cannot_verify"
SHARES = "Ann and Tom share £50 in the ratio 2:3. How much do Ann and Tom each get?"
TIME = "How long, in hours and minutes?"


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("Write 0.1(6) as a fraction", "1/6"),
        ("Convert 0.41(6) to a fraction", "5/12"),
        ("Write the recurring decimal 0.2(7) as a fraction", "5/18"),
        ("Write the recurring decimal 0.27 as a fraction", None),
        ("Work out 0.1(6) + 1", None),
        ("Solve 0.1(6)x = 1", None),
        ("Work out 4.9(2)^2", "19.6"),
    ],
)
def test_digits_in_brackets_are_not_multiplied_in_silence(question, text):
    found = answer_exactly(question)
    assert (found and found.answers[0].text) == text


@pytest.mark.parametrize(
    ("key", "given", "problem", "status"),
    [
        ("0.1(6)", "0.6", "Write 1/6 as a recurring decimal", "different"),
        ("1/6", "0.1(6)", "Write 1/6 as a decimal", SAME),
        ("3/5", "0.1(6)", "", UNSURE),
        ("£20, £30", "£30 and £20", SHARES, UNSURE),
        ("£20, £30", "£20 and £30", SHARES, SAME),
        ("£20, £30", "£30 or £20", SHARES, UNSURE),
        ("£20, £30", "£30, £20", "", UNSURE),
        ("3, 2", "2, 3", "Solve x + y = 5 and x - y = 1", UNSURE),
        ("4, 7", "7, 4", "Find the mean and median.", UNSURE),
        ("6, 36", "36, 6", "Find the HCF and LCM of the numbers 12 and 18.", UNSURE),
        ("5, 6", "6, 5", "Find the sum and product of the roots.", UNSURE),
        ("4, 7", "7, 4", "Find the values of a and b.", UNSURE),
        ("(1, 2), (3, 4)", "(3, 4), (1, 2)", "Find the points A and B.", UNSURE),
        ("17, 21", "21, 17", "Find the next two numbers in the sequence 5, 9, 13", UNSURE),
        ("2, 3", "3, 2", "Solve x² - 5x + 6 = 0", SAME),
        ("1, 2, 4", "4, 2, 1", "List the factors of 4.", SAME),
        ("3 m, 5 s", "5 s, 3 m", "Find the distance and the time.", SAME),
        ("3 h 20 min", "3.33 hours", TIME, FORM),
        ("3 h 20 min", "200 minutes", TIME, FORM),
        ("3 h 20 min", "3.33", TIME, FORM),
        ("3 h 20 min", "2 h 80 min", TIME, FORM),
        ("3 h 20 min", "3 hours and 20 minutes", TIME, SAME),
        ("3 h 20 min", "3hrs 20mins", TIME, SAME),
        ("3 h 20 min", "200 minutes = 3 h 20 min", TIME, SAME),
        ("3 h 20 min", "200 minutes", "How long?", SAME),
        ("3 hours", "3 h 0 min", TIME, SAME),
        ("45 min", "0.75 h", TIME, FORM),
        ("5 ft 3 in", "63 in", "Give the height in feet and inches.", FORM),
        ("5 ft 3 in", "5'3\"", "Give the height in feet and inches.", SAME),
        ("2 kg 300 g", "2.3 kg", "Give your answer in kg and g.", FORM),
        ("2 kg 300 g", "2kg 300g", "Give your answer in kg and g.", SAME),
        ("30°15'", "30.25°", "Give the angle in degrees and minutes.", FORM),
        ("1 h 2 min 5 s", "62 min 5 s", "How long, in hours, minutes and seconds?", FORM),
    ],
)
def test_the_problem_settles_the_reading(key, given, problem, status):
    assert compare(key, given, options=Options(problem=problem)).status == status
