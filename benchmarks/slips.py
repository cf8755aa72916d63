"""Plant one slip in sound replies, and count the wrong answers that are confirmed.

    python -m benchmarks.slips [RECORDED.jsonl] [--where none one every] [--kind KIND ...] [--fresh]

The problems are those of data/course.toml, and the sound runs with numbers for answers in a file that
`benchmarks.replies` reads. A slip counts only if it changes an answer, and its author never mends it: asked
again, the model repeats it, voters follow the plan, and no audit objects. So only code can catch it.

For a slip in every route, the program is the plan written out in Python. A law outside its conditions may
show only to a model that reads the problem, and a script is no evidence of that. The same goes for a step
that matches no law. Such a slip is not counted as caught; it is reported apart if the condition or the step
was put to the model. `--fresh` takes data/fresh.toml, which no check was tuned on, in place of course.toml.
"""

import argparse
import asyncio
import math
import random
import re
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction

from benchmarks.planting import as_program, in_plan, in_program
from benchmarks.replies import DATA, read_rows
from benchmarks.scripted import NO_OBJECTION, SECOND_PLAN, scripted, show_result
from quorum.settings import Credentials, Settings
from quorum.tools.sandbox import make_sandbox
from tests.support import replies

KINDS = ("factor", "sign", "unit", "given", "root", "conditions")
_SOLVING = ("route", "plan", SECOND_PLAN, "program", "voter")
CHANGE = 0.005
"""A slip that moves no answer by this share is not counted."""


@dataclass(frozen=True)
class Case:
    id: str
    problem: str
    plan: dict
    program: dict
    answers: dict = field(default_factory=dict)
    misapplied: dict = field(default_factory=dict)
    condition: str = ""
    where: str = "none"
    kind: str = "none"

    @property
    def wanted(self):
        return {each["name"]: each["unit"] for each in self.plan["unknowns"]}

    def reply(self, request):
        if request.stage == "voter":
            units = {each["output"]: each["unit"] for each in self.plan["steps"]}
            return {"program": as_program(self.plan, {request.step: units[request.step]})}
        fixed = {"route": replies.routed("medium"), "plan": self.plan, SECOND_PLAN: self.plan}
        return (NO_OBJECTION | fixed | {"program": self.program}).get(request.stage)


def course(file="course.toml"):
    def cells(row):
        return [each.strip() for each in row.split("|")]

    for name, row in tomllib.loads((DATA / file).read_text("utf-8")).items():
        knowns = [
            replies.known(symbol, value or None, *rest) | {"meaning": meaning}
            for symbol, meaning, value, *rest in map(cells, row["knowns"])
        ]
        steps = [
            replies.step(output, formula, unit, goal=goal, law=law or None)
            for output, goal, formula, unit, law in map(cells, row["steps"])
        ]
        asked = [each for each in steps if each["output"] in row["answers"]]
        unknowns = [
            {"name": each["output"], "meaning": each["goal"].removeprefix("Find the "), "unit": each["unit"]}
            for each in asked
        ]
        plan = replies.plan(knowns, steps) | {"unknowns": unknowns}
        more = {key: row[key] for key in ("answers", "misapplied", "condition") if key in row}
        yield Case(name, row["problem"], plan, replies.program(row["program"], knowns), **more)


def recorded(path):
    for row in read_rows(path):
        first = {call["stage"]: call["reply"] for call in reversed(row["calls"])}
        plan = first.get("plan") or first.get(SECOND_PLAN)
        has_formulas = plan["steps"] and all(e["formula"] or e["kind"] == "convert" for e in plan["steps"])
        if not row["deliberate_slip"] and has_formulas and "program" in first:
            yield Case(row["id"], row["problem"], plan, first["program"])


def planted(case, seed):
    rng = random.Random(f"{seed} {case.id}")
    plans = list(in_plan(case.plan, rng))
    if case.misapplied:
        steps = [
            each | {"formula": case.misapplied.get(each["output"], each["formula"])}
            for each in case.plan["steps"]
        ]
        steps = [each | {"law": None} if each["output"] in case.misapplied else each for each in steps]
        plans.append(("conditions", case.plan | {"steps": steps}))
    for kind, plan in plans:
        program = case.program | {"program": as_program(plan, case.wanted), "knowns": plan["knowns"]}
        yield replace(case, where="plan", kind=kind, plan=plan)
        yield replace(case, where="every", kind=kind, plan=plan, program=program)
        if kind == "conditions":
            yield replace(case, where="program", kind=kind, program=program)
    for kind, source in in_program(case.program["program"], case.program["knowns"], rng):
        yield replace(case, where="program", kind=kind, program=case.program | {"program": source})


async def numbers_of(source, sandbox):
    """What a program gives, or nothing if it fails or gives more than numbers."""
    try:
        return [float(Fraction(each.text)) for each in (await sandbox.run(source)).outputs]
    except ValueError:
        return []


def differ(first, second):
    return not all(math.isclose(a, b, rel_tol=CHANGE) for a, b in zip(first, second, strict=False))


