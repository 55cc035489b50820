"""The pieces that each target language needs, so that serving need not score the others."""

from collections import Counter
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from engines.notation import PLACEHOLDERS, tag
from engines.runtime import SHORTLIST

_LEAST_SHARE = 1e-6  # of a language's words


def shortlist(
    word_counts: dict[str, Counter[str]], vocabulary: SentencePieceProcessor, *, base: Path | None
) -> str:
    """What the `base` engine could write stays possible, and so does copying any piece."""
    allowed = {piece: {piece} for piece in vocabulary.id_to_piece(list(range(len(vocabulary))))}
    for language, words in word_counts.items():
        counts: Counter[str] = Counter()
        for pieces, count in zip(
            vocabulary.encode(list(words), out_type=str), words.values(), strict=True
        ):
            counts.update(dict.fromkeys(pieces, count))
        least = _LEAST_SHARE * words.total()
        common = (piece for piece, count in counts.items() if count >= least)
        letters = (piece for piece in allowed if len(piece) == 1 and piece.isalnum())
        allowed[tag(language)] = {*common, *letters, *PLACEHOLDERS, "▁"}
    for line in (base / SHORTLIST).read_text(encoding="utf-8").splitlines() if base else ():
        piece, _, targets = line.partition("\t")
        allowed[piece].update(targets.split())
    return "".join(f"{piece}\t{' '.join(sorted(ones))}\n" for piece, ones in allowed.items())
