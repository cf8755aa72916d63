import asyncio

import pytest

import quorum
from quorum import InputError, Quorum
from tests.graphs.solve.test_small_model import script  # noqa: F401
from tests.support.llm import Http, Slow
from tests.support.pictures import page, submit
from tests.support.replies import CAR, CAR_SCRIPT, CLEAN, gives, known, plan, refusing, routed, step
from tests.support.rod import ROD, ROD_SCRIPT, edited

CRATE = "A 20 kg crate is pulled with 100 N against a friction of 60 N. Find its acceleration."
CRATE_PLAN = plan(
    [known("m", "20", "kg"), known("F", "100", "N"), known("f", "60", "N")], [step("a", "(F - f)/m", "m/s^2")]
)


@pytest.fixture
async def rod(models, client):
    models.script(**ROD_SCRIPT)
    return await client.solve(ROD)


async def test_a_question_is_answered_from_the_working_and_kept_with_the_run(models, client, rod):
    models.script(text="The load is spread over A = πd²/4. So σ = 10 kN / 314.16 mm² = 31.8 MPa.")

    reply = await client.ask(rod.run_id, "Why do we divide?")

    assert (reply.status, reply.checks, reply.warnings) == ("explained", [], [])
    assert all(part in models.asked("text")[0].question for part in ("Why do we divide?", "314.1", ROD))
    report = await client.runs.show(rod.run_id)
    assert (report.exchanges, report.answers, reply.usage.model_calls) == ([reply], rod.answers, 1)


async def test_a_false_reply_is_asked_for_again(models, client, rod):
    models.script(text=["It is 10000 / 314.16 = 41.8 MPa.", "It is 10000 / 314.16 = 31.8 MPa."])

    reply = await client.ask(rod.run_id, "How?")

    assert (reply.status, reply.reply) == ("explained", "It is 10000 / 314.16 = 31.8 MPa.")


async def test_a_limit_or_an_error_fails_the_question_and_keeps_it(models, client, rod):
    models.script(text=[Http(400), Slow(5, "Late.")])

    refused = await client.ask(rod.run_id, "Why?")
    late = await client.ask(rod.run_id, "Why?", timeout=0.2)
    poor = await client.ask(rod.run_id, "Why?", budget_usd=0)

    assert [each.status for each in (refused, late, poor)] == ["failed"] * 3
    assert ("time limit" in late.reply, "spending cap" in poor.reply) == (True, True)
    assert [each.text for each in (await client.runs.show(rod.run_id)).exchanges] == ["Why?"] * 3


async def test_a_run_with_no_answer_cannot_be_gone_on_from(client):
    paused = await client.solve("Convert 72 km/h to m/s", approve=True)

    for call in (client.ask, client.check_mine, lambda run_id, _: client.rework(run_id, {"v": 1})):
        with pytest.raises(InputError, match="waiting for a decision"):
            await call(paused.run_id, "Why?")


async def test_other_givens_make_a_new_run_with_no_model_and_claim_no_confirmation(models, client, rod):
    before, calls = await client.runs.show(rod.run_id), len(models.requests)

    new = await client.rework(rod.run_id, {"F": "20000 N"})
    newer = await client.rework(new.run_id, {"diameter": 40})

    assert (new.answers[0].text, new.status, new.based_on) == ("63.7 MPa", "unconfirmed", rod.run_id)
    assert (newer.answers[0].text, newer.doubts) == ("15.9 MPa", new.doubts)
    assert "No second route has seen" in new.doubts[-1]
    assert (len(models.requests), await client.runs.show(rod.run_id)) == (calls, before)
    assert [(each.name, each.value) for each in before.givens] == [("d", "20"), ("F", "10")]


async def test_givens_that_do_not_fit_are_refused_with_those_that_there_are(client, rod):
    for givens in ({"Q": "3"}, {"sigma": "3 MPa"}, {"F": "3 kg"}, {"F": "heavy"}, {"F": "1e999 N"}):
        with pytest.raises(InputError, match=r"The givens are d = 20 mm \(diameter\); F = 10 kN"):
            await client.rework(rod.run_id, givens)

    assert (await client.rework(rod.run_id, {"d": 0})).status == "failed"
    with pytest.raises(InputError, match="worked out exactly"):
        await client.rework((await client.solve("2 + 2")).run_id, {"x": 1})
    assert len(await client.runs.list()) == 3


async def test_conditions_that_depend_on_the_value_are_checked_again(models, client):
    models.script(route=routed("easy"), plan=CRATE_PLAN, audit=CLEAN, program=gives(2, "m/s^2"))
    first = await client.solve(CRATE)

    stuck = await client.rework(first.run_id, {"F": "40 N"})

    assert any(check.passed is False and "changed sign" in check.detail for check in stuck.checks)
    with pytest.raises(InputError, match="cannot be negative"):
        await client.rework(first.run_id, {"m": "-2 kg"})


