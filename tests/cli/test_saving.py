import errno
import json
import os
from pathlib import Path

import pytest

from quorum.cli.saving import Saver

GRADE = ("grade", "answers.csv", "--out", "marks", "--json")
BOOK = Path("marks/gradebook.csv")


@pytest.fixture
def run_id(quorum):
    Path("answers.csv").write_text("Name,1 + 1\nAnn,2\nTom,3\n")
    return json.loads(quorum(*GRADE)[1])["run_id"]


def test_quorums_own_files_are_written_again(quorum, run_id):
    before = BOOK.read_bytes()
    BOOK.chmod(0o640)

    status, _, _ = quorum("resume", run_id, "--mark", "Tom:1", "--override", "correct", "--out", "marks")

    assert (status, BOOK.read_bytes() != before, BOOK.stat().st_mode & 0o777) == (0, True, 0o640)
    assert len(list(BOOK.parent.iterdir())) == 5


@pytest.mark.parametrize("name", ["gradebook.csv", "pages/001 Ann.jpg"])
def test_a_changed_file_stops_the_work_before_it_starts(quorum, run_id, name):
    (file := Path("marks", name)).write_text("my own notes")

    for command in (GRADE, ("resume", run_id, "--out", "marks", "--json")):
        status, out, _ = quorum(*command)
        assert status == 2 and "--overwrite" in json.loads(out)["error"]

    assert (file.read_text(), len(json.loads(quorum("runs", "list", "--json")[1])["runs"])) == (
        "my own notes",
        1,
    )


def test_a_changed_file_is_replaced_when_told(quorum, run_id):
    export = ("runs", "show", run_id, "--output", str(BOOK))
    for command in (GRADE, ("resume", run_id, "--out", "marks"), export):
        BOOK.write_text("my own notes")
        assert (quorum(*command)[0], BOOK.read_text()) == (2, "my own notes")
        assert quorum(*command, "--overwrite")[0] == 0 and "Ann" in BOOK.read_text()


def test_marked_pages_of_an_earlier_result_are_removed_but_never_a_persons(quorum, run_id):
    stale = Saver(overwrite=False).write(Path("marks/pages/002 Tom.jpg"), b"a marked page")
    (own := Path("marks/pages/20260101.jpg")).write_bytes(b"a photo")

    status, _, error = quorum(*GRADE, "--overwrite")

    assert (status, stale.exists(), own.exists()) == (0, False, True)
    assert "not part of this result" in error


def test_a_benchmark_keeps_a_changed_report(quorum):
    Path("sums.csv").write_text("problem,answer\nWhat is 6 × 7?,42\n", "utf-8")
    Path("out").mkdir()
    Path("out/report.html").write_text("my own notes")

    status, _, error = quorum("bench", "sums.csv", "--out", "out")

    assert (status, "--overwrite" in error, list(Path("out").iterdir())) == (
        2,
        True,
        [Path("out/report.html")],
    )


def test_a_file_that_is_changed_during_the_work_is_kept_and_so_is_the_result(capsys):
    saver, file = Saver(overwrite=False), Path("plan.json")
    saver.check([file])
    file.write_text("mine")

    written = saver.write(file, "new")

    assert (file.read_text(), written.read_text()) == ("mine", "new")
    assert "The new one is plan-2.json" in capsys.readouterr().err


def test_a_full_disk_leaves_the_old_file_and_says_how_to_get_the_marks(quorum, run_id, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = {each: each.read_bytes() for each in BOOK.parent.rglob("*.*")}
    monkeypatch.setattr(os, "fsync", full)

    status, _, error = quorum("resume", run_id, "--mark", "Tom:1", "--override", "correct", "--out", "marks")

    assert (status, {each: each.read_bytes() for each in BOOK.parent.rglob("*.*")}) == (2, before)
    assert "No space left" in error and f"quorum resume {run_id} --out" in error


def test_a_link_is_written_through():
    Path("link.md").symlink_to("real.md")

    Saver(overwrite=False).write(Path("link.md"), "new")

    assert Path("link.md").is_symlink() and Path("real.md").read_text() == "new"
