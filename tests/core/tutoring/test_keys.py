"""Where the core has the answer, a key is either that answer or is reported, and the steps suit a child."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from quorum.core.tutoring.answers import judge_main
from quorum.core.tutoring.assessment import judge, merged
from quorum.core.tutoring.lesson import Claim, Features
from quorum.core.tutoring.moves import next_move
from quorum.core.tutoring.preparing import first_lesson, solved_lesson, task_for
from quorum.core.tutoring.recipes import Findings, Line, Recipe

COACHES = "A coach holds 48 children. 150 children are going on a trip. How many coaches are needed?"


def generated(seed):
    """A problem, and its answer as Python works it out."""
    rng = random.Random(seed)
    a, b, c = (rng.randint(2, 9) for _ in range(3))
    p, q = (Fraction(rng.randint(1, bottom - 1), bottom) for bottom in rng.sample(range(2, 10), 2))
    return [
        (f"What is {p} + {q}?", p + q),
        (f"What is {a} {p} - {q}?", a + p - q),
        (f"What is {a} {p} ÷ {q}?", (a + p) / q),
        (f"What is {a * b + 1} ÷ {b}?", Fraction(a * b + 1, b)),
        (f"What is {5 * a}% of {10 * b}?", Fraction(a * b, 2)),
        (f"What is 0.{a} × 0.{b}?", Fraction(a * b, 100)),
        (f"Solve {a}x + {b} = {b + c + 10}", Fraction(c + 10, a)),
    ][seed % 7]


def forms(value):
    found = [str(value), f"{2 * value.numerator}/{2 * value.denominator}"]
    if value > 1 and value.denominator > 1:
        found.append("{} {}".format(*divmod(value, 1)))
    return [*found, f"{float(value):.7g}"]


def near_misses(value):
    """None has the three figures of a fair rounding."""
    whole = round(value)
    keys = [str(whole), str(whole + 1), f"{2 * whole}/2", f"{float(value):.2g}", str(value + Fraction(1, 12))]
    return [key for key in (*keys, f"{-value}") if Fraction(key) != value]


def category(problem, lesson, given):
    return judge_main(task_for(problem, lesson), given).category


@pytest.mark.parametrize("seed", range(42))
def test_only_the_right_key_is_taken_in_silence(seed):
    problem, value = generated(seed)
    plain = first_lesson(problem)

    for key in forms(value):
        lesson = first_lesson(problem, key)
        assert not lesson.material.dispute, key
        assert (
            category(problem, lesson, str(value)) == category(problem, lesson, forms(value)[-1]) == "correct"
        )
    for key in near_misses(value):
        lesson = first_lesson(problem, key)
        assert key in lesson.material.dispute
        assert replace(lesson, material=replace(lesson.material, set_key="", dispute="")) == plain
        assert category(problem, lesson, key) != "correct"


@pytest.mark.parametrize(
    ("problem", "key", "is_right"),
    [
        ("What is 37 ÷ 5?", "7 R2", True),
        ("What is 37 ÷ 5?", "7 R3", False),
        ("What is £10 ÷ 3?", "£3.33", True),
        ("What is £10 ÷ 3?", "£3", False),
        ("What is $6.99 ÷ 36?", "$0.19", True),
        ("What is sqrt(2)?", "1.41", True),
        ("What is sqrt(2)?", "1.4", False),
        ("What is 10 ÷ 3 to 1 decimal place?", "3.3", True),
        ("What is 10 ÷ 3 to 1 decimal place?", "3", False),
        ("Simplify 6 × 6^9", "6^10", True),
        ("Solve 4x + 7y = 9 for y", "y = (9 - 4x)/7", True),
        ("What is 72 + 89?", "72 + 89 = 161", True),
        ("Simplify 12/18", "6/9", False),
        ("What is 7 + 5?", "see the board", False),
        ("Solve x^2 = 9", "3", False),
    ],
)
def test_remainders_pennies_and_asked_forms(problem, key, is_right):
    lesson = first_lesson(problem, key)
    assert bool(lesson.material.dispute) != is_right
    assert category(problem, lesson, first_lesson(problem).material.key) == "correct"


def test_a_key_that_is_being_checked_is_neither_marked_against_nor_taught():
    lesson = first_lesson(COACHES, "3")
    lesson = replace(lesson, material=replace(lesson.material, is_being_checked=True))
    task, said = task_for(COACHES, lesson), []
    for claim in (Claim("answer", "4"), *[Claim("help")] * 15):
        judgement = merged(lesson, [claim], judge(task, lesson, [claim], claim.text), claim.text)
        lesson, move = next_move(task, lesson, Features(claim.kind, claims=(claim,)), judgement, claim.text)
        said.append(move.remarks)

    assert "not the answer that was set" in said[0][0]
    assert (lesson.attempts, lesson.taught) == (0, False)


@pytest.mark.parametrize(
    ("problem", "answers"),
    [
        ("Increase 60 by 15%", ["6", "3", "9"]),
        ("What is 35% of 80?", ["8", "24", "4"]),
        ("What is 2 1/2 ÷ 3/4?", ["5", "4/3", "20", "6"]),
        ("What is 2/5 of 35?", ["7"]),
        ("What is 3 × 2/5?", ["6"]),
        ("What is 37 ÷ 5?", ["7", "2"]),
        ("Convert 2.5 hours to minutes", ["60", "multiplying"]),
        ("Solve x^2 - 5x + 6 = 0", ["6", "-5", "-2, -3"]),
    ],
)
def test_the_steps_are_those_of_a_classroom(problem, answers):
    assert [step.answer for step in first_lesson(problem).steps] == answers


@pytest.mark.parametrize(("formula", "result"), [("b/a", "3.125"), ("ceil(b/a)", "4")])
def test_rounding_to_whole_things_is_a_step(formula, result):
    lines = (Line("a", value="48"), Line("b", value="150"), Line("n", formula=formula))
    recipe = Recipe(lines, ("n",), result, result, is_confirmed=True).with_rounding("4")
    lesson = solved_lesson(COACHES, "4", Findings("4", "4", (recipe,)))

    assert [step.answer for step in lesson.steps] == ["3.125", "up"]
    assert lesson.material.closing[0].found == "3.125 rounded up is 4"
