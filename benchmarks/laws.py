"""Measure the law search on problems with known answers: python benchmarks/laws.py FILE.jsonl [--show]."""

import argparse
import json
import math
import statistics
import time
from collections import Counter
from pathlib import Path

from quorum.core.errors import CoreError
from quorum.core.laws import Derivation, retrieve, search
from quorum.core.quantity import Quantity, read_quantity
from quorum.core.question import read_question
from quorum.core.units import read_unit

TOLERANCE = 0.015


def is_right(derivation: Derivation, expected: Quantity) -> bool:
    """Whether the last answer matches. A row in °C may mean a temperature or a change."""
    found = derivation.values[-1]
    if found.dimension != expected.dimension:
        return False
    readings = (expected, Quantity(expected.magnitude, expected.unit.difference))
    return any(
        math.isclose(found.to(each.unit).magnitude, each.magnitude, rel_tol=TOLERANCE) for each in readings
    )


def describe(problem: str, expected: Quantity, found: list[Derivation]) -> str:
    question = read_question(problem)
    asked = [(each.name, str(each.unit)) for each in question.asked]
    lines = [
        problem,
        f"  expected {expected.si:.5g} in SI; asked {asked}",
        "  " + ", ".join(f"{given.name}={given.text}" for given in question.givens),
    ]
    for each in found[:2]:
        chain = "; ".join(f"{step.law.id}: {step.equation}" for step in each.steps)
        lines.append(f"  {each.score} {each.values[-1].si:.5g} {chain} {list(each.doubts)}")
    return "\n".join(lines)


def measure(path: Path, show: set[str]) -> None:
    tally, seconds = Counter[str](), []
    for line in path.read_text("utf-8").splitlines():
        row = json.loads(line)
        try:
            expected = Quantity(read_quantity(str(row["answer"])).magnitude, read_unit(row.get("unit") or ""))
        except CoreError:
            continue
        problem = row["problem"]
        started = time.process_time()
        found = search(problem)
        seconds.append(time.process_time() - started)
        right = bool(found) and is_right(found[0], expected)
        sure = bool(found) and found[0].sure
        outcome = "none" if not found else ("sure " if sure else "unsure ") + ("right" if right else "wrong")
        tally[outcome] += 1
        tally["right among those returned"] += any(is_right(each, expected) for each in found)
        tally["some law retrieved"] += bool(retrieve(problem))
        asked = read_question(problem).asked
        dimension = asked[-1].dimension if asked else None
        verdict = "unsure" if dimension is None else "right" if dimension == expected.dimension else "wrong"
        tally[f"dimension {verdict}"] += 1
        if {outcome.replace(" ", "-"), f"dimension-{verdict}"} & show:
            print(f"[{outcome}; dimension {verdict}] {describe(problem, expected, found)}")
    print(f"{path.name}: {len(seconds)} problems")
    print("  " + ", ".join(f"{name} {count}" for name, count in sorted(tally.items())))
    print(f"  CPU seconds: median {statistics.median(seconds):.3f}, most {max(seconds[1:], default=0):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="rows with problem, answer and unit")
    parser.add_argument(
        "--show", default="", help="outcomes to print, such as none,sure-wrong,unsure-right,dimension-wrong"
    )
    arguments = parser.parse_args()
    for path in arguments.files:
        measure(path, set(arguments.show.split(",")))


if __name__ == "__main__":
    main()
