"""What the routes add up to, and who is asked again."""

import pytest

from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.speech.drafts import PlanDraft
from quorum.nodes.solve.strategy import Strategy
from quorum.nodes.solve.verdict import judge
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt, SolveState
from quorum.schemas.values import Value
from tests.support.replies import (
    CAR,
    CAR_KNOWNS,
    CAR_PLAN,
    CAR_SCRIPT,
    gives,
    known,
    plan,
    program,
    revision,
    routed,
    step,
    vote,
    voters,
)

TWO_PARTS = "A car accelerates from rest at 2 m/s² for 5 s. Find (a) its speed, (b) the distance."
BOTH = plan(CAR_KNOWNS, [step("v", "u + a*t", "m/s"), step("d", "a*t**2/2", "m")], {"v": "m/s", "d": "m"})
MISCOPIED = program("result = (Q(2, 'm/s**2') * Q(5, 'min')).to('m/s')", CAR_KNOWNS)
DOUBLED = plan(CAR_KNOWNS, [step("w", "u + a*t", "m/s"), step("v", "w + w", "m/s")])


async def planned(draft, route="formulas", problem=CAR, **changes):
    written = PlanDraft.model_validate(draft).plan().model_copy(update=changes)
    return evaluate_plan(route, written, await facts_of(problem))


def programmed(speed, **more):
    return Attempt(route="program", answers=[Value(text=str(speed), unit="m/s")], **more)


async def verdict_on(*attempts, problem=CAR, **state):
    filed = {f"{at}:{each.route}": each.model_copy(update={"round": at}) for at, each in enumerate(attempts)}
    return judge(SolveState(problem=problem, attempts=filed, **state), await facts_of(problem), Strategy(()))


async def test_each_part_is_confirmed_on_its_own(models, solve):
    wrong_distance = program("result = {'speed': Q(10, 'm/s'), 'distance': Q(50, 'm')}")
    script = {"plan": BOTH, "program": wrong_distance, "voter": voters(v=vote(10, "m/s"), d=vote(25, "m"))}
    models.script(**CAR_SCRIPT | script | {"revise": revision()})

    solution = await solve(TWO_PARTS, tier="hard")

    assert solution.status == "unconfirmed"
    assert [(each.text, each.confirmed) for each in solution.answers] == [("10 m/s", True), ("25 m", False)]
    assert solution.doubts[0].startswith("For part (b), ")


async def test_a_part_that_both_routes_leave_out_is_doubt():
    verdict = await verdict_on(await planned(CAR_PLAN, problem=TWO_PARTS), programmed(10), problem=TWO_PARTS)

    assert (verdict.status, verdict.final) == ("unconfirmed", False)
    assert "(b)" in verdict.doubts[0]


@pytest.mark.parametrize("unsettled", ["plan", "program"])
async def test_a_check_that_did_not_settle_is_no_pass(unsettled):
    attempts = {"plan": await planned(CAR_PLAN), "program": programmed(10)}
    checks = [*attempts[unsettled].checks, Check(name="independent", passed=None, detail="It timed out.")]
    attempts[unsettled] = attempts[unsettled].model_copy(update={"checks": checks})

    verdict = await verdict_on(*attempts.values())

    assert (verdict.status, verdict.answers[0].confirmed) == ("unconfirmed", False)


async def test_a_repeated_slip_does_not_outvote_sound_routes():
    sound = [await planned(CAR_PLAN), await planned(CAR_PLAN, "swarm")]
    slipped = [programmed(20), programmed(20), programmed(20), await planned(DOUBLED, "swarm")]

    assert (await verdict_on(*sound, *slipped)).status == "unconfirmed"


async def test_a_program_at_fault_is_asked_again_and_the_sound_plan_is_not(models, solve):
    script = {"route": routed("medium"), "program": [MISCOPIED] * 3 + [gives(10, "m/s")]}
    models.script(**CAR_SCRIPT | script)

    solution = await solve(CAR)

    assert (solution.status, solution.tier) == ("confirmed", "medium")
    assert "computes with 5 min" in models.asked("program")[1].question
    assert (len(models.asked("plan")), models.asked("revise")) == (1, [])


async def test_a_discarded_attempt_keeps_its_own_faults(models, solve):
    models.script(**CAR_SCRIPT | {"program": MISCOPIED})

    solution = await solve(CAR, tier="hard")

    assert (solution.status, solution.answers[0].text) == ("unconfirmed", "10 m/s")
    assert (len(models.asked("voter")), models.asked("revise")) == (2, [])
    assert not any("5 min" in detail for _, detail in solution.checklist())
    (other,) = solution.others
    assert (other.answer, other.agrees, "5 min" in other.doubts[0]) == ("600 m/s", False, True)


