"""Say whether a mathematical statement is true."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from quorum.core.bounds.errors import CoreError, TooLarge, Unreadable
from quorum.core.bounds.limits import MAX_LENGTH, budget
from quorum.core.expressions.grammar import Ambiguous, Dialect, Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Node, Relation, children, contains, is_call, natural_logs, walk
from quorum.core.judging.amounts import outer_units
from quorum.core.judging.clocks import has_clock_times, judge_times
from quorum.core.judging.conditions import general_claim, judge_general
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Method, Outcome, all_of
from quorum.core.judging.primes import judge_primality, judge_rationality
from quorum.core.judging.readings import under_every_reading
from quorum.core.judging.statements import is_statement, judge
from quorum.core.judging.worded import judge_worded
from quorum.core.prose.ambiguity import RAISED_POINT
from quorum.core.prose.leftovers import says_no_more, unchecked_sentences
from quorum.core.prose.outlines import outline_of
from quorum.core.prose.phrases import as_statement, without_question
from quorum.core.prose.precision import read_with_precision, rounded_like
from quorum.core.text.readable import without_emphasis

VerdictStatus = Literal["verified_true", "verified_false", "cannot_verify"]

_DEFAULTS = Options()
_PERCENTAGE_IN_WORDS = re.compile(r" (?:of|in) \d[^%]{0,60}(?:%|per ?cent)")
_STATUS: dict[bool | None, VerdictStatus] = {
    True: "verified_true",
    False: "verified_false",
    None: "cannot_verify",
}


@dataclass(frozen=True)
class Verdict:
    """`value` is the computed value, and `correction` a true statement to put in place of a false one."""

    status: VerdictStatus
    explanation: str
    method: Method
    value: str | None = None
    steps: tuple[str, ...] = ()
    correction: str | None = None
    reading: str | None = None
    """The statement as it was read. None if it could not be, which is when a translation may help."""


def check(statement: str, *, options: Options = _DEFAULTS) -> Verdict:
    """Safe in any thread, and never raises on a string."""
    try:
        with budget():
            return _prepared(statement, options)()
    except CoreError as error:
        return Verdict("cannot_verify", str(error), "none")
    except RecursionError:
        return Verdict("cannot_verify", "The statement is nested too deeply.", "none")


def needs_translation(statement: str, *, options: Options = _DEFAULTS) -> bool:
    """Whether the core cannot read it.

    A translation would not help one that is too large, or undefined. If it has two meanings, a model would
    only pick one.
    """
    try:
        with budget():
            _prepared(statement, options)
    except (CoreError, RecursionError) as error:
        return isinstance(error, Unreadable) and not isinstance(error, Ambiguous) and bool(statement.strip())
    return False


def _prepared(statement: str, options: Options) -> Callable[[], Verdict]:
    """Read a statement, or raise. What this returns judges it."""
    if len(statement) > MAX_LENGTH:
        raise TooLarge(f"A statement may have at most {MAX_LENGTH} characters.")
    text = without_emphasis(statement).strip()
    if has_clock_times(text):
        with suppress(Unreadable):
            return partial(verdict_of, judge_times(text, options), text)
    if "prime" in text and (primality := judge_primality(without_question(text))):
        return partial(verdict_of, primality, text)
    if "rational" in text and (rationality := judge_rationality(without_question(text))):
        return partial(verdict_of, rationality, text)
    if general := general_claim(text, options.dialect):
        return lambda: verdict_of(judge_general(general, options), str(general))
    try:
        reading = read_statement(as_statement(text), options.dialect)
    except Unreadable:
        if not (verdict := _in_words(text, options)):
            raise
        return lambda: verdict
    # Words about a percentage may also read as letters: "18 as a percentage of 24 is 75%".
    if _PERCENTAGE_IN_WORDS.search(text) and (in_words := _in_words(text, options)):
        return lambda: in_words
    return lambda: with_either_dot(check_reading(reading, options), as_statement(text), options)


def with_either_dot(verdict: Verdict, text: str, options: Options) -> Verdict:
    """A statement is not false if it holds with each raised dot as a decimal point."""
    if verdict.status == "verified_false" and (pointed := RAISED_POINT.sub(r"\1.", text)) != text:
        with suppress(CoreError):
            if check_reading(read_statement(pointed, options.dialect), options).status == "verified_true":
                return doubted(verdict, "It holds only if · is a decimal point. As a product,")
    return verdict


def doubted(verdict: Verdict, reason: str) -> Verdict:
    why = f"{reason} {verdict.explanation}"
    return replace(verdict, status="cannot_verify", method="none", correction=None, explanation=why)


def _in_words(text: str, options: Options) -> Verdict | None:
    """The verdict on the claims of a sentence. None if it has none, or has others that may be false."""
    text = without_question(text)
    claims = judge_worded(outline_of(text), options)
    outcome = all_of((claim.outcome for claim in claims), "Every claim is true.")
    spans = [(claim.start, claim.end) for claim in claims]
    if not claims:
        return None
    is_whole = says_no_more(text, max(end for _, end in spans)) and not any(unchecked_sentences(text, spans))
    if outcome.holds is not False and not is_whole:
        return None
    steps = tuple(f"{claim.reading}: {claim.outcome.explanation}" for claim in claims)
    return verdict_of(outcome, " and ".join(claim.reading for claim in claims), steps)


def read_statement(text: str, dialect: Dialect) -> Reading:
    reading = read_with_precision(text, dialect)
    if not is_statement(reading.tree):
        raise Unreadable("That makes no claim: it needs a sign such as =, < or ≈.")
    letters = {written[0] for written in reading.letter_units if re.fullmatch(r"[A-Za-z](?:\^.*)?", written)}
    if letters and not _is_measured_throughout(reading.tree, letters):
        with suppress(CoreError):
            return read_with_precision(text, replace(dialect, letter_units=False))
    return reading


def _is_measured_throughout(node: Node, letters: set[str]) -> bool:
    """`100cm = 1m` is about lengths, but `2m + 3 = 11` and `2m = 3s` are algebra."""
    parts = (part for part in walk(node) if isinstance(part, Relation) or is_call(part, "+", "-"))
    if not all(outer_units(side) for part in parts for side in children(part)):
        return False
    has_other_unit = any(unit.text not in letters for unit in outer_units(node))
    return len(letters) == 1 or has_other_unit or contains(node, "*", "/")


def check_reading(reading: Reading, options: Options) -> Verdict:
    """The verdict stands only if it does not hang on how ambiguous notation was read."""
    steps: list[list[str]] = []  # for each reading that is tried, the usual one first

    def judged(tree: Node) -> Outcome:
        steps.append([])
        return _in_either_base(rounded_like(reading.tree, tree), options, steps[-1])

    outcome = under_every_reading([reading], judged)
    explained = replace(outcome, explanation=outcome.explained(reading.notes))
    return verdict_of(explained, pretty(reading.tree), tuple(steps[0]))


def _in_either_base(tree: Node, options: Options, steps: list[str]) -> Outcome:
    """Base 10 and base e are both standard for log."""
    outcome = judge(tree, options, steps)
    if not contains(tree, "log") or (natural := natural_logs(tree)) == tree:
        return outcome
    other_steps: list[str] = []
    if not outcome.holds and (other := judge(natural, options, other_steps)).holds:
        steps[:] = other_steps
        return replace(other, explanation=other.explained(["log is the natural logarithm"]))
    return replace(outcome, explanation=outcome.explained(["log is to base 10"]))


def verdict_of(outcome: Outcome, reading: str, steps: tuple[str, ...] = ()) -> Verdict:
    status = _STATUS[outcome.holds]
    correction = outcome.correction if outcome.holds is False else None
    return Verdict(status, outcome.explanation, outcome.method, outcome.value, steps, correction, reading)
