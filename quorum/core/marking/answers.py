"""Judge one answer by the teacher's rules."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.attempts import (
    is_right,
    may_mean,
    result_in,
    status_of,
    unfinished,
    value_given,
    wrong_rule,
)
from quorum.core.exercises.proposals import NAMES_A_STEP, value_in_prose
from quorum.core.exercises.task import Task, read_task
from quorum.core.exercises.whole_answer import as_meant, counts_another_thing, goes_on, says_more
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import (
    Name,
    Node,
    Number,
    Relation,
    is_call,
    units_in,
    unknowns,
    without_units,
)
from quorum.core.judging.compare import compare
from quorum.core.judging.forms import DESCRIPTIONS
from quorum.core.judging.items import items_of
from quorum.core.judging.options import Form, Options
from quorum.core.judging.standards import teachers_tolerance
from quorum.core.judging.words import in_full
from quorum.core.marking.accounting import needed_words, stray_letter, unplaced, without_words, words_in
from quorum.core.marking.commas import POINT_EITHER_WAY
from quorum.core.marking.naming import letter_chosen, units_named
from quorum.core.marking.posing import core_answer
from quorum.core.marking.rewriting import cancelled_unasked, is_form_asked, not_rewritten, takes_any_form
from quorum.core.marking.shapes import has_more_places, is_cut_short, of_another_shape, only_rounds_to_the_key
from quorum.core.marking.unasked import in_another_form, in_another_order, is_same_primes
from quorum.core.misconceptions import Misconception
from quorum.core.prose.chat import without_hedges
from quorum.core.prose.mentions import lone_number, numbers_in
from quorum.core.prose.precision import split_precision
from quorum.core.working import check_solution

ALTERNATIVES = " | "
"""What separates the answers that a key accepts."""

_ASKS_FOR_A_UNIT = re.compile(
    r"(?i)(?<!not )\b(?:with|includ\w+|state|give) (?:its |the |an? )?(?:correct )?units?\b(?! \w)"
)
_KEYBOARD = (
    ("", r"^(£\d+\.\d\d) ?p$", r"\1"),
    ("", r"(?<=[\d ])kgm(?=/?s)", "kg m "),
    ("√|sqrt", r"(?<![A-Za-z])(?:root|rt)(?=[\d(])", "√"),
    (r"[£$€].+[£$€]", r"(?<=\d) (?=[£$€])", ", "),
    ("^y ?=", r"^Y(?= ?=)", "y"),
    ("n", r"(?i)^(?:the )?nth term ?(?:=|:|is) ?", ""),
    ("%", r"(?<=\d)( ?[x×*] ?100)(?= ?= ?[\d.]+ ?%$)", r"\1%"),
)
"""What the key must have, something that pupils type, and the one thing that it can mean there."""
_NO_UNIT = "The number is right, but its unit is missing."
_PLACES, _FIGURES = r"d\.? ?p\.?|(?:decimal )?places?", r"s\.? ?f\.?|sig\w*\.? fig\w*\.?"
_PRECISION = re.compile(rf"(?:±|\+/?-)? ?(\S+?) ?(?:(%)|({_PLACES})|({_FIGURES}))?", re.I)


@dataclass(frozen=True)
class Judged:
    outcome: Literal["correct", "incorrect", "wrong_form"] | None
    """None if it cannot be told."""
    explanation: str
    misconception: Misconception | None = None
    doubt: str = ""


@dataclass(frozen=True)
class Rubric:
    """A question's key, with the teacher's rules for what counts as right."""

    problem: str
    key: str
    computed: str = ""
    tolerance: str = ""
    form: Form | None = None
    needs_unit: bool = False

    @cached_property
    def task(self) -> Task:
        with suppress(CoreError):
            if not re.fullmatch("[<=>]", self.key):
                return read_task(self.problem, self.key, self.computed)
        return Task(self.problem, self.key)

    @cached_property
    def options(self) -> Options:
        # A new key is refused for a tolerance of 1,500. A stored batch may have one, and took it as 1.5.
        tolerance = self.tolerance.replace(",", ".")
        precision = precision_of(tolerance, float(self.task.size or 1)) if tolerance else {}
        return replace(self.task.options, **precision)  # type: ignore[arg-type]

    @cached_property
    def choices(self) -> list["Rubric"]:
        keys = self.key.split(ALTERNATIVES)
        return [self] if len(keys) == 1 else [replace(self, key=key.strip()) for key in keys]


def precision_of(tolerance: str, size: float = 1.0) -> dict[str, float]:
    """0.1 is that much either way, and 2%, 2 dp and 3 sf are what they say. Raises `ValueError`."""
    found = _PRECISION.fullmatch(tolerance.strip())
    if not found or (amount := lone_number(found[1])) is None:
        raise ValueError(f"Write the tolerance {tolerance[:30]!r} as 0.1, 2%, 2 dp or 3 sf.")
    if found[3] or found[4]:
        chosen: dict[str, float] = {"places" if found[3] else "figures": int(amount)}
        Options(**chosen)  # type: ignore[arg-type]
        return chosen
    return {"tolerance": teachers_tolerance(amount / 100 if found[2] else amount / abs(size))}


def judge(rubric: Rubric, given: str) -> Judged:
    """The best that the answer does against any that the key accepts."""
    order = ("correct", "wrong_form", None, "incorrect")
    found = [_with_its_words(each, given) for each in rubric.choices]
    return min(
        found, key=lambda each: (order.index(each.outcome), bool(each.doubt) == (each.outcome == "correct"))
    )


def key_fault(rubric: Rubric) -> str:
    """The core's answer, if it shows the key to be wrong."""
    own = core_answer(rubric.problem)
    fits = not own or any(each.task.computed for each in rubric.choices)
    if re.search(r"(?i)\bthe subject\b", rubric.problem):  # A formula usually keeps only its positive root.
        fits = fits or judge(rubric, own.partition(" or ")[0]).outcome == "correct"
    return own if not fits and judge(replace(rubric, needs_unit=False), own).outcome == "incorrect" else ""


