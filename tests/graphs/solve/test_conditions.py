"""The laws that a plan applies are held against the problem, whatever its tier."""

import pytest

from tests.support.providers import Http
from tests.support.replies import CLEAN, gives, known, plan, revision, routed, step, vote

BALL = "A solid ball rolls from rest down a ramp 1.4 m high. How fast is it moving at the bottom?"
KNOWNS = [
    known("h", "1.4", "m") | {"meaning": "height of the ramp"},
    known("g", "9.8", "m/s^2", "constant") | {"meaning": "gravity"},
]
BREACH = {"step": "v", "quote": "ball rolls from rest", "message": "A rolling ball also spins."}


def speed(formula):
    return step("v", formula, "m/s", goal="Find the speed at the bottom", law="conservation of energy")


@pytest.fixture
def sliding(models):
    """Every route takes the ball to slide, and no revision changes that."""
    models.script(
        route=routed("medium"),
        plan=plan(KNOWNS, [speed("sqrt(2*g*h)")]),
        program=gives("math.sqrt(2 * 9.8 * 1.4)", "m/s"),
        voter=vote("math.sqrt(2 * 9.8 * 1.4)", "m/s"),
        audit=CLEAN,
        revise=revision(),
    )
    return models


def failed_laws(solution):
    return [each.detail for each in solution.checks if each.name == "laws" and each.passed is False]


async def test_conditions_that_are_met_cost_one_call(sliding, solve):
    solution = await solve(BALL.replace("solid ball rolls", "block slides"))

    assert (solution.status, solution.usage.model_calls) == ("confirmed", 4)
    assert "not a rolling body" in sliding.asked("conditions")[0].question


async def test_a_breach_that_is_not_mended_counts_against_every_route_that_agrees(sliding, solve):
    sliding.script(conditions={"breaches": [BREACH]})

    solution = await solve(BALL)

    assert solution.status == "unconfirmed"
    assert "“ball rolls from rest”" in failed_laws(solution)[0]
    assert "A rolling ball also spins" in sliding.asked("revise")[0].question


async def test_a_breach_that_is_mended_is_confirmed(sliding, solve):
    sliding.script(
        conditions=[{"breaches": [BREACH]}, {"breaches": []}],
        revise=revision(steps=[speed("sqrt(10*g*h/7)") | {"goal": "Find the rolling sphere's speed"}]),
        program=gives("math.sqrt(2 * 9.8 * 1.4 / (1 + 2 / 5))", "m/s"),
    )

    solution = await solve(BALL)

    assert (solution.status, solution.answers[0].value) == ("confirmed", pytest.approx(4.427, abs=1e-3))


async def test_a_breach_must_quote_the_problem(sliding, solve):
    sliding.script(conditions={"breaches": [BREACH]})

    solution = await solve(BALL.replace("solid ball rolls", "block slides"))

    assert (solution.status, sliding.asked("revise")) == ("confirmed", [])


async def test_on_the_hard_tier_the_audit_reads_the_conditions(sliding, solve):
    sliding.script(route=routed("hard"), audit={"findings": [BREACH | {"kind": "laws"}]})

    solution = await solve(BALL)

    assert solution.status == "unconfirmed" and failed_laws(solution)
    assert "not a rolling body" in sliding.asked("audit")[0].question
    assert not sliding.asked("conditions")


async def test_if_the_call_fails_the_conditions_are_left_to_the_audit(sliding, solve):
    sliding.script(conditions=Http(400, "No."))

    solution = await solve(BALL.replace("solid ball rolls", "block slides"))

    assert solution.status == "confirmed"
    assert "not a rolling body" in sliding.asked("audit")[0].question
