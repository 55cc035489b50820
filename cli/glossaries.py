"""`termbound glossaries`"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from cli.home import open_database
from terminology.concepts import Concept, Gender, PartOfSpeech, Status, Term, Use

if TYPE_CHECKING:
    from storage.glossaries import GlossaryStore, GlossaryVersion, Hierarchy
    from translation.glossary_editing import Editor, Report
    from translation.glossary_library import Library

_FORMATS = ("csv", "tsv", "xlsx", "tbx", "tbx-dct", "tbx2")

_at_version = click.option("--version", type=int, help="By default, the version in force.")
_domains = click.option("--domain", "domains", multiple=True, help="Can be repeated.")
_systems = click.option("--legal-system", "legal_systems", multiple=True, help="Can be repeated.")


class _TermType(click.ParamType[Term]):
    name = "LANGUAGE=TERM"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Term:
        from glossaries.languages import language_tag
        from glossaries.vocabulary import tidy

        language, _, text = value.partition("=")
        if not (tag := language_tag(language)) or not tidy(text):
            self.fail("Write LANGUAGE=TERM, such as de=Kollektivvertrag.", param, ctx)
        return Term(language=tag, text=tidy(text))


@click.group()
@click.option("--author", default="command line", help="Whom new versions are recorded under.")
@click.pass_context
def glossaries(context: click.Context, author: str) -> None:
    """Import, search and edit glossaries. A running server uses each change at once."""
    context.meta["author"] = author


@glossaries.command("list")
def list_glossaries() -> None:
    """Show each glossary's name, version and number of concepts."""
    with _library() as library:
        for one in map(library.summary, library.names()):
            _echo_row(one.name, one.version, one.concepts, one.time, one.author)


@glossaries.command("import")
@click.argument("name")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Report, and change nothing.")
@click.option("--skip-bad", is_flag=True, help="Import the concepts that have no problem.")
@click.option("--merge", is_flag=True, help="Keep the concepts that the file does not have.")
def import_file(name: str, file: BinaryIO, **options: bool) -> None:
    """Create or replace a glossary from TBX, MultiTerm XML, XLSX, CSV or TSV."""
    from glossaries.files import MAX_FILE_BYTES

    with _editor() as editor:
        _echo_report(editor.import_file(name, file.read(MAX_FILE_BYTES + 1), **options))


@glossaries.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
@click.option("--format", type=click.Choice(_FORMATS), help="By default FILE's ending, else csv.")
@_at_version
def export(name: str, file: str, format: str | None, version: int | None) -> None:
    """Write a glossary to FILE, or to standard output."""
    from glossaries.files import EXPORT_FORMATS

    ending = Path(file).suffix.lower().removeprefix(".") or "csv"
    if not (chosen := EXPORT_FORMATS.get(format or ending)):
        raise click.UsageError(f"No format ends in .{ending}; choose one with --format.")
    with _library() as library:
        content = chosen.write(library.concepts(name, version))
    with click.open_file(file, "wb", lazy=True) as output:
        output.write(content)


@glossaries.command()
@click.argument("name")
def delete(name: str) -> None:
    """Take a glossary out of force. Its versions stay, and can be restored."""
    with _editor() as editor:
        editor.delete(name)
    click.echo(f"Deleted {name}.")


@glossaries.command()
@click.argument("text", default="")
@click.option("--glossary", help="Search this glossary only.")
@click.option("--language", help="Search this language's terms only.")
@click.option("--domain", help="Only concepts in this domain, or one inside it.")
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, show_default=True)
def search(text: str, **options: Any) -> None:
    """Show the concepts with a term that contains TEXT."""
    with _library() as library:
        page = library.search(text, **options)
    for glossary, concept in page.hits:
        _echo_concept(f"{glossary}:", concept)
    if page.next:
        click.echo("There are more; raise --limit.", err=True)


@glossaries.command()
@click.argument("name")
@click.argument("terms", nargs=-1, required=True, type=_TermType(), metavar="LANGUAGE=TERM...")
@click.option("--id", default="", help="By default, made from the first term.")
@click.option("--definition", default="")
@_domains
@_systems
def add(name: str, terms: tuple[Term, ...], legal_systems: tuple[str, ...], **fields: Any) -> None:
    """Add a concept. Further terms of a language are admitted variants of its first."""
    first = {term.language: term for term in reversed(terms)}.values()
    statuses = (Status.PREFERRED if term in first else Status.ADMITTED for term in terms)
    terms = tuple(
        replace(term, legal_systems=legal_systems, status=status)
        for term, status in zip(terms, statuses, strict=True)
    )
    with _editor() as editor:
        _echo_report(editor.add_concept(name, Concept(terms=terms, **fields)))


@glossaries.command()
@click.argument("name")
@click.argument("id")
@click.argument("term", required=False, type=_TermType(), metavar="[LANGUAGE=TERM]")
@click.option("--text", help="The term's new wording.")
@click.option("--status", type=click.Choice(Status, case_sensitive=False))
@click.option("--use", type=click.Choice(Use, case_sensitive=False))
@click.option("--pos", type=click.Choice(PartOfSpeech, case_sensitive=False))
@click.option("--gender", type=click.Choice(Gender, case_sensitive=False))
@click.option("--plural")
@click.option("--form", "forms", multiple=True, help="Can be repeated.")
@click.option("--note")
@_systems
@_domains
@click.option("--definition")
def edit(name: str, id: str, term: Term | None, **options: Any) -> None:
    """Change a concept's domains or definition, or change or add one of its terms."""
    of_term = {field: value for field, value in options.items() if value not in (None, ())}
    of_concept = {field: of_term.pop(field) for field in of_term.keys() & {"domains", "definition"}}
    if of_term and not term:
        raise click.UsageError("Name the term to change, as LANGUAGE=TERM.")
    with _library() as library:
        concept = library.concept(name, id)
    terms = concept.terms
    if term:
        terms += () if any(_is_named(one, term) for one in terms) else (term,)
        terms = tuple(replace(one, **of_term) if _is_named(one, term) else one for one in terms)
    with _editor() as editor:
        _echo_report(editor.put_concept(name, replace(concept, terms=terms, **of_concept)))


