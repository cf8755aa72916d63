"""A model's explanation is never passed, an edit is never dropped, and a person's steps stay theirs."""

import random

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command

import quorum
from quorum import InputError
from quorum.graphs import solve
from quorum.nodes.followup.explanation import explanation_of
from quorum.nodes.followup.own_work import parting_of
from quorum.nodes.solve.edits import read_edit
from quorum.schemas.plan import Plan
from tests.support.replies import CLEAN, gives, known, plan, routed, step
from tests.support.rod import ROD, ROD_SCRIPT, edited

GRAVITY = known("g", "9.81", "m/s^2", "reference")
BOX = (
    "A 4.0 kg box is pulled from rest along a level floor by a horizontal force of 30 N. The coefficient of "
    "kinetic friction is 0.25. What is its speed after 3.0 s?"
)
BOX_PLAN = plan(
    [known("m", "4.0", "kg"), known("F", "30", "N"), known("mu_k", "0.25"), known("t", "3.0", "s"), GRAVITY],
    [step("f", "mu_k*m*g", "N"), step("a", "(F - f)/m", "m/s^2"), step("v", "a*t", "m/s")],
)
BOX_SCRIPT = {"route": routed("easy"), "plan": BOX_PLAN, "audit": CLEAN, "program": gives(15.1425, "m/s")}
KICK = "A ball is kicked at 20 m/s at 35° above level ground. How far away does it land?"
KICK_PLAN = plan(
    [known("v0", "20", "m/s"), known("theta", "35", "deg"), GRAVITY],
    [step("vy", "v0*sin(theta)", "m/s"), step("t", "2*vy/g", "s"), step("R", "v0*cos(theta)*t", "m")],
)
KICK_SCRIPT = {"route": routed("easy"), "plan": KICK_PLAN, "audit": CLEAN, "program": gives(38.3157, "m")}


@pytest.fixture
async def box(models, client):
    models.script(**BOX_SCRIPT)
    return await client.solve(BOX)


async def test_true_arithmetic_earns_an_explanation_no_verdict(models, client, box):
    models.script(text="✓ The distance is 15.1 m/s × 3.0 s = 45.3 m.")

    asked = await client.ask(box.run_id, "How far does it go?")

    assert (asked.status, asked.checks, asked.reply[:3]) == ("explained", [], "The")
    assert asked.warnings == ["Not part of the solution, and only the model's: 45.3 m."]
    assert "check" not in asked.meaning.lower()
    assert all(each.text in box.steps for each in asked.steps)


async def test_an_explanation_comes_with_the_steps_that_it_rests_on(box):
    def cited(reply):
        return [each.number for each in explanation_of(reply, "Why?", box).steps]

    assert cited("It speeds up at 5.05 m/s^2.") == [2, 3]
    assert cited("Friction opposes the motion.") == [1, 2, 3, 4]


async def test_only_a_false_calculation_is_taken_out(box):
    false = ["So 30 - 9.81 = 21.19 N.", "Here a = 20.19 N / 4.0 kg = 6.05 m/s^2.", "Note that 9.81 N > 30 N."]
    false += ["The speed is v = a/t.", "So f = 0.25 × 4.0 × 9.81 = 19.6 N."]
    false += ["So I = 2.11 V / 2.2 kΩ = 0.959 A.", "Q = 470 μF × 2.11 V = 992 C"]
    true = ["So 30 - 9.81 = 20.19 N.", "If m = 8 kg, a = (30 - 19.62)/8 = 1.30 m/s^2.", "By F = ma it moves."]
    true += ["So v = 5.05 × 3.0 = 15.1 m/s.", "So I = 2.11 V / 2.2 kΩ = 0.959 mA."]
    true += ["So v = a*t = 5.0475 × 3.0 = 15.1 m/s.", "Then f = 0.25 × 4.0 kg × 9.81 m/s^2 = 9.81 N."]

    assert [each for each in false + true if explanation_of(each, "", box).taken_out] == false
    shown = explanation_of(f"Look. {false[0]} That makes 15.9 m/s.", "", box).text
    assert shown == "Look. [The rest is withheld, because it has a false calculation.]"


