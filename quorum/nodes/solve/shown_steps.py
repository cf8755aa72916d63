"""A plan's working as a student would copy it: goal, law, formula, numbers put in and result."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from quorum.core.algebra.formula import Equation, Formula
from quorum.core.algebra.roots import inversions
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.naming import with_times
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    Relation,
    equation,
    is_call,
    names,
    number,
    rewrite,
    substitute,
    walk,
    with_children,
)
from quorum.core.judging.standards import routes_agree
from quorum.core.laws import all_laws
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.plans.notation import read_condition
from quorum.core.plans.signatures import free_names, items_of, variables_in
from quorum.core.plans.working_units import worked_in
from quorum.core.text.readable import readable
from quorum.core.units import read_unit
from quorum.nodes.kinds import rounded
from quorum.nodes.quantities import WORKING_FIGURES
from quorum.nodes.solve.shown_endings import as_answered
from quorum.nodes.solve.shown_method import method_lines
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.shown_values import (
    amount,
    as_line,
    as_stated,
    chain,
    closed_form,
    collection_in,
    in_own_words,
    measured,
    numbers_of,
    over_one_line,
    shown,
    step_of,
    tree_in,
    verbatim,
    with_constants,
    with_primes,
)
from quorum.schemas.plan import Known, Plan, Step
from quorum.schemas.solution import Answer
from quorum.schemas.values import Variable
from quorum.schemas.working import YOUR_EDIT, Piece, Role, WorkedStep

_SOURCES = {"reference": "not stated in the problem", "person": "your value"}


def working(plan: Plan, variables: Sequence[Variable]) -> list[str]:
    return as_lines(plan, worked_steps(plan, variables))


def as_lines(plan: Plan | None, steps: Sequence[WorkedStep]) -> list[str]:
    assumptions = [symbols_of(plan).in_prose(readable(each)) for each in plan.assumptions] if plan else []
    return [*(f"Assume: {each}" for each in assumptions), *map(as_line, steps)]


def worked_steps(
    plan: Plan, variables: Sequence[Variable], answers: Sequence[Answer] = ()
) -> list[WorkedStep]:
    """Those that were carried out, or all their formulas if none was. An answer ends its step."""
    return list(_Writer(plan, variables, answers).steps())


def used_formula(variable: Variable) -> bool:
    return not variable.votes or any(vote.voter == "formula" and vote.agrees for vote in variable.votes)


def tally(variable: Variable | None) -> str:
    votes = variable.votes if variable else []
    return f"{sum(vote.agrees for vote in votes)} of {len(votes)} votes" if votes else ""


class _Writer:
    def __init__(self, plan: Plan, variables: Sequence[Variable], answers: Sequence[Answer]) -> None:
        self.plan, self.answers, self.symbols = plan, answers, symbols_of(plan)
        variables = [in_own_words(each, plan) for each in variables]
        self.names = {step.output for step in plan.steps}
        self.made = {each.name: each for each in variables}
        self.numbers = numbers_of(variables)
        for step in plan.steps:  # a stored value has lost its money and counted things
            value = self.numbers.get(step.output)
            with suppress(CoreError):
                if value and (unit := read_unit(step.unit)).text == value.unit.text:
                    self.numbers[step.output] = Quantity(value.magnitude, unit)
        self.written = {name: amount(value) for name, value in self.numbers.items()}
        """Each number as it first stands on the page, which is how later steps put it in."""
        self.written |= {each.name: tree for each in variables if (tree := closed_form(each.exact))}
        self.collections = {each.name: tree for each in variables if (tree := collection_in(each.exact))}
        self.conversions: set[str] = set()

    def steps(self) -> Iterator[WorkedStep]:
        if givens := [self._given(known) for known in self.plan.knowns if known.value is not None]:
            yield step_of("Given", givens, joiner=", ")
        for step in self.plan.steps:
            if step.kind == "extract" or (self.made and step.output not in self.made):
                continue
            conversions: list[list[Piece]] = []
            lines = self._converting(step) if step.kind == "convert" else self._lines(step, conversions)
            if conversions:
                yield step_of("Convert the units", conversions, joiner=", ")
            if step.output in self.made and any(each.name == step.output for each in self.plan.unknowns):
                lines[-1] = as_answered(lines[-1], self.made[step.output], self.numbers, self.answers)
            goal = self._goal(step)
            law = next((law.name for law in all_laws() if law.id == step.law), "")
            law = "" if law.lower() in goal.lower() else law
            settled = (
                YOUR_EDIT if step.output in self.plan.edited_steps else tally(self.made.get(step.output))
            )
            joiner = "; " if step.formula and re.match(r"d?solve\b", step.formula) else ", so "
            if any(lines) or not self.made:
                worked = step_of(goal, lines, joiner=joiner, law=law, name=step.output, note=settled)
                yield worked.model_copy(update={"lines": [*worked.lines, *self._method(step)]})

    def _method(self, step: Step) -> list[list[Piece]]:
        """Only for the working that is shown with an answer, and a step that has no values to put in."""
        exact = self.made[step.output].exact if self.answers and step.output in self.made else None
        with suppress(CoreError):
            if exact and step.formula and (result := tree_in(exact.form or exact.text)):
                task = with_constants(tree_of(read_relation(step.formula, step.output)), self.names)
                if all(self.made[name].exact.text == name for name in names(task) & self.made.keys()):
                    return method_lines(task, result)
        return []

    def _goal(self, step: Step) -> str:
        unknown = next((each for each in self.plan.unknowns if each.name == step.output), None)
        goal = self.symbols.in_prose(readable(step.goal)).rstrip(".")
        if not goal and unknown and unknown.meaning not in ("", unknown.name):
            goal = f"Find the {readable(unknown.meaning).removeprefix('the ')}"
        goal = goal or f"Find {self.symbols[step.output].text}"
        if goal.split()[0].isascii() and len(goal.split()[0]) > 1:  # a symbol keeps its case
            goal = goal[0].upper() + goal[1:]
        with suppress(CoreError):
            if step.condition:
                reason = self.symbols.in_prose(readable(step.reason)).rstrip(".")
                goal += f", taking {self.symbols.text(read_condition(step.condition))}"
                goal += f" ({reason})" if reason and not step.law else f"; {reason}" if reason else ""
        return f"({unknown.part}) {goal}" if unknown and unknown.part else goal

    def _symbol(self, name: str) -> tuple[str, str]:
        return self.symbols[name].text, self.symbols[name].latex

    def _given(self, known: Known) -> list[Piece]:
        with suppress(CoreError):
            stated = as_stated(known.value or "", read_unit(known.unit))
            if stated and known.name not in self.collections:
                self.written[known.name] = stated
        value = self._value(known.name) or verbatim(f"{known.value} {known.unit}")
        meaning = self.symbols.in_prose(readable(known.meaning))
        meaning = "" if meaning in (known.name, self.symbols[known.name].text) else meaning
        source = _SOURCES.get(known.source, "")
        meaning = ", ".join(filter(None, [meaning, source]))
        links: list[tuple[Role, tuple[str, str]]] = [("given", value)]
        if known.name in self.collections and (entries := tree_in(known.value or "")):
            with suppress(CoreError):  # a vector is worked with in SI
                if (unit := read_unit(known.unit)).factor != 1:
                    links = [("given", shown(measured(entries, unit))), ("conversion", value)]
        *pieces, last = chain(self._symbol(known.name), *links) or [Piece(role="given", text=value[0])]
        return [*pieces, last.model_copy(update={"meaning": meaning})]

    def _value(self, name: str) -> tuple[str, str] | None:
        if name in self.written:
            return shown(self.written[name])
        if name not in self.made:
            return None
        exact = self.made[name].exact
        tree = None if exact.kind in ("words", "choice") else tree_in(exact.text)
        if tree is None:
            return verbatim(self.made[name].text)
        tree = rounded(tree, WORKING_FIGURES)
        return shown(
            measured(tree, read_unit("" if exact.kind == "expression" else exact.unit)), self.symbols
        )

    def _result(self, name: str) -> list[tuple[Role, tuple[str, str]]]:
        value = self._value(name)
        return [("result", value)] if value else []

    def _converting(self, step: Step) -> list[list[Piece]]:
        """The same quantity keeps its symbol, unless a later step needs the new one."""
        source = step.inputs[0] if step.inputs else step.output
        is_used = any(step.output in other.inputs for other in self.plan.steps)
        before = self._value(source) or verbatim(f"? {step.unit}")
        first = self._symbol(step.output if is_used else source)
        return [chain(first, ("conversion", before), *self._result(step.output))]

    def _lines(self, step: Step, conversions: list[list[Piece]]) -> list[list[Piece]]:
        """As much of the calculation as is true. It adds to `conversions` those that it needs first."""
        name, symbol = step.output, self._symbol(step.output)
        made = self.made.get(name)
        if not step.formula or (made and not used_formula(made) and name not in self.plan.decided):
            return [chain(symbol, *self._result(name))]
        try:
            relation = read_relation(step.formula, name)
        except CoreError:
            tree = tree_in(step.formula)
            text, latex = shown(tree, self.symbols) if tree else verbatim(step.formula)
            return [[Piece(role="equation", text=text, latex=latex)], chain(symbol, *self._result(name))]
        if isinstance(relation, Formula) and is_call(relation.tree, "solve", "dsolve", "roots"):
            return [*self._to_solve(relation.tree), chain(symbol, *self._result(name))]
        if isinstance(relation, Formula) and is_call(relation.tree, "whether"):
            return [self._test(relation.tree.args[0], name)]
        if isinstance(relation, Formula):
            return [self._calculation(name, with_constants(relation.tree, self.names), conversions)]

        left, right = relation.left.tree, relation.right.tree
        stated = chain(shown(left, self.symbols), ("equation", shown(right, self.symbols)))
        if (formula := self._rearranged(relation, name)) is not None:
            return [stated, self._calculation(name, over_one_line(formula), conversions)]
        put_in = []
        if name in self.numbers and (values := self._inputs(equation(left, right), name)):
            converted, _ = worked_in(relation.difference, values | {name: self.numbers[name]}, Quantity(0.0))
            converted.pop(name, None)
            written = self._converted(values, converted, conversions)
            put_in = chain(self._put_in(left, written), ("numbers", self._put_in(right, written)))
        return [stated, put_in, chain(symbol, *self._result(name))]

    def _to_solve(self, task: Call) -> Iterator[list[Piece]]:
        """Each equation, and again with its numbers. A differential equation's conditions follow it."""
        for each in (*items_of(task.args[0]), *(items_of(task.args[3]) if task.args[3:] else ())):
            stated: Node = each if isinstance(each, Relation) else equation(each, number(0))
            stated = rewrite(stated, with_primes) if task.head == "dsolve" else stated
            yield self._stated(with_constants(stated, self.names), task)

    def _stated(self, relation: Node, task: Node) -> list[Piece]:
        text, latex = shown(relation, self.symbols)
        line = [Piece(role="equation", text=text, latex=latex)]
        if given := self._inputs(relation, "").keys() & free_names(task):
            text, latex = self._put_in(relation, {name: self.written[name] for name in given})
            line.append(Piece(role="numbers", text=f"⇒ {text}", latex=rf"\Rightarrow {latex}"))
        return line

    def _test(self, comparison: Node, name: str) -> list[Piece]:
        """A yes or no has no symbol: its comparison is true or false."""
        line = self._stated(comparison, comparison)
        if name in self.made:
            said = "is true" if self.made[name].exact.text == "yes" else "is false"
            line.append(Piece(role="result", text=said, latex=rf"\text{{ {said}}}"))
        return line

    def _rearranged(self, relation: Equation, name: str) -> Node | None:
        """With the name alone on the left. Of two roots, the one that was carried forward."""
        branches = inversions(relation.left.tree, relation.right.tree, name)
        if name not in self.numbers:
            return branches[0] if len(branches) == 1 else None
        for branch in branches:
            with suppress(CoreError):
                if routes_agree(Formula(branch).evaluate(self.numbers).quantity.si, self.numbers[name].si):
                    return branch
        return None

    def _calculation(self, name: str, formula: Node, conversions: list[list[Piece]]) -> list[Piece]:
        links: list[tuple[Role, tuple[str, str]]] = [("formula", shown(formula, self.symbols))]
        if name in self.numbers and self.made[name].exact.kind == "expression":
            formula = tree_in(self.made[name].exact.text) or formula  # such as an integral, once it is done
            links.append(("formula", shown(formula, self.symbols)))
        whole = {n: tree for n, tree in self.collections.items() if n in names(formula) - {name}}
        if whole and not is_call(formula, "item"):
            written = {each: self.written[each] for each in self._inputs(formula, name)}
            links.append(("numbers", self._put_in(formula, written | whole)))
        elif name in self.numbers and (values := self._inputs(formula, name)):
            converted, raw = worked_in(formula, values, self.numbers[name])
            written = self._converted(values, converted, conversions)
            parts = [part for tree in (formula, *written.values()) for part in walk(tree)]
            is_whole = all(part.value.denominator == 1 for part in parts if isinstance(part, Number))
            if is_whole and not self.made[name].exact.form:
                self.written[name] = amount(self.numbers[name], as_fraction=True)
            links.append(("numbers", self._put_in(formula, written)))
            if raw.unit != self.numbers[name].unit:
                links.append(("result", shown(amount(raw))))
        return chain(self._symbol(name), *links, *self._result(name))

    def _inputs(self, tree: Node, output: str) -> dict[str, Quantity]:
        used = names(tree) - {output} - variables_in(tree)
        return {name: value for name, value in self.numbers.items() if name in used}

    def _converted(
        self, values: dict[str, Quantity], converted: dict[str, Quantity], conversions: list[list[Piece]]
    ) -> dict[str, Node]:
        """Each value as it is put in. A conversion is shown the first time that it is needed."""
        written = {name: self.written[name] for name in values}
        for name, value in converted.items():
            before, written[name] = shown(written[name]), amount(value)
            line = chain(self._symbol(name), ("conversion", before), ("conversion", shown(written[name])))
            if (said := f"{name} {value.unit}") not in self.conversions:
                self.conversions.add(said)
                conversions.append(line)
        return written

    def _put_in(self, tree: Node, written: dict[str, Node]) -> tuple[str, str]:
        """A value is put in brackets, unless it is a term of a sum and has no sign."""
        texts = {name: shown(value)[0] for name, value in written.items()}
        terms: dict[Node, Node] = {
            Name(name): value for name, value in written.items() if not texts[name].startswith("-")
        }

        def with_terms(node: Node) -> Node:
            return (
                with_children(node, lambda each: terms.get(each, each)) if is_call(node, "+", "-") else node
            )

        whole = {name: value for name, value in written.items() if name in self.collections}
        text = self.symbols.text(substitute(rewrite(tree, with_terms), whole), texts)
        return text, with_times(self.symbols.latex(substitute(tree, written)), tree)
