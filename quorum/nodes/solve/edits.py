"""Take a person's edit of a plan: work out what they changed, and what keeps it from being used."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from quorum.core.algebra.formula import Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import read_quantity
from quorum.core.plans.compute import read_relation
from quorum.core.plans.faults import MOST_STEPS, Fault, find_faults
from quorum.core.plans.notation import read_step
from quorum.core.units import read_unit, si_unit
from quorum.errors import InputError
from quorum.nodes.quantities import as_number
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.edit_faults import (
    angle_faults,
    answer_unit_faults,
    fault_at,
    name_faults,
    placed,
    value_faults,
    working_faults,
)
from quorum.nodes.solve.edit_products import product_faults, unit_faults, with_products, with_spelt_names
from quorum.nodes.solve.edit_temperatures import temperature_faults
from quorum.nodes.solve.temperatures import CHANGE, kind_of
from quorum.nodes.solve.typed_values import degree_hint, plainly, typed_value
from quorum.schemas.decision import EditFault
from quorum.schemas.plan import Known, LimitingCase, Plan, Step, Unknown

_BLOCKING = ("size", "unreadable", "duplicate_name", "undefined_name", "cycle", "dimensions")
"""The faults with which a plan cannot be worked out. Any other is an opinion, which a person may overrule."""
_MOST_FAULTS_TOLD = 5


@dataclass(frozen=True)
class Edit:
    plan: Plan
    """Ready to run, if there are no faults."""
    changed: list[str]
    """The names that differ from the plan shown."""
    faults: list[EditFault]
    renamed: dict[str, str]
    """From the old name to the new."""


class UnusableEdit(InputError):
    def __init__(self, faults: Sequence[EditFault]) -> None:
        told = " ".join(fault.message for fault in faults[:_MOST_FAULTS_TOLD])
        super().__init__(f"The edited plan fails the core's checks. {told}")
        self.faults = list(faults)


def usable_edit(shown: Plan, sent: Plan, problem: str) -> Edit:
    """Raises `UnusableEdit` if it has faults."""
    edit = read_edit(shown, sent, problem)
    if edit.faults:
        raise UnusableEdit(edit.faults)
    return edit


def read_edit(shown: Plan, sent: Plan, problem: str) -> Edit:
    """What was changed is found by comparing the plans. The sent one's own account of that is ignored."""
    if len(sent.knowns) + len(_worked(sent)) > MOST_STEPS:
        return Edit(
            sent, [], [EditFault(message=f"A plan may have at most {MOST_STEPS} givens and steps.")], {}
        )
    sent = _without_replaced(shown, sent)
    if faults := list(name_faults(sent)) or list(_taken_names(shown, sent)):
        return Edit(sent, [], faults, {})
    renamed = _renamings(shown, sent)
    before, after = with_names(shown, renamed), with_names(sent, renamed)
    old = _parts(before)
    knowns = [_known(known, old.get(known.name)) for known in after.knowns]
    names = {*old, *_parts(after)}
    steps = [_step(step, old.get(step.output), names) for step in _worked(after)]
    written = _parts(after.model_copy(update={"knowns": knowns, "steps": steps}))
    rewritten = [name for name, part in written.items() if not _is_same(part, old.get(name))]

    # With no unknowns, nothing is dropped as unneeded.
    plan = assemble(after.model_copy(update={"knowns": knowns, "steps": steps, "unknowns": []}))
    plan = _completed(plan, [name for name in rewritten if name not in old])
    plan = assemble(plan.model_copy(update={"unknowns": _unknowns(after.unknowns, plan, old)}))

    asked = {each.name for each in before.unknowns} ^ {each.name for each in plan.unknowns}
    deleted = [name for name in old if name not in written]
    units = {name: part.unit for name, part in old.items()} | {u.name: u.unit for u in before.unknowns}
    retyped = [u.name for u in plan.unknowns if u.unit != units.get(u.name) and u.name in written]
    chosen = [name for name in retyped if written[name].unit]  # or else the core worked it out
    changed = list(dict.fromkeys([*rewritten, *renamed.values(), *deleted, *sorted(asked), *chosen]))
    altered = {*before.decided} - {*before.only_renamed} | {*rewritten, *deleted, *asked, *chosen}
    decided = {
        "decided": before.decided + changed,
        "feedback": before.feedback,
        "decided_units": before.decided_units + chosen,
        "only_renamed": [name for name in before.decided + changed if name not in altered],
    }
    plan = plan.model_copy(update={key: list(dict.fromkeys(names)) for key, names in decided.items()})
    found = [each for each in find_faults(plan, problem) if each.kind in _BLOCKING]
    faults = list(product_faults(rewritten, plan, sent)) or list(unit_faults(rewritten, plan, sent))
    faults = faults or list(_given_faults(plan, old, sent, found))
    faults = faults or [placed(each, sent) for each in found] or list(answer_unit_faults(retyped, plan))
    faults = faults or list(_idle_faults(rewritten, plan, sent)) or list(value_faults(rewritten, plan, sent))
    if not faults and (faults := list(working_faults(plan, sent))):
        faults = list(angle_faults(rewritten, plan, sent)) or faults  # radians may be why it has no value
    faults = faults or list(temperature_faults(changed, plan, before, sent))
    return Edit(plan, changed, faults or list(angle_faults(rewritten, plan, sent)), renamed)


