import time
from types import SimpleNamespace

import pytest

from quorum import Decision, InputError, Quorum
from quorum.tools import clock
from tests.support.llm import Http
from tests.support.replies import (
    CAR,
    CAR_KNOWNS,
    CAR_SCRIPT,
    CART,
    CART_SCRIPT,
    CLEAN,
    finding,
    gives,
    plan,
    revision,
    step,
    vote,
)


def with_formula(paused, formula):
    steps = [s.model_copy(update={"formula": formula}) if s.formula else s for s in paused.plan.steps]
    return Decision(action="edit", plan=paused.plan.model_copy(update={"steps": steps}))


async def test_nothing_runs_before_approval_and_the_expected_calls_are_what_follow(models, client):
    models.script(**CART_SCRIPT)

    paused = await client.solve(CART, approve=True, tier="easy")

    assert (paused.status, paused.answers, paused.resumable) == ("paused", [], True)
    assert [request.stage for request in models.requests] == ["plan", "audit"]
    assert paused.review.plan == paused.plan

    done = await client.resume(paused.run_id, Decision(action="approve"))

    assert (done.status, done.answers[0].text, done.review) == ("confirmed", "0.096 kJ", None)
    assert done.usage.model_calls - paused.usage.model_calls == paused.review.expected_calls == 7


async def test_the_reviewer_sees_what_revision_changed_and_what_is_still_held_against_it(models, client):
    flawed = plan(CAR_KNOWNS, [step("v", "u + a*t**2", "m/s")])
    models.script(plan=flawed, revise=revision(steps=[step("v", "u + a*t", "m/s")]))
    models.script(audit=finding("v", "approximation", "Drag is ignored."))

    review = (await client.solve(CAR, approve=True)).review

    assert review.revisions[0].was == {"v": "u + a·t²"}
    assert [each.message for each in review.findings] == ["Drag is ignored."]


async def test_a_rejection_goes_to_revision_and_the_plan_is_shown_again(models, warm_sandbox):
    models.script(**CAR_SCRIPT, revise=revision(steps=[step("v", "a*t", "m/s")]))
    async with Quorum(max_revisions=0) as client:
        first = await client.solve(CAR, approve=True)
        second = await client.resume(first.run_id, {"action": "reject", "feedback": "Leave out the zero."})
        stale = await client.resume(first.run_id, Decision(action="approve", review=1))

    assert "Leave out the zero." in models.asked("revise")[0].question
    assert (second.status, second.review.number, second.plan.steps[-1].formula) == ("paused", 2, "a*t")
    assert (stale.status, models.asked("voter")) == ("paused", [])


async def test_a_plan_that_verification_sends_back_is_shown_again(models, client):
    models.script(**CAR_SCRIPT | {"program": gives(20, "m/s")})
    models.script(revise=revision(steps=[step("v", "2*a*t", "m/s")]), audit=CLEAN)
    run_id = (await client.solve(CAR, approve=True)).run_id

    again = await client.resume(run_id, "approve")
    models.script(voter=vote(20, "m/s"))

    assert (again.status, again.plan.steps[-1].formula) == ("paused", "2*a*t")
    assert (await client.resume(run_id, "approve")).answers[0].text == "20 m/s"


async def test_an_edit_is_checked_by_the_core_and_then_carried_out(models, client):
    models.script(**CAR_SCRIPT)
    paused = await client.solve(CAR, approve=True)

    refused = await client.resume(paused.run_id, with_formula(paused, "a*t**2"))
    assert (refused.status, refused.plan, models.asked("voter")) == ("paused", paused.plan, [])
    assert "core's checks" in refused.review.error

    done = await client.resume(paused.run_id, with_formula(paused, "t*a"))
    assert (done.status, done.plan.steps[-1].formula) == ("confirmed", "t*a")
    assert [known.name for known in done.plan.knowns] == ["a", "t"]


async def test_an_invalid_answer_asks_again(models, client):
    models.script(**CAR_SCRIPT)
    paused = await client.solve(CAR, approve=True)
    unreadable = paused.plan.model_dump()
    unreadable["knowns"][1]["value"] = "fast"
    answers = [
        "maybe",
        {},
        5,
        False,
        {"action": "reject"},
        {"action": "edit"},
        {"action": "edit", "plan": {}},
    ]
    answers += [{"action": "edit", "plan": {"stepps": []}}, {"action": "edit", "plan": unreadable}]

    for answer in answers:
        again = await client.resume(paused.run_id, answer)
        assert (again.status, bool(again.review.error)) == ("paused", True), answer

    assert (await client.resume(paused.run_id)).status == "paused"
    assert (await client.resume(paused.run_id, "approve")).status == "paused"
    assert (
        await client.resume(paused.run_id, {"action": "approve", "discard_draft": True})
    ).status == "confirmed"


async def test_a_cancelled_run_spends_nothing_more_and_stays_cancelled(models, client):
    models.script(**CAR_SCRIPT)
    paused = await client.solve(CAR, approve=True)

    cancelled = await client.resume(paused.run_id, "cancel")

    assert (cancelled.status, cancelled.usage, cancelled.resumable) == ("cancelled", paused.usage, False)
    with pytest.raises(InputError, match="was cancelled"):
        await client.resume(paused.run_id, "approve")


async def test_with_no_plan_to_approve_nothing_else_is_tried(models, client):
    models.script(**CAR_SCRIPT | {"plan": Http(400)})

    assert (await client.solve(CAR, approve=True)).status == "failed"
    assert {request.stage for request in models.requests} == {"plan"}


async def test_an_exact_question_pauses_too_and_needs_no_model(models, client):
    paused = await client.solve("Convert 72 km/h to m/s", approve=True)
    done = await client.resume(paused.run_id, "approve")

    assert (paused.status, paused.answers, paused.review.most_calls) == ("paused", [], 0)
    assert (done.status, done.answers[0].value, models.requests) == ("exact", 20, [])


async def test_no_sandbox_is_held_during_a_pause_and_the_pause_is_off_the_clock(models, monkeypatch):
    models.script(**CAR_SCRIPT)
    async with Quorum() as client:
        await client.solve(CAR)
        sandbox = (await client._open()).resources.sandbox
        assert sandbox._keeper is not None

        paused = await client.solve(CAR, approve=True, timeout=600)
        assert sandbox._keeper is None

        monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: time.time() + 86_400))
        done = await client.resume(paused.run_id, "approve")

    assert done.status == "confirmed"
    assert done.seconds < 600
