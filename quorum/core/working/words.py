"""What the words around a line of mathematics do.

Working has a small vocabulary: "so", "divide both sides by", "substituting into". Any other word may begin a
new thought or qualify a claim, so mathematics beside one can be confirmed from the lines above, but is never
called false on their account. A word that is missing from this list therefore costs a finding, and no more.
"""

import re
from dataclasses import dataclass
from typing import Literal

from quorum.core.expressions.grammar.numerals import NUMBER_WORDS
from quorum.core.prose.vocabulary import CONNECTIVE, OF_A_QUANTITY, PREPOSITION, QUANTITY

Task = Literal["", "solve", "rearrange", "simplify", "differentiate", "integrate"]

_OPERATIONS = (
    "add subtract multiply divide expand simplify factor factorise factorize collect combine group cancel "
    "rearrange substitute sub plug solve isolate eliminate move bring distribute square cube apply evaluate "
    "calculate compute work write rewrite clear cross remove complete flip reverse swap differentiate "
    "integrate check verify equate use take put reduce rationalise rationalize convert round transpose "
    "determine express split raise exponentiate halve"
)
_VERBS = (
    f"{_OPERATIONS} find give get obtain have yield become leave make result show need know follow see note "
    "notice recall imply conclude"
)
_OTHERS = (
    "so then thus hence therefore now next first finally and or we i us it this that these which is are be "
    "the a an of to by from on in into out up away back both each all side sides lhs rhs left right hand "
    "term terms like bracket brackets parenthesis parentheses fraction fractions denominator denominators "
    "numerator common constant constants coefficient variable variables equation equations eqn eq "
    "inequality sign signs direction expression formula quadratic simultaneous system linear following root "
    "roots power rule product quotient chain value values answer ans solution solutions soln final step "
    "steps let's lets fully completely through throughout together over across plus minus times half "
    "positive negative subject respect derivative integral critical either as has can will original second "
    "elimination substitution method exact simplest form lowest other one again its here logs ie i.e "
    "let given where if when suppose set with at for since because but also number integers whole zero "
    "ii iii iv means natural logarithm logarithms sine cosine inverse reciprocal simultaneously"
)
_ENDINGS = ("s", "es", "ed", "d", "ing")
_TASKS: dict[Task, str] = {
    "solve": r"\bsolve\b",
    "rearrange": r"\bsubject\b|\brearrange\b|\btranspose\b",
    "differentiate": r"\bdifferentiate\b|\bfind the derivative of\b",
    "integrate": r"\bintegrate\b|\bfind the integral of\b",
    "simplify": r"\b(?:simplify|expand|factor(?:i[sz]e)?|multiply out|rationali[sz]e|evaluate|work out)\b",
}
_ASSUMES = re.compile(
    r"\b(?:let|put(?:ting)?|given|where|if|when|suppose|set(?:ting)?|at|for|with|us(?:e|ing)|tak(?:e|ing)"
    r"|choose|try|assum(?:e|ing)|sub(?:stitut(?:e|ing))?|plug(?:ging)?)(?: that| in)?[:,]?$"
)
_REJECTS = re.compile(
    r"\b(?:reject|discard|ignor|extraneous|spurious|invalid|impossible|contradict|fail|false|wrong|cannot"
    r"|not?\b|never|n/a\b)|n't\b|[✗✘❌]"
)
_STRIKES = re.compile(
    r"(?:is )?(?:reject(?:ed)?|discard(?:ed)?|ignored?|extraneous|invalid|impossible|not (?:valid|possible)"
    r"|fails|n/a|[✗✘❌])[.,]?"
)
_ASKS = re.compile(r"\?|\b(?:find|calculate|work out|determine|how|what|show that|prove)\b")
_ANSWERS = re.compile(r"\b(?:answer|ans|result|solutions?)(?: is| are)?[: ]*$")
_REASON = re.compile(r"\b(?:laws?|theorem|propert(?:y|ies)|identity|definition|conservation|pythagoras)\b")
_NAMES_A_QUANTITY = re.compile(f"{QUANTITY}|{OF_A_QUANTITY}|{CONNECTIVE}|{PREPOSITION}")
_NO_SOLUTION = re.compile(r"\bno (?:real )?(?:solution|root)s?\b")


_NUMBERS = NUMBER_WORDS - {"a", "an", "point", "oh", "half"} | {"thousand", "million", "billion"}
_ARITHMETIC = (
    "half twice double plus minus times over negative squared cubed square cube root thousands millions"
)
_OPERANDS = frozenset(_ARITHMETIC.split())
_REFERS = re.compile(
    r"\b(?:sides?|eq(?:n|uations?)?|step|line|rule|law|by)\b|\(\w\)|\b(?:from|into) \d|^times"
)
_STATES = re.compile(r"=|\b(?:is|are|leaves?|gives?|get|makes|have) (?:minus |negative )?-?\d")
_DESCRIBES = re.compile(r"(?<![\w'])[b-z] (?:is|must be) \w|\banswer(?: is|:) +\w|\b(?:many|more) solutions")
_CONNECTS = re.compile(
    r"(?:and )?(?:so|then|thus|hence|therefore|because|since|as|which|whe(?:n|re)|if|by|from|using"
    r"|for|with|but|in(?:to)?|on|to)\b"
)


def _forms(verb: str) -> set[str]:
    stems = {verb, verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)}
    return {verb} | {stem + ending for stem in stems for ending in _ENDINGS}


VOCABULARY = frozenset(_OTHERS.split()).union(*map(_forms, _VERBS.split()))


