"""A worked solution as a Python script that recomputes the answer without Quorum.

The script runs outside any sandbox, so it holds no program that a model wrote. Formulas are written out from
the core's trees, and any other text goes in through `identifier`, `repr` or `_comment`.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from quorum.core.algebra.formula import Equation, Formula, read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.exact import answer_exactly
from quorum.core.expressions.python_source import Source, identifier, needs_sympy
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Node, Relation, call, is_call, names, unknowns, walk
from quorum.core.judging.standards import same_float
from quorum.core.plans.compute import read_relation
from quorum.core.plans.notation import has_operations
from quorum.core.plans.signatures import variables_in
from quorum.core.units import read_unit
from quorum.errors import InputError
from quorum.exports.layout import feedback_on
from quorum.exports.solutions.worked import Worked
from quorum.nodes.quantities import all_held, quantity
from quorum.nodes.solve.shown_steps import used_formula
from quorum.nodes.solve.shown_values import with_constants
from quorum.schemas.plan import Plan, Step
from quorum.schemas.solution import Answer

_NOT_RECOMPUTED = "Recorded, not recomputed, because {}: {}. See `quorum runs show {}`."
_BY_A_PROGRAM, _BY_THE_CORE = "a model's program gave it", "it takes Quorum's own algebra"


def script(worked: Worked) -> str:
    run = worked.report
    if not run.answers:
        raise InputError(f"Run {run.run_id} has no answer to recompute. It is {run.status}.")
    given = ", ".join(answer.text for answer in run.answers)
    header = [f"# Recomputes the answer of Quorum run {run.run_id} ({run.status}).", "#"]
    header += [*_comment(worked.problem), "#"]
    header += [line for each in feedback_on(run) for line in _comment(f"Your feedback: {each}")]
    header += _comment(f"Quorum's answer: {given}")
    header += [*_comment(worked.layout.trust), "#"]
    header += [*_comment("\n".join(f"{at}. {line}" for at, line in enumerate(run.steps, 1))), ""]
    try:
        if run.tier == "exact":
            body = list(_exact(run.problem))
        elif worked.program:
            body = list(_recorded(worked, _BY_A_PROGRAM))
        elif worked.plan and not _is_plain(worked, worked.plan):
            body = list(_recorded(worked, _BY_THE_CORE))
        elif worked.plan and worked.plan.steps:
            body = list(_PlanWriter(worked, worked.plan).lines())
        else:
            raise InputError(f"Run {run.run_id} answered in words, so there is nothing to recompute.")
    except CoreError as error:
        raise InputError(f"Run {run.run_id} cannot be written as a script. {error}") from None
    return "\n".join([*header, *body, ""])


def _comment(text: str) -> list[str]:
    return [f"# {''.join(filter(str.isprintable, line))}".rstrip() for line in text.splitlines()]


def _not_recomputed(worked: Worked, names: Iterable[str], reason: str = _BY_A_PROGRAM) -> str:
    """Printed, so that a person who changes an input learns which values do not follow it."""
    return f"print({_NOT_RECOMPUTED.format(reason, ', '.join(names), worked.report.run_id)!r})"


def _symbol(name: str, assumption: str = "") -> str:
    """SymPy writes a symbol's name into the code that it compiles, so that too must be an identifier."""
    label = name if name.isidentifier() else identifier(name)
    return f"{identifier(name)} = sp.Symbol({label!r}{f', {assumption}=True' if assumption else ''})"


def _printed(answer: Answer, value: str) -> str:
    return f"print({answer.name + ' ='!r}, {value}{f', {answer.unit!r}' if answer.unit else ''})"


def _exact(problem: str) -> Iterator[str]:
    found = answer_exactly(problem)
    if not found or not found.recipe:
        raise InputError("This version of Quorum does not read that question as the one that ran it did.")
    letters = sorted(
        {part.name for part in walk(found.recipe) if isinstance(part, Name)} - {"pi", "oo", "e", "i"}
    )
    real = not is_call(found.recipe, "roots")
    yield "import sympy as sp\n"
    yield from (_symbol(name, "real" if real else "") for name in letters)
    yield f"result = {Source(sympy=True).write(found.recipe)}"
    numeric = found.kind in ("arithmetic", "conversion", "constant") and not unknowns(found.recipe)
    first = found.answers[0]
    shown = Answer(name=first.name if numeric else "answer", text="", unit=first.unit)
    yield _printed(shown, "sp.N(result)" if numeric else "result")


def _is_plain(worked: Worked, plan: Plan) -> bool:
    """Whether it has only single real values, and no system or differential equation to solve."""
    for step in plan.steps:
        made = worked.variables.get(step.output)
        if made and made.exact.kind not in ("number", "expression"):
            return False
        if step.formula and made and used_formula(made):
            relation = read_relation(step.formula, step.output)
            tree = relation.tree if isinstance(relation, Formula) else relation.difference
            if has_operations(tree) or "I" in names(tree) - worked.variables.keys():
                return False
    return True


