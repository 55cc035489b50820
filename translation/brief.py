"""A request's options, resolved into everything that decides how its sentences come out."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

from glossaries.dictionaries import Dictionaries
from glossaries.language_data import load_word_lists, shipped_typography
from glossaries.person_lists import load_inclusive
from glossaries.vocabulary import domain_name, legal_system_name
from storage.glossaries import GlossaryStore
from terminology.checks.spelling import Dictionary
from terminology.grammar import Grammars, primary
from terminology.hierarchy import lineage
from terminology.inclusive import Policy
from terminology.matching import REQUEST, Scope
from terminology.typography import Typography
from translation.request import Options, RequestError
from translation.segmentation import Segmenter
from translation.termbases import Termbases


@dataclass(frozen=True, slots=True, kw_only=True)
class Brief:
    scope: Scope
    grammars: Grammars
    policy: Policy
    typography: Typography
    dictionary: Dictionary | None
    identity: Hashable  # the same for two briefs only if they give the same results

    @property
    def glossary_version(self) -> str:
        stored = (one for one in self.scope.termbases if one.name != REQUEST)
        return "+".join(dict.fromkeys(f"{one.name}@{one.version}" for one in stored))

    @property
    def source_segmenter(self) -> Segmenter:
        return Segmenter(self.scope.source, self.scope.source_grammar.lists)

    @property
    def target_segmenter(self) -> Segmenter:
        return Segmenter(self.scope.target, self.scope.target_grammar.lists)


class Briefs:
    def __init__(self, store: GlossaryStore, *, home: Path | None = None) -> None:
        self._inclusive = load_inclusive(home and home / "people")
        self._dictionaries = Dictionaries(home) if home else None
        self._grammars = Grammars(load_word_lists(), self._inclusive.feminines)
        self._typography = shipped_typography()
        self.termbases = Termbases(store, self._grammars)

    def of(self, options: Options, source: str | None, texts: Sequence[str]) -> Brief:
        """`texts` may tell who holds an office. Without a `source`, only a target is checked."""
        terminology = self.termbases.current()
        system = legal_system_name(options.legal_system)
        if system not in terminology.legal_systems:
            known = ", ".join(sorted(terminology.legal_systems))
            raise RequestError("legal_system", f"{system!r} is unknown. Known: {known}.")
        systems = lineage(system, terminology.legal_systems)
        termbases = [*terminology.shared, *self.termbases.of_varieties(primary(options.target))]
        if options.private_glossary:
            termbases.insert(0, self.termbases.private(options.private_glossary))
        if options.terms:
            termbases.insert(
                0, self.termbases.of_request(options.terms, source or "", options.target)
            )
        scope = Scope(
            source=source or options.target,
            target=options.target,
            source_grammar=self._grammars[source or options.target],
            target_grammar=self._grammars[options.target],
            systems=systems,
            domain=domain_name(options.domain or "") or None,
            domains=terminology.domains,
            termbases=termbases,
        )
        policy = self._inclusive.policy(
            source_language=source,
            target_language=options.target,
            systems=systems,
            style=options.gender,
            people=options.people,
            texts=texts,
        )
        styles = (self._typography.get((name, primary(options.target))) for name in systems)
        terms = (terminology.revision, options.private_glossary, options.terms, scope.domain)
        dictionary = self._dictionaries.of(options.target, systems) if self._dictionaries else None
        words = (terms, dictionary)
        return Brief(
            scope=scope,
            grammars=self._grammars,
            policy=policy,
            typography=next(filter(None, styles), Typography()),
            dictionary=dictionary,
            identity=(source, options.target, system, words, policy.house, policy.holders),
        )
