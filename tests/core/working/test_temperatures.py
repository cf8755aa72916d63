"""A value in °C or °F is a change or a temperature, as its name and its formula say."""

import pytest

from quorum.core.working import check_text

WATER = "m = 500 g;c = 4200 J/kg°C;"
GAS = "n = 2 mol;R = 8.31 J/(mol K);T = 27 °C;V = 0.05 m^3;p = nRT/V;"
CHARLES = "T1 = 27 °C;T2 = 127 °C;V1 = 3 L;V2 = V1 × T2/T1;"


def checked(page):
    return check_text(page.replace(";", "\n"))


@pytest.mark.parametrize(
    "page",
    [
        WATER + "ΔT = 20 °C;Q = mcΔT;Q = 0.5 × 4200 × 20;Q = 42000 J",
        WATER + "ΔT = -20 °C;Q = mcΔT;Q = -42 kJ",
        WATER + "ΔT = 36 °F;Q = mcΔT;Q = 42000 J",
        WATER + "Δθ = 20 °C;E = mcΔθ;E = 0.5 × 4200 × 20 = 42000 J",
        WATER + "θ = 20 °C;E = mcθ;E = 42 kJ",
        WATER + "T1 = 80 °C;T2 = 60 °C;Q = mc(T1 - T2);Q = 0.5 × 4200 × 20;Q = 42000 J",
        WATER + "Q = 42 kJ;ΔT = Q/(mc);ΔT = 20 °C",
        "T1 = 20 °C;T2 = 80 °C;ΔT = T2 - T1;ΔT = 60 °C",
        "T1 = 20 °C;ΔT = 15 °C;T2 = T1 + ΔT;T2 = 35 °C",
        "ΔT = 80 °C - 20 °C = 60 °C",
        "L = 50 cm;α = 0.000012 K^-1;ΔT = 20 °C;ΔL = α × L × ΔT;ΔL = 0.000012 × 0.5 × 20;ΔL = 0.00012 m",
        GAS + "p = 2 × 8.31 × 300/0.05;p = 99720 Pa",
        GAS + "p = 2 × 8.31 × 300.15/0.05;p = 99770 Pa",
        CHARLES + "V2 = 3 × 400/300;V2 = 4 L",
        "T1 = 27 °C;V1 = 3 L;V2 = 4 L;T2 = T1 × V2/V1;T2 = 400 K;T2 = 127 °C",
        "T = 20 °C;Given v = 331 + 0.6T;v = 331 + 0.6 × 20;v = 343 m/s",
        "C = 20 °C;Let θ = 9C/5 + 32;θ = 68 °F",
        "m1 = 2 kg;m2 = 3 kg;T1 = 80 °C;T2 = 20 °C;T = (m1 T1 + m2 T2)/(m1 + m2);T = 44 °C",
        GAS + "p = 99720 Pa",
    ],
)
def test_a_right_page_is_true(page):
    report = checked(page)

    assert report.summary.status == "verified_true", report.summary


@pytest.mark.parametrize(
    ("page", "line"),
    [
        (WATER + "ΔT = 20 °C;Q = mcΔT;Q = 0.5 × 4200 × 293.15;Q = 615615 J", 5),
        (WATER + "ΔT = 20 °C;Q = mcΔT;Q = 500 × 4200 × 20;Q = 42000000 J", 5),
        (WATER + "T1 = 20 °C;T2 = 40 °C;Q = mc(T2 - T1);Q = 500 × 4200 × 20;Q = 42000000 J", 6),
        (WATER + "ΔT = 20 °C;Q = mcΔT;Q = 42000 W", 5),
        (WATER + "ΔT = 36 °F;Q = mcΔT;Q = 75600 J", 5),
        (GAS + "p = 2 × 8.31 × 27/0.05;p = 8974.8 Pa", 6),
        (CHARLES + "V2 = 3 × 127/27;V2 = 14.1 L", 5),
        ("T1 = 27 °C;V1 = 3 L;V2 = 4 L;T2 = T1 × V2/V1;T2 = 400 °C", 5),
        ("T1 = 50 °F;T2 = 100 °F;V1 = 3 L;V2 = V1 × T2/T1;V2 = 6 L", 5),
    ],
)
def test_a_wrong_page_has_its_line_named(page, line):
    report = checked(page)

    assert [each.line for each in report.false][:1] == [line], report.summary


@pytest.mark.parametrize("result", ["y = 60", "y = 879.45"])
def test_a_temperature_that_may_be_either_is_not_checked(result):
    assert checked(f"T = 20 °C;b = 3;y = bT;{result}").summary.status == "cannot_verify"
