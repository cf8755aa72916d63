"""Plans as a large model writes them for a university course, worked through by the core alone."""

import re
from pathlib import Path

import pytest

from quorum.core.plans.faults import find_faults
from quorum.nodes.quantities import quantity
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.revision import merge
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.speech.drafts import PlanDraft
from quorum.schemas.plan import Finding, Known, Plan, Step
from tests.support.replies import CAR_KNOWNS, known, plan, step

EXERCISES = (Path(__file__).parent / "exercises.txt").read_text(encoding="utf-8").strip().split("\n\n")[1:]


def fields(text, count):
    return [each.strip() for each in [*text.split("|"), "", ""][:count]]


def plan_of(exercise):
    knowns = [
        known(name, value or None, unit, "constant" if name == "g" else "problem")
        for name, rest in re.findall(r"^(\w+) :=(.*)", exercise, re.M)
        for value, unit in [fields(rest, 2)]
    ]
    steps = [
        step(name, formula, unit, "derive" if arrow == "~" else "calculate", condition=condition)
        for name, arrow, rest in re.findall(r"^(\w+) <([-~]) (.*)", exercise, re.M)
        for formula, unit, condition in [fields(rest, 3)]
    ]
    unknowns = dict(fields(each, 2) for each in re.findall(r"^= (.*?):", exercise, re.M))
    cases = [
        dict(zip(("known", "tends_to", "output", "expected"), each, strict=True))
        for each in re.findall(r"^~ (\w+) -> (.*): (\w+) -> (.*)", exercise, re.M)
    ]
    return PlanDraft(**plan(knowns, steps, unknowns or None), cases=cases).plan()


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each[2:50])
async def test_a_plan_reaches_its_answers_or_shows_its_fault(exercise):
    problem, made = exercise.splitlines()[0][2:], plan_of(exercise)

    faults = [each.message for each in find_faults(made, problem)]
    attempt = evaluate_plan("formulas", made, await facts_of(problem))

    faults += filter(None, [attempt.error])
    faults += [each.detail for each in attempt.checks if not each.passed and each.name != "givens"]
    if expected := re.search(r"^! (.*)", exercise, re.M):
        assert expected[1] in " ".join(faults)
        return
    assert faults == []
    assert sum(each.name == "limiting_case" for each in attempt.checks) == len(made.cases)
    wanted = re.findall(r"^= .*?: (.*)", exercise, re.M)
    for answer, unknown, text in zip(attempt.answers, made.unknowns, wanted, strict=True):
        if answer.kind == "number" and re.fullmatch(r"\d+\.\d+", text):
            assert float(quantity(answer).magnitude) == pytest.approx(float(text), rel=1e-4)
        else:
            assert (answer.form or answer.text) == text
        assert answer.unit == unknown.unit


def test_a_draft_keeps_its_reading_and_parts():
    reply = plan(CAR_KNOWNS, [step("v", "u + a*t", "m/s")]) | {"reading": "The speed after 5 s."}
    reply["unknowns"][0]["part"] = "b"

    made = PlanDraft(**reply).plan()

    assert (made.reading, made.unknowns[0].part) == ("The speed after 5 s.", "b")


@pytest.mark.parametrize(
    "changes",
    [
        Plan(knowns=[Known(name="a", value="2", unit="m/s^2")]),
        Plan(steps=[Step(kind="calculate", output="v", formula="u", unit="m/s")]),
    ],
    ids=["changes it", "stops using it"],
)
def test_a_revision_leaves_a_persons_given_in_force(changes):
    knowns = [*CAR_KNOWNS[::2], known("a", "3", "m/s^2")]
    edited = (
        PlanDraft(**plan(knowns, [step("v", "u + a*t", "m/s")])).plan().model_copy(update={"decided": ["a"]})
    )

    revised = merge(edited, changes, [Finding(message="It is all wrong.")])

    assert {each.name: each.value for each in revised.knowns}["a"] == "3"
    assert revised.steps[-1].formula == "u + a*t"
