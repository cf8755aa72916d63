"""A verdict needs the whole answer, and no other plausible reading that would change it."""

import pytest

from quorum.core.marking.answers import judge
from quorum.core.marking.posing import typeset
from quorum.core.marking.rubric import Rubric
from tests.support.turns import last_turn

PRODUCT = ("What is 6 × 7?", "42")
APPLES = ("Tom has 12 apples and eats 5. How many are left?", "7")
HEIGHT = ("How tall is Sam?", "1.45 m")
BOOKS = ("Mia buys 4 books at $6 each. How much does she spend?", "$24")
EXPANSION = ("Expand 3(x + 2)", "3x + 6")
CHOICE = ("Which is bigger? A) 1/2 B) 3/4", "B")
PRIME = ("Is 17 prime?", "yes")
_TUTORS = {"correct": "correct", "close": "incorrect", "wrong_operation": "incorrect", "stuck": "incorrect"}


def verdicts(question, given):
    """The marker's and the tutor's. None stands for review, or a question to the pupil."""
    mark, category = judge(Rubric(*question), given), last_turn(*question, given).category
    return None if mark.doubt else mark.outcome, _TUTORS.get(category)


@pytest.mark.parametrize(
    ("question", "given"),
    [
        (PRODUCT, "i got 42 for the last one"),
        (PRODUCT, "my friend got 42"),
        (PRODUCT, "he said 42"),
        (PRODUCT, "i did 6x8 and got 42"),
        (APPLES, "i used to think it was 7"),
        (APPLES, "the old answer was 7"),
        (APPLES, "7 because no wait 8"),
        (APPLES, "i got 7 because i added but its 8"),
        (APPLES, "5+7=12"),
        (APPLES, "7 less"),
        (HEIGHT, "145"),
        (HEIGHT, "i got 145"),
        (BOOKS, "2400"),
        (EXPANSION, "3×+6"),
        (PRIME, "yes because no wait no"),
        (PRIME, "it is prime"),
        (("What is the cost?", "£3.60"), "£3:60"),
        (("Write 7/2 as a mixed number", "3 1/2"), "31/2"),
    ],
)
def test_neither_settles(question, given):
    assert verdicts(question, given) == (None, None)


@pytest.mark.parametrize(
    ("question", "given"),
    [
        (("What is 17 ÷ 5?", "3.4"), "i got 3 remainder 2"),
        (("What is 1/2 + 1/4?", "3/4"), "3\\4"),
        (("Solve x^2 - 5x + 6 = 0", "x = 2 or x = 3"), "x=2 & x=3"),
        (EXPANSION, "3X+6"),
        (APPLES, "Tom has 7 apples left"),
        (BOOKS, "Mia will pay $24"),
        (BOOKS, "Mia spent $24 on books"),
        (("A car goes 120 km in 2 hours. Find its speed.", "60 km/h"), "s=d/t=120/2=60"),
        (CHOICE, "b"),
        (PRIME, "yes because it has 2 factors"),
    ],
)
def test_both_accept(question, given):
    assert verdicts(question, given) == ("correct", "correct")


@pytest.mark.parametrize(
    ("question", "given"),
    [
        (EXPANSION, "3X+2"),
        (EXPANSION, "3x-6"),
        (HEIGHT, "145 m"),
        (HEIGHT, "154"),
        (("How tall is Sam, in metres?", "1.45 m"), "145"),
        (("Convert 1.45 m to cm", "145 cm"), "1.45"),
        (APPLES, "He has 17 left"),
        (CHOICE, "A"),
    ],
)
def test_both_refuse(question, given):
    assert verdicts(question, given) == ("incorrect", "incorrect")


def test_a_worded_problem_keeps_its_signs():
    assert typeset("Is $5 < $6 or is 2^3 > 9 true?") == (
        r"\text{Is }\$\text{5 }\lt \text{ }\$\text{6 or is 2}\hat{\;}\text{3 }\gt \text{ 9 true?}"
    )


@pytest.mark.parametrize(
    ("question", "given", "outcome"),
    [
        (("Write 4500 in standard form", "4.5 × 10^3"), "4500", "wrong_form"),
        (("Write 24 as a product of prime factors", "2^3 × 3"), "4 × 6", "wrong_form"),
        (("Write 24 as a product of prime factors", "2^3 × 3"), "2 × 2 × 2 × 3", "correct"),
        (("Simplify √48", "4√3"), "2√12", "wrong_form"),
    ],
)
def test_a_form_that_the_problem_asks_for_is_required(question, given, outcome):
    assert verdicts(question, given)[0] == outcome
