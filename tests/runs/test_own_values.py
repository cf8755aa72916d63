"""A value that a person brings is never said to be possible, confirmed or agreed unless it is."""

import pytest

from quorum import InputError
from quorum.exports.layout import layout_of
from quorum.exports.plots import plots_of
from quorum.nodes.followup.own_work import parting_of
from tests.support.replies import CLEAN, gives, known, plan, program, routed, step
from tests.support.rod import ROD, ROD_SCRIPT, edited

BLOCK = (
    "A 4.0 kg block slides from rest down a 30° incline with kinetic friction coefficient 0.20. "
    "Find (a) its acceleration and (b) its speed after 2.5 m."
)
GIVENS = [("m", "4.0", "kg"), ("theta", "30", "deg"), ("mu", "0.20", ""), ("d", "2.5", "m")]
BLOCK_PLAN = plan(
    [*(known(*each) for each in GIVENS), known("g", "9.81", "m/s^2", "reference")],
    [
        step("N", "m*g*cos(theta)", "N"),
        step("a", "(m*g*sin(theta) - mu*N)/m", "m/s^2"),
        step("v", "sqrt(2*a*d)", "m/s"),
    ],
) | {
    "unknowns": [
        {"name": "a", "meaning": "acceleration", "unit": "m/s^2", "part": "a"},
        {"name": "v", "meaning": "speed", "unit": "m/s", "part": "b"},
    ]
}
SOURCE = """import math
angle = math.radians(30)
a = Q(9.81, 'm/s**2')*(math.sin(angle) - 0.20*math.cos(angle))
result = {'a': a, 'v': (2*a*Q(2.5, 'm'))**0.5}"""


@pytest.fixture
def solved(models, client):
    models.script(route=routed("easy"), plan=BLOCK_PLAN, audit=CLEAN, program=program(SOURCE))

    async def solve(problem=BLOCK, **changes):
        paused = await client.solve(problem, approve=True)
        return await client.resume(paused.run_id, {"action": "edit", "plan": edited(paused.plan, **changes)})

    return solve


async def test_an_impossible_given_is_refused_at_its_field_though_it_cancels(solved):
    [fault] = (await solved(m={"value": "-4"})).review.faults

    assert (fault.name, fault.field) == ("m", "value")
    assert "a mass cannot be negative" in fault.message


@pytest.mark.parametrize(
    ("changes", "confirmed"),
    [
        ({"mu": {"value": "0.202"}}, [False, False]),
        ({"d": {"value": "2.501"}}, [True, False]),
        ({"d": {"value": "250", "unit": "cm"}}, [True, True]),
        ({"v": {"formula": "0.997*sqrt(2*a*d)"}}, [True, False]),
    ],
)
async def test_a_route_that_never_saw_an_edit_confirms_only_what_it_leaves_alone(solved, changes, confirmed):
    done = await solved(**changes)

    assert [each.confirmed for each in done.answers] == confirmed, done.doubts
    assert (done.status == "confirmed") is all(confirmed)


async def test_a_rename_is_not_called_a_new_value(models, solved):
    models.script(**ROD_SCRIPT)

    renamed = await solved(ROD, d={"name": "D"}, A={"output": "S"})
    changed = await solved(ROD, d={"name": "D", "value": "25"})

    said = repr(layout_of(renamed))
    assert (renamed.status, "You chose the name D." in said) == ("confirmed", True)
    assert [each for each in ("You set", "your value", "Your edit", "You changed") if each in said] == []
    assert "You set the value of D." in repr(layout_of(changed))


async def test_right_answers_do_not_make_a_wrong_line_agree(client, solved):
    solution, answers = await client.solve(BLOCK), "\na = 3.21 m/s^2\nv = 4.00 m/s"
    lines = {
        "N = 39.2 N": "unchecked",
        "N = 4*9.8 = 39.2 N": "unchecked",
        "R = 39.2 N": "unchecked",
        "N = 34 N": "agrees",
        "R = 33.98 N": "agrees",
        "m = 4 kg": "agrees",
    }

    told = {line: parting_of(line + answers, solution) for line in lines}

    assert {line: each.status for line, each in told.items()} == lines
    assert "Line 1, N = 39.2 N: The solution has N = 33.98" in told["N = 39.2 N"].reply


async def test_the_default_plot_does_not_vary_a_given_that_cancels(client, solved):
    plots = plots_of(await client.solve(BLOCK))

    assert plots and not any(each.is_flat or "kg" in each.x_label for each in plots)


async def test_a_temperature_with_no_degree_sign_gets_a_hint(models, client, solved):
    warming = plan([known("T", "80", "degC")], [step("T_K", "T", "K")])
    models.script(plan=warming, program=gives(353.15, "K"))
    problem = "A pan holds hot water at 80 °C. How hot is the water on the absolute scale?"

    refused, done = await solved(problem, T={"unit": "C"}), await client.solve(problem)

    assert "write °C" in refused.review.faults[0].message
    with pytest.raises(InputError, match="write °F"):
        await client.rework(done.run_id, {"T": "212 F"})
