import pytest

from quorum.nodes.quantities import all_held, by_core, variable
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.shown_steps import worked_steps, working
from quorum.nodes.solve.shown_values import as_line
from quorum.nodes.solve.shown_working import working_of
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Answer, Check, OtherAttempt, Solution
from tests.support.replies import CAR, CAR_SCRIPT, known, plan, program, step


def worked(knowns, *steps, **more):
    made = assemble(Plan(**plan(knowns, steps) | more))
    variables = []
    for each in made.steps:
        variables.append(variable(made, each, by_core(made, each, all_held(variables))))
    return made, variables


def test_a_step_has_its_goal_law_formula_numbers_and_result_apart():
    made, variables = worked(
        [known("v", "340", "m/s"), known("f", "170", "Hz")],
        step("lam", "v = f*lam", "m", goal="Find lam", law="wave_speed"),
    )

    shown = worked_steps(made, variables)[-1]

    assert shown.goal == "Find λ" and shown.law
    assert [[(piece.role, piece.text) for piece in line] for line in shown.lines] == [
        [("equation", "v = f·λ")],
        [("formula", "λ = v/f"), ("numbers", "= (340 m/s)/(170 Hz)"), ("result", "= 2 m")],
    ]
    assert shown.lines[1][1].latex == r"= \frac{340\,\text{m/s}}{170\,\text{Hz}}"


@pytest.mark.parametrize(
    ("knowns", "formula", "unit", "lines"),
    [
        ([("d", "120", "km"), ("t", "2", "h")], "d/t", "km/h", ["x = d/t = (120 km)/(2 h) = 60 km/h"]),
        (
            [("v", "60", "km/h"), ("t", "30", "min")],
            "v*t",
            "km",
            ["t = 30 min = 0.5 h", "x = v·t = (60 km/h) × (0.5 h) = 30 km"],
        ),
        (
            [("F", "10", "kN"), ("A", "200", "mm^2")],
            "F/A",
            "MPa",
            [
                "F = 10 kN = 10000 N, A = 200 mm² = 0.0002 m²",
                "x = F/A = (10000 N)/(0.0002 m²) = 5×10⁷ Pa = 50 MPa",
            ],
        ),
        (
            [("C", "2", "kJ/K"), ("T_1", "20", "degC"), ("T_2", "70", "degC")],
            "C*(T_2 - T_1)",
            "J",
            ["C = 2 kJ/K = 2000 J/K", "x = C·(T₂ - T₁) = (2000 J/K) × (70 °C - 20 °C) = 100000 J"],
        ),
        (
            [("C", "2", "J/K"), ("T", "27", "degC")],
            "C*T",
            "J",
            ["T = 27 °C = 300.15 K", "x = C·T = (2 J/K) × (300.15 K) = 600.3 J"],
        ),
        (
            [("r", "2.0", "m"), ("theta", "90", "deg")],
            "r*theta",
            "m",
            ["θ = 90° = 1.5708 rad", "x = r·θ = (2.0 m) × (1.5708 rad) = 3.14159 m"],
        ),
        (
            [("r", "2", "m"), ("theta", "30", "deg")],
            "r*sin(theta)",
            "m",
            ["x = r·sin(θ) = (2 m) × sin(30°) = 1 m"],
        ),
    ],
)
def test_units_are_converted_in_sight_and_only_where_the_arithmetic_needs_it(knowns, formula, unit, lines):
    made, variables = worked([known(*each) for each in knowns], step("x", formula, unit))

    assert [each.text for each in worked_steps(made, variables)[1:]] == lines


@pytest.mark.parametrize(
    ("steps", "text", "latex"),
    [
        (
            [step("A", "[[2, 1], [1, 1]]"), step("B", "A.inv()")],
            "B = A⁻¹ = [[2, 1], [1, 1]]⁻¹ = [[1, -1], [-1, 2]]",
            r"B = {A}^{-1} = {\begin{pmatrix}",
        ),
        (
            [step("y", "dsolve(y' = 2*y, y, x, y(0) = 3)", kind="derive")],
            "y′ = 2y; y(0) = 3; y = 3e^(2x)",
            "y' = 2 y",
        ),
        ([step("c", "cross((1, 0, 0), (0, 1, 0))")], "c = (1, 0, 0) × (0, 1, 0) = (0, 0, 1)", r"\times"),
    ],
)
def test_operations_are_written_as_a_textbook_writes_them(steps, text, latex):
    shown = worked_steps(*worked([], *steps))[-1]

    assert shown.text == text and latex in shown.latex


