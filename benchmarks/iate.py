"""Term accuracy, BLEU and time of an English–German engine, with the terms and without.

    termbound engines add t5 google-t5/t5-small --pair en:de
    python -m benchmarks.iate DATA/tests/iate414.en-de.jsonl [more files]

Terms are counted by the patterns here, not by Termbound's own checks.
"""

import argparse
import json
import re
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sacrebleu.metrics import BLEU, CHRF

from settings import Settings
from translation.request import Options, Passage, RequestTerm
from translation.results import Translation
from translation.service import Service
from translation.translator import Translator

_UMLAUTS = {"a": "[aä]", "o": "[oö]", "u": "[uü]"}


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


def is_used(term: str, translation: str) -> bool:
    """As whole words with any German ending. Part of an unhyphenated compound does not count."""
    stems = (re.sub(r"(?<=\w{3})e[mnrs]?$", "", word) for word in term.lower().split())
    words = ("".join(_UMLAUTS.get(c, re.escape(c)) for c in stem) for stem in stems)
    pattern = " ".join(
        rf"{word}(?:e[mnrs]?|e[nr]s|ern|[ns]|nen|se[ns]?|e?t(?:en?)?)?" for word in words
    )
    return bool(re.search(rf"(?<!\w){pattern}(?!\w)", translation, re.IGNORECASE))


def translate(
    translator: Translator, rows: Sequence[Row], options: Options
) -> tuple[dict[str, list[Translation]], dict[str, float]]:
    """One request a row, with and without its terms in turn, so that both meet the same load."""
    outputs: dict[str, list[Translation]] = {"without": [], "with": []}
    seconds = dict.fromkeys(outputs, 0.0)
    for row in rows:
        for mode, terms in (("without", ()), ("with", row.terms)):
            start = time.process_time()
            result = translator.translate(
                [Passage(row.source)], replace(options, terms=terms), action=None
            )
            seconds[mode] += time.process_time() - start
            outputs[mode] += result.translations
    return outputs, seconds


def report(translator: Translator, rows: Sequence[Row], options: Options, *, misses: bool) -> None:
    outputs, seconds = translate(translator, rows, options)
    references = [[row.reference for row in rows]]
    for mode, translations in outputs.items():
        texts = [translation.text for translation in translations]
        asked = [
            (term, row, translation)
            for row, translation in zip(rows, translations, strict=True)
            for term in row.terms
            if occurs(term.source, row.source)
        ]
        missed = [one for one in asked if not is_used(one[0].target, one[2].text)]
        print(
            f"  {mode:7} terms: {1 - len(missed) / len(asked):6.1%} of {len(asked)},",
            f"BLEU {BLEU().corpus_score(texts, references).score:.1f},",
            f"chrF {CHRF().corpus_score(texts, references).score:.1f},",
            f"flagged {sum(one.status == 'flagged' for one in translations)},",
            f"CPU time ×{seconds[mode] / seconds['without']:.2f}",
        )
    for term, row, translation in missed if misses else ():
        print(f"{term.source} = {term.target} ({translation.status})")
        print(f"    {row.source}\n    {translation.text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--engine", help="instead of routing")
    parser.add_argument("--every", type=int, default=1, help="take every Nth row only")
    parser.add_argument("--misses", action="store_true", help="show the terms that were missed")
    arguments = parser.parse_args()
    options = Options(source="en", target="de", gender="source", engine=arguments.engine)
    settings = replace(Settings.from_environment(), cache_sentences=0, cores=1)
    with closing(Service(settings)) as service:
        service.translator.translate([Passage("A first sentence.")], options, action=None)
        for path in arguments.files:
            print(path.name)
            rows = read(path)[:: arguments.every]
            report(service.translator, rows, options, misses=arguments.misses)


if __name__ == "__main__":
    main()
