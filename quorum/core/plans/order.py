"""The order in which a plan's steps can run."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from quorum.core.plans.shapes import StepLike

_Step = TypeVar("_Step", bound=StepLike)


def in_order(steps: Sequence[_Step]) -> tuple[list[_Step], list[_Step]]:
    """The steps with each after its inputs and otherwise as written, then those that wait on a cycle."""
    outputs = {step.output for step in steps}
    made: set[str] = set()
    ordered, waiting = [], list(steps)
    while ready := next((step for step in waiting if outputs.intersection(step.inputs) <= made), None):
        waiting.remove(ready)
        ordered.append(ready)
        made.add(ready.output)
    return ordered, waiting


def needed_for(names: Iterable[str], steps: Sequence[StepLike]) -> set[str]:
    """These names and every name that they depend on."""
    inputs = {step.output: step.inputs for step in steps}
    needed: set[str] = set()
    pending = list(names)
    while pending:
        if (name := pending.pop()) not in needed:
            needed.add(name)
            pending += inputs.get(name, ())
    return needed
