"""The variety classifier, the pt-PT glossary, and engines from the recipe `european-portuguese`.

usage: python -m benchmarks.european_portuguese DATA_FOLDER [ENGINE_FOLDER...]
"""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import correlation
from tempfile import TemporaryDirectory

import click

from engines.catalogue import Catalogue
from engines.installation import add_model
from engines.manifest import Use
from settings import Settings
from terminology.violations import Kind, verdict
from training.bench import open_bench
from training.corpus import letters, read_columns
from training.evaluation import LanguageMeasures, compare
from training.recipe import load_recipe
from training.retro import candidates
from training.variety import Classifier
from training.variety_tables import read_varieties
from translation.request import Options
from translation.service import Service

_VARIETIES = ("pt-PT", "pt-BR")
_DEV, _TEST = (f"varieties/frmt-edited.en_pt-PT_pt-BR.{part}.tsv.gz" for part in ("dev", "test"))
_OUTPUTS = "varieties/tradutor-outputs-frmt.en_pt-PT.test.tsv.gz"
# Sousa et al., by the heading of each system's outputs.
_PUBLISHED = {
    "pt-x-deepl": 0.999,
    "pt-x-google-pt": 0.956,
    "pt-x-gemma-fft": 1.066,
    "pt-x-phi3-fft": 1.055,
    "pt-x-llama3-fft": 0.968,
    "pt-x-argo": 0.511,
    "pt-x-google-br": 0.445,
    "pt-x-opus-mt": 0.413,
}
_TATOEBA_SENTENCES, _FRMT_SENTENCES = 1000, 300


def _columns(data: Path, files: str, *headings: str) -> list[Sequence[str]]:
    return list(zip(*read_columns(data, files, headings), strict=True))


def measure_classifier(data: Path, classifier: Classifier) -> None:
    for variety, texts in zip(_VARIETIES, _columns(data, _TEST, *_VARIETIES), strict=True):
        print(f"FRMT test, {variety}: {classifier.shares(texts)[variety]:.1%} recognised")
    references, *outputs = _columns(data, _OUTPUTS, "pt-PT", *_PUBLISHED)
    measures = LanguageMeasures(classifier.yardstick(references), None)
    ours = [measures.of(texts)["vid"] for texts in outputs]
    for (name, published), vid in zip(_PUBLISHED.items(), ours, strict=True):
        print(f"{name}: VId {vid:.3f}, published {published}")
    print(f"Pearson's r: {correlation(ours, list(_PUBLISHED.values())):.3f}")


def measure_glossary(data: Path, settings: Settings) -> None:
    with closing(Service(settings)) as service:
        for files in (_TEST, "varieties/frmt-terms.*", "varieties/languagetool-subset.*"):
            for variety, texts in zip(_VARIETIES, _columns(data, files, *_VARIETIES), strict=True):
                result = service.translator.check(None, texts, Options(target="pt-PT"), action=None)
                verdicts = Counter(
                    str(verdict(v for v in one.violations if v.kind is Kind.FOREIGN_TERM))
                    for one in result.translations
                )
                print(f"{files}, {variety}, {len(texts)} rows: {dict(verdicts)}")


def _unseen_tatoeba(data: Path) -> list[list[str]]:
    """Rows that the retro-translation left over, and whose English the first model never saw."""
    [retro], [first] = (load_recipe(name).corpora for name in ("european-portuguese", "portuguese"))
    rows = {row[1]: row for row in read_columns(data, retro.files, ["en", "pt-PT"])}
    ordered = candidates(rows)
    seen = {letters(text) for text in _columns(data, first.files, "en")[0]}
    seen |= {letters(rows[text][0]) for text in ordered[: retro.max_pairs]}
    left = (rows[text] for text in ordered[retro.max_pairs :])
    return [row for row in left if letters(row[0]) not in seen][:_TATOEBA_SENTENCES]


def measure_engines(
    data: Path, settings: Settings, classifier: Classifier, engines: Sequence[Path]
) -> None:
    frmt = random.Random(0).sample(
        list(read_columns(data, _TEST, ["en", "pt-PT"])), _FRMT_SENTENCES
    )
    for index, folder in enumerate(engines):
        add_model(Catalogue(settings.home / "engines"), f"e{index}", str(folder), Use(pairs=()))
    with open_bench(settings) as bench:
        for name, rows in (("Tatoeba", _unseen_tatoeba(data)), ("FRMT", frmt)):
            sources, references = zip(*rows, strict=True)
            measures = LanguageMeasures(classifier.yardstick(references), None)
            print(f"{name}, {len(rows)} sentences: {measures.of(references)}")
            for index, folder in enumerate(engines):
                options = Options(source="en", target="pt-PT", engine=f"e{index}")
                texts = bench.translate(sources, options)[1]
                [scores] = compare(references, [("", texts)], ("bleu", "chrf")).scores
                quality = (f"{m} {one.value:.1f} ± {one.interval:.1f}" for m, one in scores.items())
                print(f"  {folder}: VId {measures.of(texts)['vid']:.2f}, {', '.join(quality)}")


_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("data", type=_FOLDER)
@click.argument("engines", nargs=-1, type=_FOLDER)
def main(data: Path, engines: tuple[Path, ...]) -> None:
    classifier = Classifier.train(read_varieties([data / _DEV]))
    measure_classifier(data, classifier)
    with TemporaryDirectory() as home:
        measure_glossary(data, Settings(home=Path(home)))
        if engines:
            measure_engines(data, Settings(home=Path(home)), classifier, engines)


if __name__ == "__main__":
    main()
