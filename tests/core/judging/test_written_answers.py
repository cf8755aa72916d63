"""Answers as models and pupils write them: with labels, qualifiers, parts and letters of their own choice."""

from pathlib import Path

import pytest

import quorum

STATUSES = {"same": "equivalent", "differ": "different", "unknown": "cannot_verify", "form": "wrong_form"}
CASES = Path(__file__).parent / "cases"
LINES = [
    line
    for name in ("written.txt", "forms.txt", "commitment.txt", "leads.txt")
    for line in (CASES / name).read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("line", [line for line in LINES if line and not line.startswith("#")])
def test_verdict(line):
    verdict, rest = line.replace("⏎", "\n").split(maxsplit=1)
    expected, given, *problem = rest.split(" ;; ")

    assert quorum.compare(expected, given, problem="".join(problem)).status == STATUSES[verdict]
