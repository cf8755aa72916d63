import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from tests.support.replies import CAR, CAR_SCRIPT, revision

EXAMPLES = Path(__file__).parent.parent / "examples"
PRINTED = {
    "subgraph.py": "Plan: v = u + a*t\nThe answer is 10 m/s.\n",
    "langchain_tool.py": "confirmed: 10 m/s\nverified_false: 17 × 23 is 391, not 381.\n",
    "own_critic.py": "confirmed ['The acceleration is constant.']\n",
    "own_node.py": "medium 10 m/s\n",
}


@pytest.mark.parametrize("name", sorted({path.name for path in EXAMPLES.glob("*.py")} - {"service.py"}))
def test_example(models, name):
    models.script(**CAR_SCRIPT, revise=revision() | {"assumptions": ["The acceleration is constant."]})

    done = subprocess.run([sys.executable, EXAMPLES / name], capture_output=True, text=True, timeout=120)

    assert (done.stdout, done.stderr) == (PRINTED[name], "")


def test_the_service_pauses_in_one_request_and_resumes_in_another(models, warm_sandbox):
    models.script(**CAR_SCRIPT)

    with TestClient(runpy.run_path(str(EXAMPLES / "service.py"))["app"]) as http:
        paused = http.post("/solve", json={"problem": CAR, "approve": True}).json()
        done = http.post(f"/runs/{paused['run_id']}", json={"action": "approve"}).json()
        again = http.post(f"/runs/{paused['run_id']}", json={"action": "approve"})

    assert (paused["status"], done["status"], again.status_code) == ("paused", "confirmed", 400)
