"""A row that may be no pupil's, and a key that may be misread, are asked about before they count."""

import pytest

from quorum import InputError, Quorum
from quorum.core.marking.ranges import as_range
from quorum.core.marking.tables import time_order
from tests.support.lists import read_key
from tests.support.service import serving

CLASS = "Name,Q1,Q2,Q3\nAnn,5,8,12\nBo,5,9,12\n"
KEY = "1) 5\n2) 8\n3) 12\n"


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


async def grade(quorum, answers, key=KEY, **more):
    files = [("a.csv", answers.encode())]
    return await quorum.grade(files, key=("k.csv", key.encode()), use_model=False, **more)


async def choose(quorum, book, kind, value):
    for query in [each for each in book.queries if each.id.startswith(kind)] or pytest.fail(kind):
        book = await quorum.resume(book.run_id, {"action": "choose", "query": query.id, "text": value})
    return book


def scores(book):
    return {each.student: (each.score, each.out_of) for each in book.papers}


@pytest.mark.parametrize(
    ("answers", "key"),
    [
        (CLASS + "Number correct,2,1,2\nFacility,100%,50%,100%\nClass avg,1,0.5,1", KEY),
        ("Name,Q1,Q2\nAnn,2,8\nBo,2,9\nRichtig,2,1", "1) 2\n2) 8"),
        (CLASS + "\nBest,5,9,12", KEY),
        ("No.,Name,Q1,Q2,Q3\n,Target,5,7,10\n1,Ann,5,8,12\n2,Bo,5,9,12", KEY),
    ],
)
async def test_a_row_of_totals_does_not_count_until_it_is_asked_about(quorum, answers, key):
    book = await grade(quorum, answers, key)
    assert [each.student for each in book.papers if each.percent is not None] == ["Ann", "Bo"]

    book = await choose(quorum, book, "pupil", "no")

    assert (list(scores(book)), book.status) == (["Ann", "Bo"], "confirmed")


@pytest.mark.parametrize("row", ["Units,cm,kg,s", "Cy,absent,,", "NB retest on Friday"])
async def test_a_row_with_no_answer_is_asked_about(quorum, row):
    book = await choose(quorum, await grade(quorum, CLASS + row), "empty", "yes")

    assert (book.mean, book.status) == (83.3, "confirmed")


async def test_a_roster_vouches_for_a_pupil_with_nothing_right(quorum):
    book = await grade(quorum, CLASS + "Cy,1,2,3", roster=["Class 7B", "Ann", "Bo", "Cy"])

    assert (book.status, scores(book)["Cy"]) == ("confirmed", (0, 3))
    assert book.warnings == ["The roster's first line, Class 7B, was taken for its heading."]


@pytest.mark.parametrize(
    ("label", "kind", "value"), [("Out of", "points", "yes"), ("Worth", "pupil", "points")]
)
async def test_a_row_of_points_is_not_dropped(quorum, label, kind, value):
    book = await choose(quorum, await grade(quorum, f"{CLASS}{label},1,2,2"), kind, value)

    assert (scores(book), book.status) == ({"Ann": (5, 5), "Bo": (3, 5)}, "confirmed")


@pytest.mark.parametrize(
    ("key", "kind", "value"),
    [
        ("Quiz 3\n5\n8\n12", "lines", "title"),
        ("1) 5\n2) 8 or 7\n3) 12", "either", "either"),
        ("1) 12\n2) 8\n3) 5", "order", "move"),
        ("1) 5\n2) 7.5-8.5\n3) 12", "range", "range"),
        ("1) 5\n2) 8.2 ± 0.2\n3) 12", "range", "range"),
    ],
)
async def test_a_key_that_may_be_misread_marks_nobody_wrong(quorum, key, kind, value):
    book = await grade(quorum, CLASS, key)
    assert "incorrect" not in [each.standing for each in book.papers[0].questions]

    book = await choose(quorum, book, kind, value)

    assert (scores(book), book.status) == ({"Ann": (3, 3), "Bo": (2, 3)}, "confirmed")


