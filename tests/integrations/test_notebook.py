import re
from html.parser import HTMLParser

import pytest
from IPython.core.formatters import DisplayFormatter

import quorum
from tests.support.classes import table
from tests.support.replies import CAR, CAR_SCRIPT

MARKUP = "<script>alert(1)</script></style><img src=x onerror=alert(1)> $x$"


def shown(result):
    return DisplayFormatter().format(result)[0]["text/html"]


def tags_in(html):
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(html)
    return tags


async def test_inside_a_running_loop_a_solution_is_typeset_with_its_plot():
    html = shown(quorum.solve("Solve x^2 - 5x + 6 = 0"))

    assert {"math", "msup", "svg"} <= tags_in(html) and "Exact: computed with no model" in html


@pytest.mark.parametrize(("approve", "trust"), [(False, "Confirmed: "), (True, "Paused: ")])
async def test_a_models_solution_says_how_far_to_trust_it(client, models, approve, trust):
    models.script(**CAR_SCRIPT)

    solution = await client.solve(f"{CAR} {MARKUP}", approve=approve)

    for html in (shown(solution), shown(await client.runs.show(solution.run_id))):
        assert trust in html and "&lt;script&gt;" in html and not {"script", "img"} & tags_in(html)


@pytest.mark.parametrize(
    ("make", "words", "tag"),
    [
        (lambda: quorum.check("1/2 + 1/3 = 2/5"), "False.", "mfrac"),
        (lambda: quorum.compare("sqrt(8)", "2 sqrt(2)"), "Equivalent.", "msqrt"),
        (lambda: quorum.compare("4", MARKUP), "Cannot verify.", "b"),
    ],
)
def test_a_verdict_or_a_comparison_is_typeset(make, words, tag):
    html = shown(make())

    assert words in html and tag in tags_in(html) and not {"script", "img"} & tags_in(html)


async def test_a_gradebook_is_the_class_report(client):
    book = await client.grade([table(["Name", "10/4 + 5/2"], ["<img src=x> Ann", "5"], ["Bo", "6"])])

    html = shown(book)

    assert "By question" in html and "&lt;img src=x&gt; Ann" in html and "img" not in tags_in(html)
    assert "mfrac" in tags_in(html)
    assert "True." in shown(await client.check("2 + 3 = 5"))


def test_nothing_in_a_cell_restyles_the_notebook():
    html = shown(quorum.solve("Solve x^2 - 5x + 6 = 0"))

    (style,) = re.findall(r"<style.*?>(.*?)</style>", html, re.DOTALL)
    nested = style.removeprefix(".quorum-solution {").removesuffix("}")
    while (flatter := re.sub(r"\{[^{}]*\}", "", nested)) != nested:
        nested = flatter
    assert not re.search(r"[{}]|:root|\bbody\b", nested) and not {"html", "meta", "title"} & tags_in(html)
    assert "mathjax_ignore" in html.partition(">")[0]
