"""Fill in the templates. An HTML one loads nothing and runs no script."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup


def render(name: str, **values: object) -> str:
    return _templates().get_template(f"{name}.jinja").render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("quorum.exports"),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"text": _markdown_text, "fenced": _fenced, "typeset": _typeset}
    return templates


def _typeset(text: str) -> str:
    """As MathML if it is mathematics, and otherwise as the text that it is."""
    from quorum.exports.mathml import mathml_of_text

    return Markup(mathml) if (mathml := mathml_of_text(text)) else text


def _markdown_text(text: str) -> str:
    """On one line, and with nothing that a renderer would take as a link, a tag or a format."""
    escaped = re.sub(r"([\\`*_\[\]<>|$~&#!]|:(?=//))", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])(?= |$|[-=])", r"\1\\\2", escaped)


def _fenced(source: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}python\n{source.strip()}\n{fence}"
