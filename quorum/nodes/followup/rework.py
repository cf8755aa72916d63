"""Work a solution's plan out again with other givens, and no model."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.naming import symbol_for
from quorum.core.expressions.quantity import Quantity, format_quantity, read_quantity
from quorum.core.judging.standards import same_float
from quorum.core.plans.givens import quantity_of
from quorum.core.plans.notation import read_step
from quorum.core.plans.plausibility import impossibility
from quorum.core.plans.signatures import variables_in
from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.units import read_unit, si_unit
from quorum.errors import InputError
from quorum.nodes.followup.lines import FULL_FIGURES, described_as
from quorum.nodes.quantities import all_held, as_number
from quorum.nodes.solve.agreement import same_answers
from quorum.nodes.solve.attempts import ASSUMPTIONS, filed
from quorum.nodes.solve.checks import not_established
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.presentation import in_asked_units, present_all
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.typed_values import typed_value
from quorum.schemas.followup import Given
from quorum.schemas.plan import Known, Plan
from quorum.schemas.solution import Answer, Check
from quorum.schemas.solve import Attempt, Run, SolveState, Verdict

_START_AFRESH = "Solve the problem afresh with the new values."
_METHOD_CONFIRMED = (
    "No second route has seen the new values, though two confirmed the method for the problem's own."
)
_METHOD_UNCONFIRMED = "No second route has seen the new values, and the first solution was not confirmed."
_NOW_WITH = "\n\nNow with "


def givens_of(state: SolveState) -> list[Given]:
    """Those that `reworked` can change."""
    attempts = _reworkable(state)
    plan = (attempts[0].plan if attempts else None) or Plan()
    symbols = symbols_of(plan)
    return [
        Given(name=k.name, symbol=symbols[k.name].text, meaning=k.meaning, value=k.value or "", unit=k.unit)
        for k in plan.knowns
        if _is_changeable(k, plan)
    ]


def _is_changeable(known: Known, plan: Plan) -> bool:
    """A number is, and so is a symbol that is no variable of calculus. A vector or a matrix is not."""
    if known.value is None:
        return not any(
            known.name in variables_in(read_step(step.formula)) for step in plan.steps if step.formula
        )
    with suppress(CoreError):
        return bool(quantity_of(known))
    return False


def answers_of(attempt: Attempt, facts: Facts) -> list[Answer]:
    meanings = {each.name: each.meaning for each in (attempt.plan or Plan()).unknowns}
    return present_all(in_asked_units(attempt.answers, facts, attempt.plan), facts, [], meanings)


def reworked(state: SolveState, changes: Mapping[str, str], facts: Facts, run: Run) -> SolveState:
    """The state of a new run, which has only to finish. Raises `InputError` if the changes cannot be made."""
    first, names = _chosen(state, list(changes))
    assert first.plan is not None
    # Words that answered a part were written for the old values.
    plan = first.plan.model_copy(update={"worded_answers": []})
    if not same_answers(evaluate_plan("formulas", plan, facts).answers, first.answers):
        raise InputError(f"This solution's formulas alone do not give its answer. {_START_AFRESH}")
    typed = dict(zip(names, changes.values(), strict=True))
    symbols = symbols_of(plan)
    changed = {
        known.name: _changed(known, typed[known.name], plan, facts)
        for known in plan.knowns
        if known.name in typed
    }
    knowns = [changed.get(known.name, known) for known in plan.knowns]
    plan = plan.model_copy(update={"knowns": knowns, "decided": list(dict.fromkeys(plan.decided + names))})
    attempt = evaluate_plan("formulas", plan, facts)
    told = ", ".join(f"{symbols[name].text} = {_text(known)}" for name, known in changed.items())
    attempts = filed(attempt, 0)
    verdict = _verdict(state, first, attempt, facts).model_copy(update={"attempt": next(iter(attempts))})
    problem = f"{state.problem}{_NOW_WITH}{told}."
    return SolveState(problem=problem, run=run, attempts=attempts, verdict=verdict)


def _reworkable(state: SolveState) -> list[Attempt]:
    """The attempts that reach the answer shown by formulas alone. Those that know their units come first."""
    shown = state.attempts.get(state.verdict.attempt or "") if state.verdict else None
    if shown is None or not shown.answers:
        return []
    found = [
        each
        for each in [shown, *(other for other in state.attempts.values() if other is not shown)]
        if each.plan
        and each.plan.knowns
        and all(step.formula or step.kind in ("extract", "convert") for step in each.plan.steps)
        and (each is shown or same_answers(each.answers, shown.answers))
    ]
    return sorted(found, key=lambda each: bool(each.plan and each.plan.is_bare))


def _chosen(state: SolveState, typed: Sequence[str]) -> tuple[Attempt, list[str]]:
    """The first attempt that has all these givens, and its names for them."""
    attempts = _reworkable(state)
    if not attempts:
        how = "was worked out exactly" if state.tier == "exact" else "was not reached by formulas alone"
        raise InputError(f"This answer {how}, so it has no named givens to change. {_START_AFRESH}")
    misses = []
    for attempt in attempts:
        names = [_name_of(each, attempt.plan or Plan()) for each in typed]
        if None in names:
            misses.append(typed[names.index(None)])
        elif len(set(names)) < len(names):
            raise InputError("One given was set twice.")
        else:
            return attempt, [name for name in names if name]
    plan = attempts[0].plan or Plan()
    if len(meant := _names_of(misses[0], plan)) > 1:
        matches = [each for each in plan.knowns if each.name in meant]
        listed = " or ".join(f"{each.name} ({each.meaning or _text(each)})" for each in matches)
        raise InputError(f"{misses[0][:40]!r} may be {listed}. Give the name of the one you mean.")
    raise InputError(f"There is no given {misses[0][:40]!r}. {_listed(plan)}")


def _name_of(typed: str, plan: Plan) -> str | None:
    meant = _names_of(typed, plan)
    return meant[0] if len(meant) == 1 else None


def _names_of(typed: str, plan: Plan) -> list[str]:
    """The givens that fit by name or symbol, or else by the symbol's letter or what they mean."""
    typed, symbols, givens = typed.strip(), symbols_of(plan), [known.name for known in plan.knowns]
    if name := symbols.name_of(typed):
        return [name] if name in givens else []
    meant = [name for name in givens if symbols[name].stem == symbol_for(typed).text]
    meant = meant or [each.name for each in plan.knowns if each.meaning.lower() == typed.lower()]
    return meant or described_as(typed, [(each.name, each.meaning) for each in plan.knowns])


