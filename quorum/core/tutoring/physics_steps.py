"""The steps that physics adds to a calculation: what is known, the law, the units, and a check for sense."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity
from quorum.core.judging.standards import same_float
from quorum.core.tutoring.amounts import in_figures, shown, unrounded, wording
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Step
from quorum.core.tutoring.recipes import Line
from quorum.core.tutoring.worked import Worked, listed
from quorum.core.units import Unit

_NUDGE = Fraction(11, 10)
_IN_FULL = 10
"""Significant figures that keep a given as it was written."""


def known_step(worked: Worked) -> Step:
    facts, others = [], []
    for line in worked.recipe.givens:
        name, value = worked.called(line.name), shown(worked.values[line.name], _IN_FULL)
        if name:
            facts.append(f"{name} is {value}")
        elif worked.values[line.name].unit.parts:
            others.append(value)
    clauses = (facts and f"we know that {listed(facts)}", others and f"we are given {listed(others)}")
    sought = worked.called(worked.recipe.answers[-1]) or "the answer"
    return Step(
        "What do we know from the problem, and in which units?",
        hint="Go through it a line at a time, and write down each quantity with its unit.",
        found=", and ".join(each for each in clauses if each),
        kind="known",
        why=f"Listing what we know shows which law can take us to {sought}.",
    )


def law_step(worked: Worked, line: Line) -> Step:
    sought, known = worked.called(line.name) or "what we need", worked.sources(line) or "what we know"
    law = wording(line.law, worked.task, is_name=True)
    is_title = re.search(r"(?i)\b(?:laws?|principle|theorem|equations?|rule|conservation)\b|'s?\s", law)
    named = law if is_title else law[:1].lower() + law[1:]
    if not line.rule:
        found = f"we use {law}" if "'" in law else f"we use the {law[0].lower()}{law[1:]}"
    elif is_title or not law or line.rule.count("=") > 1:
        found = f"we use {line.rule} ({law})" if law else f"we use {line.rule}"
    else:
        found = f"the formula for {named} is {line.rule}"
    if line.zero:
        found += f", and here {line.zero} = 0"
    if law and gives_away(f"{found}.", worked.task):
        found = f"we use {named}"
    is_news = law and named not in f"{sought} {known}"
    return Step(
        f"Which law or formula links {sought} to {known}?",
        line.rule if line.rule.count("=") == 1 else "",
        hint=f"Think about {named}." if is_news else "Think of a formula that has all of them in it.",
        found=found,
        kind="law",
        why=f"We have {known}, and the right formula turns that into {sought}.",
        law=law,
        formula=line.rule,
    )


def conversion_step(before: Quantity, after: Quantity) -> Step:
    given = shown(before, _IN_FULL)
    why = f"The calculation only works if its units fit together, and {given} does not fit yet."
    if before.unit.is_percent:
        why = f"To calculate with {given}, we need it as a plain number."
    step = Step(
        f"What is {given} in {after.unit.pretty}?" if after.unit.parts else f"What is {given} as a decimal?",
        hint=_conversion_hint(before.unit, after.unit),
        kind="convert",
        why=why,
    )
    step = expecting(step, after)
    return replace(step, found=f"{given} {'≈' if step.computed else '='} {step.answer}")


def _conversion_hint(old: Unit, new: Unit) -> str:
    if old.is_percent:
        return "Per cent means out of a hundred."
    if old.offset or new.offset:
        return "The zero of one temperature scale is not the zero of the other."
    big, small = (old, new) if old.factor > new.factor else (new, old)
    if not (big.parts and small.parts):
        return ""
    return f"Each {big.pretty} is {shown(Quantity(big.factor / small.factor, small))}."


def expecting(step: Step, value: Quantity, figures: int = 4) -> Step:
    answer = shown(value, figures)
    is_exact = answer == shown(value, 12) or Fraction(in_figures(value, figures)) == Fraction(
        unrounded(value)
    )
    computed = "" if is_exact else f"{unrounded(value)} {value.unit.text}".strip()
    return replace(step, answer=answer, unit=value.unit.pretty, computed=computed)


def sense_step(worked: Worked, unit: str) -> Step:
    """`unit` is the one that the answer comes out in."""
    answer = worked.recipe.answers[-1]
    name = worked.called(answer) or "the answer"
    facts = (
        f"{name} comes out in {unit}, as it should" if unit else "",
        next(_trends(worked, answer, name), ""),
    )
    return Step(
        "Does your answer make sense, in its unit and in its size?",
        hint="Compare its size with something that you know from everyday life.",
        found=", and ".join(filter(None, facts)),
        kind="sense",
        why="A slip with a unit or a formula usually gives an answer that is far too big or too small.",
    )


def _trends(worked: Worked, answer: str, name: str) -> Iterator[str]:
    """How a positive answer moves when a given is a little bigger."""
    before = worked.values[answer].magnitude
    for line in worked.recipe.givens if worked.recipe.is_explicit and before > 0 else ():
        if (given := worked.called(line.name)) and Fraction(line.value) in worked.task.numbers:
            with suppress(CoreError):
                after = worked.recipe.worked({line.name: Fraction(line.value) * _NUDGE})[answer].magnitude
                if Fraction(line.value) > 0 and not same_float(float(after), float(before)):
                    way = "bigger" if after > before else "smaller"
                    yield f"if {given} were a little bigger, {name} would be {way}"
