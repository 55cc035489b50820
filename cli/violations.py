"""Showing violations in a terminal, and the exit status that they lead to."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from terminology.violations import Severity, Verdict

if TYPE_CHECKING:
    from translation.reports import Report
    from translation.results import Result

FAILED, FLAGGED = 1, 3  # 2 is click's, for a wrong command line

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}


def show_result(result: "Result", source: str, *, as_json: bool) -> Verdict:
    from translation.reports import report

    [translation] = result.translations
    if as_json:
        _echo_json(result.as_json())
    else:
        _show_violations(report([(source, translation)], [result], checked=1))
    return translation.status


def show_report(report: "Report", name: str, *, as_json: bool) -> Verdict:
    if as_json:
        _echo_json({"file": name, "report": report})
    else:
        _show_violations(report)
        counts = f"{report.translated:,} passages translated, {report.checked:,} checked"
        click.echo(one_line(f"{name}: {report.verdict} ({counts})"), err=True)
    return report.verdict


def exit_status(verdicts: Iterable[Verdict], *, strict: bool) -> int:
    accepted = {Verdict.CLEAN} if strict else {Verdict.CLEAN, Verdict.REVIEW}
    return 0 if accepted.issuperset(verdicts) else FLAGGED


def one_line(text: str) -> str:
    """Nor can a document's text give the terminal orders."""
    return " ".join("".join(one if one.isprintable() else " " for one in text).split())


def _show_violations(report: "Report") -> None:
    from translation.formats.base import remark

    for passage in report.passages:
        for violation in passage.violations:
            click.secho(one_line(remark(violation)), fg=_COLOURS[violation.severity], err=True)
        for mark, sentence in (("<", passage.source), (">", passage.target)):
            if sentence:
                click.echo(f"  {mark} {one_line(sentence)}", err=True)
    for term in report.unused_terms:
        click.echo(f"The term “{one_line(term)}” does not occur.", err=True)


def _echo_json(value: object) -> None:
    import orjson

    click.echo(orjson.dumps(value))
