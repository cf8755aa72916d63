"""Read the mathematics of one line, in the light of its page.

A page decides what the grammar alone cannot: that h(2) is a function's value, that KE is one name, that the
m of `2m = 8` is no metre. Such things stand in the text as placeholders while the grammar reads it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.exact.operands import bracket_at
from quorum.core.expressions.grammar import Dialect, parse
from quorum.core.expressions.grammar.numerals import NUMBER_WORDS
from quorum.core.expressions.grammar.vocabulary import FUNCTIONS, SPELLED, is_word
from quorum.core.expressions.printing import fixed
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    is_call,
    rewrite,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.amounts import outer_units
from quorum.core.prose.precision import read_with_precision, split_precision
from quorum.core.text.notation import normalise
from quorum.core.units.parsing import scan_unit
from quorum.core.working.angles import least_in_degrees, with_degree_sign
from quorum.core.working.calculus import INVERSE
from quorum.core.working.spoken import SPOKEN

_LETTER = r"[^\W\d_]"
_ALONE = r"(?<![A-Za-z\\_])"
_IN_NUMBERS = NUMBER_WORDS - {"a", "an", "point"} | {"over", "half"}
_HOLDER = "Ξ"
_ITALIC = {"e": "𝑒", "i": "𝑖"}
_LEIBNIZ = re.compile(r"[d∂]([²³]?)(\w)/[d∂](\w)[²³]?")
_DIFFERENTIAL = re.compile(r"d([a-zθ])(?![A-Za-z])")
_BEFORE_A_DIFFERENTIAL = re.compile(r"([^=]*[^=\s*]) ?\*? ?(?=d[a-zθ] ?(?:=|$))")
_DEFINED = re.compile(
    rf"(?:^|[ $,])({_LETTER})\((?:{_LETTER}|-?[\d.]+)\) ?=|{_ALONE}({_LETTER})(?:'|′|\^\{{′\}})+\("
)
_CAPITALS = re.compile(r"(?:^|[ $])([A-Z]{2,3})(?:\^2|²)? ?=", re.MULTILINE)
_WORDS = re.compile(
    r"(?:^|(?<=[-+*/÷=≈(]))( ?)‹?([A-Za-z']{3,}(?: [A-Za-z']+){0,4})›?(?= ?(?:$|[-+*/÷=≈)^]))"
)
_UNENDING = re.compile(r"(\d+\.(\d{2,20}))(?:\.\.\.|…)")
_SCALED = re.compile(r"(\d+(?:\.\d+)?) ([a-z]{3,}?)s?(?= ?=)")
_AS_A_CURRENT = re.compile(r"(?<![A-Za-z])(?:i(?:\^2|²) ?[*×]? ?[RrtZ]|i ?[*×]? ?R|[LV] ?[*×]? ?i)(?![a-z])")
_PENCE = re.compile(r"(?<![\w.£])(\d+)p\b")
_NUMBERED_PAIR = re.compile(r"((?<![\w.])(?<!\d )[A-Za-z]\d) (?=[A-Za-z]\d\b)")
"""In `m2 T2`, the second is a numbered letter like the first, and no unit squared."""
_UNMISTAKABLE = re.compile(r" (?:[NJWVAK]|.*[/^].*)")


@dataclass(frozen=True)
class Notation:
    dialect: Dialect
    functions: frozenset[str] = frozenset("fg")
    """Letters that are functions when a bracket follows."""
    names: frozenset[str] = frozenset()
    """Runs of capitals that name one thing, such as KE and AB."""

    scales: frozenset[str] = frozenset()
    """What stands for an unknown amount, as "part" does in `5 parts = 40` and then `1 part = 8`."""
    letters: frozenset[str] = frozenset()
    """Those of e and i that are ordinary letters here, as in F = ke."""
    has_pence: bool = False
    """The p of `50p` is money."""
    degrees_from: int | None = None

    @staticmethod
    def of_page(lines: Iterable[str], dialect: Dialect) -> "Notation":
        page = "\n".join(lines)
        functions = {each[1] or each[2] for line in page.split("\n") for each in _DEFINED.finditer(line)}
        subjects = set(re.findall(r"(?:^|[ $])([A-Z]) ?=", page, re.MULTILINE))
        names = {run for run in _CAPITALS.findall(page) if not subjects & set(run) or run[-1] == "E"}
        if any(len(run) == 2 and run[-1] != "E" for run in names):  # the sides of a figure
            names |= set(re.findall(r"\b[A-Z]{2}(?=\^2|²)", page))
        suffixed = Counter(re.findall(r"^([A-Z][a-z]{1,2}) ?=", page, re.MULTILINE))  # Ep, Ek
        alone = set(re.findall(r"\b([A-Za-z]) ?=", page))
        names |= {run for run, count in suffixed.items() if count > 1 and not alone & set(run[1:])}
        if not re.search(r"\bg ?= ?(?:9\.8|10)", page):
            functions.add("g")
        letters = set(re.findall(r"(?:^|[ $])([ei]) ?=", page, re.MULTILINE))
        letters |= set(re.findall(r"sin ?\(?(i)\b", page))
        letters |= {"i"} if _AS_A_CURRENT.search(page) else set()
        if re.search(r"e\^|\bln\b|2\.7", page):
            letters.discard("e")
        has_pence = "£" in page and not re.search(r"(?m)\bp\b|^\d+p\b[^£]*=[^£p]*$", page)
        return Notation(
            dialect,
            frozenset({"f", *functions}),
            frozenset(names),
            _scales(page),
            frozenset(letters),
            has_pence,
            least_in_degrees(page),
        )

    def read(self, text: str, variables: frozenset[str] = frozenset()) -> Node:
        """`variables` are the letters that the question uses. Raises Unreadable."""
        bare, precision = split_precision(text)
        held: dict[str, Node] = {}
        plain = self._with_holders(normalise(bare), held, variables)
        tree = self._statement(plain, f" ({precision.words})" if precision else "", variables)
        tree = rewrite(substitute(tree, held, capture=True), _as_rate)
        if least := self.degrees_from:
            tree = rewrite(tree, lambda part: with_degree_sign(part, least))
        return (
            substitute(tree, {name: Name(_ITALIC[name]) for name in self.letters}) if self.letters else tree
        )

    def _with_holders(self, text: str, held: dict[str, Node], variables: frozenset[str]) -> str:
        def hold(node: Node) -> str:
            held[name := f"{_HOLDER}_{len(held)}"] = node
            return f" {_HOLDER}_{{{name[2:]}}} "

        def inner(part: str) -> Node:
            return substitute(self._statement(self._with_holders(part, held, variables), "", variables), held)

        text = _UNENDING.sub(_cut_short, text)
        if self.has_pence:
            text = _PENCE.sub(lambda match: f"£{fixed(Fraction(match[1]) / 100, 2)}", text)
        if self.scales and (scale := _SCALED.match(text)) and scale[2] in self.scales:
            text = scale[1] + hold(Name(scale[2])) + text[scale.end() :]
        if (
            "∫" not in text
            and "=" in text
            and len(_DIFFERENTIAL.findall(text)) == 2
            and not re.search(r"/ ?d|frac\{d", text)
        ):
            text = _DIFFERENTIAL.sub(
                lambda match: hold(Name(match[0])), _BEFORE_A_DIFFERENTIAL.sub(r"(\1) ", text)
            )
        text = _WORDS.sub(lambda match: _named(match, hold), text)
        for name in self.names:
            text = (
                re.sub(rf"(?<![A-Za-z]){name}(?![A-Za-z])", hold(Name(name)), text) if name in text else text
            )
        letters = "|".join(self.functions)
        text = re.sub(rf"{_ALONE}({letters}) ?\^ ?(?:-1|\(-1\)|\{{-1\}}) ?(?=\()", rf"\1{INVERSE}", text)
        applied = re.compile(rf"{_ALONE}((?:{letters})(?:{INVERSE}|_\{{\w+\}}|_\w)?'*)\(")
        while (match := applied.search(text)) and (written := bracket_at(text, match.end() - 1)):
            inside, end = inner(written), match.end() + len(written)
            arguments = inside.args if is_call(inside, "list") else (inside,)
            function = Name(re.sub("[{}]", "", match[1]))
            text = text[: match.start()] + hold(call("apply", function, *arguments)) + text[end + 1 :]
        return text

    def _statement(self, text: str, remark: str, variables: frozenset[str]) -> Node:
        """A chain is read side by side, since `F × d = 15 N × 4 m` has both letters and units."""
        parts = split_outside_brackets(text, re.compile(r"(?<![<>!=])([=≈])(?!=)"))
        is_chain = len(parts) > 1 and len(split_outside_brackets(text, _NOT_IN_A_CHAIN)) == 1
        if not is_chain:
            return self._side(text + remark, variables, is_alone=True)
        texts = [*parts[:-1:2], parts[-1] + remark]
        dialect = self.dialect
        if re.search(r"(?<![A-Za-z\d)] )(?<![A-Za-z])x(?![A-Za-z])", text):
            dialect = replace(dialect, variables=dialect.variables | {"x"})
        sides = [replace(self, dialect=dialect)._side(each, variables) for each in texts]
        first = sides[0]
        if not isinstance(first, Name) and not all(outer_units(side) for side in sides):
            # Beside a bare number or algebra, the letter of `2m` is algebra too.
            sides = [
                self._letters(each) if re.search(r"\d[A-Za-z]\b", each) and _has_letter_unit(side) else side
                for each, side in zip(texts, sides, strict=True)
            ]
        return Relation(tuple(parts[1::2]), tuple(sides))

    def _side(self, text: str, variables: frozenset[str], *, is_alone: bool = False) -> Node:
        text = _NUMBERED_PAIR.sub(r"\1*", text)
        with suppress(CoreError):
            reading = parse(split_precision(text)[0], self.dialect)
            written = reading.letter_units
            if not written:
                return read_with_precision(text, self.dialect).tree
            if unknowns(reading.tree) and not is_alone:
                if all(_UNMISTAKABLE.fullmatch(each) and each[1:] not in variables for each in written):
                    return reading.tree
            elif not any(re.fullmatch(r"(\w)(\^.*)?", each) and each[0] in variables for each in written):
                tree = read_with_precision(text, self.dialect).tree
                if _is_measured_throughout(tree):
                    return tree
        return self._letters(text)

    def _letters(self, text: str) -> Node:
        return read_with_precision(text, replace(self.dialect, letter_units=False)).tree


_NOT_IN_A_CHAIN = re.compile(r"([<>≤≥≠∈]|,(?!\d{3})|\b(?:or|and)\b|[∨∧])")


def split_outside_brackets(text: str, pattern: re.Pattern[str]) -> list[str]:
    """As `pattern.split`, for a pattern with one group."""
    parts, position, counted, depth = [], 0, 0, 0
    for match in pattern.finditer(text):
        stretch, counted = text[counted : match.start()], match.start()
        depth += sum(map(stretch.count, "([{⟨⦃⟦〈")) - sum(map(stretch.count, ")]}⟩⦄⟧〉"))
        if depth <= 0:
            parts += [text[position : match.start()], match[1]]
            position = match.end()
    return [*parts, text[position:]]


def _cut_short(match: re.Match[str]) -> str:
    """A decimal that ends in dots recurs, or was cut off. A result that was cut off is rounded instead."""
    if re.search(r"(\d)\1\1$|(\d\d+)\2$", match[2]):
        return match[0]
    return (
        fixed(Fraction(match[1]), len(match[2]) - 1)
        if match.end() == len(match.string.rstrip())
        else match[1]
    )


def _scales(page: str) -> frozenset[str]:
    """Those that open two lines or more."""
    counts: Counter[str] = Counter()
    for line in page.split("\n"):
        scale, value = _SCALED.match(line), re.search(r"= ?[$£€]?(\d+(?:\.\d+)?) ?\w*$", line)
        if scale and value and Fraction(scale[1]) and not scan_unit(scale[2], 0):
            counts[scale[2]] += 1
    return frozenset(name for name, count in counts.items() if count > 1)


def _has_letter_unit(node: Node) -> bool:
    return any(len(unit.text) == 1 and unit.text.isalpha() for unit in units_in(node))


def _is_measured_throughout(tree: Node) -> bool:
    """`2m + 3` and `2m + 3s` are algebra."""
    for part in walk(tree):
        if is_call(part, "+", "-") or (isinstance(part, Relation) and not isinstance(part.args[0], Name)):
            left, right = (outer_units(side) for side in part.args[:2])
            if bool(left) != bool(right):
                return False
            if len(left) == len(right) == 1 and left[0].dimension != right[0].dimension:
                return len(left[0].text) > 1 or len(right[0].text) > 1
    return True


def _named(match: re.Match[str], hold: Callable[[Node], str]) -> str:
    """Words between signs name a quantity, as in `speed = distance / time`."""
    words = match[2].lower().split()
    is_rate = re.search(r"\d ?(?:[A-Za-z]* ?/|[A-Za-z]+ ?/ ?\()$", match.string[: match.start()])
    is_notation = any(word in FUNCTIONS or word in SPELLED or word in ("sqrt", "lim") for word in words)
    is_notation = is_notation or bool(SPOKEN.search(match[2])) or not _IN_NUMBERS.isdisjoint(words)
    is_name = is_word(match[2].split()[0]) or match[2] in ("LHS", "RHS", "opp", "adj", "hyp")
    if is_rate or is_notation or not is_name or ("=" not in match.string and words[0][1:] != "hs"):
        return match[0]
    return hold(Name(" ".join(words)))


def _as_rate(node: Node) -> Node:
    """dy/dx is `rate(y, x)` until the page says what y is."""
    match = _LEIBNIZ.fullmatch(node.name) if isinstance(node, Name) else None
    if match:
        node = Name(match[2])
        for _ in range({"": 1, "²": 2, "³": 3}[match[1]]):
            node = call("rate", node, Name(match[3]))
    return node
