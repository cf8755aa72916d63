import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.llm import Slow
from tests.support.pictures import page
from tests.support.replies import CAR, CAR_SCRIPT, revision, step

pytestmark = pytest.mark.usefixtures("warm_sandbox")


@pytest.fixture
def paused(models, quorum):
    models.script(**CAR_SCRIPT, revise=revision(steps=[step("v", "a*t", "m/s")]))
    status, out, _ = quorum("solve", CAR, "--approve", "--json")
    assert (status, json.loads(out)["status"]) == (0, "paused")
    return json.loads(out)["run_id"]


def test_with_no_terminal_the_paused_run_is_printed_with_how_to_go_on(paused, quorum):
    status, out, _ = quorum("resume", paused, "--reject", "Drop the zero.")

    assert status == 0
    for words in (
        "Paused",
        "v = a·t",
        "was u + a·t",
        "Drop the zero.",
        "about 3 model calls",
        f"resume {paused}",
    ):
        assert words in " ".join(out.split())


@pytest.mark.parametrize(
    ("flag", "status", "code"), [("--approve", "confirmed", 0), ("--cancel", "cancelled", 1)]
)
def test_a_decision_ends_the_run_once(paused, quorum, flag, status, code):
    result, out, _ = quorum("resume", paused, flag, "--json")
    again, _, err = quorum("resume", paused, flag)

    assert (result, json.loads(out)["status"], again) == (code, status, 2)
    assert status in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plan_is_exported_edited_and_carried_out(paused, quorum, encoding):
    quorum("runs", "show", paused, "--output", "plan.json")
    file = Path("plan.json")
    file.write_text(file.read_text().replace("u + a*t", "t*a"), encoding, newline="\r\n")

    for command in (("runs", "fork", paused), ("resume", paused)):
        _, out, _ = quorum(*command, "--plan", "plan.json", "--json")
        assert (json.loads(out)["status"], json.loads(out)["plan"]["steps"][-1]["formula"]) == (
            "confirmed",
            "t*a",
        )


def test_list_show_export_and_delete(paused, quorum):
    quorum("resume", paused, "--approve")

    assert paused in quorum("runs", "list")[1]
    shown = quorum("runs", "show", paused)[1]
    assert all(words in shown for words in ("Answer: 10 m/s", "Model calls", "v, agent 2", "result = Q(10"))
    assert json.loads(quorum("runs", "show", paused, "--json")[1]).keys() >= {"status", "stages", "votes"}
    assert quorum("runs", "show", paused, "--format", "markdown")[1].startswith("# Worked solution")
    quorum("runs", "show", paused, "--output", "page.html")
    assert "<math" in Path("page.html").read_text("utf-8")
    assert json.loads(quorum("runs", "delete", "--older-than", "30d", "--json")[1]) == {"deleted": []}
    assert quorum("runs", "delete", paused)[1] == "Deleted 1 run.\n"
    assert json.loads(quorum("runs", "list", "--json")[1]) == {"runs": []}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["resume", "abc123"], "no run 'abc123'"),
        (["resume", "abc123", "--approve", "--cancel"], "only one"),
        (["resume", "abc123", "--plan", "broken.json"], "broken.json is not JSON"),
        (["runs", "delete"], "either"),
        (["runs", "delete", "--older-than", "30"], "30d"),
        (["runs", "show", "abc123", "--output", "page.pdf"], "--format"),
    ],
)
def test_a_mistake_is_named(quorum, arguments, cause):
    Path("broken.json").write_text("{steps")

    status, _, err = quorum(*arguments)

    assert (status, cause in err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_in_a_terminal_the_reviewer_is_asked_until_an_answer_can_be_used(paused, monkeypatch):
    Path("editor.py").write_text(
        "import pathlib, sys; file = pathlib.Path(sys.argv[1]); text = file.read_text()\n"
        "file.write_text(text.replace('a/t', 't*a') if 'a/t' in text else text.replace('a*t', 'a/t'))"
    )
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"{sys.executable} editor.py")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "quorum", "resume", paused, "--quiet"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        os.write(ours, b"what\nr\nDrop the zero.\ne\ne\n")
        screen = b""
        with pytest.raises(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                screen += chunk
            raise OSError  # macOS ends with no error

    assert process.returncode == 0
    for words in ("Type a, e, r", "was u + a·t", "fails the core's checks", "Answer: 10 m/s"):
        assert words in screen.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_after_ctrl_c_another_process_goes_on_but_not_while_the_first_runs(models, quorum):
    models.script(**CAR_SCRIPT | {"program": Slow(600)})
    with subprocess.Popen(
        [sys.executable, "-m", "quorum", "solve", CAR], stderr=subprocess.PIPE, text=True
    ) as first:
        while not models.asked("program") and first.poll() is None:
            time.sleep(0.05)
        (run,) = json.loads(quorum("runs", "list", "--json")[1])["runs"]
        busy = [quorum(*command, run["run_id"]) for command in (["resume"], ["runs", "delete"])]
        first.send_signal(signal.SIGINT)
        said = first.stderr.read()
    models.script(**CAR_SCRIPT)

    assert [(status, "already running" in err) for status, _, err in busy] == [(2, True)] * 2
    assert (first.returncode, "Traceback" in said) == (130, False)
    assert f"quorum resume {run['run_id']}" in said
    assert (quorum("resume", run["run_id"])[0], len(models.asked("route"))) == (0, 1)


def test_the_transcription_is_shown_and_can_be_corrected_at_the_pause(quorum):
    Path("sum.jpg").write_bytes(page("What is 17 + 25?"))

    status, out, _ = quorum("solve", "--image", "sum.jpg", "--approve")
    run_id = out.split()[-1]
    quorum("resume", run_id, "--correct", "What is 17 + 26?")

    assert (status, "What is 17 + 25?" in out, "--correct" in out) == (0, True, True)
    assert "Answer: 43" in quorum("resume", run_id, "--approve")[1]


def test_a_conversation_is_listed_shown_exported_and_deleted(quorum):
    quorum("tutor", "8", "--conversation", "ann", "--problem", "What is -3 + 5?")
    run_id = json.loads(quorum("runs", "list", "--kind", "tutor", "--json")[1])["runs"][0]["run_id"]

    assert run_id in quorum("runs", "list", "--kind", "tutor")[1]
    assert "Pupil: 8" in quorum("runs", "show", run_id)[1]
    assert "**Pupil:** 8" in quorum("runs", "show", run_id, "--format", "markdown")[1]
    assert quorum("runs", "delete", "--older-than", "0s", "--kind", "tutor")[1] == "Deleted 1 run.\n"
