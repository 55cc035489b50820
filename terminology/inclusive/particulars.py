"""Telling the mentions that must stay as they are: named people, one sex, quotations, formulas."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from terminology.inclusive.lists import Form, Sense, WordLists
from terminology.inclusive.mentions import Mention, Scope, Sentence
from terminology.inclusive.words import Word, at
from terminology.spans import Span

_QUOTATION = re.compile(r'«[^«»]*»|»[^«»]*«|„[^„“”"]*[“”"]|“[^“”]*”|"[^"]*"')
_LONGEST_COMPLEMENT = 5
_LONGEST_FORMULA = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Cues:
    """A language's small words, in lower case."""

    conjunctions: frozenset[str]
    additive: frozenset[str]  # those that mean `and`
    prepositions: frozenset[str]
    fused_prepositions: frozenset[str]  # those whose feminine is two words: `vom`, `von der`
    titles: Mapping[str, Form | None]
    salutations: frozenset[str]
    copulas: frozenset[str]  # what follows one of these describes someone already mentioned
    attribute_openers: frozenset[str]
    one_of: frozenset[str]  # `einer` in `einer der Zeugen`
    one_person_is: re.Pattern[str]  # `ich bin`, `lui è`
    my: frozenset[str]
    one_sex: re.Pattern[str]
    proper_name: re.Pattern[str]  # of an act, a body or a street


