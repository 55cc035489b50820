"""What is handed to the violation log, and the rows it becomes."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from storage.log_chain import text_digest
from terminology.spans import Span
from terminology.violations import Kind, Violation, verdict

# A text without full stops is one sentence, and would be stored whole with each of its findings.
LONGEST_SENTENCE = 4000

# The spans of these hold terms. Those of the others hold names, amounts or whole sentences.
_KINDS_ABOUT_TERMS = {
    Kind.MISSING_TERM,
    Kind.FOREIGN_TERM,
    Kind.DEPRECATED_TERM,
    Kind.WRONG_HOMONYM,
    Kind.MISSPELT_TERM,
    Kind.INCONSISTENT_TERM,
    Kind.AMBIGUOUS_TERM,
    Kind.GENDER_EXCLUSIVE,
}


class Action(StrEnum):
    TRANSLATE = auto()
    CHECK = auto()
    TAKE = auto()  # the text that a user of the form finally copies or saves


@dataclass(frozen=True, slots=True)
class Finding:
    """A violation whose spans count from the start of these sentences."""

    violation: Violation
    source_sentence: str
    target_sentence: str


@dataclass(frozen=True, slots=True, kw_only=True)
class LoggedRequest:
    id: str
    action: Action
    caller: str
    reference: str | None = None
    source: str | None
    target: str
    legal_system: str
    domain: str | None = None
    engine: str | None = None
    glossary: str  # its version
    sentences: int
    enforced: Mapping[str, int] = field(default_factory=dict)  # occurrences, by concept
    findings: Sequence[Finding] = ()
    follows: str | None = None  # of a `take`: the id of the request that drafted the text
    retry_key: str | None = None  # the same for a request and its retries


class FindingRows(NamedTuple):
    kept: dict[str, Any]
    erasable: dict[str, Any]


def request_row(request: LoggedRequest) -> dict[str, Any]:
    return _context(request) | {
        "follows": request.follows,
        "status": verdict(finding.violation for finding in request.findings),
        "enforced": _json(dict(request.enforced)),
        "sentences": request.sentences,
    }


def finding_rows(request: LoggedRequest, finding: Finding) -> FindingRows:
    violation = finding.violation
    source_sentence, source = _excerpt(finding.source_sentence, violation.source)
    target_sentence, target = _excerpt(finding.target_sentence, violation.target)
    details = {"source": source, "target": target, "expected": violation.expected}
    erasable = {
        "salt": secrets.token_hex(16),
        "source_sentence": source_sentence,
        "target_sentence": target_sentence,
        "details": _json(details | {"message": violation.message}),
    }
    kept = _context(request) | {
        "kind": violation.kind,
        "severity": violation.severity,
        "concept": violation.concept,
        "glossary": violation.glossary,
        "term_status": violation.term_status,
        "text_digest": text_digest(erasable),
    }
    if violation.kind in _KINDS_ABOUT_TERMS:
        kept["source_term"] = source and source["text"]
        kept["target_term"] = target and target["text"]
        kept["expected_terms"] = _json(violation.expected)
    return FindingRows(kept, erasable)


def _context(request: LoggedRequest) -> dict[str, Any]:
    return {
        "request": request.id,
        "action": request.action,
        "caller": request.caller,
        "reference": request.reference,
        "source_language": request.source,
        "target_language": request.target,
        "legal_system": request.legal_system,
        "domain": request.domain,
        "engine": request.engine,
        "glossary_version": request.glossary,
    }


def _excerpt(sentence: str, span: Span | None) -> tuple[str, dict[str, Any] | None]:
    if span is None:
        return sentence[:LONGEST_SENTENCE], None
    start = max(0, min(span.start - LONGEST_SENTENCE // 2, len(sentence) - LONGEST_SENTENCE))
    excerpt = sentence[start : start + LONGEST_SENTENCE]
    begin, end = span.start - start, min(span.end - start, len(excerpt))
    return excerpt, {"text": excerpt[begin:end], "start": begin, "end": end}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
