"""Find the files that programs need, one package at a time.

Granting a whole `sys.path` entry could expose a checkout's `.env`, through an editable install.
"""

import importlib.util
import io
import zipfile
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


def bundle() -> bytes:
    """A zip of what E2B's template lacks: our guest code, and Pint with its pure-Python dependencies."""
    archive = io.BytesIO()
    roots = {"quorum_guest": GUEST} | {path.name: path for path in locate(PINT)}
    # Some installers date files to 1970, which a zip cannot hold.
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as target:
        for name, root in roots.items():
            for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
                inner = file.relative_to(root)
                if file.is_file() and not {"__pycache__", "testsuite"} & set(inner.parts):
                    target.write(file, Path(name, inner))
    return archive.getvalue()
