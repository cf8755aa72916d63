"""Judge one link of a chain. It works out a value, simplifies, or is an equation."""

from contextlib import suppress
from dataclasses import replace

from quorum.core.algebra.calculus import has_calculus
from quorum.core.algebra.sampling import sample
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    COLLECTIONS,
    Name,
    Node,
    Relation,
    contains,
    equation,
    is_call,
    names,
    number,
    substitute,
    unknowns,
)
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.statements import judge
from quorum.core.judging.structures import prepared
from quorum.core.steps.checking import has_antiderivative
from quorum.core.working.calculus import Function, as_shown, definitions_in
from quorum.core.working.conditions import judge_order, take_equation
from quorum.core.working.customs import judge_discriminant
from quorum.core.working.equations import NOT_FROM_ABOVE
from quorum.core.working.expressions import same_antiderivative, same_expression
from quorum.core.working.habits import readings_of
from quorum.core.working.known import fit, is_consistent, letters_of, subject_of
from quorum.core.working.question import Chain, Question
from quorum.core.working.results import define_complex, define_function, integral_for, repeats_error
from quorum.core.working.slips import looks_multiplied_out, right_expression, slip_in_expression
from quorum.core.working.step import FOLLOWS, Step
from quorum.core.working.substitution import puts_values_into
from quorum.core.working.values import is_result, judge_values, numbers_in


