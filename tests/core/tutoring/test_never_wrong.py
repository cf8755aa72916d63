"""What has to hold for generated problems, in every state of their lessons."""

import random
from dataclasses import replace
from fractions import Fraction
from math import lcm

import pytest

from quorum.core.tutoring.preparing import first_lesson
from tests.support.turns import last_turn

CREDITED, WRONG = ("correct", "scaffold_progress"), ("close", "wrong_operation", "stuck")


def problems(seed):
    """Each with its value, and true statements about it."""
    pick = random.Random(seed).randint
    a, b, c, x = pick(120, 900), pick(13, 98), pick(3, 9), pick(2, 12)
    p, q = Fraction(pick(1, 2), 3), Fraction(2 * pick(0, 1) + 1, pick(1, 2) * 4)
    common = lcm(p.denominator, q.denominator) * pick(2, 5)
    over_common = [f"the common denominator is {common}", f"{p} = {p * common}/{common}"]
    return [
        (f"What is {a} - {b}?", a - b, [f"{b} + {a - b} = {a}", f"{a} + {b} = {a + b}"]),
        (f"What is {b} × {c}?", b * c, [f"{b + 1} x {c} = {(b + 1) * c}"]),
        (f"What is {b * c} ÷ {c}?", b, [f"10 x {c} = {10 * c}"]),
        (f"What is -{b} - (-{c})?", c - b, [f"{b} - {c} = {b - c}"]),
        (f"What is {p} + {q}?", p + q, over_common),
        (f"What is {c} {p} - {q}?", c + p - q, over_common),
        (f"What is {c} {p} ÷ {q}?", (c + p) / q, [f"{c} {p} = {c + p}"]),
        (f"What is {5 * c}% of {20 * x}?", c * x, [f"10% is {2 * x}"]),
        (f"Solve {c}(x + {b}) = {c * (x + b)}", x, [f"{c * (x + b)}/{c} = {x + b}", f"x + 1 = {x + 1}"]),
    ]


def states(problem):
    """At the start, at each step, and after many wrong attempts."""
    lesson = first_lesson(problem)
    asking = (
        replace(lesson, phase="scaffolding", step=step, position=at) for at, step in enumerate(lesson.steps)
    )
    return [lesson, replace(lesson, attempts=5), *asking]


def turns(problem, messages):
    return [
        (message, last_turn(problem, "", message, lesson=lesson))
        for lesson in states(problem)
        for message in messages
    ]


CASES = [(problem, Fraction(value), truths) for seed in range(2) for problem, value, truths in problems(seed)]
each_problem = pytest.mark.parametrize(("problem", "value", "truths"), CASES, ids=[case[0] for case in CASES])


@each_problem
def test_a_right_answer_is_correct_whatever_step_is_open(problem, value, truths):
    forms = [str(value), f"i think its {value}"]
    if value.denominator > 1:
        forms += [f"{2 * value.numerator}/{2 * value.denominator}"]
        forms += ["{} {}".format(*divmod(value, 1))] if value > 1 else []
    assert [(said, turn.reply) for said, turn in turns(problem, forms) if turn.category != "correct"] == []


@each_problem
def test_the_right_value_unfinished_is_progress_and_is_not_told(problem, value, truths):
    forms = [f"{value + 17} - 17"] + ([f"{value * 11}/11"] if "/" not in problem else [])
    for said, turn in turns(problem, forms):
        assert turn.category == "scaffold_progress", said
        assert turn.reply.endswith("What does that come to?") and not turn.lesson.attempts % 5
        assert str(value) not in turn.reply.replace(".", " ").split()


@each_problem
def test_a_true_statement_is_never_called_wrong(problem, value, truths):
    said = [*truths, problem.removeprefix("What is ").removeprefix("Solve ").rstrip("?")]
    assert [(each, turn.reply) for each, turn in turns(problem, said) if turn.category in WRONG] == []


def test_a_fraction_that_is_not_yet_simplified_is_close_but_never_wrong():
    for count in range(1, 6):
        turn = last_turn("Simplify 12/18", "", *["6/9"] * count)
        assert turn.category == "close" and turn.reply.startswith(("There is more", "You're close"))
