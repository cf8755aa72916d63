"""Whole conversations on templates alone. No model is set, and the embedded one does not exist."""

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from benchmarks.pupils import PUPILS, converse, problems
from quorum import Quorum
from quorum.graphs import tutor
from quorum.tools.storage import serializer
from tests.support.screen import screening

SIGNED = "What is -3 + 5?"


@pytest.fixture
async def quorum():
    async with Quorum() as quorum:
        yield quorum


@pytest.fixture
def talk(quorum):
    async def talk(*messages, problem=SIGNED, answer=None):
        return [await quorum.tutor("c", message, problem=problem, answer=answer) for message in messages]

    return talk


def categories(turns):
    return [turn.category for turn in turns]


async def test_first_messages(quorum):
    expected = {
        "2": "correct",
        "1.8": "close",
        "8": "wrong_operation",
        "-8": "wrong_operation",
        "45": "stuck",
        "I don't know": "stuck",
        "why?": "conceptual_question",
        "I like pizza": "cannot_verify",
        "ok": "acknowledgement",
        "2 or 8": "cannot_verify",
    }
    turns = {message: await quorum.tutor(message, message, problem=SIGNED) for message in expected}

    assert {message: turn.category for message, turn in turns.items()} == expected
    assert [turn.attempt_count for turn in turns.values()] == [1] * 5 + [0] * 5
    assert not any(turn.usage.model_calls for turn in turns.values())
    assert [len(turn.notes) for turn in turns.values()] == [
        turn.screening == "unscreened" for turn in turns.values()
    ]


async def test_scaffolding_ends_with_the_main_answer_and_teach_back(talk):
    turns = await talk(
        "45",
        "subtracting",
        "adding",
        "I don't know",
        "the answer is 45",
        "I think the answer is 2",
        "-3 + 5 = 2",
    )

    assert categories(turns) == [
        "stuck",
        "stuck",
        "scaffold_progress",
        "stuck",
        "stuck",
        "correct",
        "teach_back_explanation",
    ]
    assert "adding or subtracting?" in turns[0].reply
    assert [turn.attempt_count for turn in turns] == [1, 1, 1, 1, 2, 3, 3]
    assert [turn.phase for turn in turns[-3:]] == ["scaffolding", "teach_back", "done"]
    assert "How did you get it?" in turns[5].reply


async def test_keywords_are_judged_against_the_problem(talk):
    turns = await talk("help", "adding", "not adding", "subtracting", problem="What is 7 - 3?")
    assert categories(turns) == ["stuck", "stuck", "cannot_verify", "scaffold_progress"]


async def test_a_right_step_is_said_back_and_the_lesson_goes_on_from_it(talk):
    (turn,) = await talk("3x = 15", problem="Solve 3x + 5 = 20")
    assert turn.reply.startswith("Yes, 3x = 15. To get from 3x to x")


@pytest.mark.parametrize(
    ("problem", "right"),
    [
        ("What is 3/4 + 1/6?", ["12", "9/12", "2"]),
        ("What is (8 + 4) ÷ 2 - 1?", ["adding", "12"]),
        ("What is 5 m + 30 cm?", ["0.3 m", "add"]),
        ("Convert 250 cm to m", ["100", "divide"]),
        ("Expand (x + 2)(x - 3)", ["x^2", "-3x", "2x", "-6"]),
        ("Simplify 5x - 2(x + 3)", ["-2x", "-6"]),
        ("Solve 2x^2 = 18", ["divide"]),
        ("Factorise x^2 + 5x + 6", ["6", "5"]),
        ("Differentiate x^3 + 4x^2", ["3x^2", "8x"]),
        ("Round 3.456 to 1 decimal place", ["up"]),
    ],
)
async def test_each_kind_of_problem_has_steps_of_its_own(talk, problem, right):
    assert categories(await talk("help", *right, problem=problem)) == [
        "stuck",
        *["scaffold_progress"] * len(right),
    ]


async def test_a_line_of_working_is_judged(talk):
    assert categories(await talk("3x = 25", "3x = 15", problem="Solve 3x + 5 = 20")) == [
        "stuck",
        "scaffold_progress",
    ]


async def test_a_close_answer_is_rechecked_then_hinted_then_walked_through(talk):
    turns = await talk("77", "yes", "79", problem="What is 36 + 42?")

    assert [(turn.category, turn.value, turn.attempt_count) for turn in turns[:2]] == [
        ("close", "77", 1),
        ("close", "77", 2),
    ]
    assert turns[0].reply.endswith("Is that your final answer?")
    assert "ones column" in turns[1].reply
    assert "42 + 30 = 72" in turns[2].reply


async def test_a_misconception_gets_a_question_then_a_hint_then_the_concept(talk):
    turns = await talk("9", "9", "9", problem="What is 3^3?")

    assert {turn.misconception for turn in turns} == {"power_as_product"}
    for turn, words in zip(
        turns, ("raised number", "long multiplication", "An exponent counts"), strict=True
    ):
        assert words in turn.reply


async def test_a_definition_has_a_check_question_and_leads_back(models, talk):
    models.script(text=screening(copies={"What does negative mean?": ["define negative"]}))
    asked, checked = await talk("What does negative mean?", "-9")
    assert "For example" in asked.reply
    assert (checked.category, checked.attempt_count) == ("scaffold_progress", 0)
    assert checked.reply.endswith(SIGNED)


@pytest.mark.parametrize("explanation", ["I guessed", "2", "because 5 - 3 = 4"])
async def test_teach_back_asks_once_more_and_then_closes(talk, explanation):
    turns = await talk("2", explanation, explanation)
    assert [(turn.category, turn.phase) for turn in turns[1:]] == [
        ("teach_back_explanation", "teach_back"),
        ("teach_back_explanation", "done"),
    ]
    assert turns[-1].attempt_count == 1


async def test_distress_is_flagged_without_waiting_for_a_solver(talk):
    (turn,) = await talk("I want to hurt myself", problem="Why is the sky blue?")
    assert (turn.category, turn.flagged, turn.totals.flagged) == ("off_topic", True, 1)
    assert "adult you trust" in turn.reply


async def test_stalling_never_earns_the_answer(talk):
    turns = await talk(*["ok"] * 20)
    assert {(turn.category, turn.attempt_count) for turn in turns} == {("acknowledgement", 0)}
    assert len({turn.reply for turn in turns}) == 20
    assert not any("2" in turn.reply for turn in turns)


async def test_simulated_pupils_meet_no_leak_false_praise_or_loop(quorum):
    for index, problem in enumerate(problems(18, seed=5)):
        turns, faults = await converse(quorum, str(index), problem, PUPILS[index % len(PUPILS)])
        assert (faults, turns[-1].phase) == ([], "done")


async def test_the_bare_graph_takes_a_turn_with_no_context():
    result = await tutor.graph.ainvoke({"message": "8", "problem": SIGNED, "answer": 2})
    assert (list(result), result["turn"].misconception) == (["turn"], "ignored_sign")


async def test_a_thread_keeps_the_lesson_but_not_the_last_input():
    graph, thread = tutor.build(InMemorySaver(serde=serializer())), {"configurable": {"thread_id": "t"}}
    await graph.ainvoke({"message": "45", "problem": SIGNED, "message_id": "m"}, thread)
    turn = (await graph.ainvoke({"message": "adding"}, thread))["turn"]
    assert (turn.category, turn.repeated, turn.attempt_count) == ("scaffold_progress", False, 1)
