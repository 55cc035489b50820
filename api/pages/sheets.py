"""A result as the form lays it out, and the fixes that its buttons send back."""

import json

from marshmallow import ValidationError, fields

from api.pages.highlights import Highlight
from terminology.edits import Edit, EditedText
from terminology.spans import Span
from terminology.violations import Kind, Severity, Violation
from translation.request import RequestError
from translation.results import Result

Fix = tuple[int, str, str]  # where, the words there, and what replaces them

_FIXES = fields.List(fields.Tuple((fields.Integer(strict=True), fields.String(), fields.String())))


class Sheet:
    def __init__(self, result: Result) -> None:
        [translation] = result.translations
        self.result = result
        errors_first = sorted(translation.violations, key=_reading_order)
        self.findings = {f"finding-{n}": one for n, one in enumerate(errors_first, 1)}
        self.terms = {f"term-{n}": one for n, one in enumerate(translation.terms, 1)}
        errors = [one for one in errors_first if one.severity is Severity.ERROR]
        self.counts = {"errors": len(errors), "warnings": len(errors_first) - len(errors)}
        self.sure_fixes = _sure_fixes(errors)

    def highlights(self, side: str) -> list[Highlight]:
        return [
            *(Highlight(getattr(one, side), one.severity, id) for id, one in self.findings.items()),
            *(Highlight(getattr(one, side), "term", id) for id, one in self.terms.items()),
        ]


def fix(span: Span, wording: str) -> Fix:
    return span.start, span.text, wording


def apply_fixes(text: str, sent: str) -> str | None:
    """None if the text has changed under any of them."""
    try:
        fixes = _FIXES.deserialize(json.loads(sent))
    except (ValueError, ValidationError):
        raise RequestError("fix", "Is not what a button of the form sends.") from None
    if not all(start >= 0 and text.startswith(old, start) for start, old, _ in fixes):
        return None
    return EditedText(text, (Edit(start, start + len(old), new) for start, old, new in fixes)).text


def _sure_fixes(errors: list[Violation]) -> list[Fix]:
    """Where a term is merely missing, the words to replace are a guess that someone must see."""
    placed = [
        (one.target, one.expected[0])
        for one in errors
        if one.target and one.expected and one.kind is not Kind.MISSING_TERM
    ]
    fixes, end = [], 0
    for span, wording in sorted(placed, key=lambda pair: pair[0].start):
        if span.start >= end:
            fixes.append(fix(span, wording))
            end = span.end
    return fixes


def _reading_order(violation: Violation) -> tuple[bool, int]:
    span = violation.source or violation.target
    return violation.severity is not Severity.ERROR, span.start if span else 0
