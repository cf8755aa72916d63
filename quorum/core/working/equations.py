"""Decide what an equation is to the lines above it: a consequence, a slip, or something newly given."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Relation,
    call,
    contains,
    equation,
    joined,
    number,
    unknowns,
)
from quorum.core.judging.options import Options
from quorum.core.judging.relations import match_equations
from quorum.core.working.calculus import constants_in
from quorum.core.working.faults import Fault, wrongly_rearranged
from quorum.core.working.independent import (
    are_complex_roots,
    formula_used,
    is_superseded,
    is_wrongly_rearranged,
    may_replace,
    miscopied_value,
    unused_value,
    value_of_another_letter,
)
from quorum.core.working.known import (
    Fit,
    Known,
    Premise,
    fit,
    gives_number,
    letters_of,
    subject_of,
)
from quorum.core.working.roots import Roots
from quorum.core.working.rounded import follows_as_rounded, follows_wholly
from quorum.core.working.slips import slip_in_equation
from quorum.core.working.step import FOLLOWS, Step
from quorum.core.working.values import differs_by_a_conversion, is_result

NOT_FROM_ABOVE = "I cannot tell whether it follows from the lines above, or is newly given."


class Equations:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.known = Known()
        self.recent: Premise | None = None
        """The equation before this one, whatever became of it."""
        self.choices: list[Premise] = []
        """The latest alternatives, for as long as only values come after them."""
        self.last_subject: str | None = None
        self.case: Relation | None = None
        """The root that this line is about, as x = 1 is in `when x = 1, y = 2`."""
        self.is_within_case = False
        """The case is supposed, and this equation is said to hold in it."""
        self.roots: dict[tuple[str, tuple[Relation, ...]], Roots] = {}
        self.suspects: list[Step] = []
        """Second equations of a system, which are slips after all if the system is never solved."""
        self.is_rearranging = False
        self.in_degrees = False
        self.conditions: list[Node] = []

    def take(self, alternatives: Sequence[Relation], step: Step, *, is_condition: bool = False) -> None:
        """One of the `alternatives` is said to hold. `is_condition`: it sets a known expression a value."""
        letters, line = letters_of(alternatives), alternatives[0]
        premises = self.known.about(letters)
        is_supposed = self.recent is not None and self.recent.step.cue.is_supposed
        self.is_within_case = is_supposed and not gives_number(line)
        try:
            if any(each.relation == line for each in premises) and not gives_number(line):
                step.is_used = step.is_repeat = True
                self._use([each for each in premises if each.relation == line])
            elif not premises and not self.known.wrong:
                self._give(alternatives, step)
            elif not self._follows(alternatives, premises, step):
                self._does_not_follow(alternatives, premises, step, is_condition)
        finally:
            self.recent = Premise(line, step) if len(alternatives) == 1 else None
            if not (self.recent and gives_number(line)):
                self.choices = [] if self.recent else [Premise(each, step) for each in alternatives]
            self.last_subject = subject_of(line)

    def has_cases(self, node: Node) -> bool:
        """Whether a letter in it has been solved for, and may have more than one value."""
        solved = (each for each in self.roots.values() if each.name in unknowns(node))
        return any(len(each.true) > 1 or not each.is_complete for each in solved)

    def _give(self, alternatives: Sequence[Relation], step: Step) -> None:
        if len(alternatives) == 1:
            self.known.add(equation(*alternatives[0].args), step)
        else:
            step.doubt("Nothing above says where these values come from.")

    def _use(self, premises: Sequence[Premise]) -> None:
        for each in premises:
            each.step.is_used = each.is_firm = True

    def _equations(self, premises: Sequence[Premise], letters: frozenset[str]) -> list[Relation]:
        case = [self.case] if self.case and (self.is_within_case or not unknowns(self.case) & letters) else []
        return [*(each.relation for each in premises), *case]

    def _follows(self, alternatives: Sequence[Relation], premises: list[Premise], step: Step) -> bool:
        letters = letters_of(alternatives)
        equations = self._equations(premises, letters)
        found = fit(alternatives, equations, self.options)
        roots = self._roots(letters, equations, found)
        strangers = roots.unexplained(alternatives) if roots else []
        holds_here = roots.admits(alternatives, keeps_all=found.kind == "all") if roots else found.holds
        if holds_here and roots:
            if found.kind == "some" and roots.is_other_polynomial(alternatives):
                return self._follows_the_working(alternatives, step, is_partly_right=True)
            if (
                self.recent
                and self.recent.step.is_decided
                and roots.departs(self.recent.relation, alternatives)
            ):
                step.doubt("It keeps the question's roots, but is not the line above rewritten.")
                return True
            if reason := roots.reason_to_doubt(alternatives, strangers):
                step.doubt(reason)
                return True
        if holds_here:
            step.outcome = replace(FOLLOWS, explanation=FOLLOWS.explanation + found.habit.note)
            if step.cue.is_claimed:
                self._use(premises)
            for each in premises:
                each.step.is_used = True
            if roots:
                roots.record(alternatives, step)
                self.suspects = [each for each in self.suspects if all(p.step is not each for p in premises)]
            if found.kind == "some" and len(alternatives) == 1 and gives_number(alternatives[0]):
                self.case = alternatives[0]
            return True
        if not found.holds and are_complex_roots(alternatives, equations):
            step.outcome = FOLLOWS
            self._use(premises)
            return True
        return self._follows_the_working(alternatives, step, is_partly_right=found.holds)

    def _roots(self, letters: frozenset[str], equations: list[Relation], found: Fit) -> Roots | None:
        if len(letters) != 1 or found.kind == "open":
            return None
        if found.kind == "empty" and (letters_of(equations) != letters or len(equations) > 1):
            return None
        (name,) = letters
        key = name, tuple(map(found.habit, equations))
        if key not in self.roots or self.roots[key].habit != found.habit:
            self.roots[key] = Roots(name, equations, found, self.options)
        roots = self.roots[key]
        return roots if found.kind != "empty" or roots.may_gain else None

    def _follows_the_working(
        self, alternatives: Sequence[Relation], step: Step, *, is_partly_right: bool
    ) -> bool:
        """Whether it follows from a line that was wrong, rounded or in doubt."""
        letters, recent = letters_of(alternatives), self.recent
        for equations, wrong_line in self.known.other_tracks(letters):
            if (wrong_line or not (is_partly_right or self.case)) and follows_wholly(
                alternatives, equations, self.options
            ):
                step.outcome = FOLLOWS
                if wrong_line:
                    step.carry(wrong_line)
                return True
        if recent and len(alternatives) == 1 and unknowns(recent.relation) == letters and not is_partly_right:
            with suppress(CoreError):
                if match_equations(recent.relation, equation(*alternatives[0].args)).holds:
                    step.outcome, recent.step.is_used = FOLLOWS, True
                    if wrong_line := recent.step.line if recent.step.is_false else recent.step.carried_from:
                        step.carry(wrong_line)
                    return True
        if is_partly_right:
            return False
        equations = self._equations(self.known.about(letters), letters)
        return any(
            follows_as_rounded(alternatives, above, equations, step, self.options)
            for above in ([recent] if recent else [], self.choices)
        )

    def _does_not_follow(
        self, alternatives: Sequence[Relation], premises: list[Premise], step: Step, is_condition: bool
    ) -> None:
        letters, line = letters_of(alternatives), equation(*alternatives[0].args)
        firm = [each for each in premises if each.is_firm]
        found = fit(alternatives, self._equations(firm, letters), self.options, in_degrees=self.in_degrees)
        is_contradicted = found.kind != "open" and (found.kind != "empty" or len(letters) == 1)
        if is_contradicted and step.cue.is_claimed and not self._begins_anew(line, firm, step, is_condition):
            self._contradicts(alternatives, firm, found, step)
        elif len(alternatives) > 1 or step.cue.is_rejected:
            step.doubt(NOT_FROM_ABOVE)
        elif not is_contradicted and self._rearranges_wrongly(line, firm, step):
            return
        elif is_contradicted or fit([line], self._equations(premises, letters), self.options).kind != "open":
            is_new_value = step.cue.is_assumed or any(
                each.is_value and each.subject in letters for each in firm
            )
            was_supposed = step.cue.is_supposed and any(
                each.is_value and each.step.cue.is_supposed for each in firm
            )
            if is_contradicted and is_new_value and letters <= self.known.results.keys() and not was_supposed:
                step.doubt("It is not the value that the lines above found.")
            elif is_contradicted and not was_supposed and (unused := unused_value(line, firm)):
                step.doubt(f"It is not the value on line {unused.step.line}, which has not been used yet.")
            elif not (is_new_value or step.cue.is_claimed or subject_of(line)):
                step.doubt(
                    "It does not follow from the lines above. The words beside it may account for that."
                )
            self.known.replace(line, step, is_new_question=not is_new_value)
        else:
            self._is_independent(line, premises, step, is_condition)

    def _begins_anew(self, line: Relation, firm: list[Premise], step: Step, is_condition: bool) -> bool:
        """Whether a line that contradicts those above is the next question, or a letter's next value."""
        subject, results = subject_of(line), self.known.results
        given = next(
            (each.relation.args[1] for each in firm if each.is_value and each.subject == subject), None
        )
        if any(each.is_value and each.relation.args[0] == line.args[0] for each in firm) and not subject:
            return True  # as in a program: A = A + B
        if given is not None:
            new = line.args[1]
            is_converted = isinstance(given, Measure) and isinstance(new, Measure) and given.unit != new.unit
            return not (is_converted and differs_by_a_conversion(evaluate(given), evaluate(new)))
        if subject in results and is_result(line.args[1]):
            if not (step.cue.is_conclusion or self.case) and may_replace(
                results[subject].args[1], line.args[1]
            ):
                return self.recent is None or self.recent.is_value
            is_next_step = self.recent is not None and unknowns(self.recent.relation) == {subject}
            return not (self.case or is_next_step or subject == self.last_subject)
        recent = self.recent
        is_in_a_case = recent and not recent.subject and recent.step.is_decided and self.has_cases(line)
        is_solved = unknowns(line) <= results.keys() and not is_in_a_case
        is_evaluation = subject is None and all(each.subject for each in firm) and not is_condition
        return is_solved and not is_evaluation

    def _contradicts(
        self, alternatives: Sequence[Relation], firm: list[Premise], found: Fit, step: Step
    ) -> None:
        before = self.recent.relation if self.recent else None
        fault = Fault(alternatives, firm, found, self.known, before, self.conditions)
        if fault.is_unrelated:
            self.known.replace(equation(*alternatives[0].args), step, is_new_question=True)
            self.known.premises[-1].is_firm = False
            step.doubt("It does not follow from the line above, and may be another question.")
            return
        self._use(firm)
        if reason := fault.excuse():
            step.doubt(reason)
            return
        step.contradicts = [each.step for each in firm]
        step.outcome, line = fault.outcome(), equation(*alternatives[0].args)
        if len(alternatives) > 1:
            line = equation(joined("*", (call("-", *each.args) for each in alternatives)), number(0))
        elif before and unknowns(before) == unknowns(line):
            step.slip = slip_in_equation(before, line)
        self.known.wrong.append(Premise(line, step))
        self.suspects.clear()
        self.roots.clear()

    def _is_independent(
        self, line: Relation, premises: list[Premise], step: Step, is_condition: bool
    ) -> None:
        """A line that those above neither imply nor contradict."""
        letters = unknowns(line)
        formulas = [each for each in premises if len(unknowns(each.relation)) > 1]
        is_new = not letters <= letters_of(each.relation for each in premises) or not formulas
        is_value = gives_number(line) and is_result(line.args[1])
        if replaced := [each for each in formulas if is_superseded(each, line) and not self.is_rearranging]:
            self.known.premises = [each for each in self.known.premises if each not in replaced]
            if any(constants_in(side) for each in replaced for side in each.relation.args):
                step.doubt("I do not follow a constant that takes in other terms.")
        elif is_new or is_value or is_condition or step.cue.is_assumed:
            pass
        elif used := formula_used(line, formulas, self.known):
            self._use([used])
            step.is_substitution = True
            if stranger := value_of_another_letter(line, used.relation, self.known):
                step.doubt(f"It puts in the value of {stranger}, which is not a letter of the formula.")
            if contains(used.relation, *TRIGONOMETRIC) and not used.subject:
                self.known.premises.remove(used)  # With its angle left free, it cannot be solved.
        elif step.cue.is_claimed and (miscopied := miscopied_value(line, formulas[-1], self.known)):
            step.outcome, formulas[-1].step.is_used = miscopied, True
            self.known.wrong.append(Premise(line, step))
            return
        elif len(letters) > 1 and not gives_number(line):
            self.suspects.append(step)
        else:
            step.doubt(NOT_FROM_ABOVE)
        self.known.add(line, step)

    def _rearranges_wrongly(self, line: Relation, firm: list[Premise], step: Step) -> bool:
        alike = [each for each in firm if unknowns(each.relation) == unknowns(line)]
        if len(alike) != 1 or len(unknowns(line)) < 2 or not step.cue.is_claimed:
            return False
        formula = alike[0].relation
        before = (
            self.recent.relation
            if self.recent and unknowns(self.recent.relation) == unknowns(line)
            else formula
        )
        if not (self.is_rearranging or is_wrongly_rearranged(line, formula, before)):
            return False
        step.outcome, step.slip = wrongly_rearranged(formula, before, line), slip_in_equation(before, line)
        self.known.wrong.append(Premise(line, step))
        self._use(alike)
        return True
