"""A value counts as an answer only under a label that is that answer's, and feedback is a person's word."""

import pytest

from quorum import InputError
from quorum.nodes.followup.own_work import parting_of
from quorum.nodes.solve.edits import read_edit
from quorum.schemas.plan import Plan
from tests.runs.test_their_word import mistold
from tests.support.replies import CLEAN, gives, known, plan, program, revision, routed, step, vote, voters
from tests.support.rod import edited

TANK = "A rigid tank holds gas at 250 kPa and 20 °C. It is heated to 85 °C. What is the new pressure?"
LENS = (
    "A 2.0 cm object stands 15 cm from a converging lens of focal length 10 cm. "
    "Find the image distance and the image height."
)


def described(name, value, unit, meaning):
    return known(name, value, unit) | {"meaning": meaning}


@pytest.fixture
async def tank(models, client):
    givens = [
        described("P1", "250", "kPa", "initial pressure"),
        described("T1", "20", "degC", "initial temperature"),
        described("T2", "85", "degC", "final temperature"),
    ]
    planned = plan(givens, [step("P2", "P1*T2/T1", "kPa")])
    planned["unknowns"] = [{"name": "P2", "meaning": "final pressure", "unit": "kPa", "part": ""}]
    models.script(route=routed("easy"), plan=planned, audit=CLEAN, program=gives(305.432, "kPa"))
    return await client.solve(TANK)


@pytest.fixture
def lens(models):
    givens = [
        described("h_o", "2.0", "cm", "object height"),
        described("d_o", "15", "cm", "object distance"),
        described("f", "10", "cm", "focal length"),
    ]
    planned = plan(givens, [step("d_i", "1/(1/f - 1/d_o)", "cm"), step("h_i", "-h_o*d_i/d_o", "cm")])
    planned["unknowns"] = [
        {"name": "d_i", "meaning": "image distance", "unit": "cm", "part": ""},
        {"name": "h_i", "meaning": "image height", "unit": "cm", "part": ""},
    ]
    source = "d = 1/(1/10 - 1/15)\nresult = {'d_i': Q(d, 'cm'), 'h_i': Q(-2.0*d/15, 'cm')}"
    models.script(route=routed("easy"), plan=planned, audit=CLEAN, program=program(source))


async def test_one_rule_ties_a_right_value_and_a_wrong_one(tank):
    ours = ["", "P2 = ", "P = ", "So, p = ", "new pressure = ", "The final pressure is ", "Answer: "]
    others = ["ΔP = ", "P1 = ", "P_3 = ", "change in pressure = ", "initial pressure: ", "average pressure "]
    others += [
        "P2 - P1 = ",
        "Initially, P = ",
        "Pressure rise:\n",
        "gauge P = ",
        "Pavg = ",
        "P = ΔP = ",
        "P' = ",
    ]

    told = mistold(
        tank,
        agrees=[f"{each}305 kPa" for each in ours],
        differs=[f"{each}400 kPa" for each in ours],
        unchecked=[f"{each}{value} kPa" for each in others for value in (305, 400)]
        + ["P = 250 kPa", "P2 = 305 kPa at T = 85 °C"],
    )

    assert told == []
    assert "305 kPa is the value of the solution's answer, but you call it 'ΔP'" in (
        parting_of("ΔP = 305 kPa", tank).reply
    )


async def test_so_it_does_for_each_part(lens, client):
    ours = [("d_i", "h_i"), ("image distance", "image height"), ("d", "h")]
    others = [("d_o", "h_o"), ("f", "h_i"), ("object distance", "object height"), ("image", "image")]

    def written(labels):
        return [f"{d} = 30 cm{gap}{h} = -4.0 cm" for d, h in labels for gap in (", ", "\n")]

    assert mistold(await client.solve(LENS), agrees=written(ours), unchecked=written(others)) == []


async def test_a_deleted_part_is_never_matched_to_another(lens, client):
    paused = await client.solve(LENS, approve=True)
    done = await client.resume(paused.run_id, {"action": "edit", "plan": edited(paused.plan, h_i=None)})

    assert mistold(done, agrees=["d_i = 30 cm"], unchecked=["-4.0 cm", "h_i = -4.0 cm"]) == []


async def test_a_value_that_the_solution_lacks_is_named_and_never_compared(tank):
    told = parting_of("P2 = 305 kPa, V = 99 L", tank)

    assert told.status == "agrees"
    assert "Your answer, 305 kPa, agrees" in told.reply
    assert "not known to be right: 99 L in line 1" in told.reply


async def test_feedback_in_words_is_shown_and_not_held_against_the_plan(lens, models, client):
    said = "I misread, the lens is diverging"
    models.script(revise=revision([described("f", "-10", "cm", "focal length")]))
    heeding = voters(d_i=vote(-6, "cm"), h_i=vote(0.8, "cm"))
    models.script(voter=lambda request: heeding(request) if said in request.question else vote(30, "cm"))
    run_id = (await client.solve(LENS, approve=True)).run_id
    await client.resume(run_id, {"action": "reject", "feedback": said})

    done = await client.resume(run_id, "approve")

    assert done.answers, (done.status, done.error, done.review and done.review.reason)
    assert (done.status, done.answers[0].value) == ("unconfirmed", pytest.approx(-6))
    assert "without your feedback" in done.trust and "may be wrong" not in done.trust
    for form in ("markdown", "html", "python"):
        assert said in await client.runs.export(run_id, form)


async def test_a_refusal_says_what_to_write(tank, client):
    def faults(formula):
        sent = Plan.model_validate(edited(tank.plan, P2={"formula": formula}))
        return " ".join(each.message for each in read_edit(tank.plan, sent, TANK).faults)

    readings = faults("P1*e^(-T1*T1/T1T2)").partition(": ")[2].split(" or ")

    assert [each.startswith("P1") and "readings" not in faults(each) for each in readings] == [True, True]
    assert "already taken in kelvins" in faults("P1*T2/(T1 + 273 K)")
    with pytest.raises(InputError, match=r"may be T1 \(initial temperature\) or T2"):
        await client.rework(tank.run_id, {"temperature": "100"})
    with pytest.raises(InputError, match=r"write 4\.7e3"):
        await client.rework(tank.run_id, {"P1": "4.7k"})
