import base64
import json

import pytest
from langchain.agents.middleware.human_in_the_loop import HITLRequest, HITLResponse
from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command
from pydantic import TypeAdapter

from quorum.integrations.chat.graph import build, graph
from quorum.integrations.chat.messages import last_said
from tests.support.pictures import data_url, page, submit
from tests.support.replies import CAR, CAR_SCRIPT, revision, step

pytestmark = pytest.mark.usefixtures("bare_graph", "warm_sandbox")

THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def chat(models):
    models.script(**CAR_SCRIPT)
    return build(InMemorySaver())


async def say(chat, content, **context):
    said = {"messages": [{"role": "user", "content": content}]}
    result = await chat.ainvoke(said, THREAD, context=context or None)
    return result["__interrupt__"][0].value if "__interrupt__" in result else result["messages"][-1]


async def decide(chat, **decision):
    answer = TypeAdapter(HITLResponse).validate_python({"decisions": [decision]})
    result = await chat.ainvoke(Command(resume=answer), THREAD)
    return result["__interrupt__"][0].value if "__interrupt__" in result else result["messages"][-1]


def edit(**arguments):
    return {"type": "edit", "edited_action": {"name": "carry_out_plan", "args": arguments}}


@pytest.mark.parametrize("is_inside", [False, True])
async def test_only_the_replies_are_streamed(chat, models, is_inside):
    models.script(text=["ABOUT", "It gains speed steadily."])
    host = StateGraph(MessagesState).add_node("quorum", graph).add_edge(START, "quorum")
    chat, streamed = host.compile(InMemorySaver()) if is_inside else chat, []

    for said in (CAR, "why?"):
        given, config = {"messages": [("user", said)]}, THREAD | {"tags": ["mine"]}
        events = chat.astream(given, config, stream_mode="messages", subgraphs=True)
        streamed += [message async for _, (message, _) in events]

    reply, explained = streamed
    assert "A model wrote this" in explained.text
    assert reply.type == "ai" and "**Answer:** 10 m/s\n\nConfirmed: " in reply.text
    assert reply.response_metadata["solution"]["status"] == "confirmed"


async def test_an_unconfirmed_answer_stays_so_in_later_turns(chat, models):
    models.script(text=["ABOUT", "It gains speed steadily.", "MINE"])

    replies = [await say(chat, CAR, max_calls=2), await say(chat, "why?"), await say(chat, "10 m/s")]

    assert "10 m/s" in replies[0].text and "Unconfirmed: this may be wrong" in replies[0].text
    assert "not confirmed" in replies[1].text and "Unconfirmed" in replies[2].text
    assert not any("Confirmed" in each.text for each in replies)


async def test_follow_up_turns(chat, models):
    longer = CAR.replace("5 seconds", "8 seconds")
    await say(chat, CAR)

    models.script(text=lambda request: "ABOUT" if "<answer>" in request.question else "So 2 × 5 = 10.")
    explained = await say(chat, "Why multiply?")
    assert "2 × 5 = 10" in explained.text and "A model wrote this" in explained.text

    models.script(text="MINE")
    assert "parts from the solution" in (await say(chat, "12 m/s")).text

    for unusable in (f"CHANGED: {CAR}", f"CHANGED: {longer} It starts at 3 m/s.", "It would be 16 m/s."):
        models.script(text=unusable)
        assert "write the whole problem out" in (await say(chat, "and after 8 seconds?")).text

    calls = len(models.requests)
    assert "Exact: " in (await say(chat, "What is 17 * 23?")).text and len(models.requests) == calls

    models.script(text="CHANGED: What is 17 * 24?")
    changed = await say(chat, "and with 24?")
    assert changed.text.startswith("> What is 17") and "408" in changed.text


async def test_the_messages_alone_are_its_memory_inside_another_graph(models):
    models.script(text="MINE")
    host = StateGraph(MessagesState).add_node("quorum", graph).add_edge(START, "quorum").compile()

    first = await host.ainvoke({"messages": [("user", "Convert 72 km/h to m/s")]})
    second = await host.ainvoke({"messages": [*first["messages"], ("user", "20 m/s")]})

    assert [each.type for each in second["messages"]] == ["human", "ai", "human", "ai"]
    assert "agrees with the solution" in second["messages"][-1].text


async def test_a_picture_is_read_from_each_form_of_block(chat, models):
    models.script(look=submit("What is 3^4 + 1/2?"))
    picture = page("What is 3^{4} + \\frac{1}{2}?")
    encoded = base64.b64encode(picture).decode()

    for block in (
        {"type": "image", "base64": encoded, "mime_type": "image/png"},
        {"type": "image", "data": encoded, "mimeType": "image/png"},
        {"type": "image_url", "image_url": {"url": data_url(picture)}},
    ):
        assert last_said([HumanMessage([block])])[1].endswith(f";base64,{encoded}")
    solution = (await say(chat, [block])).response_metadata["solution"]
    assert (solution["status"], solution["answers"][0]["value"]) == ("exact", 81.5)


async def test_a_message_that_was_passed_over_is_mentioned(models):
    result = await graph.ainvoke({"messages": [("user", "What is 20% of 50?"), ("user", "What is 2 + 2?")]})

    reply = result["messages"][-1]
    assert reply.text.startswith("Only your last message was read.") and "**Answer:** 4" in reply.text


async def test_what_cannot_be_used_gets_a_reply_and_the_chat_goes_on(chat, models):
    for content, words in [
        ("", "The problem is empty."),
        ([{"type": "image_url", "image_url": {"url": f"{models.url}/a.png"}}], "never fetched"),
        ([{"type": "image", "base64": "AAAA", "mime_type": "image/png"}], "it is damaged"),
        ([{"type": "audio", "base64": "AAAA", "mime_type": "audio/wav"}], "Only text"),
        ([{"type": "text", "text": "Convert 72 km/h"}, {"type": "text", "text": "to m/s"}], "20 m/s"),
    ]:
        assert words in (await say(chat, content)).text
    assert not models.requests


async def test_approval_has_the_middlewares_shapes(chat, models):
    models.script(revise=revision(steps=[step("v", "a*t + u", "m/s")]))

    request = await say(chat, CAR, approve=True)
    assert TypeAdapter(HITLRequest).validate_python(request) == request
    assert request["review_configs"][0]["allowed_decisions"] == ["approve", "edit", "reject"]
    assert "u + a*t" in request["action_requests"][0]["description"]

    refused = await decide(chat, type="respond", message="Fine.")
    assert refused["action_requests"][0]["description"].startswith("Answer with one decision")

    revised = await decide(chat, type="reject", message="Put the acceleration first.")
    assert "Put the acceleration first." in models.asked("revise")[0].text
    assert revised["action_requests"][0]["args"]["plan"]["steps"][-1]["formula"] == "a*t + u"

    assert "Confirmed: " in (await decide(chat, type="approve")).text


@pytest.mark.parametrize("send", [dict, json.dumps])
async def test_an_edited_plan_is_the_one_carried_out(chat, send):
    shown = (await say(chat, CAR, approve=True))["action_requests"][0]["args"]["plan"]
    shown["steps"][-1]["formula"] = "t*a"

    assert (
        "arguments are those" in (await decide(chat, **edit(plna=shown)))["action_requests"][0]["description"]
    )
    reply = await decide(chat, **edit(plan=send(shown)))

    assert reply.response_metadata["solution"]["plan"]["steps"][-1]["formula"] == "t*a"


async def test_a_rejection_with_no_message_stops_the_run(chat, models):
    await say(chat, CAR, approve=True)

    assert "Cancelled." in (await decide(chat, type="reject")).text and not models.asked("voter")
