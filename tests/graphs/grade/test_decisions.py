"""The teacher's work: no decision is lost, each can be undone, and every view agrees."""

import asyncio
import io
import zipfile

import pytest

from quorum import InputError, Quorum
from quorum.core.marking.answers import judge
from quorum.core.marking.rubric import Rubric
from quorum.nodes.grade.marker import Marker
from tests.support.classes import table
from tests.support.lists import read_key

CLASS = table(("Name", "Q1", "Q2"), ("Ann", "56", "idk"), ("Tom", "54", "idk"), ("Ute", "54", "-3"))
KEY = "n,answer,points,tolerance\n1,56,2,\n2,-3,1,2%"


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


@pytest.fixture
async def book(quorum):
    return await quorum.grade([CLASS], key=KEY, name="7B")


def shown(book):
    return book.model_dump(include={"name", "status", "papers", "key", "tables", "left_out", "queries"})


async def test_each_decision_can_be_undone_and_done_again(quorum, book):
    for decision in [
        {"action": "override", "marks": ["2:1"], "points": 1},
        {"action": "correct", "marks": ["1:2"], "text": "-3"},
        {"action": "correct", "marks": ["Tom"], "field": "student", "text": "Tim"},
        {"action": "remark", "text": "1) 54\n2) 7"},
        {"action": "key_line", "line": {"number": "1", "answer": "54"}},
        {"action": "column", "table": "1", "column": 3, "role": "ignored"},
        {"action": "remove", "marks": ["1:2"]},
        {"action": "leave_out", "pages": [1, 2, 3]},
        {"action": "cancel"},
        {"action": "rename", "text": "7C"},
    ]:
        changed = await quorum.resume(book.run_id, decision)
        undone = await quorum.resume(book.run_id, "undo")
        assert shown(changed) != shown(undone) == shown(book), decision

    with pytest.raises(InputError, match="nothing to undo"):
        await quorum.resume(book.run_id, "undo")
    await quorum.resume(book.run_id, {"action": "undo", "step": undone.log[-1].step})
    assert [each.problem for each in await quorum.runs.list()] == ["7C"]


async def test_decisions_that_come_at_once_are_all_kept(quorum, book):
    async with Quorum() as other:
        decisions = [{"action": "override", "marks": [each.id], "points": 0.5} for each in book.marks]
        await asyncio.gather(
            *((other if at % 2 else quorum).resume(book.run_id, each) for at, each in enumerate(decisions))
        )

    assert [paper.score for paper in (await quorum.runs.show(book.run_id)).papers] == [1, 1, 1]


async def test_one_decision_marks_the_like_answers_and_no_other_again(quorum, book, monkeypatch):
    assert [group.marks for group in book.questions[1].groups] == [["1:2", "2:2"], ["3:2"]]
    marked, mark = [], Marker.mark
    monkeypatch.setattr(Marker, "mark", lambda self, item: marked.append(item.id) or mark(self, item))

    decision = {"action": "override", "marks": ["Tom:2"], "outcome": "incorrect", "alike": True}
    book = await quorum.resume(book.run_id, decision)

    assert (marked, book.status) == ([], "confirmed")


async def test_an_override_outlasts_changes_to_the_key_and_the_question(quorum, book):
    await quorum.resume(book.run_id, {"action": "override", "marks": ["2:1"], "points": 2})
    await quorum.resume(
        book.run_id, {"action": "correct", "marks": ["2:1"], "field": "problem", "text": "7×8"}
    )

    book = await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "1", "points": 5}})

    assert [paper.score for paper in book.papers] == [5, 5, 1]
    assert [(each.answer, each.points, each.tolerance) for each in book.key] == [
        ("56", 5, ""),
        ("-3", 1, "2%"),
    ]
    downloaded = read_key((await quorum.runs.export(book.run_id, "key")).encode(), "key.csv")
    assert list(map(dict, downloaded)) == list(map(dict, book.key))


@pytest.mark.parametrize("worth", [1, 4])
async def test_part_credit_goes_back_to_review_when_the_points_change(quorum, book, worth):
    await quorum.resume(book.run_id, {"action": "override", "marks": ["2:1"], "points": 1})

    book = await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "1", "points": worth}})

    reasons = {each.id: each.review_reasons for each in book.review}
    assert reasons["2:1"] == [f"You gave it 1 points, and it is now worth {worth}."]


async def test_every_view_shows_part_credit_and_leaves_out_what_is_unmarked(quorum, book):
    await quorum.resume(book.run_id, {"action": "override", "marks": ["3:1"], "points": 0.5})
    book = await quorum.resume(book.run_id, "approve")

    assert ([paper.percent for paper in book.papers], book.mean) == ([None, None, 50], 50)
    assert "Tom,0,2,,1,0,0,\r" in await quorum.runs.export(book.run_id, "csv")
    assert "<b>50%</b>mean" in await quorum.runs.export(book.run_id, "html")
    pages = zipfile.ZipFile(io.BytesIO(await quorum.runs.export(book.run_id, "pages")))
    assert (book.marks[4].outcome, b"Part credit" in pages.read("003 Ute.html")) == ("partial", True)


@pytest.mark.parametrize(
    ("problem", "key", "given", "outcome"),
    [
        ("", "7/8", "7:8", None),
        ("", "7:8", "7/8", None),
        ("", "7:8", "14:16", "wrong_form"),
        ("Solve 2x + 3 = 11", "4", "2x = 8", None),
        ("", "4", "2x = 10", "incorrect"),
        ("", "1/2 or 0.5", "0.5", "correct"),
        ("", "56", "7x8=56", "correct"),
        ("Give the length with its unit", "5 m", "5", "wrong_form"),
    ],
)
def test_an_answer_of_another_kind_than_the_key(problem, key, given, outcome):
    assert judge(Rubric(problem, key), given).outcome == outcome
