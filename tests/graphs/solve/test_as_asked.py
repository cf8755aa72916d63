"""Answers have the form and the units that are asked for, and sound routes agree however they word them."""

import pytest

from quorum.core.plans.faults import given_faults
from quorum.core.prose.mentions import find_quantities
from quorum.nodes.quantities import from_output, stored
from quorum.nodes.solve.agreement import same_answers
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.forms import check_forms
from quorum.nodes.solve.presentation import in_asked_units, present_all
from quorum.nodes.solve.propositions import as_asked
from quorum.nodes.solve.shown_steps import worked_steps
from quorum.nodes.solve.tracing import check_program
from quorum.schemas.plan import Known, Plan
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Value
from quorum.tools.sandbox import Output
from tests.graphs.solve.test_verdict import planned, verdict_on
from tests.support.replies import CAR, CAR_KNOWNS, known, plan, step


async def both(problem, draft, *theirs):
    ours = await planned(draft, problem=problem)
    return await verdict_on(ours, Attempt(route="program", answers=list(theirs)), problem=problem)


def texts(answers):
    return [each.text for each in answers]


def in_parts(draft, *parts):
    return draft | {"unknowns": [u | {"part": p} for u, p in zip(draft["unknowns"], parts, strict=True)]}


@pytest.mark.parametrize(
    ("form", "value", "shown"),
    [
        ("in the form re^{iθ} with -π < θ ≤ π", "(1 + sqrt(3)*i)/(1 - i)", "√2·e^(7π·i/12)"),
        ("in exponential form", "-2*i", "2e^(-π·i/2)"),
        ("in exponential form, where 0 ≤ θ < 2π", "-2*i", "2e^(3π·i/2)"),
        ("in polar form", "2 + 2*i", "2√2(cos(π/4) + i·sin(π/4))"),
        ("in polar form, to 2 decimal places", "3 + 4*i", "5(cos(0.93) + i·sin(0.93))"),
        ("in the form a + bi", "2*exp(i*pi/3)", "1 + √3·i"),
        ("in the form a + bi", "-8*i", "-8i"),
    ],
)
async def test_a_complex_number_has_the_form_asked_for(form, value, shown):
    assert texts(present_all([stored("z", value)], await facts_of(f"Write z {form}."))) == [shown]


async def test_both_forms_of_a_complex_number_are_shown_where_both_are_asked_for():
    problem = "Express z = 1 + i in the form re^{iθ} with -π < θ ≤ π, and hence find z^6 in the form a + bi."
    steps = [step("t", "arg(w)", "rad"), step("z", "abs(w)*exp(I*t)"), step("z6", "8*exp(6*I*t)")]
    draft = plan([known("w", "1 + I")], steps, {"z": "", "z6": ""})
    draft["unknowns"][1]["meaning"] = "z^6"

    verdict = await both(problem, draft, stored("z", "1 + i"), stored("z6", "-8*i"))
    ours = await planned(draft, problem=problem)

    assert texts(verdict.answers) == ["√2·e^(π·i/4) = 1 + i", "8e^(-π·i/2) = -8i"]
    assert verdict.answers[1].name == "z⁶"
    assert verdict.status == "confirmed"
    assert not [each for each in verdict.checks if each.name == "form"]
    last = worked_steps(ours.plan, ours.variables)[-1]
    assert last.text.startswith("z⁶ =")
    assert last.text.endswith("= -8i")
    assert "⁶" not in last.latex


async def test_exact_fractions_are_for_every_part_and_the_parts_are_worked_in_order():
    problem = (
        "The density is kx on [0, 4]. Find (i) k, (ii) the mean, (iii) P(X > 1.5), giving exact fractions."
    )
    steps = [
        step("k", "1/integrate(x, x, 0, 4)"),
        step("P", "integrate(k*x, x, 1.5, 4)"),
        step("m", "integrate(k*x**2, x, 0, 4)"),
    ]
    draft = in_parts(plan([], steps, {"k": "", "m": "", "P": ""}), "i", "ii", "iii")

    verdict = await both(problem, draft, *(Value(text=each) for each in ("1/8", "8/3", "55/64")))

    assert (verdict.status, texts(verdict.answers)) == ("confirmed", ["1/8", "8/3", "55/64"])
    assert [each.split()[0] for each in verdict.steps] == ["(i)", "(ii)", "(iii)"]


