"""Turn the solver's attempts into methods that a lesson can teach."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.formula import Equation, Formula, read_equation, read_formula
from quorum.core.algebra.roots import inversions
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import BINDERS, Name, Node, contains
from quorum.core.judging.standards import routes_agree, same_float
from quorum.core.laws import Match
from quorum.core.plans.compute import read_relation
from quorum.core.plans.order import needed_for
from quorum.core.plans.sources import stating
from quorum.core.plans.working_units import coherent
from quorum.core.tutoring.amounts import sought_by
from quorum.core.tutoring.recipes import Findings, Line, Recipe
from quorum.core.units import DIMENSIONLESS, read_unit
from quorum.nodes.solve.agreement import same_answers
from quorum.nodes.solve.attempts import are_unlike, is_traced, objections
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.laws import likeliest_laws
from quorum.nodes.solve.presentation import in_asked_units, present
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.shown_values import in_own_words, numbers_of, over_one_line
from quorum.nodes.solving import key_in, key_of
from quorum.nodes.tutor.units import with_units
from quorum.schemas.plan import Plan, Step
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Attempt


def findings_of(solution: Solution, attempts: Mapping[str, Attempt], lead: str, facts: Facts) -> Findings:
    """`lead` is the key of the attempt whose answer the solution gives."""
    is_sure = solution.status in ("exact", "confirmed")
    sound = [each for each in attempts.values() if each.answers and each.can_confirm and not objections(each)]
    recipes = []
    for attempt in sound:
        agreeing = [each for each in attempts.values() if each.answers and _agree(attempt, each, facts)]
        is_confirmed = is_sure and attempts.get(lead) in agreeing
        is_seconded = any(are_unlike(attempt, each) for each in agreeing if each in sound)
        if attempt.plan and attempt.variables and (is_confirmed or is_traced(attempt)):
            for each in filter(None, (with_units(attempt, facts), attempt)):
                with suppress(CoreError):
                    recipe = replace(_recipe(each, facts), is_confirmed=is_confirmed, is_seconded=is_seconded)
                    recipes += [] if recipe in recipes else [recipe]
    return Findings(*(key_of(solution) if is_sure else ("", "")), tuple(recipes))


def _agree(first: Attempt, second: Attempt, facts: Facts) -> bool:
    return first is second or same_answers(first.answers, second.answers, facts)


def _recipe(attempt: Attempt, facts: Facts) -> Recipe:
    """Raises `CoreError` unless each step is a calculation that gives the value that was carried forward."""
    plan = attempt.plan or Plan()
    values = numbers_of([in_own_words(each, plan) for each in attempt.variables])
    answers = tuple(each.name for each in plan.unknowns)
    needed = needed_for(answers, plan.steps)
    if not answers or plan.worded_answers or not needed <= values.keys():
        raise Undefined("Not every step has a number.")
    laws = likeliest_laws(plan, attempt.variables, facts.problem)
    lines = [
        line
        for step in plan.steps
        if step.output in needed
        for line in _lines(plan, step, values, laws.get(step.output), facts)
    ]
    shown = [present(each, facts) for each in in_asked_units(attempt.answers, facts, plan)]
    recipe = Recipe(tuple(lines), answers, *key_in(shown), is_bare=plan.is_bare)
    worked = recipe.worked()
    for name in needed:
        ours = float(worked[name].magnitude) if plan.is_bare else worked[name].si
        if not routes_agree(ours, values[name].si):
            raise Undefined("A step's formula does not give its value.")
    if not all(line.formula for line in lines if line.name in answers):
        raise Undefined("An answer is not worked out.")
    return recipe


def _lines(
    plan: Plan, step: Step, values: Mapping[str, Quantity], law: Match | None, facts: Facts
) -> Iterator[Line]:
    name, value = step.output, values[step.output]
    described = next((each for each in (*plan.knowns, *plan.unknowns) if each.name == name), None)
    unit = described.unit if plan.is_bare and described else value.unit.text
    if read_unit(step.unit).currency:  # a stored value has lost its money
        unit = step.unit
    symbol = symbols_of(plan)[name]
    meanings = (described.meaning if described else "", sought_by(step.goal), _in_words(name))
    meaning = next((each for each in meanings if each not in ("", name) and "_" not in each), "")
    line = Line(name, unit, symbol=symbol.text if len(symbol.stem) <= 2 else "", meaning=meaning)
    if step.kind == "extract":
        yield from _given(replace(line, value=str(value.magnitude)), plan, facts)
    elif step.kind == "convert":
        yield replace(line, formula=step.inputs[0], is_conversion=True, meaning="")
    else:
        relation = read_relation(step.formula or "", name)
        formula = Formula(_explicit(relation, name, values))
        line = replace(line, formula=formula.text)
        if law:
            yield _with_law(line, law)
        elif not plan.is_bare and _is_physical(formula, value, values):
            yield _with_principle(line, relation, plan, step, facts.problem)
        else:
            yield line


def _in_words(name: str) -> str:
    """`total_cost` and `number_of_boxes` read as English. `left` and `cost_pens` do not."""
    is_phrase = re.fullmatch(r"[a-z]{3,}(?:_[a-z]{3,})*_(?:[a-z]{2,}[^\Ws]|(?:of|per|in|on)_[a-z]{3,})", name)
    return name.replace("_", " ") if is_phrase else ""


def _given(line: Line, plan: Plan, facts: Facts) -> Iterator[Line]:
    """A route may copy 10 cm as 0.1 m. The pupil has to do that, so it becomes a step."""
    value = Quantity(Fraction(line.value), read_unit(line.unit))
    alike = [each for each in facts.mentions if plan.is_bare or each.quantity.dimension == value.dimension]
    mention = stating(abs(float(value.magnitude)), alike)
    if mention is None or (same_float(abs(float(mention.value)), abs(float(value.magnitude)))):
        yield replace(line, unit=mention.quantity.unit.text) if mention and plan.is_bare else line
        return
    stated = mention.quantity
    if not same_float(stated.si, value.si) or (stated.unit.offset and plan.is_bare):
        yield line
        return
    before = replace(line, name=f"{line.name}_stated", value=str(stated.magnitude), unit=stated.unit.text)
    yield before
    if plan.is_bare:
        formula = read_formula(f"{before.name} * ({stated.unit.factor})").text
        line = replace(line, unit=coherent(stated.unit).text)
    yield replace(line, value="", formula=formula if plan.is_bare else before.name, is_conversion=True)


def _explicit(relation: Formula | Equation, name: str, values: Mapping[str, Quantity]) -> Node:
    """With the name alone on the left. Of two roots, the one that was carried forward."""
    if isinstance(relation, Formula):
        branches = [relation.tree]
    else:
        branches = [over_one_line(each) for each in inversions(relation.left.tree, relation.right.tree, name)]
    for branch in branches:
        with suppress(CoreError):
            if not contains(branch, *BINDERS) and routes_agree(
                Formula(branch).evaluate(values).quantity.si, values[name].si
            ):
                return branch
    raise Undefined(f"No formula gives {name}.")


def _is_physical(formula: Formula, value: Quantity, values: Mapping[str, Quantity]) -> bool:
    """Whether it links quantities of different kinds, as no sum of lengths or of prices does."""
    quantities = [value, *(values[name] for name in formula.names)]
    kinds = {each.dimension for each in quantities} - {DIMENSIONLESS}
    return len(kinds) > 1 and not any(each.unit.currency or each.unit.labels for each in quantities)


def _with_law(line: Line, match: Match) -> Line:
    """The library's words are better than a model's, where it has none of its own."""
    letters = {name: symbol.name for symbol, name in match.names.items()}
    meanings = {name: symbol.meaning for symbol, name in match.names.items()}
    rule = read_equation(match.law.equation).pretty()
    return replace(line, law=match.law.name, rule=rule, letters=letters, meanings=meanings)


def _with_principle(line: Line, relation: Formula | Equation, plan: Plan, step: Step, problem: str) -> Line:
    """The plan's own formula, under the name that its author gave it."""
    symbols = symbols_of(plan)
    stated = relation if isinstance(relation, Equation) else Equation(Formula(Name(line.name)), relation)
    worked = [each for each in plan.steps if each.kind in ("calculate", "derive")]
    principle = step.principle or (plan.principle if len(worked) == 1 and plan.principle != problem else "")
    rule = f"{symbols.text(stated.left.tree)} = {symbols.text(stated.right.tree)}"
    return replace(line, law=re.split(r"[:;(]|\. ", principle)[0].strip(), rule=rule)
