"""A formula that the writer recalls is a claim. It stays given only if it is a law in those letters."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice, product

from quorum.core.algebra.formula import read_equation
from quorum.core.bounds.clock import off_the_clock
from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.printing import pretty_name, stem_and_subscript
from quorum.core.expressions.tree import (
    CALCULUS,
    PI,
    Name,
    Node,
    Number,
    Relation,
    contains,
    equation,
    is_call,
    rewrite,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.options import Options
from quorum.core.units import Dimension
from quorum.core.working.known import fit, subject_of
from quorum.core.working.question import Question
from quorum.core.working.step import Step

ASSUMED = "The question does not state this formula, and it is not a law that I know in these letters."
_MOST_BINDINGS = 24
_GRAVITY = frozenset(map(Fraction, ("9.8", "9.81", "10")))
_STANDS_FOR = {
    name: meaning
    for meaning, names in {
        "kinetic energy": "KE,E_k,Ek", "potential energy": "PE,GPE,E_p,Ep", "energy": "E", "heat": "Q",
        "work": "W,work done", "pressure": "P", "force": "F", "voltage": "V", "speed": "v,velocity",
        "distance": "d,s,x,displacement", "height": "h", "length": "L,l", "width": "b", "extension": "𝑒",
        "charge": "q", "current": "𝑖", "perimeter": "circumference", "time": "Δt",
    }.items()
    for name in names.split(",")
}  # fmt: skip
"""What a name commonly means, where a law may have another symbol for it."""
_ALSO_WRITTEN = {"λ": "lam", "Δθ": "dT", "θ": "dT", "v₀": "u", "v_i": "u", "v_f": "v", "𝑖": "i", "E": "Q"}
_IN_SCHOOL = (
    "C = pi*d; A = pi*d**2/4; A = s**2; P = 4*s; V = s**3; m = (y2 - y1)/(x2 - x1); y - y1 = m*(x - x1); "
    "D = b**2 - 4*a*c; A = P*(1 + r)**n; A = P*(1 + r/100)**n; A = P*(1 + r/n)**(n*t); I = P*r*t; "
    "I = P*R*T/100; a_n = a + (n - 1)*d; u_n = a + (n - 1)*d; a_n = a*r**(n - 1); S = a/(1 - r); "
    "S = n*(2*a + (n - 1)*d)/2; S = a*(r**n - 1)/(r - 1); z = (x - mu)/sigma; a/sin(A) = b/sin(B); "
    "a**2 = b**2 + c**2 - 2*b*c*cos(A); c**2 = a**2 + b**2 - 2*a*b*cos(C); A = a*b*sin(C)/2; "
    "sin(theta) = opp/hyp; cos(theta) = adj/hyp; tan(theta) = opp/adj; s = d/t; S = D/T; D = M/V; d = m/V; "
    "a = v/t; F = m*(v - u)/t; R = m*g; F = mu*R; P = W/t; power = work/time; 1/f = 1/u + 1/v; "
    "n = sin(i)/sin(r); F = 9*C/5 + 32; Q = m*c*(T2 - T1); Q = m*c*(T1 - T2)"
)
"""Formulas of mathematics, which the laws do not hold, and laws in the letters that schools give them."""


def doubt_assumed_formulas(question: Question) -> None:
    for step in question.steps:
        if step.link and step.outcome is None and _is_assumed_formula(question, step, step.link):
            with suppress(CoreError), budget():
                if is_known_law(step.link, question.options):
                    continue
            step.doubt(ASSUMED)


def _is_assumed_formula(question: Question, step: Step, link: Relation) -> bool:
    """Whether it says how quantities are related, and is not an equation or a function that is set."""
    letters, links = unknowns(link), [each.link for each in question.steps if each.link]
    if step.is_stated or step.is_repeat or step.is_substitution or step in question.definitions.values():
        return False
    is_graph = letters <= set("xyz") or (subject_of(link) == "y" and "x" in letters)
    is_function = len(letters) == 2 and not unknowns(link.args[1]).isdisjoint("xt")
    if len(letters) < 2 or is_graph or is_function or contains(link, "rate", "apply", *CALCULUS):
        return False
    if any(re.fullmatch("d[a-z]", each) for each in letters):
        return False
    if step.is_opening and question.task in ("solve", "rearrange"):
        return False
    if step is question.steps[0] and all(
        unknowns(each) >= letters or unknowns(each.args[1]) for each in links
    ):
        return False  # It is only rearranged, so it is the question.
    if PI in walk(link) or any(map(units_in, links)):
        return True
    if not subject_of(link):
        return len(letters) > 2 and any(map(_joins_letters, walk(link)))
    is_in_system = any(unknowns(each) == letters and not subject_of(each) for each in links)
    return not (is_in_system or (len(letters) == 2 and contains(link, "+", "-")))


def _joins_letters(node: Node) -> bool:
    if is_call(node, "*"):
        return all(map(unknowns, node.args))
    return is_call(node, "/", "^") and bool(unknowns(node.args[1] if node.head == "/" else node.args[0]))


def is_known_law(formula: Relation, options: Options) -> bool:
    return any(True for _ in _dimensions_by_laws(formula, options))


def is_unlike_its_law(formula: Relation, name: str, dimension: Dimension, options: Options) -> bool:
    """Whether the formula is a law, and every law that it can be gives this letter another dimension."""
    is_law = False
    for dimensions in _dimensions_by_laws(formula, options):
        if dimensions.get(name) == dimension:
            return False
        is_law = is_law or name in dimensions
    return is_law


def _dimensions_by_laws(formula: Relation, options: Options) -> Iterator[dict[str, Dimension]]:
    """Of its letters, by each law that it is in some arrangement. A 9.8 in it may stand for g."""
    with_g = (rewrite(side, _gravity_as_a_letter) for side in formula.args)
    for line in dict.fromkeys([formula, equation(*with_g)]):
        for law, meanings, dimensions in _laws():
            for binding in islice(_bindings(meanings, unknowns(line)), _MOST_BINDINGS):
                renamed = {symbol: Name(name) for symbol, name in binding.items()}
                if fit([line], [equation(*(substitute(side, renamed) for side in law.args))], options).holds:
                    yield {binding[symbol]: each for symbol, each in dimensions.items()}


def _gravity_as_a_letter(node: Node) -> Node:
    return Name("g") if isinstance(node, Number) and node.value in _GRAVITY else node


@cache
def _laws() -> list[tuple[Relation, dict[str, str], dict[str, Dimension]]]:
    """Each with the meanings of its symbols, and their dimensions unless it is a school formula."""
    with off_the_clock():
        from quorum.core.laws import all_laws  # It is slow to load, and few pages need it.

        # A special case in the symbols of the general law, as a rolling hoop's K = mv² is, may be a slip.
        general = {(law.name, frozenset(law.symbols)) for law in all_laws()}
        texts = [
            (
                law.equation,
                {each.name: each.meaning for each in law.symbols},
                {each.name: each.dimension for each in law.symbols},
            )
            for law in all_laws()
            if " of " not in law.name or (law.name.split(" of ")[0], frozenset(law.symbols)) not in general
        ]
        texts += [
            (each, dict.fromkeys(read_equation(each).names - {"pi"}, ""), {})
            for each in _IN_SCHOOL.split(";")
        ]
        read = ((read_equation(text), meanings, dimensions) for text, meanings, dimensions in texts)
        return [(equation(law.left.tree, law.right.tree), words, kinds) for law, words, kinds in read]


def _bindings(meanings: Mapping[str, str], letters: frozenset[str]) -> Iterator[dict[str, str]]:
    """The ways to give each symbol of a law a letter of its own."""
    symbols = {pretty_name(each) for each in meanings}
    choices = [
        [name for name in sorted(letters) if _may_stand_for(name, symbol, meaning, symbols)]
        for symbol, meaning in meanings.items()
    ]
    for names in product(*choices):
        binding = dict(zip(meanings, names, strict=True))
        if len(set(names)) == len(names) and _keeps_subscripts(binding):
            yield binding


def _may_stand_for(name: str, symbol: str, meaning: str, symbols: set[str]) -> bool:
    """A letter that the law has itself stands for nothing else, so u = v + at is not v = u + at."""
    letter, wanted = pretty_name(name), pretty_name(symbol)
    for each in (letter, _ALSO_WRITTEN.get(letter), letter.replace("Δ", "d")):
        if each in symbols:
            return each == wanted
    if re.fullmatch("[A-Z]{2}", name) and name not in _STANDS_FOR:
        return bool(re.search("side|hypotenuse", meaning))
    stem, meaning = stem_and_subscript(name)[0], meaning.replace("velocity", "speed").replace(",", "")
    words = _STANDS_FOR.get(letter) or _STANDS_FOR.get(stem) or name
    return stem == stem_and_subscript(symbol)[0] or (
        len(words) > 2 and {*words.split()} <= {*meaning.split()}
    )


def _keeps_subscripts(binding: Mapping[str, str]) -> bool:
    """Symbols that share a subscript must still share one, so p_a V_b = p_b V_a is not p₁V₁ = p₂V₂."""
    pairs = {(stem_and_subscript(old)[1], stem_and_subscript(new)[1]) for old, new in binding.items()}
    subscripts = [old for old, _ in pairs if old]
    return len(subscripts) == len(set(subscripts))
