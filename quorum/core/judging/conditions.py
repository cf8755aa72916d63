"""Judge a claim about every value that meets a condition: "for x > 0", "for all x", "if ... then", or ≡."""

import re
from dataclasses import dataclass, replace

from quorum.core.algebra.breaks import COUNTERS
from quorum.core.algebra.calculus import has_calculus
from quorum.core.algebra.sampling import Point, sample
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import Dialect, doubts
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    PI,
    WAVES,
    Name,
    Node,
    Number,
    Relation,
    call,
    contains,
    is_call,
    names,
    number,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.domains import describe_point
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.relations import compare_solutions
from quorum.core.judging.statements import is_statement, judge
from quorum.core.prose.phrases import without_question
from quorum.core.prose.spans import try_read

_MARK = re.compile(r" for | when|^[Ii]f |⇒|≡|\\equiv| is a (?:solution|root) ")
_FOR_ALL = re.compile(
    r"(?P<claim>.+?),? for (?:all|every) (?:real )?(?:numbers? |values? of )?"
    r"(?P<letters>[a-z](?:(?:, ?| and )[a-z])*)\.?"
)
_WORDINGS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<claim>.+?),? (?:for(?: all| every)?(?: real)?|when(?:ever)?) (?P<condition>.+?)\.?",
        r"[Ii]f (?P<condition>.+?),? then (?P<claim>.+?)\.?",
        r"(?P<condition>[^⇒]+?) ?⇒ ?(?P<claim>[^⇒]+?)\.?",
        r"(?P<condition>[a-z] ?=[^=]+) is a (?:solution|root) (?:of|to) (?P<claim>.+?)\.?",
    )
]
_LONGEST = 300


@dataclass(frozen=True)
class General:
    """A claim about every real value of its letters that meets the condition, if there is one."""

    claim: Node
    condition: Node | None = None
    is_identity: bool = False
    """Written with ≡, which speaks only of the values at which both sides are defined."""

    def __str__(self) -> str:
        values = (
            pretty(self.condition) if self.condition else f"all {', '.join(sorted(unknowns(self.claim)))}"
        )
        return f"{pretty(self.claim)} for {values}"


def general_claim(text: str, dialect: Dialect) -> General | None:
    """None unless the whole text is one, in plain algebra that has a single reading."""
    if len(text) > _LONGEST or not _MARK.search(text):
        return None
    text = without_question(text)
    if found := _FOR_ALL.fullmatch(text):
        claim, letters = _algebra(found["claim"], dialect), set(re.findall(r"\b[a-z]\b", found["letters"]))
        return General(claim) if claim and unknowns(claim) == letters else None
    for wording in _WORDINGS:
        if found := wording.fullmatch(text):
            claim, condition = _algebra(found["claim"], dialect), _algebra(found["condition"], dialect)
            if claim and condition and len(unknowns(claim)) == 1 and unknowns(claim) == unknowns(condition):
                return None if _may_be_loose(claim, condition) else General(claim, condition)
    claim = _algebra(text, dialect) if re.search(r"≡|\\equiv", text) else None
    # A letter on one side only, as in `x² + ax ≡ x(x + 3)`, is a coefficient to be found.
    if isinstance(claim, Relation) and claim.signs == ("=",) and len(set(map(unknowns, claim.args))) == 1:
        return General(claim, is_identity=True)
    return None


def _may_be_loose(claim: Node, condition: Node) -> bool:
    """The angles may be in degrees, or the value given for the letter may be rounded."""
    both = call("list", claim, condition)
    if contains(both, *WAVES, "asin", "acos", "atan") and PI not in walk(both):
        return True
    is_a_value = isinstance(condition, Relation) and isinstance(condition.args[0], Name)
    return is_a_value and any(isinstance(part, Number) and (part.places or 0) > 1 for part in walk(condition))


def _algebra(text: str, dialect: Dialect) -> Node | None:
    reading = try_read(text, replace(dialect, letter_units=False))
    if not reading or any(doubt.trees for doubt in doubts(reading)):
        return None
    tree = reading.tree
    if not is_statement(tree) or units_in(tree) or has_calculus(tree) or not unknowns(tree):
        return None
    # "x = 2 and x = 3" lists two roots, a log has two usual bases, and n may be a whole number.
    is_unclear = contains(tree, "and", "list", "log", "apply", "mod", "±") or names(tree) & {*COUNTERS, "i"}
    is_rough = any(isinstance(part, Relation) and "≈" in part.signs for part in walk(tree))
    return None if is_unclear or is_rough else tree


def judge_general(general: General, options: Options) -> Outcome:
    claim, condition = general.claim, general.condition
    if condition is None and isinstance(claim, Relation) and claim.signs == ("=",):
        found = sample(claim.args[0], claim.args[1], unknowns(claim), positive=options.positive)
        if found.same is False:
            return _refuted(claim, found.witness, options)
        if general.is_identity or not any(map(_may_be_undefined, walk(claim))):
            return judge(claim, options, [])
    if len(unknowns(claim)) > 1:
        outcome = judge(claim, options, [])
        is_partial = outcome.holds and any(map(_may_be_undefined, walk(claim)))
        return unsure("It holds where it is defined, which may not be everywhere.") if is_partial else outcome
    letter = Name(min(unknowns(claim)))
    condition = condition or call("or", *(Relation((sign,), (letter, number(0))) for sign in "<≥"))
    change = compare_solutions(condition, call("and", condition, claim), positive=options.positive)
    if change.lost:
        return _refuted(claim, change.lost, options)
    if change.are_empty:
        return unsure("No real value meets the condition.")
    return Outcome(True, "sampling", f"It holds for every such value of {pretty(letter)}.")


def _may_be_undefined(node: Node) -> bool:
    if is_call(node, "/"):
        return bool(unknowns(node.args[1]))
    if is_call(node, "^"):
        return not pretty(node.args[1]).isdigit() and bool(unknowns(node.args[0]))
    is_total = is_call(node, "+", "-", "*", "neg", "abs", "sin", "cos", "exp")
    return not (is_total or isinstance(node, Name | Relation)) and bool(unknowns(node))


def _refuted(claim: Node, point: Point, options: Options) -> Outcome:
    """False only if the claim is false at that point by the rules for numbers, which allow rounding."""
    there = substitute(claim, {name: number(value) for name, value in point.items()})
    try:
        outcome = judge(there, options, [])
    except CoreError as error:
        outcome = unsure(str(error))
    if outcome.holds is False:
        return Outcome(False, "sampling", f"It fails when {describe_point(point)}.")
    return unsure(f"It does not hold exactly when {describe_point(point)}. {outcome.explanation}")
