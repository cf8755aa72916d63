"""A store with one of each kind of run, from `tests/fixtures/write_store.py`, opens whole and goes on."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from quorum import Decision, Quorum
from tests.support.replies import CAR, CART, CART_SCRIPT
from tests.support.screen import HINT, screening

FIXTURE = Path(__file__).parents[2] / "fixtures" / "every_kind.sql"


@pytest.fixture
async def quorum(models, warm_sandbox, caplog):
    (home := Path(os.environ["QUORUM_HOME"])).mkdir()
    with closing(sqlite3.connect(home / "runs.sqlite")) as connection:
        connection.executescript(FIXTURE.read_text("utf-8"))
    models.script(**CART_SCRIPT, text=screening())
    async with Quorum(safeguarding_lead="ms.okafor") as quorum:
        yield quorum
    assert caplog.get_records("call") == []  # a class that cannot be loaded is only logged


async def test_solutions_keep_their_exchanges_and_drafts(quorum):
    runs = {run.problem: run.run_id for run in await quorum.runs.list(kind="solve")}

    finished, row = [await quorum.runs.show(runs[each]) for each in (CAR, "What is 15% of 240?")]
    reworked = await quorum.rework(runs[CAR], {"t": "6 s"})
    approved = await quorum.resume(runs[CART], "approve")

    assert (finished.status, [each.status for each in finished.exchanges]) == ("confirmed", ["differs"])
    assert "m/s" in await quorum.runs.export(runs[CAR], "html")
    assert (row.status, row.answers[0].value, reworked.answers[0].value) == ("exact", 36, 12)
    assert (approved.plan.decided, approved.answers[0].value) == (["t"], pytest.approx(0.384))


async def test_classes_keep_their_overrides_and_their_sheet(quorum):
    books = [await quorum.runs.show(run.run_id) for run in await quorum.runs.list(kind="grade")]
    typed, photos = books

    again = [await quorum.resume(book.run_id, Decision(action="remark")) for book in books]
    name, *questions = (await quorum.runs.sheet(photos.run_id)).regions
    redrawn = await quorum.resume(photos.run_id, Decision(action="redraw", regions=[name, *questions[:2]]))
    rekeyed = await quorum.resume(typed.run_id, key="1) 85\n2) 41")

    def points(book):
        return [mark.points_awarded for mark in book.marks]

    assert [*map(points, books)] == [*map(points, again)] == [[1, 1, 1, 0], [1, 0.5, 1]]
    assert (points(redrawn), points(rekeyed)) == ([1, 0.5], [1, 0, 1, 1])
    assert (await quorum.runs.sheet_picture(photos.run_id)) and photos.papers[0].student == "Ann Lee"


async def test_a_conversation_goes_on_and_its_flag_is_kept(quorum):
    turn = await quorum.tutor("ann", "2")
    (listed,) = [run for run in await quorum.runs.list(kind="tutor") if run.conversation_id == "ann"]

    assert (turn.category, turn.attempt_count) == ("correct", 2)
    assert [each.pupil for each in (await quorum.runs.show(listed.run_id)).turns] == ["8", "2"]
    assert [flag.text for flag in (await quorum.flags()).flagged] == [HINT]


async def test_a_set_problem_keeps_its_pupils_work(quorum):
    (listed,) = await quorum.classes.list()
    assignment = await quorum.classes.show(listed.assignment_id)
    (pupil,) = assignment.pupils
    transcript = await quorum.classes.transcript(listed.assignment_id, pupil.pupil_id)

    assert (assignment.title, assignment.key, assignment.has_method) == ("7B fractions", "5/6", True)
    assert (pupil.name, pupil.attempts, len(pupil.misconceptions)) == ("Mei Liu", 1, 1)
    assert [each.pupil for each in transcript.turns] == ["2/5"]
