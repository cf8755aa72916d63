"""How a lesson writes a value, and what it keeps of a model's name for one."""

import re
from fractions import Fraction

from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import decimal, fixed, has_few_figures, with_unit
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import numeral, places_of
from quorum.core.expressions.tree import Measure, Node, Number, call
from quorum.core.prose.mentions import find_quantities, numbers_in
from quorum.core.tutoring.leaks import answer_numbers, gives_away
from quorum.core.units import DIMENSIONLESS, Unit

_FIGURES = 4
_EXACT_FIGURES = 7
"""A value that ends within this many figures is written in full."""
_MOST_WORDS = 12
_GOAL = re.compile(
    r"(?i)(?:(?:first|next|then|now|finally|so|we|to|need|can|let's),? )*"
    r"(?:(?:find|calculate|compute|determine|work out|solve for) |(?=the ))(?P<sought>.+)"
)
_ANNOUNCING = re.compile(r", (?:so )?(?P<sought>the [^,]+ (?:is|are|was|will be))$")
"""A last clause that leads into the calculation, as in "There are five, so the total cost is"."""
_WHOSE = re.compile(r"(?:^|, |\bso |\bSo )(?P<name>[A-Z][a-z]+)(?:'s| (?P<verb>(?:will )?[a-z]{2,}))$")
_NOT_NAMES = ("The", "This", "That", "There", "They", "She", "Each", "How", "What", "Find", "Total", "Then")
_VAGUE = re.compile(r"[a-z]{3}|total|value|temp|left|rest|\w+(?:ing|ed)|alpha|beta|gamma|theta|omega|lambda")
_LINK = re.compile(r"of|in|on|per|for|with\w*|after|before|each|left|sold|\w+ed")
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


def kind_of(unit: Unit) -> str:
    """Such as "mass", where the dimension has a name."""
    kind = unit.dimension.describe().partition(" (")[0]
    return kind if kind.replace(" ", "").isalpha() and not kind.startswith("a ") else ""


def asks_for_a_new_quantity(task: Task) -> bool:
    """Whether the answer is of a kind that the problem states none of, so that it takes a law to reach."""
    kinds = {DIMENSIONLESS, *(each.quantity.dimension for each in find_quantities(task.problem))}
    answer = task.answer
    return isinstance(answer, Measure) and not answer.unit.currency and answer.unit.dimension not in kinds


def sought_by(goal: str) -> str:
    """What a goal such as "First, find the cost of the pens" names, or nothing if it is worded otherwise."""
    goal = " ".join(goal.split())
    found = _ANNOUNCING.search(goal) or _GOAL.fullmatch(goal)
    return re.sub(r" (?:is|are|was|will be)$", "", found["sought"]) if found else ""


def whose_in(goal: str, problem: str) -> str:
    """A name for what "so Alex weighs" or "Alex's" leads into, where Alex is someone in the problem."""
    found = _WHOSE.search(" ".join(goal.split()))
    if not (found and _is_proper(found["name"], problem)):
        return ""
    is_plain = found["verb"] in (None, "has", "had", "is", "was")
    return found["name"] if is_plain else f"amount that {found['name']} {found['verb']}"


def _is_proper(word: str, problem: str) -> bool:
    is_there = re.search(rf"\b{re.escape(word.title())}\b", problem)
    return bool(is_there) and len(word) > 2 and word.lower() not in problem and word.title() not in _NOT_NAMES


def in_words(name: str, problem: str) -> str:
    """A variable's name as English: `total_cost`, `cost_pens`, `alex_weight`. Nothing for `x` or `cost_2`."""
    first, *rest = words = name.lower().split("_")
    if not all(re.fullmatch("[a-z]{3,}|of|in|on", word) for word in words):
        return ""
    if _is_proper(first, problem):
        is_marked = rest[:1] == ["primes"]  # a plan's name for "Ann's age" is Ann_primes_age
        is_owner = len(rest) == 1 and not first.endswith("s") and not rest[0].endswith("ed")
        owner = f"{first.title()}'s" if is_marked or is_owner else first.title()
        return " ".join([owner, *(rest[1:] if is_marked else rest)])
    if not rest:
        return "" if _VAGUE.fullmatch(first) else first
    if first == "total" and len(rest) == 1 and rest[0].endswith("s") and rest[0] in problem:
        return f"total number of {rest[0]}"
    if first in ("cost", "price", "number", "num") and not _LINK.fullmatch(rest[0]):
        words = ["number" if first == "num" else first, "of", *rest]
    return " ".join(words)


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
    most = 2 * _MOST_WORDS if is_name else _MOST_WORDS  # a step may join two laws
    if not re.search(r"[a-z]{3}", phrase) or len(phrase.split()) > most or gives_away(phrase, task):
        return ""
    if is_name:
        return "" if re.search(r"\d", phrase) else phrase
    if not set(numbers_in(phrase)) <= task.numbers - set(answer_numbers(task)):
        return ""
    first = re.split(r"\W", phrase)[0]
    is_proper = not first[1:].islower() or re.search(rf"\b{first}\b", task.problem)
    return phrase if is_proper else phrase[0].lower() + phrase[1:]
