"""Slips that two routes may share: in copying mathematics, in a step that is no law, and of 2π."""

import pytest

from quorum.core.plans.faults import find_faults
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.speech.drafts import PlanDraft
from quorum.nodes.solve.tracing import check_use
from quorum.tools.sandbox.guest.answers import describe
from tests.support import replies
from tests.support.replies import known, step


def plan_of(knowns, *steps):
    return PlanDraft.model_validate(replies.plan(knowns, steps)).plan()


async def worked(problem, knowns, *steps):
    return evaluate_plan("formulas", plan_of(knowns, *steps), await facts_of(problem))


def results(attempt, name):
    assert not attempt.error
    return [check.passed for check in attempt.checks if check.name == name]


@pytest.mark.parametrize(
    ("problem", "sound", "slip"),
    [
        (r"Find $\int_0^1 x e^{2x} dx$.", "integrate(x*exp(2*x), x, 0, 1)", "integrate(x*exp(x), x, 0, 1)"),
        (
            "Integrate t^3 + 2t over [0, 2].",
            "integrate(t*(t**2 + 2), t, 0, 2)",
            "integrate(t**3 + t, t, 0, 2)",
        ),
        (
            "Let f(x) = sin(x) - 5x. Find f'(0).",
            "subs(diff(sin(x) - 5*x, x), x, 0)",
            "subs(diff(sin(x) + 5*x, x), x, 0)",
        ),
        ("Where is x^2 - 5x < 6?", "solve(x**2 - 5*x - 6 < 0, x)", "solve(x**2 + 5*x < 6, x)"),
        ("Solve x^2 + 2x = 8.", "solve(x**2 + 2*x - 8, x)", "solve(x**2 - 2*x - 8, x)"),
        ("Find the determinant of [[2, -5], [3, 8]].", "det([[2, -5], [3, 8]])", "det([[2, 5], [3, 8]])"),
        (
            r"Find $\lim_{x \to 2} \frac{x^3 - 8}{x - 2}$.",
            "limit((x**3 - 8)/(x - 2), x, 2)",
            "limit((x**3 - 8)/(x + 2), x, 2)",
        ),
    ],
)
async def test_a_near_miss_of_the_problems_mathematics_is_a_miscopy(problem, sound, slip):
    assert results(await worked(problem, [], step("r", sound)), "copying") == []
    assert results(await worked(problem, [], step("r", slip)), "copying") == [False]


@pytest.mark.parametrize(
    ("problem", "formula"),
    [
        ("(a) Solve x^2 - x = 6. (b) Solve x^2 + x = 6.", "solve(x**2 + x = 6, x)"),
        ("Solve |2x - 3| = 5 for x > 2.", "solve(2*x - 3 = 5, x)"),
        ("Where does y = x^2 - 3x + 1 meet y = 5?", "solve(x**2 - 3*x + 1 = 5, x)"),
        ("Where does y = x^2 + 1 meet y = 3x - 1?", "solve(x**2 - 3*x + 2, x)"),
        ("Solve 4x^2 - 8x = 12.", "solve(x**2 - 2*x - 3, x)"),
        ("Find the least value of x^2 - 6x + 2.", "solve(2*x - 6, x)"),
        ("Solve 3x + 1 = 2 (mod 7).", "solve(3*x + 1 = 16, x)"),
    ],
)
async def test_working_that_follows_from_the_problem_is_no_miscopy(problem, formula):
    assert False not in results(await worked(problem, [], step("x", formula)), "copying")


@pytest.mark.parametrize(("formula", "holds"), [("(11 + 4)/5", True), ("(11 - 4)/5", False)])
async def test_the_answer_is_put_back_into_the_problems_own_equation(formula, holds):
    assert results(await worked("Solve 5x - 4 = 11.", [], step("x", formula)), "copying") == [holds]