def with_load(shown, load, *, is_sound):
    return edited(shown, F={"value": str(load)}, sigma={"formula": "F/A" if is_sound else "F*A"})


def load_of(plan):
    return plan and next(int(each.value) for each in Plan.model_validate(plan).knowns if each.name == "F")


async def play(seed, review, decide):
    """Random decisions until one is accepted. `decide` gives the next review, or else the plan that ran."""
    chance, shown, kept, feedback = random.Random(seed), review["plan"], None, ""
    for load in range(11, 30):
        action = chance.choice(["edit", "approve", "reject"])
        decision = {"action": action, "review": chance.choice([None, 1, 7])}
        if action == "edit" or chance.random() < 0.5:
            decision["plan"] = with_load(shown, load, is_sound=chance.random() < 0.3)
        if action == "reject" or chance.random() < 0.2:
            decision["feedback"] = f"Think of {load}."
        if action == "reject":
            decision["review"] = 7 if chance.random() < 0.5 or not decision.get("plan") else None
        kept, feedback = load_of(decision.get("plan")) or kept, decision.get("feedback", feedback)
        review, ran = await decide(decision)
        if ran or review["number"] > 1:
            assert load_of(ran or review["plan"]) == (kept or 10), seed
            return
        assert (load_of(review["draft"]), review["feedback"], bool(review["error"])) == (kept, feedback, True)


async def test_nothing_sent_to_a_paused_run_is_dropped(models, client):
    models.script(**ROD_SCRIPT, revise=ROD_SCRIPT["plan"])
    for seed in range(5):
        paused = await client.solve(ROD, approve=True)

        async def decide(decision, run_id=paused.run_id):
            now = await client.resume(run_id, decision)
            return (now.review.model_dump(mode="json"), None) if now.review else (None, now.plan)

        await play(seed, paused.review.model_dump(mode="json"), decide)


@pytest.mark.parametrize("has_store", [True, False])
async def test_nor_is_it_by_the_graph_alone(models, bare_graph, has_store):
    models.script(**ROD_SCRIPT, revise=ROD_SCRIPT["plan"])
    graph = solve.build(InMemorySaver(), InMemoryStore() if has_store else None)
    for seed in range(8, 11):
        thread = {"configurable": {"thread_id": f"{has_store}{seed}"}}

        async def send(given, thread=thread):
            state = await graph.ainvoke(given, thread, context={"approve": True})
            paused = state.get("__interrupt__")
            return (paused[0].value, None) if paused else (None, state["solution"].plan)

        review, _ = await send({"problem": ROD})
        await play(seed, review, lambda decision, send=send: send(Command(resume=decision)))


async def test_errors_that_cancel_are_not_confirmed_and_a_rewording_is_still_the_persons(models, client):
    models.script(**KICK_SCRIPT)
    swapped = {"vy": {"formula": "v0*cos(theta)"}, "R": {"formula": "v0*sin(theta)*t"}}
    done = []
    for changes in (swapped, {"t": {"formula": "vy/g + vy/g"}}):
        paused = await client.solve(KICK, approve=True)
        done.append(
            await client.resume(paused.run_id, {"action": "edit", "plan": edited(paused.plan, **changes)})
        )
    wrong, right = done

    assert (wrong.status, wrong.answers[0].confirmed) == ("unconfirmed", False)
    assert "step for vy gives 16.383 m/s, where the plan had 11.4715 m/s" in wrong.trust
    assert (right.status, "every check" in right.trust) == ("confirmed", False)
    assert "the answer only, and not your own working for t" in right.trust
    assert ["Your edit" in each for each in right.steps[-3:]] == [False, True, False]


