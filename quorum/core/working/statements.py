"""Hand one run of mathematics to its question: as a chain, alternatives, an inequality or an expression."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from quorum.core.bounds.errors import CoreError, Unreadable
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    contains,
    equation,
    is_call,
    substitute,
    unknowns,
)
from quorum.core.judging.intervals import is_region
from quorum.core.judging.items import items_of
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.statements import judge
from quorum.core.prose.precision import split_precision
from quorum.core.steps.checking import has_antiderivative
from quorum.core.text.notation import normalise
from quorum.core.working.calculus import Function
from quorum.core.working.chains import follow_chain
from quorum.core.working.conditions import take_equation, take_region
from quorum.core.working.gaps import statements_in
from quorum.core.working.inequalities import is_answer, is_order
from quorum.core.working.known import fit, letters_of, subject_of
from quorum.core.working.notation import Notation, split_outside_brackets
from quorum.core.working.pieces import RELATION, Maths
from quorum.core.working.question import Chain, Question
from quorum.core.working.slips import slip_in_expression
from quorum.core.working.step import Cue, Step
from quorum.core.working.values import is_result

_CARRIES_ON = re.compile(r"\s*(=|≈|\\approx)")
_JOINER = re.compile(r"(,?\s*‹?\s*\b(?:or|and)\b\s*›?|,(?!\d{3}(?!\d))|(?<=\S)\s{3,}(?=[^=\s]+ ?=))")
_ANSWER = re.compile(r"(?:answer|ans) ?(?==)", re.IGNORECASE)
_MOST_PARTS = 12


@dataclass
class Statement:
    """One run of mathematics on one line."""

    question: Question
    notation: Notation
    line: int
    cue: Cue

    def read(self, text: str) -> Node:
        return self.notation.read(text, self.question.letters)

    def likeliest(self, maths: Maths) -> str:
        """Of the ways to take a margin note, the first that makes the line right."""
        return next(filter(self._is_right, maths.readings if len(maths.readings) > 1 else ()), maths.text)

    def _is_right(self, text: str) -> bool:
        with suppress(CoreError):
            return self._follows(text)
        return False

    def _follows(self, text: str) -> bool:
        question = self.question
        tree = self.read(_CARRIES_ON.sub("", text, 1) if _CARRIES_ON.match(text) else text)
        if _CARRIES_ON.match(text) and question.chain:
            tree = equation(question.chain.last, tree)
        tree = question.resolve(tree)
        if not isinstance(tree, Relation) or judge(tree, question.options, []).holds:
            return isinstance(tree, Relation)
        equations = [each.relation for each in question.known.about(unknowns(tree))]
        return tree.signs == ("=",) and bool(equations) and fit([tree], equations, question.options).holds

    def take(self, text: str) -> None:
        """Raises Unreadable before it has judged anything."""
        if self.cue.is_assumed and self.question.task == "solve":
            text = split_precision(text)[0].rstrip(", ")  # "to 2 d.p." is about the answer.
        if self.question.posed and (answer := _ANSWER.match(text)):
            text, self.question.chain = text[answer.end() :], self.question.posed
        sign = _CARRIES_ON.match(text)
        text = text[sign.end() :] if sign else text
        texts = split_outside_brackets(normalise(text) if "\\" in text else text, _JOINER)
        if len(texts) > 2 * _MOST_PARTS:
            raise Unreadable("It lists too many things.")
        apart = [each for run in texts[::2] for each in statements_in(run, self.read, self._is_right)]
        parts = [self.read(each) for each in apart if each.strip()]
        joiners = {"or" if "or" in each else "and" if "and" in each else "," for each in texts[1::2]}
        joiners = joiners or {","}
        if not parts:
            raise Unreadable("There is nothing to read.")
        if sign:
            self._carry_on("=" if sign[1] == "=" else "≈", parts)
        elif RELATION.search(text) or "∈" in normalise(text):
            self._parts(parts, joiners)
        else:
            self._expression(parts)

    def _carry_on(self, sign: str, parts: list[Node]) -> None:
        question, chain, first = self.question, self.question.chain, parts[0]
        rest = (first.signs, first.args) if isinstance(first, Relation) else ((), (first,))
        chain = chain and self._carried_on(chain, rest[1][0])
        if chain is None:
            question.new_step(self.line, self.cue).doubt("I could not read what this is said to equal.")
            question.chain = Chain(rest[1][-1], rest[1][-1])
            if isinstance(first, Relation):
                follow_chain(question, first, self.line, self.cue, None)
        elif isinstance(chain.head, Name) and (len(parts) > 1 or contains(call("-", chain.last, first), "±")):
            self._parts([Relation((sign, *rest[0]), (chain.head, *rest[1])), *parts[1:]], {"or"})
        else:
            follow_chain(
                question, Relation((sign, *rest[0]), (chain.last, *rest[1])), self.line, self.cue, chain
            )
            if len(parts) > 1:
                self._in_turn(parts[1:])

    def _carried_on(self, chain: Chain, side: Node) -> Chain:
        """The chain that a line beginning with = belongs to. Side calculations and givens may lie between."""
        question, posed, earlier = self.question, self.question.posed, self.question.earlier
        if posed and unknowns(side) and not unknowns(chain.head) and unknowns(posed.head):
            return posed
        is_given = len(chain.steps) == 1 and isinstance(chain.head, Name) and not chain.steps[0].is_false
        if not earlier or not (is_given or question.defines(chain.head)):
            return chain
        with suppress(CoreError):
            if judge(question.resolve(equation(chain.last, side)), question.options, []).holds:
                return chain
        is_aside = is_result(chain.last) or earlier.is_antiderivative or has_antiderivative(earlier.last)
        return earlier if is_aside and unknowns(earlier.last) else chain

    def _parts(self, parts: list[Node], joiners: set[str]) -> None:
        parts = [self._as_root(each) for each in parts]
        first, is_list = parts[0], not any(isinstance(each, Relation) for each in parts[1:])
        if isinstance(first, Relation) and _may_head_a_list(first.args[0]) and first.signs[0] in "=≈":
            head, signs = first.args[0], first.signs[:1]
            parts = [each if isinstance(each, Relation) else Relation(signs, (head, each)) for each in parts]
        relations = [each for each in parts if isinstance(each, Relation)]
        is_one_letter = len(parts) == len(relations) > 1 and len(letters_of(parts)) == 1
        is_one_letter = is_one_letter and all(map(unknowns, parts))
        is_list = is_list or "or" in joiners or all(map(is_answer, parts))
        is_joined = joiners != {","} or all(map(is_answer, parts))
        if is_one_letter and all(map(is_order, parts)) and is_joined and len(joiners) == 1:
            whole = call({",": "list"}.get(min(joiners), min(joiners)), *parts)
            self._judged(lambda step: take_region(self.question, whole, step))
        elif is_one_letter and is_list and _are_equations(relations):
            self._alternatives(relations)
        else:
            self._in_turn(parts)

    def _as_root(self, part: Node) -> Node:
        """x₁ and x₂ are values of x, if the question is about x and not about them."""
        head = part.args[0] if isinstance(part, Relation) else part
        if not (isinstance(head, Name) and re.fullmatch(r"\w_(?:\d|1,2)", head.name)):
            return part
        letters = letters_of(self.question.relations)
        is_root = head.name not in letters and any(
            unknowns(each) == {head.name[0]} and not subject_of(each) for each in self.question.relations
        )
        return substitute(part, {head.name: Name(head.name[0])}) if is_root else part

    def _in_turn(self, parts: list[Node]) -> None:
        for at, part in enumerate(parts):
            # In "when x = 2, y = 7", the second is a consequence.
            is_consequence = at > 0 and self.cue.is_supposed
            statement = replace(self, cue=replace(self.cue, is_assumed=False)) if is_consequence else self
            statement._one(part)

    def _one(self, part: Node) -> None:
        question = self.question
        if not isinstance(part, Relation):
            question.new_step(self.line, self.cue).doubt("I cannot tell what this claims.")
        elif unknowns(part) and (is_order(part) or part.signs == ("≠",)):
            self._judged(lambda step: take_region(question, part, step))
        elif part.signs == ("=",) and all(is_call(side, "()") for side in part.args) and _is_point(part):
            self._in_turn(list(map(equation, *(side.args for side in part.args if is_call(side, "()")))))
        elif contains(part, "±", "∓") and unknowns(part.args[0]) and _are_equations([part]):
            for sign, side in zip(part.signs, part.args[1:], strict=True):
                choices = items_of(Relation((sign,), (part.args[0], side)))
                self._alternatives([each for each in choices if isinstance(each, Relation)])
            question.chain = Chain(part.args[0], part.args[-1])
        else:
            before = question.chain
            if before and (
                len(before.steps) > 1
                or before is question.posed
                or len(unknowns(before.last)) > 1
                or has_antiderivative(before.last)
            ):
                question.earlier = before
            if not question.steps and not isinstance(part.args[0], Name):
                for name, side in (("lhs", part.args[0]), ("rhs", part.args[-1])):
                    question.define(name, Function((), question.resolve(side)), Step(self.line, self.cue))
            follow_chain(question, part, self.line, self.cue, None)

    def _alternatives(self, chains: list[Relation]) -> None:
        question = self.question
        firsts = [Relation(each.signs[:1], tuple(map(question.resolve, each.args[:2]))) for each in chains]
        firsts = [item for each in firsts for item in items_of(each) if isinstance(item, Relation)]
        self._judged(lambda step: take_equation(question, firsts, step))
        step = question.steps[-1]
        step.alternatives = firsts
        if step.is_decided and all(map(is_answer, firsts)) and isinstance(head := firsts[-1].args[0], Name):
            question.known.results[head.name] = firsts[-1]
        for each in chains:
            if len(each.args) > 2:
                follow_chain(question, Relation(each.signs[1:], each.args[1:]), self.line, self.cue, None)
        question.chain = None

    def _judged(self, action: Callable[[Step], None]) -> None:
        step = self.question.new_step(self.line, self.cue)
        self.question.chain = None
        try:
            action(step)
        except CoreError as error:
            step.doubt(str(error))

    def _expression(self, parts: list[Node]) -> None:
        """The expression that a question poses, or the next line of simplifying it, or an answer."""
        question, tree = self.question, parts[0]
        chain = question.posed if question.posed and unknowns(tree) else question.chain
        if question.asked and self.cue.is_conclusion and not (chain and chain.wrong_line):
            chain = Chain(question.asked, question.asked)
        solved = letters_of(each.relation for each in question.known.premises if not each.subject)
        if len(parts) == 1 and question.inequality and (is_region(tree) or is_call(tree, "()", "[]")):
            self._judged(lambda step: take_region(question, tree, step))
        elif is_call(tree, "()") and len(tree.args) == len(solved) and not unknowns(tree):
            hedged = replace(self, cue=replace(self.cue, is_rejected=True))
            hedged._in_turn(list(map(equation, map(Name, sorted(solved)), tree.args)))
        elif len(solved) == 1 and not letters_of(parts) and not self.cue.is_assumed:
            values = [each for part in parts for each in items_of(part)]
            hedged = replace(self, cue=replace(self.cue, is_hedged=True))
            hedged._alternatives([equation(Name(min(solved)), each) for each in values])
            if not question.steps[-1].is_decided:
                question.steps[-1].doubt("I cannot tell where this value comes from.")
        elif len(parts) > 1:
            raise Unreadable("I cannot tell what this list claims.")
        elif chain is None or self.cue.is_assumed:
            self._pose(tree)
        else:
            # With no sign before it, it may as well be a side calculation, or the start of something else.
            is_sure = self.cue.is_answer or self._is_next_step(chain, tree)
            cue = replace(self.cue, is_rejected=self.cue.is_rejected or not is_sure)
            is_unlike = unknowns(tree) != unknowns(chain.last) or is_result(chain.last)
            follow_chain(question, equation(chain.last, tree), self.line, cue, chain)
            step = question.steps[-1]
            step.bare = None if self.cue.is_answer or self.cue.is_conclusion else tree
            if not step.is_decided:
                step.doubt("I cannot tell whether it is meant to equal the line above.")
                question.chain = Chain(tree, tree, [step])
                if is_unlike:
                    step.outcome = None

    def _is_next_step(self, chain: Chain, tree: Node) -> bool:
        """Whether a bare expression is surely meant as the next line of what the question asks for."""
        is_alike = bool(unknowns(tree)) and unknowns(tree) == unknowns(chain.last)
        if not (is_alike and self.question.task and chain is self.question.posed and chain.steps):
            return False
        last = chain.steps[-1]
        return last.is_decided or last.cue.is_assumed or slip_in_expression(chain.last, tree) is not None

    def repeated(self, text: str) -> Step | None:
        """The step that says so, if a value is the one that the question has just reached."""
        question, chain, value = self.question, self.question.chain, self.read(text)
        if not chain or unknowns(value) or unknowns(chain.last) or isinstance(value, Relation):
            return None
        if not judge(equation(chain.last, value), question.options, []).holds:
            return None
        step = Step(self.line, self.cue, Outcome(True, "exact", "It repeats the result above."))
        if chain.wrong_line:
            step.carry(chain.wrong_line)
        return step

    def _pose(self, tree: Node) -> None:
        question, step = self.question, self.question.new_step(self.line, self.cue)
        question.posed = question.chain = posed_chain(question, tree)
        question.chain.steps.append(step)
        if (self.cue.is_assumed or len(question.steps) == 1) and not unknowns(tree) and not is_result(tree):
            question.asked, step.is_used = tree, True
        if question.task == "differentiate" and len(letters := unknowns(tree)) == 1:
            question.define("f", Function(tuple(letters), tree), step)
            question.known.add(equation(Name("y"), tree), step)


def posed_chain(question: Question, tree: Node) -> Chain:
    """What an instruction asks to be worked out."""
    letters = unknowns(tree)
    head = {"differentiate": "diff", "integrate": "integrate"}.get(question.task)
    if head and letters and (len(letters) == 1 or "x" in letters) and not contains(tree, "diff", "integrate"):
        tree = call(head, tree, Name("x" if "x" in letters else min(letters)))
    return Chain(tree, tree)


def _may_head_a_list(side: Node) -> bool:
    """As in `x = 1, 2` and `2x = 60°, 300°`."""
    return isinstance(side, Name) or len(unknowns(side)) == 1


def _are_equations(relations: list[Relation]) -> bool:
    return all(sign in "=≈" for each in relations for sign in each.signs)


def _is_point(relation: Relation) -> bool:
    letters, values = (side.args for side in relation.args if is_call(side, "()"))
    return len(letters) == len(values) and all(isinstance(each, Name) for each in letters)
