"""Put a pupil's typing into the core's notation, going by what the problem is about."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import MATHS
from quorum.core.exercises.whole_answer import as_meant
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.numerals import PART
from quorum.core.expressions.tree import units_in
from quorum.core.prose.ambiguity import without_counted_parts
from quorum.core.prose.chat import without_hedges
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.naming import is_a_story, question_of
from quorum.core.units import Unit, read_unit
from quorum.core.units.vocabulary import SYMBOLS, WORDS

_PICTURES = re.compile(r"[\U0001f000-\U0001faff☀-➿\ufe0f]|(?<!\S)[:;]-?[()DP](?!\S)")
_NUMBER_AND_UNIT = re.compile(r"(?<=\d)( ?)([A-Za-z]{1,3})(?![A-Za-z(])")
_KG_M_S = re.compile(r"(?i)(?<=\d) ?kg ?m ?(?:/ ?s\^?|s\^?-)(?:1|(2))?")
_BECOMES = re.compile(r"^(\d+/\d+) (?:becomes|[a-z]+s (?:down |in ?)?to) (?=\d+/\d+\W*$)")
_PRECISION = re.compile(r"(\d(?: ?[A-Za-z/]+)?),? to \d (?:sig\w* fig\w*|decimal places?|sf|dp)\W*$")
_PARTS = [part + ending for part in PART.split("|") for ending in ("", "s")]
_NEAR_SPELLING, _NEAR_A_PART = 0.72, 0.87
_SHORTEST_STORY = 12


@dataclass(frozen=True)
class Setting:
    """What the pupil's words can mean."""

    problem: str = ""
    dialect: Dialect = field(default_factory=Dialect)
    options: tuple[str, ...] = ()
    """Those that the last question offered."""
    units: tuple[Unit, ...] = ()
    """Those of the answer and the problem."""
    several: bool = False
    """The problem asks for more than one value."""
    worded: bool = False
    """The problem asks for words, or for the letter of an option."""
    asked: str = ""
    """The question of a story."""


def setting_of(task: Task, lesson: Lesson) -> Setting:
    """Of the key, a reader learns only its letters and unit, and whether it is words or several values."""
    units = [*(units_in(task.answer) if task.answer else ())]
    units += [each.quantity.unit for each in find_quantities(task.problem)]
    return Setting(
        task.problem,
        task.dialect,
        lesson.step.options if lesson.step else (),
        tuple(unit for unit in units if unit.text),
        task.has_parts,
        bool(task.choices) or (bool(task.key) and task.answer is None),
        question_of(task) if is_a_story(task) else "",
    )


def tidied(message: str, setting: Setting) -> str:
    """Without pictures and stray keys, and with units in their proper case."""
    text = " ".join(
        _PICTURES.sub(" ", message).replace("’", "'").replace("−", "-").replace("=<", "<=").split()
    )
    text = re.sub(r"(?i)\bneg\.? ?(?=\d)", "-", text.strip('\\"“” ') or "ok")
    text = re.sub(r"(?<=\S)(?: |(?<=\d))ish\W*$", "", text)
    text = _BECOMES.sub(r"\1 = ", _PRECISION.sub(r"\1", text))
    text = without_counted_parts(re.sub(r"(?<=\d) pence\b", "p", text), setting.problem)
    text = as_meant(text, setting.dialect.variables, setting.problem)
    if "£" in setting.problem:
        text = re.sub(r"(\d[\d.,]*) (?:pounds?|quid)\b(?! \d)", r"£\1", text)
    text = _with_remainder(re.sub(r"\b[a-z]{3,}(?:th|ter)s?\b", _part_word, text), setting)
    text = _KG_M_S.sub(lambda unit: f" kg·m/s{f'^{unit[1]}' if unit[1] else ''}", _with_signs(text, setting))
    if setting.units:
        text = re.sub(r"(?<=\d )[a-z]{5,}\b", lambda word: _unit_word(word[0], setting), text)
    return _NUMBER_AND_UNIT.sub(lambda found: _recased(found, setting), text)


def _part_word(found: re.Match[str]) -> str:
    """The name of a fraction's part that a word misspells, as "twelths" does, or else the word."""
    near = get_close_matches(found[0], _PARTS, 1, _NEAR_A_PART)
    return near[0] if near and near[0][0] == found[0][0] else found[0]