async def test_a_revision_that_an_edit_blocks_says_so(models, client):
    models.script(**BOX_SCRIPT, revise=BOX_PLAN)
    paused = await client.solve(BOX, approve=True)
    mine = edited(paused.plan, a={"formula": "F/m - f/m"})

    again = await client.resume(paused.run_id, {"action": "reject", "feedback": "Change a.", "plan": mine})

    assert "your own edit of a" in again.review.reason
    assert "edit it yourself" in again.review.reason


async def test_what_is_typed_into_an_edit_is_read_in_one_way_or_refused(box):
    def read(**changes):
        edit = read_edit(box.plan, Plan(**edited(box.plan, **changes)), BOX)
        return " ".join(each.message for each in edit.faults) or edit.plan.steps[-1].formula

    assert read(v={"formula": "at"}) == "a t"
    assert read(v={"formula": "(F - mu_k mg)t/m"}) == "(F - mu_k m g)t/m"
    assert read(x={"formula": "1/2 at^2"}) == "1/2 a t^2"
    assert "v^2/(2*g) or v^2/2*g" in read(x={"formula": "v^2/2g"})
    assert "two readings" in read(x={"formula": "F/mg"})
    assert "write (m*g)" in read(x={"formula": "2^mg"})
    assert "(m*g*t) or (mg*t)" in read(mg={"formula": "m*g"}, x={"formula": "mgt"})
    assert "cannot be negative" in read(mu_k={"value": "-0.25"})


@pytest.mark.parametrize("keeps_the_step", [False, True])
async def test_a_given_takes_the_place_of_the_step_of_its_name(models, client, keeps_the_step):
    models.script(**BOX_SCRIPT)
    paused = await client.solve(BOX, approve=True)
    mine = edited(paused.plan) if keeps_the_step else edited(paused.plan, f=None)
    mine["knowns"].append({"name": "f", "value": "12", "unit": "N"})

    done = await client.resume(paused.run_id, {"action": "edit", "plan": mine})

    assert (done.status, done.answers[0].value) == ("unconfirmed", pytest.approx(13.5))


async def test_the_line_that_parts_is_found_whatever_its_letter(box):
    lines = {
        "f = 9.81 N\na = (30+9.81)/4 = 9.95 m/s^2\nv = 9.95*3 = 29.9 m/s": 2,
        "Fr = 9.81 N\nA = (30+9.81)/4 = 9.95 m/s^2\nV = 9.95*3 = 29.9 m/s": 2,
        "R = 0.25*4 = 1 N\nacc = (30-1)/4 = 7.25 m/s^2\nV = 7.25*3 = 21.75 m/s": 1,
        "Fr = 9.81 N\nA = 20.19/4 = 5.05 m/s^2\nV = 5.05*9 = 45.45 m/s": 3,
        "W = 4*9.81 = 39.24 N\nA = 5.05 m/s^2\nV = 5.05*3 = 15.1 m/s": None,
    }

    assert {text: parting_of(text, box).line for text in lines} == lines


async def test_work_with_the_other_usual_g_agrees_and_is_told_so(box):
    for text in ("15.15 m/s", "f = 0.25*4*9.8 = 9.8 N\na = (30-9.8)/4 = 5.05 m/s^2\nv = 5.05*3 = 15.15 m/s"):
        told = parting_of(text, box)
        assert (told.status, "g = 9.8 m/s²" in told.reply) == ("agrees", True), told.reply
    assert "9.8" not in parting_of("15.1 m/s", box).reply


async def test_a_plot_is_saved_from_python_and_replaces_no_file(box, tmp_path):
    quorum.save_plot(box, tmp_path / "speed.svg", vary="F")

    assert b"<svg" in (tmp_path / "speed.svg").read_bytes()
    with pytest.raises(InputError, match="exists"):
        quorum.save_plot(box, tmp_path / "speed.svg")
