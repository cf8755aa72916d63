"""The three ways to read a text, and which of them suits it."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import get_args

from quorum.core.algebra.child import without_algebra
from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import MAX_LENGTH, budget
from quorum.core.expressions.tree import Relation, contains, unknowns
from quorum.core.judging.check import Verdict, check
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Method
from quorum.core.prose.mentions import numerals_in
from quorum.core.text.fences import in_plain_blocks, outside_code
from quorum.core.working.answers import held_to_questions
from quorum.core.working.known import subject_of
from quorum.core.working.markers import LABEL, MARKER, lines_of
from quorum.core.working.notation import Notation
from quorum.core.working.page import check_solution
from quorum.core.working.partial import with_remainders_joined
from quorum.core.working.pieces import RELATION, Maths, sentences_in
from quorum.core.working.prose import findings_in_prose, too_long, unless_labelled, unsourced
from quorum.core.working.report import Finding, Report
from quorum.core.working.shares import uses_shorthand, whole_asked_about
from quorum.core.working.values import is_result
from quorum.core.working.words import Words

_DEFAULTS = Options()
_LINES_SAMPLED = 100
_MOSTLY = 0.6
_FENCED = "It is in a code block. To have it checked, open the block with ```math."
_CALCULATION = re.compile(r"[\d.,]+(?: ?[-+x×*/÷] ?[\d.,]+)+")
"""One that is set, and not yet worked out."""


def check_text(text: str, layout: str | None = None, *, options: Options = _DEFAULTS) -> Report:
    """`layout` is "list", "document" or "solution". Without it, the text's own look decides."""
    checkers = {"list": check_statements, "document": check_document, "solution": check_solution}
    text = text if layout == "list" else with_remainders_joined(text)
    layout = layout or layout_of(text, options=options)
    report = checkers[layout](text, options=options)
    if layout == "document":
        lines = list(lines_of(text))
        report = held_to_questions(report, lines, {line.number for line in lines if line.opening}, options)
    fenced = (
        Finding.unchecked(number, line.strip(), _FENCED)
        for number, line in in_plain_blocks(text)
        if RELATION.search(line) and re.search(r"\d", line)
    )
    return replace(report, findings=tuple(sorted((*report.findings, *fenced), key=lambda each: each.line)))


def check_lines(text: str, *, options: Options = _DEFAULTS) -> Verdict:
    """One verdict on a text of several lines, unless it is one statement that has been wrapped."""
    related = [line for line in text.splitlines() if RELATION.search(line)]
    is_wrapped = len(related) < 2 and not any(line.lstrip().startswith("=") for line in related)
    if is_wrapped or "matrix}" in text or len(text) > MAX_LENGTH:
        verdict = check(text, options=options)
        if verdict.status != "cannot_verify" or len(text) > MAX_LENGTH:
            return verdict
    report = check_text(text, options=options)
    summary, first = report.summary, report.first_false
    steps = tuple(f"Line {each.line}, {each.text}: {each.verdict.explanation}" for each in report.findings)
    if first:
        words = " ".join(filter(None, [summary.explanation, first.verdict.explanation]))
        return replace(first.verdict, explanation=words, steps=steps, reading=first.text)
    methods = [each.verdict.method for each in report.findings]
    method = max(methods, key=get_args(Method).index) if summary.status == "verified_true" else "none"
    read = [each.text for each in report.findings if each.verdict.reading]
    return Verdict(summary.status, summary.explanation, method, steps=steps, reading="; ".join(read) or None)


def check_statements(text: str, *, options: Options = _DEFAULTS) -> Report:
    """One statement a line. Blank lines, code blocks and lines that begin with # are skipped."""
    findings = (
        Finding(number, line, unless_labelled(line, check(line, options=options), options))
        for number, line in _items(text)
    )
    return Report(tuple(findings))


def check_document(text: str, *, options: Options = _DEFAULTS) -> Report:
    """The calculations in prose or Markdown, each line on its own. Code blocks are left alone."""
    findings: list[Finding] = []
    stated: set[Fraction] = set()
    for line in lines_of(text):
        if line.is_cut:
            findings.append(too_long(line))
            continue
        found, numbers = findings_in_prose(line.number, line.content, options), set(numerals_in(line.content))
        if findings and not found and not numbers <= stated and Words(line.content).concludes:
            found = [unsourced(line.number, line.content)]
        findings += found
        stated |= numbers
    return Report(tuple(findings))


