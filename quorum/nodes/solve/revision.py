"""Take into a plan the changes that its findings allow, and record what changed."""

from collections.abc import Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.naming import Symbols
from quorum.core.plans.notation import read_step
from quorum.core.plans.order import needed_for
from quorum.core.text.readable import readable
from quorum.core.units import read_unit
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.plan import Finding, Known, Plan, Revision, Step


def merge(plan: Plan, changes: Plan, findings: Sequence[Finding]) -> Plan:
    """Take the changes to flagged names, and the new names. A finding on the whole plan admits them all.

    What a person decided is never changed, brought back or left unused.
    """
    flagged = _open_to_change(plan, findings)
    old = {step.output: step for step in plan.steps}

    def allowed(name: str) -> bool:
        return name not in plan.decided and (flagged is None or name in flagged or name not in old)

    knowns = [known for known in changes.knowns if allowed(known.name)]
    steps = [
        _keeping_unit(step, old.get(step.output))
        for step in changes.steps
        if step.kind != "extract" and allowed(step.output)
    ]
    replaced = {known.name for known in knowns} | {step.output for step in steps}
    unknowns_open = flagged is None or any(unknown.name in flagged for unknown in plan.unknowns)
    update = {
        "principle": "; ".join(filter(None, [plan.principle, changes.principle])),
        "assumptions": changes.assumptions or plan.assumptions,
        "knowns": [known for known in plan.knowns if known.name not in replaced] + knowns,
        "unknowns": changes.unknowns if changes.unknowns and unknowns_open else plan.unknowns,
        "cases": changes.cases or plan.cases,
        "steps": [step for step in plan.steps if step.output not in replaced] + steps,
    }
    return keeping_decisions(plan, assemble(plan.model_copy(update=update))) or plan


def keeping_decisions(before: Plan, after: Plan) -> Plan | None:
    """The new plan with what a person decided in the old one. None if it would no longer use all of that."""
    if not before.decided:
        return after
    knowns = [each for each in after.knowns if each.name not in before.decided]
    knowns += [each for each in before.knowns if each.name in before.decided]
    steps = [each for each in after.steps if each.output not in before.decided]
    steps += [each for each in before.steps if each.output in before.decided]
    kept = assemble(after.model_copy(update={"knowns": knowns, "steps": steps, "decided": before.decided}))
    return kept if _decisions_in_use(before) <= _decisions_in_use(kept) else None


def _decisions_in_use(plan: Plan) -> set[str]:
    return needed_for((unknown.name for unknown in plan.unknowns), plan.steps).intersection(plan.decided)


def _open_to_change(plan: Plan, findings: Sequence[Finding]) -> set[str] | None:
    """The flagged names, or None if the whole plan is. A bad known also opens the steps that use it."""
    if any(finding.step is None for finding in findings):
        return None
    flagged = {finding.step for finding in findings if finding.step}
    knowns = {known.name for known in plan.knowns}
    users = {step.output for step in plan.steps if flagged & knowns & set(step.inputs)}
    # A formula that does not balance may be right, and the unit of one of its knowns wrong.
    unbalanced = {finding.step for finding in findings if finding.kind == "dimensions"}
    suspects = {name for step in plan.steps if step.output in unbalanced for name in step.inputs} & knowns
    return flagged | users | suspects


def _keeping_unit(step: Step, old: Step | None) -> Step:
    """Later steps expect the old unit, unless its dimension was the mistake."""
    with suppress(CoreError):
        if old and old.unit != step.unit:
            before, after = read_unit(old.unit), read_unit(step.unit)
            same_kind = before.dimension == after.dimension and before.is_angle == after.is_angle
            if same_kind and before.offset == after.offset:
                return step.model_copy(update={"unit": old.unit})
    return step


def revision_of(before: Plan, after: Plan, findings: Sequence[Finding]) -> Revision:
    old, new = (
        {step.output: step for step in plan.steps} | {known.name: known for known in plan.knowns}
        for plan in (before, after)
    )
    changed = [name for name in new | old if old.get(name) != new.get(name)]
    was = {name: _definition(old[name], symbols_of(before)) for name in changed if name in old}
    return Revision(findings=list(findings), changed=changed, was=was)


def _definition(part: Step | Known, symbols: Symbols) -> str:
    """As a person reads it."""
    if isinstance(part, Known):
        return readable(f"{part.value or 'a symbol'} {part.unit}".rstrip())
    with suppress(CoreError):
        return symbols.text(read_step(part.formula or ""))
    return part.formula or symbols.in_prose(part.goal)
