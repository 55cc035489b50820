"""Writes tasks for models that were trained elsewhere and know none of `engines.notation`."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from engines.base import Hint, Task
from engines.codec import SPACE, Codec, Encoded, spell_out
from engines.families import frames, read_vocabulary
from engines.manifest import Manifest
from engines.notation import plain_typography
from engines.routing import closest
from engines.tokenisers import Split, load_tokeniser, tokeniser_file
from engines.umlauts import CAPITALS, capital_before
from terminology.edits import Edit, EditedText
from terminology.grammar import primary
from terminology.grammar.base import with_case_of
from terminology.spans import Link, Span

UNKNOWN = "<unk>"

_COMMAND = r"</?[\w-]{1,20}>|>>\w{2,12}<<|\b__\w{2,3}__\b|\b[a-z]{2,3}_[A-Z]\w{1,3}\b"
_PART = re.compile(rf"(?P<command>{_COMMAND})|\w+|\S")
_NOT_FOR_READERS = rf"^ +| +$| (?= )|{_COMMAND}"
_UNKNOWN_INITIAL = re.compile(rf"(?<!\w){UNKNOWN}(?=(\w+))")
_PLAINER = {"…": "...", "–": "-", "—": "-", "‚": "'"}
_LEAST_ATTENTION = 0.1  # untrained heads spread theirs more widely


class HubCodec(Codec):
    """A term is written in place of the source's word, and the model mostly copies it.

    What the model cannot read is hidden behind a code such as `X1`, which it copies too.
    """

    reads_terms = False

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        files = [tokeniser_file(folder, side) for side in ("source", "target")]
        self.split_source = load_tokeniser(files[0])
        self.split_target = self.split_source if files[0] == files[1] else load_tokeniser(files[1])
        vocabulary = read_vocabulary(folder, "source")
        self.frames = frames(manifest.family, manifest.pairs, vocabulary, self.split_source)
        written = frozenset(read_vocabulary(folder, "target"))
        lacks_umlauts = not all(written.issuperset(self.split_target(one)) for one in CAPITALS)
        self._guessed = {t for _, t in manifest.pairs if lacks_umlauts and primary(t) == "de"}
        reads = partial(_reads, self.split_source, frozenset(vocabulary))
        self._reads = lru_cache(maxsize=50_000)(reads)

    @property
    def writes_unknown(self) -> bool:
        """Forbidden `<unk>`, a model without umlauts would avoid every word that has one."""
        return bool(self._guessed)

    def encode(self, task: Task, *, with_terms: bool) -> Encoded:
        text, pair = task.text, closest(self.frames, task.source, task.target)
        frame, umlauts = self.frames[pair], pair[1] in self._guessed
        spans = list(task.kept) if with_terms else task.kept_without_names
        edits = []
        for hint in task.hints if with_terms else ():
            term = _in_place(hint, text)
            if all(self._reads(word, umlauts) for word in term.split(" ")):
                edits.append(Edit(hint.start, hint.end, term))
            else:
                spans.append(Span(term, hint.start, hint.end))
        taken = [(span.start, span.end) for span in spans] + [edit[:2] for edit in edits]
        for span, plainer in self._unreadable(text, umlauts):
            if any(start < span.end and span.start < end for start, end in taken):
                continue
            if plainer:
                edits.append(Edit(span.start, span.end, plainer))
            else:
                spans.append(span)
        letter = next((one for one in "XQZY" if not re.search(rf"{one}\d", text)), "XQZ")
        spans.sort(key=lambda span: span.start)
        hidden = {f"{letter}{number}": span for number, span in enumerate(spans, 1)}
        edits += _set_apart(text, hidden)
        marked = EditedText(text, edits)
        return Encoded(
            marked=marked,
            lead=list(frame.lead),
            pieces=self.split_source(marked.text),
            tail=frame.tail,
            hidden=hidden,
            target_lead=frame.target_lead,
            pair=pair,
            least_attention=_LEAST_ATTENTION,
        )

    def target_pieces(self, text: str) -> list[str]:
        return self.split_target(text)

    def unmark(self, encoded: Encoded, output: str) -> tuple[EditedText, list[Link]]:
        source, waiting = encoded.marked.original, dict(encoded.hidden)
        edits = list(self._capitals(encoded, output))
        restored: list[tuple[Span, tuple[int, int]]] = []
        codes = "|".join(waiting) or "(?!)"
        for match in re.finditer(rf"( ?)({codes})(?!\d)(?=( ?))", output):
            span = waiting.pop(match[2], None)
            # The space that set a code apart goes again, but two words are never joined.
            touches = _touches(source, span) if span else (True, False)
            start = match.start(1 if touches == (True, False) else 2)
            end = match.end(3 if touches == (False, True) else 2)
            start = max(start, restored[-1][1][1]) if restored else start
            edits.append(Edit(start, end, span.text if span else ""))
            if span:
                restored.append((span, (start, end)))
        edits += (Edit(*match.span(), "") for match in re.finditer(_NOT_FOR_READERS, output))
        text = EditedText(output, edits)
        return text, [Link(span.start, span.end, *text.forward(*at)) for span, at in restored]

    def is_legible(self, encoded: Encoded, output: str) -> bool:
        return output.count(UNKNOWN) == len(list(self._capitals(encoded, output)))

    def _capitals(self, encoded: Encoded, output: str) -> Iterator[Edit]:
        for match in _UNKNOWN_INITIAL.finditer(output) if encoded.pair[1] in self._guessed else ():
            if capital := capital_before(match[1]):
                yield Edit(*match.span(), capital)

    def _unreadable(self, text: str, umlauts: bool) -> Iterator[tuple[Span, str]]:
        """Each with a plainer way to write it, if there is one."""
        for chunk in re.finditer("[^ ]+", text):
            if self._reads(chunk[0], umlauts):
                continue
            for space in re.finditer(r"\s", chunk[0]):
                yield Span.of(text, *(chunk.start() + at for at in space.span())), " "
            for part in _PART.finditer(text, *chunk.span()):
                # Some letters have a piece only at the start of a word.
                opening = "." if part.start() > chunk.start() else ""
                if part.lastgroup or not self._reads(opening + part[0], umlauts):
                    plainer = _PLAINER.get(part[0], plain_typography(part[0]))
                    usable = self._reads(opening + plainer, False)
                    yield Span(part[0], *part.span()), plainer if usable else ""


def _reads(split: Split, known: frozenset[str], word: str, umlauts: bool) -> bool:
    """Whether the word's pieces spell it exactly. With `umlauts`, one may be guessed."""
    pieces = split(word)
    guessed = umlauts and pieces[:2] == [SPACE, capital_before(word[1:])]
    rest = pieces[2:] if guessed else pieces
    exact = spell_out(pieces) == f" {word}" and SPACE not in word
    return exact and known.issuperset(rest) and not re.search(_COMMAND, word)


def _in_place(hint: Hint, text: str) -> str:
    return hint.term if hint.start else with_case_of(text, hint.term)


def _touches(text: str, span: Span) -> tuple[bool, bool]:
    """Whether a letter or digit stands right before it, and right after it."""
    return text[span.start - 1 : span.start].isalnum(), text[span.end : span.end + 1].isalnum()


def _set_apart(text: str, hidden: dict[str, Span]) -> Iterator[Edit]:
    ends = {span.end for span in hidden.values()}
    for code, span in hidden.items():
        before, after = _touches(text, span)
        yield Edit(span.start, span.end, " " * (before or span.start in ends) + code + " " * after)
