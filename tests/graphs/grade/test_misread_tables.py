"""A table or a key that may be misread is read rightly or asked about, and approving all settles no doubt."""

import pytest

from quorum import InputError, Quorum
from tests.graphs.grade.test_doubts import CLASS, KEY, choose, grade, scores
from tests.graphs.grade.test_tables import workbook
from tests.support.lists import read_key

ANN_AND_BO = {"Ann": (3, 3), "Bo": (2, 3)}


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("1) 2, 3\n2) 4, 5", ["2, 3", "4, 5"]),
        ("1) 3,75\n2) 1,2\n3) 3", ["3.75", "1.2", "3"]),
        ("1. 1,200\n2. 3,500", ["1,200", "3,500"]),
        ("1) 2,3\n2) 0.5", ["2,3", "0.5"]),
        ('question,answer\n1,"3,75"\n2,8', ["3.75", "8"]),
    ],
)
def test_the_commas_of_a_key(text, answers):
    assert [each.answer for each in read_key(text.encode(), "k.csv")] == answers


@pytest.mark.parametrize("text", ["1) 2,5\n2) 1.250", "1) 2,5\n2) 1,250", '{"1": "2,5", "2": "1.250"}'])
def test_thousands_beside_a_decimal_comma_are_refused(text):
    with pytest.raises(InputError, match="may be 1250"):
        read_key(text.encode(), "k")


async def test_a_keys_comma_may_part_two_numbers(quorum):
    book = await grade(quorum, 'Name,Q1\nAnn,"2,3"\nBo,"3, 2"\nCy,"2,4"\nDi,2.3', "1) 2,3\n")

    assert [each.standing for each in book.marks] == ["correct", "unmarked", "incorrect", "correct"]


@pytest.mark.parametrize(
    "answers",
    [
        "Question,Answer,Ann,Bo\n2 + 3,5,5,5\n4 + 4,8,8,9\n3 x 4,12,12,12\nTotal,,3,2",
        "Alumno;Nr.;Pregunta 1;Pregunta 2;Pregunta 3\nBo;;5;9;12\nAnn;;5;8;12",
        "Schüler,Question,Answer\nAnn,1,5\nAnn,2,8\nAnn,3,12\nBo,1,5\nBo,2,9\nBo,3,12",
        "Name,Area?,How sure are you? (1-5),Mass?,Speed?\nAnn,5,4,8,12\nBo,5,2,9,12",
    ],
)
async def test_the_cells_show_how_a_table_is_laid_out(quorum, answers):
    book = await grade(quorum, answers, roster=["Ann", "Bo"])

    assert scores(await quorum.resume(book.run_id, "approve")) == ANN_AND_BO


@pytest.mark.parametrize(
    ("answers", "kind", "value", "expected"),
    [
        ("Topic,Bo,Ann,Cy\nArea,5,5,5\nMass,9,8,8\nSpeed,12,12,1", "layout", "columns", {"Ann": (3, 3)}),
        ("Question,Answer\n1,5\n2,9\n3,12", "layout", "rows", {"a.csv, row 2": (2, 3)}),
        ("Name,Q1,Q2,Q3,Extra\nAnn,5,8,12,7\nBo,5,9,12,1", "column", "ignored", ANN_AND_BO),
        ("Name,Q1,Q2,Q3\nAnn,1,1,1\nBo,✓,✗,✓", "marks", "marks", ANN_AND_BO),
        ("Name,Q1,Q2,Q3,Total\nAnn,5,8,12,25\nBo,5,9,12,26", "marks", "answers", ANN_AND_BO),
        ("Name,Q1,Q2,Q3\nAnn,10,20,15\nBo,7,18,11", "wrong", "yes", {"Ann": (0, 3)}),
        ("Name,Q1,Q2,Q3\nAnn,5,8,21\nBo,5,9,21", "failed", "theirs", ANN_AND_BO),
        ("Name,Q1,Q2,Q3\nAnn,5,8,12\nBo,5,9,12\nAnn,5,1,1", "twice", "first", ANN_AND_BO),
        ("Name,Question,Answer\nAnn,1,5\nAnn,2,8\nAnn,3,1\nAnn,3,12", "twice", "last", {"Ann": (3, 3)}),
    ],
)
async def test_approving_all_leaves_a_doubtful_reading_open(quorum, answers, kind, value, expected):
    book = await quorum.resume((await grade(quorum, answers)).run_id, "approve")
    assert (book.status, book.papers[0].percent) == ("paused", None)

    book = await choose(quorum, book, kind, value)

    assert (scores(book).items() >= expected.items(), book.status) == (True, "confirmed")


async def test_a_column_of_right_answers_in_another_language_is_asked_about(quorum):
    book = await grade(quorum, "Frage;Lösung;Ann;Bo\n2+3;5;5;5\n4+4;8;8;9\n3x4;12;12;12")

    book = await choose(quorum, await choose(quorum, book, "layout", "columns"), "pupil", "no")

    assert scores(book) == ANN_AND_BO


async def test_approving_takes_the_order_that_the_answers_favour(quorum):
    answers = "Name,Its area?,Its perimeter?\nAnn,6,10"
    book = await grade(quorum, answers, "problem,answer\nPerimeter,10\nArea,6")

    assert scores(await quorum.resume(book.run_id, "approve")) == {"Ann": (2, 2)}


async def test_points_in_the_headings_are_used(quorum):
    book = await grade(quorum, CLASS.replace("Q1,Q2,Q3", "Q1 (2),Q2 /3,Q3"))

    assert scores(await quorum.resume(book.run_id, "approve")) == {"Ann": (6, 6), "Bo": (3, 6)}


async def test_each_version_has_its_own_key_row(quorum):
    answers = b"Name,Set,Q1,Q2\nAnn,A,12,30\nBo,B,15,30\nKey A,A,12,30\nKey B,B,15,24"

    assert scores(await quorum.grade([("a.csv", answers)])) == {"Ann": (2, 2), "Bo": (1, 2)}


async def test_a_kept_sheet_with_no_headings_keeps_its_first_row(quorum):
    sheets = workbook(A=[["Name", "Q1", "Q2", "Q3"], ["Ann", 5, 8, 12]], B=[["Bo", 5, 9, 12]])
    book = await quorum.grade([sheets], key=KEY)

    book = await quorum.resume(book.run_id, {"action": "keep", "pages": [book.left_out[0].page]})

    assert scores(book) == ANN_AND_BO


async def test_choices_as_forms_give_them(quorum):
    answers = "Name,Q1,2. Which of these are prime?,Q3\nAnn,B) 0.7,11;2;,2 to 3\nBo,A) 0.65,2;11;,2:3"

    assert scores(await grade(quorum, answers, "1) B\n2) 2, 11\n3) 2:3")) == ANN_AND_BO
