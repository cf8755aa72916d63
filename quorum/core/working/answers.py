"""Hold working against the question that it is set. Every line may be right, and the answer wrong."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from quorum.core.judging.check import Verdict, check
from quorum.core.judging.options import Options
from quorum.core.prose.mentions import numerals_in
from quorum.core.working.keys import Key
from quorum.core.working.markers import Line
from quorum.core.working.report import Finding, Report
from quorum.core.working.tasks import SetTask, tasks_in
from quorum.core.working.words import Words

UNANSWERED = "The calculations were checked, but not whether they answer this question."
_ANNOUNCED = re.compile(r"^(?:(?:so|the|final|answer|ans|is)\b[ ,:]*|[=∴⇒] *)*", re.IGNORECASE)
_NAMED = re.compile(r"(?:^|(?<=, )|(?<=or )|(?<=and ))[^\W\d] ?= ?")
_EQUATION = re.compile(r"(?:\d[a-z]|\b[a-z]\b)[^=]*[-+*/×÷)][^=]*=|\d[a-z] ?=")
_LONG_DECIMAL = re.compile(r"\.\d{4}")

Changes = Iterator[tuple[Finding, Finding]]
"""Findings, each with the one that takes its place."""


def held_to_questions(
    report: Report, lines: Sequence[Line], starts: Collection[int], options: Options
) -> Report:
    """`starts` are the lines on which a question is known to begin."""
    changed: dict[int, Finding] = {}
    added, given = [], set(report.given)
    for task in tasks_in(lines, report.findings, starts):
        key = Key.to(task.text, options)
        changes = [*_idle_checks(task), *(_by_key(task, key) if key else _without_key(task, options))]
        changed |= {id(old): new for old, new in changes}
        judged = {each.line for _, each in task.working}
        given |= {each.line for each in task.wording if each.has_numbers} - judged
        asking = [each for each in task.wording if each.needs_an_answer]
        if asking and not key and all(_holds(changed.get(id(each), each)) for _, each in task.working):
            question = asking[-1]
            added.append(Finding.unchecked(question.line, question.text, UNANSWERED))
            given.add(question.line)
    findings = [*added, *(changed.get(id(each), each) for each in report.findings)]
    return Report(tuple(sorted(findings, key=lambda each: each.line)), tuple(sorted(given)))


def _holds(finding: Finding) -> bool:
    return finding.verdict.status == "verified_true"


def _is_false(finding: Finding) -> bool:
    return finding.verdict.status == "verified_false"


def _doubted(finding: Finding, reason: str) -> tuple[Finding, Finding]:
    return finding, Finding.unchecked(finding.line, finding.text, reason)


def _is_check(line: Line) -> bool:
    return Words(line.content).tries


def _answer_on(line: Line) -> str | None:
    """The answer on a line that holds nothing else, such as `= 100`, `x = 4` or `Answer: £24 and £36`."""
    text = _ANNOUNCED.sub("", line.content)
    return None if re.search("[=≈]", _NAMED.sub("", text)) or Words(text).rejects else text


def _by_key(task: SetTask, key: Key) -> Changes:
    working = [(line, each) for line, each in task.working if not _is_check(line)]
    line, last = (working or task.working)[-1]
    if all(_holds(each) for _, each in task.working):
        if not key.is_reached_by([each.text for _, each in working]):
            yield _doubted(last, f"The line holds, but I do not see the question's answer, {key.text}.")
        elif key.lacks_root(last.text) and not _strikes_out(line, last):
            yield _doubted(last, f"I cannot tell whether it is kept. The question's answer is {key.text}.")
        return
    earlier = [each for _, each in working if each.line < line.number]
    answer = _answer_on(line)
    if not (answer and key.is_numbers) or _holds(last) or any(map(_is_false, earlier)):
        return
    if key.is_stated_by(answer):
        for each in (each for _, each in working if each.line == last.line and not _holds(each)):
            verdict = Verdict(
                "verified_true", "It is the answer to the question.", "exact", reading=each.text
            )
            yield each, Finding(each.line, each.text, verdict)
    elif not _is_false(last):
        yield _doubted(last, f"{last.verdict.explanation} The question's answer is {key.text}.")
    elif not last.verdict.correction or ("." not in answer and _LONG_DECIMAL.search(last.verdict.correction)):
        yield last, replace(last, verdict=replace(last.verdict, correction=key.text))


def _strikes_out(line: Line, finding: Finding) -> bool:
    """Whether the words next to a root reject that root, and not some other."""
    before, _, after = line.content.partition(finding.text)
    first_words = re.sub(r"^\W*(?:(?:which|is|so|this) )*", "", after).split()[:1]
    return Words(before).rejects or Words("".join(first_words)).rejects or after.strip() in ("✗", "✘", "❌")


def _without_key(task: SetTask, options: Options) -> Changes:
    """Withdraw the verdicts that words which were not understood may account for."""
    has_instruction = any(each.is_instruction for each in task.wording)
    is_qualified = has_instruction and any(each.has_unread_words for each in task.wording)
    is_in_words = any(each.needs_an_answer for each in task.wording)
    withdrawn = set()
    for at, (line, finding) in enumerate(task.working):
        if finding.carried_from in withdrawn:
            yield _doubted(finding, f"It follows from line {finding.carried_from}, which I could not check.")
        elif not _is_false(finding):
            continue
        elif is_qualified and not _is_false_alone(finding, options):
            withdrawn.add(finding.line)
            words = "The question has words that I do not follow, and they may account for that."
            yield _doubted(finding, f"{finding.verdict.explanation} {words}")
        elif is_in_words and at and _is_bare_answer(line, task.working[at - 1][1]):
            withdrawn.add(finding.line)
            yield _doubted(finding, "It is not the value above. It may be meant as the question's answer.")


def _is_false_alone(finding: Finding, options: Options) -> bool:
    is_arithmetic = not re.search(r"^\W*=|[^\W\d]", finding.text)
    return is_arithmetic and check(finding.text, options=options).status == "verified_false"


def _is_bare_answer(line: Line, above: Finding) -> bool:
    """Whether a line is only `= 3 buses`, under a calculation that was already finished."""
    value = r"= ?[£$€]?[\d.,]+(?: [a-z]{4,})?$"
    return bool(re.match(value, line.content) and re.search(rf"\d.*{value}", above.text))


def _idle_checks(task: SetTask) -> Changes:
    """A check must end on a number of the question's equation, or else use all its numbers."""
    equations = [set(numerals_in(each.text)) for each in task.lead if _EQUATION.search(each.text)]
    for line, finding in task.working if equations else ():
        if _is_check(line) and _holds(finding) and not re.search(r"[^\W\d]", finding.text):
            numbers = list(numerals_in(finding.text))
            if numbers and not any(numbers[-1] in each or each <= set(numbers) for each in equations):
                yield _doubted(finding, "It holds, but I do not see the question's equation in it.")
