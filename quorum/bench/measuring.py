"""Put each problem to the solver and to the baselines."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from quorum.batches.journal import Journal, open_journal
from quorum.batches.solver import HOSTED_AT_ONCE, Solver, in_parallel
from quorum.bench.baselines import Baselines
from quorum.bench.options import BenchOptions
from quorum.bench.problems import Problem, chosen_problems
from quorum.bench.results import Method, Result, missed, of_solution
from quorum.bench.summary import Report, report_of
from quorum.client import Quorum
from quorum.errors import ConfigurationError
from quorum.nodes.solve.intake import clean_problem
from quorum.tools.models.prompt import digest
from quorum.tools.resources import Resources

Show = Callable[[str, int, int], None]
"""What is under way, and how much of it is done."""


async def run_bench(options: BenchOptions, show: Show, *, fresh: bool = False) -> tuple[Report, Path]:
    """The report, and the folder that holds its results."""
    problems = await asyncio.to_thread(chosen_problems, options)
    methods: list[Method] = ["quorum", *dict.fromkeys(options.baselines)]
    async with Quorum(**options.settings) as quorum:
        resources = (await quorum._open()).resources
        models = resources.gateway.models
        setup = {
            "version": metadata.version("quorum-solver"),
            "code": await asyncio.to_thread(_code),
            "models": {role: model.name for role, model in models.items() if role not in ("vision", "tutor")},
            "options": resources.settings.run_options({}).model_dump(exclude={"approve"}),
        }
        sources = sorted({each.source for each in problems})
        folder = options.out or resources.settings.home / "bench" / digest(setup, sources)[:12]
        at_once = options.concurrency or (1 if models["solver"].is_local else HOSTED_AT_ONCE)
        with open_journal(folder.expanduser(), setup, fresh=fresh) as journal:
            solver = Solver(quorum.runs, journal, resources.settings.run_options({"approve": False}))
            reused = await _Bench(solver, resources, journal, methods, show).run(problems, at_once)
    noted = [_results(journal, each) for each in problems]
    results = [each[method] for each in noted for method in methods]
    facts = setup | {"seed": options.seed, "concurrency": at_once, "reused": reused}
    return report_of(results, facts), folder


def _code() -> str:
    """A digest of Quorum's source and tables, so that results of other code are not reused."""
    files = sorted(each for each in Path(__file__).parents[1].rglob("*") if each.suffix in (".py", ".toml"))
    return digest([each.read_text(encoding="utf-8") for each in files])[:12]


def _key(problem: Problem) -> str:
    return digest(problem.model_dump())


def _results(journal: Journal, problem: Problem) -> dict[Method, Result]:
    """The latest of each method."""
    return {each.method: each for each in map(Result.model_validate, journal.every(_key(problem), "result"))}


@dataclass
class _Bench:
    solver: Solver
    resources: Resources
    journal: Journal
    methods: list[Method]
    show: Show

    async def run(self, problems: list[Problem], at_once: int) -> int:
        """How many results were there already. Those that an outage spoiled are made again."""
        left = {at: wanted for at, each in enumerate(problems) if (wanted := self._wanted(each))}
        done = len(problems) - len(left)
        if left:
            gateway = self.resources.gateway
            await gateway.prepare([gateway.models["solver"]], self.show, priced=False)

        async def work(at: int) -> None:
            nonlocal done
            await self._measure(problems[at], left[at])
            self.show("Problems", done := done + 1, len(problems))

        self.show("Problems", done, len(problems))
        await in_parallel(work, left, at_once)
        return len(problems) * len(self.methods) - sum(map(len, left.values()))

    def _wanted(self, problem: Problem) -> list[Method]:
        found = _results(self.journal, problem)
        return [method for method in self.methods if method not in found or found[method].cause == "outage"]

    async def _measure(self, problem: Problem, methods: list[Method]) -> None:
        baselines = Baselines(problem, self.resources)
        for method in methods:
            try:
                result = await (self._solved(problem) if method == "quorum" else baselines.result(method))
            except ConfigurationError:  # a bad key would miss every problem
                raise
            except Exception as error:  # whatever one problem provokes is a miss, and the rest go on
                result = missed(problem, method, "error", f"{type(error).__name__}: {error}")
            self.journal.note(_key(problem), "result", result.model_dump(mode="json"))

    async def _solved(self, problem: Problem) -> Result:
        key = _key(problem)
        solution = await self.solver.solve(key, clean_problem(problem.text), await self.solver.earlier(key))
        return await asyncio.to_thread(of_solution, problem, solution)
