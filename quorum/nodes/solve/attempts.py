"""File and describe attempts."""

from quorum.nodes.values import show
from quorum.schemas.solve import Attempt, Route

ROUTE_NAMES: dict[Route, str] = {
    "program": "a program run in the sandbox",
    "formulas": "formulas worked by the core",
    "laws": "a chain of laws found by the core",
    "swarm": "a plan voted on step by step",
    "narration": "working in words, recalculated by the core",
}


def filed(attempt: Attempt, round_: int) -> dict[str, Attempt]:
    return {f"{round_}:{attempt.route}": attempt.model_copy(update={"round": round_})}


def summary(attempt: Attempt) -> str:
    if not attempt.answers:
        return f"no answer. {attempt.refusal or attempt.error}"
    return ", ".join("in words" if answer.kind == "words" else show(answer) for answer in attempt.answers)
