"""The steps of a word problem or a physics problem, from a checked method."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.formula import Formula, read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import SIGNS, is_operand, is_percent, places_in, written
from quorum.core.expressions.tree import Call, Name, Node, is_call, substitute, units_in
from quorum.core.plans.working_units import worked_in
from quorum.core.tutoring.amounts import in_figures, operand, shown, unrounded, wording
from quorum.core.tutoring.arithmetic_steps import calculation_steps
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Amount, Step
from quorum.core.tutoring.number_steps import which_operation
from quorum.core.tutoring.recipes import Line, Recipe
from quorum.core.tutoring.scaffolding import Steps, guarded, safely
from quorum.core.units import Unit

_STORY_HINTS = {
    "+": "Picture the story, and ask whether amounts are being put together or taken away.",
    "*": "Picture the story, and ask whether equal groups are being gathered or an amount is being shared.",
}
_NUDGE = Fraction(11, 10)


class Teaching:
    """One method, worked through. Raises `CoreError` if it cannot be."""

    def __init__(self, recipe: Recipe, task: Task) -> None:
        self.recipe, self.task, self.values = recipe, task, recipe.worked()
        self.lines = {line.name: line for line in recipe.lines}
        self.is_physics = any(line.rule for line in recipe.lines)
        self._made: list[Step] = []
        self._places: dict[str, int] = {}
        """Where in `_made` each name, and each name in another unit, is found."""

    def steps(self) -> tuple[Steps, Steps]:
        """Those before the answer, and those that reach it."""
        if self.is_physics:
            self._made.append(self._known())
        last: dict[int, Node] = {}
        for line in (each for each in self.recipe.lines if each.formula):
            tree = self._add(line)
            if line.name in self.recipe.answers or is_right(self.task, self._made[-1].answer):
                last[len(self._made) - 1] = tree
        smaller = self._towards(*last.values()) if len(last) == 1 and not self.is_physics else ()
        steps, closing = guarded([*self._made, *smaller], self.task, last)
        if steps and len(closing) == 1 and not steps[-1].rest:
            steps = (*steps[:-1], replace(steps[-1], rest=closing[0].question))
        return steps, (*closing, *([self._sense()] if self.is_physics else []))

    def amounts(self) -> tuple[list[Amount], list[Amount]]:
        """The givens, and the values on the way that are not the answer."""
        givens, useful = [], []
        for line in self.recipe.lines:
            value = self.values[line.name]
            amount = Amount(unrounded(value), value.unit.pretty, self._symbol(line), self._meaning(line))
            if not line.formula:
                givens.append(amount)
                continue
            tree, converted, _ = self._numbers(line)
            useful += [Amount(unrounded(each), each.unit.pretty) for each in converted.values()]
            if line.name not in self.recipe.answers:
                useful.append(replace(amount, calculation="" if line.is_conversion else written(tree)))
            for _, part in list(places_in(tree))[1:]:
                with suppress(CoreError):
                    size = Formula(part).evaluate({}).quantity
                    useful.append(Amount(unrounded(size), calculation=written(part)))
        return givens, [
            each for each in useful if not is_right(self.task, f"{each.value} {each.unit}".strip())
        ]

    def calculation(self) -> str:
        """The whole method on the problem's own numbers, if they need no change of unit."""
        if len(self.recipe.answers) > 1:
            return ""
        (name,) = self.recipe.answers
        tree = self.recipe.in_givens(name)
        if not self.recipe.is_bare:
            givens = {line.name: self.values[line.name] for line in self.recipe.givens}
            converted, raw = worked_in(tree, givens, self.values[name])
            if raw.unit != self.values[name].unit or not all(givens[n].unit.is_percent for n in converted):
                return ""
        put_in = {n: operand(v) if v.unit.is_percent else self._operand(v) for n, v in self.values.items()}
        return written(substitute(tree, put_in))

    def _operand(self, value: Quantity) -> Node:
        return operand(Quantity(value.magnitude) if self.recipe.is_bare else value)

    def _meaning(self, line: Line) -> str:
        if line.is_conversion and not line.meaning:
            line = self.lines[min(line.inputs)]
        own = Task(self.task.problem, shown(self.values[line.name]) if line.formula else "")
        by_law = (each.meanings.get(line.name, "") for each in self.recipe.lines)
        phrases = (wording(each, self.task) for each in (line.meaning, *by_law))
        return next((each for each in phrases if each and not gives_away(each, own)), "")

    def _symbol(self, line: Line) -> str:
        return next(
            (each.letters[line.name] for each in self.recipe.lines if line.name in each.letters), line.symbol
        )

    def _called(self, line: Line) -> str:
        """A noun phrase, or nothing."""
        return (
            f"the {meaning}"
            if (meaning := self._meaning(line))
            else self._symbol(line)
            if self.is_physics
            else ""
        )

    def _known(self) -> Step:
        facts = []
        for line in self.recipe.givens:
            name, value = self._called(line), shown(self.values[line.name], figures=10)
            facts.append(f"{name} is {value}" if name else value)
        listed = ", ".join(facts[:-1]) + " and " * (len(facts) > 1) + "".join(facts[-1:])
        sought = self._called(self.lines[self.recipe.answers[-1]]) or "the answer"
        return Step(
            "What do we know from the problem, and in which units?",
            hint="Go through it a line at a time, and write down each quantity with its unit.",
            found=f"we know that {listed}",
            kind="known",
            why=f"Listing what we know shows which law can take us to {sought}.",
        )

    def _numbers(self, line: Line) -> tuple[Node, dict[str, Quantity], Quantity]:
        """The calculation, the values that are first put in other units, and the result as it comes out."""
        tree, result = read_formula(line.formula).tree, self.values[line.name]
        inputs = {name: each for name, each in self.values.items() if name in line.inputs}
        converted: dict[str, Quantity] = {}
        if not self.recipe.is_bare and not line.is_conversion:
            converted, result = worked_in(tree, inputs, result)
        put_in = {name: self._operand(each) for name, each in (inputs | converted).items()}
        return substitute(tree, put_in), converted, result

    def _add(self, line: Line) -> Node:
        """Append the line's steps, and return its calculation."""
        tree, converted, result = self._numbers(line)
        if line.is_conversion:
            self._convert(line.name, self.values[min(line.inputs)], result)
            return tree
        needs = [self._places[name] for name in sorted(line.inputs) if name in self._places]
        if line.rule and line.rule not in self._places:
            self._places[line.rule] = len(self._made)
            self._made.append(self._law(line))
        needs += [self._places[line.rule]] if line.rule else []
        for name, value in converted.items():
            if (place := f"{name} in {value.unit}") not in self._places:
                self._convert(place, self.values[name], value)
            needs.append(self._places[place])
        self._places[line.name] = len(self._made)
        self._made.append(replace(self._calculate(line, tree, result), needs=tuple(sorted(needs))))
        return tree

    def _law(self, line: Line) -> Step:
        inputs = [self._called(each) for each in self.recipe.lines if each.name in line.inputs]
        sought, law = self._called(line) or "what we need", wording(line.law, self.task, is_name=True)
        known = " and ".join(filter(None, [", ".join(inputs[:-1]), *inputs[-1:]]))
        known = known if all(inputs) and len(known) < 110 else "what we know"
        named = (
            f"{law[0].lower()}{law[1:]}" if law and not re.match(r"\S+'s?\s|\S+ (law|effect)", law) else law
        )
        found = f"the formula for {named} is {line.rule}" if law else f"the formula is {line.rule}"
        if re.search(r"(?i)\b(?:law|principle|theorem|equation|rule)\b", law):
            found = f"we use {line.rule} ({law})"
        return Step(
            f"Which law or formula links {sought} to {known}?",
            line.rule,
            hint=f"Think about {named}."
            if law and named not in sought
            else "Think of a formula that has all of them in it.",
            found=f"we use {named}" if law and gives_away(f"{found}.", self.task) else found,
            kind="law",
            why=f"We have {known}, and the right formula turns that into {sought}.",
            law=law,
            formula=line.rule,
        )

    def _convert(self, place: str, before: Quantity, after: Quantity) -> None:
        old, new = before.unit, after.unit
        wanted = f"in {new.pretty}" if new.parts else "as a decimal"
        why = f"The calculation only works if its units fit together, and {shown(before)} does not fit yet."
        if old.is_percent:
            why = f"To calculate with {shown(before)}, we need it as a plain number."
        self._places[place] = len(self._made)
        step = Step(
            f"What is {shown(before, figures=10)} {wanted}?",
            hint=_conversion_hint(old, new),
            found=f"{shown(before, figures=10)} = {shown(after)}",
            kind="convert",
            why=why,
        )
        self._made.append(_expecting(step, after))

    def _calculate(self, line: Line, tree: Node, result: Quantity) -> Step:
        name, work = self._called(line), written(tree)
        sign = "=" if in_figures(result) == unrounded(result) else "≈"
        inputs = [self._called(each) for each in self.recipe.lines if each.name in line.inputs]
        users = [self._called(each) for each in self.recipe.lines if line.name in each.inputs]
        question = f"What do you get for {name}?" if name else f"What is {work}?"
        hint = f"Work out {work}." if name else "Take it a little at a time, and write each part down."
        why = f"We need {name or work} before we can find {next(filter(None, users), 'the answer')}."
        if line.name in self.recipe.answers:
            source = " and ".join(inputs) if all(inputs) and 0 < len(inputs) < 4 else "what we now know"
            why = f"We can get {name or 'what is asked for'} from {source}."
            if len(self.recipe.answers) == 1 and not self.is_physics:
                question, hint = self.task.question, f"Work out {work}."
        if line.rule:
            question = f"Putting the numbers in, what is {name or work}?"
            hint = (
                f"Work out {work}."
                if not (formula := self._in_letters(line))
                else f"Use {formula}, which is {work}."
            )
        step = Step(
            question,
            hint=hint,
            found=f"{f'for {name} we get ' if name else ''}{work} {sign} {shown(result)}",
            why=why,
            symbol=self._symbol(line),
            meaning=self._meaning(line),
            calculation=work,
            law=wording(line.law, self.task, is_name=True),
            formula=line.rule,
        )
        return _expecting(step, result)

    def _in_letters(self, line: Line) -> str:
        """The law with what is sought alone on its left."""
        if not {line.name, *line.inputs} <= line.letters.keys():
            return ""
        tree = substitute(
            read_formula(line.formula).tree, {old: Name(new) for old, new in line.letters.items()}
        )
        return f"{pretty(Name(line.letters[line.name]))} = {pretty(tree)}"

    def _towards(self, tree: Node) -> Iterator[Step]:
        """Smaller steps for the last calculation of a story. They are not needed after other steps."""
        is_single = isinstance(tree, Call) and all(map(is_operand, tree.args))
        if (
            isinstance(tree, Call)
            and is_single
            and is_call(tree, *SIGNS)
            and not any(map(is_percent, tree.args))
        ):
            work = " ÷ ".join(map(written, tree.args)) if tree.head == "/" else written(tree)
            lead = "In this story" if len(self._made) == 1 else "For the last step"
            step = which_operation(
                lead, tree.head, _STORY_HINTS["+" if tree.head in "+-" else "*"], f"What is {work}?"
            )
            yield replace(step, why="What happens in the story decides what we do with its numbers.")
        if not units_in(tree) and (len(self._made) == 1 or not is_single):
            yield from (step for step in calculation_steps(tree) if not step.options)

    def _sense(self) -> Step:
        line = self.lines[self.recipe.answers[-1]]
        value, name = self.values[line.name], self._called(line) or "the answer"
        facts = [f"{name} comes out in {value.unit.pretty}, as it should"] if value.unit.parts else []
        facts += list(
            _trends(
                self.recipe, line.name, name, {each.name: self._called(each) for each in self.recipe.givens}
            )
        )[:1]
        step = Step(
            "Does your answer make sense, in its unit and in its size?",
            hint="Compare its size with something that you know from everyday life.",
            found=", and ".join(facts),
            kind="sense",
            why="A slip with a unit or a formula usually gives an answer that is far too big or too small.",
        )
        return safely(step, self.task)


