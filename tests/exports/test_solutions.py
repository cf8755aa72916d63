import ast
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from quorum import InputError
from quorum.exports.solutions import WRITERS, Worked
from tests.support.replies import (
    CAR,
    CAR_KNOWNS,
    CAR_SCRIPT,
    CART,
    CART_SCRIPT,
    CLEAN,
    gives,
    known,
    plan,
    program,
    revision,
    step,
    vote,
    voters,
)

MARKUP = "<script>alert(1)</script> [link](https://example.org) '''\rprint(\"escaped\")"


def printed_by(script):
    without_quorum = "import sys; sys.modules['quorum'] = None; exec(sys.stdin.read())"
    done = subprocess.run(
        [sys.executable, "-c", without_quorum], input=script, capture_output=True, text=True
    )
    assert done.stderr == "", script
    return done.stdout.strip()


def number_in(printed):
    return float(printed.split(" = ")[1].split()[0])


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.words = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.words += data


async def test_each_export_shows_the_working_and_keeps_the_problem_as_text(models, client):
    models.script(**CART_SCRIPT)
    run_id = (await client.solve(f"{MARKUP} {CART}")).run_id

    markdown, html, script = [
        await client.runs.export(run_id, kind) for kind in ("markdown", "html", "python")
    ]

    page = Page(html)
    assert (html.count('rx="8"'), page.tags.count("mfrac"), "script" in page.tags) == (7, 4, False)
    assert not {"src", "href"} & page.attributes
    assert "<script>" in page.words and "3 of 3 votes" in page.words and "0.096 kJ" in page.words
    assert r"\frac{m \cdot {v}^{2}}{2}" in markdown and not re.search(r"(?<!\\)[<\[]", markdown)
    assert number_in(printed_by(script)) == pytest.approx(0.096)
    assert number_in(printed_by(script.replace("F = 12", "F = 24"))) == pytest.approx(0.384)


@pytest.mark.parametrize(
    ("knowns", "steps", "votes"),
    [
        (CAR_KNOWNS, [step("v", None, "km/h", inputs=["a", "t"])], {"v": vote(10, "m/s")}),
        (CAR_KNOWNS, [step("v", "a*t/2", "m/s")], {"v": vote(10, "m/s")}),
        (
            CAR_KNOWNS,
            [step("lambda", "lambda**2 + a*t*lambda = 2*(a*t)**2", "m/s")],
            {"lambda": vote(10, "m/s")},
        ),
        (
            [*CAR_KNOWNS, known("s", None, "s")],
            [step("f", "integrate(a, s, 0, t)", "m/s", "derive"), step("v", "f", "m/s")],
            {"f": {"program": "result = sp.Symbol('a') * sp.Symbol('t')"}, "v": vote(10, "m/s")},
        ),
    ],
    ids=["no formula", "outvoted", "implicit", "derived"],
)
async def test_the_script_recomputes_any_kind_of_step(models, client, knowns, steps, votes):
    models.script(plan=plan(knowns, steps), audit=CLEAN, program=gives(10, "m/s"), revise=revision())
    models.script(voter=voters(**votes))
    solution = await client.solve(CAR, tier="hard")

    script = await client.runs.export(solution.run_id, "python")
    printed = printed_by(script)

    assert "result =" not in script
    assert ("not recomputed" in printed) == (steps[0]["formula"] in (None, "a*t/2"))
    assert solution.answers[0].text in ("10 m/s", "36 km/h")
    assert number_in(printed) == pytest.approx(solution.answers[0].value)
    assert "<math" in await client.runs.export(solution.run_id, "html")


async def test_a_program_that_escapes_when_it_has_no_sandbox_is_not_exported(models, client):
    escaping = f"try:\n    open({str(Path.cwd() / 'escaped')!r}, 'w')\nexcept OSError:\n    pass\n"
    models.script(
        **CAR_SCRIPT | {"plan": "not a plan", "program": program(escaping + "result = Q(36, 'km/h')")}
    )
    solution = await client.solve(f"{CAR} Give it in m/s.")

    script = await client.runs.export(solution.run_id, "python")
    printed = printed_by(script)

    assert number_in(printed) == pytest.approx(10) and "not recomputed" in printed
    assert "escaped" not in script and not Path("escaped").exists()
    assert "```python\ntry:" in await client.runs.export(solution.run_id, "markdown")


async def test_a_models_names_and_words_do_not_become_code(models, client):
    models.script(**CAR_SCRIPT)
    solution = await client.solve(CAR)
    worked = await Worked.of(await client._open(), await client.runs.show(solution.run_id))
    attack = "".join(f"{escape}exit(7) #" for escape in ("\n", "\r", "\f", "\0", "'); ", '"""', "\\\n"))
    names = {"a": "print", "t": "__builtins__"}
    steps = [
        each.model_copy(update={"goal": attack, "output": names.get(each.output, each.output)})
        for each in worked.plan.steps
    ]
    steps[-1] = steps[-1].model_copy(update={"formula": "print * __builtins__"})
    variables = [
        each.model_copy(update={"text": attack, "name": names.get(each.name, each.name)})
        for each in worked.report.variables
    ]
    answers = [solution.answers[0].model_copy(update={"name": attack, "text": attack})]
    report = worked.report.model_copy(update={"problem": attack, "variables": variables, "answers": answers})

    script = WRITERS["python"](Worked(report, worked.plan.model_copy(update={"steps": steps}), ""))

    called = {ast.unparse(each.func) for each in ast.walk(ast.parse(script)) if isinstance(each, ast.Call)}
    assert called == {"print"} and number_in(printed_by(script)) == 10


@pytest.mark.parametrize(
    ("question", "printed"),
    [
        ("Convert 98.6 °F to Celsius", "37.0000000000000 degC"),
        ("Convert 300 rpm to Hz", "5.00000000000000 Hz"),
        ("What is sin 30 degrees + 15% of 10?", "2.00000000000000"),
        ("What is the speed of light in km/s?", "299792.458000000 km/s"),
        ("solve x^2 - 5x + 6 = 0", "[2, 3]"),
        ("Solve x + y = 10, x - y = 2", "{x: 6, y: 4}"),
        ("Solve 2x - 3 > 7", "5 < x"),
        ("Factor x^2 - 1", "(x - 1)*(x + 1)"),
        ("derivative of x^2 at x = 3", "6"),
        ("Integrate e^x from 0 to 1", "-1 + E"),
        ("limit of sin(x)/x as x approaches 0", "1"),
    ],
)
async def test_an_exact_answer_is_recomputed_with_sympy(client, question, printed):
    run_id = (await client.solve(question)).run_id

    assert printed_by(await client.runs.export(run_id, "python")).partition(" = ")[2] == printed
    assert "Exact" in Page(await client.runs.export(run_id, "html")).words


async def test_a_run_with_nothing_to_recompute_still_has_a_page(models, client):
    models.script(
        **CAR_SCRIPT
        | {"program": program(words="F = ma."), "plan": [CAR_SCRIPT["plan"], plan(words="F = ma.")]}
    )
    paused, worded = await client.solve(CAR, approve=True), await client.solve("What is Newton's second law?")

    for solution in (paused, worded):
        with pytest.raises(InputError, match="to recompute"):
            await client.runs.export(solution.run_id, "python")
    assert Page(await client.runs.export(paused.run_id, "html")).tags.count("rect") == 4
    assert "F = ma." in await client.runs.export(worded.run_id, "markdown")
