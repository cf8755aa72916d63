"""Cut normalised text into tokens. What depends on context is decided here, which keeps the grammar LALR."""

import re
from dataclasses import dataclass
from fractions import Fraction

from quorum.core.errors import TooLarge, Unreadable
from quorum.core.grammar import vocabulary
from quorum.core.grammar.numerals import NUMBER_WORDS, scan_figures, scan_words
from quorum.core.grammar.vocabulary import CALLED_ONLY, FUNCTIONS, NOT_THINGS, Token, is_word
from quorum.core.limits import MAX_NESTING
from quorum.core.notation import GREEK
from quorum.core.tree import INFINITY, PI, Call, Name, Node, Number, call
from quorum.core.units.reading import scan_unit
from quorum.core.units.unit import DEGREE, LABEL, PERCENT, Unit
from quorum.core.units.vocabulary import CURRENCIES


@dataclass(frozen=True)
class Dialect:
    """How to take the notation that could mean two things."""

    identifiers: bool = False
    """A run of letters is one variable, as in a program, and never a unit or an English word."""
    letter_units: bool = True
    """Short symbols such as the m of `3m` may be units."""
    variables: frozenset[str] = frozenset()
    """Letters that are never units."""
    decimal_comma: bool = False


_ENDS_OPERAND = frozenset(
    {"VALUE", "CLOSE", "UNIT", "POSTFIX", "_END_FENCE", "_CLOSE_MATRIX", "DIFFERENTIAL"}
)
_FRACTION = re.compile(r"([0-9]{1,9})/([1-9][0-9]{0,8})(?![\d^!/]|[.,]\d)")
_LETTERS = re.compile(r"[A-Za-z]+")
_IDENTIFIER = re.compile(r"(?:(?:math|np|numpy|sp|sympy)\.)?([^\W\d]\w*?(?:_\{\w+\}|(?!\w))'*)")
_SUBSCRIPT = re.compile(r" ?_ ?(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(‹[^›]*›|\d+|[a-z]{3,}\b|\w))|(\d+)(?!\.\d)")
_RAISED_FIRST = re.compile(r"(\^(?:\{[^{}]*\}|\w))(_(?:\{[^{}]*\}|\w))")
_ROOT = re.compile(r"\\?(sqrt|cbrt)(?: ?\[ ?(\d{1,3}|[a-z]) ?\])?", re.IGNORECASE)
_DERIVATIVE = re.compile(
    r"\(?[d∂](?:\^\{?(?P<order>[1-9])\}?)? ?/ ?[d∂] ?(?P<name>[^\W\d_])(?(order)\^\{?(?P=order)\}?)(?![a-z])"
)
_FRACTION_DERIVATIVE = re.compile(r"\\frac\{ ?([d∂](?:\^\{?\d\}?)?) ?\}\{ ?([d∂] ?\w(?:\^\{?\d\}?)?) ?\}")
_BARE_LIMIT = re.compile(r"lim ?(?:\((\w ?(?:->|→)[^()]+)\)|(\w ?(?:->|→) ?\S+) )")
_DIFFERENTIAL = re.compile(r"d ?([^\W\d_])(?![A-Za-z])")
_SIDE = re.compile(r"\^(?:\{([-+])\}|([-+])(?= ?[)}]))")
_TIMES = re.compile(
    r"(?:(?<=[\d)}%])|(?<= ))[xX](?= ?(?:[$£€]?\.?\d|\\frac)| -\d| ?\(| (?:π|√|\\?sqrt|pi\b))"
)
_PAIR_OF_WHOLES = re.compile(r"(?:^|[=∈∪U,;] ?)[(\[⦃]-?\d+,[1-9]\d\d[)\]⦄](?! ?[-+*/^÷])")
_THING = re.compile(r"[ ‹]+([A-Za-z]{3,})\b(?:(?<=units)›?\^\{?[23]\}?)?(?![(_^])")
_PER_THING = re.compile(r"(?: ?/ ?| per )‹? ?([a-z]{3,})\b")
_SMALLER_UNIT = re.compile(r" [\w. -]{1,20} (minutes?|seconds?|inch(?:es)?|ounces?|cents?)\b")
_OPENS_SENTENCE = re.compile(r"(?:It|If|In|Is|So|We|He|No|To|At|As|An|By|My|I) [a-z]{2}")
_LARGER = {"min": "h", "sec": "min", "inc": "ft", "oun": "lb", "cen": "$"}
_FEET = re.compile(r"'(?= ?\d+(?:\.\d+)?(?:\"|''))|\"|''|'")
_SPELLED = {name: letter for name, letter in GREEK.items() if name not in ("ell", "xi", "nu", "Xi", "Pi")}
_EMBEDDED = re.compile("|".join(sorted([*FUNCTIONS, "sqrt", "pi", "theta"], key=len, reverse=True)))
_CONSTANTS: dict[str, Node] = {
    **dict.fromkeys(["∞", "oo", "inf", "infty", "infinity"], INFINITY),
    **dict.fromkeys(["π", "pi"], PI),
    "∅": call("set"),
    "…": Name("…"),
    "ℝ": call("()", call("neg", INFINITY), INFINITY),
}
_GLUED_LETTERS = frozenset("msghNJWVAKLCl")


