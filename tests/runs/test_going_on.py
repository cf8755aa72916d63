"""What is said of a person's own work and of their edits must be so."""

import pytest

from quorum import InputError
from quorum.cli.approval import Reviewer
from quorum.cli.plan_files import plan_text
from quorum.exports.layout import layout_of
from quorum.nodes.followup.own_work import parting_of
from quorum.schemas.plan import Plan
from tests.graphs.solve.test_small_model import script  # noqa: F401
from tests.support.pictures import page, submit
from tests.support.replies import CAR, CAR_SCRIPT, CLEAN, gives, known, plan, routed, step
from tests.support.rod import ROD, ROD_SCRIPT, edited

CRATE = (
    "A 25 kg crate is pulled along a level floor by a rope with a tension of 120 N at 30 degrees above the "
    "horizontal. The coefficient of kinetic friction is 0.30. Take g = 9.81 m/s^2. Find its acceleration."
)
GIVENS = [
    ("m", "25", "kg", "mass of the crate"),
    ("T", "120", "N", "tension in the rope"),
    ("theta", "30", "deg", "angle of the rope"),
    ("mu_k", "0.30", "", "coefficient of kinetic friction"),
    ("g", "9.81", "m/s^2", "gravity"),
]
CRATE_PLAN = plan(
    [known(name, value, unit) | {"meaning": meaning} for name, value, unit, meaning in GIVENS],
    [
        step("F_N", "m*g - T*sin(theta)", "N", goal="Find the normal force"),
        step("F_f", "mu_k*F_N", "N", goal="Find the friction force"),
        step("a", "(T*cos(theta) - F_f)/m", "m/s^2", goal="Find the acceleration of the crate"),
    ],
)
CRATE_SCRIPT = {
    "route": routed("easy"),
    "plan": CRATE_PLAN,
    "audit": CLEAN,
    "program": gives(1.93392, "m/s^2"),
}


@pytest.fixture
async def crate(models, client):
    models.script(**CRATE_SCRIPT)
    return await client.solve(CRATE)


async def test_ones_own_work_is_blamed_only_where_it_is_known_to_part(crate):
    rest = "\nf = 0.3*245.25 = 73.6 N\na = (103.9-73.6)/25 = 1.21 m/s^2"
    cases = {
        "a = 1.9 m/s^2": ("agrees", None),
        "a ≈ 1.9 m/s^2 (2 s.f.)": ("agrees", None),
        "190 cm/s^2": ("agrees", None),
        "2 m/s^2": ("unchecked", None),
        "1.8 m/s^2": ("differs", None),
        "2.0 m/s^2": ("differs", None),
        "a = -1.93 m/s^2": ("unchecked", None),
        "F_N = 245 N": ("differs", 1),
        "F_N = 185 N": ("unchecked", None),
        "N = 25*9.81 = 245.25 N" + rest: ("differs", 1),
        "F_N = m*g" + rest: ("differs", None),
        "R = 25*9.81 = 245.25 N" + rest: ("differs", None),
        "F_N = 185.25\nF_f = 0.4*185.25 = 74.1\na = 1.19 m/s^2": ("differs", 2),
        "F_N = m*g - T*sin(theta)\nF_f = 55.6 N\na = (120 - 55.6)/25 = 2.58 m/s^2": ("differs", 3),
        "F_N = 185 N\nF_f = F_N*m\na = 5 m/s^2": ("differs", 2),
        "X = 77 N\na = 77/25 = 3.08 m/s^2": ("differs", None),
    }

    told = {text: parting_of(text, crate) for text in cases}

    assert {text: (each.status, each.line) for text, each in told.items()} == cases
    assert "to 2 significant figures" in told["a = 1.9 m/s^2"].reply
    assert "opposite direction" in told["a = -1.93 m/s^2"].reply


async def test_parts_may_stand_on_one_line(models, client):
    models.script(**ROD_SCRIPT)
    paused = await client.solve(ROD, approve=True)
    longer = edited(paused.plan, r={"formula": "d/2", "unit": "mm"})
    done = await client.resume(paused.run_id, {"action": "edit", "plan": longer})

    told = [parting_of(f"(a) 32 MPa (b) {radius} mm", done).status for radius in (10, 20)]

    assert told == ["agrees", "differs"]


