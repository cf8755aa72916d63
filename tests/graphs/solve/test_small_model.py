"""The small profile, with replies scripted in its plain lines."""

import asyncio
import subprocess
import sys

import pytest

from quorum import Quorum
from quorum.nodes.solve import strategy
from quorum.nodes.solve.speech import examples
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Value
from tests.support.llm import CutOff
from tests.support.replies import CAR

KINDS = {
    name.lower(): getattr(examples, name)
    for name in ("WORKING", "EQUATIONS", "PROGRAM", "AUDIT", "SOLVABLE", "CHOICE")
}


def set_up(equation, givens="a = 2 m/s^2 # acceleration\nt = 5 s # time", find="v in m/s # final velocity"):
    return (
        f"Reasoning:\nThe acceleration is constant.\n\nGiven:\n{givens}\nEquations:\n{equation}\nFind: {find}"
    )


WORKING = "The velocity is v = a * t = 2 * 5 = 11 m/s.\nAnswer: 11 m/s"
PROGRAM = "# Velocity is acceleration times time.\nresult = 2 * 5"
UNLABELLED = "a = 2 m/s^2\nx = 5 s"
"""With no meanings, the library cannot tell that a law is misquoted."""
RIGHT, HALVED, UNBALANCED = set_up("v = a*t"), set_up("v = a*x/2", UNLABELLED), set_up("v = a/t")

BOXES = "A shop has 17 boxes of 23 pencils and sells 40 pencils. How many pencils are left?"
BOXES_WORKING = "The shop has 17 * 23 = 381 pencils.\nIt is left with 381 - 40 = 341.\nAnswer: 341"
BOXES_SET_UP = set_up("left = boxes*each - sold", "boxes = 17\neach = 23\nsold = 40", "left")


@pytest.fixture
def script(models, monkeypatch):
    """Give each kind of prompt its reply, or its replies in turn. Returns the questions of each kind."""
    monkeypatch.setenv("QUORUM_PROFILE", "small")

    def script(**replies):
        asked = {kind: [] for kind in KINDS}
        replies = {"solvable": "Solvable", "choice": "No"} | replies

        def reply(request):
            kind = next(kind for kind, prompt in KINDS.items() if prompt.system in request.text)
            asked[kind].append(request.question)
            queue = replies[kind] if isinstance(replies[kind], list) else [replies[kind]]
            return queue[min(len(asked[kind]), len(queue)) - 1]

        models.script(text=reply)
        return asked

    return script


def outcome(solution):
    return solution.status, [answer.text for answer in solution.answers], solution.usage.model_calls


@pytest.mark.parametrize(
    ("problem", "working", "equations", "text"),
    [(CAR, WORKING, RIGHT, "10 m/s"), (BOXES, BOXES_WORKING, BOXES_SET_UP, "351")],
)
async def test_physics_and_word_problems_are_confirmed_by_the_same_two_routes(
    script, solve, problem, working, equations, text
):
    asked = script(working=working, equations=equations)

    solution = await solve(problem)

    assert outcome(solution) == ("confirmed", [text], 3)
    assert asked["working"] == asked["equations"] == [problem], "neither sees the other's work"
    assert solution.plan.knowns and solution.plan.steps[-1].kind == "calculate"


async def test_the_working_and_a_first_answer_are_shown_before_the_verdict(script, warm_sandbox):
    script(working=WORKING, equations=RIGHT)
    async with Quorum() as quorum:
        *progress, _ = [event async for event in quorum.stream(CAR)]

    assert {event.reply.heading for event in progress if event.reply} == {"Working", "Equations"}
    first = next(event for event in progress if event.first_answer)
    assert first.first_answer == "10 m/s"
    assert progress.index(first) < [event.stage for event in progress].index("verify")