class Link:
    """The first link of `rest`, with the question's functions put into its sides."""

    def __init__(self, question: Question, chain: Chain, rest: Relation, step: Step) -> None:
        self.question, self.chain, self.rest, self.step = question, chain, rest, step
        self.options, self.sign = question.options, rest.signs[0]
        self.left, self.right = map(question.resolve, rest.args[:2])
        self.link = Relation((self.sign,), (self.left, self.right))
        self.uses_definitions = any(map(question.defines, rest.args[:2]))

    def judge_first(self, previous: Chain | None) -> None:
        left, right, step = self.left, self.right, self.step
        question, (head, body) = self.question, self.rest.args[:2]
        if repeats_error(question, previous, head, right, step) or judge_discriminant(
            question, self.link, step
        ):
            return
        if found := integral_for(question, head, right):
            self._integrates(*found)
        if self.sign == "=" and (
            define_function(question, head, body, step) or define_complex(question, head, body, step)
        ):
            return
        is_subject = isinstance(left, Name) and bool(unknowns(left) - unknowns(right))
        if found:
            question.known.add(self.link, step)
        elif is_subject and has_antiderivative(right):
            question.define(pretty(left), Function((), right), step)
            self.chain.is_antiderivative = True
        elif self._is_settled_directly() or (previous and self._mangles(previous)):
            return
        elif (same := None if is_subject else same_expression(left, right, self.options)) and same.holds:
            step.outcome = same
        elif same and self._is_to_be_identity():
            is_plain = has_calculus(left) or not step.cue.is_hedged
            self._unequal(same, is_claimed_alone=is_plain and not self.uses_definitions)
        elif self.sign == "≈" and unknowns(right):
            step.doubt("Whether that is a good approximation depends on the values.")
        elif contains(self.link, *COLLECTIONS) or "…" in names(self.link):
            step.doubt("I cannot follow that line.")
        else:
            sets_function = self.uses_definitions and not any(
                is_call(each, "+", "-", "*") and contains(each, "rate") for each in (head, body)
            )
            is_condition = sets_function or (previous is not None and previous.last == head)
            take_equation(self.question, [self.link], step, is_condition=is_condition)
            step.is_condition = is_condition and body == number(0)
            step.is_simplified = not is_subject and unknowns(left) == unknowns(right)
            if is_subject and unknowns(right) and step.outcome is None:
                self.question.forget_derivatives()

    def _mangles(self, previous: Chain) -> bool:
        """Judge a new formula for the letter above as false, if it is the old one badly rewritten."""
        old, step = self.question.resolve(previous.last), self.step
        is_alike = (
            previous.head == self.left and bool(unknowns(old)) and unknowns(old) == unknowns(self.right)
        )
        if not (subject_of(self.link) and is_alike and step.cue.is_claimed):
            return False
        same = same_expression(old, self.right, self.options)
        if same.holds is not False or not (
            looks_multiplied_out(old, self.right) or slip_in_expression(old, self.right)
        ):
            return False
        self.question.use(unknowns(old))
        sizes = numbers_in(old, right_expression(old, self.right) or old)
        is_from_old = numbers_in(self.right) <= sizes
        if not (is_from_old or self.question.task or slip_in_expression(old, self.right)):
            step.doubt("It differs from the formula above, and may be another one.")
            return True
        self.left, step.outcome = old, same
        self._confirm_fault(needs_context=True)
        return True

    def _integrates(self, integral: Node, given: Step) -> None:
        """The link gives a function whose derivative was `given`."""
        outcome = same_antiderivative(integral, self.right, {})
        if outcome.holds is not None:
            self.left, self.step.outcome, given.is_used = integral, outcome, True
            self._confirm_fault(needs_context=True)

    def judge_later(self, *, starts_line: bool) -> None:
        if self._is_settled_directly():
            return
        same = same_expression(self.left, self.right, self.options)
        if same.holds:
            self.step.outcome = same
        else:
            is_alone = (starts_line or has_calculus(self.left)) and not self.uses_definitions
            self._unequal(same, is_claimed_alone=is_alone)

    def _is_settled_directly(self) -> bool:
        """Judge it if it is an inequality, an integration or a calculation."""
        self.chain.is_antiderivative = self.chain.is_antiderivative or has_antiderivative(self.link)
        if self.sign not in "=≈":
            judge_order(self.question, self.link, self.step)
        elif self.chain.is_antiderivative:
            definitions = definitions_in(self.question.relations)
            self.step.outcome = same_antiderivative(self.left, self.right, definitions)
            self.question.use(unknowns(self.link))
            self._confirm_fault(needs_context=bool(unknowns(self.link) & definitions.keys()))
        elif not unknowns(self.link):
            if self.chain.steps or not self._is_a_share():
                self._values()
        else:
            return False
        return True

    def _is_a_share(self) -> bool:
        """Judge it if it is shorthand such as `10% = 6`."""
        question = self.question
        is_likely = question.has_shorthand or bool(question.stated) or not question.is_plain
        if question.shares.take(self.link, self.step, self.options, question.stated, is_likely=is_likely):
            return True
        question.shares.reached |= numbers_in(self.right)
        return False

    def _is_to_be_identity(self) -> bool:
        """Whether a first link works something out, and is not an equation to solve."""
        question = self.question
        if not unknowns(self.right) and unknowns(prepared(self.left)):
            return False
        if self.uses_definitions:
            body = self.rest.args[1]
            return question.task != "solve" and not (
                question.defines(body) and contains(body, "apply", "rate")
            )
        return has_calculus(self.link) or (question.task == "simplify" and not question.is_solving)

    def _unequal(self, same: Outcome, *, is_claimed_alone: bool) -> None:
        """Sides that are not equal for all values may be equal for the values that the page has.

        `is_claimed_alone`: the link is a fault whatever the words beside it say.
        """
        question, step, known = self.question, self.step, self.question.known
        worked = equation(prepared(self.left), prepared(self.right))
        if self._holds_here(worked):
            return
        vanished = unknowns(worked.args[0]) - unknowns(worked.args[1])
        if vanished and self._is_free_of(worked.args[0], vanished):
            vanished = frozenset()
        is_simplifying = question.task == "simplify" or has_calculus(self.left)
        if vanished and not is_simplifying and puts_values_into(worked, worked, known, is_link=True):
            question.use(vanished)
            step.is_substitution = True
            known.add(worked, step)
        elif vanished and not unknowns(self.right) and known.about(vanished):
            take_equation(question, [worked], step)
            step.is_condition = is_call(self.chain.head, "rate", "apply") and self.right == number(0)
            if not (step.outcome or step.is_condition):
                step.doubt(NOT_FROM_ABOVE)
        elif same.holds is None:
            step.outcome = same
        elif (
            unknowns(worked.args[1]) - unknowns(self.left)
            or (vanished and not is_simplifying)
            or self.sign != "="
        ):
            step.doubt(NOT_FROM_ABOVE)
        elif len(unknowns(self.link)) > 1 and not (
            question.is_plain or question.task or self.uses_definitions
        ):
            step.doubt(f"{same.explanation} It may rest on something above that I did not follow.")
        else:
            step.outcome = same
            self._confirm_fault(needs_context=not is_claimed_alone)

    def _is_free_of(self, node: Node, letters: frozenset[str]) -> bool:
        """Whether the letters cancel out."""
        fixed = substitute(node, dict.fromkeys(letters, number(2)))
        return bool(same_expression(node, fixed, self.options).holds)

    def _holds_here(self, worked: Relation) -> bool:
        known, letters = self.question.known, unknowns(worked)
        premises = [each.relation for each in known.about(letters)]
        for equations, wrong_line in [(premises, None), *known.other_tracks(letters)]:
            with suppress(CoreError):
                if equations and fit([worked], equations, self.options).holds:
                    self.step.outcome = FOLLOWS
                    self.question.use(letters)
                    if wrong_line:
                        self.step.carry(wrong_line)
                    return True
        return False

    def _values(self) -> None:
        question, step = self.question, self.step
        sides = (self.left, self.right, *(self.rest.args[2:] if not letters_of(self.rest.args[2:]) else ()))
        rest = Relation(self.rest.signs[: len(sides) - 1], sides)
        if len(sides) == 2 and step.cue.runs_on and not (question.task and self.chain is question.posed):
            rest = Relation((self.sign, "="), (*sides, self.right))  # The next line may run on from it.
        step.outcome = judge_values(rest, self.options, is_named=bool(unknowns(self.chain.head)))
        if not step.is_false:
            return
        equations = [each.relation for each in question.known.premises if not each.subject and each.is_firm]
        if is_result(self.left) and not self.chain.steps and equations and not is_consistent(equations):
            step.outcome = Outcome(True, "exact", "The lines above have no solution, so they lead to this.")
            question.use(letters_of(equations))
        elif any(each.gained for each in question.equations.roots.values()):
            step.doubt(f"{step.outcome.explanation} It may be the test of a root that is to be rejected.")
        else:
            self._confirm_fault(needs_context=self.uses_definitions)

    def _confirm_fault(self, *, needs_context: bool) -> None:
        """Put a false link right, unless its words or a return to an earlier line excuse it."""
        step, right = self.step, self.right
        if not (step.outcome and step.is_false):
            return
        if step.cue.is_rejected or step.cue.is_qualified or (needs_context and not step.cue.is_claimed):
            step.doubt(f"{step.outcome.explanation} The words beside it may account for that.")
        elif (
            self.uses_definitions
            and has_calculus(self.left)
            and any(each.is_false for each in self.question.steps[:-1])
        ):
            step.doubt(f"{step.outcome.explanation} That may follow from the error above.")
        elif self._recovers():
            step.outcome, self.chain.wrong_line = FOLLOWS, None
        elif left := self._left_as_meant():
            step.slip = slip_in_expression(left, right)
            if unknowns(self.link) and (better := right_expression(left, right)):
                head = self.rest.args[0]
                subject = pretty(as_shown(head) if is_call(head, "apply", "rate") else left)
                step.outcome = replace(step.outcome, correction=f"{subject} = {pretty(better)}")

    def _left_as_meant(self) -> Node | None:
        """Of several readings, the one that equals the start of the chain. None if that settles nothing."""
        readings, start = readings_of(self.left), self.question.resolve(self.chain.head)
        if len(readings) == 1 or not unknowns(self.link):
            return self.left
        if len(readings_of(start)) > 1 or unknowns(start) != unknowns(self.left):
            return None
        meant = [each for each in readings if sample(prepared(start), prepared(each), unknowns(start)).same]
        return meant[0] if len(meant) == 1 else None

    def _recovers(self) -> bool:
        """Whether it goes back to what the question began with, after a slip or a side calculation."""
        chain, posed = self.chain, self.question.posed
        starts = [chain.head] if chain.wrong_line else []
        starts += [posed.head] if posed and posed is not chain and chain.steps else []
        for start in starts:
            with suppress(CoreError):
                if judge(equation(self.question.resolve(start), self.right), self.options, []).holds:
                    return True
        return False