def layout_of(text: str, *, options: Options = _DEFAULTS) -> str:
    """Going by how a text begins. It is a solution if any line may depend on another."""
    with without_algebra():
        if _is_working("\n".join(line for _, line in outside_code(text)[:_LINES_SAMPLED]), options):
            return "solution"
        items = _items(text)[:_LINES_SAMPLED]
        if len(items) > 1 and _CALCULATION.fullmatch(items[0][1]):
            return "solution"
        if len(items) > 1 and _is_heading(items[0][1], options):
            return "solution" if re.search(r"\d", items[0][1]) and len(items) < _LINES_SAMPLED else "document"
        alone = sum(check(line, options=options).reading is not None for _, line in items)
    return "list" if alone >= _MOSTLY * len(items) and not _has_sentences(items) else "document"


def _is_heading(line: str, options: Options) -> bool:
    """Whether a line is a title or a question in words, which claims nothing."""
    if RELATION.search(line) or not re.search(r"[A-Za-z]{3,} \S", line):
        return False
    verdicts = [check(line, options=options), *(each.verdict for each in findings_in_prose(0, line, options))]
    return verdicts[0].reading is None and all(each.status == "cannot_verify" for each in verdicts)


def _has_sentences(items: list[tuple[int, str]]) -> bool:
    return any(re.search(r"[a-z]\. [A-Z]", line) for _, line in items)


def _is_working(text: str, options: Options) -> bool:
    lines, labels = list(lines_of(text)), set[str]()
    notation = Notation.of_page((line.content for line in lines), options.dialect)
    kinds: list[str] = []
    has_task = False
    if uses_shorthand("\n".join(line.content for line in lines)):
        return True
    for line in lines:
        if len(lines) > 1 and whole_asked_about(line.content):
            return True
        pieces = [piece for _, each in sentences_in(line.content, labels) for piece in each]
        has_task = has_task or any(
            each.task or each.announces_answer for each in pieces if isinstance(each, Words)
        )
        for maths in (each for each in pieces if isinstance(each, Maths)):
            if (has_task and len(maths.text) > 2) or (
                maths is pieces[0] and maths.text.startswith(("=", "≈"))
            ):
                return True
            if maths.is_statement or len(pieces) == 1:
                kinds.append(_kind(maths, notation, options, is_alone=len(pieces) == 1))
    lettered = [kind for kind in kinds if kind]
    if "chain" in kinds or kinds == ["value"] * max(len(lines), 2):
        return True
    return "algebra" in kinds and (len(lettered) > 1 or (kinds[0] == "algebra" and len(lines) > 1))


def _kind(maths: Maths, notation: Notation, options: Options, *, is_alone: bool) -> str:
    """It is a "value" as `x = 3` is, a "chain" as `x = 1 + 2 = 3` is, other "algebra", or stands alone."""
    if (
        not re.search(r"[^\W\d_]|%", maths.text)
        or check(maths.text, options=options).status == "verified_true"
    ):
        return ""
    with suppress(CoreError, RecursionError), budget():
        tree = notation.read(maths.text)
        if not (unknowns(tree) or contains(tree, "apply")):
            return ""
        if not isinstance(tree, Relation):
            return "algebra"
        if len(tree.args) > 2 and set(tree.signs) <= set("=≈"):
            return "chain"
        return "value" if subject_of(tree) and is_result(tree.args[1]) else "algebra"
    return "algebra" if maths.is_statement and is_alone else ""


def _items(text: str) -> list[tuple[int, str]]:
    """A dash is a bullet if every line has a bullet or a number, and otherwise a minus sign."""
    lines = [(number, line.strip()) for number, line in outside_code(text) if line.lstrip()[0] != "#"]
    if len(lines) > 1 and all(MARKER.match(line) for _, line in lines):
        return [(number, MARKER.sub("", line)) for number, line in lines]
    return [(number, re.sub(f"(?i)^{LABEL}(?=.)", "", line)) for number, line in lines]
