"""Tell whether an equation is a law of the library in another arrangement, or misquotes one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from quorum.core.algebra.formula import Equation, Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.judging.standards import ROUTES_TOLERANCE, is_copy
from quorum.core.laws.comparing import Deviation, cancelling, deviations, is_true_at
from quorum.core.laws.forms import Form, merged_forms, single_forms
from quorum.core.laws.labels import (
    Labelled,
    contradicts,
    could_hide_a_factor,
    fits,
    is_mislabelled,
    mixes_subscripts,
)
from quorum.core.laws.library import Law, Symbol, all_laws
from quorum.core.laws.reasons import explains_factor, explains_sign
from quorum.core.laws.retrieval import named_share, words_of

_MOST_NAMES, _MOST_BINDINGS, _MOST_MERGED = 9, 72, 150
_NAMED = 0.5
"""The share of a law's name that its author must have used."""
_BY_LABELS = 0.75
"""What a name counts for when it is pieced together from the labels of the variables."""
_AS_WELL_NAMED = 0.25
_SAME_VALUE = ROUTES_TOLERANCE**3
"""A term that is wrong may be small, as a gas's is in its refractive index."""


@dataclass(frozen=True)
class Match:
    """A law that an equation may be meant as, and how well its author's words suit it."""

    form: Form
    names: Mapping[Symbol, str]
    """The variable that stands for each symbol."""
    named: float
    fit: float
    """The share of the variables whose labels fit their symbols."""
    is_denied: bool
    """The words describe something else, such as a sphere where the law is for a disc."""
    is_loose: bool
    """A length or a time is not labelled as the law describes it."""
    deviations: Sequence[Deviation] = field(default=())
    is_excused: bool = False
    """It departs from the law, but may have a reason to."""

    @property
    def law(self) -> Law:
        return self.form.law

    @property
    def is_exact(self) -> bool:
        return not self.deviations

    @property
    def is_slip(self) -> bool:
        return not self.is_exact and not self.is_excused

    @property
    def is_named(self) -> bool:
        """Whether the step can be shown under this law's name."""
        is_sure = self.named > (_BY_LABELS if self.is_loose else _NAMED)
        return self.is_exact and is_sure and not self.is_denied and not self.form.inner

    @property
    def factor(self) -> float:
        """The part of the equation that is out, over what the law has in its place."""
        return self.deviations[0].factor if self.deviations else 1.0

    @property
    def is_out_in_sign(self) -> bool:
        return any(is_copy(each.factor, -1) for each in self.deviations)

    @property
    def term(self) -> str:
        """That part, if it is not a whole side."""
        is_term = self.deviations and not self.deviations[0].is_whole_side
        return Formula(self.deviations[0].part).pretty() if is_term else ""

    @property
    def merit(self) -> tuple[bool, float]:
        is_special = bool(self.form.zero or self.form.inner)
        is_out_twice = self.factor < 0 and not self.is_out_in_sign
        return not self.is_denied, self.named + self.fit - 0.1 * is_special - 0.3 * is_out_twice


def match(equation: Equation, variables: Mapping[str, Labelled], principle: str) -> Match | None:
    """The named law that the equation is. Failing that, one that it misquotes by a factor or a sign."""
    found = matches(equation, variables, principle)
    return found[0] if found and (found[0].is_named or found[0].is_slip) else None


def matches(
    equation: Equation, variables: Mapping[str, Labelled], principle: str, goal: str = "", problem: str = ""
) -> list[Match]:
    """The laws that the equation is, the likeliest first; or else the one that it departs from."""
    names = sorted(equation.names - cancelling(equation))
    names = names if len(names) > 2 else sorted(equation.names)
    if not 1 < len(names) <= _MOST_NAMES or not equation.names <= variables.keys():
        return []
    step = _Step(equation, variables, principle, goal, problem, names)
    shape = frozenset(Counter(variables[name].value.dimension for name in names).items())
    found = step.compared([each for form in single_forms(shape) for each in step.candidates(form)])
    if not any(each.is_named and not each.is_loose for each in found):
        merged = (each for form in merged_forms(shape) for each in step.candidates(form))
        likely = (each for each in merged if not each.is_denied and each.fit >= _NAMED)
        found += step.compared(sorted(likely, key=lambda each: each.merit, reverse=True)[:_MOST_MERGED])
    found.sort(key=lambda each: each.merit, reverse=True)
    exact = [each for each in found if each.is_exact]
    near = [each for each in found if not (each.is_exact or each.is_denied or each.is_loose)]
    meant = sorted(filter(step.is_meant, near), key=lambda each: bool(each.form.inner))
    if not meant or any(_is_as_likely(each, meant[0]) for each in exact):
        return [each for each in exact if each.named > _NAMED or not each.is_denied]
    slips = [each for each in meant if each.merit == meant[0].merit and not step.is_excused(each)]
    return slips[:1] or [replace(meant[0], is_excused=True), *exact]


def _is_as_likely(exact: Match, near: Match) -> bool:
    """Whether the author may as well mean the law that the equation is, as the one that it nearly is."""
    if exact.is_denied or (exact.form.laws == near.form.laws and exact.fit < near.fit):
        return False
    if exact.form.inner and not near.form.inner:  # almost any factor can be had from some two laws
        return exact.named > max(near.named, _NAMED) and not exact.is_loose and not near.is_out_in_sign
    if exact.is_loose:
        return exact.law is not near.law and exact.named >= near.named and exact.named > _NAMED
    return exact.named > _NAMED or exact.named >= near.named - _AS_WELL_NAMED