def first_wrong_line(problem: str, working: list[str]) -> tuple[int, str] | None:
    """Its number, from 1, and why it does not follow."""
    lines = [" ".join(line.split()) or "." for line in (problem, *working)]
    report = check_solution("\n".join(lines), options=Options(problem=problem))
    found = next((each for each in report.false if each.line > 1), None)
    return (found.line - 1, found.verdict.explanation) if found else None


def _with_its_words(rubric: Rubric, given: str) -> Judged:
    """A mark is settled only if every word of the key and of the answer is accounted for."""
    key, task = rubric.key, rubric.task
    if units := units_named(rubric.problem, key, given):
        if units[0] == units[1]:
            return Judged("correct", f"It is {key}.")
        is_alike = units[0].dimension == units[1].dimension or key.lower() == given.lower()
        return Judged("incorrect", f"The answer is {key}.", doubt="It may be the same unit." * is_alike)
    if re.fullmatch(r"\d+ ?p", key) and re.search(r"£|pence|pound|^\d*\.\d+$", given):
        return _with_its_words(replace(rubric, key=f"£{int(key[:-1]) / 100:.2f}"), given)
    if (chosen := letter_chosen(task, given)) is None:
        return Judged(None, "Its letter and its words choose different options.")
    if needed := needed_words(key, rubric.problem):
        return _beside_words(rubric, given, needed)
    judged = _judge(rubric, chosen)
    if judged.outcome is None or judged.doubt:
        return judged
    if doubt := unplaced(task, key, _tidied(task, chosen) if task.answer else chosen):
        return Judged(None, doubt)
    if judged.outcome == "incorrect":
        return replace(judged, doubt=stray_letter(task, _tidied(task, chosen)))
    if key != task.key and compare(key, chosen, options=task.options).status == "different":
        return replace(judged, doubt="" if task.computed or rubric.tolerance else f"The key says {key}.")
    return judged


