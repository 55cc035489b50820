"""German, as the shared reading and writing need it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from terminology.edits import Edit
from terminology.inclusive.german import feminine_pronouns, inflection, phrases, pronouns, spelling
from terminology.inclusive.german import small_words as small
from terminology.inclusive.german.lexicon import Lexicon, unlisted
from terminology.inclusive.grammar import Grammar
from terminology.inclusive.lists import Form, HouseStyle, PersonNoun, WordLists
from terminology.inclusive.mentions import Mention, Sentence
from terminology.inclusive.words import Word, at, word_set

_ARTICLES = word_set("der des dem den ein eines einem einen jeder jedes jedem jeden vom zum")
_PRONOUNS = ("Jeder", "Derjenige")
_CAPITALISED = re.compile(r"[A-ZÄÖÜ][^\W_]+(?:-[^\W_]+)*")
_UNLISTED_PAIR = re.compile(r"in(?:nen)? (?:und|oder|bzw)")
_SURNAME = re.compile(r"[A-ZÄÖÜ]\w+(?:[^aer]i|tti|[^t]o|[^m]a|mann|er|mair|[^e]l)")
_MAY_BE_NAME = re.compile(r"[A-ZÄÖÜ][a-zäöüß]{2,9}(?<!s)(?<!ung)(?<!eit)(?<!ion)(?<!ik)")


class German(Grammar):
    language = "de"
    cues = small.CUES
    either = "oder"
    together = "und"
    impersonal = re.compile(
        r"(?i)\b(?:wer|wem|alle[nr]?|jemand\w*|niemand\w*|\w+jenigen)\b"
        r"|(?:vertretung|leitung|führung|vorsitz|schaft|team|partei|kraft|kräfte|leute"
        r"|koordination|kommission|sekretariat)e?[ns]?\b"
        r"|(?-i:\b[A-ZÄÖÜ]\w+(?:enden?|igt?en?|ierten?|ischen|lichen|innen)\b)"
    )
    chosen_nouns = re.compile(r"(?i).*(?:person|personal|kraft|leute|schaft|körper|ender)")
    person_shape = re.compile(
        r"\b(?:[Ww]e[rmn]|\w+jenigen?"
        r"|[A-ZÄÖÜ]\w+(?:isten|ologen?|anten|eure?n?|iker|ler|[^e]ende[rn]?|igten?|ierten?))\b"
    )

    def __init__(self, lists: WordLists) -> None:
        super().__init__(lists)
        self._lexicon = Lexicon(lists.nouns)

    def noun(self, word: str) -> PersonNoun | None:
        return self._lexicon.find(word.lower())

    def concerns_people(self, text: str) -> bool:
        nouns = map(str.lower, _CAPITALISED.findall(text))
        return any(map(self._lexicon.find, nouns)) or bool(
            text.startswith(_PRONOUNS)
            or spelling.MARKED.search(text)
            or _UNLISTED_PAIR.search(text)
        )

    def words(self, text: str) -> list[Word]:
        return spelling.split(text, self._lexicon)

    def possible_heads(self, words: Sequence[Word]) -> list[int]:
        find = self._lexicon.find
        return [
            index
            for index, word in enumerate(words)
            if word.text != word.lower
            and (find(word.lower) or unlisted(word.text) or word.text in _PRONOUNS)
        ]

    def phrase(self, words: Sequence[Word], head: int, earlier: Mention | None) -> Mention | None:
        word = words[head]
        if word.text in _PRONOUNS:
            return None if head else phrases.anyone(words)
        if not word.text.rpartition("-")[2][:1].isupper():
            return None
        if noun := self._lexicon.find(word.lower):
            return phrases.phrase(words, head, _spelt_like(word, noun), earlier)
        # No list has every noun, but a pair form or a star shows that people are meant.
        noun = unlisted(word.text)
        previous = at(words, head - 1)
        is_marked = word.inclusive or (previous.inclusive and previous.lower in _ARTICLES)
        if noun and (is_marked or (earlier and earlier.noun == noun)):
            return phrases.phrase(words, head, noun, earlier)
        if noun and word.lower.endswith(("in", "innen")):
            mention = phrases.phrase(words, head, noun, earlier)
            return mention and replace(mention, doubtful=True)
        return None

    def guess(self, words: Sequence[Word], head: int) -> Mention | None:
        word = words[head]
        if not small.is_noun(word) or self.noun(word.text):
            return None
        noun = unlisted(word.text)
        if not noun or any(map(self._lexicon.ends_like_thing, (word.lower, noun.singular.lower()))):
            return None
        mention = phrases.phrase(words, head, noun, None)
        return mention if mention and mention.form is not Form.FEMININE else None

    def looks_like_surname(self, words: Sequence[Word], index: int) -> bool:
        """Every German noun has a capital, so only its ending, its place or an initial tells."""
        word = at(words, index)
        is_initial = len(word.text) == 1 and word.capitalised and at(words, index + 1).text == "."
        if is_initial:
            return index + 2 < len(words)
        is_telling = _SURNAME.fullmatch(word.text) or _is_placed_like_name(words, index)
        if not (is_telling and small.is_noun(word)):
            return False
        return not (self.noun(word.text) or self._lexicon.ends_like_thing(word.lower))

    def inflect(self, mention: Mention, form: Form) -> str:
        return inflection.joined(
            *inflection.modifiers(mention, form), inflection.noun(mention, form)
        )

    def pair(self, mention: Mention, house: HouseStyle) -> str:
        nouns = inflection.noun(mention, Form.MASCULINE), inflection.noun(mention, Form.FEMININE)
        if mention.plural:
            return inflection.joined(*mention.before, self.both(*nouns, house, self.together))
        his, her = (inflection.modifiers(mention, form) for form in (Form.MASCULINE, Form.FEMININE))
        joiner = self.joiner(mention)
        if nouns[0] == nouns[1] and his and his[1:] == her[1:]:
            return inflection.joined(self.both(his[0], her[0], house, joiner), *his[1:], nouns[0])
        return self.both(
            inflection.joined(*his, nouns[0]), inflection.joined(*her, nouns[1]), house, joiner
        )

    def can_become(self, sentence: Sentence, mention: Mention, form: Form) -> bool:
        if form is Form.NEUTRAL or not _is_woman(mention):
            return mention.rewritable
        following = feminine_pronouns.after(sentence.words, mention)
        return mention.rewritable and all(masculine for _, masculine in following)

    def agreement(
        self, sentence: Sentence, mention: Mention, form: Form, house: HouseStyle
    ) -> Iterator[Edit]:
        if _is_woman(mention):
            for word, masculine in feminine_pronouns.after(sentence.words, mention):
                if masculine and form is not Form.NEUTRAL:
                    new = self.both(masculine, word.text, house)
                    yield Edit(word.start, word.end, new if form is Form.INCLUSIVE else masculine)
        elif form is not Form.MASCULINE:
            for word, feminine in pronouns.referring_to(sentence, mention):
                yield self.pronoun_edit(word, feminine, form, house)
            stray = feminine_pronouns.stray_possessive(sentence.words, mention)
            if stray and form is Form.INCLUSIVE and mention.form is Form.MASCULINE:
                word, masculine = stray
                yield Edit(word.start, word.end, self.both(masculine, word.text, house))
        if form is not Form.INCLUSIVE and mention.form is Form.INCLUSIVE:
            for word, feminine in pronouns.pairs_after(sentence, mention):
                yield Edit(word.start, word.end, word.text if form is Form.MASCULINE else feminine)

    def masculine_pronouns(self, words: Sequence[Word]) -> Iterator[tuple[Word, str]]:
        return ((words[index], feminine) for index, feminine in pronouns.in_sentence(words))

    def is_personal_pronoun(self, word: Word) -> bool:
        return word.lower in pronouns.PERSONAL


def _is_placed_like_name(words: Sequence[Word], index: int) -> bool:
    """Between an opening phrase and its verb, or between commas, a second noun is a name."""
    opens = index == 1 or (index == 2 and words[0].text in ("Der", "Die"))
    is_inserted = at(words, index - 2).text == "," == at(words, index + 1).text
    is_placed = (opens or is_inserted) and words[-1].text == "."
    return is_placed and bool(_MAY_BE_NAME.fullmatch(at(words, index).text))


def _spelt_like(word: Word, noun: PersonNoun) -> PersonNoun:
    """`EU-Bürger` keeps the capitals that looking it up lost."""
    modifier, hyphen, _ = word.text.rpartition("-")
    if not hyphen:
        return noun
    fields = ("singular", "plural", "feminine", "feminine_plural", "neutral", "neutral_plural")
    spelt = {
        name: modifier + old[len(modifier) :] for name in fields if (old := getattr(noun, name))
    }
    return replace(noun, **spelt)


def _is_woman(mention: Mention) -> bool:
    return mention.form is Form.FEMININE and not mention.plural
