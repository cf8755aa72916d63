"""Time the marking of a large typed class, with and without a roster, and one override.

python -m benchmarks.large_class [--pupils 300] [--questions 20]

The times are this process's processor seconds, so a busy machine changes them little.
"""

import argparse
import asyncio
import random
import resource
import tempfile
import time

from quorum import Quorum

SYLLABLES = ["an", "be", "ca", "do", "el", "fi", "gu", "ha", "is", "jo", "ku", "li", "ma", "no", "ra", "su"]


def a_class(pupils, questions):
    """The table, its key and its roster. One answer in five is wrong, and one name in twenty is misspelt."""
    chance = random.Random(1)
    roster = [" ".join("".join(chance.sample(SYLLABLES, 3)).title() for _ in "ab") for _ in range(pupils)]
    key = [chance.randint(10, 99) for _ in range(questions)]
    rows = [["Name", *(f"Q{number}" for number in range(1, questions + 1))]]
    for at, name in enumerate(roster):
        answers = [each + (chance.randint(1, 5) if chance.random() < 0.2 else 0) for each in key]
        rows.append([name if at % 20 else name[:-1], *map(str, answers)])
    return ("answers.csv", "\n".join(map(",".join, rows)).encode()), key, roster


async def timed(title, work):
    started = time.process_time()
    result = await work
    print(f"{title}: {time.process_time() - started:.2f} s")
    return result


async def main(pupils, questions):
    answers, key, roster = a_class(pupils, questions)
    with tempfile.TemporaryDirectory() as home:
        async with Quorum(home=home) as quorum:
            await quorum.grade([a_class(2, questions)[0]], key=key)  # loads the code
            await timed("No roster", quorum.grade([answers], key=key))
            book = await timed("With a roster", quorum.grade([answers], key=key, roster=roster))
            decision = {"action": "override", "marks": ["1:1"], "points": 0.5}
            changed = await timed("One override", quorum.resume(book.run_id, decision))
    again = sum(old.basis != new.basis for old, new in zip(book.marks, changed.marks, strict=True))
    print(f"{again} of {len(book.marks)} marks were made again, and {len(book.queries)} names asked about.")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--questions", type=int, default=20)
    asyncio.run(main(**vars(parser.parse_args())))