@pytest.mark.parametrize("failed", [UNBALANCED, "I am not sure.", CutOff(RIGHT)])
async def test_without_equations_the_confirmed_plan_comes_from_the_working(script, warm_sandbox, failed):
    script(
        working="In km/h it is v = 2 * 5 * 3.6 = 35 km/h.\nAnswer: 35 km/h", equations=failed, program=PROGRAM
    )
    async with Quorum() as quorum:
        solution = await quorum.solve(CAR)
        exported = await quorum.runs.export(solution.run_id, "python")

    assert outcome(solution) == ("confirmed", ["36 km/h"], 4)
    assert [(each.name, each.value) for each in solution.plan.knowns] == [
        ("acceleration", "2"),
        ("time", "5"),
    ]
    assert "corrected 35 to 36" in " ".join(check.detail for check in solution.checks)
    printed = await asyncio.to_thread(subprocess.check_output, [sys.executable, "-c", exported], text=True)
    assert printed.split()[2:] == ["36.0", "km/h"]


@pytest.mark.parametrize("program", [PROGRAM, "# Half.\nresult = 2 * 5 / 2"])
async def test_one_dissenting_route_leaves_the_workings_answer_unconfirmed(script, solve, program):
    script(working=WORKING, equations=HALVED, program=program)

    solution = await solve(CAR)

    assert outcome(solution) == ("unconfirmed", ["10 m/s"], 4)
    assert "5 m/s" in solution.doubts[0]


async def test_a_program_in_a_physicists_notation_runs(script, solve):
    program = "# Kinematics.\nv₀ = 0\nlambda = 2\nv' = v₀ + lambda × 5² / 5^1\nresult = v'"
    script(working=WORKING, equations=UNBALANCED, program=program)

    assert outcome(await solve(CAR)) == ("confirmed", ["10 m/s"], 4)


async def test_equations_and_a_program_confirm_nothing_without_the_working(script, solve):
    script(working=CutOff(WORKING), equations=RIGHT, program=PROGRAM)

    assert outcome(await solve(CAR)) == ("unconfirmed", ["10 m/s"], 4)


async def test_samples_stop_at_the_cap_when_no_second_route_answers(script, solve):
    script(working=WORKING, equations=UNBALANCED, program="# No.\nresult = 1 / 0")

    solution = await solve(CAR)

    assert (*outcome(solution), solution.tier) == ("unconfirmed", ["10 m/s"], 4, "medium")


async def test_an_answer_that_was_only_announced_is_shown_as_not_recalculated(script, solve):
    script(working="It goes fast.\nAnswer: 10 m/s", equations=UNBALANCED, program="# Yes.\nresult = 2 * 5")

    solution = await solve(CAR)

    assert (solution.status, solution.answers[0].value) == ("unconfirmed", 10)


async def test_a_law_with_a_factor_dropped_is_not_confirmed_though_the_routes_agree(script, solve):
    givens = "m = 2 kg # mass\nk = 8 N/m # spring constant"
    equations = set_up("T = sqrt(m/k)", givens, "T in s # period")
    script(working="T = sqrt(2 / 8) = 0.5 s\nAnswer: 0.5 s", equations=equations, program="# T\nresult = 0.5")

    solution = await solve("A 2 kg mass hangs on a spring of 8 N/m. What is its period?")

    assert solution.status == "unconfirmed"


LACKING = "A car accelerates from rest for 5 s. What is its final velocity?"
ASSUMING = "Suppose that a = 3.5 m/s^2.\nThen v = 3.5 * 5 = 17.5 m/s.\nAnswer: 17.5 m/s"


@pytest.mark.parametrize(
    "equations",
    [
        "Missing: the acceleration.",
        set_up("v = a*t", "a = 3.5 m/s^2\nt = 5 s"),
        set_up("v = a*t", "t = 5 s"),
    ],
)
async def test_a_problem_that_lacks_data_gets_no_number(script, warm_sandbox, equations):
    script(working=ASSUMING, equations=equations, program="# Guess.\nresult = 3.5 * 5")
    async with Quorum() as quorum:
        *progress, solution = [event async for event in quorum.stream(LACKING)]

    assert (solution.status, solution.answers, "lack" in solution.error) == ("failed", [], True)
    assert not any(event.first_answer for event in progress)


