from api.pages.drafts import Draft
from terminology.spans import Link, Span
from terminology.violations import Kind, Severity, Violation
from translation.results import Translation

SOURCE = "Si decide. Vale il contratto."


def translation(first, second, *violations):
    text = f"{first} {second}"
    sentences = (Link(0, 10, 0, len(first)), Link(11, 29, len(first) + 1, len(text)))
    return Translation(text=text, sentences=sentences, violations=violations)


def draft(violation, *seen_by_checks):
    sentences = "Man sagt.", "Es gilt der Pakt."
    return Draft.of(
        "r1", translation(*sentences, violation), translation(*sentences, *seen_by_checks)
    )


def test_the_engines_doubt_stays_until_its_sentence_is_edited():
    doubt = Violation(
        kind=Kind.LOW_CONFIDENCE,
        severity=Severity.WARNING,
        source=Span.of(SOURCE, 11, 29),
        target=Span("Es gilt der Pakt.", 10, 27),
        message="",
    )
    [moved] = (
        draft(doubt).completing(translation("Es wird entschieden.", "Es gilt der Pakt.")).violations
    )
    assert moved.target == Span("Es gilt der Pakt.", 21, 38)
    assert (
        draft(doubt).completing(translation("Man sagt.", "Es gilt der Vertrag.")).status == "clean"
    )


def test_a_finding_on_the_translation_alone_stays_too():
    doubt = Violation(kind=Kind.UNTRANSLATED, target=Span("Pakt", 22, 26), message="")
    [moved] = draft(doubt).completing(translation("Ja.", "Es gilt der Pakt.")).violations
    assert moved.target == Span("Pakt", 16, 20)


def test_a_missing_term_keeps_its_place_while_the_checks_still_miss_it():
    missing = {
        "kind": Kind.MISSING_TERM,
        "source": Span.of(SOURCE, 19, 28),
        "concept": "c",
        "message": "",
    }
    unplaced = Violation(**missing, expected=("Vertrag",))
    known = draft(
        Violation(**missing, target=Span("Pakt", 22, 26), expected=("Vertrag",)), unplaced
    )
    [placed] = known.completing(translation("Ja.", "Nun gilt der Pakt.", unplaced)).violations
    assert placed.target == Span("Pakt", 17, 21)
    assert known.completing(translation("Ja.", "Pakt um Pakt.", unplaced)).violations == (unplaced,)
    assert known.completing(translation("Ja.", "Es gilt der Pakt.")).violations == ()
