"""What a reader is shown of a solution, in order. The terminal, the page and the exports all draw this."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import parse
from quorum.core.expressions.latex import latex as as_latex
from quorum.core.expressions.naming import Symbols
from quorum.core.expressions.printing import pretty
from quorum.core.steps.notation import text as as_textbook
from quorum.core.steps.shapes import as_printed
from quorum.core.steps.typesetting import typeset
from quorum.core.text.readable import readable
from quorum.exports.mathml import mathml_of
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.shown_working import working_of
from quorum.schemas.solution import Answer, OtherAttempt, Solution


@dataclass(frozen=True)
class Maths:
    text: str
    latex: str = ""
    mathml: str = ""
    width: float = 0.0
    """Of the MathML, in em."""
    meaning: str = ""


@dataclass(frozen=True)
class Headline:
    label: str
    """The part's letter and the symbol, where there are several answers."""
    part: str
    symbol: Maths | None
    """The same label in its two pieces. This one ends with its sign: `v =`."""
    maths: Maths
    status: str
    """Only where some parts are confirmed and others are not."""


@dataclass(frozen=True)
class Remark:
    title: str
    items: list[str]


@dataclass(frozen=True)
class Shown:
    goal: str
    law: str
    note: str
    name: str
    lines: list[list[Maths]]


@dataclass(frozen=True)
class Checked:
    passed: bool | None
    detail: str


@dataclass(frozen=True)
class Other:
    summary: str
    agrees: bool
    doubts: list[str]


@dataclass(frozen=True)
class Layout:
    answers: list[Headline]
    trust: str
    remarks: list[Remark]
    steps: list[Shown]
    checks: list[Checked]
    others: list[Other]
    symbols: dict[str, Maths]


def layout_of(solution: Solution, program: str = "") -> Layout:
    """`program` is the one that gave the answer, for a run that was stored without its working."""
    symbols = symbols_of(solution.plan)
    named = [step.output for step in solution.plan.steps] if solution.plan else []
    return Layout(
        answers=[_headline(each, solution, symbols) for each in solution.answers],
        trust=symbols.in_prose(solution.trust),
        remarks=[each for each in _remarks(solution, symbols) if each.items],
        steps=[
            Shown(
                step.goal,
                step.law,
                step.note,
                step.name,
                [[_maths(each.text, each.latex, each.meaning) for each in line] for line in step.lines],
            )
            for step in working_of(solution, program)
        ],
        checks=[Checked(passed, symbols.in_prose(detail)) for passed, detail in solution.checklist()],
        others=[_other(each, solution, symbols) for each in solution.others],
        symbols={name: _maths(symbols[name].text, symbols[name].latex) for name in named},
    )


def _maths(text: str, latex: str, meaning: str = "") -> Maths:
    return Maths(text, latex.strip(), *(mathml_of(latex) if latex else ("", 0.0)), meaning)


def _headline(answer: Answer, solution: Solution, symbols: Symbols) -> Headline:
    is_a_label = answer.name in ("answer", answer.part, f"({answer.part})")
    is_a_symbol = len(answer.name) == 1 and any(each.name == answer.name for each in solution.variables)
    is_named = len(solution.answers) > 1 and (not is_a_label or is_a_symbol)
    name = symbols[answer.name] if is_named else None
    label = " ".join(filter(None, [answer.part and f"({answer.part})", name.text if name else ""]))
    is_a_statement = answer.value is None and re.search("[=<>≤≥]", answer.text)
    sign = ":" if answer.kind in ("words", "choice") or is_a_statement else " ="
    symbol = _maths(name.text + sign, name.latex + sign) if name else None
    differ = len({each.confirmed for each in solution.answers}) > 1 and solution.status == "unconfirmed"
    status = ("confirmed" if answer.confirmed else "not confirmed") if differ else ""
    return Headline(label, answer.part, symbol, _maths(answer.text, answer.latex or _typeset(answer)), status)


def _typeset(answer: Answer) -> str:
    """An answer that has only its text is typeset if the core reads that, and prints it back the same."""
    if answer.kind not in ("words", "choice"):
        with suppress(CoreError):
            tree = parse(answer.text).tree
            if as_textbook(printed := as_printed(tree)) == answer.text:
                return typeset(printed)
            if pretty(tree) == answer.text:
                return as_latex(tree)
    return ""


def feedback_on(solution: Solution) -> list[str]:
    """A rework has no revisions, but its plan keeps the feedback that shaped it."""
    said = [each.message for made in solution.revisions for each in made.findings if each.kind == "feedback"]
    return list(dict.fromkeys(said + (solution.plan.feedback if solution.plan else [])))


def _remarks(solution: Solution, symbols: Symbols) -> Iterator[Remark]:
    def plain(text: str) -> str:
        return symbols.in_prose(readable(text))

    yield Remark("Your feedback", feedback_on(solution))
    yield Remark("How the question was read", [plain(solution.reading)] if solution.reading else [])
    plan = solution.plan if solution.variables or not solution.answers else None  # or a program gave them
    recalled = [each.detail for each in solution.checks if each.name == "givens" and each.passed is None]
    yield Remark("Assumptions", [plain(each) for each in (*(plan.assumptions if plan else ()), *recalled)])
    if plan:
        changes = [f"Worked out again from run {solution.based_on}."] if solution.based_on else []
        knowns, steps = {each.name for each in plan.knowns}, {each.output for each in plan.steps}
        for name in plan.decided:
            what = (
                "set the value of"
                if name in knowns
                else "changed the step for"
                if name in steps
                else "removed"
            )
            what = "chose the name" if name in plan.only_renamed else what
            changes.append(f"You {what} {symbols[name].text}.")
        yield Remark("Your changes", changes)


def _other(other: OtherAttempt, solution: Solution, symbols: Symbols) -> Other:
    method = other.method[:1].upper() + other.method[1:]
    if other.agrees:
        outcome = f"the same answer, {other.answer}" if other.answer else "the same answer"
    else:
        outcome = other.answer or "no answer"
    said = {detail for _, detail in solution.checklist()}
    doubts = [symbols.in_prose(each) for each in other.doubts if each not in said]
    return Other(f"{method}: {outcome.rstrip('.')}.", other.agrees, doubts)
