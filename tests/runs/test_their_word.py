"""What a person means: their final answer, a change of temperature, and a value in their feedback."""

import pytest

from quorum import InputError
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options
from quorum.nodes.followup.own_work import parting_of
from quorum.nodes.followup.rework import answers_of
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.checks import core_findings
from quorum.nodes.solve.edits import read_edit
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.schemas.plan import Known, Plan, Step
from tests.support.replies import CLEAN, finding, gives, known, plan, program, revision, routed, step

SLOPE = (
    "A 4.0 kg crate is released on a 30° incline. The coefficient of kinetic friction is 0.20. "
    "Find (a) its acceleration and (b) its speed after sliding 2.5 m."
)
SLOPE_PLAN = plan(
    [
        known("m", "4.0", "kg"),
        known("theta", "30", "deg"),
        known("mu_k", "0.20"),
        known("d", "2.5", "m"),
        known("g", "9.81", "m/s^2", "constant"),
    ],
    [
        step("N", "m*g*cos(theta)", "N"),
        step("a", "(m*g*sin(theta) - mu_k*N)/m", "m/s^2"),
        step("v", "sqrt(2*a*d)", "m/s"),
    ],
) | {
    "unknowns": [
        {"name": "a", "meaning": "acceleration", "unit": "m/s^2", "part": "a"},
        {"name": "v", "meaning": "speed", "unit": "m/s", "part": "b"},
    ]
}
SLOPE_PROGRAM = program(
    "import math\na = 9.80665*(math.sin(math.radians(30)) - 0.20*math.cos(math.radians(30)))\n"
    "result = {'(a) a': Q(a, 'm/s^2'), '(b) v': Q((2*a*2.5)**0.5, 'm/s')}"
)
SLOPE_SCRIPT = {"route": routed("easy"), "plan": SLOPE_PLAN, "audit": CLEAN, "program": SLOPE_PROGRAM}
ICE = (
    "50 g of ice at 0 °C melts in 300 g of water at 25 °C. The latent heat is 334 J/g and the specific heat "
    "is 4.18 J/(g·K). What is the final temperature?"
)
ICE_PLAN = plan(
    [
        known("m_i", "50", "g"),
        known("m_w", "300", "g"),
        known("T_i", "0", "degC"),
        known("T_w", "25", "degC"),
        known("L", "334", "J/g"),
        known("c", "4.18", "J/(g*K)"),
    ],
    [step("T_f", "(m_w*c*T_w + m_i*c*T_i - m_i*L)/((m_w + m_i)*c)", "degC")],
) | {"assumptions": ["All the ice melts."]}
LAMP = "A 9.0 V battery is connected across a 4.7 Ω lamp. What is the current?"
LAMP_PLAN = plan([known("V", "9.0", "V"), known("R", "4.7", "ohm")], [step("i", "V/R", "A")])
LAMP_SCRIPT = {"route": routed("easy"), "plan": LAMP_PLAN, "program": gives("9.0/4.7", "A")}


@pytest.fixture
async def ice(models, client):
    models.script(route=routed("easy"), plan=ICE_PLAN, audit=CLEAN, program=gives(10.0137, "degC"))
    return await client.solve(ICE)


def mistold(solution, **texts):
    told = [(status, text, parting_of(text, solution)) for status, each in texts.items() for text in each]
    return [f"{text} -> {each.status}: {each.reply}" for status, text, each in told if each.status != status]


async def test_only_a_final_answer_can_be_wrong(models, client):
    models.script(**SLOPE_SCRIPT)
    slope = await client.solve(SLOPE)
    squared = "a = 9.8(sin30 - 0.2cos30) = 3.20 m/s^2\nv^2 = 2*3.2*2.5 = 16"

    agrees = [f"{squared}\nv = 4.0 m/s", "a = 3.2 m/s^2\nv^2 = 16\nv = 4.0 m/s", "3.2 m/s^2, 4.0 m/s"]
    agrees += ["(a) a = 3.2 m/s^2\n(b) v^2 = 16\nv = 4.0 m/s"]
    unchecked = [squared, "v^2 = 16\nv = 4.0 m/s", "(a) F = 12.8 N\n(b) v^2 = 16", "7, 9"]
    unchecked += ["(a) 3.2 m/s^2\n(b) 2*3.2*2.5 = 16", "(a) N = 34.0 N\n(b) 4.0 m/s"]
    unchecked += ["g sin30 = 4.9 m/s^2\nv = 4.0 m/s", "a = 3.2 m/s^2\nu = 0 m/s"]
    differs = ["(a) 4.9 (b) 4.0", "4.9 m/s^2, 4.0 m/s", "a = 4.9, v = 4.0", "a) 3.2 m/s b) 4.0 m/s"]

    assert mistold(slope, agrees=agrees, unchecked=unchecked, differs=differs) == []
    assert "a: Your answer, " not in parting_of(f"{squared}\nv = 16 m/s", slope).reply


async def test_figures_do_not_carry_between_scales(ice):
    agrees = ["283 K", "283.2 K", "50 °F", "10 °C", "T_f = 273 + 10 = 283 K"]
    differs = ["280 K", "T = 273 + 7 = 280 K", "300 K", "12 °C", "answer = 14"]

    assert (
        mistold(
            ice, agrees=agrees, differs=differs, unchecked=["Q = 50*334 = 16700", "ΔT = 15 °C", "T_1 = 17 °C"]
        )
        == []
    )
    assert compare("283 K", "7 °C", options=Options(figures=2)).status == "different"
    assert compare("298 K", "25 °C", options=Options(figures=3)).status == "equivalent"


