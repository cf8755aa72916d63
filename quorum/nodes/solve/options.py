"""Match an answer to the options of a multiple-choice question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import parse
from quorum.core.expressions.printing import plain, terminating_figures
from quorum.core.expressions.tree import Number, names, unsigned, without_units
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options
from quorum.core.judging.standards import FAIR_FIGURES, FAR_APART, is_roughly, same_computed, to_step
from quorum.nodes.kinds import tree_of
from quorum.nodes.quantities import as_number, from_text, quantity, show
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.figures import seen_as, size_of
from quorum.nodes.solve.layout import Item, layout_of
from quorum.nodes.solve.sameness import WORDED, chosen, same_value
from quorum.nodes.solve.wanted import Wanted
from quorum.schemas.solution import Check
from quorum.schemas.values import Value

_SAYS_NEAREST = re.compile(r"\b(?:closest|nearest|most nearly|approximate(?:ly|s)?|about|estimate)\b", re.I)


def check_options(answers: Sequence[Value], facts: Facts) -> list[Check]:
    if not facts.options or not answers:
        return []
    at, found = matched(answers, facts)
    labels = " and ".join(f"({option.label})" for option in found)
    if len(found) == 1:
        return [Check(name="options", passed=True, detail=f"The answer is option {labels}, and no other.")]
    said = "The answer" if answers[at].kind == "words" else show(answers[at])
    detail = f"{said} could be options {labels}." if found else f"{said} matches none of the options."
    return [Check(name="options", passed=False, detail=detail)]


def matched(answers: Sequence[Value], facts: Facts) -> tuple[int, list[Item]]:
    """Which of the answers makes the choice, and the options that it fits."""
    sees_options = bool(layout_of(facts.problem).options)
    order = [("choice",), None, ("words",)] if sees_options else [None, ("choice",), ("words",)]
    ranked = [
        at
        for kinds in order
        for at, answer in reversed(list(enumerate(answers)))
        if (answer.kind in kinds if kinds else answer.kind not in WORDED)
    ]
    fits = _fitting(answers[ranked[0]], facts)
    if not fits and sees_options and answers[ranked[-1]].kind == "words":
        return ranked[-1], _fitting(answers[ranked[-1]], facts)
    return ranked[0], fits


def _fitting(answer: Value, facts: Facts) -> list[Item]:
    if answer.kind in WORDED:
        return [option for option in facts.options if option.label == chosen(answer.text, facts)]
    wanted = Wanted(facts)
    if answer.kind != "number":
        return [option for option in facts.options if _is_same(answer, option.text.rstrip("."), wanted)]
    ranks = {option: _nearness(answer, option.text.rstrip("."), wanted) for option in facts.options}
    best = max(ranks.values())
    return [option for option, rank in ranks.items() if rank and rank == best]


def _is_same(answer: Value, option: str, wanted: Wanted) -> bool:
    if same_value(answer, from_text("", option, wanted.text), wanted):
        return True
    tree = tree_of(answer)
    options = Options(variables=names(tree) - {"i"}, positive=True, computed=True)
    return (
        answer.kind == "expression" and compare(plain(tree), option, options=options).status == "equivalent"
    )


def _nearness(answer: Value, text: str, wanted: Wanted) -> int:
    """3 if it is the option, 2 if it rounds to it as that is written, 1 if it is roughly that, or else 0."""
    option = from_text("", text)
    if option.kind != "number":
        return 0
    target, step = size_of(quantity(option)), _last_place(text)
    is_loose = bool(_SAYS_NEAREST.search(wanted.asked.question))
    is_exact = (wanted.count or (wanted.is_pure and not option.unit)) and not is_loose
    rank = 0
    for seen in seen_as(option, answer):
        size = as_number(seen)
        if same_computed(size, float(target)):
            return 3
        if step and target and to_step(size_of(seen), step) == target and (step < 1 or not is_exact):
            rank = 2
        elif not is_exact and (terminating_figures(target) or 0) <= FAIR_FIGURES:
            is_near = is_loose and abs(size - target) <= FAR_APART * abs(target)
            rank = max(rank, int(is_near or is_roughly(size, float(target))))
    return rank


def _last_place(text: str) -> Fraction | None:
    """The size of the last digit written, if the option is a plain number."""
    with suppress(CoreError):
        written = unsigned(without_units(parse(text).tree))
        if isinstance(written, Number) and written.form in ("whole", "decimal", "scientific"):
            return Fraction(10) ** -(written.places or 0)
    return None
