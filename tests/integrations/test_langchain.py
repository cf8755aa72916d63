import asyncio
import json

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver

import quorum
from quorum.integrations.agents import Solved
from quorum.integrations.langchain import quorum_tools
from quorum.schemas.solution import Answer
from tests.support.llm import Calls, Slow
from tests.support.replies import CAR, CAR_SCRIPT, routed

CALLS = [
    ("solve", {"problem": CAR}),
    ("check", {"statement": "17 * 23 = 381"}),
    ("check_working", {"text": "2x + 3 = 11\n2x = 14"}),
    ("compare", {"expected": 0.5, "given": "1/2"}),
    ("solve", {"problem": " "}),
]
QUESTION = {"messages": [{"role": "user", "content": "Work these out."}]}


async def test_an_agent_calls_each_tool_plainly_and_in_async_code(models, monkeypatch):
    monkeypatch.setenv("QUORUM_APPROVE", "true")  # a tool cannot pause, so it must not follow this
    models.script(**CAR_SCRIPT, look=[Calls(CALLS), "Done."] * 2)
    model = ChatOpenAI(model="agent", use_responses_api=False, disable_streaming=True, max_tokens=100)
    agent = create_agent(model, quorum_tools(), checkpointer=InMemorySaver())

    _, *plainly = (await asyncio.to_thread(agent.invoke, QUESTION, {"thread_id": "1"}))["messages"]
    streamed = [each async for each, _ in agent.astream(QUESTION, {"thread_id": "2"}, stream_mode="messages")]

    # Nothing that the solver's own models wrote is among the agent's messages.
    for calling, *results, last in (plainly, streamed):
        by_call = {each.tool_call_id: each for each in results}
        *answered, refused = (by_call[each["id"]] for each in calling.tool_calls)
        statuses = [json.loads(each.content)["status"] for each in answered]
        assert statuses == ["confirmed", "verified_false", "verified_false", "equivalent"]
        assert quorum.Solution(**answered[0].artifact).answers[0].text == "10 m/s"
        assert (refused.status, refused.content, last.content) == ("error", "The problem is empty.", "Done.")
    assert "10 m/s" in models.asked("look")[-1].text
    assert set(agent.checkpointer.storage["1"]) == {""}, "the run is not kept as a subgraph of the agent"


def test_an_argument_that_a_tool_does_not_take_goes_back_to_the_model():
    arguments = {"expected": "9.8", "given": "9.9", "tolerance": 0.05}

    told = quorum_tools()[-1].invoke({"type": "tool_call", "id": "1", "name": "compare", "args": arguments})

    assert told.status == "error" and "tolerance" in told.content


def test_an_unconfirmed_answer_is_not_given_as_checked():
    answers, doubts = [Answer(name="v", text="10 m/s")], ["No second method agreed."]

    told = Solved.of(
        quorum.Solution(run_id="1", problem=CAR, status="unconfirmed", answers=answers, doubts=doubts)
    )

    assert (
        not told.checked and told.trust == "Unconfirmed: this may be wrong, because no second method agreed."
    )


async def test_cancelling_the_call_stops_the_run(models):
    models.script(**CAR_SCRIPT | {"route": Slow(0.5, routed("easy"))})
    solving = asyncio.create_task(quorum_tools()[0].ainvoke(CAR))
    while not (models.at_once or solving.done()):  # noqa: ASYNC110
        await asyncio.sleep(0.01)

    solving.cancel()
    await asyncio.sleep(1)

    assert len(models.requests) == 1
