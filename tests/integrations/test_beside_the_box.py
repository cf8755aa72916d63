"""What stands beside an answer is accounted for, or the reply earns nothing."""

from pathlib import Path

import pytest

import quorum
from quorum.batches.tables import read_table
from quorum.integrations.langchain import quorum_tools
from quorum.integrations.rewards import accuracy_reward, judge


def cases():
    question = key = ""
    for line in Path(__file__).with_name("beside_the_box.txt").read_text("utf-8").splitlines():
        mark, text = line[0], line[2:].replace("¶", "\n")
        if mark == "Q":
            question, key = text.rsplit(" | ", 1)
        elif mark != "#":
            yield pytest.param(question, key, text, mark == "+", id=line)


@pytest.mark.parametrize(("question", "key", "reply", "is_right"), list(cases()))
def test_only_a_right_reply_is_rewarded(question, key, reply, is_right):
    verdict = judge(key, reply, problem=question)

    assert (verdict.status == "equivalent") == is_right, verdict


@pytest.mark.parametrize("numeral", ["0x10", "0xFF", "0XA", "0b101", "0o17"])
def test_a_prefix_for_a_base_is_not_zero_times_something(numeral):
    assert quorum.check(f"{numeral} = 0").status == "cannot_verify"
    assert quorum.compare("5", f"{numeral} + 5").status == "cannot_verify"


def test_two_values_are_not_taken_for_what_may_be_an_interval():
    assert quorum.compare("(2, 3)", "2, 3").status == "cannot_verify"
    assert quorum.compare("(3, 2)", "3, 2").status == "equivalent"


def test_a_key_that_lists_different_answers_leaves_its_row_out():
    keys = [["72", "96"], {"value": 72}, [], ["72", "72.0"]]

    assert accuracy_reward(["72"] * 4, answer=keys) == [None, None, None, 1.0]


def test_an_agent_is_told_of_a_fault_in_the_set_up(monkeypatch):
    def start(*_):
        raise quorum.ConfigurationError("There is no model.")

    monkeypatch.setattr("quorum.blocking.start", start)

    told = quorum_tools()[0].invoke(
        {"type": "tool_call", "id": "1", "name": "solve", "args": {"problem": "?"}}
    )

    assert (told.status, told.content) == ("error", "There is no model.")


@pytest.mark.parametrize(
    ("text", "is_in_doubt"),
    [
        ("id;problem\n1;Convert 1,250 kg to g\n", True),
        ("id\tproblem\n1\tConvert 1,250 kg to g\n2\tConvert 2,5 m to cm\n", True),
        ("id\tproblem\n1\tConvert 1,250 kg to g\n2\tPlot (2,5) and 2.5\n", False),
    ],
)
def test_a_comma_before_three_digits_is_in_doubt_among_decimal_commas(tmp_path, text, is_in_doubt):
    (path := tmp_path / "set.csv").write_text(text)

    assert ("Write 1.25 or 1250" in read_table(path).rows[0].fault) == is_in_doubt
