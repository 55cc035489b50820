"""How often translations for South Tyrol have wording of the states whose laws the engine learnt.

usage: python -m benchmarks.foreign_wording DATA_FOLDER [--engine FOLDER]
"""

import random
import re
from pathlib import Path

import click

from training.bench import bare_home, open_bench
from training.corpus import read_columns
from translation.request import Options

_NAME = "measured"
_SENTENCES = 2000
_LONGEST = 250  # characters
_TEXTS = {
    ("it", "de"): "monolingual/italian-codes.it.tsv.gz",
    ("de", "it"): "monolingual/austrian-law.de.tsv.gz",
}
# By target language: a kind of fault, its pattern, and what in the source would call for it.
_FAULTS = {
    "de": [
        ("§ for an article", "§", "§|paragraf"),
        ("a federal or Swiss body", r"Bund(es|\b)|[Ss]chweiz|Kanton", "federa|svizzer|canton"),
        (
            "a Swiss word",
            "innert|vorgängig|[Ss]istier|Motorfahrz|Einsprache|Entscheid(e?s)?\\b",
            None,
        ),
        ("a pair form", r"\b([A-Z]\w{3,})in(nen)? (oder|und) (\w+ )?\1|ie oder (de|e)r\b", None),
        ("old spelling", r"daß|muß|chluß|ozeß|laß\b|läßt|faßt|[Tt]heil|thum", None),
    ],
    "it": [
        ("a federal or Swiss body", "[Ff]edera|[Ss]vizzer|[Cc]anton", "bund|schweiz|kanton"),
        ("a Swiss word", r"sempreché|parimente|rimunera|capoverso|segnatamente|\bcpv", None),
    ],
}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--engine", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path, engine: Path | None) -> None:
    with bare_home(_NAME, engine) as settings, open_bench(settings) as bench:
        for (source, target), files in _TEXTS.items():
            short = [text for [text] in read_columns(data, files, [source]) if len(text) < _LONGEST]
            sources = random.Random(1).sample(short, _SENTENCES)
            name = _NAME if engine else None
            options = Options(source=source, target=target, engine=name, gender="source")
            _, texts = bench.translate(sources, options)
            for fault, pattern, cause in _FAULTS[target]:
                count = sum(
                    bool(re.search(pattern, text)) and not (cause and re.search(cause, own.lower()))
                    for own, text in zip(sources, texts, strict=True)
                )
                print(f"{source}→{target}, {fault}: {count} of {len(sources)}")


if __name__ == "__main__":
    main()
