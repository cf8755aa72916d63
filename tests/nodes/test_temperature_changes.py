"""A change of temperature in a model's plan is never shifted by 273.15, whatever it is called."""

from fractions import Fraction

import pytest

from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.edits import read_edit
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.shifted_changes import shifted_changes
from quorum.schemas.plan import Plan
from tests.support.replies import known, plan, step

GIVENS = [
    known("Q", "8360", "J"),
    known("m", "0.2", "kg"),
    known("c", "4180", "J/(kg*K)"),
    known("T1", "20", "degC"),
    known("T2", "50", "degC"),
    known("warming", "15", "degC"),
    known("dT", "30", "degC"),
    known("alpha", "0.004", "1/degC"),
    known("lapse", "6.5", "K/km"),
    known("h", "2", "km"),
    known("P", "100", "kPa"),
    known("P2", "120", "kPa"),
    known("V", "24.942", "L"),
    known("n", "1", "mol"),
    known("R", "8.314", "J/(mol*K)"),
    known("b", "2.898e-3", "m*K"),
    known("lam", "9.66", "um"),
    known("S", "20", "J/K"),
]
PROBLEM = "Give temperatures in °C."


def assembled(*steps, givens=GIVENS):
    return assemble(Plan.model_validate(plan(givens, [step(*each) for each in steps]), extra="ignore"))


@pytest.mark.parametrize(
    ("steps", "number"),
    [
        ([("x", "Q/(m*c)", "degC")], 10),
        ([("x", "Q/(m*c)", "degF")], 18),
        ([("x", "Q = m*c*x", "degC")], 10),
        ([("C", "m*c", "J/K"), ("x", "Q/C", "K"), ("y", None, "degC", "convert", ["x"])], 10),
        ([("x", "lapse*h", "degC")], 13),
        ([("x", "(P2/P - 1)/alpha", "degC")], 50),
        ([("x", "dT*P2/P", "degC")], 36),
        ([("T_lost", "Q/(m*c)", "degC"), ("T", "T2 - T_lost", "degC")], 40),
        ([("T", "T1 + Q/(m*c)", "degC")], 30),
        ([("T", "(m*c*T1 + m*c*T2)/(2*m*c)", "degC")], 35),
        ([("T", "m*c*T1 + m*c*T2 = 2*m*c*T", "K")], 308.15),
        ([("E", "m*c*T2 - m*c*T1", "J")], 25080),
        ([("x", "P*V/(n*R)", "degC")], 26.85),
        ([("x", "b/lam", "degC")], 26.85),
        ([("x", "Q/S", "degC")], 144.85),
        ([("x", "T1*P2/P", "degC")], 78.63),
        ([("ratio", "P/T1", "Pa/K"), ("x", "P2/ratio", "degC")], 78.63),
        ([("E", "n*R*T1", "J")], 2437.25),
        ([("s", "m*c*dT/T1", "J/K")], 85.55),
        ([("s", "m*c*ln(T2/T1)", "J/K")], 81.45),
    ],
)
async def test_a_formula_tells_a_change_from_a_temperature(steps, number):
    whole = assembled(*steps)
    attempt = evaluate_plan("formulas", whole, await facts_of(PROBLEM))

    assert shifted_changes(whole, PROBLEM) == []
    assert float(Fraction(attempt.answers[0].text)) == pytest.approx(number, abs=0.01)


@pytest.mark.parametrize(
    ("steps", "name"),
    [
        ([("T", "Q/(m*c)", "degC")], "T"),
        ([("T", "Q/(m*c)", "K")], "T"),
        ([("E", "m*c*warming", "J")], "warming"),
        ([("E", "m*c*T2", "J")], "T2"),
        ([("T", "m*c*(T2 - T) = Q + m*c*T", "K")], "T"),
        ([("mass", "Q/(c*warming)", "kg")], "warming"),
        ([("p", "P*(1 + alpha*T1)", "kPa")], "T1"),
        ([("height", "warming/lapse", "km")], "warming"),
    ],
)
def test_where_the_words_and_the_formula_differ_the_plan_goes_back(steps, name):
    assert [each.step for each in shifted_changes(assembled(*steps), PROBLEM)] == [name]


def edit_of(name, **fields):
    givens = [
        known("r", "3", "ohm"),
        known("m", "2", "kg"),
        known("theta", "30", "deg"),
        known("mu_k", "0.2"),
    ]
    shown = assembled(("x", "mu_k*r*m*cos(theta)", "ohm*kg"), givens=givens)
    knowns = [each.model_copy(update=fields) if each.name == name else each for each in shown.knowns]
    steps = [each.model_copy(update=fields) if each.output == name == "x" else each for each in shown.steps]
    return read_edit(shown, shown.model_copy(update={"knowns": knowns, "steps": steps}), "")


@pytest.mark.parametrize(
    ("typed", "number"), [("4.7k", 4700), ("0,25", 0.25), ("0,125", 0.125), ("12,5", 12.5), ("2,5 kΩ", 2500)]
)
def test_a_value_is_read_as_people_type_it(typed, number):
    edit = edit_of("r", value=typed)

    assert (edit.faults, float(edit.plan.knowns[0].value)) == ([], number)


@pytest.mark.parametrize(("name", "typed"), [("m", "4.7k"), ("mu_k", "4.7k"), ("r", "1,2,3"), ("r", "1, 5")])
def test_but_not_where_it_has_two_readings(name, typed):
    assert [each.name for each in edit_of(name, value=typed).faults] == [name]


@pytest.mark.parametrize("typed", ["μ_k*r*m*sin(θ)", "μₖ*r*m*sin(θ)"])
def test_a_formula_may_use_the_symbols_that_the_working_shows(typed):
    edit = edit_of("x", formula=typed)

    assert (edit.faults, edit.plan.steps[-1].formula) == ([], "mu_k*r*m*sin(theta)")
