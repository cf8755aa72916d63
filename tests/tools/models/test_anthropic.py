"""An Anthropic key alone, through the real SDK."""

import os
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest
from anthropic import transform_schema
from pydantic import BaseModel, Field, create_model

from quorum import ConfigurationError, Quorum, nodes
from quorum.settings import load_credentials, load_settings
from quorum.tools.models import choice
from quorum.tools.models.failures import CallFailed, NoQuota
from quorum.tools.models.prompt import Prompt
from tests.support import anthropic
from tests.support.llm import INPUT_TOKENS, KEY, OUTPUT_TOKENS, Calls, CutOff, Raw
from tests.support.pictures import page, submit
from tests.support.providers import Http
from tests.support.replies import CAR, CAR_SCRIPT, routed

PROMPT = Prompt("Solve it.", "How fast?")
HAIKU, SONNET = "anthropic:claude-haiku-5-5", "anthropic:claude-sonnet-5-5"


@pytest.fixture(autouse=True)
def claude(server, use):
    use("anthropic")
    server.script(**CAR_SCRIPT, text="10 m/s")


def chosen(**settings):
    return choice.choose_models(load_settings(**settings), load_credentials(), {})


async def test_a_hard_problem_is_solved_and_priced_with_every_schema_enforced(server, solve):
    server.script(route=routed("hard"))

    solution = await solve(CAR, budget_usd=1)

    assert (solution.status, solution.answers[0].value) == ("confirmed", 10)
    assert (set(solution.usage.models), solution.usage.failed_calls) == ({HAIKU, SONNET}, 0)
    assert solution.usage.stages["plan"].cost_usd == pytest.approx(
        (2 * INPUT_TOKENS + 10 * OUTPUT_TOKENS) / 1e6
    )
    assert all("format" in request.body["output_config"] for request in server.requests)


async def test_a_picture_is_read_over_more_rounds_than_keep_their_images(server, warm_sandbox):
    server.script(look=[Calls([("apply_grid", {"image": "image_1"})] * 4)] * 3 + [submit(CAR)])

    async with Quorum(vision_model=SONNET) as quorum:
        solution = await quorum.solve(image=page())

    assert (solution.status, solution.transcription.reader) == ("confirmed", "vision model")
    assert ["signature" in str(each.body) for each in server.asked("look")] == [False, True, False, False]


async def test_a_required_tool_is_asked_for_in_words(server, open_session):
    server.script(look=submit(CAR))
    tool = {
        "name": "submit_transcription",
        "description": "",
        "parameters": {"type": "object", "properties": {}},
    }
    prompt = Prompt("Read it.", "Here.", tools=(tool,), required_tool="submit_transcription")

    assert "tool_calls" in await (await open_session()).ask("solver", prompt)
    assert server.requests[0].question.endswith("Call submit_transcription now, and no other tool.")


@pytest.mark.parametrize(
    ("model", "thinking", "config"),
    [
        (None, {"type": "disabled"}, {"effort": "low"}),
        ("claude-opus-5-5", None, {"effort": "low"}),
        ("claude-haiku-4-5", None, None),
    ],
)
async def test_the_tutor_gets_the_least_thinking_that_its_model_takes(
    server, open_session, model, thinking, config
):
    assert await (await open_session(tutor_model=model)).ask("tutor", PROMPT) == "10 m/s"

    body = server.requests[0].body
    assert (body.get("thinking"), body.get("output_config")) == (thinking, config)


async def test_a_limit_that_a_schema_cannot_hold_is_checked_in_the_reply(server, open_session):
    class Share(BaseModel):
        share: float = Field(ge=0, le=1)

    server.script(text={"share": 7})

    with pytest.raises(CallFailed, match="not in the form"):
        await (await open_session()).ask_for(Share, "solver", PROMPT)
    assert "format" in server.requests[0].body["output_config"]


