"""Writes tasks in `engines.notation`, for the models that `termbound train` makes."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from engines.base import Hint, Task
from engines.codec import Codec, Encoded
from engines.notation import (
    LEMMA_START,
    MARKS,
    PLACEHOLDERS,
    TERM_END,
    TERM_START,
    plain_typography,
    tag,
)
from terminology.edits import Edit, EditedText
from terminology.figures import FIGURE
from terminology.spans import Link, Span

_FAMILIAR = "0123456789,.;:!?'\"()/-–%§°"  # a model has seen too little of other signs
_ABBREVIATION = re.compile(r"(?=\S{2,8}$)[\w.]+[A-Z][\w.]*|(?:\w{1,4}\. ?){2,}")
_FIGURE = re.compile(FIGURE)
_NOT_FOR_READERS = re.compile(rf"^ +| +$| (?= )| ?([{MARKS}]|</?[\w-]+>)")


class InlineCodec(Codec):
    reads_terms = True

    def __init__(self, vocabulary: Path, varieties: Sequence[str]) -> None:
        self._vocabulary = SentencePieceProcessor(str(vocabulary))
        self._varieties = varieties
        pieces = self._vocabulary.id_to_piece(list(range(len(self._vocabulary))))
        letters = (p for p in pieces if len(p) == 1 and (p.isalpha() or p in _FAMILIAR))
        alphabet = re.escape("".join(letters))
        self._unknown = re.compile(f"[^ {alphabet}]")
        # A word with a foreign letter is a name; a symbol goes alone. `<de>` would be a command.
        self._unreadable = re.compile(
            rf"\b(?=\w{{0,40}}[^\W{alphabet}{MARKS}])\w+|</?[\w-]{{1,20}}>|[^ {alphabet}]+"
        )

    def encode(self, task: Task, *, with_terms: bool) -> Encoded:
        text = plain_typography(task.text)
        variety = next((name for name in task.systems if name in self._varieties), None)
        hints = [hint for hint in task.hints if with_terms]
        # Only the variety's own corpus shows the model what its acronyms become.
        hiding = self._to_hide(task, text, hints, acronyms=not variety)
        # A term that the model could not spell takes the place of its source, unseen.
        inline = [hint for hint in hints if self._is_spellable(text, hint)]
        unseen = [Span(hint.term, hint.start, hint.end) for hint in hints if hint not in inline]
        hidden = dict(zip(PLACEHOLDERS, unseen + hiding, strict=False))
        edits = [edit for hint in inline for edit in _inline(text, hint)]
        edits += [Edit(span.start, span.end, mark) for mark, span in hidden.items()]
        marked = EditedText(text, edits)
        return Encoded(
            marked=marked,
            lead=[tag(name) for name in (task.target, variety) if name],
            pieces=self._vocabulary.encode(marked.text, out_type=str),
            hidden=hidden,
            pair=(task.source, task.target),
        )

    def target_pieces(self, text: str) -> list[str]:
        pieces: list[str] = self._vocabulary.encode(plain_typography(text), out_type=str)
        return pieces

    def unmark(self, encoded: Encoded, output: str) -> tuple[EditedText, list[Link]]:
        waiting, source = dict(encoded.hidden), encoded.marked.original
        edits, restored = [], []
        for match in _NOT_FOR_READERS.finditer(output):
            if span := waiting.pop(match[1], None):
                stops = span.text.endswith(".") and output.startswith(".", match.end())
                if _is_glued(output, match.start(1)) and not _is_glued(source, span.start):
                    edits.append(Edit(match.start(1), match.start(1), " "))
                edits.append(Edit(match.start(1), match.end() + stops, span.text))
                restored.append((span, match.span(1)))
            else:
                edits.append(Edit(*match.span(), ""))
        text = EditedText(output, edits)
        return text, [Link(span.start, span.end, *text.forward(*at)) for span, at in restored]

    def _is_spellable(self, text: str, hint: Hint) -> bool:
        both = text[hint.start : hint.end] + plain_typography(hint.term)
        return not (self._unknown.search(both) or _ABBREVIATION.fullmatch(hint.term))

    def _to_hide(self, task: Task, text: str, hints: list[Hint], *, acronyms: bool) -> list[Span]:
        """Kept text comes first: if the placeholders run out, the model can still copy figures."""
        places = [(span.start, span.end) for span in task.acronyms if acronyms]
        if self._unknown.search(text):
            places += [match.span() for match in self._unreadable.finditer(text)]
        places += [match.span() for match in _FIGURE.finditer(text)]
        taken = [hint[:2] for hint in hints] + [(span.start, span.end) for span in task.kept]
        free = [p for p in sorted(places) if not any(a < p[1] and p[0] < b for a, b in taken)]
        spans = (Span.of(task.text, *place) for place in _joined(free, text))
        # `1` stays in sight, as the words around it are in the singular.
        return [*task.kept, *(span for span in spans if span.text != "1")]


def _is_glued(text: str, start: int) -> bool:
    """The model copies the lack of a space in `l'INPS`, though it writes no apostrophe."""
    return text[start - 1 : start].isalpha()


def _joined(places: list[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """`AB-12` and `< 15.000` go as one, so that the model cannot part them."""
    joined: list[tuple[int, int]] = []
    for start, end in places:
        last_start, last_end = joined[-1] if joined else (0, -9)
        gap = text[last_end:start] if start - last_end < 2 else "  "
        after_symbol = gap == " " and not text[last_end - 1].isalnum()
        if gap in ("", "-", "–", "/") or after_symbol:
            joined[-1] = last_start, max(end, last_end)
        else:
            joined.append((start, end))
    return joined


def _inline(text: str, hint: Hint) -> Iterator[Edit]:
    start, end = hint.start, hint.end
    written, lemma = text[start:end], plain_typography(hint.term)
    if text[start - 1 : start].isalpha():  # a compound's head is best read as a word of its own
        yield Edit(start, start, "-" + TERM_START)
        written = written.capitalize()
    else:
        opening = start - 1 if text[start - 1 : start] == " " else start
        yield Edit(opening, opening, TERM_START if start else TERM_START + " ")
    yield Edit(start, end, f"{written}{LEMMA_START} {lemma}{TERM_END}")
