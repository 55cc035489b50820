"""The pipeline behind every interface: segment, reuse or decode, check, log."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.metadata import version

from engines.registry import NoEngineError, Registry
from storage.log import Action, ViolationLog
from terminology.edits import EditedText
from terminology.grammar import primary
from terminology.hierarchy import lineage
from terminology.spans import Span
from terminology.violations import Violation
from translation.assembly import Placed, assemble, replace_sentences
from translation.brief import Brief, Briefs
from translation.detection import evidence, likeliest
from translation.drafting import Drafter, Route, Sentence
from translation.findings import log_entry
from translation.marks import marked
from translation.request import Options, Passage, RequestError
from translation.results import Result, Signature, Translation
from translation.review import Review, review_alone, review_translation
from translation.sentence_alignment import align
from translation.source_sentence import SourceSentence, tidy

VERSION = version("termbound")
_SURE_OF_LANGUAGE = 1.5  # words' worth of evidence
_WARM_UP = "Art. 1: test. Test."

_Unit = tuple[Placed, Sentence]


class Translator:
    def __init__(
        self, briefs: Briefs, registry: Registry, drafter: Drafter, log: ViolationLog
    ) -> None:
        self._briefs, self._registry, self._drafter, self._log = briefs, registry, drafter, log

    def translate(
        self,
        passages: Sequence[Passage],
        options: Options,
        *,
        progress: Callable[[float], None] | None = None,
        action: Action | None = Action.TRANSLATE,
    ) -> Result:
        """Returns once the result is in the log, as `action`. None is for measuring."""
        texts = [passage.text for passage in passages]
        brief = self._briefs.of(options, options.source or self._source_of(texts, options), texts)
        route = self._route(brief, options)
        units, remembered = self._units(passages, brief)
        sentences = [sentence for passage in units for _, sentence in passage]
        reviews = self._drafter.translate(
            sentences, brief, route, remembered=remembered, progress=progress
        )
        translations = [
            _translation(passage, [(place, reviews[sentence]) for place, sentence in some], brief)
            for passage, some in zip(passages, units, strict=True)
        ]
        engines = sorted({review.engine for review in reviews.values() if review.engine})
        signed = {engine.name: f"{engine.name}@{engine.version}" for engine in route.engines}
        engine = "+".join(signed.get(name, name) for name in engines or [route.engines[0].name])
        result = _result(translations, list(reviews.values()), brief, options, engine)
        if action:
            entry = log_entry(result, texts, options, domain=brief.scope.domain, action=action)
            self._log.record(entry)
        if options.mark_errors:
            return replace(result, translations=list(map(marked, translations)))
        return result

    def check(
        self,
        sources: Sequence[Passage] | None,
        targets: Sequence[str],
        options: Options,
        *,
        action: Action | None = Action.CHECK,
    ) -> Result:
        """`action` None leaves the log out, for a text that is still being edited."""
        texts = [passage.text for passage in sources or [Passage("")] * len(targets)]
        if sources is None:
            brief = self._briefs.of(options, None, ())
            checked = [_check_alone(target, brief) for target in targets]
        else:
            source = options.source or self._other(_votes(texts), options)
            brief = self._briefs.of(options, source, texts)
            checked = [_check(*pair, brief) for pair in zip(sources, targets, strict=True)]
        reviews = [review for _, some in checked for review in some]
        result = _result([one for one, _ in checked], reviews, brief, options, None)
        if sources is None:
            result = replace(result, source=None)
        if action:
            domain = brief.scope.domain
            self._log.record(log_entry(result, texts, options, domain=domain, action=action))
        return result

    def record_faults(self, faults: Sequence[Violation], options: Options) -> None:
        """Logs what is wrong with a file as a whole."""
        brief = self._briefs.of(options, options.source, ())
        result = _result([Translation(text="", violations=tuple(faults))], [], brief, options, None)
        result, domain = replace(result, source=options.source), brief.scope.domain
        self._log.record(log_entry(result, [""], options, domain=domain, action=Action.TRANSLATE))

    def source_of(self, texts: Sequence[str], options: Options) -> str:
        """The language to translate from. Refuses what `translate` would, but decodes nothing."""
        source = options.source or self._source_of(texts, options)
        self._route(self._briefs.of(options, source, ()), options)
        return source

    def sentences(self, text: str, language: str) -> list[Span]:
        return self._briefs.of(Options(target=language), None, ()).target_segmenter.sentences(text)

    def legal_systems(self) -> list[str]:
        return list(self._briefs.termbases.current().legal_systems)

    def warm_up(self) -> None:
        """So that the first request is as quick as any, and a broken device shows now."""
        for source, target in self._registry.local_pairs():
            self.translate([Passage(_WARM_UP)], Options(source=source, target=target), action=None)

    def _source_of(self, texts: Sequence[str], options: Options) -> str:
        votes, target = _votes(texts), primary(options.target)
        rival = max((count for tag, count in votes.items() if tag != target), default=0)
        if votes.get(target, 0) >= _SURE_OF_LANGUAGE + 2 * rival:
            cause = f"The text seems to be in {options.target} already. If not, name its language."
            raise RequestError("source", cause)
        return self._other(votes, options)

    def _other(self, votes: dict[str, float], options: Options) -> str:
        """The likeliest language other than the target. Among equals, one that an engine has."""
        target = primary(options.target)
        served = [one for one, other in self._registry.pairs() if primary(other) == target]
        strong = [tag for tag, count in votes.items() if count > 2 * _SURE_OF_LANGUAGE]
        candidates = [tag for tag in served + strong if primary(tag) != target] or ["it"]
        best = likeliest(votes, candidates) or candidates[0]
        # Words tell a language, not which of its varieties.
        varieties = {tag for tag in served if primary(tag) == primary(best)}
        return primary(best) if len(varieties) > 1 else best

    def _route(self, brief: Brief, options: Options) -> Route:
        scope = brief.scope
        try:
            pair, engines = self._registry.route(
                scope.source,
                scope.target,
                systems=scope.systems,
                domains=lineage(scope.domain, scope.domains) if scope.domain else (),
                name=options.engine,
            )
        except NoEngineError as error:
            raise RequestError(error.field, str(error)) from None
        return Route(pair=pair, engines=engines)

    def _units(
        self, passages: Sequence[Passage], brief: Brief
    ) -> tuple[list[list[_Unit]], dict[str, str]]:
        """Each passage in the largest stretches that the memory knows, else cut for the engine."""
        segmenter = brief.source_segmenter
        cut = [segmenter.sentences(passage.text, passage.protected) for passage in passages]
        wholes = [
            Span.of(passage.text, spans[0].start, spans[-1].end) if spans else Span("", 0, 0)
            for passage, spans in zip(passages, cut, strict=True)
        ]
        pieces = {
            (index, span): list(segmenter.pieces(span, passages[index].protected))
            for index, spans in enumerate(cut)
            for span in spans
        }
        asked = {*wholes, *(span for _, span in pieces), *(p for s in pieces.values() for p in s)}
        tidied = {span.text: tidy(span.text).text for span in asked}
        remembered = self._drafter.remembered(list(set(tidied.values())), brief)
        units = []
        for index, passage in enumerate(passages):
            known = remembered if not passage.protected else {}
            spans = [wholes[index]] if tidied[wholes[index].text] in known else cut[index]
            units.append(
                [
                    _unit(piece, passage)
                    for span in spans
                    for piece in ([span] if tidied[span.text] in known else pieces[index, span])
                ]
            )
        return units, remembered


def _votes(texts: Sequence[str]) -> dict[str, float]:
    return evidence(" ".join(texts[:200]))


def _unit(span: Span, passage: Passage) -> _Unit:
    protected = [span.inner(one) for one in passage.protected if one.overlaps(span)]
    tidied = tidy(span.text, protected)
    sentence = Sentence(tidied.text, tuple(map(tidied.span_forward, protected)))
    return Placed(tidied, span.start), sentence


def _translation(source: Passage, units: list[tuple[Placed, Review]], brief: Brief) -> Translation:
    originals, reviews = [place for place, _ in units], [review for _, review in units]
    text, rendered = replace_sentences(source.text, originals, reviews)
    sentences = list(zip(originals, rendered, reviews, strict=True))
    whole = assemble((source.text, text), sentences, advice=_source_advice(units, brief))
    if not source.check:
        return whole
    return replace(whole, violations=(*whole.violations, *source.check(whole)))


def _source_advice(units: list[tuple[Placed, Review]], brief: Brief) -> list[Violation]:
    policy = brief.policy
    return policy.source_advice(
        (policy.read(one.tidied.original) if one.tidied.changed else review.people, one.offset)
        for one, review in units
        if review.people
    )


def _check(source: Passage, target: str, brief: Brief) -> tuple[Translation, list[Review]]:
    originals = brief.source_segmenter.sentences(source.text, source.protected)
    sentences = []
    for link in align(originals, brief.target_segmenter.sentences(target)):
        original, sentence = _unit(Span.of(source.text, *link[:2]), source)
        rendered = Placed(tidy(target[link.target_start : link.target_end]), link.target_start)
        review = review_translation(SourceSentence(*sentence, brief), rendered.tidied.text)
        sentences.append((original, rendered, review))
    return assemble((source.text, target), sentences), [review for *_, review in sentences]


def _check_alone(target: str, brief: Brief) -> tuple[Translation, list[Review]]:
    nothing = Placed(EditedText(""), 0)
    placed = [Placed(tidy(one.text), one.start) for one in brief.target_segmenter.sentences(target)]
    sentences = [(nothing, one, review_alone(one.tidied.text, brief)) for one in placed]
    return assemble(("", target), sentences), []


def _result(
    translations: list[Translation],
    reviews: Sequence[Review],
    brief: Brief,
    options: Options,
    engine: str | None,
) -> Result:
    found = {source for review in reviews for source in review.found}
    return Result(
        id=uuid.uuid4().hex,
        source=brief.scope.source,
        target=options.target,
        legal_system=brief.scope.systems[0],
        translations=translations,
        unused_terms=[term.source for term in options.terms if term.source not in found],
        signature=Signature(engine, brief.glossary_version, VERSION),
    )