class Lexer:
    """One pass over one text. `notes` names the readings taken; `letter_units` the units that may be algebra."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text, self.dialect = _respelled(text), dialect
        self.position = 0
        self.tokens: list[Token] = []
        self.open: list[str] = []
        self.integrals = 0
        self.notes: list[str] = []
        self.letter_units: list[str] = []

    def run(self) -> list[Token]:
        while self.position < len(self.text):
            character = self.text[self.position]
            if character in " ‹›":
                self.position += 1
            elif not (self.number() or self.calculus() or self.unit() or self.letters() or self.sign()):
                raise Unreadable(f"I cannot read '{self.text[self.position :][:20]}'.")
        if self.open:
            raise Unreadable("A bracket is never closed.")
        return self.tokens

    def emit(self, kind: str, value: object, end: int) -> bool:
        self.tokens.append((kind, value))
        self.position = end
        return True

    def kind(self, back: int = 1) -> str:
        return self.tokens[-back][0] if len(self.tokens) >= back else ""

    @property
    def after_operand(self) -> bool:
        return self.kind() in _ENDS_OPERAND

    @property
    def after_number(self) -> bool:
        return self.kind() == "VALUE" and isinstance(self.tokens[-1][1], Number)

    def number(self) -> bool:
        text, start = self.text, self.position
        if text[start] not in "0123456789.":
            return False
        signed = self.kind() == "SIGN" and self.kind(2) in ("_POWER", "_SUB")
        script = signed or self.kind() in ("_POWER", "_SUB")
        if self.kind() == "_SUB" and (digits := re.compile(r"\d{1,9}(?![\d.])").match(text, start)):
            found = scan_figures(digits[0], 0)
            return found is not None and self.emit("VALUE", found[0], digits.end())
        if (fraction := _FRACTION.match(text, start)) and self.divides_loosely():
            self.notes.append("a fraction after a division sign is one number")
            value = Fraction(int(fraction[1]), int(fraction[2]))
            return self.emit("VALUE", Number(value, None, "fraction"), fraction.end())
        comma, grouped = self.dialect.decimal_comma, not script and self.groups_thousands()
        found = scan_figures(text, start, decimal_comma=comma, grouped=grouped, compound=not script)
        if (
            found
            and self.tokens[-1:] in ([("PRODUCT", "/")], [("PRODUCT", "÷")])
            and "^" in text[start : found[1]]
        ):
            found = self.scientific_divisor(found)
        if not found:
            return False
        if not comma and re.search(r"\d,\d", text[start : found[1]]):
            self.notes.append("a comma before three digits groups thousands")
        return self.value(*found)

    def divides_loosely(self) -> bool:
        """In `3 ÷ 1/4` and `1/2 / 1/4`, the spacing shows which stroke is the main one."""
        spaced = re.search(r"\d/\d+ / $", self.text[: self.position][-20:]) and not self.dialect.identifiers
        return bool(spaced) or self.tokens[-1:] == [("PRODUCT", "÷")]

    def groups_thousands(self) -> bool:
        """Not in `2,5,100`, `gcd(12,180)` or the pair `(12,102)`."""
        if "," not in self.text:
            return True
        before = self.text[: self.position]
        if self.dialect.identifiers or re.search(
            r"\d,$|(?:gcd|lcm|min|max|mean|[CP])\([\d,]*$", before[-40:]
        ):
            return False
        return not any(
            pair.start() <= self.position < pair.end() for pair in _PAIR_OF_WHOLES.finditer(self.text)
        )

    def scientific_divisor(self, found: tuple[Number, int]) -> tuple[Number, int] | None:
        """`6×10^8 / 2×10^3` divides by 2000, but `6/2*10^3` runs from left to right."""
        scientific = any(isinstance(value, Number) and value.form == "scientific" for _, value in self.tokens)
        if not self.dialect.identifiers and (scientific or self.kind(2) == "UNIT"):
            self.notes.append("a divisor in scientific notation is one number")
            return found
        self.notes.append("division and multiplication run from left to right")
        return scan_figures(
            self.text, self.position, decimal_comma=self.dialect.decimal_comma, compound=False
        )

    def value(self, found: Number, end: int) -> bool:
        if self.after_number and not {self.kind(2), self.kind(3)} & {"_POWER", "_SUB"}:
            raise Unreadable("Two numbers stand side by side with no sign between them.")
        if self.kind() == "UNIT":
            self.tokens.append(("_JOIN", ""))
        return self.emit("VALUE", found, end)

    def calculus(self) -> bool:
        text, start = self.text, self.position
        if text[start] not in "(d∂" or self.dialect.identifiers:
            return False
        if match := _DERIVATIVE.match(text, start):
            closed = text[start] == "(" and text.startswith(")", match.end())
            if closed or text[start] != "(":
                return self.emit(
                    "DERIVATIVE", (match["name"], int(match["order"] or 1)), match.end() + closed
                )
        if self.integrals and (match := _DIFFERENTIAL.match(text, start)):
            self.integrals -= 1
            if self.tokens[-1] == ("PRODUCT", "*"):
                self.tokens.pop()
            return self.emit("DIFFERENTIAL", match[1], match.end())
        return False

    def unit(self) -> bool:
        text, start = self.text, self.position
        if not self.after_operand or (self.kind() == "UNIT" and text[start] not in CURRENCIES):
            return False
        if text[start] == "%":
            program = self.dialect.identifiers and re.match(r" ?[\w(]", text[start + 1 : start + 3])
            modulo = program or re.fullmatch(r" % \d", text[start - 1 : start + 3])
            return self.emit("PRODUCT", "mod", start + 1) if modulo else self.emit("UNIT", PERCENT, start + 1)
        if self.dialect.identifiers:
            return text[start] == "°" and self.emit("UNIT", DEGREE, start + 1)
        if self.after_number and (mark := _FEET.match(text, start)):
            angle = self.kind(2) == "_JOIN" and self.tokens[-3][1] in (DEGREE, Unit((("arcmin", 1),)))
            symbol = (("in", "ft"), ("arcsec", "arcmin"))[angle][mark[0] == "'"]
            return self.emit("UNIT", Unit(((symbol, 1),)), mark.end())
        if text[start] == "/" and self.after_number:
            return self.rate()
        if not (text[start].isalpha() or text[start] in "°‰" or text[start] in CURRENCIES):
            return False
        found = scan_unit(text, start, self.dialect.variables)
        if found and self.is_unit(text[start : found[1]], found[1]):
            unit, end = found
            if (per := _PER_THING.match(text, end)) and self.names_thing(per[1]):
                unit, end = unit / _label(per[1]), per.end()
            abbreviated = re.match(r"\. ?[\d=+]", text[end : end + 3]) and text[end - 1].isalpha()
            return self.emit("UNIT", unit, end + bool(abbreviated))
        return self.thing()

    def rate(self) -> bool:
        """$3/hour, or 5/ticket. A short symbol after a stroke is algebra, unless it follows money."""
        per = re.compile(r"/ ?‹?([A-Za-z]+)").match(self.text, self.position)
        if (
            not per
            or (len(per[1]) < 3 and self.kind(2) != "CURRENCY")
            or per[1] in FUNCTIONS.keys() - {"min"}
        ):
            return False
        if found := scan_unit(self.text, per.start(1), self.dialect.variables):
            return self.emit("UNIT", found[0] ** -1, found[1])
        return self.names_thing(per[1]) and self.emit("UNIT", _label(per[1]) ** -1, per.end())

    def is_unit(self, written: str, end: int) -> bool:
        before = self.text[self.position - 1]
        marked = self.text.rfind("‹", 0, self.position) > self.text.rfind("›", 0, self.position)
        if self.text.startswith("(", end) or (
            written in ("sec", "min") and re.match(r" ?[a-zθ]\b", self.text[end:])
        ):
            return False
        if written in CURRENCIES and re.match(r"\.?\d", self.text[end : end + 2]):
            return False
        if (
            marked
            or re.search(r"[°‰Ω$€£¥₹¢]|[A-Za-z]{3}", written)
            or (before == " " and re.search(r"\w\w", written))
        ):
            return True
        previous = self.tokens[-1][1]
        if not self.dialect.letter_units or (
            isinstance(previous, Name) and (previous != PI or before != " ")
        ):
            return False
        if before != " " and re.fullmatch(r"[A-Za-z](?:\^.*)?", written) and written[0] not in _GLUED_LETTERS:
            return False
        if written[0] in "dtuS" and not written[1:2].isalpha():
            return False
        self.letter_units.append(written if before != " " else f" {written}")
        return True

    def thing(self) -> bool:
        """The name of what is counted, as in "12 apples" or "$3 per ticket"."""
        if not (self.after_number or self.kind() == "CLOSE"):
            return False
        per = _PER_THING.match(self.text, self.position - 1)
        match = per or _THING.match(self.text, self.position - 1)
        if not match or not self.names_thing(match[1]) or vocabulary.PHRASE.match(self.text, match.start(1)):
            return False
        unit, end = _label(match[1]) ** (-1 if per else 1), match.end()
        if per := _PER_THING.match(self.text, end):
            known = scan_unit(self.text, per.start(1))
            unit, end = (unit / known[0], known[1]) if known else (unit / _label(per[1]), per.end())
        return self.emit("UNIT", unit, end)

    @staticmethod
    def names_thing(word: str) -> bool:
        lower = word.lower()
        reserved = lower in NOT_THINGS or lower in FUNCTIONS or lower in NUMBER_WORDS or lower in _CONSTANTS
        compact = re.fullmatch(rf"[a-z]?(?:{_EMBEDDED.pattern})[a-z]?", lower) and not lower.endswith("s")
        return not (reserved or compact or word in _SPELLED or lower == "cbrt") and is_word(word)

    def letters(self) -> bool:
        text, start = self.text, self.position
        if (root := _ROOT.match(text, start)) and not (
            self.dialect.identifiers and text[root.end() :][:1].isalnum()
        ):
            return self.emit("ROOT", root[2] or ("3" if root[1].lower() == "cbrt" else "2"), root.end())
        if text[start] == "\\":
            command = _LETTERS.match(text, start + 1)
            if not command or not (command[0] in FUNCTIONS or command[0] == "lim"):
                return False
            self.position += 1
            return self.letters()
        if self.dialect.identifiers:
            return self.identifier()
        if text[start] in _CONSTANTS:
            return self.emit("VALUE", _CONSTANTS[text[start]], start + 1)
        if run := _LETTERS.match(text, start):
            return self.english(run[0]) or self.function(run[0]) or self.letter_run(run[0])
        if text[start] == "Δ" and (changed := re.compile(r" ?([^\W\d_])").match(text, start + 1)):
            return self.variable("Δ" + changed[1], changed.end())
        return text[start].isalpha() and text[start] < "\u0500" and self.variable(text[start], start + 1)

    def identifier(self) -> bool:
        match = _IDENTIFIER.match(self.text, self.position)
        if not match:
            return False
        name, lower = re.sub("[{}]", "", match[1]), match[1].lower()
        following = self.text[match.end() : match.end() + 2]
        if following.lstrip().startswith("("):
            if lower in ("sqrt", "cbrt"):
                return self.emit("ROOT", "2" if lower == "sqrt" else "3", match.end())
            if lower != "gamma" and (head := FUNCTIONS.get(lower) or CALLED_ONLY.get(lower)):
                return self.emit("FUNCTION", "ln" if head == "log" else head, match.end())
        elif name in (*vocabulary.TRIGONOMETRIC, "ln") and re.match(r" \w|\^", following):
            return self.emit("FUNCTION", name, match.end())
        return self.emit(
            "VALUE", PI if name == "π" else INFINITY if name == "inf" else Name(name), match.end()
        )

    def english(self, run: str) -> bool:
        text, start, end = self.text, self.position, self.position + len(run)
        if run.lower() in NUMBER_WORDS and (found := scan_words(text, start)):
            return self.value(*found)
        if len(run) > 1 and (phrase := vocabulary.PHRASE.match(text, start)):
            kind, value = vocabulary.PHRASE_TOKENS[(phrase.lastindex or 1) - 1]
            if kind == "_AND" and self.kind() == "UNIT" and self.continues_quantity(phrase.end()):
                self.position = phrase.end()  # 1 hour and 30 minutes
                return True
            if kind in ("_AND", "_OR") and self.kind() == "_COMMA":
                self.tokens.pop()
            if re.match("(?:less|smaller) than$", phrase[0]) and re.search(r"=|\bis\b|equals", text):
                raise Unreadable("I cannot tell whether 'less than' compares or subtracts.")
            if value == "≈" and self.tokens[-1:] == [("RELATION", "=")]:
                self.tokens.pop()
            return self.emit(kind, value, phrase.end())
        if run in "xX" and self.after_operand and self.is_times():
            return self.emit("PRODUCT", "*", end)
        if run in "Rr" and self.after_number and re.match(r"\.? ?\d+ ?(?:$|[=.›])", text[end:]):
            return self.emit("_REMAINDER", "", end + text.startswith(".", end))
        if run in "Uu" and self.kind() == "CLOSE" and re.match(r" ?[(\[⦃{][^()]*,", text[end:]):
            return self.emit("_UNION", "", end)
        if run in "CP" and self.after_number and re.match(r"\d+(?![\w.])", text[end:]):
            return self.emit("PRODUCT", "binomial" if run == "C" else "perm", end)
        return run.lower() in _CONSTANTS and self.emit("VALUE", _CONSTANTS[run.lower()], end)

    def continues_quantity(self, position: int) -> bool:
        smaller, larger = _SMALLER_UNIT.match(self.text, position), self.tokens[-1][1]
        return isinstance(larger, Unit) and smaller is not None and larger.pretty == _LARGER[smaller[1][:3]]

    def is_times(self) -> bool:
        """An x between numbers is a times sign, unless the text also uses x as a variable."""
        if not _TIMES.match(self.text, self.position):
            return False
        around = self.text[self.position - 1 : self.position + 3]
        if re.fullmatch(r" . \d", around):
            return True
        every = [match.start() for match in re.finditer(r"(?<![A-Za-z])[xX](?![A-Za-z])", self.text)]
        return "x" not in self.dialect.variables and all(_TIMES.match(self.text, place) for place in every)

    def function(self, run: str) -> bool:
        text, end = self.text, self.position + len(run)
        lower = run.lower() if len(run) > 2 or run == "Ln" else run
        if numbered := re.compile(r"(log10|log2|atan2)(?=\()").match(text, self.position):
            return self.emit("FUNCTION", numbered[1], numbered.end())
        if lower in FUNCTIONS:
            return self.emit("FUNCTION", FUNCTIONS[lower], end)
        if not text.startswith("(", end):
            return False
        if run in ("Re", "Im") or (lower in CALLED_ONLY and len(run) > 2):
            return self.emit("FUNCTION", CALLED_ONLY[run.lower()], end)
        if run in "CP" and re.compile(r"\(\d+, ?\d+\)").match(text, end):
            return self.emit("FUNCTION", "binomial" if run == "C" else "perm", end)
        alone = not text[self.position - 1 : self.position].isalpha()
        if run in "fg" and alone and not re.search(rf"(?<![a-z]){run}(?![a-z(])", text):
            return self.emit("FUNCTION", Name(run), end)
        return False

    def letter_run(self, run: str) -> bool:
        start = self.position
        if run in _SPELLED:
            return self.variable(_SPELLED[run], start + len(run))
        pieces = _EMBEDDED.split(run)
        if len(pieces) > 1 and all(len(piece) <= 2 for piece in pieces) and run not in vocabulary.SHORT_WORDS:
            inner = _EMBEDDED.match(run)  # sinx, xcosx, pir
            if inner and (self.function(inner[0]) or self.english(inner[0]) or self.letter_run(inner[0])):
                return True
        elif (is_word(run) or (start == 0 and _OPENS_SENTENCE.match(self.text))) and not self.text[
            start - 1 : start
        ].isalpha():
            raise Unreadable(f"I cannot read the word '{run}' as mathematics.")
        return self.variable(run[0], start + 1)

    def variable(self, name: str, end: int) -> bool:
        if self.kind() in ("_SUB", "_POWER") and self.kind(2) in ("_INTEGRAL", "FUNCTION"):
            return self.emit("VALUE", Name(name), end)
        if swapped := _RAISED_FIRST.match(self.text, end):  # v^2_0
            self.text = self.text[:end] + swapped[2] + swapped[1] + self.text[swapped.end() :]
        if subscript := _SUBSCRIPT.match(self.text, end):
            name += "_" + re.sub(r"[ ‹›\\]", "", subscript[subscript.lastindex or 1])
            end = subscript.end()
        while self.text.startswith("'", end):
            name, end = name + "'", end + 1
        return self.emit("VALUE", Name(name), end)

    def sign(self) -> bool:
        text, start = self.text, self.position
        character = text[start]
        if character in CURRENCIES:
            return self.emit("CURRENCY", Unit(((character, 1),)), start + 1)
        if character in "|:" and self.open[-1:] in (["⦃"], ["{"]) and self.opens_set_builder():
            return self.emit("_SUCH", "", start + 1)
        if character == "|":
            if self.open[-1:] == ["|"] and self.after_operand:
                return self.emit("_END_FENCE", self.open.pop(), start + 1)
            self.open.append("|")
            return self.emit("FENCE", "abs", start + 1)
        if character == ";" and self.open[-1:] == ["⟦"]:
            return self.emit("_ROW", "", start + 1)
        if character == "'" and self.kind() == "CLOSE":
            return self.emit("POSTFIX", "'", start + 1)
        if side := _SIDE.match(text, start):
            return self.emit("POSTFIX", side[1] or side[2], side.end())
        match = vocabulary.SIGN.match(text, start)
        if not match:
            return False
        written = match[0]
        if written == "!=" and text[start - 1 : start].strip() and self.reads_as_factorial():
            written = "!"
        kind, value = vocabulary.SIGNS[written]
        self.integrals += kind == "_INTEGRAL"
        if kind in ("OPEN", "_OPEN_MATRIX"):
            self.open.append(written)
            if len(self.open) > MAX_NESTING:
                raise TooLarge(f"Brackets are nested more than {MAX_NESTING} deep.")
        elif kind in ("CLOSE", "_CLOSE_MATRIX"):
            if not self.open:
                raise Unreadable("A bracket is closed that was never opened.")
            self.open.pop()
        return self.emit(kind, value, start + len(written))

    def reads_as_factorial(self) -> bool:
        """`5!=120` could be 5! = 120 or 5 ≠ 120. After a number it is the factorial."""
        if self.after_number or self.kind() == "CLOSE":
            self.notes.append("'!=' straight after a number is a factorial and an equals sign")
            return True
        return False

    def opens_set_builder(self) -> bool:
        typed = self.kind(2) == "RELATION" and self.kind(4) == "OPEN" and isinstance(self.tokens[-1][1], Call)
        bare = self.kind(2) == "OPEN" and isinstance(self.tokens[-1][1], Name)
        return typed or (bare and re.search("[<>≤≥≠=]", self.text[self.position :]) is not None)


def _respelled(text: str) -> str:
    """Calculus notation whose parts come in an order that the grammar does not expect."""
    if "\\frac" in text:
        text = _FRACTION_DERIVATIVE.sub(r"\1/\2 ", text)
        if "∫" in text:
            text = re.sub(r"\\frac\{ ?(d ?[a-z]) ?\}(\{(?:[^{}]|\{[^{}]*\})*\})", r"\\frac{1}\2 \1", text)
    return _BARE_LIMIT.sub(lambda m: f"lim_{{{m[1] or m[2]}}} ", text) if "lim" in text else text


def _label(word: str) -> Unit:
    return Unit(((LABEL + word.lower(), 1),))
