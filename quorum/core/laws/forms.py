"""The forms in which a law is used: whole, with a speed of zero, or with another law put into it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from quorum.core.algebra.formula import Equation, read_equation
from quorum.core.expressions.tree import contains, number
from quorum.core.laws.comparing import Point, points_on
from quorum.core.laws.library import Law, Symbol, all_laws
from quorum.core.laws.retrieval import words_of
from quorum.core.units import Dimension

Shape = frozenset[tuple[Dimension, int]]
"""How many of an equation's variables have each dimension."""

_SPEEDS = ("m/s", "rad/s")
_SIGNED = (*_SPEEDS, "m/s^2", "rad/s^2", "m", "N", "J", "V", "")


@dataclass(frozen=True, eq=False)
class Form:
    law: Law
    symbols: tuple[Symbol, ...]
    zero: Symbol | None = None
    """What is zero in this special case."""
    inner: "Form | None" = None
    link: tuple[Symbol, Symbol] | None = None
    """The symbol that `inner` gives a formula for, in this law and in that one."""

    @property
    def laws(self) -> tuple[Law, ...]:
        return (self.law, self.inner.law) if self.inner else (self.law,)

    @cached_property
    def equation(self) -> Equation | None:
        equation = read_equation(self.law.equation)
        if self.zero:
            equation = equation.substitute({self.zero.name: number(0)})
        if not (self.inner and self.link):
            return equation
        formula = self.inner.equation.isolate(self.link[1].name) if self.inner.equation else None
        if not formula:
            return None
        names = {each.name: _inner_symbol(each, self.law, self.link[0]).name for each in self.inner.symbols}
        renamed = Equation(formula, formula).rename(names).left
        return equation.substitute({self.link[0].name: renamed.tree})

    @cached_property
    def points(self) -> list[Point]:
        signed = [each.name for each in self.symbols if each.unit in _SIGNED and not each.constant]
        names = [each.name for each in self.symbols]
        return points_on(self.equation, names, signed) if self.equation else []

    @cached_property
    def dimensions(self) -> Counter[Dimension]:
        return Counter(each.dimension for each in self.symbols)


@cache
def _forms() -> list[Form]:
    forms = []
    for law in all_laws():
        forms.append(Form(law, law.symbols))
        speeds = [each for each in law.symbols if each.unit in _SPEEDS and not each.constant]
        if speeds and len(law.symbols) > 3:
            equation = read_equation(law.equation)
            if any(contains(side.tree, "+", "-") for side in (equation.left, equation.right)):
                forms += [Form(law, tuple(s for s in law.symbols if s != zero), zero) for zero in speeds]
    return forms


@lru_cache(maxsize=512)
def single_forms(shape: Shape) -> list[Form]:
    wanted = dict(shape)
    return [form for form in _forms() if form.dimensions.items() == wanted.items()]


@lru_cache(maxsize=128)
def merged_forms(shape: Shape) -> list[Form]:
    """Two laws with a quantity in common that has been eliminated, as a is from F = m a and a = v²/r."""
    wanted = Counter(dict(shape))
    halves: dict[Dimension, list[tuple[Form, Symbol]]] = {}
    for form, link in _halves(wanted):
        halves.setdefault(link.dimension, []).append((form, link))
    merged = []
    for alike in halves.values():
        for at, (outer, link) in enumerate(alike):
            kept = [each for each in outer.symbols if each != link]
            for inner, theirs in alike[at + 1 :]:
                if len(kept) + len(inner.symbols) <= wanted.total() or not _are_alike(link, theirs):
                    continue
                if inner.law is outer.law or inner.dimensions == outer.dimensions:
                    continue
                added = [_inner_symbol(each, outer.law, link) for each in inner.symbols if each != theirs]
                symbols = tuple(dict.fromkeys(kept + added))
                if len(symbols) == wanted.total() and Counter(each.dimension for each in symbols) == wanted:
                    merged.append(Form(outer.law, symbols, outer.zero, inner, (link, theirs)))
    return merged


def _halves(wanted: Counter[Dimension]) -> Iterator[tuple[Form, Symbol]]:
    """Each form with a symbol that it could give up, so that the rest are all among those wanted."""
    for form in _forms():
        excess = form.dimensions - wanted
        if excess.total() <= 1:
            links = (each for each in form.symbols if not excess or each.dimension in excess)
            yield from ((form, each) for each in links)


def _are_alike(first: Symbol, second: Symbol) -> bool:
    if first.constant or second.constant:
        return first.constant == second.constant
    # Energy and force change their names from one law to the next: work becomes heat, and weight a tension.
    ours, theirs = words_of(first.meaning), words_of(second.meaning)
    return first.unit == second.unit in ("J", "N") or ours <= theirs or theirs <= ours


@lru_cache(maxsize=8192)
def _inner_symbol(symbol: Symbol, outer: Law, link: Symbol) -> Symbol:
    """One letter with one dimension is one quantity in both laws."""
    same = (
        s for s in outer.symbols if s != link and (s.name, s.dimension) == (symbol.name, symbol.dimension)
    )
    return next(same, replace(symbol, name=f"{symbol.name}_inner"))