def _beside_words(rubric: Rubric, given: str, needed: list[str]) -> Judged:
    """For a key such as `6 N to the right`. If the answer has its words, the values decide."""
    key, value = rubric.key, without_words(rubric.key)
    if given.split() == key.split():
        return Judged("correct", f"It is {key}.")
    if words_in(given) != needed:
        return Judged(None, "Its words are not the key's.")
    if len(numbers_in(value)) > 1:  # Only the whole texts show which word goes with which value.
        is_same = compare(key, given, options=rubric.options).status == "equivalent"
        if is_same and numbers_in(key) == numbers_in(given):
            return Judged("correct", f"It is {key}.")
        return Judged(None, "I cannot tell whether it says the same.")
    bare = replace(rubric, key=value)
    judged = _judge(bare, rest := without_words(given))
    if judged.outcome == "incorrect":
        doubt = judged.doubt or stray_letter(bare.task, rest)
        return replace(judged, explanation=f"The answer is {key}.", doubt=doubt)
    return replace(judged, explanation=f"It is {key}.") if judged.outcome == "correct" else judged


def _judge(rubric: Rubric, given: str) -> Judged:
    task = rubric.task
    if re.fullmatch("[<=>]", task.key) and re.fullmatch("[<=>]", given):
        return Judged("correct" if given == task.key else "incorrect", f"The sign is {task.key}.")
    pair = next((each for each in (("true", "false"), ("yes", "no")) if task.key.lower() in each), ())
    given = re.sub(r"(?i)^(yes|no)(?= it ?(?:is|was|does)(?:n['’]?t| not)?\W*$)", r"\1,", given)
    given = next((word for word in pair if word[0] == given.lower()), given)
    if (listed := _as_a_list(task, given)) is None:
        return Judged(None, "Its values are in the key's order, but its signs point the other way.")
    given = listed
    written, given = given, _tidied(task, given) if task.answer else given
    status = "equivalent" if _is_within(rubric, given) else status_of(task, given)
    if status != "cannot_verify" and _says_more(task, given, status):
        return Judged(None, "It says more than its answer.")
    if status == "cannot_verify":
        if meant := may_mean(task, given):
            return Judged(None, f"It is right if it means {meant}.")
        return Judged(None, compare(task.key, given, options=task.options).explanation)
    if doubt := _another_kind(task, given, status):
        return Judged(None, doubt)
    if status == "equivalent":
        judged = _by_its_form(rubric, given, written)
        start, _, end = (each.strip() for each in given.rpartition("="))
        if judged.outcome == "wrong_form" and lone_number(start) is not None:  # 60 = 2 × 2 × 3 × 5
            return last if (last := _judge(rubric, end)).outcome == "correct" else judged
        return judged
    rule = wrong_rule(task, given)
    doubt = "" if rule else _leniency(rubric, given) or of_another_shape(task, given)
    return Judged("incorrect", f"The answer is {task.key}.", rule, doubt)


