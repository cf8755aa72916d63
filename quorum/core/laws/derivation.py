"""A chain of laws written out in the problem's own names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from quorum.core.formula import Equation, Formula, read_equation
from quorum.core.laws.asked import Asked
from quorum.core.laws.facts import Fact
from quorum.core.laws.givens import constant_value
from quorum.core.laws.library import Law
from quorum.core.quantity import Quantity
from quorum.core.tree import Name, Node, call, substitute
from quorum.core.units import read_unit

Source = Literal["problem", "implied", "constant"]

_CREDIBLE = -5.0


@dataclass(frozen=True)
class Known:
    name: str
    quantity: Quantity
    source: Source
    meaning: str


@dataclass(frozen=True)
class Step:
    """One law, solved for `output`. `formula` is None where the output occurs twice in `equation`."""

    law: Law
    output: str
    meaning: str
    equation: str
    formula: str | None
    quantity: Quantity


@dataclass(frozen=True)
class Derivation:
    """`answers` names one output for each thing asked. A higher `score` is better, and zero is the most.

    `doubts` says why a derivation is not `sure`.
    """

    knowns: tuple[Known, ...]
    steps: tuple[Step, ...]
    answers: tuple[str, ...]
    score: float
    doubts: tuple[str, ...]

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def is_credible(self) -> bool:
        """Below this score, a chain fits the dimensions and little else, and is nearly always wrong."""
        return self.score > _CREDIBLE * len(self.answers)

    @property
    def values(self) -> tuple[Quantity, ...]:
        """The answers, in SI."""
        results = {step.output: step.quantity for step in self.steps}
        return tuple(results[name] for name in self.answers)


def _fresh(name: str, taken: Iterable[str]) -> str:
    used = set(taken)
    return next(
        each for at in range(1, len(used) + 3) if (each := f"{name}_{at}" if at > 1 else name) not in used
    )


def _known(fact: Fact, name: str) -> Known:
    if fact.given:
        source: Source = "implied" if fact.given.implied else "problem"
        return Known(name, fact.given.quantity, source, fact.kinds[0].meaning)
    assert fact.constant
    return Known(name, constant_value(fact.constant), "constant", fact.constant.replace("_", " "))


def _step(fact: Fact, names: dict[Fact, str]) -> Step:
    assert fact.law and fact.output
    renamed: dict[str, Node] = {fact.output.name: Name(names[fact])}
    for symbol in fact.law.symbols:
        if source := fact.inputs.get(symbol.name):
            size_only = source.value < 0 and symbol.kinds[0].magnitude
            renamed[symbol.name] = call("abs", Name(names[source])) if size_only else Name(names[source])
    law = read_equation(fact.law.equation)
    equation = Equation(*(Formula(substitute(side.tree, renamed)) for side in (law.left, law.right)))
    formula = equation.isolate(names[fact])
    quantity = Quantity(fact.value, read_unit(fact.output.unit))
    return Step(
        fact.law, names[fact], fact.output.meaning, equation.text, formula.text if formula else None, quantity
    )


def write_out(
    results: Sequence[Fact],
    asked: Sequence[Asked],
    reserved: Sequence[str],
    score: float,
    doubts: Sequence[str],
) -> Derivation:
    """Name every fact behind the results. `reserved` are the names of the givens, used or not."""
    steps = list(dict.fromkeys(step for result in results for step in result.steps))
    leaves = list(dict.fromkeys(fact for step in steps for fact in step.inputs.values() if not fact.law))
    leaves.sort(key=lambda fact: (fact.given is None, fact.position or 0))
    names = {result: each.name for result, each in zip(results, asked, strict=True)}
    for fact in (*leaves, *steps):
        if fact.given:
            names[fact] = fact.given.name
        elif fact not in names:
            kind = fact.kinds[0]
            wanted = fact.constant if fact.constant and not kind.constant else kind.variable
            names[fact] = _fresh(wanted, [*reserved, *names.values()])
    return Derivation(
        knowns=tuple(_known(fact, names[fact]) for fact in leaves),
        steps=tuple(_step(fact, names) for fact in steps),
        answers=tuple(names[result] for result in results),
        score=score,
        doubts=tuple(doubts),
    )
