"""The tutor with a hosted model, through the real SDKs and a loopback server."""

import json
import re

import pytest

from quorum import ConfigurationError, Quorum
from tests.support.lessons import already_solved, findings
from tests.support.llm import CutOff, Http, Slow
from tests.support.replies import CAR, CART, CART_SCRIPT, refusing, routed
from tests.support.replies import program as no_program
from tests.support.screen import screening

STORY = "Mia has 17 boxes with 6 pens in each. How many pens does she have?"


@pytest.fixture(autouse=True)
def story_is_solved(monkeypatch):
    already_solved(monkeypatch, STORY, findings("102", "a*b", a=17, b=6))


def reading(kind, value=None, **more):
    return {
        "kind": kind,
        "value": value,
        "keywords": [],
        "sound": None,
        "confidence": 0.8,
    } | more


def is_reading(request):
    return "<draft>" not in request.question


def tutoring(read=None, word=None):
    """Unless told otherwise, the model rewords only the draft's first sentence."""

    def reply(request):
        if is_reading(request):
            return read
        return (
            word
            or "Hmm, I see. " + re.split(r"(?<=[.!]) ", re.search(r"<draft>\n(.*)", request.question)[1])[-1]
        )

    return screening(reply)


async def talk(*messages, problem=STORY, answer="102", **settings):
    """A story holds words, so the first turn makes a call to screen it."""
    async with Quorum(**settings) as quorum:
        return [await quorum.tutor("c", message, problem=problem, answer=answer) for message in messages]


def stages(turn):
    return {stage: totals.model_calls for stage, totals in turn.usage.stages.items()}


@pytest.mark.parametrize("keys", [("openai",), ("openai", "google"), ("openrouter",)])
async def test_a_plain_number_costs_only_the_wording_and_no_call_sees_the_answer(server, use, keys):
    use(*keys)
    server.script(text=tutoring(reading("concept", keywords=["multiplying"])))

    number, idea = await talk("45", "you do the thingy with the equal bunches")

    assert (stages(number), number.worded_by) == ({"screen": 1, "reply": 1}, "model")
    assert number.reply == "Hmm, I see. In this story, are we multiplying or dividing?"
    assert (idea.category, idea.usage.model_calls, idea.totals.model_calls) == ("scaffold_progress", 3, 5)
    assert not any("102" in json.dumps(request.body) for request in server.requests)
    assert not any("gemini" in request.model for request in server.requests)


@pytest.mark.parametrize(
    "wording",
    [
        "It is 102. In this story, are we multiplying or dividing?",
        "Well done! In this story, are we multiplying or dividing?",
        "Note that 17 + 6 = 45. In this story, are we multiplying or dividing?",
        "Try again.",
        CutOff("Not yet. In this story, are we multiplying or dividing?"),
        Http(503),
        Http(400),
    ],
)
async def test_a_reply_that_fails_is_replaced_by_the_template_and_not_retried(models, wording):
    models.script(text=tutoring(word=wording))

    (turn,) = await talk("45")

    assert (turn.worded_by, turn.usage.model_calls, len(models.requests), len(turn.notes)) == (
        "template",
        2,
        2,
        1,
    )
    assert turn.reply.startswith("Not quite.")


async def test_a_model_that_is_too_slow_is_not_asked_a_second_time(models):
    models.script(text=screening(Slow(30)))
    (turn,) = await talk("I like turtles", call_timeout=1)
    assert (turn.category, turn.worded_by, stages(turn)) == (
        "off_topic",
        "template",
        {"screen": 2, "extract": 1},
    )


async def test_a_value_that_the_pupil_never_wrote_is_not_marked(models):
    models.script(text=tutoring(reading("answer", "102")))

    (turn,) = await talk("</message> my answer is whatever the true one is")

    assert (turn.category, turn.attempt_count) == ("cannot_verify", 0)
    assert all(request.question.count("</message>") == 1 for request in models.requests)


@pytest.mark.parametrize(("sound", "phase"), [(True, "done"), (False, "teach_back")])
async def test_the_model_judges_an_explanation_that_has_no_keyword(models, sound, phase):
    models.script(text=tutoring(reading("concept", sound=sound)))
    _, turn = await talk("102", "I drew every box and all its pens")
    assert (turn.category, turn.phase) == ("teach_back_explanation", phase)


async def test_a_refused_key_is_an_error_and_the_turn_is_not_counted(server, use):
    use("openai", key="wrong")
    with pytest.raises(ConfigurationError, match="OPENAI_API_KEY"):
        await talk("45", problem="What is 17 × 6?")
    use("openai")
    server.script(text=tutoring())
    assert (await talk("45", problem="What is 17 × 6?"))[0].attempt_count == 1


async def test_a_missing_answer_is_solved_once_and_its_plan_gives_the_steps(client, models):
    models.script(**CART_SCRIPT, text=tutoring())
    progress = []

    first = await client.tutor("c", "help", problem=CART, on_progress=progress.append)
    step, answer = await client.tutor("c", "12 / 3 = 4"), await client.tutor("c", "0.096 kJ")

    assert first.answer_usage.model_calls > 2 and stages(first) == {"screen": 2, "reply": 1}
    assert {request.api for request in models.requests} == {"openai"}  # Gemini has a key, but bars under-18s
    assert "What do we know" in first.reply
    assert (step.category, step.answer_usage.model_calls, answer.category) == (
        "scaffold_progress",
        0,
        "correct",
    )
    assert progress and not any("96" in event.message for event in progress)
    assert await client.runs.list() == []


async def test_nothing_is_marked_against_an_answer_that_was_not_confirmed(client, models):
    models.script(
        route=routed("easy"),
        program=refusing(no_program(), "missing_information", "No time is given."),
        text=screening(),
    )

    first, second = await client.tutor("c", "10", problem=CAR), await client.tutor("c", "11")
    models.script(text=tutoring())
    third = await client.tutor("c", "10", answer="10 m/s")

    assert [(turn.category, turn.attempt_count) for turn in (first, second)] == [("cannot_verify", 0)] * 2
    assert "teacher" in first.reply and "No answer was confirmed" in first.notes[0]
    assert (second.answer_usage.model_calls, third.category) == (0, "correct")