async def test_a_plan_at_fault_is_replaced_and_the_sound_program_is_not_asked_again(models, solve):
    unbalanced = plan(CAR_KNOWNS, [step("v", "a*t**2", "m/s")])
    models.script(
        **CAR_SCRIPT | {"route": routed("medium"), "plan": [unbalanced, CAR_PLAN], "revise": revision()}
    )

    solution = await solve(CAR)

    assert (solution.status, solution.tier, len(models.asked("program"))) == ("confirmed", "hard", 1)


async def test_a_plan_that_is_sent_back_is_not_told_the_other_answer(models, solve):
    models.script(**CAR_SCRIPT | {"program": gives(37, "m/s"), "revise": revision()})

    await solve(CAR, tier="hard")

    (request,) = models.asked("revise")
    assert "37" not in request.question


async def test_the_reading_taken_is_shown_and_so_is_a_different_one():
    from_rest = await planned(CAR_PLAN, reading="The speed is relative to the road.")

    agreed = await verdict_on(from_rest, programmed(10))
    differing = await verdict_on(from_rest, programmed(7, reading="The speed is relative to the wind."))

    assert (agreed.status, agreed.reading) == ("confirmed", "The speed is relative to the road.")
    assert "read the question differently" in differing.doubts[0]
    assert "wind" in differing.others[0].doubts[0]


async def test_a_value_that_is_misread_is_not_reported_as_missing(models, solve):
    models.script(**CAR_SCRIPT | {"program": MISCOPIED, "plan": "no plan"})

    solution = await solve(CAR)

    assert solution.status == "failed"
    assert "lack data" not in solution.error and "5 min" in solution.error


async def test_a_number_from_nowhere_in_place_of_a_given_faults_a_plan():
    literal = plan(
        [known("u", "0", "m/s", "implied"), known("a", "2", "m/s^2")], [step("v", "u + a*7.3", "m/s^2")]
    )
    attempt = (await planned(CAR_PLAN)).model_copy(update={"plan": PlanDraft.model_validate(literal).plan()})

    verdict = await verdict_on(attempt, programmed(10))

    assert verdict.status == "unconfirmed"
    assert "never with the stated 5 s" in verdict.doubts[0]


@pytest.mark.parametrize(("speed", "status"), [(10, "unconfirmed"), (20, "confirmed")])
async def test_a_plan_that_a_person_edited_gives_the_answer(speed, status):
    edited = await planned(DOUBLED, decided=["v"])
    dissent = [await planned(CAR_PLAN, "swarm")] if speed == 10 else []

    verdict = await verdict_on(*dissent, programmed(speed), edited, plan=edited.plan)

    assert (verdict.status, verdict.answers[0].text, verdict.final) == (status, "20 m/s", True)
    assert verdict.others[-1].agrees is (speed == 20)


async def test_a_number_that_tracing_cannot_explain_is_cleared_by_a_plan_that_agrees():
    suspected = [Check(name="givens", passed=False, detail="It computes with 7.07.")]

    verdict = await verdict_on(await planned(CAR_PLAN), programmed(10, checks=suspected))

    assert (verdict.status, verdict.others[0].doubts) == ("confirmed", [])


async def test_a_yes_or_no_that_only_one_route_gave_is_shown_and_not_confirmed():
    answers = [Value(text="10", unit="m/s"), Value(name="speeding", kind="choice", text="no")]

    verdict = await verdict_on(await planned(CAR_PLAN), Attempt(route="program", answers=answers))

    assert verdict.status == "unconfirmed"
    assert [(each.text, each.confirmed) for each in verdict.answers] == [
        ("10 m/s", True),
        ("Whether speeding: no", False),
    ]


async def test_the_less_usual_reading_of_a_number_is_shown():
    problem = "A car accelerates from rest at 2,125 m/s² for 4 s. What is its final velocity?"
    draft = plan([known("a", "2.125", "m/s^2"), known("t", "4", "s")], [step("v", "a*t", "m/s")])

    verdict = await verdict_on(await planned(draft, problem=problem), programmed(8.5), problem=problem)

    assert verdict.reading == "“2,125 m/s²” was read as 2.125 m/s²."
