"""`termbound evaluate`"""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.engines import LanguagePair
from settings import Settings
from translation.request import DEFAULT_LEGAL_SYSTEM

if TYPE_CHECKING:
    from training.bench import Compliance
    from training.evaluation import Comparison, Figures, LanguageMeasures, Score, System
    from translation.request import Options

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_TITLES = {"bleu": "BLEU", "chrf": "chrF2", "ter": "TER"}


@click.command()
@click.argument("reference", type=_FILE)
@click.argument("hypotheses", metavar="HYPOTHESIS...", nargs=-1, required=True)
@click.option("--source", type=_FILE, help="The originals: for engines, terms and inclusive forms.")
@click.option("--pair", type=LanguagePair(), help="The languages; needed with --source.")
@click.option(
    "--legal-system", default=DEFAULT_LEGAL_SYSTEM, show_default=True, help="Whose terms count."
)
@click.option("--domain", help="Such as 'labour law'.")
@click.option("--gender", type=click.Choice(["pair", "neutral", "source"]), help="As in a request.")
@click.option("--variety", type=_FILE, help="A classifier from `variety train`: adds VId.")
@click.option(
    "--dictionary", type=_FILE, help="A Hunspell .dic or a word list: adds the spellcheck rate."
)
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def evaluate(
    reference: Path,
    hypotheses: tuple[str, ...],
    source: Path | None,
    pair: tuple[str, str] | None,
    variety: Path | None,
    dictionary: Path | None,
    as_json: bool,
    **request: Any,
) -> None:
    """Score translations against a REFERENCE, line by line.

    Each HYPOTHESIS is a file, or the name of an engine that is to translate --source. The
    first is the baseline that the others are tested against.
    """
    from training.evaluation import compare

    references = _read_lines(reference)
    files = {one: _read_lines(Path(one), len(references)) for one in hypotheses if _is_file(one)}
    language = _language_measures(
        references, variety, dictionary, pair and pair[1], request["legal_system"]
    )
    if source and pair:
        from translation.request import Options

        options = Options(source=pair[0], target=pair[1], **request)
        lines = _read_lines(source, len(references))
        systems, checked = _through_pipeline(hypotheses, files, lines, options)
    elif source:
        raise click.UsageError("--source needs its languages, as in --pair it:de.")
    elif others := [one for one in hypotheses if one not in files]:
        raise click.UsageError(f"{others[0]} is no file. An engine needs --source and --pair.")
    else:
        systems, checked = [(one, files[one]) for one in hypotheses], []
    comparison = compare(references, systems)
    measured = [language.of(texts) for _, texts in systems]
    own = language.of(references)
    if as_json:
        report = _as_json(systems, comparison, checked, measured)
        click.echo(json.dumps(report | ({"reference": own} if own else {}), indent=2))
    else:
        if own:
            click.echo(f"{reference} (the reference)\n  {_language_line(own)}")
        _show(systems, comparison, checked, measured)


def _language_measures(
    references: list[str],
    variety: Path | None,
    dictionary: Path | None,
    target: str | None,
    legal_system: str,
) -> "LanguageMeasures":
    from glossaries.dictionaries import Dictionaries, DictionaryError, read_dictionary
    from training.evaluation import LanguageMeasures
    from training.variety import Classifier, VarietyError

    try:
        words = read_dictionary(dictionary) if dictionary else None
        if target and not words:
            words = Dictionaries(Settings.from_environment().home).of(target, [legal_system])
        yardstick = Classifier.load(variety).yardstick(references) if variety else None
        return LanguageMeasures(yardstick, words)
    except (DictionaryError, OSError, VarietyError) as error:
        raise click.ClickException(str(error)) from error


def _is_file(name: str) -> bool:
    return Path(name).exists() and not Path(name).is_dir()  # a pipe counts


def _read_lines(path: Path, expected: int | None = None) -> list[str]:
    """As the sacrebleu command does: only a line feed ends a line."""
    try:
        with path.open(encoding="utf-8-sig", newline="\n") as file:
            lines = [line.rstrip() for line in file]
    except (OSError, UnicodeDecodeError) as error:
        raise click.ClickException(f"{path} cannot be read as UTF-8 text: {error}") from error
    if expected is None and not any(lines):
        raise click.ClickException(f"{path} is empty.")
    if expected not in (None, len(lines)):
        raise click.ClickException(f"{path} has {len(lines)} lines, the reference {expected}.")
    return lines


def _through_pipeline(
    names: tuple[str, ...], files: dict[str, list[str]], lines: list[str], options: "Options"
) -> tuple[list["System"], list["Compliance"]]:
    from engines.base import EngineError
    from training.bench import open_bench
    from translation.request import RequestError

    try:
        with open_bench(Settings.from_environment()) as bench:
            systems: list[System] = [
                (name, files.get(name) or bench.translate(lines, replace(options, engine=name))[1])
                for name in names
            ]
            return systems, [bench.compliance(lines, texts, options) for _, texts in systems]
    except (EngineError, RequestError) as error:
        raise click.ClickException(str(error)) from error


def scores_as_json(scores: dict[str, "Score"]) -> dict[str, object]:
    return {
        metric + suffix: value
        for metric, score in scores.items()
        for suffix, value in (("", score.value), ("_ci", score.interval), ("_p", score.p_value))
    }


def score_line(scores: dict[str, "Score"]) -> str:
    cells = []
    for metric, score in scores.items():
        cells.append(f"{_TITLES[metric]} {score.value:.1f} ± {score.interval:.1f}")
        if score.p_value is not None:
            cells[-1] += f" (p = {score.p_value:.4f}{'*' * score.significant})"
    return "   ".join(cells)


def _as_json(
    systems: list["System"],
    comparison: "Comparison",
    checked: list["Compliance"],
    measured: list["Figures"],
) -> dict[str, object]:
    rows = [
        {"name": name} | scores_as_json(scores) | figures
        for (name, _), scores, figures in zip(systems, comparison.scores, measured, strict=True)
    ]
    for row, compliance in zip(rows, checked, strict=False):
        row |= asdict(compliance)
    return {"systems": rows, "signatures": comparison.signatures}


def _show(
    systems: list["System"],
    comparison: "Comparison",
    checked: list["Compliance"],
    measured: list["Figures"],
) -> None:
    for index, (name, _) in enumerate(systems):
        click.echo(f"{name}\n  {score_line(comparison.scores[index])}")
        if measured[index]:
            click.echo(f"  {_language_line(measured[index])}")
        for one in checked[index : index + 1]:
            terms = ", ".join(f"{count} {kind}" for kind, count in one.terms.items() if count)
            lines = ", ".join(f"{own['lines']} {verdict}" for verdict, own in one.verdicts.items())
            click.echo(f"  terms {_rate(one.term_accuracy)} ({terms or 'none occur'})")
            click.echo(f"  inclusive {_rate(one.inclusive_rate)}\n  lines: {lines}")
    click.echo()
    if len(systems) > 1:
        click.echo("* differs from the first system (paired bootstrap, p < 0.05)")
    for metric, signature in comparison.signatures.items():
        click.echo(f"{_TITLES[metric]}|{signature}")


def _language_line(figures: "Figures") -> str:
    cells = []
    if "vid" in figures:
        cells.append(
            f"VId {figures['vid']:.3f} ({_rate(figures['variety_share'])} {figures['variety']})"
        )
    if "spellcheck" in figures:
        cells.append(f"spellcheck {_rate(figures['spellcheck'])}")
    return "   ".join(cells)


def _rate(percent: float | None) -> str:
    return "–" if percent is None else f"{percent:.1f}%"