def _listed(plan: Plan) -> str:
    symbols = symbols_of(plan)
    givens = []
    for known in plan.knowns:
        value = f" = {_text(known)}" if known.value else ""
        meaning = "" if known.meaning in ("", known.name) else f" ({known.meaning})"
        givens.append(symbols[known.name].text + value + meaning)
    return f"The givens are {'; '.join(givens)}."


def _text(known: Known) -> str:
    try:
        return format_quantity(quantity_of(known), FULL_FIGURES)
    except CoreError:  # a vector or a matrix
        return f"{known.value} {known.unit}".rstrip()


def _changed(known: Known, typed: str, plan: Plan, facts: Facts) -> Known:
    symbol = symbols_of(plan)[known.name].text
    if not _is_changeable(known, plan):
        raise InputError(f"{symbol} is not a single number that can be changed. {_START_AFRESH}")
    try:
        unit = quantity_of(known).unit if known.value else read_unit(known.unit)
        if plan.is_bare:
            value = _as_bare(known, read_quantity(typed), facts.mentions)
        else:
            value = typed_value(typed, known, unit)
        number = f"{as_number(value):.15g}"
    except CoreError as error:
        raise InputError(f"{symbol} cannot be {typed.strip()[:60]!r}: {error} {_listed(plan)}") from None
    if reason := impossibility(value, f"{known.name} {known.meaning}"):
        raise InputError(f"{symbol} cannot be {format_quantity(value, FULL_FIGURES)}: {reason}.")
    return known.model_copy(update={"value": number, "unit": value.unit.text, "source": "person"})