async def test_ones_own_work_is_told_where_it_parts_with_no_model(models, client, rod):
    calls = len(models.requests)
    cases = {
        "3.18e7 Pa": ("agrees", None),
        "31.8 kPa": ("differs", None),
        "no idea": ("unchecked", None),
        "r = 10 mm\nA = πr² = 314.16 mm²\nσ = F/A = 31.8 MPa": ("agrees", None),
        "area = pi*20^2 = 1257 mm^2\nstress = 10000/1257 = 7.96 MPa": ("differs", 1),
        "A = 314 mm^2\n\nσ = F/A = 10000/314 = 38.1 MPa": ("differs", 3),
        "F = 12 kN\nA = 314 mm^2\nstress = F/A = 38.2 MPa": ("differs", None),
        "A = 20*20 = 314 mm^2\nσ = 31.8 MPa": ("differs", 1),
    }

    told = {text: await client.check_mine(rod.run_id, text) for text in cases}

    assert {text: (each.status, each.line) for text, each in told.items()} == cases
    assert len(models.requests) == calls


async def test_ones_own_working_of_an_exact_question_is_followed_from_the_question(client):
    run_id = (await client.solve("Solve x^2 - 5x + 6 = 0")).run_id

    wrong = await client.check_mine(run_id, "(x-1)(x-6) = 0\nx = 1 or x = 6")

    assert (wrong.status, wrong.line, (await client.check_mine(run_id, "3, 2")).status) == (
        "differs",
        1,
        "agrees",
    )


@pytest.mark.parametrize("ending", ["confirmed", "refused", "cancelled", "out of service"])
async def test_a_reading_is_corrected_after_any_ending(models, client, ending):
    misread = {
        "refused": {
            stage: refusing(CAR_SCRIPT[stage], "missing_data", "No time.") for stage in ("plan", "program")
        },
        "out of service": {"plan": Http(503), "program": Http(503)},
    }
    models.script(**CAR_SCRIPT | misread.get(ending, {}), look=submit(CAR))
    first = await client.solve(image=page(), approve=ending == "cancelled")
    if ending == "cancelled":
        await client.resume(first.run_id, "cancel")
    assert first.status == {"confirmed": "confirmed", "cancelled": "paused"}.get(ending, "failed")
    models.script(**ROD_SCRIPT)

    again = await client.resume(first.run_id, {"action": "correct", "text": ROD})
    if ending == "cancelled":
        assert "reading was corrected" in again.review.reason
        again = await client.resume(first.run_id, "approve")

    assert (again.status, again.answers[0].text, again.problem) == ("confirmed", "31.8 MPa", ROD)
    assert (again.run_id, again.transcription.reader) == (first.run_id, "reviewer")
    assert (await client.runs.image(first.run_id))[:4] in (b"\x89PNG", b"\xff\xd8\xff\xe0")


async def test_a_correction_does_not_drop_a_saved_edit_unasked(models, client):
    models.script(**CAR_SCRIPT, look=submit(CAR))
    paused = await client.solve(image=page(), approve=True)
    await client.runs.draft(paused.run_id, edited(paused.plan, v={"formula": "u + 2*a*t"}))
    correction = {"action": "correct", "text": f"{CAR} It is red."}

    with pytest.raises(InputError, match="saved and not yet sent"):
        await client.resume(paused.run_id, correction)
    again = await client.resume(paused.run_id, correction | {"discard_draft": True})

    assert (again.review.number, again.review.draft) == (2, None)


async def test_a_typed_problem_has_no_reading_or_picture(client):
    run_id = (await client.solve("2 + 2")).run_id

    for call in (client.resume(run_id, {"action": "correct", "text": "3 + 3"}), client.runs.image(run_id)):
        with pytest.raises(InputError, match="no picture"):
            await call


async def test_runs_are_searched_and_paged():
    async with Quorum() as client:
        for problem in ("Convert 72 km/h to m/s", "Convert 3 km to m", "2 + 2", "convert 5 km to m"):
            await client.solve(problem)

        pages = [await client.runs.list(search="km convert", limit=2, offset=at) for at in (0, 2, 4)]

    assert [[each.answer for each in listed] for listed in pages] == [["5000 m", "3000 m"], ["20 m/s"], []]


def test_the_blocking_calls_go_on_from_a_solution(models):
    models.script(text="Because 2 + 2 = 4.")
    paused = quorum.solve("2 + 2", approve=True)

    assert quorum.resume(paused.run_id, "approve").status == "exact"
    assert quorum.ask(paused.run_id, "Why?").status == "explained"
    assert quorum.check_mine(paused.run_id, 5).status == "differs"


async def test_a_reading_is_corrected_after_the_run_was_stopped_in_the_middle(models, client):
    models.script(**CAR_SCRIPT | {"plan": Slow(30), "program": Slow(30)}, look=submit(CAR))
    solving = asyncio.create_task(client.solve(image=page()))
    while not models.asked("plan"):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    solving.cancel()
    await asyncio.wait([solving])
    (run,) = await client.runs.list()

    again = await client.resume(run.run_id, {"action": "correct", "text": "What is 7 × 8?"})

    assert (again.status, again.answers[0].text, len(models.asked("plan"))) == ("exact", "56", 1)


async def test_working_in_bare_numbers_takes_a_new_value_in_the_problems_unit(script, warm_sandbox):  # noqa: F811
    script(working="The velocity is v = a * t = 2 * 5 = 10 m/s.\nAnswer: 10 m/s", equations="?", program="?")
    async with Quorum() as small:
        first = await small.solve(CAR)
        time = next(each for each in (await small.runs.show(first.run_id)).givens if each.value == "5")

        assert (await small.rework(first.run_id, {time.symbol: "1 min"})).answers[0].text == "120 m/s"
        with pytest.raises(InputError, match="cannot be '3 kg'"):
            await small.rework(first.run_id, {time.symbol: "3 kg"})
