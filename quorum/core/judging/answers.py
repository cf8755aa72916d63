"""Read an answer for comparing: find its parts, and read each as the other answer shows that it is meant."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from quorum.core.bounds.errors import CoreError, Unreadable
from quorum.core.bounds.limits import MAX_LENGTH
from quorum.core.expressions.grammar import Dialect, Reading, read
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    Relation,
    equation,
    is_call,
    names,
    units_in,
    unknowns,
)
from quorum.core.judging import words
from quorum.core.judging.items import is_plain_number, is_single_value, items_of, labelled
from quorum.core.judging.restating import restates
from quorum.core.prose.ambiguity import two_forms, without_working
from quorum.core.prose.boxed import has_box
from quorum.core.prose.choices import choice_letter, cleaned, without_choice
from quorum.core.prose.clock import time_of
from quorum.core.prose.final_answer import Denied, final_answer_in
from quorum.core.prose.parts import runs_together, with_symbol
from quorum.core.prose.qualifiers import Stated, without_qualifiers
from quorum.core.prose.spans import MATHS, try_read
from quorum.core.text.readable import without_emphasis
from quorum.core.units import Unit, read_unit
from quorum.core.units.vocabulary import SYMBOLS

_FIGURES = re.compile(r"(?!.*[A-Za-z]{2})[\w.,/^()+*%$-]+(?: ?= ?[\d./-]+)?")
"""Short mathematics with no word in it."""
_QUANTITY = re.compile(r"[^\s\\]+ (?:[×x*] 10\S+ )?[^\s\\]+")
_LAST_UNIT = re.compile(r"(?<=[\w)²³]) (m/s(?:²|\^2)?)\.?$")
_HAS_LABELS = re.compile(
    r"(?:^|[ {])\(?[a-hA-H1-8i]i*\)[ :}].*\w\)|[A-Za-z]: "
    r"|\b[A-Z][a-z]+ ?(?:=|is )|^ans\b| at (?!least|most)\S"
)
"""The grammar would read `(a) 3 (b) 5` and `Ann = 6` as products."""
_NEW_LINE = re.compile(r"(?<![-+*/=×(\[{,&\s\\])[ \t\r,]*\n\s*(?![+*/=×≈)\]}&\s]|- [\d(])")
"""A line break that is not inside one formula."""
_ODD_LABEL = re.compile(
    r"\$?(?:Pr?\([^()]*(?:[=<>≤≥|∩∪\\]|[a-z]{3})[^()]*\)|\\overline\{[A-Z]{2}\}) ?[=≈](?=[^=]*$)"
)
"""Names of a value that are no expression, such as P(red) and P(X = 2)."""


@dataclass(frozen=True)
class Answer:
    """One part of a final answer, and its tree if it is mathematics."""

    stated: Stated
    reading: Reading | None

    @property
    def text(self) -> str:
        return self.stated.value

    @property
    def tree(self) -> Node | None:
        return self.reading.tree if self.reading else None

    @cached_property
    def value(self) -> Node | None:
        """The tree without a label such as `x =`."""
        return labelled(self.reading.tree)[1] if self.reading else None

    @cached_property
    def is_numeric(self) -> bool:
        """A value with no letter that could be read another way."""
        if not self.reading:
            return False
        tree = self.reading.tree
        if is_plain_number(tree):
            return True
        if isinstance(tree, Measure) and isinstance(tree.value, Number):
            return not self.text.endswith(("pm", "am"))
        return not self.reading.letter_units and not names(tree) and is_single_value(tree)

    @property
    def is_quantity(self) -> bool:
        """A number with a unit that is known, and so with no word left over."""
        return (
            isinstance(self.tree, Measure) and is_plain_number(self.tree.value) and not self.tree.unit.labels
        )

    def reread(self, text: str, dialect: Dialect) -> "Answer":
        return answer_of(replace(self.stated, value=text), dialect)

    def __str__(self) -> str:
        return pretty(self.reading.tree) if self.reading else cleaned(self.text)


def answer_of(stated: Stated, dialect: Dialect) -> Answer:
    text = words.as_mathematics(stated.value)
    if label := _ODD_LABEL.match(text):
        text = ("$" if text.startswith("$") else "") + text[label.end() :]
    try:
        return Answer(stated, read(text, dialect))
    except Unreadable:
        return Answer(stated, None)


def answers_in(text: str, dialect: Dialect, role: str, *, several: bool) -> list[Answer]:
    """The parts of the final answer. A text in which none is found is kept whole, with no tree."""
    if not text.strip():
        raise Unreadable(f"The {role} answer is empty.")
    text = re.sub(r"\n(?=where )", " ", text)
    if len(text) > MAX_LENGTH or has_box(text):
        return _final(text, dialect, several=several)
    if _FIGURES.fullmatch(text) and text[0] not in "*_":
        return [answer_of(Stated(text), dialect)]
    if _QUANTITY.fullmatch(text) and (quick := answer_of(Stated(text), dialect)).is_quantity:
        return [quick]
    plain = without_emphasis(text).strip()
    has_lines = "\n" in plain and "\\begin" not in plain and bool(_NEW_LINE.search(MATHS.sub("x", plain)))
    whole = Answer(Stated(plain), None)
    if not has_lines:
        whole = answer_of(without_qualifiers(whole.stated), dialect)
        is_labelled = _HAS_LABELS.search(plain) or runs_together(plain)
        if not is_labelled and (
            whole.reading or choice_letter(short := cleaned(whole.text)) or time_of(short)
        ):
            return [whole]
        if re.fullmatch(r"\S+(?: \S+)?(?<=[\w%])\?", plain):  # a pupil's "11?"
            return [answer_of(Stated(plain[:-1]), dialect)]
        if not re.search(r"[ :=]|</", plain):
            return [whole]
    try:
        found = _final(text, dialect, several=several)
    except Unreadable as error:
        if isinstance(error, Denied) and role == "given":
            raise
        is_split = has_lines or not whole.reading or re.match(r"\(?\w+\) |.*\w at \d", plain)
        return [Answer(Stated(plain), None) if is_split else whole]
    return [whole] if len(found) == 1 and not has_lines and choice_letter(cleaned(plain)) else found


def _final(text: str, dialect: Dialect, *, several: bool) -> list[Answer]:
    parts = final_answer_in(text, dialect, several=several)
    return [
        answer_of(replace(each, value=with_symbol(each)) if each.label else each, dialect) for each in parts
    ]


def forms_of(answer: Answer, dialect: Dialect) -> list[Answer]:
    """The value without its working in brackets. Both values, if it is written twice: `1/3 or 0.33`."""
    if "(" not in answer.text and "[" not in answer.text and " or " not in answer.text:
        return [answer]
    forms = [answer.reread(text, dialect) for text in two_forms(answer.text) or ()]
    values = [form.value for form in forms if form.value and is_single_value(form.value)]
    labels = {labelled(form.tree)[0] for form in forms if form.tree} - {None}
    if len(values) == 2 and len(labels) < 2 and (" or " in answer.text or not unknowns(values[1])):
        with suppress(CoreError):
            if restates(*values):
                return forms
    value = without_working(answer.text, dialect)
    return [answer if value == answer.text else answer.reread(value, dialect)]


def reconciled(answer: Answer, other: Answer, dialect: Dialect) -> Answer:
    """Read letters as variables when the other answer does, or when `3m + 2m` faces a bare number."""
    value = without_choice(answer.text)
    if value != answer.text and not words.match_choices(cleaned(answer.text), cleaned(other.text)):
        return answer.reread(value, dialect)
    if isinstance(other.value, Measure) and (measured := _with_rare_unit(answer, other.value, dialect)):
        return measured
    if answer.reading and other.value and (measured := _with_last_unit(answer, other.value, dialect)):
        return measured
    if other.value and not unknowns(other.value) and (chain := _ending_in_a_unit(answer, dialect)):
        return chain
    if not (answer.reading and other.reading and units_in(answer.reading.tree)):
        return answer
    if isinstance(answer.value, Measure) and _with_rare_unit(other, answer.value, dialect):
        return answer  # The n of "10 n" is this answer's unit, and no variable.
    if not unknowns(answer.value or answer.reading.tree) and _is_filled_in(
        _ending_in_a_unit(other, dialect) or other
    ):
        return answer
    values = [labelled(item)[1] for item in items_of(other.reading.tree)]
    letters = frozenset().union(*map(unknowns, values))
    mine = labelled(answer.reading.tree)[1]
    glued = any(len(written) == 1 for written in answer.reading.letter_units)
    worked = is_call(mine, "+", "-", "*", "/") or (isinstance(mine, Measure) and bool(units_in(mine.value)))
    other_has_units = bool(units_in(other.reading.tree))
    if letters:
        dialect = replace(dialect, variables=dialect.variables | letters, letter_units=other_has_units)
    elif glued and worked and not other_has_units:
        dialect = replace(dialect, letter_units=False)
    else:
        return answer
    return replace(answer, reading=try_read(answer.text, dialect) or answer.reading)


def _is_filled_in(answer: Answer) -> bool:
    """The letters of `F/m = 12/2 = 6 m/s²` are only its formula's, and say nothing of the other answer."""
    chain = answer.value
    return isinstance(chain, Relation) and isinstance(end := chain.args[-1], Measure) and not unknowns(end)


