"""A plan as JSON for a person to edit."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quorum.errors import InputError
from quorum.tools.files.text import read_file

if TYPE_CHECKING:
    from quorum.schemas.plan import Plan

MOST_BYTES = 2_000_000


def plan_text(plan: "Plan") -> str:
    """Without what Quorum fills in again: extract steps, and the inputs that a formula shows."""
    steps = [
        step.model_copy(update={"inputs": []}) if step.formula else step
        for step in plan.steps
        if step.kind != "extract"
    ]
    fields = plan.model_copy(update={"steps": steps}).model_dump(
        exclude_defaults=True, exclude={"decided", "feedback"}
    )
    return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"


def read_plan(path: Path, encoding: str | None) -> dict[str, Any]:
    return parse_plan(read_file(path, MOST_BYTES, encoding), str(path))


def parse_plan(text: str, name: str) -> dict[str, Any]:
    """A plan, or the `--json` output of a run, which holds one."""
    try:
        document = json.loads(text.strip("\ufeff\0\x1a \r\n\t"))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{name} is not JSON: {error}.") from None
    if isinstance(document, dict) and "plan" in document:
        plan, review = document["plan"], document.get("review")
        if isinstance(review, dict) and review.get("plan", plan) != plan:
            raise InputError(f"{name} holds two plans that differ. Keep only the one to run.")
        document = plan
    if not isinstance(document, dict):
        raise InputError(f"{name} holds no plan. `quorum runs show RUN_ID --format plan` writes one to edit.")
    return document
