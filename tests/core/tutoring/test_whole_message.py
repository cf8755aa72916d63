"""A verdict needs the whole of what a pupil wrote, and the tutor and the marker agree on it."""

import pytest

from quorum.core.marking.answers import judge
from quorum.core.marking.posing import typeset
from quorum.core.marking.rubric import Rubric
from tests.support.turns import last_turn

PRODUCT, SHARE, EQUATION = "What is 6 × 7?", "What is 3/4 of 20?", "Solve 3x + 4 = 19"


def categories(problem, *messages, key=""):
    return [last_turn(problem, key, *messages[: count + 1]).category for count in range(len(messages))]


@pytest.mark.parametrize(
    "message",
    [
        "i got 42 first but changed it to 48",
        "first i got 42, now 48",
        "i got 48 first but changed it to 42",
        "i got 42 and then added 6",
        "i got 42 for the last one",
        "i got 42 but i think thats wrong",
        "i got 42 because i counted but its 48",
    ],
)
def test_a_message_that_says_more_than_its_value_is_not_marked(message):
    assert categories(PRODUCT, message) == ["cannot_verify"]


@pytest.mark.parametrize(
    "message",
    [
        "48 no wait 42",
        "i got 42 by counting in 6s @ answer 42|idea",
        "the answer is 42 not 48",
        "i did 6x7 and got 42 @ working 6 * 7 = 42",
    ],
)
def test_working_reasons_and_corrections_leave_the_answer(message):
    assert categories(PRODUCT, message) == ["correct"]


@pytest.mark.parametrize(
    "message", ["20 divided by 4 is 5", "a quarter of 20 is 5", "a quarter is 5", "half of 20 is 10"]
)
def test_a_true_statement_is_not_called_wrong(message):
    assert categories(SHARE, message)[0] in ("scaffold_progress", "cannot_verify")


def test_working_is_marked_if_it_is_false_or_given_as_the_answer():
    assert categories(PRODUCT, "6x8=42") == ["stuck"]
    assert categories(SHARE, "3/4 of 20 is 5") == ["stuck"]
    assert categories(EQUATION, "19-4=15") == ["scaffold_progress"]
    assert categories(EQUATION, "x=19-4=15") == ["wrong_operation"]
    assert categories("What is -3 + 5?", "3+5=8", "yes") == ["cannot_verify", "wrong_operation"]


@pytest.mark.parametrize(
    ("problem", "key", "given"),
    [
        (PRODUCT, "42", "6 × 7 = 42"),
        (PRODUCT, "42", "42=6x7"),
        ("Find the area", "12 cm^2", "4x3=12"),
        (EQUATION, "5", "x=15/3=5"),
        ("Simplify 12/18", "2/3", "12/18=6/9=2/3"),
        ("Write 0.35 as a percentage", "35%", "0.35=35%"),
        ("What is 17 ÷ 5?", "3.4", "3 remainder 2"),
        ("What is 17 ÷ 5?", "3.4", "17÷5=3r2"),
        ("How long is it?", "90 minutes", "1h30"),
        ("How tall is Sam?", "1.45 m", "1m45"),
        ("What is the cost?", "£3.60", "360p"),
        ("What is the cost?", "£3.60", "360 pence"),
        ("Tom has 12 apples and eats 5. How many are left?", "7", "7 apples"),
        ("Share 50 sweets between 10 children. How many each?", "5", "5 sweets"),
    ],
)
def test_the_tutor_and_the_marker_both_accept(problem, key, given):
    assert judge(Rubric(problem, key), given).outcome == "correct"
    assert categories(problem, given, key=key) == ["correct"]


@pytest.mark.parametrize(
    ("problem", "key", "given", "outcome"),
    [
        ("Simplify 12/18", "2/3", "12/18=6/9", "wrong_form"),
        (EQUATION, "x = 5", "3x=15", "wrong_form"),
        (PRODUCT, "42", "6x7=40+2", "wrong_form"),
        (PRODUCT, "42", "42!", None),
        (PRODUCT, "42", "i dont think its 42", None),
        ("", "90 minutes", "1h 30m", "correct"),
        ("", "90 minutes", "1h20", "incorrect"),
        ("", "£3.60", "3 pounds 60", "correct"),
        ("", "2.5 kg", "2kg500", None),
        ("", "63 inches", "5ft3", None),
        ("", "12 cm", "12cm2", None),
    ],
)
def test_marks(problem, key, given, outcome):
    mark = judge(Rubric(problem, key), given)
    assert (None if mark.doubt else mark.outcome) == outcome


def test_a_worded_problem_keeps_its_punctuation():
    assert typeset("How long from 9:15 to 10:45?") == r"\text{How long from 9:15 to 10:45?}"
