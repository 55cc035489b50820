"""Who holds an office or is addressed, as the caller says or the document shows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from terminology.inclusive.grammar import Grammar
from terminology.inclusive.lists import Form, Sense
from terminology.inclusive.mentions import Mention, Scope, Sentence

ADDRESSEE = "addressee"
_FORMS = {"woman": Form.FEMININE, "man": Form.MASCULINE, "anyone": Form.INCLUSIVE}
_BEFORE_CAPITAL = re.compile(r"\b([^\W\d_]{4,})(?=,?(?: \w+(?:ale|ico|ario))?,? [A-ZÄÖÜ]|, dott)")
_CONTEXT = 60


@dataclass(frozen=True, slots=True, order=True)
class Holder:
    noun: str  # masculine singular in lower case, or `ADDRESSEE`
    complement: tuple[str, ...]  # `di ripartizione`
    form: Form
    declared: bool

    def fit(self, sentence: Sentence, mention: Mention) -> int:
        """How closely the mention names this office; 0 if it does not."""
        if self.noun == ADDRESSEE:
            return int(mention.addressed)
        following = sentence.words[mention.head + 1 : mention.head + 1 + len(self.complement)]
        if tuple(word.lower[:-1] for word in following) != self.complement:
            return 0
        if self.noun == mention.noun.singular.lower():
            return 2 + len(self.complement)
        return int(self.declared and not self.complement and self.noun in mention.noun.equivalents)


def declared(people: Iterable[tuple[str, str]], grammars: Sequence[Grammar]) -> Iterator[Holder]:
    for office, who in people:
        if office.lower() == ADDRESSEE:
            yield Holder(ADDRESSEE, (), _FORMS[who], declared=True)
            continue
        for grammar in grammars:
            words = grammar.words(office)
            for index, word in enumerate(words):
                if noun := grammar.noun(word.text):
                    # Without its last letter an adjective matches in either gender.
                    complement = tuple(word.lower[:-1] for word in words[index + 1 :])
                    yield Holder(noun.singular.lower(), complement, _FORMS[who], declared=True)
                    break


def learnt(texts: Iterable[str], grammar: Grammar) -> Iterator[Holder]:
    """From `la sindaca Anna Rossi` or `Gentile signora Rossi`, unless the texts disagree."""
    seen: defaultdict[str, set[Form]] = defaultdict(set)
    for text in texts:
        for mention in _named_mentions(text, grammar):
            form = mention.sex or mention.form
            if mention.addressed:
                seen[ADDRESSEE].add(form)
            if mention.noun.sense not in (Sense.BOUND, Sense.NEUTRAL):
                seen[mention.noun.singular.lower()].add(form)
    for noun, forms in seen.items():
        if forms in ({Form.FEMININE}, {Form.MASCULINE}):
            yield Holder(noun, (), forms.pop(), declared=False)


def _named_mentions(text: str, grammar: Grammar) -> Iterator[Mention]:
    """Parses only around a person noun that a capital follows, so that long texts cost little."""
    for found in _BEFORE_CAPITAL.finditer(text):
        if grammar.noun(found[1]):
            earliest = max(0, found.start() - _CONTEXT)
            start = max(earliest, text.rfind("\n", earliest, found.start()) + 1)
            sentence = grammar.parse(text[start : found.end() + _CONTEXT].partition("\n")[0])
            for mention in sentence.mentions:
                if sentence.words[mention.head].start == found.start() - start:
                    single = mention.in_number(plural=False)
                    if single.scope is Scope.PARTICULAR and not single.plural:
                        yield single


def holder_of(holders: Sequence[Holder], *places: tuple[Sentence, Mention]) -> Holder | None:
    """The caller's word outranks the document's, and a closer fit a looser one."""
    fits = [
        (holder.declared, fit, holder)
        for holder in holders
        for place in places
        if (fit := holder.fit(*place))
    ]
    return max(fits)[2] if fits else None
