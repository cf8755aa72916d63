import importlib.util
import json
import subprocess
import sys

import pytest

from quorum import ConfigurationError, integrations
from tests.support.needs import absent

EVALUATION = r"""
import gc, json
gc.disable()  # collecting while it imports only takes time
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.solver import solver
from quorum.integrations.inspect_ai import quorum_scorer

@solver
def recorded():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("mockllm/model", state.metadata["reply"])
        return state
    return solve

cases = [
    ("9.81 m/s^2", r"It is $\boxed{9.8 \text{ m/s}^2}$."),
    (["1", "1/2"], r"<think>\boxed{3}</think>\boxed{0.5}"),
    ("4", r"Either 3 or \boxed{4}"),
    ("4", ""),
    ("", "4"),
]
samples = [Sample(input="Find it.", target=key, metadata={"reply": reply}) for key, reply in cases]
task = Task(dataset=samples, solver=recorded(), scorer=quorum_scorer(tolerance=0.01))
(log,) = eval(task, model="mockllm/model", display="none", log_dir="logs")
scores = [each.scores["quorum_scorer"] for each in log.samples]
accuracy = log.results.scores[0].metrics["accuracy"].value
print(json.dumps([[str(each.value) for each in scores], scores[2].explanation, accuracy]))
"""


def test_an_evaluation_is_scored(monkeypatch, tmp_path):
    """In a process of its own, since inspect_ai takes over logging and the event loop."""
    if not importlib.util.find_spec("inspect_ai"):
        absent("inspect_ai")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    done = subprocess.run([sys.executable, "-c", EVALUATION], capture_output=True, text=True, timeout=240)

    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [["C", "C", "I", "I", "nan"], "It also offers '3'.", 0.5]


def test_without_the_library_the_extra_is_named(monkeypatch):
    monkeypatch.setattr(integrations, "find_spec", lambda _: None)

    with pytest.raises(ConfigurationError, match=r'pip install "quorum-solver\[inspect\]"'):
        importlib.import_module("quorum.integrations.inspect_ai")
