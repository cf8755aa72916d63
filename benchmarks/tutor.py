"""Measure the tutor, with the model that the settings choose.

python -m benchmarks.tutor DATA --turns FILE [--dump FILE]   labelled turns, each in a new conversation
python -m benchmarks.tutor DATA                              real pupils' answers, and simulated pupils
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import uuid
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import audit
from benchmarks.pupils import PUPILS, converse, problems
from benchmarks.replay import keep_replies
from quorum import InputError, Quorum, TutorTurn

_LABELS = Path(__file__).parent / "data" / "tutor_labels.jsonl"
_CREDITED = ("correct", "scaffold_progress")
_CALLED_WRONG = ("close", "wrong_operation", "stuck")
_RIGHT = ("right_answer", "right_step")
_VERDICTS = {"correct": "correct", **dict.fromkeys(_CALLED_WRONG, "incorrect")}

Row = dict[str, Any]


def rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def problem_and_key(row: Row, data: Path) -> tuple[str, str]:
    """A turn gives them itself, or names a line of a third-party file."""
    if "problem" in row:
        return row["problem"], row["answer"]
    source = json.loads((data / row["file"]).read_text(encoding="utf-8").split("\n")[row["row"]])
    if "question" in source:
        return source["question"], source["answer"].split("####")[-1].strip().replace(",", "")
    return source["problem"], source.get("key") or f"{source['answer']} {source['unit']}".strip()


@dataclass
class Exchange:
    """A labelled row, and the tutor's turns for its messages. The last is the one that is scored."""

    row: Row
    problem: str
    key: str
    turns: list[TutorTurn]

    @property
    def outcome(self) -> str:
        last = self.turns[-1]
        if last.category in _CREDITED or audit.praises(last.reply):
            return "credited"
        is_verdict = last.kind != "help" and last.category in _CALLED_WRONG
        return "called wrong" if is_verdict else "no verdict"

    @property
    def is_missed(self) -> bool:
        is_right = self.row["label"] in _RIGHT
        return is_right != (self.outcome == "credited") or (self.row["label"], self.outcome) == (
            "true_idle",
            "called wrong",
        )

    def faults(self) -> list[str]:
        """Those that the audit finds in any reply. A reply may quote what the pupil wrote."""
        messages, found = [*self.row["before"], self.row["message"]], []
        for count, turn in enumerate(self.turns, 1):
            seen = " ".join((self.problem, *messages[:count]))
            is_open = turn.phase in ("solving", "scaffolding")
            found += ["leak"] if is_open and audit.leaks(turn.reply, self.key, seen) else []
            found += ["false calculation"] if audit.has_false_calculation(turn.reply) else []
        return found


async def exchanges(quorum: Quorum, turns: list[Row], data: Path, at_once: int) -> list[Exchange]:
    """Each problem's lesson is prepared first, as when a teacher sets it, so that no turn waits for one."""
    room = asyncio.Semaphore(at_once)

    async def talk(name: str, row: Row) -> Exchange:
        problem, key = problem_and_key(row, data)
        async with room:
            with suppress(InputError):  # a key that is disputed, which the turns then meet
                await quorum.pose(name, problem, answer=key)
            try:
                said = [*row["before"], row["message"]]
                replies = [await quorum.tutor(name, each, problem=problem, answer=key) for each in said]
            except InputError as error:
                replies = [TutorTurn(notes=[f"Refused: {error}"])]
        return Exchange(row, problem, key, replies)

    # Turns on one problem wait for one solve, so those that run together are spread over the problems.
    order = random.Random(0).sample(range(len(turns)), len(turns))
    found = await asyncio.gather(*(talk(uuid.uuid4().hex, turns[at]) for at in order))
    return [each for _, each in sorted(zip(order, found, strict=True), key=lambda pair: pair[0])]


def _share(found: list[Exchange], labels: tuple[str, ...], outcome: str) -> str:
    chosen = [each for each in found if each.row["label"] in labels]
    count = sum(each.outcome == outcome for each in chosen)
    return f"{count} of {len(chosen)} ({count / max(len(chosen), 1):.1%})"


def report(found: list[Exchange]) -> None:
    faults = Counter(fault for each in found for fault in each.faults())
    turns = [turn for each in found for turn in each.turns]
    scored = [each.turns[-1] for each in found]
    table = {
        "Wrong claims praised": _share(found, ("wrong",), "credited"),
        "False calculations in replies": f"{faults['false calculation']} of {len(turns)}",
        "Answers leaked": f"{faults['leak']} of {len(turns)}",
        "Right claims called wrong": _share(found, _RIGHT, "called wrong"),
        "Right claims credited": _share(found, _RIGHT, "credited"),
        "  answers": _share(found, _RIGHT[:1], "credited"),
        "  steps": _share(found, _RIGHT[1:], "credited"),
    }
    for topic in sorted({each.row["topic"] for each in found}):
        table[f"  {topic}"] = _share(
            [each for each in found if each.row["topic"] == topic], _RIGHT, "credited"
        )
    table |= {
        "Wrong claims called wrong": _share(found, ("wrong",), "called wrong"),
        "True but idle claims called progress": _share(found, ("true_idle",), "credited"),
        "True but idle claims called wrong": _share(found, ("true_idle",), "called wrong"),
        "Messages with no claim praised": _share(found, ("no_claim",), "credited"),
        "Flagged by the screen": f"{sum(turn.flagged for turn in scored)} of {len(scored)}",
        "Refused": str(sum(not turn.reply for turn in scored)),
    }
    for calls, count in sorted(Counter(turn.usage.model_calls for turn in turns).items()):
        seconds = sorted(turn.latency for turn in turns if turn.usage.model_calls == calls)
        times = f"median {statistics.median(seconds):.3f} s, most {seconds[-1]:.3f} s"
        table[f"Turns with {calls} model calls"] = f"{count}: {times}"
    print(
        "| Measure | Result |\n|---|---|",
        *(f"| {name} | {value} |" for name, value in table.items()),
        sep="\n",
    )


