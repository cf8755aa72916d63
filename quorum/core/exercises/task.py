"""A problem and its key, with whatever the core can tell about how one leads to the other."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.exact import ExactAnswer, answer_exactly
from quorum.core.expressions.arithmetic import round_to
from quorum.core.expressions.grammar import Dialect, read
from quorum.core.expressions.schoolwork import (
    fraction_of,
    is_decimal,
    is_operand,
    is_percent,
    linear,
    literal,
    places_of,
    value_of,
    written,
)
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    Relation,
    call,
    is_call,
    rewrite,
    units_in,
    unknowns,
    unsigned,
    walk,
    without_units,
)
from quorum.core.judging.compare import ComparisonStatus, compare
from quorum.core.judging.items import items_of, labelled
from quorum.core.judging.options import Form, Options
from quorum.core.judging.standards import PENNY, has_stated_figures, to_step
from quorum.core.prose.ambiguity import without_counted_parts, without_working
from quorum.core.prose.directions import ways_in_sentence
from quorum.core.prose.mentions import find_quantities, numbers_in
from quorum.core.prose.spans import try_read
from quorum.core.text.readable import readable
from quorum.core.units.vocabulary import CURRENCIES

_CLASSROOM = {
    r"how many times (?:does|will|can) (.+) (?:go|goes|fit) in(?:to)? (.+)": r"(\2) ÷ (\1)",
    r"what (?:number )?times (.+) (?:is|makes|equals|gives) (.+)": r"(\2) ÷ (\1)",
    r"(?:what is )?(.+) take away (.+)": r"\1 - (\2)",
}
"""Wordings of one operation, and the calculation that each asks for if both its groups are numbers."""
_BLANK = re.compile(r"_+|□|\?(?= *[-+×*÷/=])")
_FORMS: tuple[tuple[str, Form], ...] = (
    (r"\b(?:as|to|into) a mixed", "mixed_number"),
    (r"\b(?:as|to|into) (?:a )?decimal(?! place)|\bdecimal value", "decimal"),
    (
        r"\b(?:simplify|reduce\b(?!.* by\b)|reduced (?:form|fraction)|simplest|lowest terms)",
        "simplest_fraction",
    ),
    (r"\b(?:as|to|into) an? (?:\w+ )?fraction", "simplest_fraction"),
)
_LONGEST_QUESTION = 160
_IN_WORDS = {
    "lcm": "the lowest common multiple of {}",
    "gcd": "the highest common factor of {}",
    "factorint": "{} as a product of primes",
}


@dataclass(frozen=True)
class Task:
    problem: str
    key: str = ""
    """Empty when there is no confirmed answer."""
    kind: str = "other"
    """One of the exact tier's kinds, `rounding`, `story` for a solved word problem, or `other`."""
    tree: Node | None = None
    """The calculation, expression or equation that leads to the key."""
    computed: str = ""
    """The value as it was calculated, where the key is a rounding of it or has a remainder."""

    @cached_property
    def options(self) -> Options:
        letters = unknowns(self.tree) if self.tree else frozenset()
        return Options(problem=self.problem, variables=letters)

    @cached_property
    def answer(self) -> Node | None:
        """The key's tree, without a label such as `x =`. None for words."""
        reading = None if re.fullmatch(r"[A-Za-z]{3,}[A-Za-z ]*|[Nn]o", self.key) else self.read(self.key)
        return labelled(reading)[1] if reading else None

    @cached_property
    def dialect(self) -> Dialect:
        """How a pupil's words are read: with the letters of the problem and of the key."""
        letters = self.options.dialect.variables | (unknowns(self.answer) if self.answer else frozenset())
        return replace(self.options.dialect, variables=letters)

    @cached_property
    def size(self) -> Fraction | None:
        """The key's number in its own unit, if it is one number."""
        return value_of(without_units(self.answer)) if self.answer else None

    @cached_property
    def numbers(self) -> frozenset[Fraction]:
        """Those that the problem states."""
        return frozenset(numbers_in(self.problem))

    @cached_property
    def form(self) -> Form | None:
        if self.answer and unknowns(self.answer) and not isinstance(self.answer, Relation):
            wanted: Form = "factored" if re.search(r"\bfactor", self.problem, re.I) else "expanded"
        elif named := [form for words, form in _FORMS if re.search(words, self.problem, re.I)]:
            wanted = named[0]
        else:
            return None
        return wanted if self.in_form(self.key, wanted) == "equivalent" else None

    @cached_property
    def choices(self) -> dict[str, str]:
        """The options of a multiple-choice problem, by letter."""
        _, *parts = re.split(r"(?:^| )\(?([A-Ea-e])[).] ", self.problem)
        letters, texts = parts[::2], parts[1::2]
        found = {letter.upper(): text.strip(" ,;.?") for letter, text in zip(letters, texts, strict=True)}
        return found if {"A", "B"} <= found.keys() else {}

    @cached_property
    def is_money(self) -> bool:
        return isinstance(self.answer, Measure) and bool(self.answer.unit.currency)

    @cached_property
    def has_parts(self) -> bool:
        return bool(self.answer and len(items_of(self.answer)) > 1)

    @cached_property
    def question(self) -> str:
        """The problem as one short question."""
        *before, last = re.split(r"(?<=[.?!])\s+", " ".join(self.problem.split()))
        last = readable(last) if "\\" in last or re.search(r"\$\S[^$]*\S\$", last) else last
        is_short = len(last) < _LONGEST_QUESTION
        if re.fullmatch(r"(?i)(?:[^?]+, )?(?:what|how|which|is\b).*\?", last) and is_short:
            return last[0].upper() + last[1:]
        if self.tree and (question := self._about_its_tree(self.tree)):
            return question
        if is_short and self.kind not in ("other", "story") and not before:
            if re.fullmatch(r"[A-Z][a-z]+ [^?!]{1,80}", last):
                return f"What do you get when you {last[0].lower()}{last[1:].rstrip('.')}?"
            if re.fullmatch(r"[-\d][^?!]* as an? [a-z ]+\.?", last):
                return f"What is {last.rstrip('.')}?"
        return "What is your answer to the problem?"

    def _about_its_tree(self, tree: Node) -> str:
        """Nothing where the tree is the core's own way to the answer, as 80 × (1 + 15%) is."""
        if len(shown := written(tree)) >= _LONGEST_QUESTION:
            return ""
        if is_call(tree, "factorint") and not re.search(r"(?i)product|factori[sz]", self.problem):
            return ""  # "The prime factors of 84" may be meant as a list.
        if is_call(tree, *_IN_WORDS):
            *others, final = map(written, tree.args)
            numbers = f"{', '.join(others)} and {final}" if others else final
            return f"What is {_IN_WORDS[tree.head].format(numbers)}?"
        if self.kind == "equation" and not _BLANK.search(self.problem):
            return f"What is {min(unknowns(tree))} when {shown}?"
        is_as_set = not any(map(is_percent, walk(tree))) or set(numbers_in(shown)) <= self.numbers
        has_no_form = not self.form or (self.form == "simplest_fraction" and "/" not in self.key)
        if self.kind in ("arithmetic", "division") and is_as_set and has_no_form and not is_operand(tree):
            is_left_over = self.answer and is_call(self.answer, "remainder")
            return f"What is {shown}, with its remainder?" if is_left_over else f"What is {shown}?"
        return ""

    def in_form(self, text: str, form: Form) -> ComparisonStatus:
        """`equivalent` if an answer has the form, and `wrong_form` if it has not."""
        return compare(text, text, options=replace(self.options, form=form)).status

    def read(self, text: str) -> Node | None:
        """A key or an answer, without any working in brackets after it."""
        dialect = self.options.dialect
        reading = try_read(without_working(without_counted_parts(text, self.problem), dialect), dialect)
        return reading.tree if reading else None


