import pytest

from quorum.core.laws.passage import read_passage
from quorum.core.laws.phrases import Phrases, stem


@pytest.mark.parametrize(
    "forms",
    ["drop drops dropped dropping", "move moves moving", "fall falls fell", "mass masses", "lens lenses"],
)
def test_inflections_share_a_stem(forms: str) -> None:
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("from rest", "It starts from rest.", True),
        ("lift/raise * @", "She raised the box 2 m.", True),
        ("lift * high", "Lift it 2 m high.", False),
        ("lift ** high", "Lift it 2 m high.", True),
        ("lift ** high", "Lift it. It is high.", False),
        ("acceler~", "Its acceleration is known.", True),
        ("friction", "Ignore the effects of friction.", False),
        ("resistance", "There is air resistance.", False),
    ],
)
def test_phrases_match_stemmed_text(phrase: str, text: str, found: bool) -> None:
    assert Phrases(phrase).occur(read_passage(text).words) is found
