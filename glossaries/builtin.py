"""The termbase and the legal domains that ship with Termbound."""

import csv
import hashlib
from functools import cache
from pathlib import Path

from glossaries.formats.delimited import TSV
from glossaries.reading import Collector
from terminology.concepts import Concept
from terminology.grammar import primary

SHIPPED = "shipped"

_FOLDER = Path(__file__).parent
_DOMAINS = _FOLDER / "domains.tsv"


def shipped_concepts() -> list[Concept]:
    varieties = (concept for language in _varieties() for concept in variety_concepts(language))
    return [*legal_concepts(), *varieties]


@cache
def legal_concepts() -> list[Concept]:
    return _concepts(_termbases())


def variety_concepts(language: str) -> list[Concept]:
    """The words that tell its varieties apart. They are read when it is first asked for."""
    return _variety_concepts(path) if (path := _varieties().get(language)) else []


@cache
def _variety_concepts(path: Path) -> list[Concept]:
    return _concepts([path])


def _concepts(paths: list[Path]) -> list[Concept]:
    collector = Collector()
    for path in paths:
        TSV.read(path.read_bytes(), collector)
    return collector.finish().flawless()


@cache
def shipped_version() -> str:
    content = b"".join(
        path.read_bytes() for path in (*_termbases(), *_varieties().values(), _DOMAINS)
    )
    return hashlib.sha256(content).hexdigest()[:8]


def shipped_domains() -> dict[str, str | None]:
    """Each domain's parent."""
    return {row["domain"]: row["parent"] or None for row in _domain_rows()}


def shipped_domain_labels() -> dict[str, dict[str, str]]:
    """Each domain's name, by language."""
    return {row["domain"]: {"de": row["de"], "it": row["it"]} for row in _domain_rows()}


def _termbases() -> list[Path]:
    return sorted((_FOLDER / SHIPPED).glob("*.tsv"))


@cache
def _varieties() -> dict[str, Path]:
    return {primary(path.stem): path for path in sorted(_FOLDER.glob("varieties/*.tsv"))}


@cache
def _domain_rows() -> list[dict[str, str]]:
    return list(csv.DictReader(_DOMAINS.read_text("utf-8").splitlines(), delimiter="\t"))
