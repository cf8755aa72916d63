"""What a model is trusted with. The graph is the same for every model; its profile decides the rest."""

from collections.abc import Mapping
from dataclasses import dataclass

from quorum.schemas.options import Tier


@dataclass(frozen=True)
class Profile:
    name: str
    judges: bool
    """Whether it routes and audits. A small model does both at chance, so rules do them."""
    compact: bool
    """Whether it writes lines of formulas over givens that the core extracts, in place of JSON."""
    climbs: Mapping[Tier, Tier]
    """Where doubt sends a problem from each tier at which going up pays, unless the planner is small too:
    a small model's voters only repeat the mistakes of its single agent."""


LARGE = Profile("large", judges=True, compact=False, climbs={"easy": "medium", "medium": "hard"})
SMALL = Profile("small", judges=False, compact=True, climbs={"easy": "hard", "medium": "hard"})
PROFILES = {profile.name: profile for profile in (LARGE, SMALL)}