def _as_bare(known: Known, value: Quantity, mentions: Sequence[Mention]) -> Quantity:
    """Working in bare numbers has no units, so the problem's text must tell which one a given is in."""
    old = abs(quantity_of(known).si)
    stated = [each.quantity for each in mentions]
    units = [each.unit for each in stated if same_float(abs(float(each.magnitude)), old)]
    units = units or [si_unit(each.dimension) for each in stated if same_float(abs(each.si), old)]
    if len(units) > 1 and known.source != "person":
        raise InputError(
            f"The problem has {_text(known)} more than once, and this working does not tell them apart. "
            + _START_AFRESH
        )
    if not value.unit.text:
        return value
    if len(units) != 1:
        raise InputError(f"This working is in bare numbers, so give {known.name} with no unit.")
    return Quantity(value.to(units[0]).magnitude)


def _verdict(state: SolveState, first: Attempt, attempt: Attempt, facts: Facts) -> Verdict:
    """It is never confirmed. Routes agreed on other values, and a method has limits that no formula shows."""
    plan = attempt.plan or Plan()
    if attempt.error:
        error = f"The plan has no answer with these values. {attempt.error} {not_established(plan)}"
        return Verdict(status="failed", error=error, steps=attempt.steps, final=True)
    before = state.solution
    assert before is not None
    was_confirmed = before.status == "confirmed" or _METHOD_CONFIRMED in before.doubts
    method = _METHOD_CONFIRMED if was_confirmed else _METHOD_UNCONFIRMED
    warnings = [*_turned(first, attempt), *_left_behind(first, attempt)]
    checks = [*attempt.checks, *(Check(name="conditions", passed=False, detail=each) for each in warnings)]
    doubts = [check.detail for check in checks if check.passed is False]
    doubts += [check.detail for check in checks if check.name == ASSUMPTIONS]
    return Verdict(
        status="unconfirmed",
        answers=answers_of(attempt, facts),
        steps=attempt.steps,
        checks=[*checks, Check(name="second route", passed=None, detail=method)],
        doubts=[*doubts, method],
        final=True,
    )


def _turned(first: Attempt, attempt: Attempt) -> Iterator[str]:
    """A result that changes sign often means another situation: a block that does not slide, say."""
    assert attempt.plan is not None
    old, new, symbols = all_held(first.variables), all_held(attempt.variables), symbols_of(attempt.plan)
    for step in attempt.plan.steps:
        was, now = old.get(step.output), new.get(step.output)
        if not (isinstance(was, Quantity) and isinstance(now, Quantity)):
            continue
        if step.kind == "calculate" and was.magnitude * now.magnitude < 0:
            yield (
                f"{symbols[step.output].text} has changed sign, so what the plan assumes may no longer hold."
            )
            return


def _left_behind(first: Attempt, attempt: Attempt) -> Iterator[str]:
    """A pure number that was also written into a formula has not changed there."""
    assert first.plan is not None and attempt.plan is not None
    formulas = " ; ".join(step.formula or "" for step in first.plan.steps if not step.law)
    written = [float(each.value) for each in find_quantities(re.sub(r"\*\*", "^", formulas))]
    for old, new in zip(first.plan.knowns, attempt.plan.knowns, strict=True):
        if (
            old.value
            and old != new
            and not old.unit
            and any(same_float(quantity_of(old).si, n) for n in written)
        ):
            yield f"A formula still holds the number {_text(old)}, which may be the old {old.name}."
