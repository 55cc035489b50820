"""Makes a dictionary's short lower-case phrases look like the text that an engine is given."""

import random
from collections import Counter
from collections.abc import Sequence

from engines.notation import PLACEHOLDERS
from training.annotation import Draft

MOST_JOINED = 10
_ENDS = (".", "!", "?", "…", ":", ";")
_JOINTS = (",", ",", ",", ",", ";", ":")
_BRACKETS = (("(", ")"), ('"', '"'))


def as_sentence(text: str) -> str:
    return _capitalised(text) + ("" if text.rstrip('"').endswith(_ENDS) else ".")


def write_as_sentence(draft: Draft) -> None:
    for side in (draft.source, draft.target):
        first = next((i for i, word in enumerate(side) if any(map(str.isalnum, word))), 0)
        side[first] = _capitalised(side[first])
    _close(draft, ".")


def join(drafts: Sequence[Draft], rng: random.Random) -> Draft:
    """One after the other, as the clauses of a sentence."""
    whole, *rest = drafts
    for draft in rest:
        _close(whole, rng.choice(_JOINTS))
        shifted = [(i + len(whole.source), j + len(whole.target)) for i, j in draft.links]
        whole.links = [*whole.links, *shifted]
        whole.source += draft.source
        whole.target += draft.target
    return whole


def add_stand_ins(draft: Draft, rng: random.Random) -> None:
    """Does the same to words and their translations: a figure, a name, capitals or brackets."""
    sources, targets = (Counter(link[side] for link in draft.links) for side in (0, 1))
    twins = [
        (i, j)
        for i, j in draft.links
        if sources[i] == targets[j] == 1 and _is_word(draft.source[i]) and _is_word(draft.target[j])
    ]
    count = min(len(twins), len(PLACEHOLDERS), rng.randint(1, 1 + len(twins) // 4))
    marks = rng.sample(PLACEHOLDERS, count)
    for (i, j), mark in zip(rng.sample(twins, count), marks, strict=True):
        name = _capitalised(rng.choice((draft.source[i], draft.target[j])))
        opening, closing = rng.choice(_BRACKETS)
        pattern = rng.choice(
            (
                f" {mark}",
                f" {mark} {{word}}",
                f" {{word}} {mark}",
                f" {{word}} {mark}",
                f" {{word}} ({mark})",
                f" {opening}{{word}}{closing}",
                " {capital}",
                name,
            )
        )
        for side, index in ((draft.source, i), (draft.target, j)):
            word = side[index].strip()
            side[index] = pattern.format(word=word, capital=_capitalised(word))


def _is_word(word: str) -> bool:
    return len(word) > 4 and word[0] == " " and word[1:].isalpha()


def _capitalised(text: str) -> str:
    first = next((i for i, character in enumerate(text) if character.isalnum()), 0)
    return text[:first] + text[first : first + 1].upper() + text[first + 1 :]


def _close(draft: Draft, mark: str) -> None:
    """A side that ends in `qcn.` has its stop already."""
    for side in (draft.source, draft.target):
        last = next((word for word in reversed(side) if word.strip() != '"'), "")
        if last not in _ENDS or (last == "." != mark):
            side.append(mark)
    draft.links = [*draft.links, (len(draft.source) - 1, len(draft.target) - 1)]