def _by_its_form(rubric: Rubric, given: str, written: str) -> Judged:
    """For an answer that has the key's value. `written` is how it was before it was tidied."""
    task = rubric.task
    if not (rubric.tolerance or rubric.form) and only_rounds_to_the_key(task, given):
        doubt = f"It is exact, and the question may ask for it to be rounded to {task.key}."
        return Judged("wrong_form", f"The value is right, but it is not written as {task.key}.", doubt=doubt)
    if not (task.problem or rubric.form) and in_another_form(task, given):
        doubt = f"The question is not known, and it may ask for the form of {task.key}."
        return Judged("wrong_form", f"The value is right, but it is not written as {task.key}.", doubt=doubt)
    if fault := _form_fault(rubric, given):
        cancelled = "" if rubric.form else cancelled_unasked(task, given)
        if cancelled and not _form_fault(rubric, cancelled):
            doubt = "It is not in lowest terms, but the question does not ask for them."
            return Judged("correct", f"It is equal to {task.key}.", doubt=doubt)
        if rubric.form or fault == _NO_UNIT or is_form_asked(task, given):
            return Judged("wrong_form", fault)
        doubt = f"It is equal to {task.key}, and the question asks for no form."
        if task.answer and unknowns(task.answer):
            doubt = "" if takes_any_form(task, given) else doubt
            return Judged("correct", f"It is equal to {task.key}.", doubt=doubt)
        return Judged("wrong_form", fault, doubt=doubt)
    if not (task.problem or rubric.form) and "/" in task.key and _is_uncancelled(task, given):
        doubt = "The question is not known, and it may ask for lowest terms."
        return Judged("correct", f"It is equal to {task.key}.", doubt=doubt)
    if doubt := not_rewritten(task, written):
        return Judged("wrong_form", f"The value is right, but it is not written as {task.key}.", doubt=doubt)
    if not task.problem and in_another_order(task, given):
        doubt = f"The question is not known, and it may ask for the order of {task.key}."
        return Judged("correct", f"It has the members of {task.key}.", doubt=doubt)
    return Judged("correct", f"It is {task.key}.")


def _is_uncancelled(task: Task, given: str) -> bool:
    """Its result is not in lowest terms, and the key is."""
    return bool(cancelled_unasked(task, result_in(task, given))) and not cancelled_unasked(task, task.key)


def _as_a_list(task: Task, given: str) -> str | None:
    """Where the key is a list, `1 < 2 < 3` is one too. None if only its signs are wrong."""
    chain = task.read(given) if task.answer and is_call(task.answer, "list", "and") else None
    if not isinstance(chain, Relation) or unknowns(chain) or set(chain.signs) not in ({"<"}, {">"}):
        return given
    listed = ", ".join(each.strip() for each in given.split(chain.signs[0]))
    if status_of(task, listed) != "equivalent" or in_another_order(task, listed):
        return listed if "<" in chain.signs else given  # with >, it may be the right order read backwards
    sizes = [size for each in chain.args if (size := value_of(each)) is not None]
    return listed if sizes == sorted(sizes, reverse=">" in chain.signs) else None


def _another_kind(task: Task, given: str, status: str) -> str:
    """Why the answer is not the kind of thing that the key is, though it has the key's value in it."""
    tree = value_given(task, given) if task.answer else None
    if not (tree and task.answer):
        return ""
    is_an_equation = "=" in task.key and re.search(r"(?i)\bequation of\b", task.problem)
    if status == "equivalent" and is_an_equation and "=" not in given:
        return "It is not an equation."
    if status == "equivalent" and is_call(tree, "ratio") != is_call(task.answer, "ratio"):
        if any(is_call(each, "/") for each in (tree, task.answer)):
            return "One is a ratio, and the other is a fraction."
        return "It is a ratio, and the key is a number." if isinstance(task.answer, Number) else ""
    letters = unknowns(tree) if isinstance(tree, Relation) and task.size is not None else ()
    if status == "different" and len(letters) == 1:
        solved = compare(f"{min(letters)} = {task.key}", given, options=task.options)
        return (
            "It is true, but it is not solved yet." if solved.status in ("equivalent", "wrong_form") else ""
        )
    return ""


def _tidied(task: Task, given: str) -> str:
    """Without slips of typing, or the words around the mathematics of "I got 3 remainder 2"."""
    given = in_full(as_meant(given, task.dialect.variables, task.problem), task.key)
    for beside, typed, meant in _KEYBOARD:
        given = re.sub(typed, meant, given) if re.search(beside, task.key) else given
    if task.answer and is_call(task.answer, "ratio") and re.fullmatch(r"\d+(?: to \d+)+", given):
        given = given.replace(" to ", ":")
    if task.size is not None:
        given = re.sub(r"(?<=\d) ?(?:->|→) ?(?=\d)", " ≈ ", given)
    value, precision = split_precision(given)
    given = value if precision and task.read(value) and is_right(task, value) else given
    rest = without_hedges(given)
    return rest if rest != given and not task.read(given) and is_right(task, rest) else given


