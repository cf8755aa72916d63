import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from quorum import InputError, Quorum
from quorum.core.units import read_unit
from quorum.graphs import solve
from quorum.nodes.solve.edits import read_edit
from quorum.nodes.solve.speech.drafts import PlanDraft
from quorum.nodes.solve.typed_values import typed_value
from quorum.schemas.plan import Known, Plan
from quorum.tools.storage.serialising import serializer
from tests.support.llm import Http
from tests.support.replies import CART, CART_SCRIPT, gives, revision, step
from tests.support.rod import ROD, ROD_SCRIPT, edited

STRONGER = {"sigma": {"formula": "1.5*F/A"}}


@pytest.fixture
async def paused(models, client):
    models.script(**ROD_SCRIPT)
    return await client.solve(ROD, approve=True)


@pytest.mark.parametrize("action", ["edit", "approve"])
async def test_an_edited_formula_decides_and_the_dissent_is_shown(models, client, paused, action):
    done = await client.resume(paused.run_id, {"action": action, "plan": edited(paused.plan, **STRONGER)})

    assert (done.status, done.answers[0].text, done.plan.decided) == ("unconfirmed", "47.7 MPa", ["sigma"])
    assert "31.8" in " ".join(done.doubts)
    assert (done.review, models.asked("revise")) == (None, [])


async def test_a_persons_givens_are_accepted_though_the_problem_never_states_them(client, paused):
    plan = edited(paused.plan, d={"value": "25"}, Kt={"value": "1.7"}, sigma={"formula": "Kt*F/A"})

    done = await client.resume(paused.run_id, {"action": "edit", "plan": plan})

    assert (done.status, done.answers[0].text) == ("unconfirmed", "34.6 MPa")
    assert {each.name: each.source for each in done.plan.knowns} == {
        "d": "person",
        "F": "problem",
        "Kt": "person",
    }
    assert "never states" not in " ".join(check.detail for check in done.checks)


async def test_a_renamed_last_step_is_still_the_answer_and_can_be_confirmed(client, paused):
    plan = edited(paused.plan, sigma={"output": "stress"})

    done = await client.resume(paused.run_id, {"action": "edit", "plan": plan})

    assert (done.status, done.answers[0].name, done.answers[0].text) == ("confirmed", "stress", "31.8 MPa")


async def test_a_formula_typed_into_a_conversion_is_used(models, client):
    models.script(**CART_SCRIPT)
    paused = await client.solve(CART, approve=True)

    plan = edited(paused.plan, K_kJ={"formula": "2*K"})
    done = await client.resume(paused.run_id, {"action": "edit", "plan": plan})

    assert (done.status, done.answers[0].text) == ("unconfirmed", "0.192 kJ")


