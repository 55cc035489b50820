"""How each family of hub models is told which languages to translate between."""

import json
import re
from collections import ChainMap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from engines.base import EngineError
from engines.codec import SPACE
from engines.manifest import Pair
from engines.tokenisers import Split
from terminology.grammar import primary

END = "</s>"
PLAIN = "plain"  # a ready CTranslate2 model of one pair, without tags
T5_FAMILIES = ("t5", "madlad")

_LANGUAGE_TAGS = {
    "nllb": re.compile(r"([a-z]{3})_([A-Z][a-z]{3})"),
    "m2m100": re.compile(r"__([a-z]{2,3})__()"),
    "mbart": re.compile(r"([a-z]{2})_([A-Z]{2})"),
    "marian": re.compile(r">>([a-z]{2,3})(?:_(\w+))?<<"),
    "madlad": re.compile(r"<2([a-z]{2,3})(?:_(\w+))?>"),
}
_FEWEST_TAGS = 20  # for a vocabulary to count as a family's
_MBART_25 = 25
_NOT_IN_BABEL = {"lld": "Ladin", "lld_valbadia": "Val Badia Ladin", "lld_gherd": "Gherdëina Ladin"}


class Frame(NamedTuple):
    """The pieces around a sentence."""

    lead: Sequence[str] = ()
    tail: Sequence[str] = (END,)
    target_lead: Sequence[str] = ()
    start: str | None = None  # the decoder's first input, where it depends on the language


def read_vocabulary(folder: Path, side: str) -> list[str]:
    """Of a CTranslate2 model. Older ones have a text file."""
    for path in (*folder.glob("shared_vocabulary.*"), *folder.glob(f"{side}_vocabulary.*")):
        text = path.read_text(encoding="utf-8")
        try:
            return list(json.loads(text)) if path.suffix == ".json" else text.split("\n")
        except ValueError as error:
            raise EngineError(f"The vocabulary {path.name} cannot be read: {error}") from error
    raise EngineError("The model has no vocabulary file, so it is not a translation model.")


def family_of(folder: Path) -> str:
    """By the vocabulary, as that is all that a ready CTranslate2 model tells of its origin."""
    vocabulary = read_vocabulary(folder, "source")
    if (folder / "source.spm").exists():
        return "marian"
    for family in _LANGUAGE_TAGS:
        if len(_tags(family, vocabulary)) >= _FEWEST_TAGS:
            return family
    return "t5" if "<extra_id_0>" in vocabulary or f"{SPACE}<extra_id_0>" in vocabulary else PLAIN


def frames(
    family: str, pairs: Sequence[Pair], vocabulary: Sequence[str], split: Split
) -> dict[Pair, Frame]:
    tags = _tags(family, vocabulary)
    return {pair: _frame(family, pair, tags, split) for pair in pairs}


def language_name(tag: str) -> str:
    """In English, as models are prompted."""
    names = ChainMap(_NOT_IN_BABEL, Locale("en").languages)
    name = names.get(tag.replace("-", "_"))
    if not name and "-" in tag and (general := names.get(primary(tag))):
        return f"{general} ({tag})"
    return name or tag


def _frame(family: str, pair: Pair, tags: list[re.Match[str]], split: Split) -> Frame:
    source, target = pair
    if family == "t5":
        names = (language_name(primary(language)) for language in pair)
        return Frame(lead=split("translate {} to {}:".format(*names)))
    if family == PLAIN:  # its own configuration says whether the source ends in a token
        return Frame(tail=())
    if family == "marian":
        return Frame(lead=[_tag(target, tags)] if tags else ())
    if family == "madlad":
        return Frame(lead=[SPACE, _tag(target, tags)])
    if family == "mbart" and len(tags) == _MBART_25:
        return Frame(tail=[END, _tag(source, tags)], start=_tag(target, tags))
    return Frame(lead=[_tag(source, tags)], target_lead=[_tag(target, tags)], start=END)


def _tags(family: str, vocabulary: Sequence[str]) -> list[re.Match[str]]:
    pattern = _LANGUAGE_TAGS.get(family)
    return list(filter(None, map(pattern.fullmatch, vocabulary))) if pattern else []


def _tag(language: str, tags: list[re.Match[str]]) -> str:
    """`deu_Latn` for `de`: of several, the one with the script or region that is meant."""
    aliases, code = get_global("language_aliases"), primary(language)
    own = [tag for tag in tags if aliases.get(tag[1], tag[1]).partition("_")[0] == code]
    if not own:
        known = ", ".join(sorted({aliases.get(tag[1], tag[1]) for tag in tags}))
        raise EngineError(f"The model does not know the language {language}. It knows: {known}.")
    likely = get_global("likely_subtags").get(code, "").split("_")
    wanted = [*language.split("-")[1:], "", *likely[1:]]
    ranks = [wanted.index(s) if (s := tag[2] or "") in wanted else len(wanted) for tag in own]
    return own[ranks.index(min(ranks))][0]
