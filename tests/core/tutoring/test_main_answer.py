import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.task import read_task
from quorum.core.tutoring.answers import judge_main

SPEED = "A car travels 120 km in 2 hours. What is its speed?"


@pytest.mark.parametrize(
    ("problem", "key", "verdicts"),
    [
        ("What is 4 - 4?", "0", {"0": "correct", "-1": "close", "0.1": "stuck", "8": "wrong_operation"}),
        (
            "What is 3 - 13?",
            "",
            {"-10": "correct", "-12": "close", "-12.1": "stuck", "10": "wrong_operation"},
        ),
        (
            "What is 1/4 + 1/2?",
            "",
            {"6/8": "correct", "0.75": "correct", "2/3": "close", "2/6": "wrong_operation"},
        ),
        (
            "What is 85 - 77?",
            "",
            {"9": "close", "12": "wrong_operation", "85 - 77": "cannot_verify", "4 + 4": "scaffold_progress"},
        ),
        ("Simplify 12/18", "", {"2/3": "correct", "6/9": "close", "12/18": "cannot_verify"}),
        (
            "Expand 3(x + 4)",
            "",
            {"12 + 3x": "correct", "3(x + 4)": "cannot_verify", "3x + 4": "wrong_operation"},
        ),
        ("Simplify 3m + 2m", "", {"5m": "correct", "5": "stuck", "3m + 2m": "cannot_verify"}),
        ("Convert 3 km to m", "", {"3000": "correct", "3 km": "cannot_verify", "0.003 m": "wrong_operation"}),
        (
            SPEED,
            "60 km/h",
            {"1 km/min": "correct", "60 m/s": "close", "15 m/s": "close", "240": "stuck"},
        ),
        ("Write 0.25 as a percentage", "", {"25": "correct", "25%": "correct"}),
        ("Solve x^2 = 9", "", {"3 and -3": "correct", "3": "scaffold_progress"}),
        ("What is 10/3?", "3.3", {"3.3": "correct", "10/3": "correct", "3": "close"}),
        ("What is 7 ÷ 2?", "3 r 1", {"3 R 1": "correct", "3.5": "correct"}),
        ("What is the square root of 2?", "", {"1.41": "correct", "1.5": "close"}),
        ("How many legs has a spider?", "The answer is 8.", {"8": "correct", "7": "close"}),
        ("Which is biggest? A) 0.45 B) 0.5", "B", {"B": "correct", "0.5": "correct", "A": "stuck"}),
        ("Name the shape with five sides.", "pentagon", {"a pentagon": "correct", "octagon": "stuck"}),
    ],
)
def test_verdicts(problem, key, verdicts):
    task = read_task(problem, key)
    assert {given: judge_main(task, given).category for given in verdicts} == verdicts


@pytest.mark.parametrize(
    ("problem", "key"),
    [
        ("Subtract 6 from 15", "9"),
        ("How many times does 15 go into 45?", "3"),
        ("7 + _ = 12", "5"),
        ("0.5 + 0.25", "0.75"),
    ],
)
def test_the_core_finds_the_key_of_classroom_wordings(problem, key):
    assert read_task(problem).key == key


@pytest.mark.parametrize(("problem", "key"), [("What is 7 + 5?", "13"), ("What is 1/0?", "")])
def test_a_wrong_key_and_a_problem_with_no_answer_are_refused(problem, key):
    with pytest.raises(CoreError):
        read_task(problem, key)


def test_no_method_is_guessed_from_a_key():
    assert read_task("A hat is $8 and shirts are $15. What do 3 shirts and a hat cost?", "53").tree is None


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(-99, 99), st.sampled_from("+-*"), st.integers(-99, 99), st.integers(-3, 3))
def test_only_the_answer_is_correct(a, head, b, error):
    answer = {"+": a + b, "-": a - b, "*": a * b}[head]
    category = judge_main(read_task(f"What is {a} {head} ({b})?"), str(answer + error)).category
    assert (category == "correct") == (error == 0)
    assert abs(error) != 1 or category in ("close", "wrong_operation")


def test_an_expression_on_the_way_to_the_roots_is_not_called_wrong():
    task = read_task("Solve x^2 - 5x + 6 = 0", "")

    assert judge_main(task, "(x-2)(x-3)").category == "cannot_verify"
    assert judge_main(task, "x = 7").category == "stuck"