@pytest.mark.parametrize(
    ("changes", "decided", "answers"),
    [
        ({}, [], ["31.8 MPa"]),
        ({"sigma": {"formula": " F / A "}}, [], ["31.8 MPa"]),
        ({"A": {"output": "area"}}, ["area"], ["31.8 MPa"]),
        ({"d": {"name": "D"}}, ["D"], ["31.8 MPa"]),
        ({"d": {"value": "2.5 cm"}}, ["d"], ["20.4 MPa"]),
        ({"sigma": None}, ["sigma", "A"], ["314 mm²"]),
        ({"A": None, "sigma": {"formula": "F/d^2"}}, ["sigma", "A"], ["25 MPa"]),
        ({"sigma": {"output": "tau", "formula": "F/(2*A)"}}, ["tau"], ["15.9 MPa"]),
        ({"peak": {"formula": "2*sigma"}}, ["peak"], ["31.8 MPa", "63.7 MPa"]),
    ],
)
async def test_a_draft_is_worked_out_as_it_is_typed_with_no_model(
    models, client, paused, changes, decided, answers
):
    calls = len(models.requests)

    check = await client.runs.draft(paused.run_id, edited(paused.plan, **changes), save=False)

    assert (check.faults, check.decided, [each.text for each in check.answers]) == ([], decided, answers)
    assert len(models.requests) == calls


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"sigma": {"formula": "F*A"}}, ("step", "sigma", 1, "formula")),
        ({"sigma": {"formula": "F/(A"}}, ("step", "sigma", 1, "formula")),
        ({"sigma": {"formula": "F/B"}}, ("step", "sigma", 1, "formula")),
        ({"sigma": {"formula": "F/(A - A)"}}, ("step", "sigma", 1, "formula")),
        ({"A": None}, ("step", "sigma", 0, "formula")),
        ({"A": {"unit": "squirrels"}}, ("step", "A", 0, "unit")),
        ({"A": {"output": "the area"}}, ("step", "the area", 0, "name")),
        ({"A": {"output": "F"}}, ("step", "F", 0, "name")),
        ({"d": {"value": "thick"}}, ("known", "d", 0, "value")),
        ({"d": {"value": ""}}, ("known", "d", 0, "value")),
        ({"d": {"value": "3 kg"}}, ("known", "d", 0, "value")),
        ({"d": {"unit": "squirrels"}}, ("known", "d", 0, "unit")),
        ({"d": {"unit": "kg"}}, ("known", "d", 0, "unit")),
        ({"Kt": {"value": "1.7"}}, ("known", "Kt", 2, "name")),
        ({"peak": {"formula": ""}}, ("step", "peak", 2, "formula")),
        ({"A": None, "sigma": None}, ("plan", "", None, "")),
    ],
)
def test_an_edit_that_cannot_be_used_is_refused_at_its_field(changes, place):
    shown = PlanDraft(**ROD_SCRIPT["plan"]).plan()

    faults = read_edit(shown, Plan(**edited(shown, **changes)), ROD).faults

    assert (faults[0].part, faults[0].name, faults[0].index, faults[0].field) == place, faults


def test_a_plans_own_account_of_what_a_person_decided_is_ignored():
    shown = PlanDraft(**ROD_SCRIPT["plan"]).plan()
    sent = Plan(**edited(shown, d={"source": "person"}) | {"decided": ["sigma"]})

    plan = read_edit(shown, sent, ROD).plan

    assert (plan.decided, plan.knowns[0].source) == ([], "problem")


async def test_a_refused_edit_leaves_the_run_paused_with_the_field(client, paused):
    plan = edited(paused.plan, sigma={"formula": "F*A"})

    again = await client.resume(paused.run_id, {"action": "approve", "plan": plan})

    assert (again.status, again.review.number) == ("paused", 1)
    assert [(each.name, each.field) for each in again.review.faults] == [("sigma", "formula")]


async def test_a_saved_draft_outlives_the_client_and_goes_with_a_bare_approval(client, paused):
    await client.runs.draft(paused.run_id, edited(paused.plan, **STRONGER))

    async with Quorum() as later:
        draft = (await later.runs.show(paused.run_id)).review.draft
        done = await later.resume(paused.run_id, "approve")

    assert (draft.steps[-1].formula, done.answers[0].text) == ("1.5*F/A", "47.7 MPa")
    with pytest.raises(InputError, match="no plan that is waiting"):
        await client.runs.draft(paused.run_id, draft)


async def test_a_faulty_draft_stops_an_approval_until_it_is_discarded(client, paused):
    await client.runs.draft(paused.run_id, edited(paused.plan, sigma={"formula": "F/"}))

    refused = await client.resume(paused.run_id, "approve")
    done = await client.resume(paused.run_id, {"action": "approve", "discard_draft": True})

    assert (refused.status, refused.review.faults[0].name, done.status) == ("paused", "sigma", "confirmed")


