"""An exact problem is put, and explained, as a teacher would."""

import pytest

from quorum.core.exercises.task import read_task
from quorum.core.tutoring.preparing import first_lesson
from tests.support.turns import last_turn


@pytest.mark.parametrize(
    ("problem", "question"),
    [
        ("Increase 80 by 15%", "What do you get when you increase 80 by 15%?"),
        ("3/7 as a percent", "What is 3/7 as a percent?"),
        ("Find the LCM of 55 and 88", "What is the lowest common multiple of 55 and 88?"),
        ("Write 84 as a product of prime factors", "What is 84 as a product of primes?"),
        ("Ann has 9 pens. If she loses 2, how many are left?", "If she loses 2, how many are left?"),
    ],
)
def test_the_problem_is_asked_again_in_its_own_terms(problem, question):
    assert read_task(problem).question == question


@pytest.mark.parametrize(
    ("problem", "key", "answers"),
    [
        ("Write 84 as a product of primes", "", ["2", "42", "2", "21"]),
        ("Find the LCM of 4 and 6", "", ["8"]),
        ("What is 3812 ÷ 8?", "476 r 4", ["3200", "612", "560", "52"]),
        ("Convert 23/7 to a mixed number", "", ["3"]),
        ("Simplify 6*6^9", "6^10", ["adding"]),
        ("Simplify (4+6)/(11-2)", "", ["10", "9"]),
    ],
)
def test_each_step_has_a_plain_answer(problem, key, answers):
    assert [step.answer for step in first_lesson(problem, key).steps] == answers


def test_no_order_is_taught_where_either_will_do():
    assert not any(step.options for step in first_lesson("What is 12 ÷ 3 + 5 × 2?").steps)
    assert "left to right" in first_lesson("What is 12 - 5 + 3?").steps[0].found


@pytest.mark.parametrize(
    ("problem", "messages", "said"),
    [
        ("Solve 2x + 3 = 11", ["2x=8", "x=6", "why"], "letter in 2x"),
        ("Solve 5x - 7 = 2x + 11", ["x=15", "why is that wrong @ why"], "put yours in"),
        ("What is 0.3 × 0.2?", ["why is it smaller @ why"], "divide by 100"),
        ("Expand (x+3)(x-5)", ["idk", "why"], "(x + 3)(x - 5)"),
    ],
)
def test_why_is_about_what_is_in_hand(problem, messages, said):
    assert said in last_turn(problem, "", *messages).reply
