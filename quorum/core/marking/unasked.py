"""Where the question's text is not known, the key's own form is the only evidence of what was asked."""

import re
from collections import Counter
from collections.abc import Iterator

from quorum.core.exercises.attempts import result_in, value_given
from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import plain
from quorum.core.expressions.schoolwork import terms, whole
from quorum.core.expressions.tree import Node, Number, Relation, is_call, unsigned, without_units
from quorum.core.judging.compare import compare
from quorum.core.judging.forms import has_brackets
from quorum.core.judging.items import is_plain_number, items_of, labelled
from quorum.core.judging.primes import judge_primality

_STANDARD_FORM = re.compile(
    r"(?<![\d.])[1-9](?:\.\d+)?(?: ?(?:[x×*·]|\\times) ?10 ?[\^*⁻⁰¹²³⁴-⁹]|[eE][-+]?\d)"
)
_MOST_REPEATS = 40


def in_another_form(task: Task, given: str) -> bool:
    """For an answer with the key's value. A plain number or fraction as the key asks for no form."""
    given = result_in(task, given)
    key, answer = task.read(task.key), task.read(given)
    if not (task.answer and key and answer) or is_same_primes(task, given):
        return False
    if _STANDARD_FORM.search(task.key):
        return not _STANDARD_FORM.search(given)
    wanted, found = ([without_units(labelled(each)[1]) for each in items_of(side)] for side in (key, answer))
    return not {_shape(each) for each in wanted if _is_structured(each)} <= set(map(_shape, found))


def in_another_order(task: Task, given: str) -> bool:
    """For an answer with the key's members. Roots, sets, named values and ticked choices have no order."""
    if re.search(r"[={}±]|\bor\b", f"{task.key} {given}"):
        return False
    key, answer = task.read(task.key), task.read(given)
    letters = re.findall(r"\w+", task.key.replace(" and ", " "))
    if all(re.fullmatch("[A-Ha-h]", each) for each in letters) and letters == sorted(letters):
        return False
    if key and answer and is_call(key, "list", "and"):
        pairs = zip(map(plain, items_of(key)), map(plain, items_of(answer)), strict=False)
        return any(a != b and compare(a, b, options=task.options).status == "different" for a, b in pairs)
    wanted, found = (re.split(r"\s*(?:[,;]|\band\b)\s*", each.lower()) for each in (task.key, given))
    return wanted != found and sorted(wanted) == sorted(found)


def is_same_primes(task: Task, given: str) -> bool:
    """2 × 2 × 3 is 2² × 3. A key with one prime may ask for a power, so its form is not evident."""
    answer = value_given(task, result_in(task, given))
    wanted = _primes(task.answer) if task.answer else Counter()
    return len(wanted) > 1 and answer is not None and _primes(answer) == wanted


def _primes(node: Node) -> Counter[int]:
    """Empty unless it is a product of primes and their powers."""
    found: Counter[int] = Counter()
    for factor, divides in _factors(node):
        base, power = map(whole, factor.args) if is_call(factor, "^") else (whole(factor), 1)
        verdict = judge_primality(f"{base} is prime")
        if divides or not (base and power and verdict and verdict.holds):
            return Counter()
        found[base] += power
    return found


def _is_structured(node: Node) -> bool:
    if isinstance(node, Relation):  # any arrangement of an equation will do, unless the key keeps brackets
        return any(has_brackets(term) for side in node.args for term in terms(side))
    return is_call(node, "+", "-", "*", "/", "^", "neg", "sqrt", "ratio") and not is_plain_number(node)


def _shape(node: Node) -> str:
    """The same for two writings that differ only in order, signs, or how a coefficient is written."""
    if is_call(node, "ratio"):
        return ":".join(map(plain, node.args))
    if isinstance(node, Relation):
        return "=".join(sorted(map(_shape, node.args)))
    return "+".join(sorted(map(_shape_of_term, terms(node))))


def _shape_of_term(term: Node) -> str:
    factors = list(_factors(term))
    is_arithmetic = all(
        isinstance(each.args[0] if is_call(each, "^") else each, Number) for each, _ in factors
    )
    parts = []
    for factor, divides in factors:
        base, power = (factor.args[0], whole(factor.args[1])) if is_call(factor, "^") else (factor, 1)
        if is_call(base, "+", "-") and power and power < _MOST_REPEATS:
            sizes = sorted(plain(each) for part in terms(base) for each, _ in _factors(part))
            parts += [f"{'/' * divides}({' '.join(sizes)})"] * power
        elif not isinstance(factor, Number):
            parts.append("/" * divides + plain(factor))
        elif is_arithmetic and not is_plain_number(term):
            parts.append("/" * divides + str(factor.value))
    return "*".join(sorted(parts))


def _factors(node: Node, divides: bool = False) -> Iterator[tuple[Node, bool]]:
    """Each without its sign, and whether it is in the denominator."""
    node = unsigned(node)
    if is_call(node, "*", "/"):
        for at, part in enumerate(node.args):
            yield from _factors(part, divides != (node.head == "/" and at > 0))
    else:
        yield node, divides
