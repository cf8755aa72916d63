import pytest

from quorum.nodes.followup.own_work import parting_of


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("1 m = 3500 m", "differs"),
        ("2 × 3 = 3500 m", "differs"),
        ("3.5 × 1000 = 3500 m", "agrees"),
        ("3.5 km = 3500 m", "agrees"),
    ],
)
async def test_a_right_value_does_not_make_a_false_line_agree(client, text, status):
    assert parting_of(text, await client.solve("Convert 3.5 km to m")).status == status
