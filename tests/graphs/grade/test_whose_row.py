"""Every pupil is counted once, and nothing else is counted, however the table is laid out."""

import io

import pytest
from openpyxl import load_workbook

from quorum import Quorum
from quorum.nodes.grade.items import Item
from quorum.nodes.grade.marker import Marker
from quorum.schemas.grade import KeyEntry, QuestionReading
from tests.graphs.grade.test_doubts import CLASS, KEY, choose, grade, scores
from tests.graphs.grade.test_tables import workbook
from tests.graphs.grade.test_whose_page import BACK, FRONT, collate

FULL_NAMES = "Name,Q1,Q2,Q3\nAnn Lee,5,8,12\nBo Ng,5,9,12\nCy Diaz,4,8,11\n"
ROWS = [["Name", "Q1", "Q2", "Q3"], ["Ann", 5, 8, 12], ["Bo", 5, 9, 12]]
ANN_AND_BO = {"Ann": (3, 3), "Bo": (2, 3)}


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


@pytest.mark.parametrize("headings", ["Name,Contact\n", ""])
async def test_an_address_on_the_roster_decides_whose_a_row_is(quorum, headings):
    roster = "r.csv", f"{headings}Ben Taylor,bt@s.example\nChloe Evans,ce@s.example".encode()
    rows = (
        "Email,Name,Q1,Q2,Q3\nbt@s.example,Ben Taylor,5,8,1\nBT@s.example,ben,5,8,12\nce@s.example,c,5,9,12"
    )

    book = await choose(quorum, await grade(quorum, rows, roster=roster), "twice", "last")

    assert (scores(book), book.warnings) == ({"Ben Taylor": (3, 3), "Chloe Evans": (2, 3)}, [])


async def test_one_pupils_id_with_anothers_name_is_a_question(quorum):
    roster = "r.csv", b"ID,Name\n1001,Ben\n1002,Chloe"
    book = await grade(quorum, "ID,Name,Q1,Q2,Q3\n1001,Chloe,5,8,12", roster=roster)
    assert scores(book) == {"Ben": (0, 0)}

    assert scores(await choose(quorum, book, "name", "Chloe")) == {"Chloe": (3, 3)}


@pytest.mark.parametrize(
    ("answers", "roster"),
    [
        (CLASS + "Teacher,5,8,12", None),
        (CLASS + "Profesora,5,8,12", ["Ann", "Bo"]),
        (CLASS + ",2+3,4+4,3*4", None),
        (CLASS + "Cy,1,2,3", None),
        (FULL_NAMES + "Lehrer,5,8,12", None),
        (FULL_NAMES + "Höchstwert,5,9,12", None),
    ],
)
async def test_a_row_that_may_be_no_pupils_is_not_settled_by_approving_all(quorum, answers, roster):
    book = await quorum.resume((await grade(quorum, answers, roster=roster)).run_id, "approve")

    assert [each.id.partition("-")[0] for each in book.queries] == ["pupil"]
    assert [each.out_of for each in book.papers[-2:]] == [3, 0]


@pytest.mark.parametrize(
    ("answers", "key"),
    [
        ("Question,Ann,Bo\n1,5,5\n2,8,9\n3,12,12", KEY),
        ("Name,Q1,Q2,Q3,,Name,Q1,Q2,Q3\nAnn,5,8,12,,Bo,5,9,12", KEY),
        ("Name,Q1,Q2,Q3\nAnn,5,8,12\n\nName,Q3,Q1,Q2\nBo,12,5,9", KEY),
        (CLASS.replace("Q1,Q2,Q3", "1 (1),2 (1),3 (1)"), KEY),
        ("Name,Questions\n,1,2,3\nAnn,5,8,12\nBo,5,9,12", KEY),
        (CLASS, "question,answer\nSection A,\n1,5\n2,8\nSection B,\n3,12"),
        (CLASS.replace("Q1,Q2,Q3", "1.1,1.2,1.10"), "question,answer\n1.1,5\n1.10,12\n1.2,8"),
    ],
)
async def test_a_layout_loses_no_pupil_and_shifts_no_key(quorum, answers, key):
    book = await grade(quorum, answers, key)

    assert (scores(book), book.status) == (ANN_AND_BO, "confirmed")


async def test_a_row_of_formulas_is_asked_about_and_a_hidden_sheet_can_be_kept(quorum):
    usual = ["Typical", *(f"=MODE({each}2:{each}3)" for each in "BCD")]
    name, data = workbook(A=[*ROWS, usual], B=[ROWS[0], ["Cy", 5, 8, 1]])
    sheets = load_workbook(io.BytesIO(data))
    sheets["B"].sheet_state = "hidden"
    sheets.save(saved := io.BytesIO())
    book = await quorum.grade([(name, saved.getvalue())], key=KEY)
    (hidden,) = book.left_out
    assert scores(await choose(quorum, book, "pupil", "no")) == ANN_AND_BO

    book = await quorum.resume(book.run_id, {"action": "keep", "pages": [hidden.page]})

    assert scores(book) == ANN_AND_BO | {"Cy": (2, 3)}


async def test_a_sheet_of_counts_by_question_is_no_class(quorum):
    counts = [["Question", "Right", "Wrong"], [1, 2, 0], [2, 1, 1], [3, 2, 0]]

    book = await quorum.grade([workbook(A=ROWS, Counts=counts)], key=KEY)

    assert (scores(book), len(book.left_out)) == (ANN_AND_BO, 1)


async def test_the_column_that_best_explains_a_short_key_is_offered_first(quorum):
    book = await grade(quorum, "Name,Area?,Sure? (1-5),Mass?,Speed?\nAnn,5,4,8,12\nBo,5,2,9,12")

    assert scores(await quorum.resume(book.run_id, "approve")) == ANN_AND_BO


async def test_a_third_attempt_is_asked_about_too(quorum):
    book = await grade(quorum, "Name,Q1,Q2,Q3\nAnn,5,1,1\nAnn,5,8,1\nAnn,5,8,12")

    book = await quorum.resume(book.run_id, {"action": "choose", "query": "twice-3", "text": "last"})

    assert [each.pages for each in book.queries] == [[1, 3]]


@pytest.mark.parametrize(
    ("photos", "copies"),
    [
        ([("Ben", BACK), ("Ben", FRONT), ("Ben", FRONT)], [2, 3]),
        ([("Ben", FRONT), ("", BACK), ("Ben", FRONT)], [1, 3]),
    ],
)
async def test_a_retake_replaces_only_its_own_page(photos, copies):
    (query,) = (await collate(*photos)).queries
    retake = query.choices[-1]

    found = await collate(*photos, decision=retake.decision, more=retake.more)

    assert query.pages == copies
    assert [(each.student, len(each.leaves)) for each in found.scripts] == [("Ben", 2)]


@pytest.mark.parametrize(("region", "waits"), [("r1", False), ("", True)])
@pytest.mark.parametrize(("answer", "outcome"), [("7", "incorrect"), ("", "blank")])
def test_with_a_key_and_a_sheet_the_question_need_not_be_read(region, waits, answer, outcome):
    printed = {"problem": "Work out 5 - 12 □ □]", "problem_confidence": 0.4, "region": region}
    reading = QuestionReading(number="1", reader="ocr", answer=answer, inked=bool(answer), **printed)

    mark = Marker({}).mark(Item("1:1", 1, reading, KeyEntry(number="1", answer="-7")))

    assert (mark.outcome, mark.needs_review) == (outcome, waits)
