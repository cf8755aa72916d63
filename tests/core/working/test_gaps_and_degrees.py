"""Where one statement ends and the next begins, and whether a page's angles are in degrees."""

import pytest

from quorum.core.working import check_text

QUADRATIC, SYSTEM = "Solve x² - 5x + 6 = 0", "Solve 2x + y = 7 and x - y = 2;3x = 9"


@pytest.mark.parametrize(
    ("page", "status"),
    [
        (f"{QUADRATIC};x=2 x=3", "verified_true"),
        (f"{QUADRATIC};x=2 x=4", "verified_false"),
        (f"{QUADRATIC};x-2=0 x-3=0;x=2, x=3", "verified_true"),
        (f"{SYSTEM};x = 3 y = 1", "verified_true"),
        (f"{SYSTEM};x = 3 y = 2", "verified_false"),
        (f"{SYSTEM};x = 3 y = 3", "cannot_verify"),
        ("Solve m² - 5m + 6 = 0;m = 2 m = 3", "verified_true"),
        ("Solve x² - x - 6 > 0;x > 3 x < -2", "verified_true"),
        ("m = 2 kg a = 3 m/s²;F = ma;F = 6 N", "verified_true"),
        ("F = 10 m = 2;a = F/m;a = 5", "cannot_verify"),
        ("d = 5 m = 50 cm;t = 2 s", "verified_false"),
        ("A = 3 x 4 = 12;P = 2 x (3 + 4) = 14", "verified_true"),
        ("l = 6;w = 4;P = 2 l + 2 w = 20", "verified_true"),
        ("sin 35 = x/12;x = 12 × sin 35;x = 6.88 cm", "verified_true"),
        ("Work in radians;x = 12 × sin 35;x = -5.14", "verified_true"),
        ("Find x;sin 35° = 8/x;x = 8/sin 35°;x = 13.9 kg", "cannot_verify"),
    ],
)
def test_page(page: str, status: str) -> None:
    assert check_text(page.replace(";", "\n")).summary.status == status


@pytest.mark.parametrize(
    ("page", "value"),
    [
        ("sin 35 = x/12;x = 12 ÷ sin 35;x = 20.9 cm", "x = 6.88"),
        ("sin 35 = x/12;x = 12 × sin 35;x = -5.14", "x = 6.88"),
        ("cos 40 = 8/h;h = 8 × cos 40;h = 6.13", "h = 10.44"),
        ("1 × sin 40 = 1.5 × sin r;sin r = 0.964;r = 74.6°", "r = 25.37"),
        ("tan θ = 5/8;θ = tan⁻¹(8/5);θ = 58.0°", "θ = 32.00"),
        ("tan θ = 5/8;θ = tan⁻¹(5/8) = 58.0", "32.0054°"),
        ("tan θ = 5/8;θ = 1.01", "θ = 0.558"),
    ],
)
def test_a_correction_has_the_angles_of_its_page(page: str, value: str) -> None:
    findings = check_text(page.replace(";", "\n")).findings
    first = next(each.verdict for each in findings if each.verdict.status == "verified_false")
    assert value in (first.correction or "")
