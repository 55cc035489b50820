"""Finding, enforcing and checking terms, with a termbase built from LegISTyr's rows.

usage: python -m benchmarks.terminology SCORER TESTS_FOLDER KEY [URL]

KEY is a terminologist's. The termbase is imported, so use a server that is there for measuring.
"""

import csv
import io
import runpy
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

import click
import requests

from benchmarks.quality import Translation, post, read_lines, read_table

Row = dict[str, Any]
Contains = Callable[[str, str], bool]


def termbase(rows: list[Row]) -> str:
    terms: dict[tuple[str, ...], None] = {}
    for row in rows:
        concept, domain = concept_of(row), row["domain"]
        terms[concept, "it", row["term_it"], "", domain] = None
        terms[concept, "de", row["term_de"], "IT-BZ", domain] = None
        terms |= {(concept, "de", term, "AT|DE|CH", domain): None for term in row["other_systems"]}
    table = io.StringIO()
    csv.writer(table).writerows([("concept", "language", "term", "legal_system", "domain"), *terms])
    return table.getvalue()


def concept_of(row: Row) -> str:
    return f"{row['term_it']}={row['term_de']}"


def findings(row: Row, answer: Translation) -> list[Translation]:
    concepts = (f"{row['term_it']}=",)
    return [v for v in answer["violations"] if (v["concept"] or "").startswith(concepts)]


def report(what: str, results: Iterable[tuple[bool, object]], *, verbose: bool) -> None:
    outcomes = list(results)
    print(f"{what}: {fmean(good for good, _ in outcomes):.1%} of {len(outcomes)}")
    for good, case in outcomes:
        if verbose and not good:
            print("   ", case)


def official_translations(tests: Path, url: str, *, verbose: bool) -> None:
    rows = read_table(tests / "south-tyrol-law.de-it.tsv")
    sides = {"source_text": [r["it"] for r in rows], "target_text": [r["de"] for r in rows]}
    answers = post(f"{url}/v1/check", source="it", target="de", gender="source", **sides)
    errors = (
        [v["message"] for v in one["violations"] if v["concept"] and v["severity"] == "error"]
        for one in answers
    )
    report(
        "official translations without a term error", ((not e, e) for e in errors), verbose=verbose
    )


def stored_outputs(rows: list[Row], url: str, contains: Contains, *, verbose: bool) -> None:
    found, missing, present = [], [], []
    for row in rows:
        outputs = list(row["models"].values())
        sides = {"source_text": [row["it"]] * len(outputs), "target_text": outputs}
        answers = post(f"{url}/v1/check", source="it", target="de", domain=row["domain"], **sides)
        used = [use["concept"] for use in answers[0]["terms"]]
        is_found = findings(row, answers[0]) or any(c.startswith(row["term_it"]) for c in used)
        found.append((bool(is_found), (row["term_it"], row["it"])))
        for output, answer in zip(outputs, answers, strict=True):
            reported = findings(row, answer)
            case = (row["term_de"], [v["message"] for v in reported], row["it"], output)
            if contains(output, row["term_de"]):
                present.append((all(v["severity"] != "error" for v in reported), case))
            else:
                missing.append((bool(reported), case))
    report("term found in the source", found, verbose=verbose)
    report("missing terms reported", missing, verbose=verbose)
    report("present terms without an error", present, verbose=verbose)


def homonyms(rows: list[Row], url: str, contains: Contains, *, verbose: bool) -> None:
    senses = defaultdict(set)
    for row in rows:
        senses[row["term_it"], row["domain"]].add(row["term_de"])
    settled, unsettled, overall = [], [], []
    for row in rows:
        if row["group"] == "homonyms":
            options = {"source": "it", "target": "de", "domain": row["domain"]}
            [answer] = post(f"{url}/v1/translate", text=row["it"], **options)
            right, case = contains(answer["text"], row["term_de"]), (row["term_de"], answer["text"])
            overall.append((right, case))
            if len(senses[row["term_it"], row["domain"]]) == 1:
                settled.append((right, case))
            else:
                unsettled.append((right or answer["status"] != "clean", case))
    report("homonyms that the domain settles, right", settled, verbose=verbose)
    report("other homonyms, right or not clean", unsettled, verbose=verbose)
    report("all homonyms, right", overall, verbose=False)


@click.command(help=__doc__)
@click.argument("scorer", type=click.Path(exists=True, dir_okay=False))
@click.argument("tests", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("key")
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--verbose", is_flag=True, help="List the cases that fail.")
def main(scorer: str, tests: Path, key: str, url: str, verbose: bool) -> None:
    contains = runpy.run_path(scorer)["contains"]
    rows = [r for r in read_lines(tests / "legistyr.it-de.jsonl") if r["group"] != "abbreviations"]
    address, headers = f"{url}/v1/glossaries/legistyr", {"Authorization": f"Bearer {key}"}
    official_translations(tests, url, verbose=False)
    files = {"file": ("legistyr.csv", termbase(rows))}
    requests.put(address, files=files, headers=headers, timeout=60).raise_for_status()
    try:
        print("With the termbase:")
        official_translations(tests, url, verbose=verbose)
        stored_outputs(rows, url, contains, verbose=verbose)
        homonyms(rows, url, contains, verbose=verbose)
    finally:
        requests.delete(address, headers=headers, timeout=60).raise_for_status()


if __name__ == "__main__":
    main()
