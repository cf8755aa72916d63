"""The symbols in which a plan is shown."""

from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.naming import Symbols, power_named
from quorum.core.expressions.tree import Name, is_call
from quorum.core.plans.compute import read_relation, tree_of
from quorum.schemas.plan import Plan


def symbols_of(plan: Plan | None) -> Symbols:
    """The textbook symbols of a plan's names."""
    plan = plan or Plan()
    meanings = {
        step.output: step.goal + (" (derivative)" if (step.formula or "").startswith("diff(") else "")
        for step in plan.steps
    }
    meanings |= {each.name: each.meaning or meanings.get(each.name, "") for each in plan.unknowns}
    meanings |= {each.name: each.meaning for each in plan.knowns}
    last = meanings.keys() - {name for step in plan.steps for name in step.inputs}
    powers = {name: power for name in last if (power := power_named(name, meanings[name]))}
    return Symbols(meanings, _solved(plan) | powers)


def _solved(plan: Plan) -> dict[str, str]:
    """The letter that each last step solves for, where no other step solves for it or has it as its name."""
    letters = {}
    for step in plan.steps:
        with suppress(CoreError):
            task = tree_of(read_relation(step.formula or "", step.output))
            if is_call(task, "solve", "dsolve", "roots") and isinstance(task.args[1], Name):
                letters[step.output] = task.args[1].name
    used = {name for step in plan.steps for name in step.inputs}
    taken = [*letters.values(), *(step.output for step in plan.steps if step.kind != "extract")]
    taken += [known.name for known in plan.knowns if known.value is not None]
    return {name: letter for name, letter in letters.items() if name not in used and taken.count(letter) == 1}
