import json
import subprocess
import sys
from pathlib import Path

import pytest

LIST = "2 + 2 = 4\n3 × 3 = 6\n½ + ½ = 1\n"
CLAIM = "Seven crates with 8 melons apiece hold 56 melons"


@pytest.mark.parametrize(
    ("arguments", "status", "exit_status"),
    [
        (["check", "10/3 = 3.33"], "verified_true", 0),
        (["check", "-2^2 = 4"], "verified_false", 1),
        (["check", "2", "+", "2", "=", "4"], "verified_true", 0),
        (["check", "x + 1 = 3"], "cannot_verify", 3),
        (["check", "π = 3.2", "--tolerance", "0.02"], "verified_true", 0),
        (["compare", "1 m", "100 cm"], "equivalent", 0),
        (["compare", "-3", "3"], "different", 1),
        (["compare", "1/2", "2/4", "--form", "simplest-fraction"], "wrong_form", 1),
        (["compare", "5 m", "5", "--require-units"], "different", 1),
        (["compare", "1,5", "3/2", "--locale", "de"], "equivalent", 0),
        (["compare", "5", ""], "cannot_verify", 3),
    ],
)
def test_json_and_exit_status(quorum, arguments, status, exit_status):
    code, out, _ = quorum(*arguments, "--json")

    assert (code, json.loads(out)["status"]) == (exit_status, status)
    assert json.loads(out).keys() >= {"explanation", "method"}


def test_a_person_sees_the_verdict_and_the_correction(quorum):
    _, out, _ = quorum("check", r"\frac{1}{2} + \frac{1}{3} = \frac{2}{5}")

    assert out.startswith("False.")
    assert "1/2 + 1/3 = 5/6" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check"], "either a statement"),
        (["check", " "], "empty"),
        (["check", "1=1", "--figures", "0"], "figures"),
        (["check", "1=1", "--precise"], "no option --precise"),
        (["check", "--file", "missing.txt"], "Cannot read missing.txt"),
        (["compare", "1"], "given"),
        (["compare", "1", "1", "--form", "tidy"], "form must be"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(quorum, arguments, cause):
    code, out, err = quorum(*arguments)

    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause.lower() in err.lower()


@pytest.mark.parametrize(
    "saved",
    [
        LIST.encode(),
        LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        LIST.encode("utf-16"),
        LIST.encode("cp1252"),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(quorum, saved):
    Path("sums.txt").write_bytes(saved)

    code, out, _ = quorum("check", "--file", "sums.txt", "--json")

    report = json.loads(out)
    assert (code, report["first_false_line"]) == (1, 2)
    assert [each["status"] for each in report["findings"]] == [
        "verified_true",
        "verified_false",
        "verified_true",
    ]


def test_a_worked_solution_is_faulted_at_the_line_that_does_not_follow(quorum):
    Path("work.md").write_text("2x + 3 = 11\n2x = 14\nx = 7\n")

    code, out, _ = quorum("check", "--file", "work.md")

    assert code == 1
    assert out.startswith("line 2: 2x = 14")
    assert "The first error is on line 2." in out


def test_a_model_is_used_only_when_asked_for(models, quorum):
    models.script(translate={"statement": "7 * 8 = 56"})

    assert (quorum("check", CLAIM)[0], models.requests) == (3, [])
    code, out, _ = quorum("check", CLAIM, "--model", "auto", "--json")

    assert (code, json.loads(out)["translation"]) == (0, "7 * 8 = 56")


def test_a_plain_check_loads_no_heavy_library():
    program = (
        "import sys; from quorum.cli import run; run(['check', '10/3 = 3.33']);"
        "print(sorted({'langgraph', 'sympy', 'pint', 'scipy', 'numpy'} & set(sys.modules)))"
    )

    out = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout

    assert (out[:5], out.splitlines()[-1]) == ("True.", "[]")


@pytest.mark.parametrize(("language", "said"), [("python", True), ("math", False)])
def test_a_skipped_block_is_mentioned(quorum, tmp_path, language, said):
    (tmp_path / "notes.md").write_text(f"We know 2 + 2 = 4.\n\n```{language}\n7 × 8 = 56\n```\n")

    status, out, _ = quorum("check", "--file", str(tmp_path / "notes.md"))

    assert (status, "Code blocks were not checked" in out) == (0, said)
