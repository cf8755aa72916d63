import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.llm import Http, Slow
from tests.support.replies import CAR, CAR_SCRIPT, gives, plan, program, routed

QUESTION = "Convert 20 °C to °F"


def test_a_person_sees_progress_then_the_answer_steps_and_checks(models, quorum):
    models.script(**CAR_SCRIPT)

    status, out, err = quorum("solve", CAR)

    assert status == 0
    assert out.index("Answer: 10 m/s") < out.index("Confirmed") < out.index("Steps") < out.index("Checks")
    assert "✓ Two routes agree" in out
    stages = [line.split()[0] for line in err.splitlines()]
    assert (stages[0], stages[-1]) == ("route", "verify")


def test_json_is_one_document_with_the_promised_fields(models, quorum):
    models.script(**CAR_SCRIPT)

    status, out, _ = quorum("solve", CAR, "--json", "--tier", "hard")

    document = json.loads(out)
    assert (status, document["status"], document["tier"], document["error"]) == (0, "confirmed", "hard", None)
    (answer,) = document["answers"]
    assert answer.items() >= {"name": "v", "text": "10 m/s", "value": 10, "unit": "m/s"}.items()
    assert {"run_id", "routing", "plan", "variables", "checks", "seconds"} <= document.keys()
    assert document["usage"]["model_calls"] == 5 and document["usage"]["cost_usd"] > 0


def test_an_unconfirmed_answer_exits_with_3_and_a_failure_with_1(models, quorum):
    models.script(route=routed("easy"), program=gives(10, "m/s"), plan=Http(400))

    assert quorum("solve", CAR)[0] == 3
    assert quorum("solve", "1/0")[0] == 1


def test_a_models_words_stay_text_in_the_terminal(models, quorum):
    words = "Use [bold red]brackets[/] \x1b[2J here."
    models.script(route=routed("easy"), program=program(words=words), plan=plan(words=words))

    out = quorum("solve", "What is Newton's second law?")[1]

    assert "[bold red]brackets[/]" in out and "\x1b" not in out


@pytest.mark.parametrize("arguments", [["-3 + 5"], ["-3", "+", "5"], ["--", "-3 + 5"]])
def test_a_problem_may_start_with_a_minus_or_be_unquoted(quorum, arguments):
    assert "Answer: 2\n" in quorum("solve", *arguments)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(quorum, encoding):
    Path("problem.txt").write_bytes(f"\r\n{QUESTION.replace(' ', chr(0xA0), 2)}\r\n\r\n".encode(encoding))

    assert json.loads(quorum("solve", "--file", "problem.txt", "--json")[1])["answers"][0]["value"] == 68


def test_any_other_encoding_can_be_named(quorum):
    Path("problem.txt").write_bytes(QUESTION.encode("utf-16-le"))
    Path("answers.csv").write_bytes("Name,1 + 1\nDvořák,2\n".encode("cp1250"))

    assert "68 °F" in quorum("solve", "--file", "problem.txt", "--encoding", "utf-16-le")[1]
    assert "Dvořák" in quorum("grade", "answers.csv", "--encoding", "cp1250")[1]


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_a_problem_can_come_from_standard_input(quorum, monkeypatch, arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(QUESTION.encode())))

    assert "68 °F" in quorum("solve", *arguments)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "empty"),
        (["x" * 30_000], "limit"),
        (["--file", "missing.txt"], "No such file"),
        (["missing.txt"], "No such file"),
        (["--file", "."], "directory"),
        (["--file", "scan.pdf"], "is a PDF"),
        (["--file", "big.txt"], "too long"),
        (["1+1", "--file", "big.txt"], "not both"),
        (["1+1", "--tier", "brutal"], "--tier"),
        (["1+1", "--timeout", "0"], "timeout"),
        (["1+1", "--jsno"], "no option --jsno"),
        ([CAR, "--model", "gpt-6-luna"], "OPENAI_API_KEY"),
        ([CAR, "--model", "missing.gguf"], "neither a file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_one_line_and_status_2(quorum, arguments, cause):
    Path("scan.pdf").write_bytes(b"%PDF-1.7")
    Path("big.txt").write_text("x" * 200_000)

    status, out, err = quorum("solve", *arguments, "--json")

    assert (status, len(err.splitlines())) == (2, 1)
    assert cause in err and cause in json.loads(out)["error"]


def test_ctrl_c_stops_a_run_without_a_traceback(models):
    models.script(route=Slow(60))
    command = [sys.executable, "-m", "quorum", "solve", CAR]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while not models.requests and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=30)

    assert process.returncode == 130 and "Traceback" not in err


def test_doctor_shows_the_models_and_the_guards_without_calling_any(models, quorum):
    status, out, _ = quorum("doctor", "--json")

    found = json.loads(out)
    assert (status, models.requests) == (0, [])
    assert {"role": "coder", "model": "openai:gpt-6-luna", "profile": "large"} in found["models"]
    assert {"files", "network"} <= {guard["name"] for guard in found["sandbox"]["guards"] if guard["active"]}


def test_doctor_names_a_problem(quorum):
    status, out, _ = quorum("doctor")

    assert status == 2 and "none.gguf" in out and "Sandbox" in out
