"""Requests to put in a log."""

from storage.log import Action, Finding, LoggedRequest
from terminology.spans import Span
from terminology.violations import Kind, Violation

SOURCE = "Il contratto collettivo vale per la signora Rossi."
TARGET = "Der Tarifvertrag gilt für Frau Rossi."


def span(sentence, text):
    return Span.of(sentence, start := sentence.index(text), start + len(text))


def finding(source=SOURCE, target=TARGET, **changes):
    violation = {
        "kind": Kind.FOREIGN_TERM,
        "source": span(source, "contratto collettivo") if source == SOURCE else None,
        "target": span(target, "Tarifvertrag") if "Tarifvertrag" in target else None,
        "expected": ("Kollektivvertrag",),
        "concept": "collective-agreement",
        "message": "Tarifvertrag is the term of Germany.",
    }
    return Finding(Violation(**violation | changes), source, target)


def request(*findings, **changes):
    usual = {
        "id": "r1",
        "action": Action.TRANSLATE,
        "caller": "cms",
        "source": "it",
        "target": "de",
        "legal_system": "IT-BZ",
        "engine": "legal-it-de",
        "glossary": "v1",
        "sentences": 1,
    }
    return LoggedRequest(**usual | changes, findings=findings)
