"""`quorum serve` as a user starts it."""

import json
import signal
import subprocess
import sys

import pytest

from tests.support.classes import table
from tests.support.llm import KEY, Slow
from tests.support.replies import CART, CART_SCRIPT
from tests.support.service import TOKENS, TOKENS_SETTING, Http, data_url, service_process, until


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_running_and_queued_runs_continue_after_a_restart(models, how):
    models.script(**CART_SCRIPT | {"audit": [Slow(60), CART_SCRIPT["audit"]]})
    with service_process(QUORUM_SLOTS="1") as first:
        async with Http(first.url) as http:
            runs = [await http.start("solve", problem=CART) for _ in "ab"]
        await until(lambda: models.asked("audit"))
        first.process.send_signal(how)
        first.process.wait(20)

    with service_process() as second:
        async with Http(second.url) as http:
            results = [await http.result(each) for each in runs]

    assert [(each["status"], each["answers"][0]["text"]) for each in results] == [
        ("confirmed", "0.096 kJ")
    ] * 2
    assert len(models.asked("plan")) == 2


async def test_logs_are_json_with_no_key_and_no_pupils_work(models):
    with service_process(QUORUM_TOKENS=TOKENS_SETTING) as service:
        async with Http(service.url, "ann") as http:
            await http.run("solve", problem="Zebedee has 918273 apples and eats one. How many are left?")
            await http.run(
                "grade", files=[data_url(*table(["Name", "Problem", "Answer"], ["Zebedee", "1 + 1", 918273]))]
            )
            await http.post(
                "/v1/tutor", json={"conversation_id": "Zebedee", "problem": "1 + 1", "message": "918273"}
            )
            await http.post("/v1/check", json={"statement": ["Zebedee"]})
            await http.delete("/v1/tutor/Zebedee")
            await http.get("/Zebedee?918273")
        logged = service.logged()

    lines = [json.loads(each) for each in logged.splitlines()]
    assert [each for each in ("Zebedee", "918273", KEY, TOKENS["ann"]) if each in logged] == []
    assert {(each["kind"], each["user"]) for each in lines if each["event"] == "run"} >= {("solve", "ann")}
    assert any(each.get("route", "") == "/v1/solve" and each["status"] == 202 for each in lines)


def test_a_port_in_use_is_reported(server):
    command = [sys.executable, "-m", "quorum", "serve", "--port", str(server.server_port)]
    done = subprocess.run(command, capture_output=True, text=True)

    assert (done.returncode, "Cannot listen" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_schemathesis_finds_no_server_error(models):
    settings = {"QUORUM_RATE_PER_MINUTE": "1000000", "QUORUM_SAFEGUARDING_LEAD": "ann"}
    with service_process(QUORUM_TOKENS=TOKENS_SETTING, **settings) as service:
        options = [
            "--checks",
            "not_a_server_error,response_schema_conformance",
            # The coverage phase tries every bound of a plan's schema on each route, which takes minutes.
            "--phases",
            "examples,fuzzing,stateful",
            "--max-examples",
            "20",
            # For a route with two ids in its path, the generator throws away most of what it makes.
            "--suppress-health-check",
            "filter_too_much",
            "--seed",
            "1",
        ]
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json", *options]
        command += ["-H", f"Authorization: Bearer {TOKENS['ann']}"]
        # Where the environment says CI, Hypothesis loads settings that would override these options.
        done = subprocess.run(command, capture_output=True, text=True, env={"PYTHONUTF8": "1"})
        failures = [each for each in service.logged().splitlines() if '"failure"' in each]

    assert (done.returncode, failures) == (0, []), done.stdout[-6000:] + done.stderr
    assert "generated" in done.stdout
