"""The law library: school and first-year laws as data, their retrieval, and a search that needs no model."""

from quorum.core.laws.derivation import Derivation, Known, Step
from quorum.core.laws.library import Law, Symbol, all_laws
from quorum.core.laws.ranking import search
from quorum.core.laws.retrieval import retrieve

__all__ = ["Derivation", "Known", "Law", "Step", "Symbol", "all_laws", "retrieve", "search"]
