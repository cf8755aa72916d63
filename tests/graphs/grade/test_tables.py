"""Tables are marked as they come, and what cannot be told from them is asked."""

import io
import random

import pytest
from openpyxl import Workbook

from quorum import InputError, Quorum
from quorum.tools.files.tables import read_answers
from tests.support.classes import table
from tests.support.lists import read_key

KEY = [56, "3/4"]
ASKED = ["What is 7 x 8?", "1/2 + 1/4"]


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


def standings(book):
    return {paper.student: [each.standing for each in paper.questions] for paper in book.papers}


def choose(query, value):
    return {"action": "choose", "query": query.id, "text": value}


def workbook(**sheets):
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return "answers.xlsx", saved.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Timestamp", "Username", "Total score", "What is your name?", "Which set are you in?"]
            + [each + tail for each in ASKED for tail in ("", " [Score]", " [Feedback]")],
            ["2026/03/04 9:10", "a@s.example", "0 / 2", "Ann Lee", "3", "56", "-- / 1", "", "", "-- / 1"],
        ],
        [
            ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback", "Name2"]
            + [head + each for each in ASKED for head in ("", "Points - ", "Feedback - ")],
            ["1", "3/4/26 9:10", "3/4/26 9:12", "anonymous", "", "0", "", "Ann Lee", "56", "0", "", "", "0"],
        ],
        [
            ["Surname", "First name", "State", "Started on", "Time taken", "Grade/2.00"]
            + [f"{head} {n}" for n in (1, 2) for head in ("Question", "Response", "Right answer")],
            ["Lee", "Ann", "Finished", "4 March", "2 mins 3 secs", "1", ASKED[0], "56", "56", ASKED[1], "-"],
            ["Overall average", "", "", "", "", "1"],
        ],
        [["Quiz 4"], ["", "Q1 (1 mark)", "Q1 mark", "Question 2", "Total"], ["Ann Lee", "56", "2", "", "2"]],
        [["Name", "Time", "Work"], ["Ann Lee", "56"]],
    ],
    ids=["google", "microsoft", "moodle", "own", "physics"],
)
async def test_exports_are_marked_as_they_come(quorum, rows):
    book = await quorum.grade([table(*rows)], key=KEY)

    assert (standings(book), book.status) == ({"Ann Lee": ["correct", "blank"]}, "confirmed")
    assert [each.key for each in book.tables[0].columns if each.role == "question"] == ["56", "3/4"]


async def test_each_pupil_may_be_set_other_numbers(quorum):
    rows = [(name, "7 × 8", "56", "56") for name in "ABC"] + [("D", "7 × 9", "63", "63")]

    book = await quorum.grade([table(("Name", "Question 1", "Response 1", "Right answer 1"), *rows)])

    assert (book.mean, book.marks[3].problem) == (100, "7 × 9")


async def test_a_column_that_would_shift_the_key_is_asked_about_and_overrides_follow_their_column(quorum):
    book = await quorum.grade([table(("Name", "House", "Area", "Share"), ("Ann", "4", "55", "3/4"))], key=KEY)
    assert standings(book) == {"Ann": ["unmarked"] * 3}

    await quorum.resume(book.run_id, {"action": "override", "marks": ["Ann:2"], "points": 0.5})
    book = await quorum.resume(book.run_id, choose(book.queries[0], "2"))

    assert (standings(book), book.status) == ({"Ann": ["partial", "correct"]}, "confirmed")


async def test_a_column_of_the_key_that_is_not_known_is_asked_about(quorum):
    book = await quorum.grade([table(("Nom", "Q1"), ("Zoë", "9.8"))], key="n,answer,tolerence\n1,9.81,2%")
    assert (standings(book), len(book.queries)) == ({"Zoë": ["unmarked"]}, 2)

    await quorum.resume(book.run_id, choose(book.queries[1], "tolerance"))
    book = await quorum.resume(book.run_id, "approve")

    assert (standings(book), book.status) == ({"Zoë": ["correct"]}, "confirmed")


async def test_a_skipped_row_does_not_shift_the_key(quorum):
    rows = [("Ann", "Its share?", "3/4"), ("Tom", "Its area?", "56"), ("Tom", "Its share?", "3/4")]

    book = await quorum.grade([table(("Name", "Question", "Answer"), *rows)], key=KEY)

    assert standings(book) == {"Ann": ["unmarked", "correct"], "Tom": ["correct", "correct"]}


