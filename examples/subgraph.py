"""`solve` as one node of your own graph. It reads `problem` and writes `solution`."""

import asyncio
from typing import TypedDict

from langgraph.graph import START, StateGraph

from quorum import Solution
from quorum.graphs.solve import graph as solve


class Ticket(TypedDict, total=False):
    problem: str
    solution: Solution
    reply: str


def write_reply(ticket: Ticket) -> Ticket:
    solution = ticket["solution"]
    if solution.status in ("exact", "confirmed"):
        return {"reply": f"The answer is {solution.answers[0].text}."}
    return {"reply": "A teacher will get back to you."}


desk = StateGraph(Ticket).add_sequence([("solve", solve), write_reply]).add_edge(START, "solve").compile()

if __name__ == "__main__":
    problem = "A car accelerates from rest at 2 m/s² for 5 seconds. What is its final velocity?"
    print(asyncio.run(desk.ainvoke({"problem": problem}))["reply"])