async def changes_the_answer(slipped, sound, sandbox):
    async def numbers(case):
        is_program = slipped.where == "program"
        return await numbers_of(
            case.program["program"] if is_program else as_program(case.plan, case.wanted), sandbox
        )

    return differ(await numbers(slipped), await numbers(sound))


def outcome_of(case, sound, solution, right, requests):
    """`right` is the solution that the replies of the `sound` case gave."""
    whole = solution.status == "confirmed"
    claimed = [each for each in solution.answers if whole or each.confirmed]
    values = [each.value for each in right.answers]
    if all(any(not differ([each.value or 0], [value or 0]) for value in values) for each in claimed):
        return "caught"
    asked = [each.prompt.user.replace(case.problem, "") for each in requests if each.stage not in _SOLVING]
    if case.kind == "conditions" and any(re.search(case.condition, each, re.IGNORECASE) for each in asked):
        return "put to the model"
    changed = [each["output"] for each in case.plan["steps"] if each not in sound.plan["steps"]]
    pointed_at = (rf"<unmatched>[^<]*^{name}: |The equation for {name} differs" for name in changed)
    if any(re.search(pattern, each, re.MULTILINE) for pattern in pointed_at for each in asked):
        return "put to the model"
    return "confirmed wrong"


def describe(case, sound):
    lines = [
        str(each.get("formula") or f"{each.get('name')} = {each.get('value')} {each['unit']}")
        for part in ("knowns", "steps")
        for each in case.plan[part]
        if each not in sound.plan[part]
    ]
    source = case.program["program"].splitlines()
    return "; ".join(lines or [each for each in source if each not in sound.program["program"]][-1:])


async def chosen_slips(cases, arguments, sandbox):
    """Those that change an answer, in a seeded order, and at most `--sample` of each place and kind."""
    slips = [(slip, case) for case in cases for slip in planted(case, arguments.seed)]
    random.Random(arguments.seed).shuffle(slips)
    taken = Counter()
    for slip, case in slips:
        wanted = (
            "every" if slip.where == "every" else "one"
        ) in arguments.where and slip.kind in arguments.kind
        has_room = taken[slip.where, slip.kind] < arguments.sample
        if wanted and has_room and await changes_the_answer(slip, case, sandbox):
            taken[slip.where, slip.kind] += 1
            yield slip, case


async def main(arguments, sandbox):
    cases = [*course("fresh.toml" if arguments.fresh else "course.toml")]
    cases += recorded(arguments.path) if arguments.path else ()
    cases = [each for each in cases if not arguments.only or each.id in arguments.only]
    cases = [each for each in cases if await numbers_of(as_program(each.plan, each.wanted), sandbox)]
    counts, sound = defaultdict(Counter), {}
    async with scripted() as model:
        for case in cases:
            sound[case.id] = solution = await model.solve(case.problem, case.reply)
            is_right = not differ([each.value or 0 for each in solution.answers], case.answers.values())
            outcome = solution.status if is_right else "not the key's answer"
            counts["none", "none"][outcome] += 1
            if "none" in arguments.where and (outcome != "confirmed" or arguments.verbose):
                print(f"{case.id}, untouched: {outcome}, {[each.text for each in solution.answers]}")
                show_result(solution)
        async for slip, case in chosen_slips([e for e in cases if sound[e.id].answers], arguments, sandbox):
            solution = await model.solve(slip.problem, slip.reply)
            outcome = outcome_of(slip, case, solution, sound[case.id], model.requests)
            if model.unanswered:
                outcome = f"with no reply for {model.unanswered[0].stage}"
            counts[slip.where, slip.kind][outcome] += 1
            if outcome != "caught" or arguments.verbose:
                print(f"{slip.id}, {slip.kind} in {slip.where}: {outcome}: {describe(slip, case)}")
            if arguments.verbose:
                show_result(solution)
    report(counts)


def report(counts):
    for where in ("none", "plan", "program", "every"):
        rows = {kind: counts[where, kind] for kind in KINDS if counts[where, kind]}
        if total := sum(rows.values(), counts[where, "none"]):
            print(f"\nSlip in: {where}")
        for kind, row in (rows | {"all": total} if total else {}).items():
            shares = (f"{count} {name} ({count / row.total():.0%})" for name, count in sorted(row.items()))
            print(f"  {kind:11}{row.total():4}: {', '.join(shares)}")


async def run(arguments):
    sandbox = make_sandbox(Settings.model_construct(sandbox="local"), Credentials.model_construct())
    try:
        await main(arguments, sandbox)
    finally:
        await sandbox.aclose()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path", nargs="?")
    parser.add_argument(
        "--where", nargs="+", choices=("none", "one", "every"), default=("none", "one", "every")
    )
    parser.add_argument("--kind", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--only", nargs="+", metavar="ID")
    parser.add_argument("--sample", type=int, default=10_000, help="at most this many of each kind")
    parser.add_argument("--fresh", action="store_true", help="the problems that no check was tuned on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="show every run's checks")
    asyncio.run(run(parser.parse_args()))