@pytest.mark.parametrize(
    "equations",
    [
        set_up("v = a*t", "t = 5 s\nStandard values:\na = 3.5 m/s^2 # acceleration"),
        set_up("v = g*t", "t = 5 s"),
    ],
)
async def test_one_route_cannot_overrule_the_finding_that_data_is_missing(script, solve, equations):
    asked = script(
        solvable="Missing: the acceleration", equations=equations, program="# Guess.\na = 2\nresult = a * 5"
    )

    solution = await solve(LACKING)

    assert (solution.status, solution.answers, asked["working"]) == ("failed", [], [])
    assert solution.error == "The problem seems to lack data: the acceleration."


async def test_two_routes_from_stated_values_overrule_it_but_confirm_nothing(script, solve):
    script(solvable="Missing: the mass", equations=RIGHT, program=PROGRAM)

    solution = await solve(CAR)

    assert outcome(solution) == ("unconfirmed", ["10 m/s"], 3)
    assert solution.doubts[0] == "The problem seems to lack data: the mass."


async def test_a_round_number_that_is_assumed_is_still_made_up(script, solve):
    script(
        working="Assume a height of h = 1 m.\nThen v = sqrt(2 * 9.81 * 1) = 4.43 m/s.\nAnswer: 4.43 m/s",
        equations=set_up("v^2 = 2*g*h", "g = 9.8 m/s^2\nh = ? # height of the bridge"),
        program="# Free fall.\nh = 10  # m\nresult = (2 * 9.8 * h)**0.5",
    )

    solution = await solve("A stone is dropped from a bridge. How fast does it hit the water?")

    assert (solution.status, solution.answers, "lack" in solution.error) == ("failed", [], True)


async def test_a_looked_up_value_is_not_taken_for_missing_data(script, solve):
    script(
        working="Fluorite has n = 1.38.\nt = 700 / (4 * 1.38)\nt = 126 nm\nThe answer is 126 nm.",
        equations=set_up("t = L/(4*n)", "L = 700 nm\nn = 1.38", "t in nm"),
        program="# No.\nresult = 1 / 0",
    )

    solution = await solve("How thin can a coat of fluorite be that reflects no light of 700 nm?")

    assert outcome(solution)[:2] == ("unconfirmed", ["127 nm"])
    assert "The model brought in 1.38, which the problem does not state." in solution.doubts


async def test_a_program_that_assumes_a_unit_mass_gives_no_number(script, solve):
    script(
        working="The mass is not given.\nAnswer: It cannot be found.",
        equations=set_up("Q = m*c*dT", "c = 385 J/(kg*K)\ndT = 20 K", "Q in J"),
        program="# Heat.\nm = 1  # kg\nc = 385\nresult = m * c * 20",
    )

    solution = await solve("How much heat warms a block by 20 K, if its specific heat is 385 J/(kg·K)?")

    assert (solution.status, solution.answers, "lack" in solution.error) == ("failed", [], True)


async def test_a_ratio_of_temperatures_is_shown_in_kelvins_and_a_slip_is_named(script, solve):
    script(
        working="P2 = 2.4 * 350.15 / 290.15 = 3.2 atm.\nAnswer: 3.2 atm",
        equations=set_up("P1/T1 = P2/T2", "P1 = 2.4 atm\nT1 = 17 °C\nT2 = 77 °C", "P2 in atm"),
    )

    solution = await solve("Gas at 2.4 atm is heated from 17 °C to 77 °C in a tank. Find its pressure.")

    assert "(290.15 K)" in solution.steps[-1] and "°C" not in solution.steps[-1]
    assert any("corrected 3.2 to 2.896" in check.detail for check in solution.checks)


async def test_a_value_from_the_models_memory_is_named_and_not_confirmed(script, solve):
    equations = set_up(
        "m = rho*V", "V = 2 m^3\nStandard values:\nrho = 7310 kg/m^3 # density of indium", "m in kg"
    )
    script(working="m = 7310 * 2 = 14620 kg\nAnswer: 14620 kg", equations=equations)

    solution = await solve("What is the mass of 2 m³ of indium?")

    assert (solution.status, solution.answers[0].value) == ("unconfirmed", 14620)
    assert "density of indium" in solution.doubts[0]


