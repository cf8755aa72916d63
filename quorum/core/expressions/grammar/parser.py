"""Run the lexer and the LALR parser, within the limits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

import lark
import lark.lexer

from quorum.core.bounds.clock import off_the_clock
from quorum.core.bounds.errors import TooLarge, Unreadable
from quorum.core.bounds.limits import MAX_DEPTH, MAX_LENGTH, check_budget
from quorum.core.expressions.grammar.builder import Builder
from quorum.core.expressions.grammar.calculus_spelling import with_sequences_called
from quorum.core.expressions.grammar.company import DEPENDENT, in_context
from quorum.core.expressions.grammar.cursor import ORDINARY, Dialect
from quorum.core.expressions.grammar.ellipses import expanded
from quorum.core.expressions.grammar.lexer import Lexer
from quorum.core.expressions.grammar.reading import Reading
from quorum.core.expressions.grammar.respelling import respelled
from quorum.core.expressions.grammar.scope import scoped
from quorum.core.expressions.grammar.shortcuts import short_tree
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Relation,
    children,
    depth,
    is_call,
    units_in,
    unknowns,
    walk,
)
from quorum.core.text.notation import normalise

_CONTRACTION = re.compile(r"(?<![\w'])(?:[A-Za-z]{2,}|I)'(?:s|m|d|t|ll|re|ve)(?= )")
_FULL_STOP = re.compile(r"(?<!\.)\.(?=[ ›]*$)")


class _Ready(lark.lexer.Lexer):
    """Hands Lark the tokens that our own lexer has made."""

    def __init__(self, configuration: object) -> None:
        """Lark passes its own configuration, of which nothing is needed."""

    def lex(self, tokens: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        for kind, value in tokens:
            token = lark.Token(kind, "")
            token.value = value
            yield token


@cache
def _parser() -> lark.Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    with off_the_clock():
        return lark.Lark(grammar, parser="lalr", lexer=_Ready, transformer=Builder())


def parse(text: str, dialect: Dialect = ORDINARY) -> Reading:
    """Read text in exactly this dialect."""
    if len(text) > MAX_LENGTH:
        raise TooLarge(f"An expression may have at most {MAX_LENGTH} characters.")
    plain = normalise(text)
    if "'" in plain and (word := _CONTRACTION.search(plain)):
        raise Unreadable(f"I cannot read the word '{word[0]}' as mathematics.")
    plain = respelled(_FULL_STOP.sub("", plain) if "." in plain else plain)
    if "∑" in plain or "∏" in plain:
        plain, sequences = with_sequences_called(plain)
        dialect = replace(dialect, functions=dialect.functions | sequences)
    return parse_normalised(plain, dialect, text)


def parse_normalised(plain: str, dialect: Dialect, written: str = "") -> Reading:
    """`written` is the text as it was typed, for a message."""
    check_budget()
    lexer = Lexer(plain, dialect)
    tokens: Any = lexer.run()
    if not tokens:
        raise Unreadable("There is nothing to read.")
    if lexer.needs_scope:
        tokens = scoped(tokens, dialect)
    try:
        tree: Any = short_tree(tokens) or _parser().parse(tokens)
    except lark.UnexpectedInput:
        raise Unreadable(f"'{written.strip()[:60]}' is incomplete, or has a sign out of place.") from None
    if len(tokens) > MAX_DEPTH // 10 and depth(tree) > MAX_DEPTH:
        raise TooLarge(f"An expression may be at most {MAX_DEPTH} operations deep.")
    if len(tokens) > 1 and "…" in plain:
        tree = expanded(tree)
    if len(tokens) > 3 and ("/" in plain or "÷" in plain or lexer.needs_scope):
        lexer.notes += _division_notes(tree)
    notes, letters = tuple(dict.fromkeys(lexer.notes)), tuple(lexer.letter_units)
    reading = Reading(tree, notes, letters, plain, dialect, tuple(lexer.called))
    return reading if DEPENDENT.isdisjoint(lexer.symbols) else in_context(reading)[0]


def _division_notes(tree: Node) -> Iterator[str]:
    for part in walk(tree):
        if split_divisor(part):
            yield "a/bc is (a/b)c"
        elif is_call(part, "/") and part.style == "wide":
            yield "a ÷ bc is a/(bc)"


def read(text: str, dialect: Dialect = ORDINARY) -> Reading:
    """Read ordinary notation. Short units are letters when there is other algebra about: `3m + 2x`."""
    try:
        reading = parse(text, dialect)
        if not (reading.letter_units and _is_algebra(reading.tree)) or _fills_in_a_formula(reading):
            return reading
    except Unreadable:
        if not dialect.letter_units:
            raise
    return parse(text, replace(dialect, letter_units=False))


def split_divisor(node: Node) -> tuple[Call, Node] | None:
    """The a/b and the c, if this is `a/bc` read from left to right."""
    if not (is_call(node, "*") and node.style == "implicit"):
        return None
    quotient, factor = node.args
    return (quotient, factor) if is_call(quotient, "/") and quotient.style != "bracketed" else None


def _fills_in_a_formula(reading: Reading) -> bool:
    """The letters after spaces are units in `W = Fd = 15 N × 4 m` and in `60 J = F × 4 m`."""
    tree = reading.tree
    if not isinstance(tree, Relation) or not all(unit.startswith(" ") for unit in reading.letter_units):
        return False
    measured = [side for side in tree.args if units_in(side)]
    if any(map(unknowns, measured)):  # Whoever writes each times sign does not mean a product by "4 m".
        products = [part for part in walk(tree) if is_call(part, "*")]
        return bool(products) and all(part.style != "implicit" for part in products)
    if not measured or not units_in(tree.args[-1]):
        return False
    multiplies = any(is_call(side, "*", "/") and len(units_in(side)) > 1 for side in measured)
    return multiplies or len(tree.args) > 2


def _is_algebra(node: Node) -> bool:
    """Whether there are unknowns, apart from those that only name a value, as in `v = 3 m/s`."""
    if isinstance(node, Relation) or is_call(node, "list", "and", "or"):
        sides = [side for side in children(node) if not isinstance(side, Name)]
        named = isinstance(node, Relation) and len(node.args) - len(sides) > 1
        return named or any(map(_is_algebra, sides))
    return bool(unknowns(node))