def _ending_in_a_unit(answer: Answer, dialect: Dialect) -> Answer | None:
    """In `a = F/m = 6 m/s²`, the m of the formula is a mass, and the m after the number is a unit."""
    tree = answer.tree
    if not isinstance(tree, Relation) or len(tree.args) < 3 or not unknowns(tree.args[-1]):
        return None
    readings = (try_read(side.strip(" $"), dialect) for side in re.split(r"[=≈]|\\approx", answer.text))
    sides = tuple(each.tree for each in readings if each)
    if len(sides) != len(tree.args) or not isinstance(sides[-1], Measure) or unknowns(sides[-1]):
        return None
    return replace(answer, reading=Reading(replace(tree, args=sides)))


def _with_last_unit(answer: Answer, other: Node, dialect: Dialect) -> Answer | None:
    """In `6t - 4 m/s`, the unit is that of the whole expression, unless m or s is a variable elsewhere."""
    found = _LAST_UNIT.search(answer.text)
    if not found or not unknowns(other) or (unknowns(other) | dialect.variables) & {"m", "s"}:
        return None
    reading = try_read(answer.text[: found.start()], dialect)
    label, value = labelled(reading.tree) if reading else (None, None)
    if not (reading and value and is_single_value(value) and unknowns(value)) or units_in(value):
        return None
    measured = Measure(value, read_unit(found[1]))
    return replace(answer, reading=Reading(equation(label, measured) if label else measured, reading.notes))


def _with_rare_unit(answer: Answer, other: Measure, dialect: Dialect) -> Answer | None:
    """Alone, "2 t" and "12 v" are algebra. Beside "2000 kg" and "12 V" they are tonnes and volts."""
    if unknowns(other) or (answer.value and not unknowns(answer.value)):
        return None
    split = re.fullmatch(r"(?:\w+ ?= ?)?(-?[\d.,]+) ?([A-Za-z]{1,4}(?:/[A-Za-z]+)?)\.?", answer.text)
    if not split or split[2] in dialect.variables or not (size := try_read(split[1], dialect)):
        return None
    if split[2].lower() == other.unit.text.lower():
        if re.match("[MP][^/]", split[2]) and other.unit.text[0].islower():
            return None  # MA may be megaamperes, or mA in capitals.
        return replace(answer, reading=Reading(Measure(size.tree, other.unit)))
    symbol = SYMBOLS.get(split[2]) if " " + split[2] in answer.text else None
    return replace(answer, reading=Reading(Measure(size.tree, Unit(((symbol, 1),))))) if symbol else None
