"""Cut normalised text into tokens. What depends on context is decided here, which keeps the grammar LALR."""

import re
from fractions import Fraction

from quorum.core.bounds.errors import TooLarge, Unreadable
from quorum.core.bounds.limits import MAX_NESTING
from quorum.core.expressions.grammar import vocabulary
from quorum.core.expressions.grammar.errors import Ambiguous
from quorum.core.expressions.grammar.letters import LetterLexer
from quorum.core.expressions.grammar.measures import take_unit
from quorum.core.expressions.grammar.numerals import scan_figures
from quorum.core.expressions.grammar.vocabulary import (
    Spoken,
    Token,
)
from quorum.core.expressions.tree import Call, Name, Number
from quorum.core.units.unit import Unit
from quorum.core.units.vocabulary import CURRENCIES

_FRACTION = re.compile(r"([0-9]{1,9})/([1-9][0-9]{0,8})(?![\d^!/]|[.,]\d)")
_PLAIN_WHOLE = re.compile(r"[0-9]{1,15}(?=$|[-+=)}]| [-+=])")
"""Most numbers are whole, with nothing after them that could be part of them."""
_IN_ANOTHER_BASE = re.compile(r"0(?:x[\da-f]+(?![a-z])|[bo]\d+)", re.IGNORECASE)
_UNAMBIGUOUS = frozenset("+-*=<>,)[]{}")
_DERIVATIVE = re.compile(
    r"\(?[d∂](?:\^\{?(?P<order>[1-9])\}?)? ?/ ?[d∂] ?(?P<name>[^\W\d_])(?(order)\^\{?(?P=order)\}?)(?![a-z])"
)
_RATE = re.compile(
    r"(?P<d>[d∂])(?:\^\{?(?P<order>[2-9])\}?)? ?(?P<of>[^\W\d_]) ?/ ?(?P=d) ?(?P<by>[^\W\d_])"
    r"(?(order)\^\{?(?P=order)\}?)(?![a-z_])"
)
_DIFFERENTIAL = re.compile(r"d ?([^\W\d_])(?=d[^\W\d_]|[^A-Za-z]|$)")
_BAR = re.compile(r"\| ?_")  # x^2|_0^1
_PART_OF_A_PERCENT = re.compile(r"(?<![\d./])([1-9])/([2-9]) ?%")
_SIDE = re.compile(r"\^(?:\{([-+])\}|([-+])(?= ?[)}]))")  # the ^+ of x → 0^+
_IN_A_LIST = re.compile(r"\d,$|(?:gcd|lcm|min|max|mean|[CP])\([\d,]*$")
_TUPLE_OF_WHOLES = re.compile(r"(?:^|[=∈∪U,;] ?)[(\[⦃]-?\d+(?:,[1-9]\d\d)+[)\]⦄](?! ?[-+*/^÷])")