@pytest.mark.parametrize(
    ("answers", "key", "kind", "value"),
    [
        (CLASS + "Cy,5,8,12", "1) 5\n2) 8\n3) 21", "failed", "theirs"),
        (CLASS + "ANSWERS,5,8,12", "1) 5\n2) 9\n3) 12", "keys", "table"),
        ("Name,Q1,Q2\nAnn,2.5,8", "question,answer,points\n1,2,5\n2,8", "comma", "decimal"),
        ("Name,Q1,Q2\nAnn,2.5,8", "question,answer,points\n1,2,5,1\n2,8,1", "comma", "decimal"),
        (
            "Name,Its area?,Its perimeter?\nAnn,6,10",
            "problem,answer\nPerimeter,10\nArea,6",
            "wording",
            "wording",
        ),
    ],
)
async def test_what_speaks_against_a_key_is_a_question(quorum, answers, key, kind, value):
    book = await grade(quorum, answers, key)
    assert book.papers[0].percent is None

    book = await choose(quorum, book, kind, value)

    assert (book.papers[0].percent, book.status) == (100, "confirmed")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("48-52", ("50", "2")),
        ("48 cm to 52 cm", ("50 cm", "2")),
        ("between 1.5 and 2.5", ("2", "0.5")),
        ("50 (accept 48–52)", ("50", "2")),
        ("40 +/- 5%", ("40", "5%")),
        ("9.8 m/s (± 0.1)", ("9.8 m/s", "0.1")),
        ("3 and 4", None),
        ("52-48", ("50", "2")),
        ("±4", None),
    ],
)
def test_ranges(text, found):
    assert as_range(text) == found


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Q1,Q2\n5,8", [("1", "5", 1), ("2", "8", 1)]),
        ("Q1,2\nQ2,8", [("1", "2", 1), ("2", "8", 1)]),
        ("1) 5  2) 8 [2]", [("1", "5", 1), ("2", "8", 2)]),
        ("3(i) 5\n3(ii) 12 cm (accept 12)", [("3i", "5", 1), ("3ii", "12 cm | 12", 1)]),
    ],
)
def test_keys_as_teachers_write_them(text, lines):
    assert [(each.number, each.answer, each.points) for each in read_key(text.encode(), "k.csv")] == lines


async def test_the_last_attempt_is_the_latest(quorum):
    answers = "Timestamp,Name,Q1,Q2,Q3\n13/10/2026 09:00:00,Ann,5,8,12\n02/10/2026 09:00:00,Ann,4,7,12"

    book = await choose(quorum, await grade(quorum, answers), "twice", "last")

    assert scores(book) == {"Ann": (3, 3)}
    assert time_order("01/02/2026", "02/01/2026") == 0
    assert time_order("2026/10/01 1:00:00 PM GMT+1", "2026/10/01 9:00:00 AM GMT+1") == 1


async def test_a_roster_knows_addresses_and_preferred_names():
    roster = b"Surname,Forename,Preferred name,Email\nNg,Benjamin,Ben,\nDiaz,Cy,,CD22@s.example"
    answers = "Name,Email,Q1,Q2\nBen Ng,,T,y\n,cd22@s.example,F,Y"

    async with serving() as url, Quorum(url=url) as quorum:
        book = await grade(quorum, answers, "1) True\n2) Yes", roster=("r.csv", roster))

    assert (scores(book), book.warnings) == ({"Benjamin Ng": (2, 2), "Cy Diaz": (1, 2)}, [])


async def test_part_credit_above_a_questions_new_points_is_reviewed(quorum):
    run_id = (await grade(quorum, CLASS, "1) 5\n2) 8 [2]\n3) 12")).run_id
    await quorum.resume(run_id, {"action": "override", "marks": ["Bo:2"], "points": 1.5})

    book = await quorum.resume(run_id, {"action": "key_line", "line": {"number": "2", "points": 1}})

    assert [each.id for each in book.review] == ["2:2"]
    assert (book.log[-1].was, book.log[-1].now) == ("8; points 2", "8; points 1")


async def test_namesakes_are_offered_by_their_marks(quorum):
    book = await grade(quorum, "Name,Email,Q1,Q2,Q3\nSam,a@x,5,8,12\nSam,b@x,5,8,1")

    with pytest.raises(InputError, match="Choose from 1:1, 2:1"):
        await quorum.resume(book.run_id, {"action": "override", "marks": ["Sam:1"], "points": 0})
