"""A key is a finished answer, and an answer that only repeats its question is not settled as right."""

import pytest

from quorum import Decision, Quorum
from quorum.core.marking.annotations import possible_note
from quorum.core.marking.answers import judge
from quorum.core.marking.rubric import Rubric
from tests.support.lists import read_key

CLASS = "Name,Q1,Q2,Q3\nAmy Ng,5,9,12\nBo Li,5,9,24\nCara Fox,5,8,12\n"


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


async def grade(quorum, answers, key="1) 5\n2) 9\n3) 12", **more):
    files = [("a.csv", answers.encode())]
    return await quorum.grade(files, key=("k.txt", key.encode()), use_model=False, **more)


def lines(key):
    return [(each.number, each.answer, each.points) for each in read_key(key.encode(), "k.txt")]


@pytest.mark.parametrize(
    ("written", "answer", "points"),
    [
        ("12 B1", "12", 1),
        ("12 M1 A1", "12", 2),
        ("12 (M1) (A1)", "12", 2),
        ("12 B1 [3]", "12", 3),
        ("12 cm2 - 2 marks", "12 cm2", 2),
        ("12 2pts", "12", 2),
        ("3/4 oe", "3/4", 1),
        ("[0].75 B1", "0.75", 1),
        ("12 points", "12 points", 1),
        ("vitamin B1", "vitamin B1", 1),
        ("D4, B1", "D4, B1", 1),
    ],
)
def test_points_and_codes_are_no_part_of_the_answer(written, answer, points):
    assert lines(f"1) 5\n2) {written}")[1] == ("2", answer, points)
    assert lines(f'question,answer\n1,5\n2,"{written}"')[1] == ("2", answer, points)


def test_a_figure_after_every_line_is_its_points():
    assert lines("1) 5 (1)\n2) 3.5 (2)") == [("1", "5", 1), ("2", "3.5", 2)]


def test_parts_take_the_number_above_them_and_a_choice_is_no_part():
    assert lines("1. a) 5\nb) 6 [2]\n2. a) 7") == [("1a", "5", 1), ("1b", "6", 2), ("2", "a) 7", 1)]


@pytest.mark.parametrize(
    "key", ["2 (x + 1)", "3 / 4", "1 1/2", "7 R2", "12 m2", "sqrt (2)", "(3, 4)", "2 x 3"]
)
def test_mathematics_has_no_note(key):
    assert possible_note(key) is None


@pytest.mark.parametrize("written", ["awrt 3.14", "3.14...", "[3.13, 3.15]"])
async def test_a_mark_schemes_range_is_asked_about(quorum, written):
    book = await grade(
        quorum, "Name,Q1,Q2\nAmy Ng,5,3.142\nBo Li,5,3.2\nCy Fox,5,3.142", f"1) 5\n2) {written}"
    )
    book = await quorum.resume(
        book.run_id, {"action": "choose", "query": book.queries[0].id, "text": "range"}
    )

    assert [each.questions[1].points_awarded for each in book.papers] == [1, 0, 1]


@pytest.mark.parametrize("written", ["12 (2)", "12 /2", "12 B2 (B1 for 24)", "[2] 12"])
async def test_what_may_be_points_is_asked_about(quorum, written):
    book = await grade(quorum, CLASS, f"1) 5\n2) 9\n3) {written}")
    book = await quorum.resume(book.run_id, {"action": "approve"})
    assert [each.questions[2].points_awarded for each in book.papers] == [None] * 3

    book = await quorum.resume(
        book.run_id, {"action": "choose", "query": book.queries[0].id, "text": "points"}
    )

    assert [each.questions[2].points_awarded for each in book.papers] == [2, 0, 2]


@pytest.mark.parametrize(
    ("problem", "key", "unsettled", "right"),
    [
        ("Write 405 in words", "four hundred and five", "405", "Four hundred five"),
        ("Write forty-two as a numeral", "42", "forty two", "42"),
        ("Write 3:15 pm in 24-hour time", "15:15", "3:15pm", "15:15"),
        ("Write 11:15 in 12-hour time", "11:15 am", "11:15", "11:15am"),
        ("Write 345 in expanded form", "300 + 40 + 5", "345", "5+40+300"),
        ("Write 250p in pounds", "£2.50", "250p", "2.50"),
        ("Write 250p in pounds", "£2.50", "250 pence", "£2.50"),
        ("Write x^2 + 2x + 1 as a square", "(x + 1)^2", "1 + 2x + x^2", "(1 + x)^2"),
        ("Write 0.6 as a fraction", "3/5", "6/10", "3/5"),
    ],
)
def test_a_change_of_form_is_settled_only_in_the_keys_form(problem, key, unsettled, right):
    judged = judge(Rubric(problem, key), unsettled)
    assert judged.doubt or judged.outcome is None
    found = judge(Rubric(problem, key), right)
    assert (found.outcome, found.doubt) == ("correct", "")


async def test_a_fraction_in_higher_terms_waits_unless_lowest_terms_are_asked_for(quorum):
    answers = "Name,Write 0.6 as a fraction,Simplify 12/20\nAmy Ng,6/10,6/10\nBo Li,3/5,3/5"
    book = await grade(quorum, answers, "1) 3/5\n2) 3/5")

    assert [each.standing for each in book.papers[0].questions] == ["unmarked", "wrong_form"]


async def test_the_roster_orders_names_and_an_absent_pupil_has_a_row(quorum):
    answers = "Nachname,Vorname,Q1,Q2,Q3\nNg,Amy,5,9,12\nLi,Bo,5,8,12"
    book = await grade(quorum, answers, roster=("r.csv", b"Name\nAmy Ng\nBo Li\nCy Fox"))

    assert ([each.student for each in book.papers], book.status) == (["Amy Ng", "Bo Li"], "confirmed")
    assert (await quorum.runs.export(book.run_id, "csv")).splitlines()[-1] == "Cy Fox,,,,,,,,"


@pytest.mark.parametrize(("listed", "typed"), [("0012", "12"), ("12", "0012")])
async def test_an_id_matches_without_its_zeros(quorum, listed, typed):
    roster = f"Name,Student ID\nAmy Ng,{listed}".encode()
    book = await grade(quorum, f"Student ID,Q1,Q2,Q3\n{typed},5,8,12", roster=("r.csv", roster))

    assert [each.student for each in book.papers] == ["Amy Ng"]


async def test_a_tutor_group_a_rating_and_a_pupil_with_nothing_right_hold_no_marks(quorum):
    headings = "Name,Tutor group,Q1,Q2,Q3,How confident do you feel? (1-5)"
    book = await grade(quorum, f"{headings}\nAmy Ng,7A,5,9,12,4\nBo Li,7B,4,7,24,1\nCy Fox,7A,5,8,12,3")

    assert ([each.score for each in book.papers], book.status) == ([3, 0, 2], "confirmed")


@pytest.mark.parametrize("name", ["2", "2:1", "Tom:1"])
async def test_a_pupil_is_renamed_by_a_page_or_by_a_mark(quorum, name):
    book = await quorum.grade([("answers.csv", b"Name,3 + 4\nAnn,7\nTom,idk\n")])

    book = await quorum.resume(
        book.run_id, Decision(action="correct", marks=[name], field="student", text="Finn Walsh")
    )

    assert [paper.student for paper in book.papers] == ["Ann", "Finn Walsh"]
