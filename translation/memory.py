"""Approving texts into the memory and looking them up, sentence by sentence."""

from typing import NamedTuple

from glossaries.vocabulary import legal_system_name
from storage.memory import Match, Memory
from terminology.spans import Span
from translation.detection import detect_language
from translation.request import Options, RequestError
from translation.sentence_alignment import align
from translation.source_sentence import tidy
from translation.translator import Translator


class SentenceMatches(NamedTuple):
    source: Span
    matches: list[Match]


def known_legal_system(translator: Translator, written: str) -> str:
    """Units filed under a mistyped one would never be used."""
    if (name := legal_system_name(written)) not in (known := translator.legal_systems()):
        cause = f"{name!r} is unknown. Known: {', '.join(sorted(known))}."
        raise RequestError("legal_system", cause)
    return name


def near_matches(
    translator: Translator, memory: Memory, text: str, options: Options
) -> list[SentenceMatches]:
    """For each sentence that has any."""
    system = known_legal_system(translator, options.legal_system)
    if not (source := options.source or detect_language(text)):
        return []
    found = (
        SentenceMatches(one, memory.near(tidy(one.text).text, source, options.target, system))
        for one in translator.sentences(text, source)
    )
    return [one for one in found if one.matches]


def approve(
    translator: Translator, memory: Memory, source_text: str, target_text: str, options: Options
) -> list[Match]:
    """Stores a reviewed translation as sentence pairs, under the caller's name."""
    system = known_legal_system(translator, options.legal_system)
    source, target = options.source, options.target
    if source is None or source == target:
        raise RequestError("source", "Name the original's language, which is not the target.")
    links = align(
        translator.sentences(source_text, source), translator.sentences(target_text, target)
    )
    pairs = [
        (tidy(source_text[start:end]).text, tidy(target_text[target_start:target_end]).text)
        for start, end, target_start, target_end in links
    ]
    if not pairs:
        raise RequestError("source_text", "There is no text to approve.")
    if lone := next((one or other for one, other in pairs if not (one and other)), None):
        raise RequestError("target_text", f"Nothing was stored: “{lone}” has no counterpart.")
    return memory.approve(pairs, source, target, system, author=options.caller)
