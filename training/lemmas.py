"""Approximate citation forms of phrases, as a glossary would list them."""

import random
import re
from functools import cache

import simplemma
from rapidfuzz.distance import Prefix

_GERMAN_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_ITALIAN_INFINITIVE = re.compile(r"[aei]re$")


def citation_form(words: list[str], language: str, stop_words: set[str], rng: random.Random) -> str:
    """Lemmatises up to the first function word: `Gerichten für Strafsachen` keeps its tail."""
    bare = [word.strip() for word in words]
    head = next((i for i, word in enumerate(bare) if word.lower() in stop_words), len(bare))
    if language == "de":
        bare[:head] = _german(bare[:head], rng)
    elif head and _lemma(bare[0], language) != bare[0]:
        bare[:head] = [_lemma(word, language) for word in bare[:head]]
        if language == "it" and bare[0].endswith(("a", "à", "ione")):
            bare[1:head] = [re.sub("o$", "a", word) for word in bare[1:head]]
    spaced = (" " * word.startswith(" ") + lemma for word, lemma in zip(words, bare, strict=True))
    return "".join(spaced).strip()


def _german(words: list[str], rng: random.Random) -> list[str]:
    noun = next((i for i, word in enumerate(words) if word[0].isupper()), None)
    if noun is None:
        return [_lemma(word, "de") for word in words]
    # The noun's gender is unknown here, and a random ending teaches the model to inflect.
    ending = rng.choice(("e", "e", "er", "es"))
    adjectives = [_GERMAN_ADJECTIVE_ENDING.sub(ending, word) for word in words[:noun]]
    return [*adjectives, _lemma(words[noun], "de"), *words[noun + 1 :]]


@cache
def _lemma(word: str, language: str) -> str:
    """The word's lemma where that only changes its ending; lemmatisers take nouns for verbs."""
    if len(word) < 4 or not word.isalpha() or word.isupper():
        return word
    try:
        lemma = simplemma.lemmatize(word, language)
    except ValueError:  # a language simplemma does not know
        return word
    lemma = word[0] + lemma[1:]
    if language == "it" and _ITALIAN_INFINITIVE.search(lemma) and lemma[:-1] != word[:-1]:
        return word
    one, other = (form.translate(str.maketrans("äöü", "aou")) for form in (word, lemma))
    close = Prefix.similarity(one, other) >= len(word) - 3 and len(lemma) <= len(word) + 1
    return lemma if close else word
