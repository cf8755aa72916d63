"""`langgraph dev`, as Studio uses it. The server raises on any blocking call that it finds in a node."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_client

from tests.support.llm import KEY, Calls, FakeModels
from tests.support.pictures import data_url, page, submit
from tests.support.postgres import free_port
from tests.support.replies import CAR, CAR_SCRIPT

pytestmark = pytest.mark.xdist_group("studio")

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("studio"), free_port()
    (folder / "langgraph.json").write_bytes((ROOT / "langgraph.json").read_bytes())
    (folder / "quorum").symlink_to(ROOT / "quorum")
    command = [
        Path(sys.executable).with_name("langgraph"),
        "dev",
        "--no-browser",
        "--no-reload",
        "--port",
        str(port),
    ]
    with FakeModels() as models, (folder / "log").open("w") as log:
        models.script(**CAR_SCRIPT, translate={"statement": "7 * 8 = 54"})
        models.script(look=[Calls([("apply_grid", {"image": "image_1"})]), submit("What is 3^4 + 1/2?")])
        environment = {
            name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPATH") if name in os.environ
        } | {
            "OPENAI_API_KEY": KEY,
            "OPENAI_BASE_URL": f"{models.url}/v1",
            "LANGGRAPH_CLI_NO_ANALYTICS": "1",
            "LANGGRAPH_NO_VERSION_CHECK": "true",
            "LANGSMITH_TRACING": "false",
        }
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=log, stderr=log, start_new_session=True
        )
        try:
            wait_for(f"http://127.0.0.1:{port}/ok", server, folder / "log")
            yield get_client(url=f"http://127.0.0.1:{port}", api_key=None)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()
    assert "BlockingError" not in (folder / "log").read_text()


def wait_for(address, server, log):
    for _ in range(900):
        assert server.poll() is None, log.read_text()
        try:
            if httpx.get(address, trust_env=False).is_success:
                return
        except httpx.TransportError:
            time.sleep(0.2)
    pytest.fail(log.read_text())


async def test_each_graph_has_a_small_form_its_settings_and_its_whole_drawing(studio):
    assistants = {each["graph_id"]: each["assistant_id"] for each in await studio.assistants.search()}
    schemas = {name: await studio.assistants.get_schemas(each) for name, each in assistants.items()}
    drawing = await studio.assistants.get_graph(assistants["solve"], xray=True)

    assert list(schemas["solve"]["input_schema"]["properties"]) == ["problem", "image", "page"]
    assert list(schemas["check"]["input_schema"]["properties"]) == ["statement"]
    assert all(each["context_schema"]["properties"] for each in schemas.values())
    assert {("approve", "revise"), ("swarm:dispatch", "swarm:voter")} <= {
        (edge["source"], edge["target"]) for edge in drawing["edges"] if edge.get("conditional")
    }


async def test_run_stream_interrupt_edit_resume_and_read_history(studio):
    thread = (await studio.threads.create())["thread_id"]

    async def answer(decision):
        return await studio.runs.wait(thread, "solve", command={"resume": decision})

    parts = studio.runs.stream(
        thread, "solve", input={"problem": CAR}, context={"approve": True}, stream_mode=["updates", "custom"]
    )
    events = [part async for part in parts]
    (review,) = [
        part.data["__interrupt__"][0]["value"] for part in events if "__interrupt__" in (part.data or {})
    ]
    assert "Auditing the plan" in [part.data["message"] for part in events if part.event == "custom"]
    assert review["expected_calls"] == 3

    asked_again = (await answer({"action": "maybe"}))["__interrupt__"][0]["value"]
    assert "not a valid decision" in asked_again["error"]

    review["plan"]["steps"][-1]["formula"] = "t*a"
    solution = (await answer({"action": "edit", "plan": review["plan"]}))["solution"]
    assert (solution["status"], solution["plan"]["steps"][-1]["formula"]) == ("confirmed", "t*a")
    assert solution["usage"]["model_calls"] == 3, "an edited plan is not voted on"

    history = await studio.threads.get_history(thread, limit=50)
    assert [each["next"] for each in history].count(["approve"]) == 2


@pytest.mark.parametrize(
    ("graph", "given", "output", "status"),
    [
        ("solve", {"problem": CAR}, "solution", "confirmed"),
        ("solve", {"problem": "Integrate x e^x"}, "solution", "exact"),
        ("solve", {"image": data_url(page("What is 3^{4} + \\frac{1}{2}?"))}, "solution", "exact"),
        ("grade", {"files": [data_url(b"Name,2 + 3\nAnn,5\n")]}, "gradebook", "confirmed"),
        ("tutor", {"problem": "What is -3 + 5?", "message": "2"}, "turn", "correct"),
        ("check", {"statement": "lim x->0 sin(x)/x = 1"}, "result", "verified_true"),
        ("check", {"statement": "Seven crates with 8 melons apiece hold 54"}, "result", "verified_false"),
    ],
)
async def test_no_path_makes_a_blocking_call(studio, graph, given, output, status):
    result = (await studio.runs.wait(None, graph, input=given))[output]

    assert result.get("status", result.get("category")) == status


async def test_the_chat_takes_messages_pauses_and_goes_on(studio):
    thread = (await studio.threads.create())["thread_id"]
    said = {"messages": [{"type": "human", "content": [{"type": "text", "text": CAR}]}]}
    (assistant,) = await studio.assistants.search(graph_id="chat")

    schemas = await studio.assistants.get_schemas(assistant["assistant_id"])
    paused = await studio.runs.wait(thread, "chat", input=said, context={"approve": True})
    approval = {"resume": {"decisions": [{"type": "approve"}]}}
    parts = studio.runs.stream(
        thread, "chat", command=approval, stream_mode="messages-tuple", stream_subgraphs=True
    )
    (reply,) = [part.data[0] async for part in parts if part.event.startswith("messages")]
    later = await studio.runs.wait(thread, "chat", input={"messages": [("user", "What is 17 * 23?")]})

    assert list(schemas["input_schema"]["properties"]) == ["messages"]
    assert paused["__interrupt__"][0]["value"]["action_requests"][0]["name"] == "carry_out_plan"
    assert "10 m/s" in reply["content"] and "391" in later["messages"][3]["content"]
