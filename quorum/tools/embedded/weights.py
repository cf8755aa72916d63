"""Turn the name of a model into a GGUF file on disk, downloading it at most once.

A file appears under its final name only when it is whole, and one process at a time prepares it, so an
interrupted or concurrent first run does no harm.
"""

import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from quorum.errors import ConfigurationError

Report = Callable[[str, int, int], None]
"""Takes what is happening, how much of it is done and the total, which is 0 when unknown."""

_REPOSITORY = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?::(?P<file>[\w./-]+))?")
_PREFERRED = ("q4_k_m", "q4_0", "q4", "q5", "q8_0")


def weights_path(source: str, cache: Path) -> Path:
    """Where the GGUF file for `source` is, or will be once it is fetched."""
    local = Path(source).expanduser()
    if local.is_file():
        return local
    if not local.is_dir() and (not _REPOSITORY.fullmatch(source) or _names_a_file(source)):
        raise ConfigurationError(
            f"The embedded model {source!r} is neither a file that exists nor a hub repository. "
            "Give a path to a GGUF file, OWNER/NAME or OWNER/NAME:FILE."
        )
    name = str(local.resolve()) if local.is_dir() else source.removesuffix(".gguf")
    return cache / "models" / (re.sub(r"[^\w.-]+", "--", name).strip("-") + ".gguf")


def fetch_weights(source: str, cache: Path, report: Report) -> Path:
    """The GGUF file for a path, a folder of safetensors, `owner/name` or `owner/name:file`."""
    target = weights_path(source, cache)
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(target.with_name(target.name + ".lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            report("Waiting for another process that is fetching the model", 0, 0)
            lock.acquire()
        try:
            if not target.exists():
                _prepare(source, target, report)
        finally:
            lock.release()
    with target.open("rb") as stream:
        if stream.read(4) != b"GGUF":
            raise ConfigurationError(f"{target} is not a GGUF file.")
    return target


def _names_a_file(source: str) -> bool:
    return source.lower().endswith(".gguf") and ":" not in source


def _prepare(source: str, target: Path, report: Report) -> None:
    from quorum.tools.embedded.convert import convert

    staging = target.with_name(target.name + ".partial")
    staging.mkdir(exist_ok=True)
    for leftover in staging.rglob("*.incomplete"):  # of a killed download, which the hub does not resume
        leftover.unlink()
    local = Path(source).expanduser()
    fetched = local if local.is_dir() else _download(source, staging, report)
    if fetched.is_dir():
        folder, fetched = fetched, staging / "converted.gguf"
        convert(folder, fetched, lambda done, total: report("Converting the model, once only", done, total))
    fetched.replace(target)
    shutil.rmtree(staging)


def _download(source: str, staging: Path, report: Report) -> Path:
    """Fetch a GGUF file if the repository has one, and otherwise a folder that can be converted."""
    from huggingface_hub import hf_hub_download, list_repo_files

    from quorum.tools.embedded.convert import SETTINGS_FILES, require_convertible

    repository, _, wanted = source.partition(":")
    bar = _progress_bar(f"Downloading {repository}, once only", report)

    def fetch(name: str) -> Path:
        return Path(hf_hub_download(repository, name, local_dir=staging, tqdm_class=bar))

    try:
        files = list_repo_files(repository)
        if chosen := choose_gguf(files, wanted):
            return fetch(chosen)
        shards = [name for name in files if name.endswith(".safetensors") and "/" not in name]
        if wanted or not shards or not set(SETTINGS_FILES) <= set(files):
            raise ConfigurationError(f"{repository} holds no {wanted or 'GGUF file or safetensors model'}.")
        for name in SETTINGS_FILES:
            fetch(name)
        require_convertible(staging)
        for name in shards:
            fetch(name)
    except ConfigurationError:
        raise
    except Exception as error:  # the hub passes on its transport's errors, which share no base class
        reason = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ConfigurationError(
            f"Could not download {repository}: {reason} Check the name and the connection and run "
            "again, or set an API key, or set QUORUM_EMBEDDED_MODEL to a GGUF file."
        ) from error
    return staging


def choose_gguf(files: list[str], wanted: str = "") -> str | None:
    """The single-file GGUF whose name holds `wanted`, preferring 4 bits a weight."""
    candidates = [
        name
        for name in sorted(files)
        if name.lower().endswith(".gguf")
        and wanted.lower() in name.lower()
        and not re.search(r"mmproj|-\d{5}-of-\d{5}", name)
    ]
    preferred = (name for size in _PREFERRED for name in candidates if size in name.lower())
    return next(preferred, candidates[0] if candidates else None)


def _progress_bar(label: str, report: Report) -> Any:
    """A tqdm class that reports and draws nothing."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **(options | {"disable": False}))

        def display(self, *args: Any, **options: Any) -> None:
            if self.total:
                report(label, int(self.n), int(self.total))

    return Bar
