"""Follow a chain of equalities link by link, and carry an error along it."""

from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.tree import Relation, unknowns
from quorum.core.working.links import Link
from quorum.core.working.question import Chain, Question
from quorum.core.working.results import keep_derivative, keep_result
from quorum.core.working.step import Cue
from quorum.core.working.temperatures import UNCLEAR, unclear_in, with_changes


def follow_chain(question: Question, relation: Relation, line: int, cue: Cue, chain: Chain | None) -> None:
    """With a `chain`, the relation carries it on, and its first side is the end of that chain."""
    previous, carries_on = question.chain, chain is not None
    question.chain = chain = chain or Chain(relation.args[0], relation.args[0])
    relation = with_changes(relation, chain.head, question.relations)
    for at in range(len(relation.signs)):
        step = question.new_step(line, cue)
        step.link = Relation(relation.signs[at : at + 1], relation.args[at : at + 2])
        try:
            link = Link(question, chain, Relation(relation.signs[at:], relation.args[at:]), step)
            if at == 0 and not carries_on:
                link.judge_first(previous)
            else:
                link.judge_later(starts_line=at == 0)
        except CoreError as error:
            step.doubt(str(error))
        if step.is_decided and _rests_on_unclear_temperature(question, step.link):
            step.doubt(UNCLEAR)
        is_garbled = any(each.line == line and each.outcome and not each.is_decided for each in chain.steps)
        if step.is_false and is_garbled and unknowns(relation.args[at]):
            step.doubt("I could not follow the start of the line, and this may rest on it.")
        if step.is_false:
            chain.wrong_line = line
        elif chain.wrong_line and step.outcome and step.outcome.holds:
            step.carry(chain.wrong_line)
        elif question.wrong_derivative and step.is_decided and question.defines(relation.args[at]):
            step.carry(question.wrong_derivative)
        chain.wrong_line = chain.wrong_line or step.carried_from
        for each in chain.steps if step.is_decided else ():
            each.is_used = each.is_used or not each.is_simplified
        chain.steps.append(step)
        if len(chain.steps) == 2 and step.is_decided:
            question.continued.append(chain.steps[0])
        chain.last = relation.args[at + 1]
        if relation.signs[at] not in "=≈":
            chain.head = chain.last
    with suppress(CoreError):
        keep_derivative(question, chain)
        keep_result(question, chain)


def _rests_on_unclear_temperature(question: Question, link: Relation) -> bool:
    return bool(unclear_in([each.relation for each in question.known.about(unknowns(link))]))
