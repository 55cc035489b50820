"""Word alignment, which places inline terms and guides the model's attention."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import eflomal

from training.corpus import Pair

Links = set[tuple[int, int]]

_STEM_LENGTH = 9


def align(pairs: Sequence[Pair]) -> None:
    """Set each pair's links."""
    first, second = ([_stems(pair.sides[side]) for pair in pairs] for side in (0, 1))
    with tempfile.TemporaryDirectory() as folder:
        forward, reverse = Path(folder, "forward"), Path(folder, "reverse")
        eflomal.Aligner(n_samplers=1, rel_iterations=0.6).align(
            first, second, links_filename_fwd=str(forward), links_filename_rev=str(reverse)
        )
        lines = zip(forward.read_text().splitlines(), reverse.read_text().splitlines(), strict=True)
    for pair, (one_way, other_way) in zip(pairs, lines, strict=True):
        pair.links = symmetrise(_parse(one_way), _parse(other_way))


def _stems(words: list[str]) -> str:
    return " ".join(word.replace(" ", "").lower()[:_STEM_LENGTH] for word in words)


def _parse(line: str) -> Links:
    return {(int(i), int(j)) for i, j in (link.split("-") for link in line.split())}


def symmetrise(forward: Links, reverse: Links) -> list[tuple[int, int]]:
    """The links both directions agree on, grown to the near links that only one found.

    Growing reaches two words, so that `Arbeitsvertrag` gets all of `contratto di lavoro`.
    """
    links = forward & reverse
    for _ in range(2):
        links |= {
            (i, j)
            for i, j in (forward | reverse) - links
            if any((i + d, j) in links or (i, j + d) in links for d in (-2, -1, 1, 2))
        }
    return sorted(links)
