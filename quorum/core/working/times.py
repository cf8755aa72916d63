"""Read a page both ways, where a spaced x may be its unknown or a times sign, as in `x = 15 x sin 40`."""

import re
from collections.abc import Callable
from dataclasses import replace

from quorum.core.judging.check import verdict_of
from quorum.core.judging.outcome import unsure
from quorum.core.working.report import Finding, Report

_MAY_BE_TIMES = re.compile(
    r"((?:[\d)}°²³π%]|\b(?:pi|[b-zA-Z]))) +x"
    r"(?= +(?:[(√∛π]|[-−][\d(√π]|\\?(?:(?:arc|a)?(?:sin|cos|tan)|log|ln|sqrt|pi)(?![a-z])|[a-wyzA-Z]\b))"
)
_LETTER_X = re.compile(r"(?<![A-Za-z])(?<![\w)] )x(?![A-Za-z])")
_DEPENDS = unsure("It depends on whether an x on this page is a letter or a times sign.")


def under_either_x(text: str, follow: Callable[[str], Report]) -> Report:
    """The report of the reading with fewest faults. No line is false in it that holds under another."""
    first, as_times = follow(text), _MAY_BE_TIMES.sub(r"\1 ×", text)
    if as_times == text or not _lines(first, "verified_false"):
        return first
    reports = [first, follow(as_times)]
    if _LETTER_X.search(text):  # On its own, `2 x -4 = 6` is read as arithmetic.
        reports.append(follow(re.sub(r"(?<=\d) +x(?= +[-−])", "x", text)))
    best = min(reports, key=_faults)
    holding = (_lines(each, "verified_true") - _lines(each, "verified_false") for each in reports)
    disputed = _lines(best, "verified_false") & set().union(*holding)
    findings = (
        Finding(each.line, each.text, verdict_of(_DEPENDS, each.text)) if each.line in disputed else each
        for each in best.findings
    )
    return replace(best, findings=tuple(findings))


def _lines(report: Report, status: str) -> set[int]:
    return {each.line for each in report.findings if each.verdict.status == status}


def _faults(report: Report) -> tuple[int, int]:
    return len(_lines(report, "verified_false")), len(_lines(report, "cannot_verify"))
