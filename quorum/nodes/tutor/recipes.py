"""Turn the solver's attempts into methods that a lesson can teach."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.formula import Formula, read_equation, read_formula, read_tree
from quorum.core.algebra.roots import inversions
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import BINDERS, Name, Relation, contains, equation, names, substitute, walk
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
from quorum.nodes.solve.attempts import are_unlike, is_sound, is_traced, objections
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.laws import LAWS, likeliest_laws
from quorum.nodes.solve.presentation import in_asked_units, present
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.shown_values import in_own_words, numbers_of, over_one_line
from quorum.nodes.solving import key_in, key_of
from quorum.nodes.tutor.units import as_plan, with_units
from quorum.schemas.plan import Known, Plan, Step, Unknown
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Attempt

_SPELLINGS = {"lam": "λ"}
"""The library's names that are not a letter's."""


def findings_of(solution: Solution, attempts: Mapping[str, Attempt], lead: str, facts: Facts) -> Findings:
    """`lead` is the key of the attempt whose answer the solution gives."""
    is_sure = solution.status in ("exact", "confirmed")
    sound = [each for each in attempts.values() if each.answers and each.can_confirm and not objections(each)]
    key, computed = key_of(solution) if is_sure else ("", "")
    is_up_to_the_story = not re.search(r"(?i)\b(?:nearest|significant|s\.f)", facts.problem)
    recipes = []
    for attempt in sound:
        agreeing = [each for each in attempts.values() if each.answers and _agree(attempt, each, facts)]
        is_confirmed = is_sure and attempts.get(lead) in agreeing
        is_seconded = any(are_unlike(attempt, each) for each in agreeing if each in sound)
        if is_confirmed or is_traced(attempt):
            for each in _with_plans(attempt, facts):
                with suppress(CoreError):
                    recipe = replace(_recipe(each, facts), is_confirmed=is_confirmed, is_seconded=is_seconded)
                    recipe = recipe.with_rounding(computed if is_confirmed and is_up_to_the_story else "")
                    recipes += [] if recipe in recipes else [recipe]
    return Findings(key, computed, tuple(recipes))


def _with_plans(attempt: Attempt, facts: Facts) -> list[Attempt]:
    """The attempt in each form that has a plan with values. None may misquote a law."""
    if attempt.program:
        attempt = as_plan(attempt, facts)
    forms = [each for each in (with_units(attempt, facts), attempt) if each and each.plan and each.variables]
    return forms if all(is_sound(each, LAWS) for each in forms) else []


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
    meanings = (described.meaning if described else "", sought_by(step.goal), _in_words(name, facts.problem))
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
        if not sources or not (stated or law):
            raise Undefined(f"No formula or equation can be shown for {name}.")
    if law:
        line = _with_law(line, law)
    elif stated and not plan.is_bare and _is_physical([values[each] for each in (name, *line.inputs)]):
        line = _with_principle(line, stated, plan, step)
    yield line


def _in_words(name: str, problem: str) -> str:
    """`total_cost`, `number_of_boxes` and the problem's `boxes` read as English. `cost_pens` does not."""
    is_phrase = re.fullmatch(r"[a-z]{3,}(?:_[a-z]{3,})*_(?:[a-z]{2,}[^\Ws]|(?:of|per|in|on)_[a-z]{3,})", name)
    is_counted = re.fullmatch(r"[a-z]{3,}s", name) and re.search(rf"\b{name}\b", problem)
    return name.replace("_", " ") if is_phrase or is_counted else ""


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


def _is_physical(quantities: Sequence[Quantity]) -> bool:
    """Whether they are of different kinds, as those in a sum of lengths or of prices are not."""
    kinds = {each.dimension for each in quantities} - {DIMENSIONLESS}
    return len(kinds) > 1 and not any(each.unit.currency or each.unit.labels for each in quantities)


def _with_law(line: Line, match: Match) -> Line:
    """The library's words are better than a model's, where it has none of its own."""
    letters = {name: _SPELLINGS.get(symbol.name, symbol.name) for symbol, name in match.names.items()}
    meanings = {name: symbol.meaning for symbol, name in match.names.items()}
    rule = read_equation(match.law.equation).rename(_SPELLINGS).pretty()
    return replace(
        line,
        law=match.law.name,
        rule=rule,
        letters=letters,
        meanings=meanings,
        zero=match.form.zero.name if match.form.zero else "",
    )


def _spoken(step: Step, plan: Plan) -> str:
    """A name that a pupil can read. Recalculated working numbers its results."""
    if step.kind == "convert":
        return _spoken(next(each for each in plan.steps if each.output == step.inputs[0]), plan)
    if not re.fullmatch(r"step_\d+", step.output):
        return step.output
    return "_".join(re.findall("[a-z]+", sought_by(step.goal).removeprefix("the "))[:3]) or "result"


def _with_principle(line: Line, stated: Sequence[Relation], plan: Plan, step: Step) -> Line:
    """The plan's own formula, under the name that its author gave it."""
    symbols, spoken = symbols_of(plan), {each.output: Name(_spoken(each, plan)) for each in plan.steps}
    by_step = any(each.principle for each in plan.steps)
    is_main = any(each.name == step.output for each in plan.unknowns)
    principle = step.principle if by_step else plan.principle if is_main else ""
    rule = " and ".join(symbols.text(substitute(each, spoken)) for each in stated)
    return replace(line, law=re.split(r"[:;(]|\. ", principle)[0].strip(), rule=rule)
