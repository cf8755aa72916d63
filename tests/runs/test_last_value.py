"""A person's answer is the one value that they wrote last, and a true line is not blamed for its letter."""

import pytest

from quorum.nodes.followup.own_work import parting_of
from quorum.nodes.solve.edits import read_edit
from tests.support.replies import CLEAN, gives, known, plan, program, routed, step

ROOF = (
    "A ball is thrown straight up at 15 m/s from a roof 20 m above the ground. How long does it take to "
    "hit the ground? Take g = 9.8 m/s^2."
)
BATTERY = (
    "A 12 V battery with internal resistance 0.50 Ω is connected to a 5.5 Ω resistor. (a) What is the "
    "current? (b) What power is dissipated in the resistor?"
)


@pytest.fixture
async def roof(models, client):
    givens = [known("u", "15", "m/s"), known("h0", "20", "m"), known("g", "9.8", "m/s^2")]
    steps = [step("t", "(u + sqrt(u^2 + 2*g*h0))/g", "s")]
    models.script(route=routed("easy"), plan=plan(givens, steps), audit=CLEAN, program=gives(4.06525, "s"))
    return await client.solve(ROOF)


@pytest.fixture
async def battery(models, client):
    givens = [
        known("E", "12", "V"),
        known("r", "0.50", "ohm") | {"meaning": "internal resistance"},
        known("R", "5.5", "ohm") | {"meaning": "load"},
    ]
    asked = [
        {"name": "i", "meaning": "current", "unit": "A", "part": "a"},
        {"name": "P", "meaning": "power", "unit": "W", "part": "b"},
    ]
    planned = plan(givens, [step("i", "E/(R + r)", "A"), step("P", "i^2*R", "W")]) | {"unknowns": asked}
    source = "result = {'i': Q(12/6, 'A'), 'P': Q(4*5.5, 'W')}"
    models.script(route=routed("easy"), plan=planned, audit=CLEAN, program=program(source))
    return await client.solve(BATTERY)


def not_told(status, texts, solution):
    told = {text: parting_of(text, solution) for text in texts}
    return [f"{text} -> {each.status}: {each.reply}" for text, each in told.items() if each.status != status]


async def test_several_candidates_are_not_judged_by_one(roof):
    texts = ["t = 3.00 s or t = 4.07 s", "t = 4.07 s or t = -1.00 s", "t = -1.00 s OR 4.07 s", "t = ±4.07 s"]
    texts += ["t = +/-4.07 s", "t = 3 s, 4.07 s", "t = 3 s,t = 4.07 s", "t = 3 s; t = 4.07 s", "3, 4.07 s"]
    texts += ["t1 = 3 s and t2 = 4.07 s", "t = 3 s\nor t = 4.07 s", "t = 1.53 ± 2.54 s", "t = {3 s, 4.07 s}"]
    texts += ["t = 3 s t = 4.07 s", "t = 3 s (4.07 s)", "t = 3 s / t = 4.07 s", "3 s maybe 4.07 s"]

    assert not_told("unchecked", texts, roof) == []
    assert not_told("agrees", ["t = 4.07 s", "So, t = 4.07 s", "4,070 ms"], roof) == []


async def test_nor_are_those_for_one_part(battery):
    texts = ["(a) 3 A or 2 A (b) 22 W", "(a) 3 A, 2 A (b) 22 W", "i = 3 A or i = 2 A\nP = 22 W"]
    texts += ["2 A, 24 W, 22 W", "i = ±2 A, P = 22 W", "i = 2 A\nP = 22 W and P = 24 W"]

    assert not_told("unchecked", texts, battery) == []
    assert not_told("agrees", ["2 A, 22 W", "(a) 2 A (b) 22 W", "i = 2 A and P = 22 W"], battery) == []


async def test_the_answer_is_the_value_written_last(roof):
    texts = ["t = 1.53+2.54 = 4.17 s", "1.53 + 2.54 = 4.17 s", "t = 1.53 s + 2.54 s ≈ 4.5 s"]
    texts += ["t = 4.07 s = 407 ms", "t = 39.84/9.8 = 4.17", "t = 15/9.8 = 1.53 s\nt = 1.53+2.54 = 4.17 s"]

    assert not_told("differs", texts, roof) == []
    assert [each for each in texts if "agrees with" in parting_of(each, roof).reply] == []
    assert not_told("agrees", ["t = 1.53+2.54 = 4.07 s"], roof) == []


async def test_a_true_line_is_not_blamed_for_its_letter(roof):
    texts = [
        "up: t = 15/9.8 = 1.53 s\nh = 15^2/19.6 = 11.5 m\ndown: t = sqrt(2*11.5/9.8) = 1.53 s\nT = 3.06 s",
        "up: t = 15/9.8 = 1.53 s\ntotal = 3.06 s",
        "Going up, t = 15/9.8 = 1.53 s\ntotal = 3.06 s",
        "t = 15/9.8 = 1.53 s\ntotal = 2*1.53 = 3.06 s",
        "t = 15/9.8 = 1.531 s\ntotal = 2*1.5 = 3.0 s",
        "t = 15/9.8 = 1.53 s to the top\ntotal = 3.06 s",
        "t = 15/9.8 = 1.53 s (up)\ntotal = 3.06 s",
        "t = u/g = 1.53 s\nT = 2t = 3.06 s",
        "t = 15/9.8 = 1.53 s\nt = 3.06 s",
    ]

    assert [each for each in texts if parting_of(each, roof).line is not None] == []
    assert parting_of("up: t = 15/9.8 = 1.83 s\ntotal = 2*1.83 = 3.66 s", roof).line == 1


async def test_swapping_two_names_is_refused(battery):
    swap = {"r": "R", "R": "r"}
    knowns = [
        each.model_copy(update={"name": swap.get(each.name, each.name)}) for each in battery.plan.knowns
    ]

    edit = read_edit(battery.plan, battery.plan.model_copy(update={"knowns": knowns}), BATTERY)

    assert ["cannot be renamed" in each.message for each in edit.faults] == [True, True]
