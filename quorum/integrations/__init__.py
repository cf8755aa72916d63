"""Quorum inside other programs: assistants, agents, chat front ends, training loops and evaluations.

Each module is a thin layer over the client or the core, and loads only its own library.
"""

from importlib.util import find_spec

from quorum.errors import ConfigurationError


def require(module: str, extra: str, purpose: str) -> None:
    if not find_spec(module):
        raise ConfigurationError(
            f'{purpose} needs an extra. Install it with: pip install "quorum-solver[{extra}]"'
        )
