"""A scorer for inspect_ai, which judges a reply as the rewards for training do."""

import asyncio
from typing import Any

from quorum.integrations import require
from quorum.integrations.rewards import is_readable, judge
from quorum.offline import read_options

require("inspect_ai", "inspect", "The scorer")

from inspect_ai.scorer import (  # noqa: E402
    CORRECT,
    INCORRECT,
    Score,
    Scorer,
    Target,
    accuracy,
    scorer,
    stderr,
)
from inspect_ai.solver import TaskState  # noqa: E402


@scorer(metrics=[accuracy(), stderr()])  # type: ignore[untyped-decorator]
def quorum_scorer(**options: Any) -> Scorer:
    """Correct if the reply gives one of the targets and no other answer. `options` are `quorum.compare`'s."""
    read_options(**options)

    async def score(state: TaskState, target: Target) -> Score:
        reply, problem = state.output.completion, state.input_text
        keys = [key for key in target.target if await asyncio.to_thread(is_readable, key)]
        if not keys:
            return Score.unscored(explanation="The sample has no target that can be read.")
        results = [await asyncio.to_thread(judge, key, reply, problem=problem, **options) for key in keys]
        best = next((each for each in results if each.status == "equivalent"), results[0])
        return Score(
            value=CORRECT if best.status == "equivalent" else INCORRECT,
            answer=best.given,
            explanation=best.explanation,
            metadata={"status": best.status},
        )

    return score