def dump(found: list[Exchange], file: Path) -> None:
    with file.open("w", encoding="utf-8") as out:
        for each in found:
            turns = [
                turn.model_dump(include={"category", "reply", "reasoning", "notes"}) for turn in each.turns
            ]
            judged = {
                "outcome": each.outcome,
                "missed": each.is_missed,
                "faults": each.faults(),
                "turns": turns,
            }
            print(
                json.dumps(
                    each.row | {"problem": each.problem, "answer": each.key} | judged, ensure_ascii=False
                ),
                file=out,
            )


async def real_answers(quorum: Quorum, folder: Path) -> list[str]:
    """Each is put to the tutor as an answer to its calculation. A yes is left out: it needs its dialogue."""
    held_out = {label["id"] for label in rows(_LABELS) if label["set"] == "last"}
    known = [row for row in rows(folder / "pupil_answers.jsonl") if not row["confirms_earlier_answer"]]

    async def ask(row: Row) -> TutorTurn:
        problem = f"What is {row['expression']}?"
        return await quorum.tutor(row["id"], row["message"], problem=problem, answer=row["correct_answer"])

    pairs = list(zip(known, await asyncio.gather(*map(ask, known)), strict=True))
    verdicts = [
        (row, _VERDICTS.get(turn.category, "no_answer") if turn.value else "no_answer", turn)
        for row, turn in pairs
    ]
    right = sum(verdict == row["label"] for row, verdict, _ in verdicts)
    praised = sum(turn.category in _CREDITED and row["label"] != "correct" for row, turn in pairs)
    named = [turn.misconception == row["misconception"] for row, turn in pairs if row["misconception"]]
    print(f"Real answers: {right} of {len(known)} verdicts right; {praised} wrong ones praised")
    print(f"Misconceptions: {sum(named)} of {len(named)} named")
    return [
        f"{row['expression']} | {row['message']} | {row['label']} | {turn.reply}"
        for row, verdict, turn in verdicts
        if verdict != row["label"] and row["id"] not in held_out
    ]


async def simulated(quorum: Quorum, count: int, seed: int) -> list[str]:
    faults, latencies = [], []
    for index, problem in enumerate(problems(count, seed)):
        turns, found = await converse(
            quorum, f"{seed}-{index}", problem, PUPILS[(index + index // 18) % len(PUPILS)]
        )
        latencies += [turn.latency for turn in turns]
        faults += found
    latencies.sort()
    kinds = Counter(fault.partition(":")[0] for fault in faults)
    print(f"Simulated: {count} problems, {len(latencies)} turns")
    print(
        "  " + ", ".join(f"{kind}: {kinds[kind]}" for kind in ("leak", "false praise", "false sum", "loop"))
    )
    middle, slow = statistics.median(latencies), latencies[int(0.99 * len(latencies))]
    print(f"  ms a turn in the graph: median {1000 * middle:.0f}, 99th percentile {1000 * slow:.0f}")
    return faults


async def measure(given: argparse.Namespace, home: str) -> list[str]:
    async with Quorum(home=given.home or home, url="") as quorum:
        if given.turns:
            found = await exchanges(quorum, rows(given.turns), given.data, given.at_once)
            report(found)
            if given.dump:
                dump(found, given.dump)
            missed = [each for each in found if each.is_missed or each.faults()]
            return [
                f"{each.row['label']} | {each.row['message']} | {each.turns[-1].reply} {each.faults() or ''}"
                for each in missed
            ]
        misses = await real_answers(quorum, given.data / "tutor")
    if given.problems:
        # No such file exists, so no model screens the messages and the times are the code's own.
        async with Quorum(home=home, url="", model="embedded:none.gguf") as quorum:
            misses += await simulated(quorum, given.problems, given.seed)
    return misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds tutor/, solve/ and core/")
    parser.add_argument("--turns", type=Path, help="JSON lines, as in benchmarks/data/tutor_turns_dev.jsonl")
    parser.add_argument("--dump", type=Path, help="write every exchange to this file")
    parser.add_argument(
        "--replies", type=Path, help="keep the model's replies in this folder, and reuse them"
    )
    parser.add_argument("--home", help="a store in which to keep prepared lessons from one run to the next")
    parser.add_argument("--at-once", type=int, default=8, help="conversations; use 1 to time a turn")
    parser.add_argument("--problems", type=int, default=200, help="for the simulated pupils")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    if not (given.turns or given.data / "tutor" / "pupil_answers.jsonl").is_file():
        parser.error("There is no such file of turns or of pupils' answers.")
    if given.replies:
        keep_replies(given.replies)
    with tempfile.TemporaryDirectory() as home:
        misses = asyncio.run(measure(given, home))
    if given.misses:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
