"""`solve` as one node of your own graph. It reads `problem`, writes `solution`, and can pause your graph."""

import asyncio
from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command

from quorum import RunOptions, Solution
from quorum.graphs.solve import graph as solve
from quorum.tools.storage.serialising import serializer


class Ticket(TypedDict, total=False):
    problem: str
    solution: Solution
    reply: str


def write_reply(ticket: Ticket) -> Ticket:
    solution = ticket["solution"]
    if solution.status in ("exact", "confirmed"):
        return {"reply": f"The answer is {solution.answers[0].text}."}
    return {"reply": "A teacher will get back to you."}


builder = StateGraph(Ticket).add_sequence([("solve", solve), write_reply]).add_edge(START, "solve")
# A pause needs a checkpointer. `serializer` lets it load Quorum's classes, and any of yours that you pass.
desk = builder.compile(InMemorySaver(serde=serializer()))


async def main() -> None:
    problem = "A car accelerates from rest at 2 m/s² for 5 seconds. What is its final velocity?"
    thread = {"configurable": {"thread_id": "ticket-1"}}
    paused = await desk.ainvoke({"problem": problem}, thread, context=RunOptions(approve=True))
    steps = paused["__interrupt__"][0].value["plan"]["steps"]
    print("Plan:", *(f"{step['output']} = {step['formula']}" for step in steps if step["formula"]))
    done = await desk.ainvoke(Command(resume={"action": "approve"}), thread)
    print(done["reply"])


if __name__ == "__main__":
    asyncio.run(main())
