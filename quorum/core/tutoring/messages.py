"""Read a message with no model, if the core can read all of it. The answer's value plays no part in this."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from quorum.core.exercises.proposals import NAMES_A_STEP
from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import DOING, MATHS, NO, YES, ideas_in, respelled
from quorum.core.exercises.whole_answer import as_meant, is_not_their_own
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.numerals import PART
from quorum.core.expressions.schoolwork import numeral, written
from quorum.core.expressions.tree import Measure, Node, Number, Relation, is_call, names, units_in, walk
from quorum.core.judging.items import labelled
from quorum.core.prose.ambiguity import without_counted_parts
from quorum.core.prose.chat import after_corrections, stands_whole, without_hedges
from quorum.core.prose.mentions import find_quantities, numbers_in
from quorum.core.prose.spans import try_read
from quorum.core.prose.things import stem, stems_in
from quorum.core.tutoring.lesson import Claim, Lesson
from quorum.core.tutoring.naming import is_a_story, question_of
from quorum.core.tutoring.symbols import spoken_formula
from quorum.core.tutoring.wording import strangers
from quorum.core.units import Unit, read_unit
from quorum.core.units.vocabulary import SYMBOLS, WORDS

_PICTURES = re.compile(r"[\U0001f000-\U0001faff☀-➿\ufe0f]|(?<!\S)[:;]-?[()DP](?!\S)")
_NUMBER_AND_UNIT = re.compile(r"(?<=\d)( ?)([A-Za-z]{1,3})(?![A-Za-z(])")
_KG_M_S = re.compile(r"(?i)(?<=\d) ?kg ?m ?(?:/ ?s\^?|s\^?-)(?:1|(2))?")
_JOINT = re.compile(r"(?:[,;] | )(?:and then|and|so|then) |[,;.] ")
_TAKES_BACK = re.compile(
    r"(?i)(?:i (?:got|said) |it'?s )?(?:[a-z] ?(?:=|is) ?)?\S*\d\S*(?: [a-z]{1,3})?,? "
    r"(?:no|wait|i meant?|sorry|oops|oh|h[ao]\w\w on|actually)\b"
)
_BECOMES = re.compile(r"^(\d+/\d+) (?:becomes|[a-z]+s (?:down |in ?)?to) (?=\d+/\d+\W*$)")
_PRECISION = re.compile(r"(\d(?: ?[A-Za-z/]+)?),? to \d (?:sig\w* fig\w*|decimal places?|sf|dp)\W*$")
_PARTS = [part + ending for part in PART.split("|") for ending in ("", "s")]
_ASKING_TO = r"(?:(?:do|should|can|could)(?:n'?t|'?t)? )?(?:(?:i|you|u|we) )?(?:just )?"
_LEADING_IN = re.compile(
    r"(?i)^(?:(?:i|we|it|it'?s|and|or|so|now|then|have|gets?|got|becomes|is|think|let) )+"
)
_NEAR_SPELLING, _NEAR_A_PART = 0.72, 0.87
_SHORTEST_STORY = 12
_STOCK = {
    "help": r"help(?: me)?|hint|idk|(?:i )?(?:don'?t know|dunno)|(?:i'?m |i am )?stuck|\?+",
    "why": "why",
    "ok": "ok(?:ay)?|thanks|thank you|done",
    "yes": "|".join(YES - {"y"}),
    "no": "|".join(NO - {"n"}),
}
"""Whole messages that need no reader, so that a lesson can go on with no model."""
_VERBS = {"+": "add(?:ing)?|plus", "-": "subtract(?:ing)?|take ?away", "*": "multiply(?:ing)?|times|×"}
_VERBS["/"] = "divid(?:e|ing)|÷"
_BOTH_SIDES = r" (?:(?:to|from|on) )?both sides"
_FORMULA = re.compile(
    r"(?:[A-Za-z]{1,2}(?![A-Za-z])|[b-df-hj-np-tv-z]{3}(?![a-z])|[^A-Za-z]"
    r"|sqrt|sin|cos|tan|log|theta|lambda|omega|rho|tau|delta)+",
    re.I,
)
"""Its letters spell no word, but for the names of functions and Greek letters."""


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


def read_whole(message: str, setting: Setting) -> tuple[Claim, ...]:
    """Nothing, unless every word is read."""
    text = tidied(message, setting)
    short = without_hedges(text).lower()
    if short in setting.options or (setting.worded and _is_a_choice(text, setting)):
        return (Claim("answer", short or text.strip(" .!?")),)
    if claims := read_mathematics(text, setting) or read_mathematics(unframed(text), setting):
        return claims
    if value := _in_the_questions_words(text, setting):
        return (Claim("answer", value),)
    if formula := spoken_formula(unframed(text)):
        return (Claim("working", formula),)
    for kind, wordings in _STOCK.items():
        if re.fullmatch(rf"(?:{wordings})[ .!?]*", text, re.IGNORECASE):
            return (Claim(kind),)
    taken_out = re.fullmatch(rf"{_ASKING_TO}(?:take|factor) out (?:an? |the )?(\S+)(?: first)?", short)
    if taken_out and "factor" in setting.problem.lower() and _claim(taken_out[1], setting):
        return (Claim("do", f"/ {taken_out[1]}"),)
    for sign, verbs in _VERBS.items():
        wording = rf"{_ASKING_TO}(?:{verbs})(?:(?: it| that)? by)?(?: (\S+))?"
        found = re.fullmatch(wording, re.sub(_BOTH_SIDES, "", short))
        if short == sign or (found and (not found[1] or _claim(found[1], setting))):
            return (Claim("do", f"{sign} {found[1]}" if found and found[1] else sign),)
    return ()


def _in_the_questions_words(text: str, setting: Setting) -> str:
    """The value of "14 years ago", or of "he can go 3 times"."""
    found = find_quantities(text)
    if (
        len(found) != 1
        or not setting.asked
        or setting.worded
        or re.search(r"[-+*/×÷=^<>]|\b[b-z]\b(?<!i)", text)
    ):
        return ""
    (value,), before = found, text[: found[0].start].lower()
    if strangers(text, setting.asked) or is_not_their_own(before) or not stands_whole(text, value):
        return ""
    if re.search(r"(?i)\b(?:how|what|why)\b", text) or ideas_in(before)[0]:
        return ""
    return (
        value.text if value.quantity.unit.parts and not value.quantity.unit.labels else numeral(value.value)
    )


def unframed(text: str) -> str:
    """Without what was taken back, and the small words that lead in, as in "so now i have 3x = 12"."""
    text = without_hedges(after_corrections(text) if _TAKES_BACK.match(text) else text)
    return _LEADING_IN.sub("", text)


def _is_a_choice(text: str, setting: Setting) -> bool:
    """A letter, or one word that the problem offers or that says yes or no."""
    word = (without_hedges(text) or text).strip(" .!?()").lower()
    offered = re.search(rf"(?i)\b{re.escape(word)}(?:,| or )| or {re.escape(word)}\b", setting.problem)
    return word.isalpha() and bool(offered or word in (*"abcde", "yes", "no", "true", "false"))


def read_mathematics(text: str, setting: Setting) -> tuple[Claim, ...]:
    """Tidied text as one piece of mathematics or a run of them, but for hedges such as "I think"."""
    short = without_hedges(re.sub(r"(?i)^idk\b[ ,]*", "", text))
    if short.isalpha() and len(short) > 2:
        short = respelled(short.lower())
    clauses = [_claim(without_hedges(each), setting) for each in _JOINT.split(short)]
    claims = tuple(each for each in clauses if each)
    are_sums = len(claims) == len(clauses) and all(re.match(r"[^a-z]+=", each.text) for each in claims)
    if not are_sums and (claim := _claim(short, setting)):  # "8/2=4 and 6/2=3" has no mixed number in it.
        return (claim,)
    are_statements = all("=" in each.text for each in claims[:-1])
    return (
        claims if len(claims) == len(clauses) and (are_sums or (len(claims) > 1 and are_statements)) else ()
    )


def _in_figures(found: re.Match[str]) -> str:
    """ "Five tenths" as 5/10, since as a number it is the same as a half."""
    count, part = numbers_in(found[1]), numbers_in(f"one {found[2]}")
    return f" is {count[0]}/{part[0].denominator}" if count and part else found[0]


def _claim(text: str, setting: Setting) -> Claim | None:
    text = re.sub(rf"(?: is(?: the same as)?| equals| =) (\w+) ({PART})s$", _in_figures, text)
    is_prose = NAMES_A_STEP.match(text) or text.lower().endswith(" off")
    reading = None if is_prose else try_read(text, setting.dialect)
    if is_formula(text) and not (reading and is_call(reading.tree, "list", "and", "or")):
        return Claim("working", text)
    if not reading or not _is_mathematics(reading.tree, text, setting):
        return None
    tree = reading.tree
    if is_call(tree, "list", "and", "or"):
        if setting.several and not any(_is_working(each) and not names(each) for each in tree.args):
            return Claim("answer", text)
        return None if any(map(_is_working, tree.args)) else Claim("unsure")
    if isinstance(tree, Relation):
        return _in_symbols(text, tree)
    if isinstance(tree, Measure) and tree.unit.labels and len(tree.unit.parts) == 1:
        return Claim("answer", text.rpartition(" ")[0])  # without the things that it counts
    return Claim("answer", text)


def _is_working(tree: Node) -> bool:
    return isinstance(labelled(tree)[1], Relation)


def _in_symbols(text: str, tree: Relation) -> Claim | None:
    """Working, with "=" for its "is" or "equals", so that its sides can be told apart."""
    if set(tree.signs) <= {"=", "≈"}:
        is_spelt = text.count("=") == len(tree.signs)
        return Claim("working", text if is_spelt else " = ".join(map(written, tree.args)))
    # "Less than 3" offers no value.
    is_comparison = not re.search("[a-z]{2}", text) or bool(re.match(r"[-(\d]|\w is", text))
    return Claim("working", text) if is_comparison and re.match(r"[-(\d]|\w\b", text) else None


def is_formula(text: str) -> bool:
    """An equation in short symbols, such as "KE = 1/2 mv^2"."""
    sides = [side.strip().lower() for side in text.split("=")]
    is_symbols = (
        not re.search(r"[^ -~²³×÷·½√Δθλρπμω]", text)
        and _FORMULA.fullmatch(text)
        and not re.search(r"\b(?:me|is|or|so|no)\b", text)
    )
    return bool(is_symbols and len(sides) > 1 and all(sides) and re.search("[a-z]", sides[0]))


def _is_mathematics(tree: Node, text: str, setting: Setting) -> bool:
    """The grammar would read "hi" as h × i, and "2 dogs" as a count of dogs."""
    things = {stem(label) for unit in units_in(tree) for label in unit.labels}
    if not things <= stems_in(setting.problem):
        return False
    letters = names(tree) - {"e", "i"} - setting.dialect.variables
    if len(letters) > 2 or (letters and re.search(r"(?i)(?<![a-z\d])(?!pi\b|or\b)[a-z]{2,}", text)):
        return False
    has_number = any(isinstance(part, Number | Measure) for part in walk(tree))
    return has_number or text in ("pi", "π") or bool(names(tree) and names(tree) <= setting.dialect.variables)


def sign_of(doing: str) -> str:
    """ "+" for "adding". Nothing for a word that is no operation."""
    return next((sign for sign, word in DOING.items() if word == doing), "")