@pytest.mark.parametrize(
    ("problem", "formula", "theirs", "status", "said"),
    [
        ("Write 6 × 60 as a product of primes.", "6*60", "360", "unconfirmed", "a product of primes"),
        ("Find the exact value of ln 2.5.", "ln(2.5)", "0.916290731874155", "unconfirmed", "is exact"),
        ("Write 6 × 60 in Roman numerals.", "6*60", "360", "confirmed", "“in Roman numerals”"),
    ],
)
async def test_a_form_that_may_be_missing_is_named_beside_the_answer(problem, formula, theirs, status, said):
    verdict = await both(problem, plan([], [step("y", formula)]), Value(text=theirs))
    fields = {"status": verdict.status, "checks": verdict.checks, "doubts": verdict.doubts}

    assert (verdict.status, verdict.final) == (status, True)
    assert said in Solution(run_id="r", problem=problem, **fields).trust


TANK = "Brine with 0.25 kg/L of salt flows through a tank of 200 L at 4 L/min. Find the salt "
TANK_KNOWNS = [known("V", "200", "L"), known("c", "0.25", "kg/L"), known("r", "4", "L/min")]
SALT = step("Q_t", "dsolve(Q' = r*c - r*Q/V, Q, t, Q(0) = 0)", "kg", "derive")
DRIVE = "A car goes at 60 km/h. How far does it go in t hours?"


@pytest.mark.parametrize(
    ("problem", "knowns", "made", "unit", "formula", "said"),
    [
        (TANK + "after t minutes.", TANK_KNOWNS, SALT, "min", "50 - 50*exp(-t/50)", "t is in min"),
        (TANK + "Q(t), where t is in minutes.", TANK_KNOWNS, SALT, "s", "50 - 50*exp(-t/50)", "t is in min"),
        (TANK + "at time t.", TANK_KNOWNS, SALT, "min", "50 - 50*exp(-t/3000)", "t is in s"),
        (DRIVE, [known("v", "60", "km/h")], step("d", "v*t", "km", "derive"), "h", "60*t", "result is in km"),
    ],
)
async def test_a_symbol_is_in_the_unit_that_the_problem_names(problem, knowns, made, unit, formula, said):
    verdict = await both(problem, plan([*knowns, known("t", None, unit)], [made]), stored("f", formula))

    assert verdict.status == "confirmed"
    assert said in verdict.reading


@pytest.mark.parametrize("unit", ["rev", "rad"])
async def test_a_number_of_revolutions_stays_one(unit):
    problem = "A wheel at 1200 rpm stops in 25.0 s. Find the number of revolutions that it makes."
    draft = plan([known("w", "1200", "rpm"), known("t", "25.0", "s")], [step("n", "w*t/2", unit)])
    theirs = from_output(Output("n", "number", "250.0", "turn", ""))

    verdict = await both(problem, draft, theirs)

    assert (verdict.status, texts(verdict.answers), theirs.unit) == ("confirmed", ["250 rev"], "revolution")


@pytest.mark.parametrize("unit", ["rpm", "rad/s"])
@pytest.mark.parametrize("asked", ["Hz", ""])
async def test_a_rate_of_turning_in_hertz_counts_turns(unit, asked):
    problem = "A shaft at 600 rpm is geared up 2 times. Find its frequency in Hz."
    draft = plan([known("w", "600", "rpm")], [step("f", "2*w", unit)], {"f": asked or unit})

    verdict = await both(problem, draft, Value(text="20", unit="Hz"))

    assert (verdict.status, texts(verdict.answers)) == ("confirmed", ["20 Hz"])


async def test_an_angular_frequency_is_not_put_in_hertz_beside_a_frequency():
    answers = [Value(text="31.4", unit="rad/s"), Value(text="5", unit="Hz")]

    assert in_asked_units(answers, await facts_of("Find ω, and the frequency in Hz.")) == answers


