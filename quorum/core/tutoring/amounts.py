"""How a lesson writes a value, and what it keeps of a model's name for one."""

import re
from fractions import Fraction

from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import decimal, fixed, has_few_figures, with_unit
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import numeral, places_of
from quorum.core.expressions.tree import Measure, Node, Number, call
from quorum.core.prose.mentions import numbers_in
from quorum.core.tutoring.leaks import answer_numbers, gives_away

_FIGURES = 4
_EXACT_FIGURES = 7
"""A value that ends within this many figures is written in full."""
_MOST_WORDS = 12
_GOAL = re.compile(
    r"(?i)(?:(?:first|next|then|now|finally|so|we|to|need|can|let's),? )*"
    r"(?:(?:find|calculate|compute|determine|work out|solve for) |(?=the ))(?P<sought>.+)"
)
_NOUN_PHRASE = re.compile(r"(?:[^\W_]|[-'’ £$€%]|(?<=\d)[.,](?=\d))+")
_CLAUSE = re.compile(r"(?i)\b(?:how|what|is|are|was|we|you|has|have|answer|result|step|problem)\b")


def in_figures(value: Quantity, figures: int = _FIGURES, *, unicode: bool = False) -> str:
    size = Fraction(str(value.magnitude))
    if has_few_figures(size, _EXACT_FIGURES):
        figures = max(figures, _EXACT_FIGURES)
    return decimal(size, figures, unicode=unicode)


def unrounded(value: Quantity) -> str:
    return in_figures(value, 12)


def shown(value: Quantity, figures: int = _FIGURES) -> str:
    size = Fraction(str(value.magnitude))
    if value.unit.currency and places_of(size) in (1, 2):
        return with_unit(fixed(size, 2), value.unit)
    if not value.unit.parts and places_of(size) is None and size.denominator < 100:
        return numeral(size)
    return with_unit(in_figures(value, figures, unicode=True), value.unit)


def operand(value: Quantity, figures: int = _FIGURES + 1) -> Node:
    """The number alone, as it is put into a calculation. Degrees and per cent are part of it."""
    size = abs(Fraction(str(value.magnitude)))
    if size.denominator == 1 and size < 10**7:
        tree: Node = Number(size)
    elif places_of(size) is None and size.denominator < 100 and not value.unit.parts:
        tree = Number(size, form="fraction")
    else:
        tree = Number(Fraction(in_figures(Quantity(size), figures)), form="scientific")
    tree = call("neg", tree) if value.magnitude < 0 else tree
    return Measure(tree, value.unit) if value.unit.is_percent or value.unit.text == "deg" else tree


def sought_by(goal: str) -> str:
    """What a goal such as "First, find the cost of the pens" names, or nothing if it is worded otherwise."""
    found = _GOAL.fullmatch(" ".join(goal.split()))
    return re.sub(r" (?:is|are|was|will be)$", "", found["sought"]) if found else ""


def wording(text: str, task: Task, *, is_name: bool = False) -> str:
    """A model's words as a short noun phrase with no article, or nothing if they are anything else.

    They may hold only numbers that the problem states, and never the answer. A law's name keeps its capital.
    """
    phrase = " ".join(text.split()).rstrip(".")
    if not is_name:
        phrase = re.split(r"[.:;,](?: |$)| \(| (?:using|by|from|via) ", phrase)[0]
        phrase = re.sub(r"(?i)^(?:the|an?) ", "", phrase)
    if not _NOUN_PHRASE.fullmatch(phrase.replace(", ", " ")) or _CLAUSE.search(phrase):
        return ""
    if not re.search(r"[a-z]{3}", phrase) or len(phrase.split()) > _MOST_WORDS or gives_away(phrase, task):
        return ""
    if is_name:
        return "" if re.search(r"\d", phrase) else phrase
    if not set(numbers_in(phrase)) <= task.numbers - set(answer_numbers(task)):
        return ""
    first = re.split(r"\W", phrase)[0]
    is_proper = not first[1:].islower() or re.search(rf"\b{first}\b", task.problem)
    return phrase if is_proper else phrase[0].lower() + phrase[1:]