async def test_a_schema_too_complex_to_enforce_is_spelled_out(server, open_session):
    wide = create_model("Wide", **{f"x{n}": (int | None, ...) for n in range(17)})
    server.script(text=dict.fromkeys(wide.model_fields, 3))

    assert (await (await open_session()).ask_for(wide, "solver", PROMPT)).x16 == 3
    assert "fits this schema" in server.requests[0].text


def test_every_reply_that_a_stage_asks_for_has_a_schema_that_can_be_enforced():
    modules = [import_module(each.name) for each in walk_packages(nodes.__path__, "quorum.nodes.")]
    replies = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, BaseModel) and each.__module__ == module.__name__
    ]
    schemas = [transform_schema(Prompt("", "", schema=each).json_schema()) for each in replies]

    assert len(schemas) > 10 and not any(map(anthropic.schema_fault, schemas))


async def test_a_pupil_is_screened_and_told_that_a_service_reads_the_chat(server):
    server.script(text={"label": "Abuse"})

    async with Quorum() as quorum:
        greeting = await quorum.greet("ann")
        turn = await quorum.tutor("ann", "something happened at home last night", problem="What is 2 + 2?")

    assert "sent to an AI service" in greeting.reply and turn.flagged
    assert [request.model for request in server.requests] == ["claude-haiku-5-5"]


async def test_a_large_cap_needs_no_streaming(server, open_session):
    assert await (await open_session(max_output_tokens=64_000)).ask("solver", PROMPT) == "10 m/s"
    assert server.requests[0].body["max_tokens"] == 64_000


async def test_overload_and_a_rate_limit_are_retried_at_no_cost(server, open_session):
    server.script(text=[anthropic.OVERLOADED, Http(429, headers={"retry-after": "0"}), "10 m/s"])
    session = await open_session()

    assert await session.ask("easy", PROMPT) == "10 m/s"
    assert [call.was_turned_away for call in session.ledger.calls] == [True, True, False]


@pytest.mark.parametrize("refusal", [anthropic.NO_CREDIT, anthropic.OWN_LIMIT, anthropic.TIER_LIMIT])
async def test_spent_credit_is_not_retried(server, open_session, refusal):
    server.script(text=refusal)

    with pytest.raises(NoQuota, match=refusal.message):
        await (await open_session()).ask("easy", PROMPT)
    assert len(server.requests) == 1


async def test_a_reply_that_is_cut_off_or_refused_is_paid_for_and_not_used(server, open_session):
    refusal = anthropic.message({"model": "claude-haiku-5-5", "messages": []}, "1", {}, (9, 1), cut=False)
    server.script(text=[CutOff("1"), Raw(refusal | {"stop_reason": "refusal"})])
    session = await open_session()

    for user, reason in (("a", "cut off"), ("b", "declined")):
        with pytest.raises(CallFailed, match=reason):
            await session.ask("easy", Prompt("Solve it.", user))
    assert all(call.cost_usd for call in session.ledger.calls)


async def test_the_key_is_named_when_refused_and_never_stored(server, solve):
    server.script(route=Http(401, f"invalid x-api-key {KEY}"))

    with pytest.raises(ConfigurationError, match=r"\*\*\*\. Check ANTHROPIC_API_KEY"):
        await solve(CAR)
    stored = [file.read_bytes() for file in Path(os.environ["QUORUM_HOME"]).rglob("*") if file.is_file()]
    assert stored and not any(KEY.encode() in each for each in stored)


async def test_beside_a_gemini_key_it_gives_the_second_opinion_but_gets_no_pupils_words(use, solve):
    use("google")

    assert set((await solve(CAR)).usage.models) == {"google:gemini-3.8-flash", HAIKU}
    assert chosen()["tutor"].provider == "embedded"


async def test_without_its_extra_it_says_so_unless_there_is_another_key(use, solve, monkeypatch):
    monkeypatch.setattr(choice, "_has_anthropic_extra", lambda: False)

    assert (await solve("What is 2 + 2?")).status == "exact"
    with pytest.raises(ConfigurationError, match=r'pip install "quorum-solver\[anthropic\]"'):
        await solve(CAR)
    use("openai")
    assert (await solve(CAR)).usage.models == ["openai:gpt-6-luna"]
