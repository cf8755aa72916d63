"""An answer's unit that a person typed is used, or refused at its field."""

import pytest

from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.edits import read_edit
from quorum.schemas.plan import Known, Plan, Step, Unknown

PROBLEM = "A current of 2.0 A flows through 4.0 ohm. What is the voltage?"
SHOWN = assemble(
    Plan(
        knowns=[Known(name="i", value="2.0", unit="A"), Known(name="R", value="4.0", unit="ohm")],
        steps=[Step(output="V", kind="calculate", goal="Voltage", formula="i*R", unit="V")],
        unknowns=[Unknown(name="V", unit="V")],
    )
)


def asked_in(unit):
    return read_edit(SHOWN, SHOWN.model_copy(update={"unknowns": [Unknown(name="V", unit=unit)]}), PROBLEM)


@pytest.mark.parametrize("unit", ["mv", "k", "Farenheit", "F", "m/s"])
def test_a_unit_that_the_answer_cannot_have_is_refused(unit):
    (fault,) = asked_in(unit).faults

    assert (fault.part, fault.name, fault.field) == ("unknown", "V", "unit")


def test_another_unit_of_its_kind_is_taken():
    edit = asked_in("mV")

    assert (edit.faults, edit.plan.decided_units) == ([], ["V"])