def test_a_vector_is_given_as_stated_and_its_result_keeps_the_steps_unit():
    knowns = [known("r", "[20, 0, 0]", "cm"), known("F", "[0, 5, 0]", "N")]

    given, torque = worked_steps(*worked(knowns, step("tau", "cross(r, F)", "N*m")))

    assert given.text.startswith("r = [20, 0, 0] cm = (0.2, 0, 0) m") and torque.text.endswith(
        "(0, 0, 1) N·m"
    )


def test_the_choice_of_a_root_is_given_with_its_reason():
    falling = step("v", "v**2 = 2*g*h", "m/s", condition="v < 0", reason="it moves down")

    shown = worked_steps(*worked([known("h", "20", "m"), known("g", "10", "m/s^2")], falling))[-1]

    assert shown.goal == "Find v, taking v < 0 (it moves down)" and "v = -√(2g·h)" in shown.text


def test_a_laws_name_never_replaces_the_goal():
    knowns = [known("T_f", "20", "K"), known("T_i", "50", "K")]

    lines = working(*worked(knowns, step("dT", "T_f - T_i", "K", goal="", law="warming")))

    assert lines[-1].startswith("Find ΔT (")


def test_the_last_step_ends_in_the_answer_as_it_is_reported():
    made, variables = worked(
        [known("d", "10", "m"), known("t", "7", "s")], step("v", "d/t", "m/s"), decided=["v"]
    )
    answer = Answer(name="v", text="5.14 km/h", value=36 / 7, unit="km/h")

    shown = worked_steps(made, variables, [answer])[-1]

    assert shown.text.endswith("= 1.42857 m/s ≈ 5.14 km/h") and shown.note == "Your edit"


async def test_a_program_that_leads_is_shown_as_formulas(models, client):
    source = "accel = Q(2, 'm/s**2')\nt = Q(5, 's')\nv_f = accel*t\nresult = {'final_speed': v_f.to('m/s')}"
    models.script(**CAR_SCRIPT | {"plan": "not a plan", "program": program(source)})

    solution = await client.solve(CAR)

    assert solution.steps[-1].startswith("Find the final speed: v_f = accel × t = (2 m/s²) × (5 s) = 10")
    assert solution.steps == [as_line(each) for each in solution.working]


@pytest.mark.parametrize(
    "source",
    [
        "a = 2\nfor _ in range(4):\n    a += 2\nresult = {'x': a}",
        "a = 2\nb = a*3\nif a:\n    b = 10\nresult = {'x': b}",
        "a = 2\nb = a*3\nresult = {'x': b}\nresult['x'] += 4",
        "def sqrt(x):\n    return 10\na = 4\nresult = {'x': sqrt(a)}",
    ],
)
def test_a_program_that_the_core_cannot_follow_is_given_no_numbers(source):
    answers = [Answer(name="x", text="10", value=10)]
    solution = Solution(run_id="r", problem="", status="unconfirmed", answers=answers, steps=["Count."])

    roles = {piece.role for each in working_of(solution, source) for line in each.lines for piece in line}

    assert not roles & {"numbers", "result"}


RECALLED = Check(name="givens", passed=None, detail="A model recalled c = 900 J/kg. It is not in a table.")


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        (
            {"status": "confirmed", "others": [OtherAttempt(method="a program", agrees=True)]},
            "Confirmed: a second method (a program) reached the same answer, and every check passed.",
        ),
        (
            {"status": "confirmed", "checks": [RECALLED]},
            "Confirmed: a second method reached the same answer, but a model recalled c = 900 J/kg; "
            "it is not in a table.",
        ),
        (
            {"status": "unconfirmed", "doubts": ["No second route reached this answer. It crashed."]},
            "Unconfirmed: this may be wrong, because no second route reached this answer; it crashed.",
        ),
        (
            {"status": "unconfirmed", "doubts": ["A program gives 3 m."], "plan": Plan(decided=["x"])},
            "Unconfirmed: this follows from your changes, and a program gives 3 m.",
        ),
    ],
)
def test_one_sentence_says_why_the_answer_can_be_trusted(fields, sentence):
    assert Solution(run_id="r", problem="", **fields).model_dump()["trust"] == sentence


def test_a_plan_that_waits_shows_a_step_with_no_formula_by_its_goal():
    waiting = assemble(Plan(**plan([known("a", "2", "m")], [step("x", None, "m", inputs=["a"])])))

    assert [each.goal for each in worked_steps(waiting, [])] == ["Given", "Find x"]