async def test_a_persons_unit_for_the_answer_decides_and_a_dissent_says_what_it_solved(models, client):
    models.script(**ROD_SCRIPT)

    async def solved(**changes):
        paused = await client.solve(ROD, approve=True)
        return await client.resume(paused.run_id, {"action": "edit", "plan": edited(paused.plan, **changes)})

    done = await solved(sigma={"unit": "GPa"})
    assert (done.answers[0].text, done.status) == ("0.0318 GPa", "confirmed")
    assert (await client.rework(done.run_id, {"F": 20})).answers[0].text == "0.0637 GPa"
    other = await solved(d={"value": "25"})
    assert (other.answers[0].text, "without your changes" in other.doubts[0]) == ("20.4 MPa", True)


async def test_a_correction_outdates_what_was_said_and_drops_no_edit_unasked(models, client):
    models.script(**CAR_SCRIPT, look=submit(CAR))
    paused = await client.solve(image=page(), approve=True)
    run_id = paused.run_id
    await client.resume(run_id, {"action": "edit", "plan": edited(paused.plan, v={"formula": "u + 2*a*t"})})
    await client.check_mine(run_id, "20 m/s")
    assert [each.outdated for each in (await client.runs.show(run_id)).exchanges] == [False]
    correction = {"action": "correct", "text": f"{CAR} It is red."}

    with pytest.raises(InputError, match="You made changes"):
        await client.resume(run_id, correction)
    await client.resume(run_id, correction | {"discard_draft": True})
    await client.resume(run_id, "approve")
    await client.check_mine(run_id, "20 m/s")

    exchanges = (await client.runs.show(run_id)).exchanges
    assert [(each.status, each.outdated) for each in exchanges] == [("agrees", True), ("differs", False)]


async def test_an_angle_needs_its_unit_and_a_rename_goes_with_other_changes(models, client):
    models.script(**CRATE_SCRIPT)
    paused = await client.solve(CRATE, approve=True)

    async def draft(**changes):
        return await client.runs.draft(paused.run_id, edited(paused.plan, **changes), save=False)

    for angle in ("30", "90 - theta", "60/2"):
        (fault,) = (await draft(F_N={"formula": f"m*g - T*sin({angle})"})).faults
        assert (fault.name, fault.field, "°" in fault.message) == ("F_N", "formula", True)
    for angle in ("30°", "30*pi/180", "pi/6"):
        assert (await draft(F_N={"formula": f"m*g - T*sin({angle})"})).answers[0].text == "1.93 m/s²"
    assert (await draft(T={"name": "P", "value": "150"})).answers[0].text == "3.15 m/s²"
    assert (await draft(F_N={"output": "N", "formula": "m*g"})).answers[0].text == "1.21 m/s²"

    changes = edited(paused.plan, F_N={"output": "R"}, F_f={"formula": "mu_k*F_N/2"})
    done = await client.resume(paused.run_id, {"action": "edit", "plan": changes})
    assert (done.revisions[-1].changed, done.revisions[-1].was["F_f"]) == (["F_f", "R"], "μₖ·R")


async def test_a_given_is_set_by_its_meaning_or_its_letter(client, crate):
    for givens in ({"mass": 20, "mu": 0.2}, {"m": 20, "kinetic friction": 0.2}):
        assert (await client.rework(crate.run_id, givens)).answers[0].text == "3.83 m/s²"
    with pytest.raises(InputError, match="'rope' may be"):
        await client.rework(crate.run_id, {"rope": 3})


async def test_an_edit_that_is_left_for_later_is_kept(models, client, monkeypatch):
    models.script(**ROD_SCRIPT)
    paused = await client.solve(ROD, approve=True)
    change = plan_text(Plan(**edited(paused.plan, sigma={"formula": "F*A"})))
    keys = iter("el")
    monkeypatch.setattr("builtins.input", lambda _: next(keys))
    monkeypatch.setattr("quorum.cli.approval._in_editor", lambda *_: change)
    reviewer = Reviewer()

    refused = await client.resume(paused.run_id, reviewer.ask(paused))

    assert (reviewer.ask(refused), refused.review.draft.steps[-1].formula) == (None, "F*A")


async def test_a_root_with_its_decimal_is_headed_like_the_others(client):
    answers = layout_of(await client.solve("Solve 2x^2 - 3x - 5 = 0")).answers

    assert [f"{each.symbol.text} {each.maths.text}" for each in answers][-1] == "x = 5/2 = 2.5"
