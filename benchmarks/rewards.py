"""Measure the reward for training, beside math-verify 0.9 if that is installed.

    python -m benchmarks.rewards DATA/core/competition.jsonl [--rounds 3]

A row has a `problem`, a `solution` and its `answer`. Each solution is scored against its own answer, against
a later row's, and against its own with that other answer boxed before or after it. Only the first should be
rewarded. The judges take turns in one thread, with a new process for each round, since both keep caches.
"""

import argparse
import importlib
import importlib.util
import json
import multiprocessing
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def quorum_reward():
    from quorum.integrations.rewards import accuracy_reward

    return lambda key, reply, problem: accuracy_reward([reply], [key], problem=[problem])[0] == 1


def math_verify_reward():
    library = importlib.import_module("math_verify")
    return lambda key, reply, _: library.verify(library.parse(f"${key}$"), library.parse(reply))


def cases_of(rows):
    """For each kind of case, its keys, replies and problems."""
    cases = {"right": [], "wrong": [], "hedged": []}
    for index, row in enumerate(rows):
        key, reply, problem = row["answer"], row["solution"], row["problem"]
        later = (each["answer"] for each in rows[index + 1 :] + rows)
        other = next(each for each in later if each not in key and key not in each)  # x = 5 is 5
        guess = f"It may be $\\boxed{{{other}}}$."
        cases["right"].append((key, reply, problem))
        cases["wrong"].append((other, reply, problem))
        cases["hedged"].append((key, f"{guess}\n\n{reply}" if index % 2 else f"{reply}\n\n{guess}", problem))
    return cases


def measure(make, cases):
    """How many of each kind were rewarded, and the seconds that each reply took. Loading is not timed."""
    reward = make()
    reward(r"\sin(2x)", r"$\boxed{2\sin x\cos x}$", "")
    reward(r"1 \text{ km}", r"$\boxed{1000 \text{ m}}$", "")
    rewarded, seconds = dict.fromkeys(cases, 0), []
    for kind, own in cases.items():
        for case in own:
            began = time.perf_counter()
            rewarded[kind] += reward(*case)
            seconds.append(time.perf_counter() - began)
    return rewarded, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.file.read_text("utf-8").splitlines() if line.strip()]
    judges = {"Quorum": quorum_reward}
    if importlib.util.find_spec("math_verify"):
        judges["math-verify"] = math_verify_reward
    results = {name: [] for name in judges}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for _ in range(arguments.rounds):
            for name, make in judges.items():
                results[name].append(pool.submit(measure, make, cases_of(rows)).result())
    for name, rounds in results.items():
        rate = statistics.median(len(seconds) / sum(seconds) for _, seconds in rounds)
        slowest = statistics.median(max(seconds) for _, seconds in rounds)
        counts = ", ".join(f"{count} {kind}" for kind, count in rounds[0][0].items())
        print(f"{name:12} {rate:6.0f} replies/s, slowest {slowest:.2f} s. Of {len(rows)} each: {counts}")


if __name__ == "__main__":
    main()