def _recorded(worked: Worked, reason: str) -> Iterator[str]:
    for answer in worked.report.answers:
        yield _printed(answer, repr(answer.text if answer.value is None else answer.value))
    yield _not_recomputed(worked, (answer.name for answer in worked.report.answers), reason)


class _PlanWriter:
    """Values are in SI. With algebra, the knowns are symbols, and their values go in last."""

    def __init__(self, worked: Worked, plan: Plan) -> None:
        self.worked, self.plan, self.made = worked, plan, worked.variables
        self.trees = {step.output: self._tree(step) for step in plan.steps if step.kind != "extract"}
        symbolic = any(each.exact.kind != "number" for each in self.made.values())
        self.sympy = symbolic or any(isinstance(t, Relation) or needs_sympy(t) for t in self.trees.values())
        self.letters = {name for tree in self.trees.values() for name in variables_in(tree) | unknowns(tree)}
        self.source = Source(self.sympy, frozenset({*self.made, *self.letters}))

    def lines(self) -> Iterator[str]:
        yield "import sympy as sp\n" if self.sympy else "import math\n"
        yield f"# Values are {'bare numbers' if self.plan.is_bare else 'in SI units'}."
        if self.sympy:
            yield "values = {}"
        yield from map(_symbol, sorted(self.letters - self.made.keys()))
        for step in self.plan.steps:
            if step.kind == "extract":
                yield from self._known(step.output)
            else:
                yield from ["", *_comment(step.goal), f"{identifier(step.output)} = {self._step(step)}"]
        yield ""
        for at, answer in enumerate(self.worked.report.answers):
            in_words = at >= len(self.plan.unknowns)
            yield _printed(answer, repr(answer.text) if in_words else self._answer(answer, at))
        if recorded := [name for name in self.trees if not used_formula(self.made[name])]:
            yield _not_recomputed(self.worked, recorded)

    def _known(self, name: str) -> Iterator[str]:
        made, variable = self.made[name], identifier(name)
        if self.sympy:
            is_positive = bool(made.unit) if made.value is None else made.value > 0
            sign = "positive" if is_positive else "real"
            yield _symbol(name, sign)
        if made.value is not None:
            target = f"values[{variable}]" if self.sympy else variable
            yield f"{target} = {quantity(made.exact).si:.15g}  {_comment(made.text)[0]}"

    def _tree(self, step: Step) -> Node:
        result = self.made[step.output]
        if not used_formula(result):
            exact = result.exact
            return read_formula(exact.text if result.value is None else repr(quantity(exact).si)).tree
        if step.kind == "convert":
            return Name(step.inputs[0])
        relation = read_relation(step.formula or "", step.output)
        if isinstance(relation, Formula):
            bare = not relation.names and step.kind == "calculate" and not read_unit(step.unit).is_angle
            return (
                read_formula(repr(quantity(result.exact).si)).tree
                if bare and step.unit
                else with_constants(relation.tree, self.made)
            )
        if result.value is None:  # of an equation's solutions, the one that was carried forward
            return read_formula(result.exact.text).tree
        return self._isolated(relation, step) or Relation(("=",), (relation.left.tree, relation.right.tree))

    def _isolated(self, equation: Equation, step: Step) -> Node | None:
        numbers = {n: v for n, v in all_held(self.made.values()).items() if isinstance(v, Quantity)}
        with suppress(CoreError):
            formula = equation.isolate(step.output)
            if formula and same_float(formula.evaluate(numbers).quantity.si, numbers[step.output].si):
                return formula.tree
        return None

    def _step(self, step: Step) -> str:
        result = self.made[step.output]
        tree = self.trees[step.output]
        if not isinstance(tree, Relation):
            return self.source.write(tree)
        name, start = identifier(step.output), f"{quantity(result.exact).si:.3g}"
        difference = self.source.write(call("-", *tree.args))
        symbol = f"sp.Symbol({name!r})\n{name} = "
        return f"{symbol}sp.nsolve(({difference}).subs(values), {name}, {start}, verify=False)"

    def _answer(self, answer: Answer, at: int) -> str:
        value = identifier(self.plan.unknowns[at].name)
        if answer.value is None:
            return f"sp.simplify(sp.S({value}).subs(values))"
        value = f"float(sp.S({value}).subs(values))" if self.sympy else value
        unit = read_unit(answer.unit or "")
        if self.plan.is_bare:  # its result is in the unknown's unit, and not in SI
            own = read_unit(self.plan.unknowns[at].unit)
            if own == unit:
                return value
            value = f"({value} * {float(own.factor)!r} + {float(own.offset)!r})"
        value = f"({value} - {float(unit.offset)!r})" if unit.offset else value
        return value if unit.factor == 1 else f"{value} / {float(unit.factor)!r}"
