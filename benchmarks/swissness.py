"""How Swiss the bundled engine's translations are, by the variety classifier.

usage: python -m benchmarks.swissness DATA_FOLDER
"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from settings import Settings
from training.bench import open_bench
from training.corpus import read_columns
from training.variety import Classifier
from translation.request import Options

_SWISS = "train/swiss-federal-law.de-it.tsv.gz"
_OTHERS = {"de": "monolingual/*-law.de.tsv.gz", "it": "monolingual/italian-codes.it.tsv.gz"}
_TRAINING_SENTENCES = 20_000
_TEST_SENTENCES = 231  # all that south-tyrol-law has


def _without_sharp_s(texts: list[str]) -> list[str]:
    """Typography settles it whatever the engine writes, and it would give every answer away."""
    return [text.replace("ß", "ss") for text in texts]


def _column(data: Path, files: str, language: str, count: int) -> list[str]:
    texts = [text for [text] in read_columns(data, files, [language])]
    return random.Random(0).sample(texts, count)


def _classifier(data: Path, language: str) -> Classifier:
    corpora = {"CH": _SWISS, "other": _OTHERS[language]}
    return Classifier.train(
        {
            name: _without_sharp_s(_column(data, files, language, _TRAINING_SENTENCES))
            for name, files in corpora.items()
        }
    )


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    print("Sentences taken for Swiss:")
    with TemporaryDirectory() as home, open_bench(Settings(home=Path(home))) as bench:
        for source, target in (("it", "de"), ("de", "it")):
            classifier = _classifier(data, target)
            for name in ("south-tyrol-law", "swiss-law"):
                files = f"tests/{name}.de-it.tsv"
                sources = _column(data, files, source, _TEST_SENTENCES)
                texts = {"people": _column(data, files, target, _TEST_SENTENCES)}
                for system in ("IT-BZ", "CH"):
                    options = Options(
                        source=source, target=target, legal_system=system, gender="source"
                    )
                    texts[f"engine for {system}"] = bench.translate(sources, options)[1]
                shares = (
                    f"{who} {classifier.shares(_without_sharp_s(own))['CH']:.1%}"
                    for who, own in texts.items()
                )
                print(f"{name} {source}→{target}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