@pytest.mark.parametrize(("formula", "passes"), [("pi*r*l", True), ("2*pi*r*l", False)])
@pytest.mark.parametrize("goal", ["Curved surface area", "Lateral area of a cone"])
async def test_the_side_of_a_cone_is_not_that_of_a_cylinder(goal, formula, passes):
    knowns = [
        known("r", "3", "m") | {"meaning": "radius"},
        known("l", "5", "m") | {"meaning": "slant height"},
    ]
    draft = plan(knowns, [step("A", formula, "m^2", goal=goal, law=goal)])

    attempt = await planned(
        draft, problem="A cone has radius 3 m and slant height 5 m. Find its curved area."
    )

    assert all(each.passed is not False for each in attempt.checks) == passes


@pytest.mark.parametrize(("problem", "same"), [("Solve y' = 2y.", True), ("Solve y' = 2y for y(x).", False)])
async def test_a_variable_that_the_problem_does_not_name_may_have_either_letter(problem, same):
    assert same_answers([stored("y", "exp(2*x)")], [stored("y", "exp(2*t)")], await facts_of(problem)) == same


@pytest.mark.parametrize(
    ("question", "name", "said", "meant"),
    [
        ("Does the current lead or lag the voltage?", "current_leads", "yes", "lead"),
        ("Does the current lead or lag the voltage?", "current_leads", "no", "lag"),
        ("Does the current lead or lag the voltage?", "answer", "lags", "lag"),
        ("Find the velocity (magnitude and direction).", "moves_west", "yes", "west"),
        ("Find the velocity (magnitude and direction).", "direction", "to the west", "west"),
        ("Find the velocity (magnitude and direction).", "direction", "north of west", "north of west"),
        ("Find the velocity (magnitude and direction).", "moves_west", "no", None),
        ("Find the velocity (magnitude and direction).", "not_west", "yes", None),
    ],
)
async def test_a_choice_of_two_verbs_or_of_a_direction_becomes_its_word(question, name, said, meant):
    (answer,) = as_asked([Value(name=name, kind="choice", text=said)], {}, await facts_of(question))

    assert (answer.text if answer.kind == "choice" else None) == meant


@pytest.mark.parametrize(("ratio", "faults"), [("5", 0), ("8", 1)])
def test_one_fifth_implies_a_ratio_of_five(ratio, faults):
    written = Plan(knowns=[Known(name="r", value=ratio, source="implied")])

    assert len(list(given_faults(written, "A gas is compressed to one fifth of its volume."))) == faults


async def test_a_decimal_that_a_program_writes_as_a_fraction_is_used():
    facts = await facts_of("Find 7 times 1.5.")

    assert check_program("result = 7 * sp.Rational(3, 2)", [], facts)[1] == []


async def test_with_no_parts_a_doubt_names_its_answer():
    draft = plan(CAR_KNOWNS, [step("v", "a*t", "m/s"), step("d", "a*t**2/2", "m")], {"v": "m/s", "d": "m"})

    verdict = await both(CAR, draft, Value(text="10", unit="m/s"), Value(text="50", unit="m"))

    assert verdict.doubts[0].startswith("For d, ")


def test_significant_figures_are_not_seconds():
    found = find_quantities("It falls for 3 s. Find the speed to 2 s.f.")

    assert [each.quantity.unit.text for each in found] == ["s", ""]


async def test_an_angle_stays_in_radians_where_the_problem_uses_pi():
    facts = await facts_of("Let z = -1 + i. Find the argument θ of z^3, where -π < θ ≤ π.")

    (angle,) = in_asked_units([Value(name="theta", text="0.785398", unit="rad")], facts)

    assert angle.unit == "rad"


@pytest.mark.parametrize(
    ("sentence", "passes"),
    [
        ("Quote the uncertainty to one significant figure and g to match.", [False]),
        ("The length of 0.995 m was measured to three significant figures.", []),
    ],
)
async def test_a_precision_that_was_not_applied_is_a_doubt(sentence, passes):
    facts = await facts_of(f"A pendulum has a period of 2.00 s. Find g and its uncertainty. {sentence}")
    shown = present_all([Value(name="g", text="9.8203", unit="m/s^2")], facts)

    assert [check.passed for check in check_forms(shown, facts)] == passes
