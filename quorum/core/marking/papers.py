"""Put pages together into pupils' papers, and notice those that are doubled or missing."""

import math
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from statistics import mean

from quorum.core.marking.layout import number_order
from quorum.core.marking.names import LIKE_A_NAME, Roster, likeness, name_words, near_names, on_roster

_SAME_SHEET = 0.5
_SAME_NAME = 0.8


@dataclass(eq=False)
class Leaf:
    """What grouping needs to know of a page."""

    number: int
    source: str
    name: str
    has_name_field: bool
    questions: list[tuple[str, str]]
    """Each one's number, and its problem as `sameness` gives it."""
    picture: str = ""
    typed: bool = False
    identity: str = ""
    """An email address or an id."""
    claims: str = ""
    """Another pupil on the roster, whose name its row gives beside this one's address or id."""
    confirmed: bool = False
    """The teacher gave the name."""
    kept: bool = False
    """The teacher says that it is no double."""
    sheet_page: int = 0
    """Which page of the class's sheet it was aligned to, from 1."""
    when: str = ""
    """The time in its row."""
    unlike: bool = False
    """Its row lacks what the other pupils' rows have, or stands apart from them."""
    answers: dict[str, str] = field(default_factory=dict)
    """A typed paper's, by question number."""
    may_be_the_key: bool = False
    """It is first or last in a table whose headings are not known, so its name may be a word for the key."""
    adds_up: bool = False
    """Another cell of its row is the sum of its answers."""
    sheet: int = 0
    """The same for all copies of one printed page."""

    @property
    def table(self) -> str:
        return self.source.rpartition(", ")[0]

    @property
    def order(self) -> list[tuple[tuple[int, str], ...]]:
        """Where each of its questions comes in a paper."""
        return [number_order(number) for number, _ in self.questions]


@dataclass(eq=False)
class Bundle:
    student: str
    leaves: list[Leaf]
    named: bool
    identity: str = ""
    repeats: "Bundle | None" = None
    """An earlier paper with the same name and sheet: a namesake's, or the same pupil's."""
    on_roster: bool = False
    may_be: list[str] = field(default_factory=list)
    """The names on the roster that its own is near."""
    guessed: list[Leaf] = field(default_factory=list)
    """Its pages that have no name, or only nearly its name."""
    doubles: list[Leaf] = field(default_factory=list)
    """Pictures that it has already."""
    notes: list[str] = field(default_factory=list)
    missing: list[int] = field(default_factory=list)
    """The sheets that other pupils have with these."""
    name: str = ""
    """`student`, without what tells namesakes apart."""

    @property
    def sheets(self) -> set[int]:
        return {leaf.sheet for leaf in self.leaves}


def find_sheets(leaves: list[Leaf]) -> None:
    """A page that was aligned has the negative of its page's number."""
    known: list[set[tuple[str, str]]] = []
    for leaf in leaves:
        if leaf.sheet_page:
            leaf.sheet = -leaf.sheet_page
            continue
        own = set(leaf.questions)
        shares = [len(own & each) / max(min(len(own), len(each)), 1) for each in known]
        if max(shares, default=0) < _SAME_SHEET:
            known.append(own)
            shares.append(1.0)
        leaf.sheet = shares.index(max(shares))


