"""Redraw the diagrams in architecture.md from the compiled graphs: `python docs/diagrams.py`."""

import importlib
import re
from pathlib import Path

PAGE = Path(__file__).with_name("architecture.md")


def redrawn(text):
    """Fill each Mermaid block that follows `<!-- graph: NAME -->`."""

    def block(found):
        graph = importlib.import_module(f"quorum.graphs.{found[1]}").build()
        drawing = graph.get_graph().draw_mermaid(with_styles=False).strip().replace("\t", "  ")
        return f"<!-- graph: {found[1]} -->\n```mermaid\n{drawing}\n```"

    return re.sub(r"<!-- graph: (\w+) -->\n```mermaid\n.*?```", block, text, flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(redrawn(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
