"""Turn the solver's attempts into methods that a lesson can teach."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.formula import Formula, read_formula, read_tree
from quorum.core.algebra.roots import inversions
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import BINDERS, Name, Relation, contains, equation, names, walk
from quorum.core.judging.standards import routes_agree, same_float
from quorum.core.laws import Match
from quorum.core.plans.compute import read_relation
from quorum.core.plans.order import needed_for
from quorum.core.plans.sources import stating
from quorum.core.plans.working_units import coherent
from quorum.core.steps.shapes import opposite, summands
from quorum.core.tutoring.amounts import in_words, sought_by, whose_in
from quorum.core.tutoring.recipes import Findings, Line, Recipe
from quorum.core.units import read_unit
from quorum.nodes.solve.agreement import same_answers
from quorum.nodes.solve.attempts import are_unlike, is_sound, is_traced, objections
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.laws import LAWS, likeliest_laws
from quorum.nodes.solve.presentation import in_asked_units, present
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.shown_values import in_own_words, numbers_of, over_one_line
from quorum.nodes.solving import key_in, key_of
from quorum.nodes.tutor.law_names import is_physical, with_law, with_laws_in_context, with_principle
from quorum.nodes.tutor.units import as_plan, with_units
from quorum.schemas.plan import Known, Plan, Step, Unknown
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Attempt


def findings_of(solution: Solution, attempts: Mapping[str, Attempt], lead: str, facts: Facts) -> Findings:
    """`lead` is the key of the attempt whose answer the solution gives."""
    if solution.status not in ("exact", "confirmed"):
        return Findings(recipes=recipes_of(attempts, facts))
    key, computed = key_of(solution)
    is_up_to_the_story = not re.search(r"(?i)\b(?:nearest|significant|s\.f)", facts.problem)
    recipes = recipes_of(attempts, facts, attempts.get(lead), computed if is_up_to_the_story else "")
    return Findings(key, computed, recipes)


def recipes_of(
    attempts: Mapping[str, Attempt], facts: Facts, confirmed: Attempt | None = None, rounded: str = ""
) -> tuple[Recipe, ...]:
    """Of every attempt that passed its checks. `rounded` is the confirmed answer, which may be a rounding."""
    sound = [each for each in attempts.values() if each.answers and each.can_confirm and not objections(each)]
    recipes: list[Recipe] = []
    for attempt in sound:
        agreeing = [each for each in attempts.values() if each.answers and _agree(attempt, each, facts)]
        is_confirmed = confirmed in agreeing
        is_seconded = any(are_unlike(attempt, each) for each in agreeing if each in sound)
        for recipe in _forms(attempt, facts, "\n".join(map(_reasoning, agreeing))):
            with suppress(CoreError):
                recipe = replace(
                    recipe, is_confirmed=is_confirmed, is_seconded=is_seconded, is_traced=is_traced(attempt)
                ).with_rounding(rounded if is_confirmed else "")
                recipes += [] if recipe in recipes else [recipe]
    return tuple(recipes)


def _reasoning(attempt: Attempt) -> str:
    """What its author wrote about the method."""
    plan = attempt.plan or Plan()
    comments = re.findall("#(.*)", attempt.program or "")
    return "\n".join([plan.principle, *(f"{step.principle} {step.goal}" for step in plan.steps), *comments])


def _forms(attempt: Attempt, facts: Facts, said: str) -> Iterator[Recipe]:
    """As it was written, and in quantities if that shows a law. There is none if a law is misquoted."""
    if attempt.program:
        attempt = as_plan(attempt, facts)
    forms = [each for each in (with_units(attempt, facts), attempt) if each and each.plan and each.variables]
    for form in forms if all(is_sound(each, LAWS) for each in forms) else ():
        with suppress(CoreError):
            recipe = with_laws_in_context(_recipe(form, facts), facts.problem, said)
            if form is attempt or any(line.rule or line.law for line in recipe.lines):
                yield recipe.with_percentages(facts.problem)


def _agree(first: Attempt, second: Attempt, facts: Facts) -> bool:
    return first is second or same_answers(first.answers, second.answers, facts)


def _recipe(attempt: Attempt, facts: Facts) -> Recipe:
    """Raises `CoreError` unless each answer is a number that is worked out."""
    plan = attempt.plan or Plan()
    values = numbers_of([in_own_words(each, plan) for each in attempt.variables])
    answers = tuple(each.name for each in plan.unknowns)
    needed = needed_for(answers, plan.steps)
    if not answers or plan.worded_answers or not {*answers} <= values.keys():
        raise Undefined("Not every answer is a number.")
    needed &= values.keys()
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
    if any(line.is_given for line in lines if line.name in answers):
        raise Undefined("An answer is not worked out.")
    return recipe


def _lines(
    plan: Plan, step: Step, values: Mapping[str, Quantity], law: Match | None, facts: Facts
) -> Iterator[Line]:
    name, value = step.output, values[step.output]
    declared: list[Known | Unknown] = [*plan.knowns, *plan.unknowns]
    described = next((each for each in declared if each.name == name), None)
    unit = described.unit if plan.is_bare and described else value.unit.text
    if read_unit(step.unit).currency:  # a stored value has lost its money
        unit = step.unit
    symbol = symbols_of(plan)[name]
    meanings = (
        described.meaning if described else "",
        sought_by(step.goal),
        whose_in(step.goal, facts.problem),
        in_words(name, facts.problem) if len(symbol.stem) > 2 else "",
    )
    meaning = next((each for each in meanings if each and "_" not in each and len(each) > 2), "")
    line = Line(name, unit, symbol=symbol.text if len(symbol.stem) <= 2 else "", meaning=meaning)
    if step.kind == "extract":
        yield from _given(replace(line, value=str(value.magnitude)), plan, facts)
        return
    if step.kind == "convert" and step.inputs[0] in values:
        yield replace(line, formula=step.inputs[0], is_conversion=True, meaning="")
        return
    if formula := _explicit(step, values):
        line, stated = replace(line, formula=formula.text), [_as_equation(step)]
    else:
        sources, stated = _behind(step, plan, values)
        line = replace(line, value=str(value.magnitude), sources=sources, equations=[*map(plain, stated)])
        if not (stated or (law and sources)) or any(map(_is_padded, stated)):
            raise Undefined(f"No formula or equation can be shown for {name}.")
    if law:
        line = with_law(line, law)
    elif stated and not plan.is_bare and is_physical([values[each] for each in (name, *line.inputs)]):
        line = with_principle(line, stated, plan, step)
    yield line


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


def _explicit(step: Step, values: Mapping[str, Quantity]) -> Formula | None:
    """With its output alone on the left. Of two roots, the one that was carried forward."""
    with suppress(CoreError):
        left, right = _as_equation(step).args
        for branch in inversions(left, right, step.output):
            formula = Formula(over_one_line(branch))
            if formula.names <= values.keys() and not contains(branch, *BINDERS, "solve", "roots", "item"):
                with suppress(CoreError):
                    if routes_agree(formula.evaluate(values).quantity.si, values[step.output].si):
                        return formula
    return None


def _is_padded(relation: Relation) -> bool:
    """Whether a side adds a term and takes it away again, as no teacher would write it."""
    sides = [summands(side) for side in relation.args]
    return any(opposite(term) in terms for terms in sides for term in terms)


def _as_equation(step: Step) -> Relation:
    relation = read_relation(step.formula or "", step.output)
    if isinstance(relation, Formula):
        return equation(Name(step.output), relation.tree)
    return equation(relation.left.tree, relation.right.tree)


def _behind(step: Step, plan: Plan, values: Mapping[str, Quantity]) -> tuple[list[str], list[Relation]]:
    """The numbers that a step rests on, and the equations that are solved on the way from them."""
    sources = [name for name in step.inputs if name in values]
    stated: list[Relation] = []
    for earlier in (each for each in plan.steps if each.output in step.inputs and each.output not in values):
        more = _behind(earlier, plan, values)
        sources, stated = sources + more[0], stated + more[1]
    with suppress(CoreError):
        whole = _as_equation(step)
        inner = [each for each in walk(whole.args[1]) if isinstance(each, Relation) and each.signs == ("=",)]
        is_implicit = whole.args[0] != Name(step.output) or step.output in names(whole.args[1])
        found = inner or ([whole] if is_implicit else [])
        stated += [each for each in found if read_tree(plain(each)) and not contains(each, *BINDERS)]
    return list(dict.fromkeys(sources)), stated
