"""`agrees` and `differs` are said only of what was established."""

import pytest

from quorum.nodes.followup.own_work import parting_of
from quorum.nodes.solve.edit_faults import angle_faults
from quorum.schemas.plan import Known, Plan, Step
from tests.support.replies import CLEAN, gives, known, plan, program, routed, step

BALL = (
    "A ball is thrown straight up at 14.0 m/s from a balcony 12.0 m above the ground. (a) What is its "
    "velocity after 2.00 s, taking up as positive? (b) How high above the ground is it then?"
)
GRAVITY = known("g", "9.81", "m/s^2", "reference")
BALL_PLAN = plan(
    [known("v0", "14.0", "m/s"), known("h0", "12.0", "m"), known("t", "2.00", "s"), GRAVITY],
    [step("v", "v0 - g*t", "m/s"), step("dy", "v0*t - g*t^2/2", "m"), step("h", "h0 + dy", "m")],
) | {
    "unknowns": [
        {"name": "v", "meaning": "velocity", "unit": "m/s", "part": "a"},
        {"name": "h", "meaning": "height", "unit": "m", "part": "b"},
    ]
}
RAMP = (
    "A crate slides from rest down a 3.5 m ramp inclined at 28 degrees. The coefficient of kinetic friction "
    "is 0.20. Find its speed at the bottom."
)
RAMP_PLAN = plan(
    [known("L", "3.5", "m"), known("theta", "28", "deg"), known("mu", "0.20"), GRAVITY],
    [step("a", "g*(sin(theta) - mu*cos(theta))", "m/s^2"), step("v", "sqrt(2*a*L)", "m/s")],
)


@pytest.fixture
async def ball(models, client):
    source = "result = {'v': Q(14 - 9.81*2, 'm/s'), 'h': Q(12 + 14*2 - 9.81*2**2/2, 'm')}"
    models.script(route=routed("easy"), plan=BALL_PLAN, audit=CLEAN, program=program(source))
    return await client.solve(BALL)


def misjudged(cases, solution):
    told = {text: parting_of(text, solution) for text in cases}
    return [f"{text} -> {e.status}: {e.reply}" for text, e in told.items() if e.status != cases[text]]


async def test_the_answer_is_what_the_working_ends_with(ball):
    first = "v = -5.62 m/s\n"
    cases = {
        first + "h = 14*2 - 0.5*9.8*4 = 8.4 m\nheight = 8.4 + 12 = 20.4 m": "agrees",
        "(a) -5.62 m/s\n(b) h = 14*2 - 0.5*9.81*2^2 = 8.38 m\nheight = 8.38 + 12 = 20.4 m": "agrees",
        first + "h = 8.38 m\nH = h + 12 = 20.4 m": "agrees",
        first + "h = 8.38 m\nSo it is 20.4 m above the ground": "agrees",
        first + "h = 8.38 m\n8.38 + 12 = 20.4 m": "agrees",
        "h = 8.38 m\nH = 20.4 m\nv = -5.62 m/s": "agrees",
        first + "h = 20.4 m\nH = 20.4 + 12 = 32.4 m": "unchecked",
        first + "y = 20.4 m\nH = 20.4 + 12 = 32.4 m": "unchecked",
        first + "H = 20.4 m\nh = 8.38 m": "unchecked",
        "h = 8.38 m\nH = 20.4 m": "unchecked",
        first + "h = 8.38 m": "differs",
        first + "h = 8.38 m\nH = 12 - 8.38 = 3.62 m": "differs",
        "(a) 20.4 m (b) -5.62 m/s": "differs",
        "-5.62 m/s, 20.4 m": "agrees",
        "-5.62 m/s, 25 m": "differs",
    }

    assert misjudged(cases, ball) == []


async def test_words_that_were_not_read_leave_an_answer_unchecked(ball):
    unread = ["20.4 m below the ground", "20.4 m, below the ground", "20.4 m\nbelow the ground"]
    unread += ["20.4 m above the balcony", "20.4 m (downwards)", "20.4 m underground", "not 20.4 m"]
    unread += ["20.4 m deep", "depth = 20.4 m", "height above the balcony = 20.4 m"]
    cases = {f"(a) -5.62 m/s (b) {each}": "unchecked" for each in unread}
    cases["(a) -5.62 m/s downward (b) 20.4 m"] = "unchecked"
    cases["(a) -5.62 m/s (b) 20.4 m above the ground"] = "agrees"
    cases["(a) v = v0 + g*t = -5.62 m/s\n(b) 20.4 m"] = "agrees"

    assert misjudged(cases, ball) == []


async def test_a_right_answer_does_not_vouch_for_its_working(models, client):
    models.script(route=routed("easy"), plan=RAMP_PLAN, audit=CLEAN, program=gives(4.48467, "m/s"))
    ramp = await client.solve(RAMP)
    reused = "a = 9.81*sin(28°) = 4.61 m/s^2\na = 4.61 - 1.73 = 2.88 m/s^2\nv = sqrt(2*2.88*3.5) = 4.49 m/s"
    cases = {
        "v = sqrt(2*g*L*sin(theta)) = 4.48 m/s": "differs",
        "v = sqrt(2*g*L*(sin(theta) - mu*cos(theta))) = 4.48 m/s": "agrees",
        reused: "unchecked",
        "4.48 m/s up the ramp": "unchecked",
        "4.48 m/s at the top": "unchecked",
        "4.48 m/s at the bottom": "agrees",
    }

    assert misjudged(cases, ramp) == []
    assert "only the answer" in parting_of("v = sqrt(2*b*s) = 4.48 m/s", ramp).reply


@pytest.mark.parametrize(("unit", "fields"), [("", ["unit"]), ("deg", [])])
def test_an_edited_angle_needs_its_unit(unit, fields):
    edited = Plan(
        knowns=[Known(name="theta", value="25", unit=unit)],
        steps=[Step(kind="calculate", output="y", formula="sin(theta)")],
    )

    assert [each.field for each in angle_faults(["theta"], edited, edited)] == fields
