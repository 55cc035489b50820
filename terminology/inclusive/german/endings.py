"""The endings of articles and adjectives."""

from typing import NamedTuple

CASES = "NADG"


class Slot(NamedTuple):
    genus: str  # m, f, or p for the plural
    case: str


def _table(masculine: str, feminine: str, plural: str) -> dict[Slot, str]:
    rows = {"m": masculine, "f": feminine, "p": plural}
    return {
        Slot(genus, case): cell.strip("-")
        for genus, row in rows.items()
        for case, cell in zip(CASES, row.split(), strict=False)
    }


_ARTICLE = _table("der den dem des", "die die der der", "die die den der")
_LIKE_DIESER = _table("er en em es", "e e er er", "e e en er")
_LIKE_EIN = _table("- en em es", "e e er er", "e e en er")
WEAK = _table("e en en en", "e e en en", "en en en en")
_MIXED = _table("er en en en", "e e en en", "en en en en")
STRONG = _table("er en em en", "e e er er", "e e en er")


class Determiner(NamedTuple):
    forms: dict[Slot, str]
    adjective_endings: dict[Slot, str]
    generic: bool = False

    def slots(self, word: str) -> list[Slot]:
        return [slot for slot, form in self.forms.items() if form == word]


def _declined(stem: str, endings: dict[Slot, str], genera: str = "mfp") -> dict[Slot, str]:
    return {slot: stem + ending for slot, ending in endings.items() if slot.genus in genera}


def _fused(masculine: str, feminine: str) -> Determiner:
    return Determiner({Slot("m", "D"): masculine, Slot("f", "D"): feminine}, WEAK)


_ALL = (
    Determiner(_ARTICLE, WEAK),
    *(
        Determiner({slot: _ARTICLE[slot] + stem + WEAK[slot] for slot in _ARTICLE}, WEAK)
        for stem in ("selb", "jenig")
    ),
    *(Determiner(_declined(stem, _LIKE_DIESER), WEAK) for stem in ("dies", "jen")),
    *(Determiner(_declined(stem, _LIKE_DIESER), WEAK, True) for stem in ("welch", "manch")),
    *(Determiner(_declined(stem, _LIKE_DIESER, "p"), WEAK) for stem in ("all", "sämtlich", "beid")),
    Determiner(_declined("jed", _LIKE_DIESER, "mf"), WEAK, True),
    *(Determiner(_declined(stem, _LIKE_EIN, "mf"), _MIXED, True) for stem in ("ein", "irgendein")),
    Determiner(_declined("kein", _LIKE_EIN), _MIXED, True),
    *(
        Determiner(_declined(stem, _LIKE_EIN), _MIXED)
        for stem in ("mein", "dein", "sein", "ihr", "unser")
    ),
    _fused("vom", "von der"),
    _fused("zum", "zur"),
    _fused("beim", "bei der"),
    _fused("am", "an der"),
    _fused("im", "in der"),
)
DETERMINERS = {form: determiner for determiner in _ALL for form in determiner.forms.values()}
FUSED = frozenset({"vom", "zum", "zur", "beim", "am", "im"})


def split_ending(adjective: str) -> tuple[str, str]:
    cut = 2 if adjective.endswith(("en", "er", "em", "es")) else int(adjective.endswith("e"))
    return adjective[: len(adjective) - cut], adjective[len(adjective) - cut :]
