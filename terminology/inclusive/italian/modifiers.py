"""Articles and the other words that stand before an Italian noun and agree with it."""

import re
from enum import Enum, auto
from typing import NamedTuple

_IMPURE = re.compile(r"s[^aeiouàèéìòù]|z|gn|ps|x|y")
_VOWEL = re.compile(r"h?[aeiouàèéìòù]")


class Slot(NamedTuple):
    feminine: bool
    plural: bool


SLOTS = frozenset(Slot(feminine, plural) for feminine in (False, True) for plural in (False, True))


class Role(Enum):
    DEFINITE = auto()
    PREPOSITIONAL = auto()  # del, alla
    INDEFINITE = auto()
    ADJECTIVE = auto()
    QUANTIFIER = auto()  # stands before the article: tutti i, uno dei


ARTICLES = (Role.DEFINITE, Role.PREPOSITIONAL, Role.INDEFINITE)


class Modifier(NamedTuple):
    role: Role
    # Each before a consonant, before `s` + consonant and the like, and before a vowel.
    forms: dict[Slot, tuple[str, str, str]]

    def slots(self, word: str) -> frozenset[Slot]:
        return frozenset(slot for slot, forms in self.forms.items() if word in forms)

    def before(self, following: str, slot: Slot) -> str:
        following = following.lower()
        return self.forms[slot][
            2 if _VOWEL.match(following) else int(bool(_IMPURE.match(following)))
        ]


def _modifier(role: Role, *cells: str) -> Modifier:
    """The cells are masculine and feminine singular, then plural; an empty one does not exist."""
    order = (Slot(False, False), Slot(True, False), Slot(False, True), Slot(True, True))
    rows = {slot: cell.split() * 3 for slot, cell in zip(order, cells, strict=False) if cell}
    return Modifier(role, {slot: (row[0], row[1], row[2]) for slot, row in rows.items()})


def _article(stem: str, role: Role) -> Modifier:
    cells = ("_l _llo _ll'", "_lla _lla _ll'", "_i _gli _gli", "_lle")
    return _modifier(role, *(cell.replace("_", stem) for cell in cells))


def _like_un(stem: str) -> Modifier:
    return _modifier(Role.INDEFINITE, f"{stem} {stem}o {stem}", f"{stem}a")


def _adjective(stem: str, role: Role = Role.ADJECTIVE) -> Modifier:
    hard = stem + "h" * stem.endswith("c")
    plural = stem if stem.endswith("i") else (hard if stem == "poc" else stem) + "i"
    return _modifier(role, stem + "o", stem + "a", plural, hard + "e")


_ADJECTIVES = """altr stess medesim propri nostr vostr nuov singol unic prim second terz ultim futur
    liber pubblic rispettiv relativ suddett predett dett divers vari molt poc numeros piccol buon
    sol egregi car gentilissim pregiat stimat illustrissim chiarissim"""
_OF_ONE_GENDER = "eventual ulterior attual precedent potenzial giovan gentil grand tal aspirant"
_ALL = (
    _modifier(Role.DEFINITE, "il lo l'", "la la l'", "i gli gli", "le"),
    _article("que", Role.DEFINITE),
    _adjective("quest", Role.DEFINITE),
    *(_article(stem, Role.PREPOSITIONAL) for stem in ("de", "a", "da", "ne", "su")),
    _modifier(Role.INDEFINITE, "un uno un", "una una un'"),
    *(_like_un(stem) for stem in ("nessun", "ciascun", "alcun")),
    *(_modifier(Role.INDEFINITE, word, word) for word in ("ogni", "qualsiasi", "qualunque")),
    _modifier(Role.INDEFINITE, "", "", "alcuni", "alcune"),
    *(_modifier(Role.QUANTIFIER, "", "", stem + "i", stem + "e") for stem in ("tutt", "entramb")),
    *(_adjective(stem) for stem in _ADJECTIVES.split()),
    *(_modifier(Role.ADJECTIVE, *[s + "e"] * 2, *[s + "i"] * 2) for s in _OF_ONE_GENDER.split()),
    _modifier(Role.ADJECTIVE, "suo", "sua", "suoi", "sue"),
    _modifier(Role.ADJECTIVE, "tuo", "tua", "tuoi", "tue"),
    _modifier(Role.ADJECTIVE, "mio", "mia", "miei", "mie"),
    *(_modifier(Role.ADJECTIVE, word, word, word, word) for word in ("loro", "ex", "vice")),
)
MODIFIERS = {form: one for one in _ALL for forms in one.forms.values() for form in forms}
# `uno dei candidati`: a singular that takes its gender from the plural after it.
ONE_OF = {
    form: _modifier(Role.QUANTIFIER, "", "", stem + "o", stem + "a")
    for stem in ("un", "ciascun", "nessun", "ognun")
    for form in (stem + "o", stem + "a")
}
SLOTS_OF = {word: modifier.slots(word) for word, modifier in MODIFIERS.items()}
