"""The pieces a corpus needs: cut from a multilingual SentencePiece model, or learnt anew."""

import io
import math
import string
from collections import Counter
from collections.abc import Sequence

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
from sentencepiece.sentencepiece_model_pb2 import ModelProto, NormalizerSpec

from engines.notation import tag
from training.recipe import RecipeError

_Piece = ModelProto.SentencePiece
# Kept however rare, so that any common name can be spelt.
_ALPHABET = frozenset(
    string.ascii_letters + string.digits + string.punctuation + "▁äöüÄÖÜßàèéìòùÀÈÉÌÒÙ§€°–"
)
_MIN_CHARACTER_COUNT = 20
_MOST_UNSPELT = 0.03  # of a language's words
SPARE_TAGS = tuple("01234567")  # for languages and varieties that a later recipe adds


def learn(words: Counter[str], *, size: int) -> bytes:
    """A model to prune from, for languages whose words and letters the multilingual one lacks."""
    written = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=(f"{word}\t{count}" for word, count in words.items()),
        input_format="tsv",
        model_writer=written,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",
        split_by_unicode_script=False,  # `l'` and `co-a` may be pieces
        split_digits=True,
        num_threads=1,
        minloglevel=2,
    )
    # Merging finds better pieces in a small corpus, but only a unigram model can be pruned.
    model = ModelProto.FromString(written.getvalue())
    counts = _count_pieces(model, words)
    total = counts.total() + len(model.pieces)
    for piece in model.pieces:
        piece.score = math.log((counts[piece.piece] + 1) / total)
    model.trainer_spec.model_type = model.trainer_spec.UNIGRAM
    return bytes(model.SerializeToString())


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
    rarest = min(scores.values())
    scores |= dict.fromkeys(sorted(alphabet - scores.keys() - {*symbols, " "}), rarest)
    # In rounds, because dropping a piece makes its parts commoner.
    for room in (size * 2, size * 5 // 4, size):
        counts = _count_pieces(model, words)
        kept = sorted(scores, key=lambda piece: (piece not in alphabet, -counts[piece]))
        kept = [p for p in kept[: room - len(reserved)] if counts[p] or p in alphabet]
        del model.pieces[:]
        model.pieces.extend([*reserved, *(_Piece(piece=p, score=scores[p]) for p in kept)])
    model.trainer_spec.vocab_size = len(model.pieces)
    return bytes(model.SerializeToString())


def with_tags(serialised: bytes, names: Sequence[str]) -> bytes:
    """With a spare tag renamed for each of these languages or varieties that has none."""
    model = ModelProto.FromString(serialised)
    pieces = {piece.piece: piece for piece in model.pieces}
    spare = [pieces[tag(name)] for name in SPARE_TAGS if tag(name) in pieces]
    for name in (name for name in names if tag(name) not in pieces):
        if not spare:
            raise RecipeError(f"The engine to start from has no tag left for {name}.")
        spare.pop(0).piece = tag(name)
    return bytes(model.SerializeToString())


def check_spells(vocabulary: SentencePieceProcessor, language: str, words: Counter[str]) -> None:
    """A sentence with an unknown character is not trained on, so few words may have one."""
    characters = {character for word in words for character in word} - {" "}
    unknown = {one for one in characters if vocabulary.piece_to_id(one) == vocabulary.unk_id()}
    lost = Counter({word: count for word, count in words.items() if unknown.intersection(word)})
    if lost.total() > _MOST_UNSPELT * words.total():
        examples = ", ".join(word for word, _ in lost.most_common(3))
        raise RecipeError(f"The engine to start from cannot spell {language}, as in {examples}.")


def verbatim(serialised: bytes) -> SentencePieceProcessor:
    """Reads a part of a word as it stands, with no space put before it."""
    model = ModelProto.FromString(serialised)
    model.normalizer_spec.add_dummy_prefix = False
    model.normalizer_spec.remove_extra_whitespaces = False
    return SentencePieceProcessor(model_proto=model.SerializeToString())


def _count_pieces(model: ModelProto, words: Counter[str]) -> Counter[str]:
    processor = SentencePieceProcessor(model_proto=model.SerializeToString())
    counts: Counter[str] = Counter()
    for pieces, count in zip(
        processor.encode(list(words), out_type=str), words.values(), strict=True
    ):
        for piece in pieces:
            counts[piece] += count
    return counts
