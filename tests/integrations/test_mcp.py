"""The MCP server with the SDK's client, and `quorum mcp` in a process of its own."""

import asyncio
import json
import os
import subprocess
import sys

from mcp import Client, StdioServerParameters

from quorum import Quorum, integrations
from quorum.cli import run
from quorum.integrations.mcp import build
from tests.support.llm import Slow
from tests.support.replies import CAR, CAR_SCRIPT, routed
from tests.tools.embedded.conftest import hub  # noqa: F401


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_the_four_tools_with_progress_and_cancelling(models):
    models.script(**CAR_SCRIPT | {"route": [Slow(1.5, routed("easy")), routed("easy")]})
    reports = []

    async def note(progress, total, message):
        reports.append((progress, message))

    async with Client(build()) as client:

        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments, progress_callback=note)).structured_content

        tools = {each.name: each for each in (await client.list_tools()).tools}
        assert {name: list(each.input_schema["properties"]) for name, each in tools.items()} == {
            "solve": ["problem"],
            "check": ["statement"],
            "check_working": ["text"],
            "compare": ["expected", "given"],
        }
        assert all("status" in each.output_schema["properties"] for each in tools.values())

        assert (await call("check", statement="17 * 23 = 381"))["correction"] == "17 × 23 = 391"
        assert (await call("check_working", text="2x + 3 = 11\n2x = 14\nx = 7"))["first_false_line"] == 2
        assert (await call("compare", expected="[1, 2]", given="[1, 2]"))["status"] == "equivalent"
        assert (await call("check", statement="Seven crates hold many melons"))["status"] == "cannot_verify"
        assert not models.requests

        abandoned = asyncio.create_task(call("solve", problem=CAR))
        await until(lambda: models.at_once)
        assert (await call("compare", expected=0.5, given="1/2"))["status"] == "equivalent"
        assert not abandoned.done()
        abandoned.cancel()
        await until(lambda: not models.at_once)
        await asyncio.sleep(0.5)
        assert len(models.requests) == 1, "nothing more is asked once the call is cancelled"

        reports.clear()
        solved = await call("solve", problem=CAR)
        refused = await client.call_tool("solve", {"problem": " "})
        extra = await client.call_tool("compare", {"expected": "9.8", "given": "9.9", "tolerance": 0.05})

    assert (solved["status"], solved["checked"], solved["answers"][0]["text"]) == (
        "confirmed",
        True,
        "10 m/s",
    )
    assert len(reports) > 3 and [count for count, _ in reports] == list(range(1, len(reports) + 1))
    assert refused.is_error and "The problem is empty." in refused.content[0].text
    assert extra.is_error and "no tolerance" in extra.content[0].text
    async with Quorum() as quorum:
        assert [(each.status, each.resumable) for each in await quorum.runs.list()] == [
            ("confirmed", False),
            ("failed", True),
        ]


async def test_a_first_download_is_progress_and_holds_up_no_check(hub, monkeypatch):  # noqa: F811
    monkeypatch.setenv("QUORUM_EMBEDDED_MODEL", "acme/tiny")
    hub.repositories["acme/tiny@main"] = {"tiny.gguf": b"\0" * 30_000_000}
    hub.mishaps["tiny.gguf"] = ["stall"]
    messages = []

    async def note(progress, total, message):
        messages.append(message)

    async with Client(build()) as client:
        solving = asyncio.create_task(client.call_tool("solve", {"problem": CAR}, progress_callback=note))
        await until(lambda: solving.done() or any("%)" in each for each in messages))
        checked = await client.call_tool("check", {"statement": "2 + 2 = 4"})
        assert not solving.done(), solving.result()
        solving.cancel()

    assert any(each.startswith("Downloading") and each.endswith("%)") for each in messages)
    assert checked.structured_content["status"] == "verified_true"


async def test_the_command_serves_the_sdks_client():
    started = StdioServerParameters(command=sys.executable, args=["-m", "quorum", "mcp"], env=os.environ)

    async with Client(started) as client:
        checked = await client.call_tool("check", {"statement": "2 + 2 = 5"})

    assert checked.structured_content["status"] == "verified_false"


NOISY = """
import ctypes, os, subprocess, sys
from quorum import cli, offline

def noisily(*given, compare=offline.compare):
    print("from Python")
    os.write(1, b"from a descriptor")
    ctypes.CDLL(None).printf(b"from native code")
    subprocess.run([sys.executable, "-c", "print('from a child')"])
    return compare(*given)

offline.compare, sys.argv[1:] = noisily, ["mcp"]
cli.main()
"""


def test_only_the_protocol_is_on_standard_output():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    call = {"name": "compare", "arguments": {"expected": "1 m", "given": "100 cm"}}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    with subprocess.Popen([sys.executable, "-c", NOISY], text=True, **pipes) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline()) if "id" in message else None

        send(id=1, method="initialize", params=hello)
        send(method="notifications/initialized")
        answer = send(id=2, method="tools/call", params=call)
        rest, noise = server.communicate(timeout=60)

    assert (answer["result"]["structuredContent"]["status"], rest, server.returncode) == ("equivalent", "", 0)
    assert all(f"from {each}" in noise for each in ("Python", "a descriptor", "native code", "a child"))


def test_without_the_sdk_the_extra_is_named(monkeypatch, capsys):
    monkeypatch.setattr(integrations, "find_spec", lambda _: None)

    assert run(["mcp"]) == 2
    printed = capsys.readouterr()
    assert not printed.out and 'pip install "quorum-solver[mcp]"' in printed.err
