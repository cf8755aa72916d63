"""Named wrong rules that run on a parsed problem, to find which one gives a pupil's answer."""

from quorum.core.misconceptions.catalogue import Misconception, catalogue
from quorum.core.misconceptions.search import diagnose, wrong_answers

__all__ = ["Misconception", "catalogue", "diagnose", "wrong_answers"]