@glossaries.command()
@click.argument("name")
@click.argument("id")
@click.argument("term", required=False, type=_TermType(), metavar="[LANGUAGE=TERM]")
def remove(name: str, id: str, term: Term | None) -> None:
    """Delete a concept, or one of its terms."""
    with _library() as library:
        concept = library.concept(name, id)
    with _editor() as editor:
        if not term:
            _echo_report(editor.delete_concept(name, id))
            return
        terms = tuple(one for one in concept.terms if not _is_named(one, term))
        if terms == concept.terms:
            raise click.ClickException(f"The concept {id} has no term {term.text!r}.")
        _echo_report(editor.put_concept(name, replace(concept, terms=terms)))


@glossaries.command()
@click.argument("name")
def versions(name: str) -> None:
    """Show a glossary's versions, newest first."""
    with _library() as library:
        for one in library.versions(name):
            _echo_row(one.version, one.time, one.author, one.action, _counts(one))


@glossaries.command()
@click.argument("name")
@click.argument("old", type=int)
@click.argument("new", type=int, required=False)
def compare(name: str, old: int, new: int | None) -> None:
    """Show what differs between two versions; NEW is by default the one in force."""
    with _library() as library:
        for difference in library.compare(name, old, new):
            for sign, concept in (("-", difference.before), ("+", difference.after)):
                if concept:
                    _echo_concept(sign, concept)


@glossaries.command()
@click.argument("name")
@click.argument("version", type=int)
def restore(name: str, version: int) -> None:
    """Put an old version back in force, as a new one."""
    with _editor() as editor:
        _echo_report(editor.restore(name, version))


def _add_hierarchy_command(hierarchy: "Hierarchy", ones: str) -> None:
    @glossaries.command(ones.replace(" ", "-"), help=f"List the {ones}, or add or move NAME.")
    @click.argument("name", required=False)
    @click.option("--parent", help="The one that NAME lies inside.")
    @click.option("--remove", is_flag=True, help="Delete NAME instead.")
    def command(name: str | None, parent: str | None, remove: bool) -> None:
        from translation.hierarchies import Hierarchies

        if not name and (parent or remove):
            raise click.UsageError("NAME is missing.")
        with _store() as store:
            hierarchies = Hierarchies(store)
            if not name:
                for node in hierarchies.nodes(hierarchy):
                    _echo_row(node.name, node.parent)
            elif remove:
                hierarchies.remove(hierarchy, name)
            else:
                hierarchies.put(hierarchy, name, parent)


_add_hierarchy_command("domains", "domains")
_add_hierarchy_command("legal_systems", "legal systems")


@contextmanager
def _store() -> Iterator["GlossaryStore"]:
    from glossaries.reading import BadGlossaryError
    from storage.glossaries import GlossaryStore
    from translation.glossary_editing import RefusedChangeError
    from translation.glossary_library import NotInGlossariesError
    from translation.request import RequestError

    with open_database(create=True) as database:
        try:
            yield GlossaryStore(database)
        except BadGlossaryError as error:
            raise click.ClickException(f"Nothing was changed.\n{error}") from error
        except (NotInGlossariesError, RefusedChangeError, RequestError) as error:
            raise click.ClickException(str(error)) from error


@contextmanager
def _library() -> Iterator["Library"]:
    from translation.glossary_library import Library

    with _store() as store:
        yield Library(store)


@contextmanager
def _editor() -> Iterator["Editor"]:
    from translation.glossary_editing import Editor

    with _store() as store:
        yield Editor(store, author=click.get_current_context().meta["author"])


def _is_named(term: Term, named: Term) -> bool:
    return (term.language, term.text) == (named.language, named.text)


def _counts(change: "Report | GlossaryVersion") -> str:
    return f"{change.added:,} added, {change.changed:,} changed, {change.removed:,} removed"


def _echo_row(*cells: object) -> None:
    click.echo("\t".join("" if cell is None else str(cell) for cell in cells).rstrip())


def _echo_concept(prefix: str, concept: Concept) -> None:
    _echo_row(f"{prefix} {concept.id}", "|".join(concept.domains), concept.definition)
    for term in concept.terms:
        grammar = (term.pos, term.gender, term.plural, "|".join(term.forms))
        systems = "|".join(term.legal_systems)
        _echo_row("", term.language, term.text, systems, term.status, term.use, *grammar, term.note)


def _echo_report(report: "Report") -> None:
    kinds = {"Skipped": report.skipped, "Conflict": report.conflicts, "Warning": report.warnings}
    for kind, remarks in kinds.items():
        for remark in remarks:
            click.echo(f"{kind}: {remark}", err=True)
    if report.concept:
        _echo_concept(f"{report.name}:", report.concept)
    state = f"version {report.version}" if report.version else "dry run"
    click.echo(f"{report.name}, {state}: {report.concepts:,} concepts; {_counts(report)}.")