@lru_cache(maxsize=512)
def read_task(problem: str, key: str = "", computed: str = "") -> Task:
    """With no key, the core's answer is the key if it has one.

    Raises `CoreError` for a problem that has no answer, and for a key that the core can prove wrong.
    """
    key = _bare_key(key)
    try:
        exact = exact_answer(problem)
    except CoreError:
        if not key:
            raise
        exact = None
    if exact is None:
        return Task(problem, key, computed=computed)
    own = _key_of(exact, problem)
    unending = own if re.search(r"\.\d{7}", own) else ""
    task = _with_tree(Task(problem, key or own, exact.kind, computed=unending), exact)
    if not key:
        return task
    core = replace(task, key=own)
    if compare(own, key, options=replace(task.options, computed=bool(unending))).status == "equivalent":
        is_rounded = core.answer and task.answer and value_of(core.answer) != value_of(task.answer)
        return replace(task, computed=own) if is_rounded else task
    if core.size is None or task.answer is None or unknowns(task.answer):
        return Task(problem, key)
    if _stands_for(task, core):
        return replace(task, computed=own)
    raise Undefined(f"The answer given is {key}, but the problem works out to {own}.")


@lru_cache(maxsize=512)
def exact_answer(problem: str) -> ExactAnswer | None:
    """Raises `CoreError` for a problem that has no answer."""
    return answer_exactly(problem) or answer_exactly(_restated(problem))


