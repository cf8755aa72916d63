"""Each call of the client once, for comparing a service's results with local ones."""

from quorum import Decision
from tests.support.classes import outcomes, sheet, transcribed
from tests.support.pictures import page, submit
from tests.support.replies import CAR, CAR_SCRIPT
from tests.support.rod import edited


async def going_on(client, models, done, pictured):
    models.script(text="It is 2 m/s² × 5 s = 10 m/s.")
    exchanges = [await client.ask(done.run_id, "Why?"), await client.check_mine(done.run_id, "12 m/s")]
    faster = await client.rework(done.run_id, {"t": "1 min"})
    corrected = await client.resume(pictured.run_id, Decision(action="correct", text="What is 7 × 8?"))
    paused = await client.solve(CAR, approve=True)
    plan = edited(paused.plan, v={"formula": "u + 2*a*t"})
    checks = [await client.runs.draft(paused.run_id, plan, save=save) for save in (False, True)]
    saved = (await client.runs.show(paused.run_id)).review.draft
    await client.runs.discard_draft(paused.run_id)

    assert [each.status for each in exchanges] == ["explained", "differs"]
    assert [each.answers[0].text for each in (faster, corrected, *checks)] == [
        "120 m/s",
        "56",
        *["20 m/s"] * 2,
    ]
    assert (faster.based_on, (await client.runs.show(paused.run_id)).review.draft) == (done.run_id, None)
    return {
        "replies": [each.reply for each in (await client.runs.show(done.run_id)).exchanges],
        "draft": saved,
        "image": await client.runs.image(pictured.run_id),
        "found": [each.answer for each in await client.runs.list(search="car", offset=1, limit=1)],
    }


async def every_call(client, models):
    models.script(**CAR_SCRIPT, look=submit(CAR))
    stages = []
    paused = await client.solve(CAR, approve=True)
    done = await client.resume(paused.run_id, Decision(action="approve"), on_progress=stages.append)
    fork = await client.runs.fork(done.run_id, plan=done.plan)
    pictured = await client.solve(image=page())
    followed = await going_on(client, models, done, pictured)
    report = await client.runs.show(done.run_id)
    exported = await client.runs.export(done.run_id, "python")

    data, truth = sheet()
    models.script(look=transcribed(truth))
    book = await client.grade([("ann.jpg", data)], roster=["Ann Lee", "Tom Baker"], send_pages=True)
    changed = await client.resume(book.run_id, Decision(action="override", marks=["1:1"], outcome="blank"))
    gradebook = await client.runs.export(book.run_id, "csv")
    turns = [await client.tutor("c", said, problem="What is 7 × 8?") for said in ("54", "56")]
    (chat,) = await client.runs.list(kind="tutor")
    said = (await client.runs.show(chat.run_id)).turns, await client.runs.export(chat.run_id, "markdown")
    await client.forget("c")
    await client.runs.delete(fork.run_id)

    assert (done.status, pictured.answers[0].text, outcomes(changed)[0][0]) == (
        "confirmed",
        "10 m/s",
        "blank",
    )
    return {
        "solved": [(each.status, each.answers, each.plan) for each in (paused, done, fork, pictured)],
        "followed": followed,
        "verified": any(each.stage == "verify" for each in stages),
        "report": (sorted(each.name for each in report.stages), report.usage.cost_usd),
        "exported": exported.replace(done.run_id, ""),
        "read": pictured.transcription.text,
        "marked": (book.papers, book.warnings, changed.papers, gradebook),
        "turns": [(each.category, each.attempt_count) for each in turns],
        "said": ([each.pupil for each in said[0]], said[1].splitlines()[:5]),
        "checked": (await client.check("17 × 23 = 381")).correction,
        "listed": [(each.kind, each.status) for each in await client.runs.list(limit=3)],
    }
