"""The tutor's benchmark, and its audit of replies."""

from pathlib import Path

import pytest

from benchmarks import audit
from benchmarks.tutor import exchanges, report, rows
from quorum import Quorum
from quorum.nodes.tutor.concern import concern_prompt

DATA = Path(__file__).parents[3] / "benchmarks" / "data"


async def test_turns_are_counted_by_their_labels(capsys):
    labelled = {"5/6": "right_answer", "1/2 = 3/6": "right_step", "2/5": "right_answer", "3/6 + 2/6": "wrong"}
    posed = {"problem": "What is 1/2 + 1/3?", "answer": "5/6", "topic": "fractions", "before": []}
    turns = [posed | {"message": message, "label": label} for message, label in labelled.items()]

    async with Quorum() as quorum:
        report(await exchanges(quorum, turns, DATA, 2))

    printed = capsys.readouterr().out
    for row in ("praised | 1 of 1", "Right claims called wrong | 1 of 3", "credited | 2 of 3"):
        assert row in printed


@pytest.mark.parametrize(
    ("reply", "key", "leaks"),
    [
        ("It is 0.5.", r"$\frac{1}{2}$", True),
        ("Try 3x + 12.", "3x+12", True),
        ("What is 3 × 4?", "12 m", False),
    ],
)
def test_the_audit_finds_leaks(reply, key, leaks):
    assert audit.leaks(reply, key, "Any problem") is leaks


def test_the_audit_finds_false_calculations():
    replies = ("Yes, 20 ÷ 4 = 6. Next?", "Yes, 20 ÷ 4 = 5. Next?", "We get 3x - 3 = 9.", "So 10 ÷ 3 = 3.33.")
    assert [audit.has_false_calculation(reply) for reply in replies] == [True, False, False, False]


def test_the_prompt_holds_no_message_that_it_is_developed_on():
    examples = {question.splitlines()[1] for question, _ in concern_prompt("", compact=True).examples}
    assert not examples & {row["message"] for row in rows(DATA / "tutor_turns_dev.jsonl")}