@pytest.mark.parametrize(
    ("formula", "unit", "is_sound"),
    [
        ("1/f", "s", False),
        ("2*pi/f", "s", True),
        ("2*pi*f", "rad/s", False),
        ("f", "rad/s", True),
        ("f", "Hz", False),
        ("f/(2*pi)", "Hz", True),
        ("f*t", "", False),
        ("f*t", "rev", True),
        ("f*t/(2*pi)", "rev", False),
        ("(0 - f)/t", "rad/s^2", True),
        ("2*pi*r*f", "m/s", False),
        ("4*pi**2*f**2*r", "m/s^2", False),
        ("r*f", "m/s", True),
        ("pi*r**2*f", "m^2/s", True),
        ("r*sin(2*pi*f*t)", "m", False),
        ("r*sin(f*t)", "m", True),
    ],
)
@pytest.mark.parametrize("rate", ["rpm", "rev/s"])
def test_a_rate_in_turns_has_its_two_pi_once(rate, formula, unit, is_sound):
    knowns = [known("f", "300", rate), known("t", "8", "s"), known("r", "5", "m")]
    faults = find_faults(
        plan_of(knowns, step("y", formula, unit)), f"It turns at 300 {rate} for 8 s, at 5 m."
    )
    assert ["2π" in each.message for each in faults] == ([] if is_sound else [True])


@pytest.mark.parametrize(("unit", "passed"), [("deg", True), ("", False)])
async def test_a_principal_root_is_not_taken_in_silence(unit, passed):
    attempt = await worked("Its cosine is 0.3.", [known("c", "0.3")], step("theta", "cos(theta) = c", unit))
    assert results(attempt, "root") == [passed]


@pytest.mark.parametrize(
    ("formula", "has_value"),
    [("subs(f, x, 1)", False), ("f(1)", False), ("subs(f, x, 3)", True), ("limit(f, x, 1)", True)],
)
async def test_simplifying_does_not_fill_a_hole(formula, has_value):
    first = step("f", "(x**2 - 1)/(x - 1)", kind="derive")
    attempt = await worked("Find it.", [known("x", None)], first, step("y", formula))
    assert ("no value at x = 1" in (attempt.error or "")) != has_value
    assert bool(attempt.answers) == has_value


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("if True:\n    result = 'stable'", "words"),
        ("sure = 1\nif sure == 1:\n    result = 'stable'\nelse:\n    result = 'unstable'", "words"),
        ("result = 'stable' if 2 > 1 else 'unstable'", "words"),
        ("k = 4 - 3\nif k > 0:\n    result = 'stable'\nelse:\n    result = 'unstable'", "choice"),
        ("k = 4\nresult = 'stable' if k - 3 > 0 else 'unstable'", "choice"),
    ],
)
def test_a_word_is_computed_only_if_its_test_works_something_out(code, kind):
    assert describe("stable", code)[0][1] == kind


@pytest.fixture
def halving(models):
    """Every route halves what it should not, in a step that is no law."""
    knowns = [known("n", "14"), known("c", "23")]
    models.script(
        route=replies.routed("medium"),
        plan=replies.plan(knowns, [step("total", "n*c/2")]),
        program=replies.gives("14 * 23 / 2", ""),
        voter=replies.vote("14 * 23 / 2", ""),
        audit=replies.CLEAN,
        revise=replies.revision(),
    )
    return models


@pytest.mark.parametrize(("right", "status"), [("n*c", "unconfirmed"), ("0.5*c*n", "confirmed")])
async def test_a_step_that_is_no_law_is_put_to_the_model(halving, solve, right, status):
    slip = {"step": "total", "message": "Nothing is halved.", "right": right}
    halving.script(conditions={"breaches": [], "slips": [slip]})

    solution = await solve("A hall has 14 rows of 23 chairs. How many chairs has it?")

    assert "<unmatched>\ntotal: n*c/2" in halving.asked("conditions")[0].question
    assert solution.status == status


@pytest.mark.parametrize(
    ("value", "source", "is_miscopied"),
    [("5", "problem", False), ("4", "problem", True), ("4", "implied", False)],
)
async def test_a_small_number_that_is_said_to_be_stated_must_be(value, source, is_miscopied):
    plan = plan_of([known("n", "9"), known("k", value, source=source)], step("ways", "binomial(n, k)"))
    checks = check_use(plan, await facts_of("In how many ways can 5 of 9 books be picked?"), may_fail=True)
    assert any(check.passed is False for check in checks) == is_miscopied