async def with_more(ice, formula, unit, name="Q", givens=()):
    """The added answer, or else the fields at fault."""
    added = Step(kind="calculate", output=name, formula=formula, unit=unit)
    sent = ice.plan.model_copy(
        update={"knowns": [*ice.plan.knowns, *givens], "steps": [*ice.plan.steps, added]}
    )
    edit, facts = read_edit(ice.plan, sent, ICE), await facts_of(ICE)
    if edit.faults:
        return [(each.name, each.field) for each in edit.faults]
    return answers_of(evaluate_plan("formulas", edit.plan, facts), facts)[-1].text


async def test_a_difference_of_temperatures_is_never_shifted(ice):
    def given(name, meaning=""):
        return [Known(name=name, meaning=meaning, value="15", unit="°C")]

    assert await with_more(ice, "T_w - T_f", "°C", "x") == "15.0 °C"
    assert await with_more(ice, "abs(T_f - T_w)", "degF", "x") == "27.0 °F"
    assert await with_more(ice, "(T_w + T_i)/2", "°C", "x") == "12.5 °C"
    assert await with_more(ice, "m_i*L/(m_w*c)", "°C", "dT") == "13.3 °C"
    assert await with_more(ice, "T_w + dT", "°C", "x", given("dT")) == "40.0 °C"
    for named in (given("dT"), given("x", "rise in temperature")):
        assert (await with_more(ice, f"m_w*c*{named[0].name}", "kJ", givens=named)) == "18.8 kJ"
    assert (
        await with_more(ice, "m_w*c*(T_w - x)", "kJ", givens=given("x", "rain drop temperature")) == "12.5 kJ"
    )

    assert await with_more(ice, "m_w*c*x", "J", givens=given("x")) == [("x", "unit")]
    assert await with_more(ice, "m_i*L/(m_w*c)", "°C", "x") == "13.3 °C"
    assert await with_more(ice, "m_i*L/(m_w*c)", "°C", "T_x") == [("T_x", "unit")]
    assert await with_more(ice, "m_w*c*T_w", "J") == [("Q", "formula")]


@pytest.mark.parametrize(("name", "unit"), [("dT", "degC"), ("dT", "K"), ("x", "K")])
async def test_nor_is_one_in_a_models_plan_or_a_rework(models, client, name, unit):
    givens = [known("C", "200", "J/K"), known(name, "15", unit)]
    heating = plan(givens, [step("Q", f"C*{name}", "J")])
    models.script(route=routed("easy"), plan=heating, audit=CLEAN, program=gives("200*15", "J"))
    first = await client.solve(f"A pan of heat capacity 200 J/K is warmed by 15 {unit}. What heat is needed?")

    assert (first.status, first.answers[0].value) == ("confirmed", 3000)
    if name == "x":
        with pytest.raises(InputError, match="give it in K"):
            await client.rework(first.run_id, {name: "20 °C"})
    else:
        assert (await client.rework(first.run_id, {name: "20 °C"})).answers[0].value == 4000


async def test_a_stated_change_that_a_plan_takes_for_a_temperature_is_sent_back():
    heating = assemble(
        Plan.model_validate(
            plan([known("C", "200", "J/K"), known("x", "15", "degC")], [step("Q", "C*x", "J")]),
            extra="ignore",
        )
    )

    [fault] = await core_findings(heating, "A pan of 200 J/K is warmed by 15 °C.")

    assert (fault.step, "delta_degC" in fault.message) == ("x", True)
    [fault] = await core_findings(heating, "A pan of 200 J/K is at 15 °C.")
    assert "subtract the temperature that it starts from" in fault.message


async def test_a_value_in_feedback_outlasts_repairs_and_other_feedback(models, client):
    def volts(value):
        return revision([known("V", value, "V")])

    objection = finding("V", "dependency", "The problem has 9.0 V.")
    asked = []

    def reviser(request):
        asked.append(request.question)
        return volts("12" if len(asked) == 1 else "15" if "No, 15 V" in request.question else "9.0")

    models.script(**LAMP_SCRIPT, audit=[CLEAN, objection, CLEAN], revise=reviser)
    run_id = (await client.solve(LAMP, approve=True)).run_id

    async def after(feedback):
        review = (await client.resume(run_id, {"action": "reject", "feedback": feedback})).review
        return next(each.value for each in review.plan.knowns if each.name == "V"), review.reason

    assert await after("It is 12 V, not 9.0 V") == (
        "12",
        "The plan was revised after your feedback, which changed V.",
    )
    value, reason = await after("Be brief")
    assert (value, "changed no given" in reason) == ("12", True)
    assert (await after("No, 15 V"))[0] == "15"
    assert all("It is 12 V" in each for each in asked)

    done = await client.resume(run_id, "approve")
    assert (done.status, done.answers[0].text) == ("unconfirmed", "3.19 A")


async def test_a_harmless_edit_raises_no_doubt(models, client):
    models.script(**SLOPE_SCRIPT)
    paused = await client.solve(SLOPE, approve=True)
    shown = paused.review.plan
    asked = [shown.unknowns[0], shown.unknowns[1].model_copy(update={"unit": "km/h"})]

    done = await client.resume(
        paused.run_id, {"action": "edit", "plan": shown.model_copy(update={"unknowns": asked})}
    )

    assert (done.status, done.answers[1].text) == ("confirmed", "14.4 km/h")
    assert [each.doubts for each in done.others] == [[]]


async def test_a_rework_does_not_establish_the_assumptions(client, ice):
    colder = await client.rework(ice.run_id, {"m_i": "200 g"})

    assert "changed sign" in colder.doubts[0]
    assert "not established for the new values (All the ice melts)" in colder.doubts[1]
    assert "possible" not in [each.name for each in colder.checks]
