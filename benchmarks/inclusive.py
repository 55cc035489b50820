"""Gender-inclusive wording over HTTP, at the server's defaults.

usage: python -m benchmarks.inclusive TESTS_FOLDER [URL] [--show]

Whether an output holds a pair form is judged by a pattern of this file, not by the product's rules.
The sentences in inclusive_sentences.tsv are model-written.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from benchmarks.quality import Translation, post, read_lines, read_table

_SENTENCES = Path(__file__).with_name("inclusive_sentences.tsv")
_OTHER = {"it": "de", "de": "it"}
_PLAIN_VOWELS = str.maketrans("äöü", "aou")
_PAIR_FORM = re.compile(
    r"\b(\w{3})\w*(?:in|innen|frau|frauen) (?:und|oder) (?:\w+ ){0,3}\1"
    r"|\b(?:die|der|eine|einer|jede|sie|ihr) oder (?:der|de[mns]|ein\w*|jeder|er|ih[mn])\b"
    r"|\b(\w{3})\w*(?:[ae]|trici) (?:o|ed?) (?:\w+[ '’]){0,2}\2"
    r"|\b(?:(?:de|a|da)?l?le|tutte le) (\w+) e \w+ (?:\w+ )?\3\b"
    r"|\b(?:\w*la|una) o (?:\w*l|\w*lo|un)\b|\w/[ae]\b"
)


def gender_faults(translation: Translation) -> Iterator[str]:
    """The severity of each, leaving out the advice about a masculine source."""
    for violation in translation["violations"]:
        if violation["kind"].startswith("gender") and "both versions" not in violation["message"]:
            yield violation["severity"]


def outcome(translation: Translation) -> str:
    faults = set(gender_faults(translation))
    if "error" in faults:
        return "gender error"
    if _PAIR_FORM.search(translation["text"].lower().translate(_PLAIN_VOWELS)):
        return "pair form"
    return "gender warning" if faults else "no pair form, nothing reported"


def report(title: str, texts: Sequence[str], language: str, url: str, *, show: bool) -> None:
    body = {"text": texts, "source": language, "target": _OTHER[language]}
    translations = post(f"{url}/v1/translate", **body)
    counts = Counter(map(outcome, translations))
    click.echo(f"{title}, from {language}, {len(texts)} sentences: {dict(counts.most_common())}")
    for text, one in zip(texts, translations, strict=True) if show else ():
        click.echo(f"  {text}\t{one['text']}\t{one['status']}\t{outcome(one)}")


def measure_checker(tests: Path, url: str) -> None:
    rows = read_lines(tests / "lou.de.jsonl")
    for version in rows[0]:
        checked = post(f"{url}/v1/check", target_text=[row[version] for row in rows], target="de")
        share = sum(any(gender_faults(one)) for one in checked) / len(rows)
        click.echo(f"lou, {version}: {share:.1%} reported")


@click.command()
@click.argument("tests", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--show", is_flag=True, help="Print every translation, for reading.")
def main(tests: Path, url: str, show: bool) -> None:
    measure_checker(tests, url)
    marked = [row["it"] for row in read_lines(tests / "legistyr-gender.it-de.jsonl")]
    report("legistyr-gender", marked, "it", url, show=show)
    rows = read_table(_SENTENCES)
    for name, language in dict.fromkeys((row["set"], row["language"]) for row in rows):
        texts = [row["text"] for row in rows if (row["set"], row["language"]) == (name, language)]
        report(name, texts, language, url, show=show)


if __name__ == "__main__":
    main()
