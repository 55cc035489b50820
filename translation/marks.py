"""Errors written into the text, for readers who are shown nothing but the text."""

from dataclasses import replace

from terminology.edits import Edit, EditedText
from terminology.spans import Span
from terminology.violations import Severity, Violation
from translation.findings import sentence_of
from translation.formats.inline import STAND_IN
from translation.results import Translation

SIGN = "⚠"
_LONGEST_QUOTE = 60


def marked(translation: Translation) -> Translation:
    """Each error is named after its sentence, where it parts no word from its markup."""
    marks: dict[int, dict[str, None]] = {}
    for violation in translation.violations:
        if violation.severity is Severity.ERROR:
            end = sentence_of(violation, translation.sentences).target_end
            marks.setdefault(end, {})[describe(violation)] = None
    if not marks:
        return translation
    edits = [Edit(end, end, f" [{SIGN} {'; '.join(faults)}]") for end, faults in marks.items()]
    edited = EditedText(translation.text, edits)
    return Translation(
        text=edited.text,
        terms=tuple(
            replace(use, target=edited.span_forward(use.target)) for use in translation.terms
        ),
        violations=tuple(
            replace(one, target=one.target and edited.span_forward(one.target))
            for one in translation.violations
        ),
        sentences=tuple(map(edited.link_forward, translation.sentences)),
        links=tuple(map(edited.link_forward, translation.links)),
    )


def describe(violation: Violation) -> str:
    """Such as `foreign term: Tarifvertrag → Kollektivvertrag`."""
    found = violation.target or violation.source or Span("", 0, 0)
    quotes = [_quote(text) for text in (found.text, *violation.expected[:1])]
    parts = violation.kind.replace("_", " "), " → ".join(filter(None, quotes))
    return ": ".join(filter(None, parts))


def _quote(text: str) -> str:
    words = " ".join(text.replace(STAND_IN, " ").split())
    return words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…"
