"""Say whether a given answer is the expected one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.habits import RECURRING
from quorum.core.expressions.tree import Measure, Node, Number, is_call, units_in, unknowns
from quorum.core.judging import words
from quorum.core.judging.answers import Answer, answers_in, forms_of, reconciled
from quorum.core.judging.asked import asked_in
from quorum.core.judging.asked_forms import form_fault
from quorum.core.judging.conventions import by_convention
from quorum.core.judging.differences import as_changes
from quorum.core.judging.families import match_families
from quorum.core.judging.forms import DESCRIPTIONS, has_form, is_unsolved
from quorum.core.judging.instructions import copies_the_question
from quorum.core.judging.items import is_plain_number, is_single_value, with_other_signs
from quorum.core.judging.labels import doubt_about_lead
from quorum.core.judging.lettered import doubt_about_letter
from quorum.core.judging.letters import charge_as_degrees, misread_letters, respellings, weight_as_milligrams
from quorum.core.judging.measurements import match_measurements
from quorum.core.judging.options import Options
from quorum.core.judging.order import may_be_swapped
from quorum.core.judging.outcome import Method, Outcome, unsure
from quorum.core.judging.parts import has_parts, match_parts
from quorum.core.judging.purposes import for_the_question, scales_amounts
from quorum.core.judging.qualified import match_qualified
from quorum.core.judging.radixes import in_another_base
from quorum.core.judging.readings import under_every_reading
from quorum.core.judging.references import doubt_about_reference
from quorum.core.judging.scalars import match_values
from quorum.core.judging.structures import match, match_in_order, prepared, with_opaque_values
from quorum.core.judging.subjects import doubt_about_choice
from quorum.core.judging.texts import match_texts
from quorum.core.prose.ambiguity import other_readings, without_counted_parts
from quorum.core.prose.boxed import has_box
from quorum.core.prose.choices import cleaned
from quorum.core.prose.final_answer import Denied
from quorum.core.prose.parts import with_colons
from quorum.core.prose.qualifiers import IS_WHOLE

ComparisonStatus = Literal["equivalent", "different", "wrong_form", "cannot_verify"]

_DEFAULTS = Options()
_STATUS: dict[bool | None, ComparisonStatus] = {True: "equivalent", False: "different", None: "cannot_verify"}
_AFTER_THE_BOX = re.compile(r" \\text\{(?:%|percent(?:age)?|pct|hundred|thousand|\w+illion)\}$")
_NUMBER_AND_LETTERS = re.compile(r"((?:\w+ ?= ?)?\W?-?[\d.,/]*\d)(?: (?![xyzn]$)([A-Za-z]{1,9})|([pc]))\.?")
"""The grammar multiplies by what may be a unit: `5 yd`, `50p`."""
_LAST_LETTER = re.compile(r"(?<=[\w)]) ([msNJWVA])\.?$")
"""It may be the unit of an expression."""
_END_OF_WORKING = re.compile(
    r"(?:\d ?[-−+×*/÷] ?[\d.]+|=[^=,;]{1,40}(?<! or \w)(?<! and \w)(?<! )) ?= ?([^=,;]+)$"
)
_NO_DOUBT = re.compile(r"\$?-?(?:\d+(?:/\d+)?|\\frac\{\d+\}\{\d+\})\$?")
_ABOUT_RECURRING = re.compile(r"\b(?:recurring|repeating|(?:as|to|into) a decimal)\b", re.IGNORECASE)
_SCALE_ASKED = re.compile(r"\b(?:in|how many) (thousand|million|billion)s?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Comparison:
    """`expected` and `given` show each answer as it was read, or are None where it could not be."""

    status: ComparisonStatus
    explanation: str
    method: Method
    expected: str | None = None
    given: str | None = None


def compare(expected: str, given: str, *, options: Options = _DEFAULTS) -> Comparison:
    """Safe in any thread, and never raises on a string."""
    try:
        with budget():
            return _compare(expected, given, options)
    except Denied as error:
        is_shorter = len(error.value) < len(given)  # so that the recursion ends
        if is_shorter and compare(expected, error.value, options=options).status == "equivalent":
            return Comparison("different", str(error), "text")
        return Comparison("cannot_verify", str(error), "none")
    except CoreError as error:
        return Comparison("cannot_verify", str(error), "none")
    except RecursionError:
        return Comparison("cannot_verify", "The answer is nested too deeply.", "none")


def _compare(expected: str, given: str, options: Options) -> Comparison:
    keys, answers = _read(expected, given, options)
    if doubt := doubt_about_lead(expected, given, answers, options):
        return Comparison("cannot_verify", doubt.explanation, "none", _shown(keys), _shown(answers))
    as_read: list[tuple[Answer, Answer]] = []
    judge = partial(_match_answers, options=options, as_read=as_read)
    is_in_parts = has_parts(keys, answers, options.problem)
    if is_in_parts:
        outcome = match_parts(keys, answers, judge, options)
    else:
        outcome = judge(keys[0], answers[0])
        if outcome.holds is not None and (answers[0].text != given or "Δ" in given):
            again = partial(_match_answers, options=options, as_read=[])
            outcome = doubt_about_choice(keys[0], given, outcome, again, options) or outcome
        keys, answers = [as_read[0][0]], [as_read[0][1]]
    if outcome.holds is not None:
        outcome = doubt_about_reference(expected, given, outcome, options.problem) or outcome
    if outcome.holds and options.problem:
        outcome = doubt_about_letter(given, options.problem, is_same) or outcome
    notes = (note for answer in keys + answers if answer.reading for note in answer.reading.notes)
    status, explanation = _STATUS[outcome.holds], outcome.explained(notes)
    fault = _form_fault(keys, answers, options) if outcome.holds else None
    if outcome.holds and not (fault and fault.holds is False):
        pairs = [pair for pair in as_read if _match_values(*pair, options).holds] if is_in_parts else as_read
        fault = next(filter(None, (form_fault(*pair, options) for pair in pairs)), fault)
    fault = in_another_base(keys, answers, outcome) or fault
    if fault:
        status, explanation = "wrong_form" if fault.holds is False else "cannot_verify", fault.explanation
    return Comparison(status, explanation, outcome.method, _shown(keys), _shown(answers))


def is_same(expected: str, given: str) -> bool | None:
    return {"equivalent": True, "different": False}.get(compare(expected, given).status)


def _read(expected: str, given: str, options: Options) -> tuple[list[Answer], list[Answer]]:
    dialect = options.dialect
    expected, given = (with_colons(text, options.problem) for text in (expected, given))
    given = given if _NO_DOUBT.fullmatch(given) else words.in_full(given, expected)
    if options.problem:
        expected, given = map(asked_in(options.problem).with_small_change, (expected, given))
    if _ABOUT_RECURRING.search(options.problem):
        expected, given = map(RECURRING.respelled, (expected, given))
    if "pound" in expected + given or "pence" in expected + given:
        expected, given = words.with_sterling(expected, given)
    if options.problem:
        expected, given = (without_counted_parts(text, options.problem) for text in (expected, given))
    if expected[:1] in "YyNnTtFf" and words.canonical_words(cleaned(words.verdict_in(expected))) in (
        "true",
        "false",
    ):
        expected, given = words.verdict_in(expected), words.verdict_in(given)
    keys = answers_in(expected, dialect, "expected", several=True)
    key = keys[0].value
    several = len(keys) > 1 or (key is not None and is_call(key, "list", "and", "or", "()", "set", "±"))
    answers = answers_in(given, dialect, "given", several=several)
    if has_box(given) and (word := _AFTER_THE_BOX.search(answers[0].text)):
        box = answers[0].reread(answers[0].text[: word.start()], dialect)
        is_unit_too = re.search("%|p", word[0]) and key and units_in(key)
        if not is_unit_too and _match_values(keys[0], box, options).holds:
            answers[0] = box  # In "\boxed{10} percent", the box alone may be what was asked for.
    return keys, answers


def _shown(parts: list[Answer]) -> str:
    if len(parts) == 1:
        return f"{parts[0].stated.bound} {parts[0]}".lstrip()
    return "; ".join(map(str, parts))


def _form_fault(keys: list[Answer], answers: list[Answer], options: Options) -> Outcome | None:
    trees = [answer.tree for answer in answers if answer.tree]
    if options.form and not all(has_form(tree, options.form) for tree in trees):
        return Outcome(False, "structure", f"The value is right, but it is not {DESCRIPTIONS[options.form]}.")
    for key, answer in zip(keys, answers, strict=False):
        if key.tree and answer.tree and is_unsolved(answer.tree, key.tree, options.problem):
            return Outcome(False, "structure", "It has the same solutions, but it is not solved yet.")
        if key.value and answer.value and (copy := copies_the_question(answer.value, key.value, options)):
            return copy
    return None


def _match_answers(
    key: Answer, answer: Answer, options: Options, as_read: list[tuple[Answer, Answer]]
) -> Outcome:
    """One part against one part. `as_read` gains the pair as they were read to reach the verdict."""
    if _is_beyond_doubt(key) and _is_beyond_doubt(answer) and not options.problem:
        as_read.append((key, answer))
        return _match_values(key, answer, options)
    dialect, values = options.dialect, partial(_match_values, options=options)
    tried = []
    for first, second in product(forms_of(key, dialect), forms_of(answer, dialect)):
        pair = _side_by_side(first, second, dialect)
        tried.append((match_qualified(*pair, values, options), pair))
    if len(tried) > 1:  # Of `3/4 (0.75)`, take the one that has the form that is asked for.
        tried.sort(key=lambda each: bool(each[0].holds and form_fault(each[1][0], each[1][1], options)))
    outcome, pair = min(tried, key=lambda each: (True, None, False).index(each[0].holds))
    as_read.append(pair)
    if outcome.holds is False:
        misread = None if outcome.method == "text" else misread_letters(key, answer, pair[1], options)
        return _ambiguity(key, answer, options) or misread or outcome
    return weight_as_milligrams(key, answer, options) or charge_as_degrees(*pair, options) or outcome


def _is_beyond_doubt(answer: Answer) -> bool:
    """A whole number or a fraction with no word beside it, as most answers are."""
    return answer.is_numeric and answer.stated.is_bare and bool(_NO_DOUBT.fullmatch(answer.text))


def _side_by_side(first: Answer, second: Answer, dialect: Dialect) -> tuple[Answer, Answer]:
    if first.is_numeric and second.is_numeric:
        return first, second
    return reconciled(first, second, dialect), reconciled(second, first, dialect)


def _match_values(first: Answer, second: Answer, options: Options) -> Outcome:
    """The values alone, with no regard to the words around them."""
    if not (first.is_numeric and second.is_numeric):
        measured = match_measurements(first, second, partial(_match_values, options=options), options)
        if outcome := measured or match_texts(first, second, options):
            return outcome
    assert first.reading and second.reading
    if changes := as_changes(first, second, options):
        return match_values(*changes, options)
    if _have_one_reading(first.reading.tree, second.reading.tree):
        return match_values(first.reading.tree, second.reading.tree, options)
    is_whole = IS_WHOLE in (first.stated.condition, second.stated.condition)
    judge = partial(_match_trees, options=options, is_whole=is_whole)
    return under_every_reading([first.reading, second.reading], judge)


def _have_one_reading(a: Node, b: Node) -> bool:
    """Two plain numbers, with no unit or with the same."""
    if isinstance(a, Measure) and isinstance(b, Measure) and a.unit == b.unit:
        return isinstance(a.value, Number) and isinstance(b.value, Number)
    return is_plain_number(a) and is_plain_number(b)


def _match_trees(expected: Node, given: Node, *, options: Options, is_whole: bool) -> Outcome:
    if is_single_value(expected) and is_single_value(given):
        outcome = match_values(expected, given, options)
    else:
        expected, given = _ready(expected), _ready(given)
        outcome = _match_structures(expected, given, options)
    if outcome.holds is False:
        family = match_families(expected, given, options, is_whole=is_whole)
        outcome = family or by_convention(expected, given, options) or outcome
    if options.problem:
        outcome = for_the_question(expected, given, outcome, options)
    if outcome.holds and "ratio" not in options.problem and scales_amounts(expected, given, options):
        return unsure("They are in the same ratio, but the amounts differ.")
    return outcome


def _match_structures(expected: Node, given: Node, options: Options) -> Outcome:
    are_lists = is_call(expected, "list", "and") and is_call(given, "list", "and")
    if (
        are_lists
        and asked_in(options.problem).is_ordered
        and (ordered := match_in_order(expected, given, options))
    ):
        return ordered
    outcome = match(expected, given, options)
    if outcome.holds and may_be_swapped(expected, given, options.problem):
        ordered = match_in_order(expected, given, options)
        if ordered and not ordered.holds:
            return unsure("The values are the same, but in another order, which may matter.")
    if outcome.holds is not False:
        return outcome
    for pair in ((with_other_signs(expected), given), (expected, with_other_signs(given))):
        if pair[0] and pair[1] and match(pair[0], pair[1], options).holds:
            return unsure("It depends on whether the ± signs go together.")
    return outcome


def _ready(tree: Node) -> Node:
    return tree if is_single_value(tree) else with_opaque_values(prepared(tree))


def _ambiguity(first: Answer, second: Answer, options: Options) -> Outcome | None:
    """Answers are not different if another plausible reading of one makes them the same."""
    for answer, other in ((first, second), (second, first)):
        if _NO_DOUBT.fullmatch(answer.text) and not options.problem:
            continue
        for text in _other_readings(answer, other, options):
            meant = answer.reread(text, options.dialect)
            pair = (meant, second) if answer is first else (first, meant)
            with suppress(CoreError):
                if _match_values(*_side_by_side(*pair, options.dialect), options).holds:
                    return unsure(f"They are the same only if '{answer.text.rstrip('.')}' means {meant}.")
    return None


def _other_readings(answer: Answer, other: Answer, options: Options) -> Iterator[str]:
    yield from other_readings(answer.text, options.dialect)
    yield from respellings(answer, other, options)
    if other.value and is_single_value(other.value) and (end := _END_OF_WORKING.search(answer.text)):
        yield end[1].strip(" $")
    if ":" in other.text and re.fullmatch(r"\d\d?\.\d\d", answer.text):
        yield answer.text.replace(".", ":")  # a time, written 2.30
    if options.problem and (scale := _SCALE_ASKED.search(options.problem)):
        yield f"({answer.text}) / 1 {scale[1].lower()}"
    last = _LAST_LETTER.search(answer.text)
    if last and other.value and (letters := unknowns(other.value)) and last[1] not in letters:
        yield answer.text[: last.start()]
    found = None if answer.is_numeric else _NUMBER_AND_LETTERS.fullmatch(answer.text)
    if found and (found[2] or found[3]) not in {*options.dialect.variables, *options.problem.split()}:
        yield found[1]
    if answer.stated.direction and answer.text.endswith("x"):  # 3x faster
        yield answer.text[:-1]
