"""The symbol that a textbook would print for a name that was written for a computer: `lam` is λ."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from quorum.core.expressions.latex import IN_WORDS, latex, place_of
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    contains,
    is_call,
    number,
    rewrite,
    walk,
    with_children,
)
from quorum.core.text.notation import GREEK

_LETTERS = GREEK | {
    "lam": "λ", "lamb": "λ", "lamda": "λ", "lambd": "λ", "lmbda": "λ", "eps": "ε", "th": "θ", "sig": "σ",
    "om": "ω",
}  # fmt: skip
_SHORT_WORDS = ("is", "do", "no", "to", "in", "on", "at")
"""Before another word, as in `is_real`, these are not a letter and its subscript."""
_MARKS = {"dot": "\u0307", "ddot": "\u0308", "bar": "\u0304", "hat": "\u0302", "vec": ""}
_QUALIFIED = re.compile(r"([A-Za-z])(max|min|net|tot|total|avg|rms|eff|esc|d?dot)|([A-Z])(in|out|eq|bar|hat)")
_PARTS = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W_]")
_DERIVATIVE = re.compile(r"derivative|differentiate|slope|gradient|rate of change|\b\w['′]\(", re.IGNORECASE)
_BEGINS_WITH_D = re.compile(r"distance|diameter|depth|density|displacement", re.IGNORECASE)
_OPERATIONS = IN_WORDS | {
    "dot": "{} · {}", "cross": "{} × {}", "inverse": "{}⁻¹", "transpose": "{}ᵀ", "norm": "|{}|",
    "grad": "∇{}", "div": "∇·{}", "curl": "∇×{}", "at": "{} at {} = {}", "powmod": "{}^{} mod {}",
    "mod_inverse": "{}⁻¹ mod {}", "sum": "Σ {} for {} = {} to {}", "product": "Π {} for {} = {} to {}",
}  # fmt: skip
_ONE_THING = re.compile(r"[^ ]+|\([^()]*\)|\[.*\]")
_LOWERED = dict(zip("0123456789aehijklmnoprstuvxy,", "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵧ,", strict=True))


@dataclass(frozen=True)
class Symbol:
    stem: str
    subscript: str = ""
    primes: int = 0
    is_words: bool = False
    power: int = 0

    @property
    def text(self) -> str:
        """Unicode cannot lower every letter, so other subscripts follow an underscore: v_f."""
        if self.power:
            return pretty(self.tree("spelling"))
        lowered = [_LOWERED.get(each, "") for each in self.subscript]
        subscript = "".join(lowered) if all(lowered) else f"_{self.subscript}"
        return self.stem + "′" * self.primes + subscript

    @property
    def latex(self) -> str:
        return latex(self.tree("spelling"))

    def tree(self, form: str) -> Node:
        """`form` is "text" or "spelling"."""
        return call("^", Name(self.stem), number(self.power)) if self.power else Name(getattr(self, form))

    @property
    def spelling(self) -> str:
        """As the core's LaTeX printer takes a name."""
        return "_".join(filter(None, [self.stem, self.subscript])) + "'" * self.primes


class Symbols:
    """The symbols of one solution. No two of its quantities share one."""

    def __init__(self, meanings: Mapping[str, str], solved: Mapping[str, str] | None = None) -> None:
        """`meanings` has every name, with what it stands for or an empty string.

        `solved` has, for the name of a solution, the letter that it is written as: `y_sol` is y.
        """
        self._symbols: dict[str, Symbol] = {}
        for name, meaning in meanings.items():
            wanted = symbol = symbol_for(name, meaning)
            numbers = count(2)
            while any(symbol.text == each.text for each in self._symbols.values()):
                subscript = ",".join(filter(None, [wanted.subscript, str(next(numbers))]))
                symbol = Symbol(wanted.stem, subscript, wanted.primes, wanted.is_words)
            self._symbols[name] = symbol
        self._symbols |= {name: self[letter] for name, letter in (solved or {}).items()}

    def __getitem__(self, name: str) -> Symbol:
        return self._symbols.get(name) or symbol_for(name)

    def name_of(self, typed: str) -> str | None:
        """The name that a person means by a name, or by its symbol however they spell that: λ, ω0, v_f."""
        if typed in self._symbols:
            return typed
        for text in (typed, symbol_for(typed).text):
            if found := [name for name, symbol in self._symbols.items() if symbol.text == text]:
                return found[0]
        return None

    def text(self, node: Node, values: Mapping[str, str] | None = None) -> str:
        """`values` are written in place of the names that they belong to."""
        shown = {self[name].text: value for name, value in (values or {}).items()}
        renamed = self._renamed(node, "text")
        written = pretty(_notated(renamed, shown), shown)
        return re.sub("(?<![ ∇])·", " × ", written) if self._has_words(node) and not shown else written

    def latex(self, node: Node) -> str:
        written = latex(self._renamed(node, "spelling"))
        return with_times(written, node) if self._has_words(node) else written

    def in_prose(self, text: str) -> str:
        """A sentence with its names as symbols. A name that could be an ordinary word is left as it is."""

        def replaced(word: re.Match[str]) -> str:
            name = word[0]
            could_be_a_word = re.fullmatch(r"[A-Z]?[a-z]+", name) and name not in _LETTERS
            return self[name].text if name in self._symbols and not could_be_a_word else name

        return re.sub(r"\w+", replaced, text)

    def _renamed(self, node: Node, form: str) -> Node:
        def renamed(part: Node) -> Node:
            if isinstance(part, Name) and part.name != "oo":
                return self[part.name].tree(form)
            return part

        return rewrite(node, renamed)

    def _has_words(self, node: Node) -> bool:
        names = (part.name for part in walk(node) if isinstance(part, Name) and part.name != "oo")
        return any(self[name].is_words for name in names)