def _without_replaced(shown: Plan, sent: Plan) -> Plan:
    """A new given takes the place of the step of its name, unless that step was edited too."""
    old, givens = _parts(shown), {known.name for known in sent.knowns if known.value}
    # It becomes an extract step, which is ignored, so that a fault's index still counts the steps as sent.
    steps = [
        step.model_copy(update={"kind": "extract"})
        if step.output in givens and _is_same(step, old.get(step.output))
        else step
        for step in sent.steps
    ]
    return sent.model_copy(update={"steps": steps})


def _worked(plan: Plan) -> list[Step]:
    """Extract steps only repeat the knowns."""
    return [step for step in plan.steps if step.kind != "extract"]


def _parts(plan: Plan) -> dict[str, Known | Step]:
    return {**{known.name: known for known in plan.knowns}, **{step.output: step for step in _worked(plan)}}


def _is_same(part: Known | Step, old: Known | Step | None) -> bool:
    return old is not None and _definition(part) == _definition(old)


def _definition(part: Known | Step) -> tuple[object, ...]:
    """All that decides its value."""
    if isinstance(part, Known):
        return "known", (part.value or "").strip(), part.unit.strip()
    if formula := (part.formula or "").strip():
        with suppress(CoreError):
            return part.kind, read_step(formula), part.unit.strip(), part.condition
        return part.kind, formula, part.unit.strip(), part.condition
    return part.kind, sorted(part.inputs), part.goal, part.unit.strip()


def _renamings(shown: Plan, sent: Plan) -> dict[str, str]:
    """A part that has gone was renamed if just one new part is defined as it was, or else described so."""
    old, new = _parts(shown), _parts(sent)
    renamed: dict[str, str] = {}
    for trait in (_definition, _description):
        gone = {name: trait(old[name]) for name in old if name not in new and name not in renamed}
        come = {name: trait(new[name]) for name in new if name not in old and name not in renamed.values()}
        for name, its in gone.items():
            twins = [other for other, theirs in come.items() if theirs == its]
            if its and len(twins) == 1 and list(gone.values()).count(its) == 1:
                renamed[name] = twins[0]
    return renamed


def _taken_names(shown: Plan, sent: Plan) -> Iterator[EditFault]:
    """A name that passed from one part to another, as in a swap. A formula with it could mean either."""
    old = {name: _description(part) for name, part in _parts(shown).items()}
    new = {name: _description(part) for name, part in _parts(sent).items()}
    for name, its in new.items():
        moved = [other for other in old if old[other] == its != new.get(other)]
        if its and moved and old.get(name, its) != its:
            message = f"{moved[0]} cannot be renamed {name}, which named something else. Choose a new name."
            yield fault_at(sent, name, "name", message)


def _description(part: Known | Step) -> tuple[object, ...]:
    words = part.meaning if isinstance(part, Known) else part.goal
    return (type(part), words) if words else ()


def with_names(plan: Plan, names: dict[str, str]) -> Plan:
    def name(old: str) -> str:
        return names.get(old, old)

    def within(text: str) -> str:
        return re.sub(r"\w+", lambda word: name(word[0]), text)

    def step(old: Step) -> Step:
        texts = {"formula": old.formula and within(old.formula), "condition": within(old.condition)}
        return old.model_copy(update=texts | {"output": name(old.output), "inputs": [*map(name, old.inputs)]})

    return plan.model_copy(
        update={
            "knowns": [each.model_copy(update={"name": name(each.name)}) for each in plan.knowns],
            "unknowns": [each.model_copy(update={"name": name(each.name)}) for each in plan.unknowns],
            "steps": list(map(step, plan.steps)),
            "cases": [LimitingCase(**{key: within(text) for key, text in each}) for each in plan.cases],
            "decided": list(map(name, plan.decided)),
            "decided_units": list(map(name, plan.decided_units)),
            "only_renamed": list(map(name, plan.only_renamed)),
        }
    )


def _known(known: Known, old: Known | Step | None) -> Known:
    if isinstance(old, Known) and _is_same(known, old):
        return known.model_copy(update={"source": old.source})
    value, unit = plainly(known.value or "", known.unit) or None, known.unit.strip()
    with suppress(CoreError):  # it is reported with the other faults
        written = read_quantity(value or "")
        unit = written.unit.text if written.unit.offset or not unit else unit
        was = kind_of(old.name, old.meaning, read_unit(old.unit)) if isinstance(old, Known) else None
        if read_unit(unit).offset and was == CHANGE:
            unit = read_unit(unit).difference.text
        meant = typed_value(value or "", known, read_unit(unit))
        if meant.magnitude != written.magnitude or written.unit.text:
            value = f"{as_number(meant):.15g}"
    return known.model_copy(update={"value": value, "unit": unit, "source": "person"})


