"""Cuts text into a hub model's pieces, by whichever tokeniser file the model came with."""

from collections.abc import Callable
from pathlib import Path

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

from engines.base import EngineError

Split = Callable[[str], list[str]]  # a piece outside the vocabulary comes back as it was written

_SHARED = ("sentencepiece.bpe.model", "spiece.model", "sentencepiece.model", "tokenizer.json")
FILES = ("source.spm", "target.spm", *_SHARED)


def tokeniser_file(folder: Path, side: str) -> Path:
    for name in (f"{side}.spm", *_SHARED):
        if (folder / name).is_file():
            return folder / name
    raise EngineError(f"The model has no tokeniser. It needs one of: {', '.join(FILES)}.")


def load_tokeniser(path: Path) -> Split:
    try:
        return _tokenizers(path) if path.suffix == ".json" else _sentencepiece(path)
    except Exception as error:  # `tokenizers` raises nothing narrower
        raise EngineError(f"The tokeniser {path.name} cannot be read: {error}") from error


def _sentencepiece(path: Path) -> Split:
    processor = SentencePieceProcessor(str(path))
    return lambda text: list(processor.encode(text, out_type=str))


def _tokenizers(path: Path) -> Split:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    tokenizer.no_padding()

    def split(text: str) -> list[str]:
        found = tokenizer.encode(text, add_special_tokens=False)
        return [
            text[start:end] if piece == "<unk>" else piece
            for piece, (start, end) in zip(found.tokens, found.offsets, strict=True)
        ]

    return split
