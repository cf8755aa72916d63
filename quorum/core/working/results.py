"""What a chain of equalities leaves behind for later lines: a function, a derivative or a value."""

from quorum.core.algebra.calculus import has_calculus
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    COLLECTIONS,
    Name,
    Node,
    call,
    contains,
    equation,
    is_call,
    names,
    unknowns,
)
from quorum.core.judging.amounts import outer_units
from quorum.core.judging.structures import prepared
from quorum.core.working.calculus import INVERSE, Function, as_shown, definitions_in
from quorum.core.working.customs import judge_inverse
from quorum.core.working.expressions import same_expression
from quorum.core.working.known import Premise
from quorum.core.working.question import Chain, Question
from quorum.core.working.slips import slip_in_expression
from quorum.core.working.step import Step
from quorum.core.working.units import blame_unconverted, judge_unit
from quorum.core.working.values import is_result, numbers_in


def define_function(question: Question, head: Node, body: Node, step: Step) -> bool:
    """Take `f(x) = body` as a definition, unless it says something about the f that there is."""
    if not is_call(head, "apply") or not all(isinstance(each, Name) for each in head.args):
        return False
    name, *parameters = map(pretty, head.args)
    old, new = question.resolve(head), question.resolve(body)
    if (name.endswith("'") and question.defines(head)) or not unknowns(new) & set(parameters):
        return False
    if name.endswith(INVERSE) and not step.cue.is_assumed:
        judge_inverse(question, name.removesuffix(INVERSE), Name(parameters[0]), new, step)
    elif name in question.functions:
        is_same = contains(body, "apply") or same_expression(old, new, question.options).holds
        if is_same or (step.cue.is_claimed and slip_in_expression(old, new)):
            return False
        if question.definitions[name].line >= step.line - 1 and not step.cue.is_assumed:
            del question.functions[name]
            step.doubt("It differs from the formula before it. The function may be given in pieces.")
            return True
    question.forget_derivatives()
    question.define(name, Function(tuple(parameters), new), step)
    if step.is_false:
        question.wrong_derivative = step.line
    return True


def define_complex(question: Question, head: Node, body: Node, step: Step) -> bool:
    """Take `z = 3 + 4i` as a definition, since equations are solved only over the real numbers."""
    if not isinstance(head, Name) or not unknowns(head):
        return False
    value, old = question.resolve(body), question.functions.get(head.name)
    if unknowns(value) or "i" not in names(value) or question.known.about(unknowns(head)):
        return False
    if old and not step.cue.is_assumed:
        if len(numbers_in(old.body)) > 2 or same_expression(old.body, value, question.options).holds:
            return False
        step.doubt("It differs from the value above, and may be another one.")
    question.define(head.name, Function((), value), step)
    return True


def repeats_error(question: Question, previous: Chain | None, head: Node, body: Node, step: Step) -> bool:
    """Judge `head = body` as carried, if it only tidies the false value that the line above gave `head`."""
    if not (previous and previous.wrong_line and previous.head == head and question.defines(head)):
        return False
    if not same_expression(question.resolve(previous.last), body, question.options).holds:
        return False
    step.carry(previous.wrong_line)
    return True


def integral_for(question: Question, head: Node, body: Node) -> tuple[Node, Step] | None:
    """What `head` must be, if only its derivative has been given, and the step that gave that."""
    if is_call(head, "apply") and len(head.args) == 2 and not question.defines(head):
        name = f"{pretty(head.args[0])}'"
        if name in question.functions and isinstance(head.args[1], Name):
            rate = question.resolve(call("apply", Name(name), head.args[1]))
            return call("integrate", rate, head.args[1]), question.definitions[name]
    if not isinstance(head, Name) or head.name in definitions_in(question.relations):
        return None
    for premise in reversed(question.known.premises):
        rate = premise.relation.args[1]
        for letter in sorted(unknowns(body)):
            is_its_derivative = premise.subject in (f"d{head.name}/d{letter}", f"{head.name}'")
            if is_its_derivative and premise.is_firm and unknowns(rate) <= {letter}:
                return call("integrate", rate, Name(letter)), premise.step
            if premise.subject == f"d{head.name}" and unknowns(rate) == {letter, f"d{letter}"}:
                return call("integrate", call("/", rate, Name(f"d{letter}")), Name(letter)), premise.step
    return None


def keep_derivative(question: Question, chain: Chain) -> None:
    """Later lines use a derivative as the page has worked it out, rightly or not."""
    head, last = chain.head, chain.last
    if not chain.steps[-1].is_decided or question.defines(last) or has_calculus(last) or not unknowns(last):
        return
    if not is_call(head, "apply", "rate") or not isinstance(variable := head.args[-1], Name):
        return
    name = pretty(as_shown(head) if head.head == "rate" else head.args[0])
    if head.head == "rate" or name.endswith("'"):
        question.define(name, Function((variable.name,), last), chain.steps[-1])
        question.wrong_derivative = chain.wrong_line


def keep_result(question: Question, chain: Chain) -> None:
    """Later lines use the value that a chain has reached, rightly or not."""
    known, step = question.known, chain.steps[-1]
    head, last = question.resolve(chain.head), question.resolve(chain.last)
    if isinstance(last, Name) and not unknowns(head):
        head, last = last, head
    if not unknowns(head) or chain.is_antiderivative or contains(call("-", head, last), *COLLECTIONS):
        return
    name = head.name if isinstance(head, Name) and not unknowns(last) else None
    is_sound = step.is_decided and step.cue.is_claimed and not (known.wrong or chain.wrong_line)
    if name and outer_units(last):
        question.has_reason = True
        if is_sound:
            judge_unit(name, last, known, step, has_cases=question.equations.has_cases(head))
            chain.wrong_line = blame_unconverted(name, last, question, step)
    result, false = equation(prepared(head), prepared(last)), [each for each in chain.steps if each.is_false]
    if false and known.about(unknowns(head)) and all(each.relation != result for each in known.wrong):
        known.wrong = [each for each in known.wrong if each.step not in false] + [Premise(result, false[-1])]
    if step.outcome is not None and (name or len(chain.steps) > 1):
        question.equations.recent = Premise(result, step)
    if name and step.outcome is not None and is_result(last) and not step.cue.is_rejected:
        known.results[name] = result
