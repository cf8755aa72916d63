"""Ready a model's explanation of a solution to be shown.

Code cannot establish its words or its physics: "the distance is 15.1 × 3.0 = 45.3 m" has true arithmetic and
may be false. So nothing here passes a sentence. It only takes out, points out, and finds the working to show.
"""

import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quorum.core.expressions.quantity import Quantity, format_number
from quorum.core.judging.standards import FAIR_FIGURES, STATED_FIGURES, is_copy, same_float
from quorum.core.plans.order import needed_for
from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.prose.spans import sentences
from quorum.core.text.readable import readable
from quorum.core.working import check_document
from quorum.nodes.followup.chains import Reckoner
from quorum.nodes.followup.lines import UNBALANCED, findings_on, values_of
from quorum.nodes.solve.shown_values import as_line
from quorum.nodes.solve.shown_working import working_of
from quorum.schemas.followup import CitedStep
from quorum.schemas.solution import Solution

_TAKEN_OUT = "[The rest is withheld, because it has a false calculation.]"
_ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_OPERATORS = tuple("-+−×*/÷·")
_LIST_NUMBER = re.compile(r"^\s*(?:\d{1,2}[.)]|[-*•]) +(?=\D)")
_TICKS = re.compile("[✓✔☑✅🗸]")


@dataclass(frozen=True)
class Explanation:
    text: str
    taken_out: int
    """How many sentences had a false calculation."""
    other_values: list[str]
    steps: list[CitedStep]


def explanation_of(reply: str, question: str, solution: Solution) -> Explanation:
    lines = readable(_TICKS.sub("", reply)).splitlines()
    paragraphs = [sentences(_LIST_NUMBER.sub("", line)) for line in lines]
    false = [each for paragraph in paragraphs for each in paragraph if _is_false(each, solution)]
    text = "\n".join(map(" ".join, paragraphs)).strip()
    if false:  # what follows may rest on it
        text = text.partition(false[0])[0] + _TAKEN_OUT
    quoted = _values_in(text)
    stated = [solution.problem, *solution.steps, *(each.text for each in solution.answers)]
    ours = [*values_of(solution).values(), *(each.quantity for said in stated for each in _values_in(said))]
    others = dict.fromkeys(each.text for each in quoted if not _is_among(each, ours))
    return Explanation(text, len(false), list(others), _cited([*quoted, *_values_in(question)], solution))


def _is_false(sentence: str, solution: Solution) -> bool:
    """By itself. It may suppose other values than the solution's, so those only tell a formula's units."""
    findings = check_document(sentence).findings
    false = [each.text for each in findings if each.verdict.status == "verified_false"]
    doubted = [each.text for each in findings if each.verdict.status == "cannot_verify"]
    return (
        any(not Reckoner(solution).carries_figures(each) for each in false)
        or any(Reckoner(solution).ends_unequal(each) for each in doubted)
        or any(each.verdict == UNBALANCED for each in findings_on([sentence], solution, values_of(solution)))
        or not all(_comparisons(sentence))
    )


def _comparisons(sentence: str) -> Iterator[bool]:
    """Whether each holds, as `100 N > 58.9 N` does. The core does not take these for calculations."""
    for left, right in pairwise(find_quantities(sentence)):
        sign, ours, theirs = sentence[left.end : right.start].strip(), left.quantity, right.quantity
        before, after = sentence[: left.start].rstrip(), sentence[right.end :].lstrip()
        is_alone = not (before.endswith(_OPERATORS) or after.startswith(_OPERATORS))
        if sign in _ORDERS and is_alone and ours.unit.text and ours.dimension == theirs.dimension:
            yield _ORDERS[sign](ours.si, theirs.si)


def _cited(quoted: Sequence[Mention], solution: Solution) -> list[CitedStep]:
    """The steps whose results are quoted, with those that they use. If none is, the whole working."""
    working, values = list(enumerate(working_of(solution), 1)), values_of(solution)
    named = [step.name for _, step in working if step.name in values]
    results = [name for name in named if any(_is_among(each, [values[name]]) for each in quoted)]
    if results and solution.plan:
        needed = needed_for(results, solution.plan.steps)
        working = [(number, step) for number, step in working if step.name in needed]
    return [CitedStep(number=number, text=as_line(step)) for number, step in working]


def _values_in(text: str) -> list[Mention]:
    """Not a factor or a count such as 2 or ½."""
    return [
        each
        for each in find_quantities(text)
        if each.quantity.unit.text or abs(each.value.numerator) > 10 or each.value.denominator > 4
    ]


def _is_among(mention: Mention, quantities: Sequence[Quantity]) -> bool:
    """Whether it is one of them, perhaps rounded or in another unit. A sign is a matter of direction."""
    said, figures = mention.quantity, max(mention.figures, STATED_FIGURES)
    size = abs(float(said.magnitude))
    for each in quantities:
        if not (said.unit.text and each.unit.text):
            values = [float(each.magnitude), each.si]
        else:
            values = [float(each.to(said.unit).magnitude)] if each.dimension == said.dimension else []
        for value in map(abs, values):
            if format_number(value, figures) == format_number(size, figures) or same_float(value, size):
                return True
            if figures >= FAIR_FIGURES and is_copy(size, value):
                return True
    return False