async def test_a_rejection_revises_the_edited_plan_and_keeps_the_edit(models, client, paused):
    models.script(revise=revision(steps=[step("A", "pi*(d/2)**2", "mm^2"), step("sigma", "F/A", "MPa")]))
    await client.runs.draft(paused.run_id, edited(paused.plan, **STRONGER))

    again = await client.resume(paused.run_id, {"action": "reject", "feedback": "Use the radius."})
    done = await client.resume(paused.run_id, "approve")

    assert [each.formula for each in again.review.plan.steps[-2:]] == ["pi*(d/2)**2", "1.5*F/A"]
    assert ("after your feedback" in again.review.reason, again.review.draft) == (True, None)
    assert done.answers[0].text == "47.7 MPa"


async def test_feedback_that_the_model_fails_on_is_kept_with_the_error(models, client, paused):
    models.script(revise=Http(400))

    review = (await client.resume(paused.run_id, {"action": "reject", "feedback": "Use the radius."})).review

    assert (review.feedback, review.plan) == ("Use the radius.", paused.plan)
    assert "could not be revised" in review.error


async def test_feedback_outlasts_an_outage(models, client, paused):
    models.script(revise=Http(503))
    stopped = await client.resume(paused.run_id, {"action": "reject", "feedback": "Use the radius."})
    models.script(revise=revision(steps=[step("A", "pi*(d/2)**2", "mm^2")]))

    again = await client.resume(paused.run_id)

    assert (stopped.status, stopped.resumable, again.status) == ("failed", True, "paused")
    assert "Use the radius." in models.asked("revise")[-1].question


async def test_a_second_pause_says_why_and_shows_the_plan_though_the_programs_crashed(models, client, paused):
    models.script(voter={"program": "1/0"}, program=gives(40, "MPa"), revise=revision())

    review = (await client.resume(paused.run_id, "approve")).review

    assert (paused.review.reason, review.plan.steps[-1].formula) == ("", "F/A")
    assert "was in doubt" in review.reason


async def test_an_exact_question_shows_what_it_will_do(client):
    review = (await client.solve("Solve x^2 - 5x + 6 = 0", approve=True)).review

    assert review.problem == "Solve x^2 - 5x + 6 = 0"
    assert "x = 3" in " ".join(review.steps)


async def test_a_fork_with_an_edited_plan_keeps_the_edit(models, client):
    models.script(**ROD_SCRIPT)
    first = await client.solve(ROD)

    fork = await client.runs.fork(first.run_id, plan=edited(first.plan, **STRONGER))

    assert (fork.answers[0].text, fork.plan.decided) == ("47.7 MPa", ["sigma"])


async def test_the_bare_graph_that_studio_runs_takes_an_edit_too(models, warm_sandbox, bare_graph):
    models.script(**ROD_SCRIPT)
    graph, thread = solve.build(InMemorySaver(serde=serializer())), {"configurable": {"thread_id": "1"}}
    paused = await graph.ainvoke({"problem": ROD}, thread, context={"approve": True})

    plan = edited(paused["__interrupt__"][0].value["plan"], **STRONGER)
    done = await graph.ainvoke(Command(resume={"action": "approve", "plan": plan}), thread)

    assert (done["solution"].status, done["solution"].answers[0].text) == ("unconfirmed", "47.7 MPa")


@pytest.mark.parametrize(
    ("name", "unit", "typed", "number"),
    [
        ("T", "K", "20 °C", 293.15),
        ("dT", "K", "20 °C", 20),
        ("rise", "delta_degC", "36 °F", 20),
        ("theta", "deg", "pi/4", 45),
        ("theta", "deg", "60", 60),
    ],
)
def test_a_typed_value_is_read_as_its_given_means_it(name, unit, typed, number):
    value = typed_value(typed, Known(name=name, unit=unit), read_unit(unit))

    assert float(value.magnitude) == pytest.approx(number)


async def test_feedback_outlives_an_edit_that_is_refused(client, paused):
    unusable = edited(paused.plan, sigma={"formula": "F/nowhere"})

    again = await client.resume(paused.run_id, {"action": "reject", "feedback": "Use kPa.", "plan": unusable})

    assert again.review.error
    assert again.review.feedback == "Use kPa."
