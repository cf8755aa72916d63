import json
from pathlib import Path

import pytest

from quorum import InputError
from quorum.bench.options import BenchOptions, bench_options
from quorum.bench.problems import Problem, chosen_problems
from quorum.bench.results import marked, of_solution
from quorum.schemas.solution import Answer, Solution


def read(name, content, **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return chosen_problems(BenchOptions(data=[name], **options))


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


def is_right(problem, value, unit=""):
    return marked(problem, "program", value, unit).cause is None


@pytest.mark.parametrize(
    ("answer", "unit", "asked", "right", "wrong"),
    [
        ("4.8", " $10^6$ m", "m", ("4900", "km"), ("4.8", "m")),
        ("−2", r"$10^{-10} \mathrm{~N}$ ", "N", ("-2.09e-10", ""), ("-2.2e-10", "N")),
        ("1,034.5", r" $\mathrm{10^{-4}} \mathrm{~cm}^3/\mathrm{s}$", "cm³/s", ("0.1", ""), ("1034.5", "")),
        ("-5", "$e$", "e", ("-5", ""), ("-13.59", "")),
        ("12", r"$\%$", "%", ("12.1", ""), ("14", "percent")),
    ],
)
def test_scibench_names_its_unit_and_is_marked_at_five_percent(answer, unit, asked, right, wrong):
    row = {
        "problem_text": "Find it.",
        "solution": "Long.",
        "answer_number": answer,
        "unit": unit,
        "problemid": " 3.1",
    }

    [problem] = read("fund.json", json.dumps([row], indent=1))

    assert (problem.id, problem.text) == ("fund 3.1", f"Find it. The unit of the answer is {asked}.")
    assert (is_right(problem, *right), is_right(problem, *wrong)) == (True, False)


def test_gsm8k_is_marked_exactly():
    [problem] = read(
        "test.jsonl", lines({"question": "How many?", "answer": "2 * 600 = <<2*600=1200>>1200\n#### 1,200"})
    )

    assert [is_right(problem, each) for each in ("1200.0", "1201", "1199.9999999999998")] == [
        True,
        False,
        True,
    ]
    assert is_right(problem, "Adding 2 and 3 gives 5.\nThe answer is 1,200.")


def test_a_spreadsheets_csv_is_marked_at_one_percent_with_units():
    saved = "ID;Question;Answer;Unit\r\nq1;How far, in all?;1,5;km\r\nq1;How many?;1.200;\r\n"
    far, many = read("own.csv", saved.encode("utf-16"))

    assert (far.id, far.text, many.id) == ("q1", "How far, in all?", "q1 (2)")
    assert is_right(many, "1200") and not is_right(many, "1201")
    assert [is_right(far, *each) for each in (("1510", "m"), ("1520", "m"), ("1.5", "m"), ("1.5", "kg"))] == [
        True,
        False,
        False,
        False,
    ]


def test_of_several_answers_the_keys_dimension_chooses_and_never_its_value():
    problem = Problem(source="s", id="1", text="?", answer="10", unit="m/s", tolerance=0.01)

    def cause(*parts):
        answers = [Answer(name="a", text="", value=value, unit=unit) for value, unit in parts]
        return of_solution(
            problem, Solution(run_id="r", problem="?", status="confirmed", answers=answers)
        ).cause

    assert cause((36, "km/h"), (25, "m")) is None
    assert cause((10, "m/s"), (20, "m/s")) == "wrong answer"


def test_a_subset_is_seeded_and_grows_within_its_rows():
    content = lines(*({"problem": f"{n} + 1", "answer": n + 1} for n in range(100)))

    def ids(**options):
        return {int(each.id) for each in read("own.jsonl", content, rows="51-", **options)}

    assert ids(subset=5, seed=1) == ids(subset=5, seed=1) != ids(subset=5, seed=2)
    assert ids(subset=5) < ids(subset=10) < ids(subset=500) == set(range(51, 101))


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("a.jsonl", '{"problem": "1", "answer": 1}\n\n{"problem": "2", "answer": }\n', "line 3"),
        ("a.jsonl", lines({"problem": "1", "answer": 1}, {"problem": "2"}), "problem 2 has no answer"),
        ("a.csv", "text,value\n1,2\n", "needs a `problem`"),
        ("a.csv", "problem,answer\n", "no problems"),
        ("a.csv", "problem,answer\nAdd 1, 2 and 3,6\n", "too many cells"),
        ("a.csv", "problem,answer\nHalve 1,2-Jan\n", "date"),
    ],
)
def test_a_bad_file_is_explained(name, content, named):
    with pytest.raises(InputError, match=named):
        read(name, content)


def test_flags_beat_the_file_whose_paths_are_its_own(tmp_path):
    (file := tmp_path / "b.yaml").write_text(
        "data: sets/a.csv\nsubset: 5\nseed: 3\nrouting: off\ncritic: no\n"
        "models: {coder: 'openai:x'}\nbaselines: none\n"
    )

    options = bench_options({"subset": 7, "seed": None, "data": ()}, file)

    assert (options.data, options.subset, options.seed, options.baselines) == (
        [tmp_path / "sets/a.csv"],
        7,
        3,
        [],
    )
    assert options.settings.items() >= {"tier": "hard", "audit": False, "coder_model": "openai:x"}.items()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("subsett: 5", "no such option"),
        ("rows: ten", "1-200"),
        ("a: [1", "not valid YAML"),
        ("- 1", "must hold"),
        ("", "Name a file"),
    ],
)
def test_bad_options_are_explained(text, named):
    Path("b.yaml").write_text(text)

    with pytest.raises(InputError, match=named):
        bench_options({}, Path("b.yaml"))


def test_a_table_is_read_in_the_encoding_that_is_named():
    [problem] = read(
        "own.csv", "problem,answer\nСколько будет 2 + 2?,4\n".encode("cp1251"), encoding="cp1251"
    )

    assert problem.text == "Сколько будет 2 + 2?"


def test_every_root_of_an_exact_answer_is_marked_against_a_key_with_several():
    problem = Problem(source="own", id="1", text="Solve it.", answer="2, 3", unit="", tolerance=0.01)
    roots = [Answer(name="x", text=str(root), value=root) for root in (2, 3)]

    def cause(answers):
        return of_solution(problem, Solution(run_id="r", problem="", status="exact", answers=answers)).cause

    assert cause(roots) is None
    assert cause(roots[1:]) == "wrong answer"


def test_a_reply_that_ends_in_a_percentage_meets_a_bare_key():
    problem = Problem(source="own", id="1", text="By what percent?", answer="25", unit="", tolerance=0.01)

    assert marked(problem, "direct", "The answer is $\\boxed{25\\%}$.").cause is None