async def test_a_near_name_is_a_question(quorum):
    answers = table(("Name", "Q1"), ("Mario Lopez", "56"), ("lee, ann", "56"))
    book = await quorum.grade([answers], key=[56], roster=["Maria Lopez", "Ann Lee"])
    assert (list(standings(book)), book.status) == (["Mario Lopez", "Ann Lee"], "paused")

    book = await quorum.resume(book.run_id, choose(book.queries[0], "Maria Lopez"))

    assert (list(standings(book)), book.warnings) == (["Maria Lopez", "Ann Lee"], [])


async def test_namesakes_stay_two_and_a_second_attempt_is_a_question(quorum):
    rows = [("a@x", "Sam", "1"), ("b@x", "Sam", "56"), ("a@x", "Sam", "56")]
    book = await quorum.grade([table(("Email", "Name", "Q1"), *rows)], key=[56])

    (query,) = book.queries
    book = await quorum.resume(book.run_id, choose(query, "last"))

    assert standings(book) == {"Sam (b@x)": ["correct"], "Sam (a@x)": ["correct"]}
    assert [each.source for each in book.left_out] == ["answers.csv, row 2"]


async def test_one_pupils_decimal_comma_is_their_own(quorum):
    answers = b"Name;Q1;Q2\nAnn;3.142;2.5\nTom;3,142;2,5\nUte;3142;2,5"

    book = await quorum.grade([("a.csv", answers)], key=["3.142", "2.5"])

    assert [paper.score for paper in book.papers] == [2, 2, 1]


@pytest.mark.parametrize(
    ("read", "data", "cause"),
    [
        (read_answers, b'Name,Q1,Q2\nAnn,7,"12\nTom,7,12\n', "Row 2 has a quotation mark"),
        (read_answers, b'Name,Q1,Q2\nAnn,7,"12\nTom,7,12"\nUte,7,12', "Row 2 has a quotation mark"),
        (read_answers, "Name,Q1\nИван,7".encode("cp1251"), "--encoding"),
        (read_answers, b"Surname,First name,Grade/2.00,Q. 1 /2.00\nLee,Ann,2,2", "not the grades"),
        (read_key, b"1 1/2\n2 3/4", "may be one number"),
        (read_key, b"n,answer,points\n1,1,000\n2,12,1", "may be 1,000"),
        (read_key, b"n;answer\n1;3.142\n2;2,5", "may be 3142 or 3.142"),
    ],
)
def test_a_file_that_can_be_read_two_ways_is_refused(read, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data, "file.csv")


@pytest.mark.parametrize("seed", range(6))
async def test_every_row_is_on_one_paper_or_is_left_out_with_a_reason(quorum, seed):
    chance = random.Random(seed)
    names = ["Sam", "Sam", "sam", "Wei Li", "Li Wei", "Maria Lopez", "Mario Lopez", "", "Average", "Name"]
    sheets, marked, given = {"Cover": [["Autumn term"]]}, {}, {"answers.xlsx, sheet Cover"}
    for title in ("A", "B", "C"):
        questions = chance.choice([["Q1", "Q2"], ["Q3", "Q4"]])
        rows = [["Quiz"]] * chance.randrange(2) + [["Email", "Name", *questions]]
        given |= {f"answers.xlsx, sheet {title}, row 1"} if len(rows) > 1 else set()
        for _ in range(chance.randint(1, 9)):
            rows += [[]] * (chance.random() < 0.2)
            answer = str(100 + len(marked))
            rows.append([chance.choice(["", "a@x", "b@x"]), chance.choice(names), answer, "7"])
            marked[f"answers.xlsx, sheet {title}, row {len(rows)}"] = answer
        sheets[title] = rows
    roster = chance.choice([None, ["Sam", "Maria Lopez", "Wei Li"]])

    book = await quorum.grade([workbook(**sheets)], roster=roster, use_model=False)

    sources = {page.number: page.source for page in book.pages}
    on_papers = [sources[page] for paper in book.papers for page in paper.pages]
    assert sorted(on_papers + [each.source for each in book.left_out]) == sorted(given | set(marked))
    answers = [each.student_answer for each in book.marks if each.student_answer not in ("", "7")]
    assert sorted(answers) == sorted(marked[each] for each in on_papers)
    assert all(each.reason for each in book.left_out)
    assert len({paper.student for paper in book.papers}) == len(book.papers)
    assert len({each.id for each in book.marks}) == len(book.marks)
