"""Gets each distinct sentence its translation: from the memory, the cache or the engines."""

import logging
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache

from engines.base import Engine, EngineError
from storage.database import StorageError
from storage.memory import Memory
from terminology.spans import Link, Span
from terminology.violations import Kind, Violation
from translation.brief import Brief
from translation.finishing import finish
from translation.ladder import climb
from translation.review import Review, review_translation
from translation.source_sentence import SourceSentence

MEMORY = "memory"
# In characters. The larger a group, the fuller the batches of its ladder's upper rungs.
_SMALLEST_GROUP, _LARGEST_GROUP = 4000, 24_000
_ROUNDS = 3  # groups that start together are all checked together, while no core decodes
_CACHE_SECONDS = 6 * 3600  # so that the cache forgets a sentence before the log does

logger = logging.getLogger(__name__)


class Sentence(NamedTuple):
    text: str
    protected: tuple[Span, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Route:
    pair: tuple[str, str]
    engines: Sequence[Engine]  # each after the first gets what is still flagged


class Drafter:
    def __init__(self, memory: Memory, *, cache_sentences: int, groups_at_once: int) -> None:
        self._memory = memory
        self._cache: TTLCache[Hashable, Review] = TTLCache(cache_sentences, _CACHE_SECONDS)
        self._cache_lock = Lock()
        self._groups_at_once = groups_at_once

    def remembered(self, texts: Sequence[str], brief: Brief) -> dict[str, str]:
        scope = brief.scope
        return self._memory.exact(texts, scope.source, scope.target, scope.systems[0])

    def translate(
        self,
        sentences: Sequence[Sentence],
        brief: Brief,
        route: Route,
        *,
        remembered: dict[str, str],
        progress: Callable[[float], None] | None = None,
    ) -> dict[Sentence, Review]:
        context = (brief.identity, tuple((one.name, one.version) for one in route.engines))
        done = {
            sentence: _reused(sentence, remembered[sentence.text], brief)
            for sentence in sentences
            if sentence.text in remembered and not sentence.protected
        }
        with self._cache_lock:
            cached = (
                (one, self._cache.get((context, one))) for one in sentences if one not in done
            )
            done |= {sentence: review for sentence, review in cached if review}
        groups = list(_groups(set(sentences) - done.keys(), self._groups_at_once))
        decoded = self._each(partial(self._decode_or_flag, brief=brief, route=route), groups)
        for count, reviews in enumerate(decoded, 1):
            done |= reviews
            # A stronger engine that was out of reach may mend a flagged sentence next time.
            final = (pair for pair in reviews.items() if not (route.engines[1:] and pair[1].errors))
            if self._cache.maxsize:
                with self._cache_lock:
                    self._cache.update({(context, one): review for one, review in final})
            if progress:
                progress(count / len(groups))
        return done

    def forget_expired(self) -> None:
        with self._cache_lock:
            self._cache.expire()

    def _each(
        self, work: Callable[[list[Sentence]], dict[Sentence, Review]], groups: list[list[Sentence]]
    ) -> Iterator[dict[Sentence, Review]]:
        """One group is checked while others are decoded, and no text ever fills the queue."""
        if len(groups) < 2:
            yield from map(work, groups)
            return
        pool = ThreadPoolExecutor(self._groups_at_once, thread_name_prefix="group")
        try:
            yield from pool.map(work, groups)
        finally:
            pool.shutdown(cancel_futures=True)

    def _decode_or_flag(
        self, group: list[Sentence], brief: Brief, route: Route
    ) -> dict[Sentence, Review]:
        """A sentence that trips a fault of ours must not cost a whole document its translation."""
        try:
            return self._decode(group, brief, route)
        except (EngineError, StorageError):
            raise
        except Exception:
            if len(group) == 1:
                logger.exception("A sentence could not be translated")
                return {group[0]: _failed(group[0])}
        halves = group[: len(group) // 2], group[len(group) // 2 :]
        first, second = (self._decode_or_flag(half, brief, route) for half in halves)
        return first | second

    def _decode(self, group: list[Sentence], brief: Brief, route: Route) -> dict[Sentence, Review]:
        scope = brief.scope
        examples = partial(
            self._memory.examples,
            source=scope.source,
            target=scope.target,
            legal_system=scope.systems[0],
        )
        sources = {sentence: SourceSentence(*sentence, brief) for sentence in group}
        done = {one: _copied(one) for one, source in sources.items() if not source.needs_engine}

        def by(engine: Engine, sentences: list[Sentence]) -> dict[Sentence, Review]:
            read = [sources[one] for one in sentences]
            tasks = [one.task(route.pair, partial(examples, one.text)) for one in read]
            best = climb(engine, read, tasks)
            finished = map(partial(finish, engine=engine.name), read, best)
            return dict(zip(sentences, finished, strict=True))

        first, *stronger = route.engines
        done |= by(first, [sentence for sentence in group if sentence not in done])
        for engine in stronger:
            flagged = [sentence for sentence in group if done[sentence].errors]
            try:
                again = by(engine, flagged) if flagged else {}
            except EngineError as error:
                logger.warning("No escalation to %s: %s", engine.name, error)
                continue
            done |= {one: new for one, new in again.items() if _is_better(new, done[one])}
        return done


def _is_better(new: Review, old: Review) -> bool:
    """An empty answer has one error, but is no better than a draft that lacks two terms."""
    kinds = [{error.kind for error in review.errors} for review in (new, old)]
    return len(new.errors) < len(old.errors) and kinds[0] <= kinds[1]


def _groups(sentences: set[Sentence], at_once: int) -> Iterator[list[Sentence]]:
    """Of like lengths. The longest go first, so that no core is left alone with them."""
    group: list[Sentence] = []
    size, total = 0, sum(len(sentence.text) + 10 for sentence in sentences)
    full = min(_LARGEST_GROUP, max(_SMALLEST_GROUP, total / at_once / _ROUNDS))
    for sentence in sorted(sentences, key=lambda one: (-len(one.text), one.text)):
        group.append(sentence)
        size += len(sentence.text) + 10
        if size >= full:
            yield group
            group, size = [], 0
    if group:
        yield group


def _reused(sentence: Sentence, translation: str, brief: Brief) -> Review:
    return replace(review_translation(SourceSentence(*sentence, brief), translation), engine=MEMORY)


def _copied(sentence: Sentence) -> Review:
    links = [Link(span.start, span.end, span.start, span.end) for span in sentence.protected]
    return Review(text=sentence.text, links=links)


def _failed(sentence: Sentence) -> Review:
    whole = Span(sentence.text, 0, len(sentence.text))
    message = "This sentence could not be translated."
    fault = Violation(kind=Kind.UNTRANSLATED, source=whole, target=whole, message=message)
    return _copied(sentence).adding([fault])
