"""Check lines of mathematics with a solution's values in hand."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from quorum.core.algebra.formula import Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.grammar import Dialect, read
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.judging.check import Verdict
from quorum.core.judging.standards import routes_agree
from quorum.core.prose.spans import sentences
from quorum.core.units import DIMENSIONLESS
from quorum.core.working import Finding, check_solution
from quorum.nodes.quantities import WORKING_FIGURES, all_held, by_core
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Solution

EQUALS = re.compile("(?<![<>!])[=≈]")
FULL_FIGURES = 12
_STEM = 7
"""The letters that "accelerates" shares with "acceleration", or enough of them."""
_LINKS = {"the", "a", "an", "of", "its", "find"}
UNBALANCED = Verdict("verified_false", "Its units do not balance.", "numeric")
_UNCHECKED = Verdict("cannot_verify", "", "none")


def values_of(solution: Solution) -> dict[str, Quantity]:
    """The givens and the results of the steps, by name."""
    return {name: each for name, each in all_held(solution.variables).items() if isinstance(each, Quantity)}


def following_from(name: str, value: Quantity, solution: Solution) -> dict[str, Quantity]:
    """The results of the later steps that use a name, if it had this value."""
    plan, held = solution.plan or Plan(), all_held(solution.variables) | {name: value}
    later: list[str] = []
    with suppress(CoreError, RecursionError), budget():
        for step in plan.steps:
            if step.output != name and {name, *later} & set(step.inputs) and held.keys() >= set(step.inputs):
                held[step.output] = by_core(plan, step, held)
                later.append(step.output)
    return {each: result for each in later if isinstance(result := held[each], Quantity)}


def meanings_of(solution: Solution) -> list[tuple[str, str]]:
    """Each name, with every description that the plan has of it."""
    plan = solution.plan or Plan()
    described = [(each.name, each.meaning) for each in plan.knowns]
    described += [(each.name, each.meaning) for each in plan.unknowns]
    return described + [(step.output, step.goal) for step in plan.steps if step.kind != "extract"]


def stated(name: str, solution: Solution) -> str:
    """As in `A = 314.159 mm²`."""
    value = format_quantity(values_of(solution)[name], WORKING_FIGURES)
    return f"{symbols_of(solution.plan)[name].text} = {value}"


def findings_on(lines: Sequence[str], solution: Solution, names: Collection[str]) -> list[Finding]:
    """What the core makes of the lines, when the named values are written above them.

    An exact question has no values, so the question itself stands there.
    """
    symbols = symbols_of(solution.plan)
    above = [
        f"{spelling} = {format_quantity(value, FULL_FIGURES)}"
        for name, value in values_of(solution).items()
        if name in names
        for spelling in dict.fromkeys([name, symbols[name].text])
        if " " not in spelling
    ]
    if solution.tier == "exact":
        above = solution.problem.splitlines()
    report = check_solution("\n".join([*above, *lines]))
    findings = [_without(each, len(above)) for each in report.findings if each.line > len(above)]
    judged = {each.line for each in findings}
    findings += [
        Finding(number, line, _UNCHECKED)
        for number, line in enumerate(lines, 1)
        if number not in judged and EQUALS.search(line)
    ]
    return [_tested(each, solution, names) for each in findings]


def _without(finding: Finding, above: int) -> Finding:
    """As if the lines above were not there. The reader never saw them, so no explanation may count them."""
    said = [each for each in sentences(finding.verdict.explanation) if not re.search(r"\blines? \d", each)]
    verdict = replace(finding.verdict, explanation=" ".join(said))
    return replace(finding, line=finding.line - above, verdict=verdict)


def _tested(finding: Finding, solution: Solution, names: Collection[str]) -> Finding:
    """The core takes a formula for a definition. With a value for each of its symbols, it can be tested.

    It is false only if its units cannot balance. Other values prove nothing: the F of `F = ma` need not be
    the F of the problem.
    """
    if finding.verdict.status != "cannot_verify" or not EQUALS.search(finding.text):
        return finding
    symbols, values = symbols_of(solution.plan), values_of(solution)
    dialect = Dialect(variables=frozenset(each for name in values for each in (name, symbols[name].text)))
    sides, used = [], set[str]()
    with suppress(CoreError, RecursionError), budget():
        for text in EQUALS.split(finding.text.rstrip(".")):
            formula = Formula(read(text, dialect).tree)
            meant = {each: symbols.name_of(each) or "" for each in formula.names}
            if not (used := used | set(meant.values())) <= values.keys():
                return finding
            sides.append(formula.evaluate({each: values[name] for each, name in meant.items()}).quantity)
        dimensions = {side.dimension for side in sides}
        if len(dimensions) == 1 and all(routes_agree(sides[0].si, side.si) for side in sides[1:]) and used:
            return replace(finding, verdict=Verdict("verified_true", "It holds for these values.", "numeric"))
        if len(dimensions) > 1 and DIMENSIONLESS not in dimensions and used <= set(names):
            return replace(finding, verdict=UNBALANCED)
    return finding


def named_by(words: str, solution: Solution) -> list[str]:
    """The values that a name, a symbol or some words such as "normal force" may mean."""
    values = values_of(solution)
    if (name := symbols_of(solution.plan).name_of(words)) in values:
        return [name]
    return [name for name in described_as(words, meanings_of(solution)) if name in values]


def stems(text: str) -> set[str]:
    return {each[:_STEM] for each in re.findall(r"[^\W\d_]+", text.lower())} - _LINKS


def described_as(words: str, meanings: Sequence[tuple[str, str]]) -> list[str]:
    """The names whose description has all these words. Those that it is mainly about come alone."""
    wanted = stems(words)
    if not any(len(each) > 2 for each in wanted) or re.search(r"[^\w -]|\d", words):
        return []
    found = [(name, said) for name, said in meanings if wanted <= stems(f"{name} {said}")]
    heads = [name for name, said in found if wanted & stems(re.split(" (?:of|on|in|from) ", said)[0])]
    return list(dict.fromkeys(heads or [name for name, _ in found]))


def left_of(line: str) -> str:
    """What stands before the first equals sign, without a label or an opening word."""
    left = EQUALS.split(line)[0]
    return re.split(r"[,:] |^\(?\w[.)] |^(?i:so|then|and) ", left.strip())[-1].strip(" -•")


def subject_of(line: str, solution: Solution) -> str | None:
    """The solution's name for what stands before the line's first equals sign. N may stand for F_N."""
    if not (EQUALS.search(line) and (words := left_of(line))):
        return None
    symbols = symbols_of(solution.plan)
    meant = named_by(words, solution) or [
        name for name in values_of(solution) if (symbols[name].stem, symbols[name].subscript) == ("F", words)
    ]
    return meant[0] if len(meant) == 1 else None