def _with_remainder(text: str, setting: Setting) -> str:
    """With one wording for a remainder. In a story, what is left over may be the answer itself."""
    text = re.sub(r"\brem[a-z]{4,}r\b", "remainder", text)
    text = re.sub(r",? (?:(?:with|and) )?(?:a )?remainder(?: of)? (?=\d)", " remainder ", text)
    if not re.search(r"÷|\d/\d|\\(?:div|frac)|[Dd]ivi[ds]|remainder", setting.problem):
        return text
    return re.sub(r",? (?:with|and) (?!no|any)(\w+) left ?over\b", r" remainder \1", text)


def _with_signs(text: str, setting: Setting) -> str:
    """With × for an x that multiplies, and with x^2 for the x2 of a problem about powers."""
    if "x" not in setting.dialect.variables and len(setting.problem.split()) < _SHORTEST_STORY:
        text = re.sub(r"(?<=[\d)]) ?x ?(?=-?[(\d])", " × ", text)
    text = re.sub(r"((?:\d|\b)[a-z]|[\d)²]) x (?=-?[(\d]|-[a-z]|[a-z]\b)", r"\1 × ", text)
    text = re.sub(
        r"(?<![\w.])(?:[\d.]+x)+[\d.]+ ?= ?-?[\d.]+\b", lambda sum_: sum_[0].replace("x", "×"), text
    )
    text = re.sub(r"(?<=\d)x(?=\d+x\b)", " × ", text)
    text = re.sub(r"^(x ?= ?-?[\d.]+)x(?=[\d.]+$)", r"\1 × ", text)
    if "r" not in setting.dialect.variables:
        text = re.sub(r"(?<=\d)r(?=\d)", " R ", text)
    letters = "".join(each for each in setting.dialect.variables if len(each) == 1)
    if letters:  # 6x^2/3x is divided by all of 3x.
        term = rf"(?:[{letters}](?:\^\d+|[²³])?)+"
        text = re.sub(rf"({term} ?[/÷] ?)(\d+{term})(?![a-z(])", r"\1(\2)", text)
    has_powers = letters and re.search(r"[\^²³]|\)\(", setting.problem)
    return re.sub(rf"(?<![a-z][a-z])([{letters}])([2-9])\b", r"\1^\2", text) if has_powers else text


def _unit_word(word: str, setting: Setting) -> str:
    """The name of a unit that a word after a number misspells, as "newtuns" does, or else the word."""
    is_known = word in WORDS or word in MATHS or word in setting.problem.lower()
    near = [] if is_known else get_close_matches(word, WORDS, 1, _NEAR_SPELLING)
    return near[0] if near and near[0][0] == word[0] and word.endswith("s") else word


def _recased(found: re.Match[str], setting: Setting) -> str:
    """The "kn" of "4.8 kn" is kN beside a force. A unit of the problem comes first, then one of its kind."""
    letters = found[2]
    spellings = [each for each in (letters, *SYMBOLS) if each in SYMBOLS and each.lower() == letters.lower()]
    if set(letters) <= setting.dialect.variables or not spellings or _are_symbols(found):
        return found[0]
    if re.fullmatch("[A-Z][a-z]", letters) and letters not in SYMBOLS and set(letters) <= SYMBOLS.keys():
        return found[0]  # "Ns" was typed with care.
    fitting = [each for each in spellings for unit in setting.units if SYMBOLS[each] in unit.symbols]
    kinds = {unit.dimension for unit in setting.units}
    fitting += [each for each in spellings if kinds and read_unit(each).dimension in kinds]
    if len(letters) == 2:  # "Nm" and "Ns" are products, where that is the kind of unit in hand.
        pair = [letters[0].upper(), letters[1].lower()]
        is_product = set(pair) <= SYMBOLS.keys() and read_unit("·".join(pair)).dimension in kinds
        if is_product:  # The first of the units is the answer's.
            is_the_answers = read_unit("·".join(pair)).dimension == setting.units[0].dimension
            fitting.insert(0 if is_the_answers else len(fitting), "·".join(pair))
    if fitting:
        return f" {fitting[0]}"
    is_lone_value = re.fullmatch(r"[-\d., ]+[A-Za-z]+", without_hedges(found.string))
    return f" {spellings[0]}" if is_lone_value and (setting.units or len(letters) > 1) else found[0]


def _are_symbols(found: re.Match[str]) -> bool:
    """As in "KE = 1/2 mv^2" and "m × 5.6 = 2m × v", where the letters after a number are no unit."""
    text, letters = found.string, found[2]
    is_term = re.search(r"\d/\d$|0\.5$", text[: found.start()]) and len(letters) > 1
    is_a_factor = re.search(rf"(?<![\w/])(?<!\d ){letters[0]} ?[×*] ", text)
    return "=" in text and bool(is_a_factor or (is_term and not re.search(r"\d", text.partition("=")[0])))
