"""A slip is not credited because its value happens to be one of the solution's."""

import random
from dataclasses import replace

import pytest

from quorum.core.tutoring.preparing import first_lesson
from tests.support.turns import last_turn

CREDITED = ("correct", "scaffold_progress")
CHANGE = (
    "Mia buys 4 notebooks at £1.50 each and a pen for £2. She pays with £10. How much change does she get?"
)


def problems(seed):
    """Each with slips that are wrong whatever was asked."""
    pick = random.Random(seed)
    a, b, x = pick.choice([3, 4, 6]), pick.choice([7, 11, 13]), pick.choice([5, 9, 17])
    c, big = a * x, pick.randint(21, 29)
    by_a = [f"x={c}-{a}", f"x={c}+{a}", f"x={c}*{a}", f"x={a}/{c}", f"{c}-{a}={c - a}", f"{c}-{a}"]
    return [
        (f"Solve {a}x = {c}", [*by_a, f"x=-{x}"]),
        (f"Solve {a}x + {b} = {c + b}", [*by_a, f"x={c}", f"x={c + b}-{b}", f"{a}x={c + 2 * b}"]),
        (f"Solve {a + 2}x - {b} = 2x + {c - b}", [*by_a, f"x={c}", f"{a + 4}x={c}"]),
        (f"Solve x + {b} = {x + b}", [f"x={b}-{x + b}", f"{b}-{x + b}=-{x}", f"x={x + b}+{b}"]),
        (f"Expand (x+{a})(x-{b})", [f"{b}x", f"-{a}x", f"{b - a}x", f"{a * b}", f"x^2-{a * b}"]),
        (f"Expand {a}(x-{b})", [f"{a}x-{b}", f"{a}x+{a * b}", f"-{a}x", f"{a * b}"]),
        (f"What is {big} × {b}?", [f"{big}+{b}", f"{big}×{b}={20 * b}", f"the answer is {20 * b}"]),
        (f"What is {big * a} ÷ {a}?", [f"{big * a}-{a}", f"{big * a}×{a}", f"-{big}"]),
        (f"What is {big + 50} - {b}?", [f"{b}-{big + 50}", f"{big + 50}+{b}", f"{b - big - 50}"]),
    ]


CASES = [case for seed in range(3) for case in problems(seed)]


@pytest.mark.parametrize(("problem", "slips"), CASES, ids=[case[0] for case in CASES])
def test_no_slip_is_credited_in_any_state_of_the_lesson(problem, slips):
    start = first_lesson(problem)
    asking = [
        replace(start, phase="scaffolding", step=step, position=at) for at, step in enumerate(start.steps)
    ]
    for lesson in (start, replace(start, attempts=5), *asking):
        own = lesson.step.answer if lesson.step else ""
        # The open step's answer with the other sign, and the answers of the other steps.
        others = [step.answer for step in start.steps if own and not step.options and not step.line]
        others += [own[1:] if own[0] == "-" else f"-{own}"] if own[-1:].isdigit() and " " not in own else []
        for said in (each for each in (*slips, *others) if not own or not each.endswith(own) or "=" in each):
            turn = last_turn(problem, "", said, lesson=lesson)
            assert turn.category not in CREDITED, (said, lesson.step, turn.reply)


@pytest.mark.parametrize(
    ("problem", "messages"),
    [
        ("Solve 4x = 20", ["x=20-4"]),
        ("Expand (x+3)(x-5)", ["help", "2x"]),
        ("Expand (x+3)(x-5)", ["help", "x^2", "5x"]),
        ("Solve x^2 - 5x + 6 = 0", ["help", "6", "5"]),
    ],
)
def test_a_slip_is_a_wrong_step(problem, messages):
    assert last_turn(problem, "", *messages).category in ("stuck", "wrong_operation")


def test_a_root_that_is_still_to_be_worked_out_is_progress():
    assert last_turn("Solve x^2 - 5x + 6 = 0", "", "x=(5+1)/2").category == "scaffold_progress"
    rounded = "Solve x^2 + 3x - 7 = 0, to 2 decimal places"
    assert last_turn(rounded, "", "x=(-3+sqrt(37))/2").category == "scaffold_progress"
    assert last_turn(rounded, "", "x=(3+sqrt(37))/2").category == "stuck"


def test_a_calculation_has_only_its_own_result():
    assert last_turn("What is 23 × 14?", "", "20 x 14", "280").category == "scaffold_progress"
    assert last_turn("What is 23 × 14?", "", "20 x 14", "42").category not in CREDITED


@pytest.mark.parametrize(
    ("problem", "key", "messages"),
    [
        (CHANGE, "£2", ["the pen is £2"]),
        (CHANGE, "£2", ["she spends £2 on the pen"]),
        ("Solve x^2 - 5x + 6 = 0", "", ["help", "6", "-5", "2 and 3"]),
    ],
)
def test_the_key_is_confirmed_where_it_may_be_said_of_something_else(problem, key, messages):
    assert last_turn(problem, key, *messages).reply.endswith("your final answer?")
    assert last_turn(problem, key, *messages, "yes").category == "correct"


def test_a_right_line_does_not_vouch_for_the_method_beside_it():
    turn = last_turn("Solve 3x + 5 = 20", "", "i added the 5 so 3x = 15 @ working 3x = 15")
    assert "3x = 15, but I can't tell yet whether your method works" in turn.reply


def test_a_quotient_of_the_givens_is_not_a_finished_measurement():
    problem = "A hill is 9000 feet high. What is its height in kilometres, if 1 kilometre is 3281 feet?"
    assert last_turn(problem, "2.743 km", "9000/3281").category != "correct"


def test_a_calculation_that_reaches_the_key_in_another_unit_is_not_credited():
    problem = "What is the kinetic energy of a 4 kg ball moving at 2 m/s?"
    assert last_turn(problem, "8 J", "4 x 2 = 8 kg m/s").category == "close"