class Particulars:
    def __init__(
        self, cues: Cues, lists: WordLists, is_surname: Callable[[Sequence[Word], int], bool]
    ) -> None:
        self._cues = cues
        self._first_names = lists.first_names
        self._is_surname = is_surname
        self._name_openers = frozenset({*cues.titles, *lists.first_names})
        self._formulas: defaultdict[str, list[str]] = defaultdict(list)  # by their first word
        for formula in map(_fold, lists.formulas):
            self._formulas[re.split(r"[ ,.]|(?<=')", formula)[0]].append(formula)

    def mark(self, sentence: Sentence) -> None:
        if not sentence.mentions:
            return
        fixed = list(self._fixed_stretches(sentence))
        for mention in sentence.mentions:
            head = sentence.words[mention.head]
            opening = sentence.words[max(mention.first, mention.head - 1)].start
            for reading in mention.readings():
                reading.addressed = self._is_addressed(sentence.words, reading)
                if any(start < head.end and opening < end for start, end in fixed):
                    reading.scope = Scope.FIXED
                elif (name := self._name(sentence.words, reading)) is not None:
                    reading.scope = Scope.PARTICULAR
                    reading.before_name = name > reading.head
                    reading.may_be_name = 0 < reading.head - name <= 2 and not reading.before
                    reading.sex = None if reading.plural else self._sex(sentence.words, name)
                    sentence.names.extend(self._full_name(sentence, name))
                elif self._is_one_sex(sentence, reading) or self._is_someone(sentence, reading):
                    reading.scope = Scope.PARTICULAR

    def _fixed_stretches(self, sentence: Sentence) -> Iterator[tuple[int, int]]:
        text = sentence.text
        yield from (quotation.span() for quotation in _QUOTATION.finditer(text))
        yield from (name.span() for name in self._cues.proper_name.finditer(text))
        for word in [word for word in sentence.words if word.lower in self._formulas]:
            following = _fold(text[word.start : word.start + _LONGEST_FORMULA])
            for formula in filter(following.startswith, self._formulas[word.lower]):
                yield word.start, word.start + len(formula)

    def _is_addressed(self, words: Sequence[Word], mention: Mention) -> bool:
        opening = words[max(0, mention.first - 1) : mention.head]
        return mention.first <= 1 and any(word.lower in self._cues.salutations for word in opening)

    def _name(self, words: Sequence[Word], mention: Mention) -> int | None:
        """Where the name of the person meant begins."""
        if mention.form is Form.INCLUSIVE:
            return None
        previous = mention.head - 1 - (at(words, mention.head - 1).text == ".")
        if self._opens_name(words, previous, mention.head):
            return previous  # `Frau Richter`, `Anna Schneider`, `signor sindaco`
        following = mention.last + 1
        if self._starts_name(words, following):
            return following
        if self._is_surname(words, following):
            # Several people have several names; `gli studenti Erasmus` have none.
            more = at(words, following + 1).lower in self._cues.additive | {","}
            is_list = more and at(words, following + 2).capitalised
            if is_list or not all(reading.plural for reading in mention.readings()):
                return following
        if self._name_openers.isdisjoint([word.lower for word in words]):
            return None
        if mention.plural:
            opening = (at(words, mention.first - 1).lower, words[mention.first].lower)
            is_one = not self._cues.one_of.isdisjoint(opening)
            return self._name_described(words, mention) if is_one else None
        name = self._name_in_apposition(words, following)
        return self._name_described(words, mention) if name is None else name

    def _name_in_apposition(self, words: Sequence[Word], start: int) -> int | None:
        """`il direttore dell'ufficio, Mario Rossi`"""
        for index in range(start, min(len(words), start + _LONGEST_COMPLEMENT + 2)):
            word, previous = words[index], words[index - 1]
            if self._starts_name(words, index):
                return None if previous.lower in self._cues.attribute_openers else index
            in_attribute = (
                word.capitalised
                or word.text in ",:("
                or word.lower in self._cues.attribute_openers
                or previous.lower in self._cues.attribute_openers
                or word.lower.endswith(("ale", "ario", "ico", "ivo", "ente"))
            )
            if not in_attribute:
                break
        return None

    def _name_described(self, words: Sequence[Word], mention: Mention) -> int | None:
        """`Mario Rossi è un avvocato`; `Frau Auer, Ärztin in Bozen`"""
        name = next((i for i in range(mention.first) if self._starts_name(words, i)), None)
        if name is None:
            return None
        lead_in = [word.lower for word in words[max(name, mention.first - 3) : mention.first]]
        in_apposition = lead_in[-1] in ",(" and mention.first - name <= _LONGEST_COMPLEMENT
        describes = not mention.determined or not self._cues.copulas.isdisjoint(lead_in)
        return name if in_apposition or describes else None

    def _starts_name(self, words: Sequence[Word], index: int) -> bool:
        return self._opens_name(words, index, index + 1 + (at(words, index + 1).text == "."))

    def _opens_name(self, words: Sequence[Word], index: int, following: int) -> bool:
        word = at(words, index)
        if word.lower in self._cues.titles:
            return at(words, following).text[:1].isalpha() and (
                at(words, following).capitalised or word.lower.startswith("signor")
            )
        is_first_name = word.capitalised and word.lower in self._first_names
        return is_first_name and at(words, following).capitalised

    def _full_name(self, sentence: Sentence, first: int) -> Iterator[Span]:
        """First names and a surname. A bare surname is too like any other word with a capital."""
        words, last = sentence.words, first
        while words[last].lower in self._first_names and at(words, last + 1).capitalised:
            last += 1
        if last > first:
            yield Span.of(sentence.text, words[first].start, words[last].end)

    def _sex(self, words: Sequence[Word], name: int) -> Form | None:
        for word in words[name : name + 4]:
            if sex := self._cues.titles.get(word.lower) or self._first_names.get(word.lower):
                return None if sex is Form.NEUTRAL else sex
        return None

    def _is_someone(self, sentence: Sentence, mention: Mention) -> bool:
        """`Ich bin Lehrer`: it describes a person whose gender is not in question."""
        opening = sentence.words[: mention.first]
        if mention.plural or mention.form is Form.INCLUSIVE or any(w.inclusive for w in opening):
            return False
        if not self._cues.my.isdisjoint(map(str.lower, mention.before)):
            return True
        subject = sentence.mentions[0].in_number(plural=False)
        if mention is not subject:  # `mio zio è un contadino`
            rest = dropwhile(lambda word: word.capitalised, opening[subject.last + 1 :])
            between = [word.lower for word in rest]
            is_described = bool(between) and self._cues.copulas.issuperset(between)
            return is_described and subject.scope is Scope.PARTICULAR
        return bool(self._cues.one_person_is.search(" ".join(word.lower for word in opening)))

    def _is_one_sex(self, sentence: Sentence, mention: Mention) -> bool:
        if mention.form is Form.INCLUSIVE or mention.is_doubled:
            return False
        nearby = sentence.words[max(0, mention.head - 1) : mention.last + 4]
        if mention.noun.sense is Sense.BOUND or self._cues.one_sex.search(
            " ".join(word.lower for word in nearby)
        ):
            return True
        # `65 anni per i lavoratori e 60 per le lavoratrici`
        return mention.form is Form.MASCULINE and any(
            other.form is Form.FEMININE and other.noun == mention.noun and not other.doubtful
            for other in sentence.mentions
            if other.plural == mention.plural
        )


def _fold(text: str) -> str:
    """Lower case, character for character (`İ` alone would become two)."""
    return text.replace("İ", "I").lower().replace("’", "'").replace("\n", " ")
