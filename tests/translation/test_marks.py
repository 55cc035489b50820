from terminology.spans import Link, Span
from terminology.violations import Kind, Severity, Violation
from translation.marks import marked
from translation.results import Translation

TEXT = "Der Tarifvertrag gilt. Er endet nie.\nDer Rest fehlt."
SENTENCES = (Link(0, 10, 0, 22), Link(11, 20, 23, 36), Link(21, 40, 37, 52))


def test_errors_are_named_after_their_sentences_and_spans_still_hold():
    foreign = Violation(
        kind=Kind.FOREIGN_TERM,
        target=Span.of(TEXT, 4, 16),
        expected=("Kollektivvertrag", "KV"),
        message="",
    )
    doubt = Violation(
        kind=Kind.LOW_CONFIDENCE,
        severity=Severity.WARNING,
        target=Span.of(TEXT, 23, 36),
        message="",
    )
    lost = Violation(kind=Kind.OMISSION, source=Span("il \ufffc\n\nresto", 21, 32), message="")
    violations = (foreign, foreign, doubt, lost)
    result = marked(Translation(text=TEXT, violations=violations, sentences=SENTENCES))
    assert result.text == (
        "Der Tarifvertrag gilt. [⚠ foreign term: Tarifvertrag → Kollektivvertrag] Er endet nie.\n"
        "Der Rest fehlt. [⚠ omission: il resto]"
    )
    assert result.violations[2].target == Span("Er endet nie.", 73, 86)
    assert result.text[slice(*result.sentences[1][2:])] == "Er endet nie."
