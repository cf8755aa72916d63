"""Whatever the order of a teacher's decisions, each stands until it is undone or directly replaced."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from quorum import Quorum
from tests.support.classes import table

PUPILS = ["Ann Lee", "Tom Hill", "Ute Park", "Raj Shah"]
WORDED = ["What is 7 + 4?", "Which is the next prime?", "How many were left?", "What is the cost in all?"]
LAYOUTS = {
    "numbered": (["1", "2", "3", "4"], ["Q1", "Q2", "Q3", "Q4"]),
    "worded": (["1", "2", "3", "4"], WORDED),
    "parts": (["1a", "1b", "2", "3"], WORDED),
}
RIGHT = ["11", "23", "37", "41"]
ANSWERS = [RIGHT, ["11", "24", "37", "41"], ["11", "23", "38", "41"], ["11", "23", "37", "42"]]


@dataclass
class Wanted:
    """What the decisions so far amount to, by the question's place."""

    key: dict[int, tuple[str, float]]
    ignored: set[int] = field(default_factory=set)
    overrides: dict[tuple[int, int], str] = field(default_factory=dict)
    corrected: dict[tuple[int, int], str] = field(default_factory=dict)

    @property
    def asked(self):
        return [at for at in sorted(self.key) if at not in self.ignored]

    def marks(self, numbers):
        for pupil, row in enumerate(ANSWERS):
            for at in self.asked:
                accepted, points = self.key[at]
                answer = self.corrected.get((pupil, at), row[at])
                outcome = "correct" if answer in accepted.split(" | ") else "incorrect"
                outcome = self.overrides.get((pupil, at), outcome)
                yield f"{pupil + 1}:{numbers[at]}", answer, accepted, points * (outcome == "correct"), points


def decide(chance, wanted, numbers):
    """One decision, which is also applied to `wanted`."""
    at, pupil = chance.randrange(len(numbers)), chance.randrange(len(PUPILS))
    line, mark = {"number": numbers[at]}, [f"{pupil + 1}:{numbers[at]}"]
    kind = chance.choice(["answer", "points", "remove", "column", "override", "correct", "approve"])
    may_go = at not in wanted.asked or len(wanted.asked) > 2
    if kind == "answer" or at not in wanted.key:
        answer = chance.choice([RIGHT[at], f"{RIGHT[at]} | {int(RIGHT[at]) + 1}"])
        wanted.key[at] = answer, wanted.key.get(at, ("", 1))[1]
        return {"action": "key_line", "line": line | {"answer": answer}}
    if kind == "points":
        wanted.key[at] = wanted.key[at][0], chance.randint(1, 3)
        return {"action": "key_line", "line": line | {"points": wanted.key[at][1]}}
    if kind == "remove" and may_go:
        del wanted.key[at]
        return {"action": "key_line", "line": line | {"remove": True}}
    if kind == "column" and may_go:
        wanted.ignored ^= {at}
        role = "ignored" if at in wanted.ignored else "question"
        return {"action": "column", "table": "1", "column": at + 2, "role": role}
    if kind == "override" and at in wanted.asked:
        wanted.overrides[pupil, at] = chance.choice(["correct", "incorrect"])
        return {"action": "override", "marks": mark, "outcome": wanted.overrides[pupil, at]}
    if kind == "correct" and at in wanted.asked:
        if wanted.corrected.get((pupil, at), ANSWERS[pupil][at]) != RIGHT[at]:
            wanted.overrides.pop((pupil, at), None)
        wanted.corrected[pupil, at] = RIGHT[at]
        return {"action": "correct", "marks": mark, "text": RIGHT[at]}
    return {"action": "approve"}


@pytest.fixture
async def quorum():
    async with Quorum() as client:
        yield client


async def marked(quorum, layout, lines=4):
    numbers, headings = LAYOUTS[layout]
    rows = [[name, *row] for name, row in zip(PUPILS, ANSWERS, strict=True)]
    key = "\n".join(f"{number}) {answer}" for number, answer in zip(numbers[:lines], RIGHT, strict=False))
    return await quorum.grade([table(["Name", *headings], *rows)], key=key, roster=PUPILS)


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_each_decision_stands(quorum, layout):
    chance, numbers = random.Random(layout), LAYOUTS[layout][0]
    book = await marked(quorum, layout)
    history, made = [Wanted({at: (answer, 1) for at, answer in enumerate(RIGHT)})], []
    for _ in range(40):
        if history[1:] and chance.random() < 0.2:
            history.pop()
            made.append({"action": "undo"})
        else:
            wanted = deepcopy(history[-1])
            made.append(decide(chance, wanted, numbers))
            history += [] if made[-1]["action"] == "approve" else [wanted]
        book = await quorum.resume(book.run_id, made[-1])

        shown = [
            (m.id, m.student_answer, m.expected_answer, m.points_awarded, m.points_possible)
            for m in book.marks
        ]
        assert (shown, book.queries) == (list(history[-1].marks(numbers)), []), made


