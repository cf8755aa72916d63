"""The small profile on algebra: an argument in words, and a program that computes."""

import pytest

from quorum.core.plans.sources import only_states
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.routes.argument import answers_in
from quorum.nodes.solve.routes.working import recalculated
from quorum.nodes.solve.speech import examples

RECIPROCALS = "The roots of $x^2 - 7x + 5 = 0$ are $a$ and $b$. What is the sum of their reciprocals?"
ARGUMENT = "By Vieta's formulas the sum is 7 and the product is 5.\nSo we get $\\boxed{\\frac{7}{5}}$."
PROGRAM = "# Add the reciprocals.\nresult = simplify(sum(1/r for r in solve(x**2 - 7*x + 5)))"


@pytest.fixture
def script(models, monkeypatch):
    monkeypatch.setenv("QUORUM_PROFILE", "small")

    def script(argument, *programs):
        waiting = list(programs)

        def reply(request):
            return waiting.pop(0) if examples.ALGEBRA_PROGRAM.system in request.text else argument

        models.script(text=reply)

    return script


def outcome(solution):
    return solution.status, [answer.text for answer in solution.answers], solution.usage.model_calls


async def test_a_program_that_computes_confirms_the_argument_which_is_shown(script, solve):
    script(ARGUMENT, PROGRAM)
    solution = await solve(RECIPROCALS)

    assert outcome(solution) == ("confirmed", ["7/5"], 2)
    assert "Vieta" in " ".join(solution.steps)


async def test_a_program_that_only_states_its_result_confirms_nothing(script, solve):
    script(ARGUMENT, *["# By Vieta.\nresult = Rational(7, 5)"] * 2)

    assert outcome(await solve(RECIPROCALS)) == ("unconfirmed", ["7/5"], 3)


async def test_the_argument_stands_against_programs_that_differ(script, solve):
    script(ARGUMENT, *["# Add the roots.\nresult = simplify(sum(solve(x**2 - 7*x + 5)))"] * 2)

    assert outcome(await solve(RECIPROCALS)) == ("unconfirmed", ["7/5"], 3)


async def test_an_argument_with_a_false_line_gives_way_to_a_program(script, solve):
    script("We need\n\\[ 7 \\div 5 = 1.2 \\]\nThe answer is 1.2", PROGRAM, PROGRAM)
    solution = await solve(RECIPROCALS)

    assert outcome(solution) == ("unconfirmed", ["7/5"], 3)
    assert any("is false" in doubt for other in solution.others for doubt in other.doubts)


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (RECIPROCALS, True),
        ("How many integers n satisfy n^2 < 50?", True),
        ("A pen costs $3 and a pad costs $4. What do both cost?", False),
        ("A ball falls for t = 3 s. How far does it go?", False),
    ],
)
async def test_only_notation_with_no_measurement_is_algebra(problem, expected):
    assert (await facts_of(problem)).is_algebra == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("result = 7", True),
        ("n = sqrt(3)/2\nresult = n", True),
        ("n = 0\nfor k in range(4):\n    n += k\nresult = n", False),
        ("result = sum(k for k in range(9))", False),
    ],
)
def test_a_stated_result_is_told_from_a_computed_one(source, expected):
    assert only_states(source) == expected


@pytest.mark.parametrize(
    ("reply", "kind", "text"),
    [
        ("So the point is $\\boxed{(3, -1)}$.", "vector", "(3, -1)"),
        ("The answer is $\\boxed{41_7}$.", "words", "41_7"),
    ],
)
async def test_an_argument_keeps_the_kind_of_its_answer(reply, kind, text):
    (answer,) = answers_in(reply, await facts_of("Find the point $P$."))

    assert (answer.kind, answer.text) == (kind, text)


async def test_the_number_under_a_root_is_not_the_answer():
    facts = await facts_of("How long is the diagonal of a 1 by 2 rectangle?")
    (answer,) = recalculated("1 + 4 = 5\nThe answer is $\\sqrt{5}$.", facts).answers

    assert answer.form == "sqrt(5)"
