"""Term accuracy, BLEU and time of an English–German engine, with the terms and without.

    termbound engines add t5 google-t5/t5-small --pair en:de
    python -m benchmarks.iate DATA/tests/iate414.en-de.jsonl [more files]

Terms are counted by the patterns of `benchmarks.german_words`, not by Termbound's own checks.
"""

import argparse
import json
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sacrebleu.metrics import BLEU, CHRF

from benchmarks.german_words import is_used
from settings import Settings
from translation.request import Options, Passage, RequestTerm
from translation.results import Translation
from translation.service import Service
from translation.translator import Translator


class Row(NamedTuple):
    source: str
    reference: str
    terms: tuple[RequestTerm, ...]


def read(path: Path) -> list[Row]:
    rows = []
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        pairs = row["proper"].items() if "proper" in row else map(dict.values, row["terms"])
        rows.append(Row(row["en"], row["de"], tuple(RequestTerm(*pair) for pair in pairs)))
    return rows


def occurs(term: str, source: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(term)}(?!\w)", source, re.IGNORECASE))


def translate(
    translator: Translator, rows: Sequence[Row], options: Options, clients: int
) -> tuple[dict[str, list[Translation]], dict[str, float]]:
    """One request a row. The two modes take turns, so that both meet the same load."""
    outputs: dict[str, list[Translation]] = {"without terms": [], "with terms": []}
    seconds = dict.fromkeys(outputs, 0.0)

    def ask(row: Row, *, terms: bool) -> Translation:
        own = replace(options, terms=row.terms if terms else ())
        return translator.translate([Passage(row.source)], own, action=None).translations[0]

    with ThreadPoolExecutor(clients) as pool:
        for first in range(0, len(rows), turn := 4 * clients):
            for mode, terms in zip(outputs, (False, True), strict=True):
                start = time.process_time()
                outputs[mode] += pool.map(partial(ask, terms=terms), rows[first : first + turn])
                seconds[mode] += time.process_time() - start
    return outputs, seconds


def missed(rows: Sequence[Row], texts: Sequence[str], *, in_compounds: bool) -> list[str]:
    return [
        f"{term.source} = {term.target}\n    {row.source}\n    {text}"
        for row, text in zip(rows, texts, strict=True)
        for term in row.terms
        if not is_used(term.target, text, in_compounds=in_compounds)
        and occurs(term.source, row.source)
    ]


def term_rates(rows: Sequence[Row], texts: Sequence[str]) -> str:
    asked = sum(occurs(term.source, row.source) for row in rows for term in row.terms)
    whole, any_ = (1 - len(missed(rows, texts, in_compounds=too)) / asked for too in (False, True))
    return f"of {asked} terms {whole:.1%} as whole words, {any_:.1%} with compounds"


def report(
    rows: Sequence[Row], outputs: dict[str, list[Translation]], seconds: dict[str, float]
) -> None:
    references = [row.reference for row in rows]
    print(f"  the reference: {term_rates(rows, references)}")
    for mode, translations in outputs.items():
        texts = [translation.text for translation in translations]
        print(
            f"  {mode}: {term_rates(rows, texts)};",
            f"BLEU {BLEU().corpus_score(texts, [references]).score:.1f},",
            f"chrF {CHRF().corpus_score(texts, [references]).score:.1f},",
            f"{sum(one.status == 'flagged' for one in translations)} flagged,",
            f"CPU time ×{seconds[mode] / seconds['without terms']:.2f}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--engine", help="instead of routing")
    parser.add_argument("--every", type=int, default=1, help="take every Nth row only")
    parser.add_argument("--misses", choices=["whole", "any"], help="show the missed terms")
    parser.add_argument("--clients", type=int, default=16, help="requests at once")
    arguments = parser.parse_args()
    options = Options(source="en", target="de", gender="source", engine=arguments.engine)
    settings = replace(Settings.from_environment(), cache_sentences=0, cores=1)
    with closing(Service(settings)) as service:
        service.translator.translate([Passage("A first sentence.")], options, action=None)
        for path in arguments.files:
            print(path.name)
            rows = read(path)[:: arguments.every]
            outputs, seconds = translate(service.translator, rows, options, arguments.clients)
            report(rows, outputs, seconds)
            if arguments.misses:
                texts = [f"{one.text} [{one.status}]" for one in outputs["with terms"]]
                print(*missed(rows, texts, in_compounds=arguments.misses == "any"), sep="\n")


if __name__ == "__main__":
    main()