def with_times(written: str, node: Node) -> str:
    """LaTeX with × in its products, unless a dot there would then pass for a cross product."""
    return written if contains(node, "dot", "div") else written.replace(r"\cdot", r"\times")


def _negated(node: Node) -> Node:
    """The sign goes on the first factor, so that it is written -8i and not -(8i)."""
    if is_call(node, "*", "/"):
        return call(node.head, _negated(node.args[0]), *node.args[1:])
    return call("neg", node)


def _notated(node: Node, values: Mapping[str, str], *, is_inside: bool = False) -> Node:
    """Each operation as a name that is its notation, since the printer would write it as a call."""
    node = _negated(node.args[0]) if is_call(node, "neg") and is_call(node.args[0], "*", "/") else node
    node = with_children(node, lambda each: _notated(each, values, is_inside=not isinstance(node, Relation)))
    if not is_call(node, *_OPERATIONS, "item"):
        return node
    first, *rest = (pretty(each, values) for each in node.args)
    if node.head == "item":
        places = ",".join(pretty(place_of(each)) for each in node.args[1:])
        return Name(Symbol(first if first.isalpha() else f"({first})", places).text)
    if node.head != "norm":
        first, *rest = (text if _ONE_THING.fullmatch(text) else f"({text})" for text in (first, *rest))
    written = _OPERATIONS[node.head].format(first, *rest)
    return Name(f"({written})" if is_inside and " " in _OPERATIONS[node.head] else written)


def power_named(name: str, meaning: str) -> str:
    """z⁶ for `z6`, if its meaning begins by saying so. Otherwise nothing."""
    if not (found := re.fullmatch(r"([A-Za-z])_?([2-9]|[1-9]\d)", name)):
        return ""
    power = pretty(call("^", Name(found[1]), number(int(found[2]))))
    return power if re.match(rf"{power}|{found[1]}(?:\^|\*\*)[{{(]?{found[2]}\b", meaning) else ""


def symbol_for(name: str, meaning: str = "") -> Symbol:
    """Its meaning settles whether `dy` is a change or a derivative, and whether `tr` is a word cut short."""
    if raised := re.fullmatch("([A-Za-z])([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})", name):
        return Symbol(raised[1], power=int(unicodedata.normalize("NFKC", raised[2])))
    if rate := re.fullmatch(r"d(\w)_?d(\w)", name):
        return Symbol(f"d{rate[1]}/d{rate[2]}")
    primes = len(name) - len(name := name.rstrip("'"))
    first, *rest = name.strip("_").split("_")
    parts = [*_PARTS.findall(first), *filter(None, rest)]
    primes += parts[1:].count("prime")
    parts = parts[:1] + [part for part in parts[1:] if part != "prime"]
    if not parts or not re.fullmatch(r"\w+", name):
        return Symbol(name.replace("_", " ").strip() or "?", is_words=True)

    change = ""
    if parts[0] in ("delta", "Delta", "Δ") and parts[1:] and _is_letter(parts[1]):
        change, parts = "Δ", parts[1:]
    elif differenced := _after_d(first, meaning):
        parts = [*_PARTS.findall(differenced), *parts[len(_PARTS.findall(first)) :]]
        is_derivative = bool(_DERIVATIVE.search(meaning))
        change, primes = "" if is_derivative else "Δ", primes + is_derivative
    if parts[0] in _SHORT_WORDS and parts[1:] and len(parts[-1]) > 2:
        return Symbol(" ".join(parts), is_words=True)
    stem, *below = _split(parts[0], meaning) + parts[1:]
    if not _is_letter(stem):
        index = below.pop() if below and below[-1].isdecimal() else ""
        words = [_LETTERS.get(word, word) if word in GREEK else word for word in (stem, *below)]
        return Symbol(" ".join(words), index, primes, is_words=True)
    marks = "".join(_MARKS.get(part, "") for part in below)
    below = [GREEK.get(part, part) for part in below if part not in _MARKS]
    subscript = ("" if all(len(part) == 1 for part in below) else ",").join(below)
    return Symbol(change + _LETTERS.get(stem, stem) + marks, subscript, primes)


def _is_letter(part: str) -> bool:
    """Capitals such as KE count as one."""
    return part in _LETTERS or (len(part) == 1 and part.isalpha()) or (part.isupper() and len(part) <= 3)


def _after_d(word: str, meaning: str) -> str:
    """What `dT` or `dy0` is the change or the derivative of."""
    rest = word[1:] if word.startswith("d") else ""
    letters = rest.rstrip("0123456789")
    if _DERIVATIVE.search(meaning) and 0 < len(letters) <= 2:
        return rest
    is_a_length = _BEGINS_WITH_D.search(meaning) and not re.search(
        "change|difference", meaning, re.IGNORECASE
    )
    return rest if _is_letter(letters) and letters not in ("i", "o") and not is_a_length else ""


def _split(word: str, meaning: str) -> list[str]:
    """A letter and its subscript that were written together, as in `vx` and `Fnet`. Or else the word."""
    if _is_letter(word):
        return [word]
    if word.removesuffix("s") in _LETTERS and len(word) > 3:  # several, as in `lams`
        return [word[:-1]]
    if qualified := _QUALIFIED.fullmatch(word):
        return [part for part in qualified.groups() if part]
    if word.islower() and (whole := re.search(rf"\b{word}[a-z]{{2,}}", meaning.lower())) and len(word) <= 4:
        return [word if re.search(rf"\b{word}\b", meaning.lower()) else whole[0]]
    return list(word) if len(word) == 2 else [word]
