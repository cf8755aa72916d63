"""A step, a denial or a part of the story is not an answer, and true working is not wrong."""

import pytest

from quorum.core.marking.answers import judge
from quorum.core.marking.rubric import Rubric
from tests.support.turns import last_turn

COAT = ("A coat costs £40. It is reduced by 15%. What is the sale price?", "£34")
SWEETS = ("Share 20 sweets between 4 children. How many does each get?", "5")
APPLES = ("Tom has 12 apples and eats 5. How many are left?", "7")
BUS = ("There are 40 people on a bus. 15 get off and 7 get on. How many are on the bus now?", "32")
SHARES = ("Share £50 in the ratio 2:3", "£20 and £30")
EQUATION = ("Solve 3x + 4 = 19", "5")


@pytest.mark.parametrize(
    ("question", "given"),
    [
        (("What is 7 - 10?", "-3"), "take away 3"),
        (("Solve x + 4 = 9", "5"), "take away 3"),
        (COAT, "£34 off"),
        (COAT, "the discount is £34"),
        (EQUATION, "anything but 5"),
        *((SHARES, given) for given in ("£20 + £30", "£20/£30", "£20+£30=£50", "£20 - £30")),
        (SWEETS, "5 children"),
        (SWEETS, "5 elephants"),
        (("What is 6 × 7?", "42"), "42 because i guessed 48 is better"),
        (APPLES, "he eats 7"),
        (APPLES, "he ate 7"),
        (BUS, "32 got off"),
    ],
)
def test_neither_the_marker_nor_the_tutor_settles(question, given):
    assert judge(Rubric(*question), given).outcome is None
    assert last_turn(*question, given).category == "cannot_verify"


@pytest.mark.parametrize(
    ("question", "messages", "category"),
    [
        (EQUATION, ["take away 4"], "scaffold_progress"),
        (EQUATION, ["help", "minus 4"], "scaffold_progress"),
        (EQUATION, ["help", "-4"], "scaffold_progress"),
        (EQUATION, ["it cant be 5", "yes"], "acknowledgement"),
        (EQUATION, ["anything but 5", "yes"], "acknowledgement"),
        (("What is 3/4 + 1/8?", ""), ["help", "6/8"], "cannot_verify"),
        (("What is 7 - 10?", ""), ["minus 3"], "correct"),
        (("Solve x^2 = 49", ""), ["plus or minus 7"], "correct"),
        (SWEETS, ["5 sweets"], "correct"),
        (SHARES, ["£25 + £25"], "stuck"),
    ],
)
def test_categories(question, messages, category):
    assert last_turn(*question, *messages).category == category


@pytest.mark.parametrize("value", ["5", "6"])
def test_the_value_to_confirm_is_named_whether_right_or_wrong(value):
    assert last_turn(*EQUATION, f"he said {value}").reply.endswith(f"Is {value} your final answer?")


def test_a_calculation_that_gives_the_answer_has_still_to_be_done():
    assert last_turn(*COAT, "40-6").reply == "Yes, we can work out 40 - 6. What does that come to?"
