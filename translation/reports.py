"""What is wrong with a translated file, sentence by sentence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from terminology.violations import Kind, Verdict, Violation, verdict
from translation.findings import findings_in
from translation.formats.base import Layout
from translation.results import Result, Signature, Translation

Answer = tuple[str, Translation]  # a source text, and what the pipeline made of it


@dataclass(frozen=True, slots=True)
class FaultyPassage:
    """The violations' spans refer to these two texts. Both are empty for the file as a whole."""

    source: str
    target: str
    violations: tuple[Violation, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    verdict: Verdict
    source: str | None
    layout: Layout
    translated: int  # paragraphs, cells and labels
    checked: int
    passages: list[FaultyPassage]
    unused_terms: list[str]
    signature: Signature | None

    @property
    def file_faults(self) -> list[Violation]:
        whole = (one for one in self.passages if not (one.source or one.target))
        return [violation for passage in whole for violation in passage.violations]


def faulty_passages(answers: Iterable[Answer]) -> list[FaultyPassage]:
    passages = []
    for source, translation in answers:
        by_sentence = defaultdict[tuple[str, str], dict[Violation, None]](dict)
        for found in findings_in(source, translation):
            by_sentence[found.source_sentence, found.target_sentence][found.violation] = None
        passages += [FaultyPassage(*pair, tuple(found)) for pair, found in by_sentence.items()]
    return passages


def report(
    answers: Sequence[Answer],
    results: Sequence[Result],
    *,
    checked: int,
    layout: Layout = Layout.SAME,
    skipped: Sequence[str] = (),
) -> Report:
    """`checked` says how many of the answers are to translations that were there already."""
    passages = faulty_passages(answers)
    faults = [f"The file holds {part}, which was not translated." for part in skipped]
    if not checked and all(source == translation.text for source, translation in answers):
        cause = "nothing in it was translated" if answers else "no text was found in it"
        faults.append(f"The file is unchanged: {cause}.")
    if faults:
        violations = tuple(Violation(kind=Kind.UNTRANSLATED, message=fault) for fault in faults)
        passages.insert(0, FaultyPassage("", "", violations))
    first = next(iter(results), None)
    forward = [result for result in results if first and result.target == first.target]
    unused = first.unused_terms if first else []
    return Report(
        verdict=verdict(violation for passage in passages for violation in passage.violations),
        source=first.source if first else None,
        layout=layout,
        translated=len(answers) - checked,
        checked=checked,
        passages=passages,
        unused_terms=[term for term in unused if all(term in r.unused_terms for r in forward)],
        signature=first.signature if first else None,
    )
