"""Hold plans against the library of laws, and test the conditions that need no model."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from quorum.core.algebra.formula import read_equation
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_number, format_quantity
from quorum.core.laws import (
    Labelled,
    Law,
    Match,
    Trap,
    Written,
    all_laws,
    match_steps,
    out_of_range,
    retrieve,
)
from quorum.core.laws.retrieval import words_of
from quorum.core.plans.givens import origin
from quorum.core.units import Dimension, read_unit
from quorum.nodes.quantities import all_held
from quorum.nodes.solve.facts import Facts
from quorum.schemas.plan import Finding, Plan, Step
from quorum.schemas.solution import Check
from quorum.schemas.values import Variable

LAWS = "laws"
"""The name of the check, and the kind of the findings."""
_WELL_LABELLED = 0.6


@dataclass(frozen=True)
class Use:
    """A step that applies a law, for a model to hold against the problem."""

    step: str
    match: Match
    traps: Mapping[Trap, str]
    """Those that can matter here, each with what the step does that would spring it."""


def laws_in_view(plans: Sequence[Plan]) -> list[str]:
    """The ids of the laws that fit the principles that these plans name, and their quantities."""
    dimensions: set[Dimension] = set()
    for step in (step for plan in plans for step in plan.steps):
        with suppress(CoreError):  # critique reports it
            dimensions.add(read_unit(step.unit).dimension)
    return [law.id for law in retrieve(" ".join(plan.principle for plan in plans), dimensions)]


def laws_for(ids: Sequence[str]) -> tuple[Law, ...]:
    return tuple(law for each in ids for law in all_laws() if law.id == each)


def describe_laws(laws: Sequence[Law]) -> str:
    """For a prompt: each law with its symbols and conditions."""
    return "\n".join(
        f"{law.name}: {law.equation}, where "
        + ", ".join(f"{symbol.name} is {symbol.meaning}" for symbol in law.symbols)
        + f". Conditions: {law.conditions}"
        for law in laws
    )


def with_laws(plan: Plan, variables: Sequence[Variable], problem: str = "") -> tuple[Plan, list[Check]]:
    """The plan with each known law marked, and the check that none is misquoted or out of its range."""
    labelled = _labelled(plan, variables)
    matches = _matches(plan, labelled, problem)
    named = {output: found[0].law for output, found in matches.items() if found[0].is_named}
    steps = [
        step.model_copy(update={"law": named[step.output].id if step.output in named else None})
        for step in plan.steps
    ]
    checks = failed(list(_findings(plan, matches, labelled, problem)))
    if named and not checks:
        names = "; ".join(dict.fromkeys(law.name for law in named.values()))
        checks = [Check(name=LAWS, passed=True, detail=f"Found in Quorum's library of laws: {names}.")]
    return plan.model_copy(update={"steps": steps}), checks


def likeliest_laws(plan: Plan, variables: Sequence[Variable], problem: str) -> dict[str, Match]:
    """For each step that is one law, that law: if its words name it, or its labels single it out."""
    labelled, likeliest = _labelled(plan, variables), {}

    def share(found: Match) -> float:
        """Of the law's words for its symbols, those that the labels use."""
        pairs = [
            (words_of(each.meaning), words_of(labelled[name].meaning)) for each, name in found.names.items()
        ]
        return sum(len(own & said) / max(len(own), 1) for own, said in pairs) / len(pairs)

    for output, found in _matches(plan, labelled, problem).items():
        able = [each for each in found if each.is_exact and not each.is_denied and not each.form.inner]
        able = [
            each for each in able if len(each.form.dimensions) > 1 and {*each.names.values()} <= {*labelled}
        ]
        if found[0].is_named:
            likeliest[output] = found[0]
        elif able and found[0].is_exact:
            best = max(able, key=share)
            rivals = [each for each in able if each.law is not best.law and share(each) == share(best)]
            if share(best) >= _WELL_LABELLED and not rivals:
                likeliest[output] = best
    return likeliest


def failed(findings: Sequence[Finding]) -> list[Check]:
    detail = " ".join(dict.fromkeys(each.message for each in findings))
    return [Check(name=LAWS, passed=False, detail=detail)] if findings else []


def examine(plan: Plan, variables: Sequence[Variable], facts: Facts) -> tuple[list[Finding], list[Use]]:
    """What code finds wrong with the plan's laws, and the uses of them that are left for a model to read."""
    labelled = _labelled(plan, variables)
    matches = _matches(plan, labelled, facts.problem)
    uses = [
        Use(output, found[0], dict(_traps(plan, found, labelled, facts)))
        for output, found in matches.items()
        # Where nothing is said of a step or its variables, there is no telling which law it is meant as.
        if output not in plan.decided and (found[0].named or found[0].fit or _is_described(found[0], plan))
    ]
    return list(_findings(plan, matches, labelled, facts.problem)), uses


