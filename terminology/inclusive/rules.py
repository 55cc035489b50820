"""The word lists and house styles of all languages and legal systems, ready for use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from terminology.inclusive import holders
from terminology.inclusive.german.grammar import German
from terminology.inclusive.grammar import Grammar
from terminology.inclusive.italian.grammar import Italian
from terminology.inclusive.lists import HouseStyle, Sense, Style, WordLists
from terminology.inclusive.offers import Offers
from terminology.inclusive.policy import Policy
from terminology.inclusive.titles import Titles, with_titles

_GRAMMARS: tuple[type[Grammar], ...] = (German, Italian)


class Inclusive:
    def __init__(self, lists: Mapping[str, WordLists], houses: Mapping[str, HouseStyle]) -> None:
        self._houses = houses
        self._grammars = {
            grammar.language: grammar(with_titles(lists[grammar.language]))
            for grammar in _GRAMMARS
            if grammar.language in lists
        }
        self._titles = {
            grammar: Titles(lists[language].titles, grammar)
            for language, grammar in self._grammars.items()
        }

    def feminines(self, language: str, masculine: str) -> tuple[str, ...]:
        """The feminine singular and plural of a person noun, all in lower case."""
        grammar = self._grammar(language)
        noun = grammar.noun(masculine) if grammar else None
        if not noun or not noun.feminine or noun.sense is Sense.BOUND:
            return ()
        # Glossaries cite `Angestellter` as `Angestellte` too.
        if masculine not in (noun.singular.lower(), noun.plural.lower()):
            return ()
        return noun.feminine.lower(), noun.feminine_plural.lower()

    def policy(
        self,
        *,
        source_language: str | None,
        target_language: str,
        systems: Sequence[str],
        style: str | None = None,
        people: Iterable[tuple[str, str]] = (),
        texts: Iterable[str] = (),
    ) -> Policy:
        source, target = self._grammar(source_language or ""), self._grammar(target_language)
        house = self._house(systems)
        house = replace(house, style=Style(style or house.style))
        known = {*holders.declared(people, list(self._grammars.values()))}
        offers = None
        if source and target:
            offers = Offers(source, target, self._titles[source], house.style)
            known.update(holders.learnt(texts, source))
        return Policy(
            source=source,
            target=target,
            house=house,
            offers=offers,
            holders=tuple(sorted(known)),
        )

    def _grammar(self, language: str) -> Grammar | None:
        return self._grammars.get(language.partition("-")[0])

    def _house(self, systems: Sequence[str]) -> HouseStyle:
        """`systems` is a legal system followed by its ancestors."""
        return next((self._houses[name] for name in systems if name in self._houses), HouseStyle())
