"""Results as pieces of a notebook's page. They are the exports' own pages, with their styles kept inside."""

import re
from typing import Any

from quorum.core.judging.compare import Comparison
from quorum.exports.templating import render
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.solution import Solution

_STYLE = re.compile(r"<style[^>]*>(.*?)</style>", re.DOTALL)
_WHOLE_PAGE = re.compile(r"(?<![\w-])(?::root|body)(?= \{)")
_LEFT_AS_TEXT = "tex2jax_ignore mathjax_ignore"
"""Without these classes, a notebook would typeset whatever a user wrote between dollar signs."""
_IN_A_CELL = "& { margin: 0; padding: .2rem 1rem 1rem; background: var(--paper, #fff); border-radius: 6px; }"


def html_of(result: Any) -> str:
    """`result` is a solution, a gradebook, a verdict or a comparison."""
    if isinstance(result, Solution):
        from quorum.exports.solutions import WRITERS, Worked

        return _as_a_cell("solution", WRITERS["html"](Worked.alone(result)))
    if isinstance(result, Gradebook):
        from quorum.exports.classwork.report import as_html

        return _as_a_cell("gradebook", as_html(result))
    if isinstance(result, Comparison):
        rows = [("Expected", result.expected), ("Given", result.given)]
    else:
        steps = result.steps if len(result.steps) > 1 else []  # a single step only repeats the explanation
        rows = [
            ("Read as", result.reading),
            *(("" if at else "Steps", each) for at, each in enumerate(steps)),
        ]
        rows += [("Should be", result.correction), ("Value", result.value)]
    return _as_a_cell("verdict", render("verdict.html", result=result, rows=rows))


def _as_a_cell(name: str, page: str) -> str:
    """The page's body, with its rules nested in the cell's own, so that the notebook keeps its look."""
    rules = _WHOLE_PAGE.sub("&", "".join(_STYLE.findall(page)))
    body = _STYLE.sub("", page).partition("<body>")[2].rpartition("</body>")[0]
    style = f"<style>.quorum-{name} {{{rules}{_IN_A_CELL}}}</style>"
    return f'<div class="quorum-{name} {_LEFT_AS_TEXT}">{style}{body}</div>'
