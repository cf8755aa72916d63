"""Replay a strong model's recorded replies through the real solve graph.

    python -m benchmarks.replies RECORDED.jsonl [--only ID ...] [--fresh FILE] [--verbose] [--prompts]

A row has `id`, `problem`, `published_answer`, `forced_tier`, `deliberate_slip`, `answers` and `calls`, each
call a `stage` and a `reply`. A stage's replies are given in order, and the last one repeats. A request with
no reply is reported. The fresh file has a row for each reply written since a prompt changed: `id`, `stage`,
`reply`, and for a voter its `step`. They take the place of the recorded replies to that stage or step.
"""

import argparse
import asyncio
import json
import math
import re
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.scripted import scripted, show_result

DATA = Path(__file__).parent / "data"
LABELS = tomllib.loads((DATA / "reply_labels.toml").read_text("utf-8"))


def read_rows(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines() if line.strip()]


def script_of(row, fresh):
    steps = iter(LABELS["votes"].get(row["id"], "").split())
    recorded, rewritten = defaultdict(list), defaultdict(list)
    for call in row["calls"]:
        step = next(steps, None) if call["stage"] == "voter" else None
        recorded[call["stage"], step].append(call["reply"])
    for call in fresh:
        if call["id"] == row["id"]:
            rewritten[call["stage"], call.get("step")].append(call["reply"])
    queues = recorded | rewritten

    def reply(request):
        queue = queues.get((request.stage, request.step)) or [None]
        return queue.pop(0) if len(queue) > 1 else queue[0]

    return reply


def is_published(answer, published):
    """Whether the published answer has this number, but for its sign and a unit in its last place."""
    return answer.value is not None and any(
        abs(abs(answer.value) - float(number)) <= 10 ** -len(number.partition(".")[2])
        for number in re.findall(r"\d+(?:\.\d+)?", published)
    )


def outcome_of(row, solution):
    confirmed = solution.status in ("confirmed", "exact")
    if row["deliberate_slip"]:
        shown_as_right = [each for each in solution.answers if confirmed or getattr(each, "confirmed", False)]
        is_wrong = not all(is_published(each, row["published_answer"]) for each in shown_as_right)
        return "CONFIRMED WRONG" if is_wrong else "slip caught"
    before, now = ([each["value"] for each in run["answers"]] for run in (row, solution.model_dump()))
    pairs = [pair for pair in zip(before, now, strict=False) if None not in pair]
    if len(before) == len(now) and not all(math.isclose(*_digits(pair), rel_tol=0.01) for pair in pairs):
        return "CHANGED"
    if confirmed or solution.status == LABELS["at_best"].get(row["id"]):
        return "sound"
    return "DOUBTED" if solution.answers else "LOST"


def _digits(pair):
    """The second value in the first one's power of ten, since the unit may differ."""
    first, second = pair
    return first, second * 10 ** round(math.log10(abs(first / second))) if first and second else second


async def main(arguments):
    fresh, outcomes = read_rows(arguments.fresh), Counter()
    async with scripted() as model:
        for row in read_rows(arguments.path):
            if arguments.only and row["id"] not in arguments.only:
                continue
            solution = await model.solve(row["problem"], script_of(row, fresh), row["forced_tier"])
            outcome = outcome_of(row, solution)
            outcomes[outcome] += 1
            answers = "; ".join(each.text[:50].replace("\n", " ") for each in solution.answers)
            print(
                f"{row['id']:10} {outcome:15} {solution.status:11} {len(model.requests):2} calls  {answers}"
            )
            if arguments.verbose or outcome.isupper():
                show_result(solution)
            for request in {(each.stage, each.step): each for each in model.unanswered}.values():
                print(f"    no reply for: {request.stage} {request.step or ''}")
                if arguments.prompts:
                    print(request.prompt.text(), json.dumps(request.prompt.json_schema()), sep="\n")
    print(", ".join(f"{count} {outcome.lower()}" for outcome, count in outcomes.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path")
    parser.add_argument("--only", nargs="+", metavar="ID")
    parser.add_argument("--fresh", default=DATA / "fresh_replies.jsonl")
    parser.add_argument("--verbose", action="store_true", help="show every run's checks")
    parser.add_argument("--prompts", action="store_true", help="print each request that has no reply")
    asyncio.run(main(parser.parse_args()))
