"""Hold an answer to the form that its problem asks for.

A form that is known, and that the key has, makes an answer without it wrong. Any other instruction about
form is met only by an answer that is written as the key is.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import isqrt

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.schoolwork import fraction_of, is_decimal, terms, value_of, whole
from quorum.core.expressions.tree import (
    PI,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    children,
    contains,
    is_call,
    number,
    rewrite,
    substitute,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.judging.answers import Answer
from quorum.core.judging.asked import asked_in
from quorum.core.judging.customs import breaks_a_custom, missing_unit
from quorum.core.judging.forms import DESCRIPTIONS, has_brackets, has_form
from quorum.core.judging.instructions import denominator_in, only_rewrites, pattern_in, unread_instruction
from quorum.core.judging.items import is_single_value, items_of, labelled
from quorum.core.judging.layouts import are_written_alike, layout
from quorum.core.judging.mixed_units import is_in_parts, units_in_parts
from quorum.core.judging.options import Form, Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.structures import match, prepared
from quorum.core.prose.precision import Precision, precisions_in
from quorum.core.text.notation import normalise

_Test = Callable[[Node], bool]

_LEAVES_A_CHOICE = re.compile(
    r"(?:\b(?:not|no need|without|or|may|can)|n['’]t)\b(?! (?:us\w+ )?a calculator)", re.IGNORECASE
)
_STANDARD_FORM = re.compile(r"\bstandard (?:index )?form\b|\bscientific notation\b", re.IGNORECASE)
_POWER_OF_TEN = re.compile(
    r"(?<![\d.,])[1-9](?:[.,]\d+)?(?:(?:[ ()*x×·]|times)+10\b|e[-+]?\d)", re.IGNORECASE
)
_AS_PERCENTAGE = re.compile(r"\b(?:as|to|into) (?:a )?percent(?:age)?\b(?! point)", re.IGNORECASE)
_EXACT = re.compile(
    r"\bexact\b|\b(?:solve|evaluate) exactly\b|\bexactly(?:[.:]|$)|\blowest terms"
    r"|\b(?:simplif|simplest|rationali[sz]|surd|radical|expand\b|factori[sz]e)",
    re.IGNORECASE,
)
_OF_FRACTIONS = re.compile(r"(?=.*\b(?:simplif|simplest|lowest terms)).*(?:\d/\d|\\frac)", re.IGNORECASE)
_MAY_ROUND = re.compile(r"\b(?:decimal|approximat|estimat|round)", re.IGNORECASE)
_POWER_OF = re.compile(r"\bas an? (?:single )?power of (\d{1,9})\b", re.IGNORECASE)
_LOGS = ("ln", "log", "log10", "log2")
_LARGEST_TRIAL = 1000
"""Factors are looked for up to here."""
_SPARE_NODES = 2
"""How much longer than the key a simplified answer may be, as `1/x³` is than `x⁻³`."""


def form_fault(key: Answer, given: Answer, options: Options) -> Outcome | None:
    """False if the answer lacks the form, and a doubt if it may. The values are known to be the same."""
    if not (key.tree and given.tree) or key.text == given.text:
        return None
    if custom := breaks_a_custom(key, given, options.problem):
        return Outcome(False, "structure", f"The value is right, but {custom}.")
    if not options.problem or options.form:
        return None
    if form := lacks_asked_form(key, given, options):
        return Outcome(False, "structure", f"The value is right, but it is not {form}.")
    first, second = _results(key), _results(given)
    if all(any(are_written_alike(a, b) for a in first) for b in second):
        return None
    if instruction := unread_instruction(options.problem):
        return unsure(f"The value is right, but I cannot tell whether it is written '{instruction}'.")
    is_named = any(words.search(options.problem) for words in (_AS_PERCENTAGE, *(row[0] for row in _FORMS)))
    is_algebra_in_form = _STANDARD_FORM.search(options.problem) and any(map(unknowns, first))
    if is_algebra_in_form or (not is_named and len(first) == 1 and only_rewrites(first[0], options)):
        return unsure("The value is right, but I cannot tell whether it is in the form that is asked for.")
    lengths = [sum(len(list(walk(each))) for each in side) for side in (first, second)]
    if asked_in(options.problem).is_for_rewriting and lengths[1] > lengths[0] + _SPARE_NODES:
        return unsure("The value is right, but it is longer than the expected answer, and may be unfinished.")
    return None


def _results(answer: Answer) -> list[Node]:
    """Each value that it gives, without its label, its working, its unit and its sign."""
    results = []
    for item in items_of(answer.tree) if answer.tree else []:
        label, value = labelled(item)
        if isinstance(value, Relation) and set(value.signs) <= {"=", "≈"} and (label or not unknowns(value)):
            value = value.args[-1]
        results.append(
            unsigned(value.value if isinstance(value, Measure) and not value.unit.is_percent else value)
        )
    return results


def lacks_asked_form(key: Answer, given: Answer, options: Options) -> str:
    """The known form that the key has and the answer lacks, in words."""
    problem, first, second = options.problem[-300:], _results(key), _results(given)
    if _LEAVES_A_CHOICE.search(problem) or not (first and second):
        return ""
    if (pattern := pattern_in(problem, options.dialect)) and key.tree:
        blanks = dict.fromkeys(unknowns(pattern[1]) - unknowns(key.tree), number(2))
        wanted = layout(substitute(labelled(pattern[1])[1], blanks), with_numbers=False)
        own, other = ({layout(each, with_numbers=False) for each in side} for side in (first, second))
        if own == {wanted} != other:
            return f"in the form {pattern[0]}"
    may_round = _MAY_ROUND.search(problem) or any(precisions_in(problem))
    if _EXACT.search(problem) and not may_round and _is_rounded_from(given, key):
        return "exact"
    if not all(is_single_value(each) or is_call(each, "ratio") for each in first + second):
        return ""
    if (parts := units_in_parts(problem)) and is_in_parts(key, parts):
        if is_in_parts(given, parts) is False:
            return "in " + " and ".join(unit.pretty for unit in parts)
    elif unit := missing_unit(key, given, problem):
        return f"in {unit.pretty}"
    if _STANDARD_FORM.search(problem) and _is_in_standard_form(key) and not _is_in_standard_form(given):
        return "in standard form"
    if _AS_PERCENTAGE.search(problem) and len(first) == 1 and _is_proportion_for(second[0], first[0]):
        return "a percentage"
    for has_it, description in _forms_asked(problem, key, given, options):
        if not all(map(has_it, second)) and all(map(has_it, first)):
            return description
    return ""


def form_that_none_has(values: Sequence[Node], problem: str) -> str:
    """With no key to go by: a known form that is asked for, and that none of the values has."""
    problem = problem[-300:]
    if _LEAVES_A_CHOICE.search(problem) or not all(map(is_single_value, values)):
        return ""
    for words, has_it, description in _FORMS:
        # A whole number needs no other form, unless its factors are the point.
        is_moot = has_it is not _is_product_of_primes and any(whole(unsigned(e)) is not None for e in values)
        if words.search(problem) and not is_moot and not any(has_it(unsigned(each)) for each in values):
            return description
    return ""


def _forms_asked(problem: str, key: Answer, given: Answer, options: Options) -> Iterator[tuple[_Test, str]]:
    question = re.sub(r"(?<=\d) \([^()]*\)(?= \w)", "", asked_in(problem).question)  # π = 3.14 (2 d.p.)
    precisions = [each for each, _, _ in precisions_in(question) if not each.unit]
    units = {side.value.unit for side in (key, given) if isinstance(side.value, Measure)}
    is_converted = len(units) > 1 or ("%" in given.text and "%" not in key.text)
    if len(precisions) == 1 and not is_converted and not options.sets_precision:
        yield partial(_has_precision, precision=precisions[0]), f"written {_in_full(precisions[0])}"
    if power := _POWER_OF.search(problem):
        yield lambda node: _base(node) == int(power[1]), f"a power of {power[1]}"
    if _OF_FRACTIONS.search(problem) and not (_MAY_ROUND.search(problem) or re.search(r"\d\.\d", problem)):
        yield lambda node: not is_decimal(node), "a fraction"
    if below := denominator_in(problem):
        yield lambda node: (fraction_of(node) or ())[1:] == (below,), f"a fraction with denominator {below}"
    yield from ((has_it, description) for words, has_it, description in _FORMS if words.search(problem))


def _in_full(precision: Precision) -> str:
    return re.sub(r"^.*?\bto ", "to ", precision.words).rstrip(".")


def _has_precision(node: Node, precision: Precision) -> bool:
    node = unsigned(node.value) if isinstance(node, Measure) else node
    return isinstance(node, Number) and precision.is_shown_by(node)


def _is_proportion_for(given: Node, key: Node) -> bool:
    """0.75 for 75%. A bare 75 only leaves out the sign."""
    if not isinstance(key, Measure) or isinstance(given, Measure):
        return False
    percent, written = value_of(unsigned(key.value)), value_of(given)
    if percent is None or written is None:
        return False
    return abs(100 * written - percent) < abs(written - percent)


def _is_rounded_from(given: Answer, key: Answer) -> bool:
    """Whether the key is exact, and the answer no longer matches it once its decimals are taken as exact."""
    if not (key.tree and key.value and given.tree) or any(map(is_decimal, walk(key.tree))):
        return False
    if not any(map(is_decimal, walk(given.tree))) or key.value in children(given.tree):
        return False  # `x = √2 ≈ 1.41` gives both.
    for a, b in ((key.tree, given.tree), (call("list", *_results(key)), call("list", *_results(given)))):
        exact = rewrite(b, lambda part: number(part.value) if is_decimal(part) else part)
        with suppress(CoreError):
            written, strict = (match(prepared(a), prepared(each), Options()).holds for each in (b, exact))
            if written and strict is False:
                return True
    return False


def _base(node: Node) -> int | None:
    return whole(node.args[0]) if is_call(node, "^") else None


def _is_in_standard_form(answer: Answer) -> bool:
    return bool(_POWER_OF_TEN.search(normalise(answer.text)))


def _is_rationalised(node: Node) -> bool:
    return not any(is_call(part, "/") and contains(part.args[1], "sqrt") for part in walk(node))


def _is_simplified(node: Node) -> bool:
    """Nothing is left to cancel, to collect, to work out, or to take out of a square root."""
    if any(map(_is_arithmetic, walk(node))):
        return False
    radicands = (whole(part.args[0]) or 0 for part in walk(node) if is_call(part, "sqrt"))
    if any(size % trial**2 == 0 for size in radicands for trial in _trials(size)):
        return False
    is_fraction = isinstance(node, Number) and node.form in ("fraction", "mixed")
    if is_fraction or (is_call(node, "/", "ratio") and all(whole(each) for each in node.args)):
        return has_form(node, "simplest_fraction")
    is_plain_sum = is_call(node, "+", "-") and not any(map(has_brackets, terms(node)))
    return not (is_plain_sum and unknowns(node)) or has_form(node, "expanded")


def _is_arithmetic(node: Node) -> bool:
    """A sum, difference or product of plain numbers, as in x^(5 + 3)."""
    return is_call(node, "+", "-", "*") and all(
        isinstance(each, Number) or fraction_of(each) for each in map(unsigned, node.args)
    )


def _trials(size: int) -> range:
    return range(2, min(isqrt(abs(size)), _LARGEST_TRIAL) + 1)


def _is_product_of_primes(node: Node) -> bool:
    if is_call(node, "*"):
        return all(map(_is_product_of_primes, node.args))
    size = whole(children(node)[0] if is_call(node, "^") else node) or 0
    return size > 1 and all(size % trial for trial in _trials(size))


def _is_completed_square(node: Node) -> bool:
    """Something is squared, and no letter is written twice."""
    letters = [part.name for part in walk(node) if isinstance(part, Name) and unknowns(part)]
    squares = (part for part in walk(node) if is_call(part, "^") and whole(part.args[1]) == 2)
    return len(letters) == len(set(letters)) and any(map(unknowns, squares))


def _is_fraction(node: Node) -> bool:
    return is_call(node, "/") or (isinstance(node, Number) and node.form in ("fraction", "mixed"))


def _is_unmixed(node: Node) -> bool:
    return not (isinstance(node, Number) and node.form == "mixed")


def _named(form: Form) -> tuple[_Test, str]:
    return lambda node: has_form(node, form), DESCRIPTIONS[form]


_COMMAND = r"(?:^|[.?,:] |\band )(?:fully |completely )?"
_FORMS: list[tuple[re.Pattern[str], _Test, str]] = [
    (re.compile(words, re.IGNORECASE), has_it, description)
    for words, has_it, description in (
        (
            r"\bproduct of (?:its )?primes?\b|\bprime factori[sz]ation",
            _is_product_of_primes,
            "a product of primes",
        ),
        (
            r"\bcomplet(?:e|ing) the square\b|\b(?:completed?[- ]square|vertex) form\b",
            _is_completed_square,
            "a completed square",
        ),
        (r"\brationali[sz]e\b|\brational denominator", _is_rationalised, "rationalised"),
        (r"\b(?:as|to|into) a mixed (?:number|fraction)", *_named("mixed_number")),
        (r"\b(?:as|to|into) a decimal(?! place)|\bin decimal form", *_named("decimal")),
        (r"\bin terms of \$?(?:π|\\?pi\b)", lambda node: PI in walk(node), "in terms of π"),
        (r"\b(?:as|to|into) an? (?:\w+ )?fraction\b(?! of)", _is_fraction, "a fraction"),
        (r"\b(?:as|to|into) an? (?:improper|top.heavy) fraction", _is_unmixed, "an improper fraction"),
        (r"\b(?:single|one) (?:natural )?log", lambda node: is_call(node, *_LOGS), "a single logarithm"),
        (rf"{_COMMAND}factor(?:i[sz]e)?\b", *_named("factored")),
        (rf"{_COMMAND}(?:expand|multiply out)\b", *_named("expanded")),
        (
            rf"{_COMMAND}(?:simplify|reduce|cancel)\b|\bsimplest\b|\bsimplified form|\blowest terms",
            _is_simplified,
            "in its simplest form",
        ),
    )
]
