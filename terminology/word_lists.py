"""What the checks know about a language's vocabulary. The values are in glossaries/words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from terminology.concepts import Term


@dataclass(frozen=True, kw_only=True, eq=False)  # hashed by identity, for caches
class WordLists:
    """Words are folded. A language that lacks a list goes without the check that needs it."""

    function_words: frozenset[str] = frozenset()
    spelling: str = "(?!)"  # a pattern that is found in its words far more than in others
    hallmark: str = ""  # a pattern without which no text is taken for it, as its kin is likelier
    borrowed: frozenset[str] = frozenset()  # fit that pattern, but are at home anywhere
    abbreviations: frozenset[str] = frozenset()  # never end a sentence
    closing_abbreviations: frozenset[str] = frozenset()  # may end one
    ordinal_period: bool = False  # `22. Oktober`
    capital_nouns: bool = False
    titles: frozenset[str] = frozenset()  # a personal name follows
    place_cues: frozenset[str] = frozenset()
    not_acronyms: frozenset[str] = frozenset()  # short words that are often set in capitals
    # Their words are not terms. By their first two words.
    fixed_expressions: Mapping[tuple[str, ...], list[tuple[str, ...]]] = field(default_factory=dict)
    many_senses: frozenset[str] = frozenset()
    nouns: Mapping[str, Term] = field(default_factory=dict)  # heads of compounds
    decimal_mark: str = ","
    number_parts: Mapping[str, int] = field(default_factory=dict)
    not_numbers: frozenset[str] = frozenset()  # two words: `per cento`
    ordinals: Mapping[str, int] = field(default_factory=dict)
    implied_numbers: Mapping[str, int] = field(default_factory=dict)
    months: Mapping[str, int] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)  # follow their number
    labels: Mapping[str, str] = field(default_factory=dict)  # precede it: `Artikel 3`
    # Patterns for what precedes it: `at_least`, `at_most`, `more_than` and `less_than`.
    limits: Mapping[str, str] = field(default_factory=dict)
    negations: str = ""  # patterns
    implied_negations: str = ""
    exceptions: str = ""
    restrictions: str = ""
    negative_concord: bool = False  # `non … nessuno` negates once
