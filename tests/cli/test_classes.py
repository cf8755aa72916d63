import io
import json

SUM = "What is 1/2 + 1/3?"


def test_a_problem_is_set_listed_shown_and_deleted(quorum):
    status, out, _ = quorum("class", "set", SUM, "--answer", "2/5", "--title", "7B\x1b")
    (listed,) = json.loads(quorum("class", "list", "--json")[1])["assignments"]

    assert status == 1 and "Warning: " in out and listed["link"] in out
    assert "Nobody has joined" in quorum("class", "show", listed["assignment_id"])[1]
    assert quorum("class", "show", listed["assignment_id"], "--pupil", "x")[0] == 2
    assert [quorum("class", "delete", listed["assignment_id"])[0] for _ in "ab"] == [0, 2]


def test_a_chat_goes_on_to_a_similar_problem_and_reopens_on_its_question(quorum, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("5/6\n/similar\nhelp\n"))
    *_, problem, asked = quorum("tutor", "--problem", SUM, "--conversation", "c")[1].splitlines()
    monkeypatch.setattr("sys.stdin", io.StringIO(""))

    reopened = quorum("tutor", "--conversation", "c")[1].splitlines()[-1]

    assert SUM not in problem
    assert all(each.removeprefix("Tutor: ") in reopened for each in (problem, asked))


def test_a_chat_refuses_a_wrong_key_at_once_and_does_not_tell_the_right_one(quorum, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))

    status, out, err = quorum("tutor", "--problem", SUM, "--answer", "2/5")

    assert status == 2 and "does not agree" in err and "5/6" not in out + err
