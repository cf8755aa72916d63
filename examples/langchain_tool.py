"""Quorum as LangChain tools, to bind to a chat model or give to an agent."""

from langchain_core.tools import tool

import quorum


@tool
def solve_problem(problem: str) -> str:
    """Solve a physics or mathematics problem. Trust the answer only if it is exact or confirmed."""
    solution = quorum.solve(problem)
    return f"{solution.status}: {', '.join(answer.text for answer in solution.answers) or solution.error}"


@tool
def check_statement(statement: str) -> str:
    """Say whether a mathematical statement, such as 17 * 23 = 391, is true."""
    verdict = quorum.check(statement)
    return f"{verdict.status}: {verdict.explanation}"


if __name__ == "__main__":
    print(solve_problem.invoke("A car accelerates from rest at 2 m/s² for 5 s. What is its final velocity?"))
    print(check_statement.invoke("17 * 23 = 381"))
