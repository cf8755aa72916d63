"""Solve every problem of a JSON Lines file, and report accuracy, confirmation, time and memory.

    python benchmarks/solve.py benchmarks/data/school_test.jsonl

Rows have `problem`, `answer` and, optionally, `unit`. Answers are marked with Pint, not with Quorum's core:
at 1%, or exactly for a whole-number key in a file that has no units. It uses whichever models are set up.
"""

import argparse
import asyncio
import json
import math
import os
import statistics
import tempfile
from pathlib import Path

import pint

from quorum import Quorum

UNITS = pint.UnitRegistry()
WARM_UP = "A 3 kg trolley moves at 2 m/s. What is its momentum?"


def is_right(solution, row):
    if not solution.answers or solution.answers[-1].value is None:
        return False
    answer, expected = solution.answers[-1], float(row["answer"])
    if "unit" not in row:
        return math.isclose(answer.value, expected, rel_tol=1e-9 if expected.is_integer() else 0.01)
    try:
        value = UNITS.Quantity(answer.value, answer.unit or "").to(row["unit"] or "").magnitude
    except pint.PintError:
        return False
    return math.isclose(value, expected, rel_tol=0.01)


def peak_megabytes(pid):
    """The peak resident memory of a process plus those of its living descendants. Linux only."""
    folder = Path(f"/proc/{pid}")
    own = sum(int(line.split()[1]) for line in (folder / "status").open() if line.startswith("VmHWM")) / 1024
    children = (child for file in folder.glob("task/*/children") for child in file.read_text().split())
    return own + sum(map(peak_megabytes, children))


async def main(arguments):
    rows = [json.loads(line) for line in arguments.file.read_text().splitlines()][: arguments.limit]
    results = []
    with tempfile.TemporaryDirectory() as home:
        async with Quorum(home=home, tier=arguments.tier) as quorum:
            await quorum.solve(WARM_UP)
            for row in rows:
                solution = await quorum.solve(row["problem"])
                results.append((solution, right := is_right(solution, row)))
                found = solution.answers[-1].text if solution.answers else solution.error
                mark = "right" if right else f"WRONG ({row['answer']} {row.get('unit', '')})"
                print(row.get("id"), solution.status, f"{solution.seconds:.1f}s", found, mark, flush=True)
            memory = peak_megabytes(os.getpid())

    confirmed = [right for solution, right in results if solution.status == "confirmed"]
    exact = [right for solution, right in results if solution.status == "exact"]
    print(f"right: {sum(right for _, right in results)} of {len(results)}")
    print(f"confirmed: {len(confirmed)}, of which right: {sum(confirmed)}")
    print(f"exact: {len(exact)}, of which right: {sum(exact)}")
    seconds = [solution.seconds for solution, _ in results]
    print(f"seconds: median {statistics.median(seconds):.1f}, longest {max(seconds):.1f}")
    print(f"peak memory, all processes: {memory:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--limit", type=int, help="only the first rows")
    parser.add_argument("--tier", choices=["easy", "medium", "hard"])
    asyncio.run(main(parser.parse_args()))
