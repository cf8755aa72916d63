"""Working goes on from a rounded value as it is written, and so drifts from the exact one."""

from collections.abc import Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.tree import Relation, equation
from quorum.core.judging.options import Options
from quorum.core.working.known import Premise, consistent, fit, letters_of
from quorum.core.working.step import FOLLOWS, Step


def follows_wholly(alternatives: Sequence[Relation], equations: list[Relation], options: Options) -> bool:
    with suppress(CoreError):
        return all(fit([each], equations, options).holds for each in alternatives)
    return False


def follows_as_rounded(
    alternatives: Sequence[Relation],
    above: Sequence[Premise],
    equations: Sequence[Relation],
    step: Step,
    options: Options,
) -> bool:
    """Judge a line if it follows from the accepted line `above`, with the `equations` that allow that one."""
    if not letters_of(alternatives) & letters_of(each.relation for each in above):
        return False
    source = above[0].step
    if source.is_false or not source.is_decided:
        return False
    tracks = [consistent([equation(*each.relation.args), *equations]) for each in above]
    follows = [[follows_wholly([each], track, options) for track in tracks] for each in alternatives]
    if not all(map(any, follows)):
        return False
    step.outcome = FOLLOWS
    if not all(map(any, zip(*follows, strict=True))):
        step.doubt("It follows from only one of the rounded values above.")
    elif source.carried_from:
        step.carry(source.carried_from)
    return True