def _trends(recipe: Recipe, answer: str, name: str, called: Mapping[str, str]) -> Iterator[str]:
    """How the answer moves when a given is a little bigger."""
    before = abs(recipe.worked()[answer].magnitude)
    for line in (each for each in recipe.givens if called[each.name] and Fraction(each.value) > 0):
        with suppress(CoreError):
            after = abs(recipe.worked({line.name: Fraction(line.value) * _NUDGE})[answer].magnitude)
            if after != before:
                way = "bigger" if after > before else "smaller"
                yield f"if {called[line.name]} were a little bigger, {name} would be {way}"


def _conversion_hint(old: Unit, new: Unit) -> str:
    if old.is_percent:
        return "Per cent means out of a hundred."
    if old.offset or new.offset:
        return "The zero of one temperature scale is not the zero of the other."
    big, small = (old, new) if old.factor > new.factor else (new, old)
    if not (big.parts and small.parts):
        return ""
    return f"Each {big.pretty} is {shown(Quantity(big.factor / small.factor, small))}."


def _expecting(step: Step, value: Quantity) -> Step:
    exact = f"{unrounded(value)} {value.unit.pretty}".strip()
    computed = "" if in_figures(value) == unrounded(value) else exact
    return replace(step, answer=shown(value), unit=value.unit.pretty, computed=computed)
