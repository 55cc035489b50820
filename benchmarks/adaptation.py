"""Writes a TMX of Swiss tax treaties that the bundled engine was never trained on.

    python -m benchmarks.adaptation DATA tax.tmx
    termbound adapt tax.tmx --domain 'tax law' --legal-system CH

Its recipe reads all of Swiss federal law but only a sample of the treaties. This takes the rest
of one field, less every sentence that is nearly the same as a sampled one of that field.
"""

import argparse
from pathlib import Path

from storage.memory import MemoryUnit
from training.corpus import clean, read_columns
from training.held_out import Row, without_near_copies
from training.recipe import load_recipe
from translation.tmx import write_tmx

_DOUBLE_TAXATION = "SR-0.672"


def unseen_rows(data: Path, field: str) -> list[Row]:
    recipe = load_recipe("legal-it-de")
    [treaties] = (corpus for corpus in recipe.corpora if corpus.name == "swiss-treaties")
    rows = list(read_columns(data, treaties.files, (*recipe.languages, "doc")))
    texts = [row[:2] for row in rows]
    # The shipped weights began on a random sample, and went on with the recipe's.
    sample = clean(texts)[: treaties.max_pairs] + clean(texts, max_pairs=treaties.max_pairs)
    seen = {tuple("".join(side).strip() for side in pair.sides) for pair in sample}
    own = list(dict.fromkeys((it, de) for it, de, act in rows if act.startswith(field)))
    return without_near_copies(
        [row for row in own if row not in seen], [row for row in own if row in seen]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("memory", type=Path)
    parser.add_argument("--field", default=_DOUBLE_TAXATION, help="how the acts' numbers begin")
    arguments = parser.parse_args()
    rows = unseen_rows(arguments.data, arguments.field)
    units = (MemoryUnit(texts={"it": it, "de": de}, legal_system="CH") for it, de in rows)
    arguments.memory.write_bytes(b"".join(write_tmx(units)))
    print(f"{len(rows)} sentence pairs")


if __name__ == "__main__":
    main()
