"""Run the real solve graph and sandbox on a model that answers from a script."""

import json
import os
import re
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass
from unittest.mock import patch

from langchain_core.messages import AIMessage
from langgraph.config import get_config

from quorum import Quorum
from quorum.tools.models.connections import Connections
from quorum.tools.models.prompt import Prompt

SECOND_PLAN = "plan (second route)"
_STAGES = {
    "RouteReply": "route",
    "PlanDraft": "plan",
    "AuditReply": "critique",
    "RevisionDraft": "revise",
    "ProgramReply": "program",
    "StepProgram": "voter",
}
"""By the schema of the reply. Any other stage is named after its schema."""

NO_OBJECTION = {
    "critique": {"findings": []},
    "ConditionsReply": {"breaches": [], "slips": []},
    "revise": {"solvable": "yes", "reason": "", "assumptions": [], "knowns": [], "steps": [], "unknowns": []},
}
"""What a model says that sees nothing wrong, so that only code can find a slip."""


@dataclass(frozen=True)
class Request:
    stage: str
    step: str | None
    """The output that a voter is asked for."""
    prompt: Prompt


def request_of(prompt):
    schema = prompt.schema.__name__ if prompt.schema else "text"
    stage = _STAGES.get(schema, schema)
    if stage == "plan" and get_config()["metadata"]["langgraph_node"] != "plan":
        stage = SECOND_PLAN
    step = re.search(r"Its output, (\w+),", prompt.user) if stage == "voter" else None
    return Request(stage, step and step[1], prompt)


class Scripted:
    def __init__(self, quorum):
        self.quorum = quorum
        self.script = None
        self.requests = []
        self.unanswered = []

    async def solve(self, problem, script, tier=None):
        """`script` takes a `Request`. It returns the reply, or None if it has none, which loses that call."""
        self.script, self.requests, self.unanswered = script, [], []
        return await self.quorum.solve(problem, tier=tier)

    async def send(self, _model, prompt, *_listeners):
        request = request_of(prompt)
        self.requests.append(request)
        reply = self.script(request)
        if reply is None:
            self.unanswered.append(request)
            return AIMessage("")
        return AIMessage(reply if isinstance(reply, str) else json.dumps(reply))


@asynccontextmanager
async def scripted():
    """One client and one warm sandbox. Nothing is sent anywhere, and no run is kept."""

    async def no_connection(*_):
        pass

    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, QUORUM_HOME=home):
        settings = {"model": "compatible:scripted", "base_url": "http://127.0.0.1/v1", "profile": "large"}
        async with Quorum(sandbox="local", prices={"scripted": (0, 0)}, **settings) as quorum:
            model = Scripted(quorum)
            with patch.multiple(Connections, send=model.send, open=no_connection):
                yield model


def show_result(solution):
    for passed, detail in solution.checklist():
        print(f"    {'?' if passed is None else 'ok' if passed else 'FAILED'}: {detail}")
    for line in filter(None, [solution.reading, solution.error, *solution.others]):
        print(f"    {line}")
