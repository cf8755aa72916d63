import json

from tests.support.rod import ROD, ROD_SCRIPT


def test_ask_answers_reworks_and_checks_with_the_usual_exit_statuses(quorum, models, tmp_path):
    models.script(**ROD_SCRIPT, text=["As 10 kN / 314.16 mm² = 31.8 MPa.", "It is about 99 MPa."])
    run_id = json.loads(quorum("solve", ROD, "--json")[1])["run_id"]
    (tmp_path / "mine.txt").write_text("A = pi*20^2 = 1257 mm^2\nsigma = F/A = 7.96 MPa")

    status, out, _ = quorum("ask", run_id, "why is it so?", "--quiet")
    assert (status, "31.8 MPa" in out, "✓" in out) == (0, True, False)
    assert out.index("From the solution's working") < out.index("The model's explanation")
    status, out, _ = quorum("ask", run_id, "and", "roughly?", "--json")
    assert (status, json.loads(out)["status"]) == (0, "explained")
    status, out, _ = quorum("ask", run_id, "--set", "F=20 kN", "--set", "d = 10", "--quiet")
    assert (status, "255 MPa" in out) == (3, True)
    assert quorum("ask", run_id, "--mine", "31.8 MPa")[0] == 0
    status, out, _ = quorum("ask", run_id, "--file", str(tmp_path / "mine.txt"))
    assert (status, "Line 1" in out) == (1, True)
    assert "why is it so?" in quorum("runs", "show", run_id)[1]
    assert len(json.loads(quorum("runs", "list", "--search", "now with", "--json")[1])["runs"]) == 1

    for arguments in ([], ["why?", "--mine", "3"], ["--set", "F"], ["--set", "F=3 kg"], ["--sett", "F=3"]):
        assert quorum("ask", run_id, *arguments)[0] == 2, arguments


def test_the_command_line_adds_its_own_hint(quorum):
    status, _, error = quorum("ask", "abc123", "why?", "--quiet")

    assert (status, "There is no run 'abc123'" in error, "`quorum runs list`" in error) == (2, True, True)
