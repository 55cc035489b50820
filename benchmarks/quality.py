"""Translation quality over HTTP, at the server's defaults.

usage: python -m benchmarks.quality TESTS_FOLDER [URL] [--out FOLDER]
"""

import csv
import json
from pathlib import Path
from statistics import fmean
from typing import Any

import click
import requests
from sacrebleu.metrics import BLEU, CHRF

Translation = dict[str, Any]
_LAW_SETS = {"swiss-law": "CH", "south-tyrol-law": "IT-BZ"}


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def post(url: str, **body: object) -> list[Translation]:
    response = requests.post(url, json=body, timeout=600)
    response.raise_for_status()
    return list(response.json()["translations"])


def is_doubted(translation: Translation) -> bool:
    violations = translation["violations"]
    return any(v["kind"] == "low_confidence" or v["severity"] == "error" for v in violations)


def measure_law(tests: Path, url: str, out: Path) -> None:
    by_chrf = []
    for name, system in _LAW_SETS.items():
        rows = read_table(tests / f"{name}.de-it.tsv")
        for source, target in (("it", "de"), ("de", "it")):
            texts, references = [row[source] for row in rows], [row[target] for row in rows]
            options = {"source": source, "target": target, "legal_system": system}
            answers = post(f"{url}/v1/translate", text=texts, gender="source", **options)
            outputs = [answer["text"] for answer in answers]
            bleu, chrf = (m.corpus_score(outputs, [references]).score for m in (BLEU(), CHRF()))
            flagged = fmean(answer["status"] == "flagged" for answer in answers)
            print(
                f"{name} {source}→{target}: BLEU {bleu:.1f}, chrF {chrf:.1f}, flagged {flagged:.1%}"
            )
            _write(out / f"{name}.{target}.jsonl", rows, answers)
            if target == "de":
                scores = map(CHRF().sentence_score, outputs, ([one] for one in references))
                by_chrf += [(s.score, is_doubted(a)) for s, a in zip(scores, answers, strict=True)]
    doubted = [doubt for _, doubt in sorted(by_chrf)]
    worst, better = doubted[: len(doubted) // 10], doubted[len(doubted) // 2 :]
    print(f"doubted: {fmean(worst):.1%} of the worst tenth, {fmean(better):.1%} of the better half")


def translate_legistyr(tests: Path, url: str, out: Path) -> None:
    """Each row with its term. The set's own scorer reads the file that this writes."""
    rows = read_lines(tests / "legistyr.it-de.jsonl")
    answers = [
        post(
            f"{url}/v1/translate",
            text=row["it"],
            source="it",
            target="de",
            terms=[{"source": row["term_it"], "target": row["term_de"]}],
        )[0]
        for row in rows
    ]
    named = [{"id": row["id"], "de": one["text"]} for row, one in zip(rows, answers, strict=True)]
    _write(out / "legistyr.jsonl", named, answers)


def _write(path: Path, rows: list[dict[str, Any]], answers: list[Translation]) -> None:
    merged = (row | answer for row, answer in zip(rows, answers, strict=True))
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in merged), "utf-8")


@click.command(help=__doc__)
@click.argument("tests", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--out", default="runs/quality", type=click.Path(path_type=Path))
def main(tests: Path, url: str, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    measure_law(tests, url, out)
    translate_legistyr(tests, url, out)


if __name__ == "__main__":
    main()
