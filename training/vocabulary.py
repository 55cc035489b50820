"""Cuts a multilingual SentencePiece model down to the pieces a corpus needs."""

import string
from collections import Counter
from collections.abc import Sequence

from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto, NormalizerSpec

_Piece = ModelProto.SentencePiece
# Kept however rare, so that any common name can be spelt.
_ALPHABET = frozenset(
    string.ascii_letters + string.digits + string.punctuation + "▁äöüÄÖÜßàèéìòùÀÈÉÌÒÙ§€°–"
)
_MIN_CHARACTER_COUNT = 20


def prune(original: bytes, words: Counter[str], *, size: int, symbols: Sequence[str]) -> bytes:
    """A model of at most `size` pieces, which reads text unnormalised and `symbols` whole."""
    model = ModelProto.FromString(original)
    # NFKC would turn `m²` into `m2`, and pieces must add up to the text for offsets to hold.
    model.normalizer_spec.CopyFrom(
        NormalizerSpec(name="identity", add_dummy_prefix=True, remove_extra_whitespaces=False)
    )
    characters: Counter[str] = Counter()
    for word, count in words.items():
        for character in word:
            characters[character] += count
    alphabet = _ALPHABET | {c for c, count in characters.items() if count >= _MIN_CHARACTER_COUNT}
    reserved = [_Piece(piece=p.piece, type=p.type) for p in model.pieces if p.type != _Piece.NORMAL]
    reserved.append(_Piece(piece="<pad>", type=_Piece.CONTROL))
    reserved += [
        _Piece(piece=symbol, type=_Piece.USER_DEFINED if len(symbol) == 1 else _Piece.CONTROL)
        for symbol in symbols
    ]
    scores = {
        p.piece: p.score for p in model.pieces if p.type == _Piece.NORMAL and p.piece not in symbols
    }
    # In rounds, because dropping a piece makes its parts commoner.
    for room in (size * 2, size * 5 // 4, size):
        counts = _count_pieces(model, words)
        kept = sorted(scores, key=lambda piece: (piece not in alphabet, -counts[piece]))
        kept = [p for p in kept[: room - len(reserved)] if counts[p] or p in alphabet]
        del model.pieces[:]
        model.pieces.extend([*reserved, *(_Piece(piece=p, score=scores[p]) for p in kept)])
    model.trainer_spec.vocab_size = len(model.pieces)
    return bytes(model.SerializeToString())


def _count_pieces(model: ModelProto, words: Counter[str]) -> Counter[str]:
    processor = SentencePieceProcessor(model_proto=model.SerializeToString())
    counts: Counter[str] = Counter()
    for pieces, count in zip(
        processor.encode(list(words), out_type=str), words.values(), strict=True
    ):
        for piece in pieces:
            counts[piece] += count
    return counts