@dataclass(frozen=True)
class _Step:
    equation: Equation
    variables: Mapping[str, Labelled]
    principle: str
    goal: str
    problem: str
    names: Sequence[str]

    @property
    def said(self) -> str:
        return ". ".join([self.principle, self.goal, *(self.variables[name].meaning for name in self.names)])

    def candidates(self, form: Form) -> Iterator[Match]:
        own = f"{self.principle}. {self.goal}"
        bindings = list(islice(self._bindings(form.symbols, self.names), _MOST_BINDINGS))
        if not bindings:
            return
        shares = [
            max(named_share(law, words_of(own)), _BY_LABELS * named_share(law, words_of(self.said)))
            for law in form.laws
        ]
        is_denied = any(contradicts(self.said, law.name) for law in form.laws)
        for names in bindings:
            binding = {symbol: self.variables[name] for symbol, name in names.items()}
            fit = sum(fits(variable, symbol) for symbol, variable in binding.items()) / len(binding)
            denied = is_denied or is_mislabelled(binding) or mixes_subscripts(names)
            # Both laws of a merged form count, or any law at all could be made from the one that is named.
            named = (max(shares) * 2 + min(shares)) / 3
            yield Match(form, names, named, fit, denied, could_hide_a_factor(binding))

    def _bindings(self, symbols: Sequence[Symbol], names: Sequence[str]) -> Iterator[dict[Symbol, str]]:
        if not symbols:
            yield {}
        for name in names if symbols else ():
            if self.variables[name].can_be(symbols[0]):
                others = [each for each in names if each != name]
                yield from ({symbols[0]: name} | rest for rest in self._bindings(symbols[1:], others))

    def compared(self, candidates: Sequence[Match]) -> list[Match]:
        """Those that the equation is, or is but for one factor."""
        found = []
        spare = dict.fromkeys(self.equation.names, 0.5)
        for each in candidates:
            points = [
                spare | {name: point[symbol.name] for symbol, name in each.names.items()}
                for point in each.form.points
            ]
            if points and all(is_true_at(self.equation, point) for point in points):
                # The points are on one branch: `v/u` is `abs(v)/u` only where `v` is positive.
                if self._law_holds(each, ROUTES_TOLERANCE) is not False or not self._holds_itself():
                    found.append(each)
            elif points and (out := deviations(self.equation, points)):
                # It may be the law's other root, or differ only in a term that is zero here.
                if not self._law_holds(each, _SAME_VALUE):
                    found.append(replace(each, deviations=out))
                elif any(is_copy(one.factor, -1) for one in out):
                    found.append(each)
        return found

    def _holds_itself(self) -> bool:
        values = {name: each.value for name, each in self.variables.items()}
        try:
            return self.equation.holds(values, ROUTES_TOLERANCE)
        except CoreError:
            return False

    def _law_holds(self, candidate: Match, tolerance: float) -> bool | None:
        """At the problem's own values. None if it has none."""
        bound = {symbol.name: self.variables[name] for symbol, name in candidate.names.items()}
        if not candidate.form.equation or any(each.is_symbol for each in bound.values()):
            return None
        values = {name: each.value for name, each in bound.items()}
        if "abs(" in self.equation.text and "abs(" not in candidate.form.equation.text:
            values = {
                name: replace(each, magnitude=abs(float(each.magnitude))) for name, each in values.items()
            }
        try:
            return candidate.form.equation.holds(values, tolerance)
        except CoreError:
            return None

    def is_meant(self, near: Match) -> bool:
        """The step names the law; or it names no other, and every label is the law's."""
        if near.form.inner:
            return near.named > _NAMED and near.fit == 1
        return near.named > _NAMED or (near.fit == 1 and not self._names_another(near))

    def _names_another(self, near: Match) -> bool:
        """A disc's moment of inertia is not misquoted by a step that applies the parallel-axis theorem."""
        words = words_of(self.principle)
        own = max(named_share(law, words) for law in near.form.laws)
        if words <= words_of(near.law.name):  # "photon energy" also names its form with a wavelength
            return False
        if own > _BY_LABELS or named_share(near.law, words_of(self.goal)) > 1 - _AS_WELL_NAMED / 2:
            return False
        named = (law for law in all_laws() if named_share(law, words) > max(_BY_LABELS, own + _AS_WELL_NAMED))
        return any(len({s.dimension for s in law.symbols} & near.form.dimensions.keys()) > 1 for law in named)

    def is_excused(self, near: Match) -> bool:
        if near.is_out_in_sign:
            return self._has_a_reason_for_its_sign(near)
        return self._names_another(near) or explains_factor(
            near.deviations, self.said, self.problem, self.variables
        )

    def _has_a_reason_for_its_sign(self, near: Match) -> bool:
        negative = {name for name in self.names if self.variables[name].value.si < 0}
        is_signed = "= -" in near.law.equation
        # A sign that leaves the result positive, or that undoes the sign of an input, only takes a size.
        if near.deviations[0].is_whole_side and not is_signed and negative != {self.equation.left.text}:
            return True
        if not near.deviations[0].is_whole_side and negative & Formula(near.deviations[0].part).names:
            return False  # the term has its direction in its value already
        return explains_sign(near.deviations, self.said, self.problem)