_DOING = frozenset[str]().union(*map(_forms, _OPERATIONS.split())) - {"square", "squared", "cube", "cubed"}


@dataclass(frozen=True)
class Words:
    """A run of words, with the numbers and labels among them."""

    text: str
    is_aside: bool = False
    """It stands in brackets or in the margin, so it only comments on its line."""
    follows: str | None = None
    """The part of its clause that came before it, if it was taken out of that clause."""

    @property
    def _lower(self) -> str:
        return self.text.lower().replace("’", "'").strip()

    @property
    def is_plain(self) -> bool:
        """Whether it says only how the working goes on."""
        others = {word for word in self._words if len(word) > 1} - VOCABULARY
        return not others or (others <= _NUMBERS and self.names_a_step)

    @property
    def is_unread_remark(self) -> bool:
        """Whether it is a label or an aside that is no step, no reason and no name of a quantity."""
        if not (self.is_aside or self._lower.endswith(":")) or self.rejects or _REASON.search(self._lower):
            return False
        others = {word for word in self._words if len(word) > 1} - VOCABULARY
        is_operator = len(self._words) == 1 and self._words[0] in _OPERANDS and not self.names_a_step
        return is_operator or not (self.is_plain or all(map(_NAMES_A_QUANTITY.fullmatch, others)))

    @property
    def _words(self) -> list[str]:
        return re.findall(r"[^\W\d_²³]+(?:'[a-z]+)?", self._lower)

    @property
    def names_a_step(self) -> bool:
        """Whether its numbers only say what is done, as in "divide by 2" and "from equation 1"."""
        is_step = not _DOING.isdisjoint(self._words) or bool(_REFERS.search(self._lower))
        return is_step and not _STATES.search(self._lower)

    @property
    def holds_mathematics(self) -> bool:
        """Whether it has an amount, in figures or in words, or says what a letter or the answer is."""
        has_number = not (_NUMBERS - {"one", "zero"}).isdisjoint(self._words) and not self.names_a_step
        return has_number or bool(re.search(r"[\dπ¼-¾⅐-⅞]", self.text) or _DESCRIBES.search(self._lower))

    @property
    def alters_a_value(self) -> bool:
        """Whether it may change or add to what it stands beside, as "or 5", "squared" and "million" do."""
        is_arithmetic = not _OPERANDS.isdisjoint(self._words) or bool(
            re.match(r"[-+] ?[a-z]{2}", self._lower)
        )
        is_explained = self.names_a_step or self.rejects or self.tries
        return (is_arithmetic or self.holds_mathematics) and not is_explained

    @property
    def leads_in(self) -> bool:
        """Whether it ends before the mathematics after it begins, as "so" does, and "half of" does not."""
        last = self._words[-1] if self._lower[-1:].isalpha() else ""
        if last in _OPERANDS | _NUMBERS or last == "of":
            return self.asks or self.names_a_step
        if last == "that":
            return self.is_plain or self.assumes or self.asks
        is_its_name = re.search(r"\b(?:the|an?|its|of|for)(?: [a-z']+){1,3}$", self._lower)
        return not last or last in VOCABULARY or self.assumes or self.rejects or bool(is_its_name)

    @property
    def leads_on(self) -> bool:
        """Whether the mathematics before it has ended, as it has at "because", and not at "or more"."""
        if self.rejects:
            return not re.match(r"(?:is )?(?:wrong|false|not (?:true|right|correct))", self._lower)
        is_new_clause = _CONNECTS.match(self._lower) or self.text.lstrip()[:1].isupper()
        return bool(is_new_clause) or (self.is_plain and not self.alters_a_value)

    @property
    def task(self) -> Task:
        return next((task for task, pattern in _TASKS.items() if re.search(pattern, self._lower)), "")

    @property
    def assumes(self) -> bool:
        """Whether what comes next is supposed, as after "let", and is not claimed."""
        return bool(_ASSUMES.search(self._lower))

    @property
    def supposes(self) -> bool:
        """Whether it assumes one thing in order to conclude another, as "when" does."""
        return self.assumes and not re.search(r"\b(?:let|given|where|with|put|set)\b", self._lower)

    @property
    def rejects(self) -> bool:
        return bool(_REJECTS.search(self._lower))

    @property
    def strikes_out(self) -> bool:
        """Whether it rejects what it stands after, and says nothing else."""
        return bool(_STRIKES.fullmatch(self._lower))

    def has(self, word: str) -> bool:
        return word in self._words

    @property
    def chooses(self) -> bool:
        """Whether what comes next is the conclusion itself."""
        return self.announces_answer or bool(re.search(r"\b(?:so|therefore|thus|hence),?$", self._lower))

    @property
    def tries(self) -> bool:
        return bool(re.search(r"\b(?:check|verify|test|try)", self._lower))

    @property
    def asks(self) -> bool:
        return bool(self.task or _ASKS.search(self._lower))

    @property
    def poses(self) -> bool:
        """Whether it asks for the value of the expression after it."""
        return bool(
            re.search(r"\b(?:find|calculate|compute|determine|what is)(?: the value of)?:?$", self._lower)
        )

    @property
    def announces_answer(self) -> bool:
        return bool(_ANSWERS.search(self._lower))

    @property
    def concludes(self) -> bool:
        return bool(
            re.search(r"\b(?:so|therefore|thus|hence|answer|total|altogether|left|remain\w*)\b", self._lower)
        )

    @property
    def denies_solutions(self) -> bool:
        return bool(_NO_SOLUTION.search(self._lower))
