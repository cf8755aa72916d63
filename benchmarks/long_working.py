"""Time and memory of `quorum check --file`, on a long page of working and one of ten times that. Linux only.

python -m benchmarks.long_working [EXERCISES]
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.speed import command


def exercise(n):
    """Six lines, all of them right."""
    a, b = 2 + n % 7, 5 + n % 11
    return (
        f"Solve {a}x + {b} = {a * n + b}\n{a}x = {a * n}\nx = {n}\n\n"
        f"Expand {a}(y + {n}) + {b}y\n= {a}y + {a * n} + {b}y\n= {a + b}y + {a * n}\n"
    )


if __name__ == "__main__":
    usual = int(sys.argv[1]) if sys.argv[1:] else 50
    with tempfile.TemporaryDirectory() as folder:
        for count in (usual, 10 * usual):
            file = Path(folder, "working.md")
            file.write_text("\n".join(map(exercise, range(1, count + 1))), encoding="utf-8")
            took = command("-m", "quorum", "check", "--file", file, "--json")
            checked = len(json.loads(took.printed)["findings"])
            print(f"{6 * count} lines, {checked} checked: {took.seconds:.1f} s, {took.megabytes:.0f} MB")
