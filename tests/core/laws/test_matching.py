from pathlib import Path

import pytest

from quorum.core.algebra.formula import read_equation, read_formula
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.laws import Labelled, Written, all_laws, match_steps, out_of_range
from quorum.core.laws.forms import Form
from quorum.core.laws.library import read_table
from quorum.core.laws.ranges import all_ranges
from quorum.core.units import read_unit

CASES = Path(__file__).with_name("steps.txt").read_text("utf-8").strip().split("\n\n")[1:]
LAWS = {law.id: law for law in all_laws()}


def matched(knowns, lines, problem=""):
    variables, steps = {}, []
    for known in knowns.split("; "):
        stated, meaning = known.split(" # ")
        name, value = stated.split(" = ")
        variables[name] = Labelled(read_quantity(value.replace("?", "1")), meaning, "?" in value)
    for line in lines:
        text, unit, goal, law, *named = (each.strip() for each in line.split("|"))
        equation = read_equation(text)
        output = named[0] if named else equation.left.text
        values = {name: each.value for name, each in variables.items()}
        root = equation.solve(output, values, read_unit(unit).dimension)[-1]
        is_symbol = any(each.is_symbol for each in variables.values())
        variables[output] = Labelled(Quantity(root.magnitude, root.unit).to(read_unit(unit)), goal, is_symbol)
        steps.append(Written(output, equation, law, goal))
    return match_steps(steps, variables, problem), variables


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.splitlines()[-1].split(" |")[0])
def test_a_step_is_named_or_let_stand_or_found_to_be_a_slip(case):
    heading, knowns, *lines = case.splitlines()
    expected, _, problem = heading.partition(": ")

    found, variables = matched(knowns, lines, problem)

    best = [each[0] for each in found.values()]
    assert any(each.is_slip for each in best) == (expected == "slip")
    if expected in LAWS:
        last = found[list(variables)[-1]][0]
        assert (last.law.id, last.is_named) == (expected, True)


def test_a_step_is_not_named_for_a_law_that_its_labels_deny():
    knowns = "a = 373 K # initial temperature; b = 273 K # final temperature"
    found, _ = matched(knowns, ["d = a - b | K | Find how far it cools | rise in temperature"])

    assert "warming" not in [each.law.id for each in found.get("d", []) if each.is_named]


@pytest.mark.parametrize(
    ("speed", "problem", "faults"),
    [("2e6", "", 0), ("2e8", "", 1), ("2e8", "Find its classical kinetic energy.", 0)],
)
def test_a_newtonian_law_is_out_of_range_near_light_speed(speed, problem, faults):
    found, variables = matched(
        f"m = 1 kg # mass; v = {speed} m/s # speed", ["K = m*v**2/2 | J | Kinetic energy |"]
    )

    assert len(list(out_of_range(found["K"][0], variables, problem))) == faults


def test_every_law_has_points_to_be_matched_at():
    assert [law.id for law in all_laws() if not Form(law, law.symbols).points] == []


def test_names_ranges_and_traps_refer_to_laws_and_their_symbols():
    assert {each for ids in read_table("names.toml").values() for each in ids.split()} <= LAWS.keys()
    for limit in all_ranges():
        known = {symbol.name for symbol in (*LAWS[limit.law].symbols, *limit.others)}
        assert read_formula(limit.measure).names <= known, limit
    for trap in read_table("traps.toml").values():
        for law, _, symbol in (place.partition(".") for place in trap["laws"].split()):
            assert symbol in {"", *(each.name for each in LAWS[law].symbols)}