def _step(step: Step, old: Known | Step | None, names: set[str]) -> Step:
    if isinstance(old, Step) and _is_same(step, old):
        return old.model_copy(update={"goal": step.goal})
    if not (step.formula or "").strip():
        return step.model_copy(update={"law": None})
    # A formula shows what it uses, and a conversion that is given one becomes a calculation.
    kind = "calculate" if step.kind == "convert" else step.kind
    formula = with_products(with_spelt_names(step.formula or "", names), names)
    return step.model_copy(
        update={"kind": kind, "formula": formula, "inputs": [], "law": None, "principle": ""}
    )


def _completed(plan: Plan, added: Sequence[str]) -> Plan:
    """A new step's formula tells its unit, if none was given, and whether its result is an expression."""
    symbols = {known.name for known in plan.knowns if known.value is None and known.name not in added}
    is_algebra = any(step.kind == "derive" for step in plan.steps)
    done: dict[str, Step] = {}
    for step in plan.steps:
        if step.output in added and step.formula:
            with suppress(CoreError):  # it is reported with the other faults
                formula = read_relation(step.formula, step.output)
                if isinstance(formula, Formula) and not step.unit.strip() and not plan.is_bare:
                    dimensions = {name: read_unit(each.unit).dimension for name, each in done.items()}
                    step = step.model_copy(update={"unit": si_unit(formula.dimension(dimensions)).text})
        if is_algebra and symbols.intersection(step.inputs):
            symbols.add(step.output)
            step = step.model_copy(update={"kind": "derive"}) if step.output in added else step
        done[step.output] = step
    return plan.model_copy(update={"steps": list(done.values())})


def _unknowns(asked: Sequence[Unknown], plan: Plan, old: dict[str, Known | Step]) -> list[Unknown]:
    """A new step that nothing uses is an answer. So is the last one left where an answer's was deleted."""
    parts = _parts(plan)
    kept = [each for each in asked if each.name in parts]
    orphans = [each for each in asked if each.name not in parts]
    taken = {name for step in plan.steps for name in step.inputs} | {each.name for each in kept}
    loose = [step for step in _worked(plan) if step.output not in taken]
    ends = [step for step in loose if step.output not in old] or (loose if orphans else [])
    unknowns = []
    for each in asked:
        if each in kept:
            was, unit = old.get(each.name), parts[each.name].unit
            unknowns.append(each.model_copy(update={"unit": unit}) if was and was.unit != unit else each)
        elif ends:
            step = ends.pop(0)
            unknowns.append(Unknown(name=step.output, meaning=step.goal, unit=step.unit, part=each.part))
        elif each.name not in old:
            unknowns.append(each)  # no step ever made it, which is reported as a fault
    return unknowns + [Unknown(name=step.output, meaning=step.goal, unit=step.unit) for step in ends]


def _given_faults(
    plan: Plan, old: dict[str, Known | Step], sent: Plan, found: Sequence[Fault]
) -> Iterator[EditFault]:
    """Those that the core finds at a step, but whose cause is the change to a given that the step uses."""
    for known in plan.knowns:
        was = old.get(known.name)
        users = [step for step in plan.steps if known.name in step.inputs]
        if _is_same(known, was) or not found:
            continue
        try:
            unit = read_unit(known.unit)
        except CoreError as error:
            yield fault_at(sent, known.name, "unit", f"The unit of {known.name}: {error}")
            continue
        untouched = [step.output for step in users if _is_same(step, old.get(step.output))]
        unbalanced = [each for each in found if each.kind == "dimensions" and each.step in untouched]
        if known.value is None and any(step.kind != "derive" for step in users):
            yield fault_at(sent, known.name, "value", f"{known.name} needs a value.")
        elif unbalanced and was and was.unit != known.unit:
            message = f"{known.name} is now {unit.dimension.describe()}. {unbalanced[0].message}"
            yield fault_at(sent, known.name, "unit", degree_hint(unit, read_unit(was.unit)) or message)


def _idle_faults(rewritten: Sequence[str], plan: Plan, sent: Plan) -> Iterator[EditFault]:
    """A change that cannot reach the answer would be dropped without a word."""
    parts = _parts(plan)
    for name in rewritten:
        part = parts.get(name)
        if part is None:
            message = f"The answer does not depend on {name}. Use it in a formula, or remove it."
            yield fault_at(sent, name, "name", message)
        elif isinstance(part, Step) and not (part.formula or (part.goal and part.inputs)):
            yield fault_at(sent, name, "formula", f"{name} needs a formula.")
