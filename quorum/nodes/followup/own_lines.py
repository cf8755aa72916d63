"""Hold each line of a person's working against a solution."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.expressions.tree import names
from quorum.core.judging.standards import (
    FAIR_FIGURES,
    is_roughly,
    near_on_both_scales,
    routes_agree,
    same_digits,
)
from quorum.core.prose.mentions import find_quantities
from quorum.nodes.followup.chains import Reckoner, Side
from quorum.nodes.followup.lines import EQUALS, findings_on, following_from, left_of, stated, subject_of
from quorum.schemas.solution import Check, Solution


@dataclass(frozen=True)
class Line:
    number: int
    check: Check
    is_shared: bool
    """What it ends at is known to be the solution's, so the working has not parted yet."""
    is_slip: bool
    """It is false by itself, whatever the solution has."""
    is_in_doubt: bool
    """It has a value that may be wrong, which right answers do not make good."""
    has_parted: bool
    """Its value stands in for a different one of the solution's, whatever the lines above it did."""


def checked_lines(lines: Sequence[str], solution: Solution, *, may_blame: bool) -> Iterator[Line]:
    """A name that has another value may mean something else, so it is only in doubt unless `may_blame`."""
    reckoner = Reckoner(solution)
    subjects = [subject_of(line, solution) for line in lines]
    ends = [_end_of(line, reckoner) for line in lines]
    findings = findings_on(lines, solution, reckoner.values.keys() - set(subjects))
    givens = {each.name for each in solution.plan.knowns} if solution.plan else set()
    asked = {each.name for each in solution.plan.unknowns} if solution.plan else set()
    redefined = {
        name
        for name, end in zip(subjects, ends, strict=True)
        if name and not (end and _matches(end, reckoner.values[name], reckoner))
    }
    for number, (line, name, end) in enumerate(zip(lines, subjects, ends, strict=True), 1):
        found = [each for each in findings if each.line == number]
        false = [each for each in found if each.verdict.status == "verified_false" and not each.carried_from]
        slip = next((e.verdict.explanation for e in false if "lines above" not in e.verdict.explanation), "")
        matches = _matches(end, reckoner.values[name], reckoner) if name and end else None
        if name and end and matches is False:
            # A general formula, or a given's letter for a result, need not be about the solution's value.
            later = [
                each for other, each in zip(subjects[number:], ends[number:], strict=True) if other == name
            ]
            is_general = end.is_symbolic and any(
                e and not e.is_symbolic and not e.shows(end.value) for e in later
            )
            # A letter that gets a new value, or an answer's that is worked on from, names only a step.
            is_reused = any(e and _matches(e, reckoner.values[name], reckoner) for e in later)
            is_passed = name in asked and any(
                e and other != name and e.shows(reckoner.values[name])
                for other, e in zip(subjects[number:], ends[number:], strict=True)
            )
            is_anothers = name in asked and not may_blame and any(map(end.shows, reckoner.values.values()))
            if is_reused or is_passed or is_anothers:
                name, matches = None, None
            elif is_general or (name in givens and (end.is_symbolic or len(EQUALS.findall(line)) > 1)):
                matches = None
        role = _role_of(name, end, ends[number:], reckoner, solution) if may_blame and end else None
        if role:
            name, matches = role, False
        ours = stated(name, solution) if name else ""
        holds = reckoner.holds([left_of(line), *EQUALS.split(line.rstrip("."))[1:]])
        if slip and reckoner.carries_figures(line):
            slip, holds = "", True
        if not (holds or slip) and end:
            slip = _formula_slip(line, end, reckoner, givens - redefined)
        passed: bool | None
        is_blamed = may_blame and (bool(slip or role) or not _may_be_a_step(line, end, lines[number:]))
        if matches is False and is_blamed:
            passed, detail = False, f"{slip} The solution has {ours}.".strip()
        elif holds:
            passed, detail = True, "The solution has the same."
        elif slip or (false and is_blamed) or (false and not reckoner.values):
            passed, detail = False, slip or false[0].verdict.explanation
        elif false:
            passed, detail = None, "It does not fit the lines above, unless a letter has a new meaning."
        elif any(each.carried_from for each in found) and (may_blame or not reckoner.values):
            passed, detail = False, "It follows from an earlier error."
        elif found and all(each.verdict.status == "verified_true" for each in found) and matches is not False:
            passed, detail = (
                True,
                "It holds." if matches or not reckoner.values else "Its arithmetic is right.",
            )
        elif matches and not re.search(r"\d", line.rpartition("=")[0].partition("=")[2]):
            passed, detail = True, f"The solution also has {ours}."
        elif matches is False:
            passed, detail = None, f"The solution has {ours}, so this is wrong or means something else."
        elif re.search(r"[\d=]", line):
            passed, detail = None, "It could not be checked."
        else:
            continue
        is_theirs = not name and end is not None and any(map(end.shows, reckoner.values.values()))
        is_shared = bool(matches or holds or is_theirs) if reckoner.values else bool(passed)
        check = Check(
            name="line", passed=passed, detail=f"Line {number}, {line.strip().rstrip('.')}: {detail}"
        )
        is_stray = end is not None and not (end.is_symbolic or is_shared or _is_used(line, lines[number:]))
        is_in_doubt = passed is None and (
            matches is False or bool(false) or (is_stray and bool(reckoner.values))
        )
        yield Line(number, check, is_shared, bool(slip), is_in_doubt, bool(role))


