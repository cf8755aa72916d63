"""Read a message with no model, if the core can read all of it. The answer's value plays no part in this."""

import re

from quorum.core.exercises.proposals import NAMES_A_STEP
from quorum.core.exercises.vocabulary import DOING, NO, YES, ideas_in, respelled
from quorum.core.exercises.whole_answer import is_not_their_own
from quorum.core.expressions.grammar.numerals import PART
from quorum.core.expressions.schoolwork import numeral, written
from quorum.core.expressions.tree import Measure, Node, Number, Relation, is_call, names, units_in, walk
from quorum.core.judging.items import labelled
from quorum.core.prose.chat import after_corrections, stands_whole, without_hedges
from quorum.core.prose.mentions import find_quantities, numbers_in
from quorum.core.prose.spans import try_read
from quorum.core.prose.things import stem, stems_in
from quorum.core.tutoring.lesson import Claim
from quorum.core.tutoring.symbols import spoken_formula
from quorum.core.tutoring.tidying import Setting, tidied
from quorum.core.tutoring.wording import strangers

_JOINT = re.compile(r"(?:[,;] | )(?:and then|and|so|then) |[,;.] ")
_TAKES_BACK = re.compile(
    r"(?i)(?:i (?:got|said) |it'?s )?(?:[a-z] ?(?:=|is) ?)?\S*\d\S*(?: [a-z]{1,3})?,? "
    r"(?:no|wait|i meant?|sorry|oops|oh|h[ao]\w\w on|actually)\b"
)
_ASKING_TO = r"(?:(?:do|should|can|could)(?:n'?t|'?t)? )?(?:(?:i|you|u|we) )?(?:just )?"
_LEADING_IN = re.compile(
    r"(?i)^(?:(?:i|we|it|it'?s|and|or|so|now|then|have|gets?|got|becomes|is|think|let) )+"
)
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


def read_whole(message: str, setting: Setting) -> tuple[Claim, ...]:
    """Nothing, unless every word is read."""
    text = tidied(message, setting)
    short = without_hedges(text).lower()
    if short in setting.options or (setting.worded and _is_a_choice(text, setting)):
        return (Claim("answer", short or text.strip(" .!?")),)
    choice = re.split(r",? (?:because|cos|coz|cause) ", short)[0]
    chosen = [each for each in setting.options if each in short.split()]
    if (
        len(chosen) == 1
        and chosen[0] in choice
        and not strangers(choice, *chosen, "round go")
        and not re.search(r"\d", choice)
    ):
        return (Claim("answer", chosen[0]),)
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
        found = re.fullmatch(wording, re.sub(f"{_BOTH_SIDES}| first$", "", short))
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
