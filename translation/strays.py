"""Warns of ordinary words that an engine seems to have dropped, mistranslated or invented."""

from collections.abc import Iterable, Iterator, Sequence

from engines.base import Strays
from terminology.spans import Link, Span, rendering
from terminology.violations import Kind, Severity, TermUse, Violation
from translation.review import Review


def stray_warnings(strays: Strays, review: Review, links: Sequence[Link]) -> Iterator[Violation]:
    """Terms, and words that another check has reported, are left to those checks."""
    judged: list[TermUse | Violation] = [*(use for use, _ in review.uses), *review.violations]
    invented = _apart(strays.added, (one.target for one in judged))
    for word in _apart(strays.lost, (one.source for one in judged)):
        places = {link.target_start for link in rendering(links, word.start, word.end)}
        if wrong := next((one for one in invented if one.start in places), None):
            invented.remove(wrong)
            yield _warning(f"“{wrong.text}” may not be what “{word.text}” means.", word, wrong)
        else:
            yield _warning(f"“{word.text}” seems to be missing or mistranslated.", word, None)
    for word in invented:
        yield _warning(f"Nothing in the source seems to mean “{word.text}”.", None, word)


def _apart(words: Sequence[Span], others: Iterable[Span | None]) -> list[Span]:
    taken = list(filter(None, others))
    return [word for word in words if not any(map(word.overlaps, taken))]


def _warning(message: str, source: Span | None, target: Span | None) -> Violation:
    return Violation(
        kind=Kind.OMISSION, severity=Severity.WARNING, source=source, target=target, message=message
    )
