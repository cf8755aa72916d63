import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from quorum import InputError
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
    """The programs in these scripts are this file's own."""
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
    assert (page.tags.count("rect"), page.tags.count("mfrac"), "script" in page.tags) == (7, 1, False)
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

    printed = printed_by(await client.runs.export(solution.run_id, "python"))

    assert solution.answers[0].text in ("10 m/s", "36 km/h")
    assert number_in(printed) == pytest.approx(solution.answers[0].value)
    assert "<math" in await client.runs.export(solution.run_id, "html")


async def test_an_agents_program_is_exported_with_a_warning(models, client):
    models.script(**CAR_SCRIPT | {"plan": "not a plan", "program": gives(36, "km/h")})
    solution = await client.solve(f"{CAR} Give it in m/s.")

    script = await client.runs.export(solution.run_id, "python")

    assert "A model wrote" in script
    assert number_in(printed_by(script)) == pytest.approx(10)
    assert "```python\nresult = " in await client.runs.export(solution.run_id, "markdown")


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
