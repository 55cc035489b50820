"""Gender-inclusive wording over HTTP, at the server's defaults: a figure for each target.

usage: python -m benchmarks.inclusive TESTS_FOLDER [URL] [--show]

Each sentence goes as HTML with its span in `<b>`, which the server carries to the translation.
The sentences in inclusive_sentences.tsv are model-written.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

import click
from rapidfuzz.fuzz import partial_ratio_alignment

from benchmarks.inclusive_judge import Wording, has_pair_form, judge
from benchmarks.quality import Translation, post, read_lines, read_table

_SENTENCES = Path(__file__).with_name("inclusive_sentences.tsv")
_OTHER = {"it": "de", "de": "it"}
_NEUTRAL_STRATEGIES = ("invariable terms", "collective terms")


class Sentence(NamedTuple):
    html: str
    language: str
    references: Sequence[str] = ()


def faults(translation: Translation) -> Iterator[str]:
    """The kind of each, leaving out the advice about a masculine source."""
    violations = translation["violations"]
    return (one["kind"] for one in violations if "both versions" not in one["message"])


def translated(sentences: Sequence[Sentence], url: str) -> Iterator[tuple[Sentence, Translation]]:
    for source, target in _OTHER.items():
        if some := [one for one in sentences if one.language == source]:
            body = {"text": [one.html for one in some], "source": source, "target": target}
            yield from zip(some, post(f"{url}/v1/translate", format="html", **body), strict=True)


def measure_spans(title: str, sentences: Sequence[Sentence], url: str, *, show: bool) -> None:
    counts: Counter[Wording] = Counter()
    silent = 0
    for (html, language, references), one in translated(sentences, url):
        wording = judge(html, one["text"], _OTHER[language], references)
        counts[wording] += 1
        silent += wording is Wording.NONE and not any(faults(one))
        if show:
            click.echo(f"  {html}\t{one['text']}\t{wording}\t{' '.join(faults(one))}")
    share = 1 - counts[Wording.NONE] / len(sentences)
    click.echo(
        f"{title}: {share:.1%} of {len(sentences)} inclusive at the span "
        f"({counts[Wording.PAIR]} pair forms, {counts[Wording.NEUTRAL]} neutral); "
        f"of the other {counts[Wording.NONE]}, {silent} with nothing reported"
    )


def measure_left_alone(title: str, sentences: Sequence[Sentence], url: str, *, show: bool) -> None:
    paired = doubted = 0
    for (html, language, _), one in translated(sentences, url):
        is_paired = has_pair_form(one["text"], _OTHER[language])
        paired += is_paired
        doubted += any(kind.startswith("gender") for kind in faults(one))
        if show:
            verdict = Wording.PAIR if is_paired else "left alone"
            click.echo(f"  {html}\t{one['text']}\t{verdict}\t{' '.join(faults(one))}")
    click.echo(f"{title}: {paired} of {len(sentences)} falsely paired; {doubted} gender reports")


def measure_checker(tests: Path, url: str) -> None:
    rows = read_lines(tests / "lou.de.jsonl")
    for version in rows[0]:
        checked = post(f"{url}/v1/check", target_text=[row[version] for row in rows], target="de")
        reported = sum(any(kind.startswith("gender") for kind in faults(one)) for one in checked)
        click.echo(f"lou, {version}: {reported / len(rows):.1%} reported")


def legistyr(tests: Path) -> Iterator[Sentence]:
    """In a few rows the span is not spelt as in its sentence."""
    for row in read_lines(tests / "legistyr-gender.it-de.jsonl"):
        text = row["it"]
        place = partial_ratio_alignment(row["focus"].lower(), text.lower())
        assert place
        parts = text[: place.dest_start], text[place.dest_start : place.dest_end]
        before, span, after = (escape(p, quote=False) for p in (*parts, text[place.dest_end :]))
        references = list(row["models"].values()) if row["strategy"] in _NEUTRAL_STRATEGIES else []
        yield Sentence(f"{before}<b>{span}</b>{after}", "it", references)


@click.command()
@click.argument("tests", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--show", is_flag=True, help="Print every translation, for reading.")
def main(tests: Path, url: str, show: bool) -> None:
    measure_checker(tests, url)
    measure_spans("legistyr-gender", list(legistyr(tests)), url, show=show)
    rows = read_table(_SENTENCES)
    for name in dict.fromkeys(row["set"] for row in rows):
        sentences = [Sentence(row["text"], row["language"]) for row in rows if row["set"] == name]
        measure = measure_spans if "<b>" in sentences[0].html else measure_left_alone
        measure(name, sentences, url, show=show)


if __name__ == "__main__":
    main()