async def test_a_decision_on_one_mark_gives_what_marking_the_class_again_does(quorum):
    answers = table(["Name", "Q1", "Q2"], ["Ann", "2", "idk"], ["Tom", "9 r 2", "7"], ["Ute", "3", "7"])
    book = await quorum.grade([answers], key="1) 2 [2]\n2) 7")
    for decision in [
        {"action": "approve", "marks": ["2:1"]},
        {"action": "override", "marks": ["2:1", "3:1"], "points": 0.5, "feedback": "Method"},
        {"action": "override", "marks": ["1:2"], "outcome": "blank"},
    ]:
        quick = await quorum.resume(book.run_id, decision)
        full = await quorum.resume(book.run_id, "remark")
        assert quick.model_dump(exclude={"seconds"}) == full.model_dump(exclude={"seconds"})


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        ("15% or 0.15", ["15%", "0.15", "15", "20%", "15% efficient"]),
        ("8 or 9", ["8 or 9", "9 or 8", "8 or 9", "7", "8 or 9"]),
        ("12", ["12", "13", "13", "13", "14"]),
        ("12", ["21", "21", "21", "21", "14"]),
    ],
)
async def test_an_override_or_a_rename_changes_no_other_mark(quorum, key, answers):
    rows = [[name, "5", answer] for name, answer in zip([*PUPILS, "Eve Fox"], answers, strict=True)]
    book = await quorum.grade([table(["Name", "Q1", "Q2"], *rows)], key=f"1) 5\n2) {key}")
    queries = book.queries

    for mark, outcome in [("3:2", "incorrect"), ("1:2", "incorrect"), ("5:2", "correct")]:
        others = [each for each in book.marks if each.id != mark]
        override = {"action": "override", "marks": [mark], "outcome": outcome}
        for decision in (override, {"action": "rename", "text": f"Class {mark}"}):
            book = await quorum.resume(book.run_id, decision)
            assert ([each for each in book.marks if each.id != mark], book.queries) == (others, queries)


def keys(book):
    return [(each.student_answer, each.expected_answer) for each in book.papers[0].questions]


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_removed_question_stays_out_when_the_key_is_read_back(quorum, layout):
    book = await marked(quorum, layout)
    await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "2", "remove": True}})
    before = await quorum.resume(book.run_id, "approve")

    book = await quorum.resume(book.run_id, key=await quorum.runs.export(book.run_id, "key"))

    assert (keys(book), book.queries, book.papers[0].out_of) == (keys(before), [], 3)


async def test_removing_a_line_too_many_costs_no_question(quorum):
    book = await marked(quorum, "worded")
    book = await quorum.resume(book.run_id, key="1) 11\n2) 99\n3) 23\n4) 37\n5) 41")

    book = await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "2", "remove": True}})

    assert (keys(book), book.queries) == (list(zip(RIGHT, RIGHT, strict=True)), [])


async def test_a_line_that_was_missing_goes_in_its_place(quorum):
    book = await marked(quorum, "worded")
    await quorum.resume(book.run_id, key="1) 11\n3) 37\n4) 41")

    book = await quorum.resume(
        book.run_id, {"action": "key_line", "line": {"number": "2", "answer": "23 [2]"}}
    )

    assert (keys(book), book.papers[0].score) == (list(zip(RIGHT, RIGHT, strict=True)), 5)


async def test_taking_columns_in_order_outlasts_an_edit_to_the_key(quorum):
    book = await marked(quorum, "parts", lines=2)
    await quorum.resume(book.run_id, {"action": "choose", "query": book.queries[0].id, "text": "in order"})

    book = await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "2", "answer": "37"}})

    assert (keys(book)[:3], book.queries) == ([(each, each) for each in RIGHT[:3]], [])


async def test_approving_all_gives_no_zero_to_an_answer_in_doubt(quorum):
    answers = table(["Name", "Q1", "Q2"], ["Ann", "2", "3.14"], ["Tom", "9 r 2", "pi"], ["Ute", "3", "3.14"])
    book = await quorum.grade([answers], key="1) 2\n2) 3.14")

    book = await quorum.resume(book.run_id, "approve")

    assert [each.points_awarded for each in book.marks] == [1, 1, None, None, 0, 1]
    assert (book.status, book.warnings[-1][-9:]) == ("unconfirmed", "2:1, 2:2.")
    book = await quorum.resume(book.run_id, {"action": "approve", "marks": ["2:1", "2:2"]})
    assert (book.status, book.papers[1].percent, book.warnings) == ("confirmed", 0, [])


async def test_edits_need_no_key_file_and_raise_no_query(quorum):
    answers = table(["Name", "3 + 4", "5 × 6", "9 - 2"], ["Ann", "7", "30", "7"], ["Tom", "7", "31", "7"])
    book = await quorum.grade([answers])
    await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "2", "points": 3}})

    book = await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "3", "remove": True}})

    assert (book.status, [(each.score, each.out_of) for each in book.papers]) == (
        "confirmed",
        [(4, 4), (1, 4)],
    )


async def test_an_edit_has_the_keys_decimal_comma(quorum):
    answers = ("answers.csv", b"Name;Q1;Q2\nAnn;2,6;75 cm\nTom;2,60;0,75")
    book = await quorum.grade([answers], key="question;answer\n1;2,5\n2;0,75 m")

    book = await quorum.resume(book.run_id, {"action": "key_line", "line": {"number": "1", "answer": "2,6"}})

    assert (book.status, book.mean) == ("confirmed", 100)
