import pytest

from quorum.core.working import check_text


@pytest.mark.parametrize(
    ("language", "status", "unchecked"),
    [
        ("", "cannot_verify", [4]),
        ("text", "cannot_verify", [4]),
        ("math", "verified_false", []),
        ("python", "verified_true", []),
    ],
)
def test_a_page_is_not_true_while_a_block_may_hide_working(language, status, unchecked):
    summary = check_text(f"We know 2 + 2 = 4.\n\n```{language}\n7 × 8 = 54\n```\n").summary
    assert (summary.status, summary.unchecked_lines) == (status, unchecked)
