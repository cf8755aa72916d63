"""Time and memory of `quorum solve --batch`, at a usual size and ten times that. Linux only.

    python -m benchmarks.batch [ROWS]

One row in five goes to a loopback model that answers at once, and the exact tier takes the rest.
"""

import csv
import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.speed import aim_at, command
from tests.support.llm import FakeModels
from tests.support.replies import CAR, CAR_SCRIPT


def problem(n):
    exact = (
        f"What is 15% of {n}?",
        f"Convert {n} km/h to m/s",
        f"Solve 3x + 5 = {n}",
        f"What is {n}/7 + 1/3?",
    )
    return (CAR, *exact)[n % 5]


def measure(folder, count, models):
    with (file := folder / f"{count}.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows(
            [("id", "problem"), *((f"{n:05}", problem(n)) for n in range(1, count + 1))]
        )
    for name in ("first", "again"):
        models.requests.clear()
        took = command("-m", "quorum", "solve", "--batch", file, "--out", folder / "out.csv", "--json")
        statuses = Counter(each["status"] for each in json.loads(took.printed)["solutions"])
        print(
            f"{count} rows, {name}: {took.seconds:.1f} s, {took.processor_seconds:.1f} s of processor, "
            f"{took.megabytes:.0f} MB, {len(models.requests)} calls, {dict(statuses)}"
        )


if __name__ == "__main__":
    usual = int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as home, FakeModels() as fake:
        os.environ["QUORUM_HOME"] = home
        aim_at(fake)
        fake.script(**CAR_SCRIPT)
        for rows in (usual, 10 * usual):
            measure(Path(home), rows, fake)