def bundles_of(
    leaves: list[Leaf], roster: list[str], pages: int | None, required: Collection[int] = ()
) -> tuple[list[Bundle], list[str]]:
    """The papers, and what the teacher should know. With `pages`, each paper on paper has that many.

    Every paper that was aligned should have the `required` sheets.
    Every leaf ends in one bundle's `leaves` or `doubles`.
    """
    bundles: list[Bundle] = []
    warnings: list[str] = []
    known, pictures = Roster(roster), dict[str, Leaf]()
    last: Bundle | None = None
    for leaf in leaves:
        written = leaf.name or _name_in_file(leaf, roster)
        name = known.exactly(written) or written
        if pages and not leaf.typed:
            fits = last and (last.leaves[0].number - 1) // pages == (leaf.number - 1) // pages
            home = last if fits else None
        elif name:
            home = _by_name(leaf, name, bundles, known)
        else:
            home = last if last and not leaf.typed and _continues(leaf, last) else None
        twin = pictures.setdefault(leaf.picture, leaf) if leaf.picture and not leaf.kept else leaf
        if home and twin in home.leaves:
            warnings.append(
                f"Duplicate page: {leaf.source} repeats {twin.source} of {home.student}, and was left out."
            )
            home.doubles.append(leaf)
            continue
        if twin is not leaf:
            warnings.append(f"Duplicate page: {leaf.source} is the same picture as {twin.source}.")
        if home is None or leaf.sheet in home.sheets:
            label = leaf.source if leaf.typed else re.sub(r"\.\w{2,4}$", "", leaf.source)
            namesake = home if home and name and _is_from(home, leaf, name, known) else None
            if namesake and leaf.typed and leaf.table != namesake.leaves[0].table:  # another class's
                is_expected = sum(each.student == name for each in bundles) < roster.count(name)
                namesake = None if is_expected else namesake
            bundles.append(home := Bundle(name or label, [], bool(name), leaf.identity, namesake))
        elif name and not home.named:
            home.student, home.named = name, True
        elif not pages and name_words(name) != name_words(home.student):
            home.guessed.append(leaf)
        elif name and likeness(name, home.student) < LIKE_A_NAME:
            warnings.append(
                f"{leaf.source} is named {name}, but by the page count it is in the paper of {home.student}."
            )
        home.leaves.append(leaf)
        last = home
    about_names = _against_roster(bundles, known)
    _tell_apart(bundles)
    return bundles, warnings + _missing_pages(bundles, pages, required) + about_names


def sheet_order(bundles: list[Bundle]) -> list[int]:
    """The sheets as they come in a paper, whatever the order of any one pupil's pages."""
    copies: dict[int, list[tuple[Leaf, int]]] = {}
    for bundle in bundles:
        for at, leaf in enumerate(bundle.leaves):
            copies.setdefault(leaf.sheet, []).append((leaf, at))

    def place(sheet: int) -> tuple[object, ...]:
        own = copies[sheet]
        first = min(min(leaf.order, default=()) for leaf, _ in own)
        is_front = mean(leaf.has_name_field for leaf, _ in own) > 0.5
        return own[0][0].sheet_page or math.inf, first, not is_front, mean(at for _, at in own)

    return sorted(copies, key=place)


def _name_in_file(leaf: Leaf, roster: list[str]) -> str:
    written = "" if leaf.typed else " ".join(re.sub(r"\.\w+$|[\d_]+", " ", leaf.source).split())
    return written if on_roster(written, roster) else ""


def _by_name(leaf: Leaf, name: str, bundles: list[Bundle], roster: Roster) -> Bundle | None:
    """A name that was read from a photo, and is only nearly the same, joins a paper that lacks this sheet."""
    named = [each for each in reversed(bundles) if each.named]
    same = [each for each in named if _is_from(each, leaf, name, roster)]
    if same or leaf.typed or leaf.confirmed or roster.exactly(name):
        return min(same, key=lambda each: leaf.sheet in each.sheets, default=None)
    lacking = [each for each in named if leaf.sheet not in each.sheets]
    return next((each for each in lacking if likeness(each.student, name) >= _SAME_NAME), None)


def _is_from(bundle: Bundle, leaf: Leaf, name: str, roster: Roster) -> bool:
    """One address is one pupil's. Two are two pupils', unless the roster has their name only once."""
    if name_words(bundle.student) == name_words(name):
        return len({bundle.identity, leaf.identity} - {""}) < 2 or roster.names.count(name) == 1
    if not leaf.identity or leaf.identity != bundle.identity or leaf.confirmed:
        return False
    if roster.exactly(name) and roster.exactly(bundle.student):
        return False
    return "@" in leaf.identity or leaf.table == bundle.leaves[0].table  # each class may count from 1


