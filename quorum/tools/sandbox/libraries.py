"""Find the files that programs need, one package at a time.

Granting a whole `sys.path` entry could expose a checkout's `.env`, through an editable install.
"""

import importlib.util
from collections.abc import Iterable
from pathlib import Path

from quorum.errors import ConfigurationError

GUEST = Path(__file__).parent / "guest"
SCIENCE = ("numpy", "scipy", "sympy", "mpmath")
PINT = ("pint", "flexcache", "flexparser", "platformdirs", "typing_extensions")


def locate(names: Iterable[str]) -> list[Path]:
    """Each package's folder or single file, with its metadata and bundled shared libraries."""
    paths = []
    for name in names:
        spec = importlib.util.find_spec(name)
        if spec is None or spec.origin is None:
            raise ConfigurationError(f"The sandbox needs {name}, which is missing. Reinstall Quorum.")
        origin = Path(spec.origin).resolve()
        path = origin.parent if spec.submodule_search_locations else origin
        paths += [path, *path.parent.glob(f"{name}.libs"), *path.parent.glob(f"{name}-*.dist-info")]
    return paths
