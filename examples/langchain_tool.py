"""Quorum's tools for a LangChain agent: give them to `create_agent(model, tools)`, or call them yourself."""

import json

from quorum.integrations.langchain import quorum_tools

tools = quorum_tools()

if __name__ == "__main__":
    solve, check, check_working, compare = tools
    problem = "A car accelerates from rest at 2 m/s² for 5 s. What is its final velocity?"
    solved, checked = json.loads(solve.invoke(problem)), json.loads(check.invoke("17 * 23 = 381"))
    print(f"{solved['status']}: {solved['answers'][0]['text']}")
    print(f"{checked['status']}: {checked['explanation']}")
