"""The command line that starts a confined interpreter, for each platform."""

import json
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from quorum.tools.sandbox import libraries

_LINUX_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
_MACOS_LIBRARIES = (
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/usr/lib",
    "/private/var/db/dyld",
    "/opt/homebrew/Cellar",
    "/usr/local/Cellar",
    "/opt/local/lib",
)
# Only named sysctls: the full set includes other processes' arguments and environments.
_SEATBELT = """\
(version 1)
(deny default)
(deny process-info*)
(allow process-info* (target self))
(allow file-read-metadata)
(allow file-read* (literal "/") (literal "/dev/null") (literal "/dev/urandom"))
(allow file-write-data (literal "/dev/null"))
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.hostname" "kern.version" "kern.usrstack64" "kern.argmax" "kern.maxfilesperproc"))
"""


@dataclass(frozen=True)
class Launch:
    """One way to start interpreters: as a forking server, or as single-use workers."""

    name: str
    command: tuple[str, ...]
    forks: bool
    confined: bool = True


@dataclass(frozen=True)
class Installation:
    """The interpreter and the libraries that a program may read. Finding them touches the disk."""

    python: Path
    runtime: tuple[Path, ...]
    packages: tuple[Path, ...]

    @classmethod
    def find(cls) -> Self:
        python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
        runtime = {Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "lib")}
        runtime |= {Path(sys.base_exec_prefix, sys.platlibdir)}
        runtime |= {path.resolve() for path in runtime}
        packages = libraries.locate(libraries.SCIENCE + libraries.PINT)
        return cls(python, tuple(sorted(runtime)), tuple(packages))

    @property
    def import_path(self) -> list[str]:
        return list(dict.fromkeys(str(package.parent) for package in self.packages))

    def readable(self, system: tuple[str, ...]) -> list[str]:
        paths = (*map(Path, system), *self.runtime, *self.packages)
        return [str(path) for path in paths if path.exists()]

    def command(self, mode: str, *, seccomp: bool = False, landlock: list[str] | None = None) -> list[str]:
        """`-I -S` keeps out the working folder, `PYTHON*` variables and `.pth` files."""
        config = {"mode": mode, "path": self.import_path, "seccomp": seccomp, "landlock": landlock}
        boot = libraries.GUEST.resolve() / "boot.py"
        return [str(self.python), "-I", "-S", "-X", "utf8", str(boot), json.dumps(config)]


def launches(platform: str = sys.platform) -> list[Launch]:
    """Every way to start on this platform, best first. The last is unconfined."""
    found = Installation.find()
    if platform == "linux":
        return [landlock(found), bubblewrap(found), unconfined(found, forks=True)]
    if platform == "darwin":
        return [seatbelt(found), unconfined(found, forks=False)]
    return [unconfined(found, forks=False)]


def landlock(found: Installation) -> Launch:
    command = found.command("server", seccomp=True, landlock=found.readable(_LINUX_LIBRARIES))
    return Launch("Landlock and seccomp", tuple(command), forks=True)


def bubblewrap(found: Installation) -> Launch:
    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    for path in (*found.readable(_LINUX_LIBRARIES), str(found.python), str(libraries.GUEST.resolve())):
        command += ["--ro-bind", path, path]
    command += ["--dev-bind", "/dev/null", "/dev/null", "--remount-ro", "/", "--chdir", "/"]
    command += found.command("server", seccomp=True)
    return Launch("bubblewrap and seccomp", tuple(command), forks=True)


def seatbelt(found: Installation) -> Launch:
    """Paths go in as parameters, so no folder name can change the profile's meaning."""
    # A framework build's `python` hands over to an application bundle, which loads the library beside it.
    prefix = Path(sys.base_prefix).resolve()
    runnable = [str(found.python), str(prefix / "Resources"), str(prefix / "Python")]
    readable = [*found.readable(_MACOS_LIBRARIES), str(libraries.GUEST.resolve()), *runnable]
    rules = [
        *(("process-exec", "subpath", path) for path in runnable),
        *(("file-read* file-map-executable", "subpath", path) for path in readable),
        *(("file-read-data", "literal", path) for path in found.import_path),
    ]
    command, profile = ["/usr/bin/sandbox-exec"], _SEATBELT
    for index, (operations, scope, path) in enumerate(rules):
        command += ["-D", f"PATH_{index}={path}"]
        profile += f'(allow {operations} ({scope} (param "PATH_{index}")))\n'
    # Apple's BLAS can crash after a fork, hence single-use workers.
    return Launch("sandbox-exec", (*command, "-p", profile, *found.command("worker")), forks=False)


def unconfined(found: Installation, *, forks: bool) -> Launch:
    command = found.command("server" if forks else "worker")
    return Launch("unconfined", tuple(command), forks=forks, confined=False)
