"""A solution's working in its parts, whichever route led and whichever version stored it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from quorum.core.algebra.formula import Equation, read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import Dialect, read
from quorum.core.expressions.latex import as_text, latex
from quorum.core.expressions.naming import symbol_for
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Relation, is_call, substitute
from quorum.core.judging.standards import same_float
from quorum.core.plans.assignments import Assignment, assignments_in
from quorum.core.plans.compute import read_relation
from quorum.core.units import read_unit
from quorum.nodes.quantities import all_held, by_core, quantity, variable
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.shown_steps import worked_steps
from quorum.nodes.solve.shown_values import amount, step_of
from quorum.schemas.plan import Known, Plan, Step, Unknown
from quorum.schemas.solution import Answer, Solution
from quorum.schemas.values import Variable
from quorum.schemas.working import Piece, WorkedStep


def working_of(solution: Solution, program: str = "") -> list[WorkedStep]:
    """`program` is the one that gave the answer, if no plan did."""
    plan, variables = solution.plan, solution.variables
    if solution.working:
        return solution.working
    if solution.explanation:
        return [
            step_of(
                each.reason, [[Piece(role="formula", text=each.text, latex=each.latex)]] if each.text else []
            )
            for each in solution.explanation
        ]
    if plan and variables:
        return _as_told(solution.steps, plan, variables) or worked_steps(plan, variables, solution.answers)
    if plan and not solution.steps and not solution.answers and solution.tier != "exact":
        return worked_steps(plan, [])
    return [*map(_typeset, solution.steps), *_of_program(program, solution.answers)]


def _typeset(line: str) -> WorkedStep:
    """A line that ends in mathematics has that part typeset. Any other stays as it is written."""
    words = lead[0] if (lead := re.match(r"Solve |[A-Za-z ]+: ", line)) else ""
    maths = line.removeprefix(words).removesuffix(".")
    with suppress(CoreError):
        tree = read(maths, Dialect()).tree
        parts = tree.args if is_call(tree, "list", "or", "and") else (tree,)
        if all(isinstance(part, Relation) for part in parts) and not re.search(r"\bis\b", maths):
            return step_of(words.rstrip(": "), [[Piece(role="formula", text=maths, latex=latex(tree))]])
    return WorkedStep(goal=line)


def _as_told(lines: Sequence[str], plan: Plan, variables: Sequence[Variable]) -> list[WorkedStep]:
    """Working in a model's own words keeps them. Its plan has only bare numbers, under made-up names."""
    steps = [step for step in plan.steps if step.kind != "extract"]
    if not plan.is_bare or len(steps) != len(lines):
        return []
    values = {each.name: quantity(each.exact) for each in variables if each.exact.kind == "number"}
    told = []
    for step, line in zip(steps, lines, strict=True):
        try:
            formula = read_formula(step.formula or "")
        except CoreError:
            return []
        numbers = formula.pretty(values)
        lead, found, result = line.rpartition(f"{numbers} = ")
        if not found:
            told.append(WorkedStep(goal=line, name=step.output))
            continue
        put_in = substitute(formula.tree, {name: amount(value) for name, value in values.items()})
        pieces = [
            Piece(role="numbers", text=numbers, latex=latex(put_in).replace(r"\cdot", r"\times")),
            Piece(role="result", text=f"= {result}", latex=f"= {as_text(result)}"),
        ]
        if named := re.fullmatch(r"(?P<words>[^=]*?)(?P<name>\w+) = ", lead):
            lead, symbol = named["words"], symbol_for(named["name"])
            text, typeset = f"{symbol.text} = {numbers}", f"{symbol.latex} = {pieces[0].latex}"
            pieces[0] = Piece(role="numbers", text=text, latex=typeset)
        told.append(step_of(lead.strip(" =:,"), [pieces], name=step.output))
    return told


def plan_in(program: str, answers: Sequence[Answer]) -> tuple[Plan, list[Variable]] | None:
    """A program's assignments as a plan, if the core works that through to the program's answers."""
    found = assignments_in(program)
    if results := [each for each in found if each.answers]:
        with suppress(CoreError):
            plan, variables = _worked_through(_plan_of(found, results))
            made = [each for each in variables if any(each.name == result.name for result in results)]
            if all(any(_is_answer(each, answer) for answer in answers) for each in made):
                return plan, variables
    return None


def _of_program(program: str, answers: Sequence[Answer]) -> list[WorkedStep]:
    """Its assignments as steps. They get numbers only if the core's give the program's answers."""
    with suppress(CoreError):
        if worked := plan_in(program, answers):
            return worked_steps(*worked, answers)
    found = assignments_in(program)
    plan = _plan_of(found, [])
    named = {each.name for each in found}
    steps = [step for step in plan.steps if step.formula and step.formula not in named]
    return worked_steps(plan.model_copy(update={"steps": steps}), []) if steps else []


def _plan_of(found: Sequence[Assignment], results: Sequence[Assignment]) -> Plan:
    knowns = [
        Known(name=each.name, value=each.formula, unit=each.unit, meaning=each.meaning)
        for each in found
        if each.is_given
    ]
    goals = {each.formula: each.answers for each in found if each.answers}
    steps = []
    for each in (each for each in found if not each.is_given):
        asked = (each.answers or goals.get(each.name, "")).replace("_", " ")
        goal = f"Find the {asked}" if len(asked) > 3 else ""
        steps.append(
            Step(kind="calculate", goal=goal, output=each.name, unit=each.unit, formula=each.formula)
        )
    return assemble(Plan(knowns=knowns, steps=steps, unknowns=[Unknown(name=each.name) for each in results]))


def _worked_through(plan: Plan) -> tuple[Plan, list[Variable]]:
    """A step with no unit takes that of its value. One that only reports another is left out."""
    variables: list[Variable] = []
    steps, unknowns = [], list(plan.unknowns)
    for step in plan.steps:
        held = all_held(variables)
        numbers = {name: value for name, value in held.items() if isinstance(value, Quantity)}
        relation = read_relation(step.formula, step.output) if step.formula else None
        if relation is None or isinstance(relation, Equation):
            value = by_core(plan, step, held)
        else:
            value, unit = relation.evaluate(numbers).quantity, read_unit(step.unit)
            # A bare number is given the program's unit. An angle in degrees may have been converted to them.
            if step.unit and not any(numbers[name].unit.parts for name in step.inputs):
                value = Quantity(value.magnitude, unit)
            elif step.unit:
                value = value.to(unit)
        variables.append(variable(plan, step, value))
        if step.formula in held and step.output in (each.name for each in unknowns):
            unknowns.append(Unknown(name=step.formula or ""))
        else:
            steps.append(step)
    return plan.model_copy(update={"steps": steps, "unknowns": unknowns}), variables


def _is_answer(made: Variable, answer: Answer) -> bool:
    if made.value is None or answer.value is None:
        return False
    reported = Quantity(answer.value, read_unit(answer.unit or ""))
    value = quantity(made.exact)
    return value.dimension == reported.dimension and same_float(value.si, reported.si)