def lawless(plan: Plan, uses: Sequence[Use]) -> list[Step]:
    """The steps with arithmetic in them that no person wrote, and that are no law which their words name."""
    settled = {*plan.decided, *(use.step for use in uses if use.match.is_named)}
    return [
        step
        for step in plan.steps
        if step.output not in settled and step.kind != "convert" and re.search(r"[-+*/^]", step.formula or "")
    ]


def has_unmatched_step(plan: Plan, variables: Sequence[Variable], problem: str) -> bool:
    """Whether a step with arithmetic in it has not even the form of a law."""
    matches = _matches(plan, _labelled(plan, variables), problem)
    return any(step.output not in matches for step in lawless(plan, ()))


def departure(step: str, found: Match) -> str:
    """How a step's equation differs from the law that it is meant as."""
    size = format_number(found.factor, 3)
    how = "in sign" if size == "-1" else f"by a factor of {size}"
    where = f", at {found.term}," if found.term else ""
    laws = " with ".join(f"{read_equation(law.equation).pretty()} ({law.name})" for law in found.form.laws)
    return f"The equation for {step} differs {how}{where} from the law {laws}."


def _findings(
    plan: Plan, matches: Mapping[str, Sequence[Match]], labelled: Mapping[str, Labelled], problem: str
) -> Iterator[Finding]:
    for step in plan.steps:
        for found in matches.get(step.output, ())[:1]:
            if found.is_slip and step.output not in plan.decided:
                yield Finding(step=step.output, kind=LAWS, message=departure(step.output, found))
            elif found.is_exact and not found.is_denied:
                for need in out_of_range(found, labelled, problem):
                    message = f"The equation for {step.output} is outside its range: {need}."
                    yield Finding(step=step.output, kind=LAWS, message=message)


def _traps(
    plan: Plan, matches: Sequence[Match], labelled: Mapping[str, Labelled], facts: Facts
) -> Iterator[tuple[Trap, str]]:
    """Those of any law that the step may as well be."""
    said = " ".join([*(each.meaning for each in labelled.values()), *labelled])
    stated = {
        known.name
        for known in plan.knowns
        if known.name in labelled and not labelled[known.name].is_symbol and labelled[known.name].value.si > 0
        if origin(known, facts.mentions) == "stated"
    }
    for found in (each for each in matches if each.is_exact and each.fit >= matches[0].fit):
        names = {symbol.name: name for symbol, name in found.names.items()}
        traps = [(law, *each) for law in found.form.laws for each in law.traps]
        for law, symbol, trap in traps:
            is_allowed_for = trap.unless_plan_has and re.search(trap.unless_plan_has, said, re.IGNORECASE)
            if is_allowed_for or not re.search(trap.if_problem_has, facts.problem, re.IGNORECASE):
                continue
            if not symbol:
                yield trap, f"use {read_equation(law.equation).pretty()}"
            elif (name := names.get(f"{symbol}_inner", names.get(symbol, ""))) in stated:
                yield trap, f"take {name} = {format_quantity(labelled[name].value, 6)} as stated"


def _is_described(found: Match, plan: Plan) -> bool:
    names = set(found.names.values())
    return any(words_of(step.goal) - words_of(step.output) for step in plan.steps if step.output in names)


def _matches(plan: Plan, labelled: Mapping[str, Labelled], problem: str) -> dict[str, list[Match]]:
    """An equation in bare numbers is arithmetic, unless its author names a law for it."""
    has_units = {name for name, each in labelled.items() if each.value.unit.text}
    by_step = any(step.principle for step in plan.steps)
    written = []
    for step in plan.steps:
        if step.kind in ("calculate", "derive") and step.formula and not plan.is_bare:
            with suppress(CoreError):  # an operation, such as solving a system, is no law
                text = step.formula if "=" in step.formula else f"{step.output} = {step.formula}"
                equation = read_equation(text)
                if step.principle or equation.names & has_units:
                    principle = step.principle if by_step else plan.principle
                    written.append(Written(step.output, equation, principle, step.goal))
    return match_steps(written, labelled, problem)


def _labelled(plan: Plan, variables: Sequence[Variable]) -> dict[str, Labelled]:
    """A variable that has no number, or none yet, is a symbol with the unit of its step."""
    values = all_held(variables)
    asked = {each.name: each.meaning for each in plan.unknowns}
    labelled = {}
    for step in plan.steps:
        meaning = f"{step.goal or asked.get(step.output, '')} {step.output}"
        with suppress(CoreError):
            if isinstance(value := values.get(step.output), Quantity):
                labelled[step.output] = Labelled(value, meaning)
            else:
                labelled[step.output] = Labelled(Quantity(1.0, read_unit(step.unit)), meaning, is_symbol=True)
    return labelled
