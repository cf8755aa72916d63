"""Say which law each line of a method applies. A wrong name is worse than none."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from quorum.core.algebra.formula import Equation, Formula, read_equation
from quorum.core.exercises.task import Task
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Relation, names, substitute
from quorum.core.laws import Labelled, Law, Match, Written, all_laws, match_steps
from quorum.core.laws.retrieval import named_share, words_of
from quorum.core.tutoring.amounts import sought_by, wording
from quorum.core.tutoring.recipes import Line, Recipe
from quorum.core.units import DIMENSIONLESS
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.plan import Plan, Step

_SPELLINGS = {"lam": "λ"}
"""The library's names that are not a letter's."""
_MADE_UP = re.compile(r"\b(?:result|number)(?![a-z]| of)")
"""Names that were given to bare numbers, and that tell a pupil nothing."""
_TITLE = re.compile(r"(?i)\b(?:law|principle|theorem|conservation)\b")
_ABOUT = 0.5
"""The share of a law's name that the problem or its solvers must have used."""
_WHOLLY_ABOUT = 0.9
"""The same where all the amounts are of one kind, as in most stories that need no law."""


def with_laws_in_context(recipe: Recipe, problem: str, said: str) -> Recipe:
    """Name what a route left unnamed, by the problem's words and by what the routes that agree `said`."""
    lines = recipe.lines if recipe.is_bare else tuple(_by_form(recipe, problem, said))
    named = [bool(wording(line.law, Task(problem), is_name=True)) for line in lines]
    title = "" if named[-1] else _title_in(said)
    # Something is conserved throughout a method, but any other law may be that of an earlier line.
    if title and (not any(named) or title.startswith("Conservation")):
        lines = (*lines[:-1], replace(lines[-1], law=title))
    return replace(recipe, lines=lines)


def _by_form(recipe: Recipe, problem: str, said: str) -> Iterator[Line]:
    """Each line, under the law that its formula is and that the words are most about."""
    values, words = recipe.worked(), words_of(f"{problem} {said}")
    labels = {line.name: Labelled(values[line.name], f"{line.meaning} {line.name}") for line in recipe.lines}
    least = _ABOUT if is_physical([*values.values()]) else _WHOLLY_ABOUT
    for line in recipe.lines:
        able = _forms_of(line, labels, problem)
        best = None if line.letters else _most_about(able, words, least)
        if best and best.form.inner:
            both = ", with ".join(law.name for law in best.form.laws)
            yield replace(line, law=both, rule=" and ".join(map(_rule_of, best.form.laws)))
        else:
            yield _with_sure_meanings(with_law(line, best) if best else line, able, values)


def _forms_of(line: Line, labels: Mapping[str, Labelled], problem: str) -> list[Match]:
    if not line.formula or line.is_conversion:
        return []
    written = Written(line.name, Equation(Formula(Name(line.name)), Formula(line.trees[0])), "", line.meaning)
    found = match_steps([written], labels, problem).get(line.name, [])
    return [each for each in found if each.is_exact and {*each.names.values()} <= {*labels}]


def _most_about(matches: Sequence[Match], words: Collection[str], least: float) -> Match | None:
    def share(match: Match) -> float:
        return min(named_share(law, words) for law in match.form.laws)

    able = [each for each in matches if not each.is_denied]
    # Almost any formula can be had from some two laws, so those must fit in every label.
    able = [each for each in able if not each.form.inner] or [
        each for each in able if each.fit == 1 and not each.is_loose
    ]
    best = max(able, key=share, default=None)
    if best is None or share(best) < least:
        return None
    is_tied = any(share(each) == share(best) and {*each.form.laws} != {*best.form.laws} for each in able)
    return None if is_tied else best


def _with_sure_meanings(line: Line, matches: Sequence[Match], values: Mapping[str, Quantity]) -> Line:
    """p₁·V₁ = p₂·V₂ holds either way round, so it cannot tell which pressure is the first."""
    ways = [each for each in matches if each.law.name == line.law and not each.form.inner]
    kinds = [values[name].dimension for name in line.meanings if name in values]

    def is_sure(name: str) -> bool:
        said = {symbol.meaning for each in ways for symbol, own in each.names.items() if own == name}
        return said == {line.meanings[name]} or (name in values and kinds.count(values[name].dimension) == 1)

    return replace(line, meanings={name: each for name, each in line.meanings.items() if is_sure(name)})


def _title_in(said: str) -> str:
    """The one law that the routes say outright they use, such as the conservation of momentum."""
    claims = " ".join(each for each in re.split(r"[.\n]", said) if not re.search(r"\bnot\b|n't", each))
    found = [title for title in _titles() if title.lower() in claims.lower().replace("’", "'")]
    return found[0] if len(found) == 1 else ""


@cache
def _titles() -> tuple[str, ...]:
    every = (name for law in all_laws() for name in (law.name, *law.other_names))
    titles = {name.lower(): name[0].upper() + name[1:] for name in every if _TITLE.search(name)}
    return tuple(titles.values())


def _rule_of(law: Law) -> str:
    return read_equation(law.equation).rename(_SPELLINGS).pretty()


def is_physical(quantities: Sequence[Quantity]) -> bool:
    """Whether they are of different kinds, as those in a sum of lengths or of prices are not."""
    kinds = {each.dimension for each in quantities} - {DIMENSIONLESS}
    return len(kinds) > 1 and not any(each.unit.currency or each.unit.labels for each in quantities)


def with_law(line: Line, match: Match) -> Line:
    """The library's words are better than a model's, where it has none of its own."""
    letters = {name: _SPELLINGS.get(symbol.name, symbol.name) for symbol, name in match.names.items()}
    meanings = {name: symbol.meaning for symbol, name in match.names.items()}
    rule = _rule_of(match.law)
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
    words = sought_by(step.goal).lower().removeprefix("the ")
    return words.replace(" ", "_") if re.fullmatch("[a-z]{4,}(?: [a-z]{4,})?", words) else "result"


def with_principle(line: Line, stated: Sequence[Relation], plan: Plan, step: Step) -> Line:
    """The plan's own formula, under the name that its author gave it."""
    symbols, spoken = symbols_of(plan), {each.output: Name(_spoken(each, plan)) for each in plan.steps}
    by_step = any(each.principle for each in plan.steps)
    is_main = any(each.name == step.output for each in plan.unknowns)
    principle = step.principle if by_step else plan.principle if is_main else ""
    rule = " and ".join(symbols.text(substitute(each, spoken)) for each in stated)
    used = [spoken[name] for name in {name for each in stated for name in names(each)} & spoken.keys()]
    if _MADE_UP.search(rule) or len(set(used)) < len(used):
        rule = ""
    return replace(line, law=re.split(r"[:;(]|\. ", principle)[0].strip(), rule=rule)