class Lexer(LetterLexer):
    """One pass over one text. Each method emits what it finds at the cursor, and says whether it did."""

    def run(self) -> list[Token]:
        while self.position < len(self.text):
            character = self.text[self.position]
            if character in " ‹›":
                self.position += 1
            elif character in _UNAMBIGUOUS:
                self.sign()
            elif whole := _PLAIN_WHOLE.match(self.text, self.position):
                self.value(Number(Fraction(int(whole[0]))), whole.end())
            elif not (self.number() or self.calculus() or take_unit(self) or self.letters() or self.sign()):
                raise Unreadable(f"I cannot read '{self.text[self.position :][:20]}'.")
        if self.open:
            raise Unreadable("A bracket is never closed.")
        return self.tokens

    def number(self) -> bool:
        text, start = self.text, self.position
        if text[start] not in "0123456789.":
            return False
        if other_base := _IN_ANOTHER_BASE.match(text, start):
            raise Unreadable(f"'{other_base[0][:20]}' may be a number in another base, which I do not read.")
        signed = self.kind() == "SIGN" and self.kind(2) in ("_POWER", "_SUB")
        script = signed or self.kind() in ("_POWER", "_SUB")
        if script and isinstance(self.tokens[-2 if signed else -1][1], Spoken):
            script = False  # to the power of 1 1/2
        if self.kind() == "_SUB" and (digits := re.compile(r"\d{1,9}(?![\d.])").match(text, start)):
            found = scan_figures(digits[0], 0)
            return found is not None and self.emit("VALUE", found[0], digits.end())
        if (fraction := _FRACTION.match(text, start)) and self.divides_loosely():
            self.notes.append("a fraction after a division sign is one number")
            value = Fraction(int(fraction[1]), int(fraction[2]))
            return self.emit("VALUE", Number(value, None, "fraction"), fraction.end())
        if (
            "%" in text
            and (part := _PART_OF_A_PERCENT.match(text, start))
            and part[1] < part[2]
            and not script
        ):
            return self.value(Number(Fraction(int(part[1]), int(part[2])), None, "fraction"), part.end(2))
        comma, grouped = self.dialect.decimal_comma, not script and self.groups_thousands()
        under_root = self.kind() == "ROOT" and not isinstance(self.tokens[-1][1], Spoken)  # √3 × 10^8
        compound = not (script or under_root)
        found = scan_figures(text, start, decimal_comma=comma, grouped=grouped, compound=compound)
        divides = self.kind() == "PRODUCT" and self.tokens[-1][1] in ("/", "÷", "over")
        if found and divides and "^" in text[start : found[1]]:
            found = self.scientific_divisor(found)
        if not found:
            return False
        if found[0].form == "mixed" and re.search(r"\d/$", text[max(start - 2, 0) : start]):
            raise Ambiguous(
                "I cannot tell whether those are two fractions, or one with a mixed number below."
            )
        if not comma and "," in text and re.search(r"\d,\d", text[start : found[1]]):
            self.notes.append("a comma before three digits groups thousands")
        return self.value(*found)

    def divides_loosely(self) -> bool:
        """In `3 ÷ 1/4` and `1/2 / 1/4`, the spacing shows which stroke is the main one."""
        spaced = re.search(r"\d/\d+ / $", self.text[: self.position][-20:]) and not self.dialect.identifiers
        return bool(spaced) or self.tokens[-1:] == [("PRODUCT", "÷")]

    def groups_thousands(self) -> bool:
        """Not in `2,5,100`, `gcd(12,180)` or the tuple `(4,105,210)`."""
        if "," not in self.text:
            return True
        before = self.text[: self.position]
        if self.dialect.identifiers or _IN_A_LIST.search(before[-40:]):
            return False
        tuples = _TUPLE_OF_WHOLES.finditer(self.text)
        return not any(each.start() <= self.position < each.end() for each in tuples)

    def scientific_divisor(self, found: tuple[Number, int]) -> tuple[Number, int] | None:
        """`6×10^8 / 2×10^3` divides by 2000, but `6/2*10^3` runs from left to right."""
        scientific = any(isinstance(value, Number) and value.form == "scientific" for _, value in self.tokens)
        if not self.dialect.identifiers and (scientific or self.kind(2) == "UNIT"):
            self.notes.append("a divisor in scientific notation is one number")
            return found
        self.notes.append("division and multiplication run from left to right")
        comma = self.dialect.decimal_comma
        return scan_figures(self.text, self.position, decimal_comma=comma, compound=False)

    def calculus(self) -> bool:
        text, start = self.text, self.position
        if text[start] not in "(d∂" or self.dialect.identifiers:
            return False
        if match := _DERIVATIVE.match(text, start):
            closed = text[start] == "(" and text.startswith(")", match.end())
            if closed or text[start] != "(":
                end = match.end() + 1 if closed else match.end()
                return self.emit("DERIVATIVE", (match["name"], int(match["order"] or 1)), end)
        if match := _RATE.match(text, start):  # The y of dy/dx is not given, so the whole is one unknown.
            d, order = match["d"], {"2": "²", "3": "³"}.get(match["order"], f"^{match['order']}")
            raised = order if match["order"] else ""
            return self.emit("VALUE", Name(f"{d}{raised}{match['of']}/{d}{match['by']}{raised}"), match.end())
        if self.integrals and (match := _DIFFERENTIAL.match(text, start)):
            self.integrals -= 1
            self.needs_scope = self.needs_scope or match.end() < len(text)
            if self.tokens[-1] == ("PRODUCT", "*"):
                self.tokens.pop()
            return self.emit("DIFFERENTIAL", match[1], match.end())
        return False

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
            if self.after_operand and _BAR.match(text, start):
                self.needs_scope = True
                return self.emit("BAR", "", start + 1)
            self.open.append("|")
            return self.emit("FENCE", "abs", start + 1)
        if character == ";" and self.open[-1:] == ["⟦"]:
            return self.emit("_ROW", "", start + 1)
        if character == "'" and self.kind() == "CLOSE":
            return self.emit("POSTFIX", "'", start + 1)
        if side := _SIDE.match(text, start):
            return self.emit("POSTFIX", side[1] or side[2], side.end())
        if text.startswith("+-", start) and (not self.after_operand or text.startswith(" +- ", start - 1)):
            return self.emit("SIGN", "±", start + 2)
        match = vocabulary.SIGN.match(text, start)
        if not match:
            return False
        written = match[0]
        # `5!=120` could be 5! = 120 or 5 ≠ 120.
        if (
            written == "!="
            and text[start - 1 : start].strip()
            and (self.after_number or self.kind() == "CLOSE")
        ):
            self.notes.append("'!=' straight after a number is a factorial and an equals sign")
            written = "!"
        kind, value = vocabulary.SIGN_TOKENS[written]
        is_spaced = written == "/" and " " in (text[start - 1 : start], text[start + 1 : start + 2])
        if (is_spaced or written == "÷") and not self.dialect.identifiers:
            value = Spoken(written)
            self.needs_scope = self.needs_scope or "/" in text[start + 1 :]
        elif kind == "ROOT":
            self.expect_operand(start + 1)
        elif kind == "_INTEGRAL":
            self.integrals += 1
        elif kind in ("OPEN", "_OPEN_MATRIX"):
            self.open.append(written)
            if len(self.open) > MAX_NESTING:
                raise TooLarge(f"Brackets are nested more than {MAX_NESTING} deep.")
        elif kind in ("CLOSE", "_CLOSE_MATRIX"):
            if not self.open:
                raise Unreadable("A bracket is closed that was never opened.")
            self.open.pop()
        return self.emit(kind, value, start + len(written))

    def opens_set_builder(self) -> bool:
        typed = self.kind(2) == "RELATION" and self.kind(4) == "OPEN" and isinstance(self.tokens[-1][1], Call)
        bare = self.kind(2) == "OPEN" and isinstance(self.tokens[-1][1], Name)
        return typed or (bare and re.search("[<>≤≥≠=]", self.text[self.position :]) is not None)
