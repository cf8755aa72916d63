"""Add a critic. What it finds goes to revision, and makes the result unconfirmed if it is not put right."""

import asyncio

from quorum import Finding, Plan, Quorum


def states_its_assumptions(problem: str, plan: Plan) -> list[Finding]:
    return [] if plan.assumptions else [Finding(message="State the assumptions that the plan rests on.")]


async def main() -> None:
    async with Quorum(critics=[states_its_assumptions]) as quorum:
        problem = "A car accelerates from rest at 2 m/s² for 5 seconds. What is its final velocity?"
        solution = await quorum.solve(problem, tier="hard")
    print(solution.status, solution.plan and solution.plan.assumptions)


if __name__ == "__main__":
    asyncio.run(main())