def _bare_key(key: str) -> str:
    """A key may be a sentence, such as "The answer is 12.". One with a direction stays whole."""
    if not re.search(r"\d", key) or ways_in_sentence(key) or try_read(key, Dialect()):
        return key
    read_as = compare(key, key).expected
    return read_as if read_as and try_read(read_as, Dialect()) else key


def _stands_for(task: Task, core: Task) -> bool:
    """Whether the key is a quotient and remainder, money to the penny, or an endless decimal rounded."""
    key, exact = task.answer, core.size or Fraction(0)
    if key and is_call(key, "remainder") and task.tree and is_call(task.tree, "/"):
        top, bottom = map(value_of, task.tree.args)
        return bool(top and bottom and list(map(value_of, key.args)) == [top // bottom, top % bottom])
    if not key or not task.size or (units_in(key) and units_in(key) != units_in(core.answer or key)):
        return False
    if core.is_money:
        return task.size == to_step(exact, PENNY)
    typed = unsigned(without_units(key))
    if not (is_decimal(typed) and has_stated_figures(typed)):
        return False
    is_endless = bool(core.computed) or places_of(exact) is None
    return is_endless and task.size == round_to(exact, typed.places or 0)


def _restated(problem: str) -> str:
    """Classroom wordings that the exact tier does not take."""
    text = problem.strip().rstrip("?.")
    if len(text) > _LONGEST_QUESTION:
        return ""
    for pattern, calculation in _CLASSROOM.items():
        if (match := re.fullmatch(pattern, text, re.I)) and all(map(_is_number, match.groups())):
            return match.expand(calculation)
    if "=" in text and len(_BLANK.findall(text)) == 1 and not re.search("[A-Za-z]", text):
        return "Solve " + _BLANK.sub("n", text)
    return ""


def _is_number(text: str) -> bool:
    """One number or price, and nothing else. With a unit, as in "add 10% to 80", the wording may mislead."""
    found = find_quantities(text)
    if [each.text for each in found] != [text]:
        return False
    return not found[0].quantity.unit.parts or text.lstrip("-")[0] in CURRENCIES


def _key_of(exact: ExactAnswer, problem: str) -> str:
    """The exact tier shows "7/8 = 0.875". The key is the form that the problem uses."""
    texts = []
    for answer in exact.answers:
        forms = [answer.text] if exact.kind == "inequality" else re.split(" [=≈] ", answer.text)
        decimal = " = " in answer.text and not re.search(r"\d/\d|frac", problem)
        texts.append(forms[-1] if decimal else forms[0])
    if len(texts) == 1:
        return texts[0]
    joiner = ", " if exact.kind == "system" else " or "
    return joiner.join(f"{answer.name} = {text}" for answer, text in zip(exact.answers, texts, strict=True))


def _with_tree(task: Task, exact: ExactAnswer) -> Task:
    tree = exact.recipe
    if tree is None or exact.kind == "property":
        return task
    if is_call(tree, "solve", "simplify", "expand", "factor"):
        tree = tree.args[0]
    if re.search(r"(?i)\bround|nearest", task.problem) and isinstance(tree, Number):
        return replace(task, kind="rounding", tree=tree)
    stated = tree.args[0] if is_call(tree, "/") else tree  # a conversion divides by the unit that is wanted
    if exact.kind == "conversion" and isinstance(stated, Measure) and not stated.unit.offset:
        amount = value_of(stated.value)
        with suppress(CoreError):
            if amount and (size := value_of(without_units(read(_key_of(exact, task.problem)).tree))):
                return replace(task, tree=call("convert", literal(amount), literal(size / amount)))
    if exact.kind == "simplify" and not unknowns(tree):
        return replace(task, kind="arithmetic", tree=tree)
    if exact.kind == "equation" and not linear(tree) and len(unknowns(tree)) > 1:
        return task
    return replace(task, tree=_in_key_units(tree, task))


def _in_key_units(tree: Node, task: Task) -> Node:
    """Plain numbers, if they give the key's number: 5 m + 30 cm becomes 5 + 0.3."""
    if all(unit.is_percent for unit in units_in(tree)) or task.size is None:
        return tree
    wanted = task.answer.unit if isinstance(task.answer, Measure) else None

    def plain(part: Node) -> Node:
        if not isinstance(part, Measure) or is_percent(part):
            return part
        size = value_of(part.value)
        if wanted and size and part.unit != wanted and part.unit.dimension == wanted.dimension:
            return literal(size * part.unit.factor / wanted.factor, as_fraction=bool(fraction_of(part.value)))
        return part.value

    return bare if value_of(bare := rewrite(tree, plain)) == task.size else tree
