"""Check the mathematics of a whole text: a list of statements, a document, or a page of working.

`layouts` chooses among those. For working, the main modules are, from the top down:

    page, instructions, entries             go down the page, start questions, and gather the findings
    answers, tasks, keys                    hold the findings against the question that was set
    statements, chains, links, conditions   judge one run of mathematics within its `question`
    equations, inequalities, roots, faults  decide whether a line follows from what is `known`
    results, units, shares, customs         keep what a chain reaches, and read what custom leaves unsaid
    choices, givens, formulas, blame        settle which roots are kept, what stays given, and what is blamed
    expressions, values, calculus, points   decide whether two things are equal, under the writer's `habits`
    markers, pieces, sentence, notation     take a line apart, and read its mathematics
"""

from quorum.core.working.layouts import check_document, check_lines, check_statements, check_text, layout_of
from quorum.core.working.page import check_solution
from quorum.core.working.report import Finding, Report, Summary

__all__ = [
    "Finding",
    "Report",
    "Summary",
    "check_document",
    "check_lines",
    "check_solution",
    "check_statements",
    "check_text",
    "layout_of",
]
