import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from quorum import Decision, InputError, Quorum
from quorum.cli import run
from tests.support.classes import outcomes, table

CLASS = table(
    ("Name", "7 × 8", "1/2 + 1/3", "Name the shape"),
    ("Ann", "56", "2/5", "square"),
    ("Tom", "54", "2-Jan", ""),
)
KEY = {1: 56, 2: "5/6", 3: "square"}


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


async def test_marks_and_what_each_keeps(quorum):
    book = await quorum.grade([CLASS], key=KEY)

    assert outcomes(book) == [["correct", "incorrect", "correct"], ["incorrect", "review", "blank"]]
    assert [(p.student, p.score, p.out_of, p.unmarked) for p in book.papers] == [
        ("Ann", 2, 3, 0),
        ("Tom", 0, 2, 1),
    ]
    mark = book.papers[0].questions[1]
    assert (mark.difficulty, mark.latex, mark.reader) == ("moderate", r"\frac{1}{2} + \frac{1}{3}", "typed")
    assert mark.misconception and mark.verification.result == "agreed"
    assert (book.status, book.review[0].outcome, book.usage.model_calls) == ("paused", "unreadable", 0)
    assert "into a date" in book.review[0].review_reasons[0]


async def test_a_paper_has_no_percentage_until_its_marks_are_reviewed(quorum):
    book = await quorum.grade([CLASS], key=KEY)
    reviewed = await quorum.resume(book.run_id, Decision(action="override", marks=["Tom:2"], points=1))

    assert [paper.percent for paper in book.papers] == [66.7, None]
    assert [paper.percent for paper in reviewed.papers] == [66.7, 33.3]


async def test_a_corrected_reading_is_marked_from_another_client(quorum):
    book = await quorum.grade([CLASS], key=KEY)

    async with Quorum() as later:
        book = await later.resume(book.run_id, Decision(action="correct", marks=["Tom:2"], text="10/12"))

    assert (book.status, book.papers[1].score) == ("confirmed", 1)
    assert [(each.action, each.mark, each.was, each.now) for each in book.log] == [
        ("answer", "2:2", "2-Jan", "10/12")
    ]


async def test_accepting_never_counts_the_unreadable_wrong(quorum):
    book = await quorum.resume((await quorum.grade([CLASS], key=KEY)).run_id, "approve")

    assert (book.status, book.review, book.papers[1].out_of) == ("unconfirmed", [], 2)


async def test_overrides_survive_a_new_key_even_after_the_end(quorum):
    run_id = (await quorum.grade([CLASS], key=KEY)).run_id
    await quorum.resume(
        run_id, {"action": "override", "marks": ["2:2", "1:2"], "points": 0.5, "feedback": "Method"}
    )

    book = await quorum.resume(run_id, key="n,answer,points\n1,56,3\n2,5/6,2\n3,circle,1")
    book = await quorum.resume(run_id, {"action": "override", "marks": ["1:3"], "outcome": "incorrect"})

    assert [paper.score for paper in book.papers] == [3.5, 0.5]
    assert [each.action for each in book.log] == ["override", "override", "key", "override"]
    assert (await quorum.runs.show(run_id)) == book


async def test_a_wrong_key_is_reported_and_decides_nothing(quorum):
    book = await quorum.grade([table(("Name", "7 × 8"), ("A", "56"), ("B", "54"), ("C", "15"))], key=[54])

    assert outcomes(book) == [["review"], ["review"], ["incorrect"]]
    assert book.warnings == ["Wrong key for question 1? The key says 54, but 7 × 8 works out to 56."]


async def test_working_has_its_first_wrong_line_named(quorum):
    answers = table(
        ("name", "problem", "working", "answer"), ("Ann", "Solve 2x + 3 = 11", "2x = 14\nx = 7", "x = 7")
    )

    (mark,) = (await quorum.grade([answers])).marks

    assert (mark.outcome, mark.first_wrong_line, mark.expected_from) == ("incorrect", 1, "core")


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ({"action": "override", "marks": ["9:9"], "outcome": "correct"}, "no mark '9:9'"),
        ({"action": "override", "marks": ["1:1"], "points": 5}, "has 1 to give"),
        ({"action": "override", "marks": ["1:1"]}, "outcome or points"),
        ({"action": "reject", "feedback": "no"}, "no plan"),
        ({"action": "remark", "text": "q,answer\n1,2-Jan"}, "into a date"),
    ],
)
async def test_a_bad_decision_changes_nothing(quorum, decision, cause):
    book = await quorum.grade([CLASS], key=KEY)

    with pytest.raises(InputError, match=cause):
        await quorum.resume(book.run_id, decision)

    assert await quorum.resume(book.run_id) == book


async def test_text_never_becomes_a_formula_or_markup(quorum):
    name = '=HYPERLINK("http://x","<script>alert(1)</script>")'
    run_id = (await quorum.grade([table(("Name", "1 + 1"), (name, "=1+1"), ("@SUM(A1)", "-2"))])).run_id

    rows = list(csv.reader(io.StringIO(await quorum.runs.export(run_id, "csv"))))
    book = load_workbook(io.BytesIO(await quorum.runs.export(run_id, "xlsx")))

    assert [row[0] for row in rows[1:]] == ["'" + name, "'@SUM(A1)"]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    assert book["Gradebook"]["A2"].value == name
    assert "<script>" not in await quorum.runs.export(run_id, "html")


async def test_deleting_leaves_no_trace(quorum, monkeypatch):
    book = await quorum.grade([table(("Name", "1 + 1"), ("Wilhelmina", "2"))])
    assert [(each.kind, each.answer) for each in await quorum.runs.list()] == [("grade", "1 paper")]

    await quorum.runs.delete(book.run_id)

    assert not [
        path for path in Path("home").rglob("*") if path.is_file() and b"Wilhelmina" in path.read_bytes()
    ]


def test_the_commands(capsys):
    Path("answers.csv").write_bytes(CLASS[1])
    Path("key.txt").write_text("1) 56\n2) 5/6\n3) square")

    assert run(["grade", "answers.csv", "--key", "key.txt", "--json"]) == 0
    book = json.loads(capsys.readouterr().out)
    assert run(["resume", book["run_id"], "--mark", "Tom:2", "--override", "correct", "--out", "marked"]) == 0

    assert "1 / 3" in capsys.readouterr().out
    assert {path.name for path in Path("marked").iterdir()} == {
        "gradebook.csv",
        "gradebook.xlsx",
        "report.html",
        "key-used.csv",
        "pages",
    }
    assert (
        run(["grade", "nowhere"]) == run(["grade", "key.txt"]) == run(["runs", "fork", book["run_id"]]) == 2
    )


def test_review_at_a_terminal(capsys, monkeypatch):
    Path("answers.csv").write_bytes(CLASS[1])
    typed = iter(["?", "c", "u", "r", "5/6", "c"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)

    status = run(["grade", "answers.csv", "--no-solve", "--quiet"])

    assert (status, list(typed)) == (0, [])
    assert "confirmed" in capsys.readouterr().out


async def test_each_question_of_a_missing_page_has_an_id_of_its_own(quorum):
    first = table(("Name", "Q1. 2 + 2"), ("Ann", "4"), ("Tom", "4"), name="first.csv")
    second = table(("Name", "Q2. 3 + 3", "Q2. 4 + 4"), ("Ann", "6", "8"), name="second.csv")

    book = await quorum.grade([first, second])

    assert [mark.id for mark in book.papers[1].questions] == ["2:1", "2:2", "2:2#2"]
