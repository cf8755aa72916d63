"""Physical constants from CODATA, and the reference values that first-year problems leave unstated."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

from quorum.core.expressions.codata import CODATA
from quorum.core.expressions.quantity import Quantity
from quorum.core.units import read_unit


@dataclass(frozen=True)
class Constant:
    """`fundamental` is false for a reference value, on which textbooks differ in the last figure."""

    name: str
    symbol: str
    aliases: tuple[str, ...]
    quantity: Quantity
    fundamental: bool = True


# name: (symbol, value, unit, aliases with the usual name first)
_FUNDAMENTAL: dict[str, tuple[str, float, str, str]] = {
    "standard_gravity": (
        "g",
        CODATA["g"],
        "m/s^2",
        "standard gravity; acceleration due to gravity; gravitational acceleration; acceleration of gravity; "
        "acceleration of free fall; acceleration due to gravity on Earth; gravity",
    ),
    "speed_of_light": (
        "c",
        CODATA["c"],
        "m/s",
        "speed of light; speed of light in vacuum; velocity of light",
    ),
    "planck": ("h", CODATA["h"], "J*s", "Planck constant"),
    "reduced_planck": ("hbar", CODATA["hbar"], "J*s", "reduced Planck constant; h bar; ħ; Dirac constant"),
    "gravitational_constant": (
        "G",
        CODATA["G"],
        "N*m^2/kg^2",
        "gravitational constant; universal gravitational constant; Newton gravitational constant; big G",
    ),
    "gas_constant": (
        "R",
        CODATA["R"],
        "J/(mol*K)",
        "gas constant; ideal gas constant; universal gas constant; molar gas constant",
    ),
    "boltzmann": ("k_B", CODATA["k"], "J/K", "Boltzmann constant"),
    "avogadro": ("N_A", CODATA["N_A"], "1/mol", "Avogadro constant; Avogadro number"),
    "elementary_charge": ("e", CODATA["e"], "C", "elementary charge; charge of a proton; fundamental charge"),
    "electron_mass": ("m_e", CODATA["m_e"], "kg", "mass of an electron; electron rest mass"),
    "proton_mass": ("m_p", CODATA["m_p"], "kg", "mass of a proton; proton rest mass"),
    "neutron_mass": ("m_n", CODATA["m_n"], "kg", "mass of a neutron; neutron rest mass"),
    "atomic_mass_constant": ("u", CODATA["m_u"], "kg", "atomic mass constant; atomic mass unit"),
    "coulomb_constant": (
        "k_e",
        1 / (4 * math.pi * CODATA["epsilon_0"]),
        "N*m^2/C^2",
        "Coulomb constant; electrostatic constant",
    ),
    "vacuum_permittivity": (
        "epsilon_0",
        CODATA["epsilon_0"],
        "F/m",
        "vacuum permittivity; permittivity of free space; electric constant",
    ),
    "vacuum_permeability": (
        "mu_0",
        CODATA["mu_0"],
        "H/m",
        "vacuum permeability; permeability of free space; magnetic constant",
    ),
    "stefan_boltzmann": (
        "sigma",
        CODATA["sigma"],
        "W/(m^2*K^4)",
        "Stefan-Boltzmann constant; Stefan constant",
    ),
    "wien": ("b", CODATA["Wien"], "m*K", "Wien displacement constant; Wien constant"),
    "rydberg": ("R_inf", CODATA["Rydberg"], "1/m", "Rydberg constant"),
    "rydberg_energy": ("E_R", CODATA["Rydberg constant times hc in eV"], "eV", "Rydberg energy"),
    "bohr_radius": ("a_0", CODATA["Bohr radius"], "m", "Bohr radius"),
    "bohr_magneton": ("mu_B", CODATA["Bohr magneton"], "J/T", "Bohr magneton"),
    "compton_wavelength": (
        "lambda_C",
        CODATA["Compton wavelength"],
        "m",
        "Compton wavelength of an electron; Compton wavelength",
    ),
    "faraday": ("F", CODATA["Faraday constant"], "C/mol", "Faraday constant"),
    "fine_structure": ("alpha", CODATA["alpha"], "", "fine-structure constant"),
    "standard_atmosphere": (
        "p_atm",
        CODATA["atm"],
        "Pa",
        "standard atmospheric pressure; atmospheric pressure; standard pressure",
    ),
}

_REFERENCE: dict[str, tuple[str, float, str, str]] = {
    "earth_mass": ("M_E", 5.972e24, "kg", "mass of the Earth"),
    "earth_radius": ("R_E", 6.371e6, "m", "mean radius of the Earth; radius of the Earth"),
    "moon_mass": ("M_M", 7.35e22, "kg", "mass of the Moon"),
    "moon_radius": ("R_M", 1.737e6, "m", "radius of the Moon"),
    "moon_gravity": ("g_M", 1.62, "m/s^2", "gravity on the Moon; acceleration due to gravity on the Moon"),
    "sun_mass": ("M_S", 1.989e30, "kg", "mass of the Sun; solar mass"),
    "sun_radius": ("R_S", 6.957e8, "m", "radius of the Sun; solar radius"),
    "earth_sun_distance": (
        "r_ES",
        1.496e11,
        "m",
        "mean distance from the Earth to the Sun; Earth-Sun distance",
    ),
    "earth_moon_distance": (
        "r_EM",
        3.844e8,
        "m",
        "mean distance from the Earth to the Moon; Earth-Moon distance",
    ),
    "water_density": ("rho_w", 1000, "kg/m^3", "density of water; density of fresh water"),
    "seawater_density": ("rho_sw", 1025, "kg/m^3", "density of seawater; density of sea water"),
    "ice_density": ("rho_ice", 917, "kg/m^3", "density of ice"),
    "air_density": ("rho_air", 1.2, "kg/m^3", "density of air at 20 °C; density of air"),
    "mercury_density": ("rho_Hg", 13600, "kg/m^3", "density of mercury"),
    "water_specific_heat": (
        "c_w",
        4186,
        "J/(kg*K)",
        "specific heat of water; specific heat capacity of water",
    ),
    "ice_specific_heat": ("c_ice", 2090, "J/(kg*K)", "specific heat of ice; specific heat capacity of ice"),
    "water_latent_heat_fusion": (
        "L_f",
        3.34e5,
        "J/kg",
        "latent heat of fusion of water; latent heat of fusion of ice; heat of fusion of ice",
    ),
    "water_latent_heat_vaporization": (
        "L_v",
        2.26e6,
        "J/kg",
        "latent heat of vaporization of water; heat of vaporization of water",
    ),
    "water_refractive_index": ("n_w", 1.333, "", "refractive index of water; index of refraction of water"),
    "speed_of_sound": (
        "v_s",
        343,
        "m/s",
        "speed of sound in air at 20 °C; speed of sound in air; speed of sound",
    ),
    "threshold_of_hearing": ("I_0", 1e-12, "W/m^2", "threshold of hearing; reference intensity"),
}

CONSTANTS: Mapping[str, Constant] = MappingProxyType(
    {
        name: Constant(
            name,
            symbol,
            tuple(aliases.split("; ")),
            Quantity(Fraction(repr(float(value))), read_unit(unit)),
            name in _FUNDAMENTAL,
        )
        for name, (symbol, value, unit, aliases) in (_FUNDAMENTAL | _REFERENCE).items()
    }
)

_FILLER = frozenset({"the", "of", "a", "an", "in", "on", "value", "s", "to", "from"})
_SPELLINGS = {
    "plancks": "planck",
    "avogadros": "avogadro",
    "earths": "earth",
    "vaporisation": "vaporization",
    "aluminium": "aluminum",
    "youngs": "young",
    "glycerine": "glycerin",
    "glycerol": "glycerin",
    "petrol": "gasoline",
    "sulphur": "sulfur",
    "lunar": "moon",
    "martian": "mars",
}


def word_set(words: str) -> frozenset[str]:
    """Word order and small words do not matter: "Earth's mass" is "the mass of the Earth"."""
    found = re.findall(r"[^\W_]+", re.sub(r"\b(?:sea|salt)[ -]?water", "seawater", words.lower()))
    return frozenset(_SPELLINGS.get(word, word) for word in found) - _FILLER


_BY_WORDS = {word_set(words): each for each in CONSTANTS.values() for words in (each.name, *each.aliases)}
_BY_SYMBOL = {
    spelling: each for each in CONSTANTS.values() for spelling in (each.symbol, each.symbol.replace("_", ""))
}


def find_constant(words: str) -> Constant | None:
    """The constant that a name, alias or symbol stands for. Every word must belong to it."""
    return _BY_SYMBOL.get(words.strip()) or _BY_WORDS.get(word_set(words))