def _tell_apart(bundles: list[Bundle]) -> None:
    """Two pupils with one name are told apart by their ids, or else by a number."""
    identities: dict[str, set[str]] = {}
    for bundle in bundles:
        bundle.name = bundle.student
        identities.setdefault(bundle.student, set()).add(bundle.identity)
    seen: Counter[str] = Counter()
    for bundle in bundles:
        if bundle.identity and len(identities[bundle.student]) > 1:
            bundle.student += f" ({bundle.identity})"
        seen[bundle.student] += 1
        if seen[bundle.student] > 1:
            bundle.student += f" ({seen[bundle.student]})"


def _continues(leaf: Leaf, bundle: Bundle) -> bool:
    """Whether a page with no name is the next of the paper before it."""
    if leaf.sheet in bundle.sheets or not leaf.questions:
        return False
    follows = min(leaf.order) > max((place for each in bundle.leaves for place in each.order), default=())
    return follows or (bundle.leaves[0].has_name_field and not leaf.has_name_field)


def _missing_pages(bundles: list[Bundle], pages: int | None, required: Collection[int]) -> list[str]:
    """A sheet is missing if at least half of the others who have this paper's sheets have that too."""
    warnings, holdings = [], Counter(frozenset(each.sheets) for each in bundles)
    for bundle in bundles:
        own = frozenset(bundle.sheets)
        peers = Counter({sheets: count for sheets, count in holdings.items() if sheets & own})
        peers[own] -= 1
        holders = Counter(sheet for sheets in peers for sheet in sheets - own for _ in range(peers[sheets]))
        usual = {sheet for sheet, count in holders.items() if 2 * count >= peers.total()}
        bundle.missing = sorted(usual | (set(required) - own if own & set(required) else set()))
        expected = 0 if bundle.leaves[0].typed else pages or 0
        if count := max(len(bundle.missing), expected - len(bundle.leaves)):
            bundle.notes.append(f"{count} page{'s are' if count > 1 else ' is'} missing.")
            numbers = sorted(-sheet for sheet in bundle.missing if sheet < 0)
            noun = "pages" if count > 1 else "page"
            which = f"{noun} {', '.join(map(str, numbers))}" if len(numbers) == count else f"{count} {noun}"
            warnings.append(f"Missing page: the paper of {bundle.student} lacks {which}.")
    return warnings


def _is_heading(names: list[str]) -> bool:
    """Whether only the first line has a figure or a colon, or is one word."""
    shapes = [(bool(re.search(r"[\d:]", name)), " " in name) for name in names]
    return len(names) > 2 and shapes[0] != (False, True) and shapes[0] not in shapes[1:]


def absent_from(bundles: list[Bundle], roster: list[str]) -> list[str]:
    """The pupils on the roster who have no paper."""
    handed_in = Counter(each.name or each.student for each in bundles)
    return list((Counter(roster[_is_heading(roster) :]) - handed_in).elements())


def _against_roster(bundles: list[Bundle], roster: Roster) -> list[str]:
    """It also notes whom each paper that is not on the roster may be from."""
    held: dict[str, set[int]] = {}
    for each in bundles:
        held.setdefault(each.student, set()).update(each.sheets)
    absent = absent_from(bundles, roster.names)
    warnings = []
    if _is_heading(roster.names) and all(each.student != roster.names[0] for each in bundles):
        warnings.append(f"The roster's first line, {roster.names[0]}, was taken for its heading.")
    warnings += [f"Missing paper: there is none from {name}." for name in absent]
    for each in bundles:
        each.on_roster = bool(roster.exactly(each.student))
        if not each.named and (roster.names or each.leaves[0].has_name_field):
            warnings.append(f"No name was read on {each.leaves[0].source}.")
        elif roster.names and not roster.exactly(each.student):
            warnings.append(f"{each.student} ({each.leaves[0].source}) is not on the roster.")
            sheets = each.sheets
            free = [name for name in roster.names if name in absent or not held.get(name, sheets) & sheets]
            # A written name may be misread beyond any likeness, so its paper may be any absent pupil's.
            unlike = [] if each.leaves[0].typed else list(dict.fromkeys(absent))
            each.may_be = near_names(each.student, free) or unlike
    return warnings
