"""Tables whose columns are headed by variety tags."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from glossaries.languages import known_language
from terminology.grammar import primary
from training.tables import read_table
from training.variety import VarietyError


def read_varieties(
    paths: Iterable[Path], headings: Sequence[str] = (), *, quoted: bool = False
) -> dict[str, list[str]]:
    """The texts under `headings`, or else under the tags that share a language."""
    chosen = {_name(heading): heading for heading in headings}
    columns = defaultdict[str, list[str]](list)

    def wanted(heading: str) -> str | None:
        name = _name(heading)
        return name if name in chosen or ("-" in name and known_language(name)) else None

    for path in paths:
        header, *body = read_table(path, wanted, quoted=quoted)
        for at, name in enumerate(map(_name, header)):
            if texts := [row[at] for row in body if at < len(row) and row[at].strip()]:
                columns[name] += texts
    found = f"The columns with text are: {', '.join(columns) or 'none'}."
    chosen = chosen or {name: name for name in _varieties(columns)}
    if missing := [heading for name, heading in chosen.items() if name not in columns]:
        raise VarietyError(f"There is no column {missing[0]}. {found}")
    if len(chosen) < 2 or (not headings and len(set(map(primary, chosen))) > 1):
        raise VarietyError(
            "Head two or more columns by varieties of one language, such as pt-PT and pt-BR, "
            f"or name them with --column. {found}"
        )
    return {heading: columns[name] for name, heading in chosen.items()}


def _name(heading: str) -> str:
    bare = heading.strip('" ')
    return known_language(bare) or bare


def _varieties(names: Iterable[str]) -> list[str]:
    by_language = defaultdict(list)
    for name in filter(known_language, names):
        by_language[primary(name)].append(name)
    return [name for group in by_language.values() if len(group) > 1 for name in group]