def _role_of(
    name: str | None, end: Side, later: Sequence[Side | None], reckoner: Reckoner, solution: Solution
) -> str | None:
    """The step whose place a different value takes, whatever letter the person has for it.

    The solution's formulas, given that value, must reach a later line's. A last line is the answer.
    """
    values, plan = reckoner.values, solution.plan
    if plan is None or end.is_symbolic or (name is None and any(map(end.shows, reckoner.quantities))):
        return None
    results = [each for each in later if each and not each.is_symbolic]
    steps = [step.output for step in plan.steps if step.kind != "extract" and step.output in values]
    roles = []
    for step in steps:
        if name not in (None, step) or not _differs(end, reckoner.labelled[step], reckoner):
            continue
        unit = end.value.unit if end.value.unit.text and values[step].unit.text else values[step].unit
        following = following_from(step, Quantity(end.value.magnitude, unit), solution).items()
        is_the_answer = not (name or later) and [each.name for each in plan.unknowns] == [step]
        if is_the_answer or any(
            each.shows(value) and not each.shows(values[other])
            for other, value in following
            if other in values
            for each in results
        ):
            roles.append(step)
    return roles[0] if len(roles) == 1 else None


def _formula_slip(line: str, end: Side, reckoner: Reckoner, givens: set[str]) -> str:
    """What to say if a formula in the givens alone does not give the value that the line ends with.

    A letter counts only if no other given is of its kind, and it may have been taken with either sign.
    """
    values = reckoner.values
    kinds = [values[each].dimension for each in givens if each in values and values[each].unit.text]
    for text in [] if end.is_symbolic or end.is_bare else EQUALS.split(line)[1:-1]:
        sides = [each for each in reckoner.readings(text) if each.value.dimension == end.value.dimension]
        used = {reckoner.symbols.name_of(letter) or "" for each in sides for letter in names(each.tree)}
        if not used or not all(each in givens and kinds.count(values[each].dimension) < 2 for each in used):
            continue
        flips = [values | {each: Quantity(-values[each].magnitude, values[each].unit)} for each in used]
        results = [reckoner.value_of(side.tree, each) for side in sides for each in [values, *flips]]
        if not any(e and (end.shows(e) or is_roughly(abs(end.value.si), abs(e.si))) for e in results):
            value = sides[0].value.to(end.value.unit)
            return f"With the problem's values, {text.strip()} is {format_quantity(value, FAIR_FIGURES)}."
    return ""


def _differs(end: Side, value: Quantity, reckoner: Reckoner) -> bool:
    """In size, and not only in sign. Working in bare numbers has no unit to hold it against."""
    if not (value.unit.text or end.is_bare):
        end = Side(end.tree, Quantity(end.value.magnitude), end.figures)
    return _matches(end, value, reckoner) is False


def _may_be_a_step(line: str, end: Side | None, later: Sequence[str]) -> bool:
    """Whether its letter may have the person's own meaning: it has a label, or is used or set again."""
    has_label = re.search("[,:]", EQUALS.split(line)[0])
    if has_label or _is_used(line, later) or left_of(line) in map(left_of, later):
        return True
    sizes = [abs(float(end.value.magnitude)), abs(end.value.si)] if end else []
    numbers = re.findall(r"\d*\.?\d+", " ".join(later))
    return any(is_roughly(size, float(each)) for size in sizes for each in numbers)


def _is_used(line: str, later: Sequence[str]) -> bool:
    """Whether a later formula takes up the name that it gives a value, so that the value is tested there."""
    name = re.compile(rf"[=≈].*(?<![A-Za-z_]){re.escape(left_of(line))}(?![A-Za-z_])")
    return any(name.search(each) for each in later)


def _end_of(line: str, reckoner: Reckoner) -> Side | None:
    """What follows its last equals sign, if the line is a single statement."""
    if not EQUALS.search(line) or re.search(r"[=≈][^=≈]*(?:[,;] | and | or | \(?[a-h]\) )", line):
        return None
    end = EQUALS.split(line)[-1].strip().rstrip(".")
    readings = reckoner.readings(end)
    is_formula = any(not each.quantity.unit.text for each in find_quantities(end)) or not end[:1].isdecimal()
    return max(readings, key=lambda each: is_formula and each.is_symbolic, default=None)


def _matches(end: Side, value: Quantity, reckoner: Reckoner) -> bool | None:
    """None if the difference may be only one of units or of direction."""
    is_near = end.value.dimension == value.dimension and routes_agree(end.value.si, value.si)
    if end.shows(value) or (is_near and near_on_both_scales(end.value, value)):
        return True
    if end.shows(Quantity(-value.magnitude, value.unit)):
        return None
    if not (end.is_bare and value.unit.text):
        return False if end.is_symbolic or end.value.dimension == value.dimension else None
    units = [each.unit for each in reckoner.values.values() if each.dimension == value.dimension]
    if any(end.shows(value.to(unit)) for unit in units):
        return True
    size = abs(end.value.si)
    return None if same_digits(*(float(f"{each:.1e}") for each in (size, abs(value.si)))) else False