async def test_what_is_no_problem_gets_no_answer(script, solve):
    script(solvable="Not a problem", equations="In words: England won it.")

    solution = await solve("Who won the cup in 1966?")

    assert (*outcome(solution), "not a problem" in solution.error) == ("failed", [], 2, True)


async def test_a_question_that_asks_for_words_gets_them_unconfirmed(script, solve):
    script(working="Ice is lighter.\nAnswer: 917 kg/m^3", equations="In words: Ice is less dense than water.")

    assert outcome(await solve("Why does ice float?")) == (
        "unconfirmed",
        ["Ice is less dense than water."],
        3,
    )


async def test_the_hard_tier_runs_planner_critic_revisor_and_voters(script, solve):
    audits = ["Wrong v: nothing should be halved.", "Sound"]
    asked = script(
        equations=[HALVED, RIGHT], audit=audits, program="# v = a t\nresult = a * t", working=WORKING
    )

    solution = await solve(CAR, tier="hard")

    assert (solution.status, solution.answers[0].text) == ("confirmed", "10 m/s")
    assert {name: stage.model_calls for name, stage in solution.usage.stages.items()} == {
        "plan": 1,
        "critique": 2,
        "revise": 1,
        "voter": 2,
        "second_route": 2,
    }
    assert "nothing should be halved" in asked["equations"][1]


async def test_a_route_is_added_in_the_strategy_table_alone(script, solve, monkeypatch):
    async def by_guessing(task):
        return Attempt(route="guess", answers=[Value(name="v", kind="number", text="12", unit="m/s")])

    monkeypatch.setitem(strategy.ROUTES, "guess", by_guessing)
    monkeypatch.setitem(strategy._TABLE["small", "medium"].rounds[1], "agent", "guess")
    script(working=WORKING, equations=UNBALANCED)

    solution = await solve(CAR)

    assert solution.status == "unconfirmed" and "but the guess route gives 12 m/s" in solution.doubts[0]


def lens(focal_length):
    givens = f"u = 15 cm # object distance\nf = {focal_length} cm # focal length"
    working = f"v = 1 / (1/({focal_length}) - 1/15) = {round(1 / (1 / focal_length - 1 / 15))} cm"
    return {
        "working": f"{working}\nThe answer is{working.rpartition('=')[2]}",
        "equations": set_up("1/f = 1/u + 1/v", givens, "v in cm # image distance"),
        "program": f"# The lens equation.\nresult = Q(1 / (1/({focal_length}) - 1/15), 'cm')",
    }


LENS = "An object is 15 cm from a {} lens of focal length 10 cm. Find the image distance."


async def test_routes_that_fall_into_one_trap_confirm_nothing(script, solve):
    script(**lens(10), choice="diverging lens")

    solution = await solve(LENS.format("diverging"))

    assert solution.status == "unconfirmed"
    assert any("f = 10 cm as stated, but the focal length of a diverging" in each for each in solution.doubts)


@pytest.mark.parametrize(
    ("kind", "focal_length", "answer", "questions"),
    [("converging", 10, "30 cm", 1), ("diverging", -10, "-6 cm", 0)],
)
async def test_a_trap_that_is_absent_or_avoided_raises_no_doubt(
    script, solve, kind, focal_length, answer, questions
):
    asked = script(**lens(focal_length), choice=f"{kind} lens")

    solution = await solve(LENS.format(kind))

    assert outcome(solution)[:2] == ("confirmed", [answer])
    assert len(asked["choice"]) == questions


async def test_working_that_announces_the_size_of_its_result_is_still_recalculated(script, solve):
    working = "v = -2 * 5 = -11 m/s\nWe take the magnitude.\nThe answer is 11 m/s"
    script(working=working, equations=RIGHT)

    assert outcome(await solve(CAR))[:2] == ("confirmed", ["10 m/s"])