def _says_more(task: Task, given: str, status: str) -> bool:
    """The tutor's rule, for an answer in a sentence. With no problem to go by, any story's words may come."""
    if task.size is not None and NAMES_A_STEP.match(given) and given != task.key:
        return True
    counted = re.fullmatch(r"[\d.,]+( [a-z]+)", given.lower())
    if counted and counted[1] not in task.key and counts_another_thing(counted[1], task.problem):
        return not (task.answer and units_in(task.answer))
    if task.answer is None or task.read(given) or "\\" in given or given == task.key:
        return False
    said = value_in_prose(given, task.dialect, several=task.has_parts)
    if not said or not said.value:
        return bool(said and not task.has_parts)
    if not task.has_parts and goes_on(given, said.value):
        return True
    story = task.problem or ("" if re.search(r"(?i)\b(?:i|my|we)\b", given) else given)
    is_disputed = status == "different" and status_of(task, said.value) != status
    return is_disputed or says_more(given, said.value, f"{story} {task.key}")


def _is_within(rubric: Rubric, given: str) -> bool:
    task, tolerance = rubric.task, rubric.options.tolerance
    if task.size == 0 and tolerance and "%" not in rubric.tolerance and (tree := value_given(task, given)):
        size = value_of(without_units(tree))
        return size is not None and abs(size) <= tolerance
    return bool(rubric.tolerance) and compare(task.key, given, options=rubric.options).status == "equivalent"


def _form_fault(rubric: Rubric, given: str) -> str:
    task, result = rubric.task, result_in(rubric.task, given)
    if rubric.form and task.in_form(result, rubric.form) == "wrong_form":
        return f"The value is right, but it is not {DESCRIPTIONS[rubric.form]}."
    strict = replace(rubric.options, require_units=True, computed=True)
    needs_unit = rubric.needs_unit or _ASKS_FOR_A_UNIT.search(task.problem)
    if needs_unit and compare(task.key, given, options=strict).status == "different":
        return _NO_UNIT
    tree, key = task.read(result), task.read(task.key)
    if tree and key and _is_solved(items_of(key)) and not _is_solved(items_of(tree)):
        return "It is not solved yet."
    return (
        "" if rubric.form or (not task.problem and is_same_primes(task, given)) else unfinished(task, given)
    )


def _is_solved(items: Sequence[Node]) -> bool:
    """Each equation or inequality has a letter alone on one side."""
    relations = [each for each in items if isinstance(each, Relation)]
    return all(any(isinstance(side, Name) for side in each.args) for each in relations)


def _leniency(rubric: Rubric, given: str) -> str:
    """Why a teacher might accept what the rules do not."""
    task = rubric.task
    if re.fullmatch(r"-?\d+,\d+", given) and status_of(task, given.replace(",", ".")) == "equivalent":
        return "It is right if its comma is a decimal point."
    if POINT_EITHER_WAY.fullmatch(given) and status_of(task, given.replace(".", "")) == "equivalent":
        return "It is right if its point separates thousands."
    if "=" in given and task.size in (named := list(numbers_in(given))) and named[-1] in task.numbers:
        return "It may be a check of the right answer."
    if rubric.tolerance:
        return ""
    shown = re.fullmatch(r"(?:[a-z] ?= ?)?-?\d*\.(\d+)(?: ?[^\d\s]+)?", given)
    endless = bool(task.computed) or (task.size is not None and 10**6 % task.size.denominator != 0)
    if shown and endless:
        rounded = replace(task.options, places=len(shown[1]))
        if compare(task.computed or task.key, given, options=rounded).status == "equivalent":
            return "It is the answer, rounded."
    if is_cut_short(task, given):
        return "It is the answer, rounded."
    if has_more_places(task, given):
        return f"It rounds to {task.key}."
    if task.answer is None and not re.fullmatch(r"(?i)\(?[a-h]\)?|yes|no|true|false", task.key):
        return "An answer in words may be right in other words."
    return ""
