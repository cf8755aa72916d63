"""What is taken from the solution of equations has the dimension of its unknown."""

import pytest

from quorum.core.plans.faults import unit_faults
from quorum.nodes.solve.speech.drafts import PlanDraft
from tests.support.replies import known, plan, step

PULLEY = "solve([T - m1*g = m1*a, m2*g - T = m2*a], [T, a])"
GIVENS = [known("m1", "2", "kg"), known("m2", "3", "kg"), known("g", "9.8", "m/s^2")]
SYMBOLS = [known("T", None, "N"), known("a", None, "m/s^2")]


def at_fault(steps, knowns):
    return [each.step for each in unit_faults(PlanDraft(**plan(knowns, steps)).plan(), "")]


@pytest.mark.parametrize("symbols", [[], SYMBOLS])
@pytest.mark.parametrize("unit_of_solution", ["", "N"])
@pytest.mark.parametrize(
    ("formula", "unit", "is_sound"),
    [
        ("item(sol, 0)", "N", True),
        ("item(sol, 1)", "m/s^2", True),
        ("m1*item(sol, -1)", "N", True),
        ("item(sol, 0, 1)", "m/s^2", True),
        ("item(sol, 1)", "N", False),
        ("item(sol, 0)", "m/s^2", False),
        ("item(sol, 0) + item(sol, 1)", "N", False),
        (f"item({PULLEY}, 1)", "m/s^2", True),
        (f"item({PULLEY}, 1)", "N", False),
    ],
)
def test_an_entry_of_a_system(formula, unit, is_sound, unit_of_solution, symbols):
    steps = [step("sol", PULLEY, unit_of_solution), step("x", formula, unit)]
    assert at_fault(steps, GIVENS + symbols) == ([] if is_sound else ["x"])


@pytest.mark.parametrize(("unit", "faulty"), [("m/s^2", []), ("N", ["x"])])
def test_the_root_of_one_equation(unit, faulty):
    assert at_fault([step("x", "solve(m1*g = m2*a, a)", unit)], GIVENS + SYMBOLS) == faulty


def test_equations_in_bare_numbers_fit_any_unit():
    steps = [step("sol", "solve([p + q = 10, p - q = 2], [p, q])", ""), step("x", "item(sol, 0)", "m")]
    assert at_fault(steps, [known("p", None, ""), known("q", None, "")]) == []


@pytest.mark.parametrize(("ours", "theirs"), [("Hz", "rad/s"), ("rad/s", "kHz")])
def test_a_frequency_is_not_converted_to_an_angular_one(ours, theirs):
    assert at_fault([step("x", None, theirs, "convert", ["w"])], [known("w", "5", ours)]) == ["x"]
