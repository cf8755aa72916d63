import math
import re
import tomllib
from pathlib import Path

import pytest

from quorum.core.formula import read_equation
from quorum.core.laws import Law, all_laws
from quorum.core.laws.givens import constant_value
from quorum.core.laws.kinds import kinds
from quorum.core.laws.numeric import can_solve, roots
from quorum.core.laws.phrases import vocabulary

LAWS = {law.id: law for law in all_laws()}
WORKED = tomllib.loads(Path(__file__).with_name("worked_values.toml").read_text("utf-8"))


def worked_values(law: Law) -> dict[str, float]:
    values = {symbol.name: constant_value(symbol.constant).si for symbol in law.symbols if symbol.constant}
    for name, text in re.findall(r"(\w+)=(\S+)", WORKED[law.id]):
        values[name] = math.radians(float(text[:-1])) if text.endswith("°") else float(text)
    return values


def test_the_library_covers_the_syllabus_with_unique_ids() -> None:
    assert len(LAWS) == len(all_laws()) >= 200
    assert {"kinematics", "fluids", "optics", "circuits", "quantum", "chemistry", "geometry"} <= {
        law.topic for law in all_laws()
    }


@pytest.mark.parametrize("law", all_laws(), ids=lambda law: law.id)
def test_each_law_balances_and_describes_itself(law: Law) -> None:
    equation = read_equation(law.equation)
    names = {symbol.name for symbol in law.symbols}

    equation.check_dimensions({symbol.name: symbol.dimension for symbol in law.symbols})

    assert equation.names == names
    assert {*law.solves, *law.ascending, *law.in_order, *filter(None, [law.about])} <= names
    assert all(kind.dimension == symbol.dimension for symbol in law.symbols for kind in symbol.kinds)
    assert any(can_solve(law.equation, name) for name in law.solves)
    assert law.conditions.endswith(".")


def test_each_law_with_a_factor_or_a_function_has_worked_values() -> None:
    unchecked = re.compile(r"(?<![\w.])\d|\b(?:pi|sin|cos|tan|ln|log10|exp|sqrt)\b")
    assert {law.id for law in all_laws() if unchecked.search(law.equation)} == set(WORKED)


@pytest.mark.parametrize("name", WORKED)
def test_worked_values_satisfy_the_law_whichever_symbol_is_unknown(name: str) -> None:
    law = LAWS[name]
    values = worked_values(law)
    solvable = [symbol for symbol in values if values[symbol] and can_solve(law.equation, symbol)]

    for symbol in solvable:
        found = roots(law.equation, symbol, {key: value for key, value in values.items() if key != symbol})
        assert pytest.approx(values[symbol], rel=0.004, abs=0) in found, symbol
    assert solvable


def test_each_constant_has_the_dimension_of_its_kind() -> None:
    named = [(kind, kind.constant) for kind in kinds().values() if kind.constant]
    named += [(kinds()[entry["kind"]], entry["constant"]) for entry in vocabulary("wording")["references"]]
    assert [name for kind, name in named if constant_value(name).dimension != kind.dimension] == []


def test_kinds_refer_only_to_kinds_of_their_own_dimension() -> None:
    for kind in kinds().values():
        for other in filter(None, (*kind.becomes, kind.precedes)):
            assert kinds()[other].dimension == kind.dimension, kind.id


def test_conditions_tell_a_critic_when_a_law_fails() -> None:
    assert "rocket" in LAWS["newton_second"].conditions
    assert [(symbol.name, symbol.unit, symbol.constant) for symbol in LAWS["weight"].symbols] == [
        ("W", "N", None),
        ("m", "kg", None),
        ("g", "m/s^2", "standard_gravity"),
    ]
