"""What the form remembers of a logged result while its text is being edited.

It travels in the page, signed, so the server keeps no text. It is also the only way to a check
that is not logged, and holds for one visitor and one source text.
"""

import hashlib
import re
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from flask import current_app, request
from itsdangerous import BadData, URLSafeTimedSerializer

from api.access import caller
from api.browsers import SIGN_IN_LIFETIME
from terminology.spans import Span, rendering
from terminology.violations import Kind, Severity, Violation
from translation.results import Translation


class Doubt(NamedTuple):
    """A finding that takes the engine's knowledge to make, or to place in the translation."""

    violation: Violation
    place: int  # in the source
    sentence: str  # the digest of its translation


@dataclass(frozen=True, slots=True)
class Draft:
    id: str  # in the log
    doubts: tuple[Doubt, ...] = ()

    @classmethod
    def of(cls, id: str, translated: Translation, checked: Translation) -> Self:
        """`checked` is what the checks alone make of the same text."""
        seen = {_identity(one): one for one in checked.violations}
        doubts = []
        for one in translated.violations:
            if not (same := seen.get(_identity(one))) or (one.target and not same.target):
                place = _place(one, translated)
                doubts.append(Doubt(one, place, _digest(sentence_for(checked, place).text)))
        return cls(id, tuple(doubts))

    @classmethod
    def read(cls, token: str, source_text: str) -> Self | None:
        if "Authorization" in request.headers:
            return None
        try:
            id, doubts = _signer(source_text).loads(token, int(SIGN_IN_LIFETIME.total_seconds()))
        except BadData:
            return None
        return cls(id, tuple(Doubt(_violation(one), *rest) for one, *rest in doubts))

    def token(self, source_text: str) -> str:
        doubts = [(asdict(one), *rest) for one, *rest in self.doubts]
        return _signer(source_text).dumps([self.id, doubts])

    def completing(self, checked: Translation) -> Translation:
        """With the doubts that the edits have not settled."""
        found = list(checked.violations)
        places = {_identity(one): index for index, one in enumerate(found)}
        for doubt, place, digest in self.doubts:
            sentence = sentence_for(checked, place)
            target = doubt.target and _only_occurrence(doubt.target.text, sentence)
            if (index := places.get(_identity(doubt))) is not None:
                if target and not found[index].target:
                    found[index] = replace(found[index], target=target, expected=doubt.expected)
            elif is_about_source(doubt) or _is_unsettled(doubt, sentence, digest):
                found.append(replace(doubt, target=target))
        return replace(checked, violations=tuple(found))


def is_about_source(violation: Violation) -> bool:
    """Its suggestions are for the source text, and no edit of the translation settles it."""
    exclusive = violation.kind == Kind.GENDER_EXCLUSIVE
    return exclusive and bool(violation.expected) and not violation.target


def _is_unsettled(doubt: Violation, sentence: Span, digest: str) -> bool:
    # Of terms, the checks have the last word: the glossary or the options may have changed.
    return not doubt.concept and _digest(sentence.text) == digest


def _identity(violation: Violation) -> tuple[object, ...]:
    """What editing the translation elsewhere leaves as it is."""
    words = violation.source or (violation.target and violation.target.text)
    return violation.kind, violation.concept, words


def _place(violation: Violation, translation: Translation) -> int:
    if violation.source:
        return violation.source.start
    start = violation.target.start if violation.target else 0
    return next((one.source_start for one in translation.sentences if start < one.target_end), 0)


def sentence_for(translation: Translation, place: int) -> Span:
    """The translated sentence for this place in the source."""
    links = rendering(translation.sentences, place, place + 1)
    start, end = (links[0].target_start, links[-1].target_end) if links else (0, 0)
    return Span.of(translation.text, start, end)


def _only_occurrence(words: str, sentence: Span) -> Span | None:
    found = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", sentence.text))
    if len(found) != 1:
        return None
    return Span(words, sentence.start + found[0].start(), sentence.start + found[0].end())


def _violation(stored: dict[str, Any]) -> Violation:
    stored |= {side: stored[side] and Span(**stored[side]) for side in ("source", "target")}
    stored |= {"kind": Kind(stored["kind"]), "severity": Severity(stored["severity"])}
    stored["expected"] = tuple(stored["expected"])
    return Violation(**stored)


def _signer(source_text: str) -> URLSafeTimedSerializer:
    salt = f"draft {caller().owner} {_digest(source_text)}"
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
