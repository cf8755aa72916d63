"""Replace one node. This router needs no model: it goes by the problem's length."""

import asyncio

from quorum.graphs.solve import build


def route_by_length(state) -> dict:
    return {"tier": "hard" if len(state.problem) > 400 else "medium"}


graph = build(nodes={"route": route_by_length})

if __name__ == "__main__":
    problem = "A car accelerates from rest at 2 m/s² for 5 seconds. What is its final velocity?"
    solution = asyncio.run(graph.ainvoke({"problem": problem}))["solution"]
    print(solution.tier, solution.answers[0].text)
