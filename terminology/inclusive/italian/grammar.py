"""Italian, as the shared reading and writing need it."""

import re
from collections.abc import Iterator, Sequence

from terminology.edits import Edit
from terminology.inclusive.grammar import Grammar
from terminology.inclusive.italian import agreement, phrases, spelling
from terminology.inclusive.italian import small_words as small
from terminology.inclusive.italian.lexicon import Lexicon, is_agent, unlisted
from terminology.inclusive.italian.modifiers import ARTICLES, MODIFIERS, ONE_OF, Role, Slot
from terminology.inclusive.lists import Form, HouseStyle, PersonNoun, Sense, WordLists
from terminology.inclusive.mentions import Mention, Sentence
from terminology.inclusive.words import Word, at, capitalise, cased_like

_LETTERS = re.compile(r"[^\W\d_]+")
_AGENT = re.compile(r"(\w{4,}t)(?:or|ric)([ei])")
_PAIR_REACH = 6
_CLITIC = re.compile(r"\w+(?:[aei]r|ndo|[aiu]t[oaie])(?:lo|gli)")
# These classify the noun, so each half of a pair has its own; a participle can serve both.
_CLASSIFYING = re.compile(r"\w+(?:ico|ivo|ario|ano|erno|iero|omo|ale|unto)")
_CAPITALISED_ADJECTIVE = re.compile(r"\w{3,}(?:al[ei]|ari[oa]?|iv[oaie]|ic[oai]|ent[ei]|at[oai])")


class Italian(Grammar):
    language = "it"
    cues = small.CUES
    either = "o"
    together = "e"
    drops_pronouns = True
    impersonal = re.compile(
        r"(?i)\b(?:chi|chiunque|coloro|parte|parti|corpo|direzione|presidenza|rappresentanza"
        r"|utenza|cittadinanza|dirigenza|avent[ei])\b"
    )
    chosen_nouns = re.compile(r"(?!(?:membro|soggetto|individuo|genitore|pedone)$).*")
    person_shape = re.compile(
        r"(?i)\b(?:chi|chiunque|coloro|avent[ei]|\w{3,}(?:ist[ai]|olog[oi]|ai|anti|[^m]enti))\b"
    )

    def __init__(self, lists: WordLists) -> None:
        super().__init__(lists)
        self._lexicon = Lexicon(lists.nouns)

    def noun(self, word: str) -> PersonNoun | None:
        return self._lexicon.nouns.get(word.lower())

    def concerns_people(self, text: str) -> bool:
        text = text.lower()
        return not self._lexicon.nouns.keys().isdisjoint(_LETTERS.findall(text)) or bool(
            spelling.MARKED.search(text)
        )

    def words(self, text: str) -> list[Word]:
        return spelling.split(text, self._lexicon)

    def possible_heads(self, words: Sequence[Word]) -> list[int]:
        nouns = self._lexicon.nouns
        return [
            index
            for index, word in enumerate(words)
            if word.lower in nouns
            or word.lower.endswith(("tore", "tori", "trice", "trici"))
            or word.inclusive
            or words[index - 1].inclusive
        ]

    def phrase(self, words: Sequence[Word], head: int, earlier: Mention | None) -> Mention | None:
        word = words[head]
        if noun := self._lexicon.nouns.get(word.lower):
            is_prenominal = noun.sense is Sense.ADJECTIVE and self._is_surely_noun(words, head + 1)
            mention = None if is_prenominal else phrases.phrase(words, head, noun, earlier)
            if mention and word.lower in self._lexicon.things:
                mention.doubtful = True
            return mention
        # No list has every noun, but `il/la` or `un ...o/a` shows that people are meant.
        previous = at(words, head - 1)
        if (word.inclusive or previous.inclusive) and _is_unlisted_noun(previous, word):
            return phrases.phrase(words, head, unlisted(word.lower), earlier)
        if agent := _AGENT.fullmatch(word.lower):
            noun = unlisted(f"{agent[1]}or{agent[2]}")
            nearby = {w.lower for w in words[max(0, head - _PAIR_REACH) : head + _PAIR_REACH + 1]}
            if {f"{agent[1]}or{agent[2]}", f"{agent[1]}ric{agent[2]}"} <= nearby:
                return phrases.phrase(words, head, noun, earlier)
        return None

    def _is_surely_noun(self, words: Sequence[Word], index: int) -> bool:
        """`il giovane lavoratore`"""
        noun = self._lexicon.nouns.get(at(words, index).lower)
        return bool(noun and noun.sense is Sense.PERSON) and words[index - 1].lower in MODIFIERS

    def guess(self, words: Sequence[Word], head: int) -> Mention | None:
        word = words[head].lower
        if word in self._lexicon.nouns or not is_agent(word):
            return None
        mention = phrases.phrase(words, head, unlisted(word), None)
        return mention if mention and mention.determined else None

    def looks_like_surname(self, words: Sequence[Word], index: int) -> bool:
        word = at(words, index)
        if not word.capitalised or word.text.isupper() or self.noun(word.text):
            return False
        is_title_case = words[index - 1].capitalised and _CAPITALISED_ADJECTIVE.fullmatch(word.text)
        return not is_title_case

    def inflect(self, mention: Mention, form: Form) -> str:
        return _joined(self._words(mention, form))

    def pair(self, mention: Mention, house: HouseStyle) -> str:
        his, her = (self._words(mention, form) for form in (Form.MASCULINE, Form.FEMININE))
        before = [word.lower() for word in mention.before]
        if any(small.is_numeral(word) or word.startswith("entramb") for word in before):
            # `le due candidate e i due candidati` would be four.
            return _joined([_slashed(*words) for words in zip(his, her, strict=True)])
        head = len(before)
        if articles := self._paired_articles(mention, his, her, house):
            return _joined([articles, *his[1:]])
        if house.feminine_first and (
            mention.plural or not all(_CLASSIFYING.fullmatch(word) for word in mention.after)
        ):
            her = her[: head + 1]
        if before and his[0] == her[0] and not his[0].endswith("'"):  # ogni, gentili
            rest = self.both(_joined(his[1:]), _joined(her[1:]), house, self.joiner(mention))
            return _joined([his[0], rest])
        is_group = self.joiner(mention) == self.together and not (
            before and before[0] in ONE_OF and mention.plural
        )
        second = (his if house.feminine_first else her)[0].lower()
        joiner = ("ed" if second.startswith("e") else "e") if is_group else "o"
        return self.both(_joined(his), _joined(her), house, joiner=joiner)

    def _paired_articles(
        self, mention: Mention, his: Sequence[str], her: Sequence[str], house: HouseStyle
    ) -> str:
        """`la o il` and `le/i`, for a noun that is the same in both genders and is said once."""
        # In the plural a masculine adjective serves both.
        shared = slice(1, len(mention.before) + 1 if mention.plural else None)
        if not mention.before or his[shared] != her[shared]:
            return ""
        if not mention.plural:
            hers = "una" if her[0] == "un'" else her[0]
            is_elided = "'" in his[0] + hers
            return "" if is_elided else self.both(his[0], hers, house, self.joiner(mention))
        articles = self.both(his[0], her[0], house, self.together)
        return articles.replace(" e ", "/") if self.language in house.slash_languages else articles

    def _words(self, mention: Mention, form: Form) -> list[str]:
        slot = Slot(feminine=form is not Form.MASCULINE, plural=mention.plural)
        noun = mention.noun.word(form, plural=mention.plural)
        if noun == "signore" and not mention.plural and mention.before_name:
            noun = "signor"
        words = [capitalise(noun) if mention.capitalised else noun]
        for index, word in reversed(list(enumerate(mention.before))):
            one_of = ONE_OF.get(word.lower()) if mention.plural and index == 0 else None
            modifier = one_of or MODIFIERS.get(word.lower())
            new = modifier.before(words[0], slot) if modifier else word
            words.insert(0, cased_like(word, new) if index else new)
        return words + [cased_like(w, small.regendered(w.lower(), slot)) for w in mention.after]

    def agreement(
        self, sentence: Sentence, mention: Mention, form: Form, house: HouseStyle
    ) -> Iterator[Edit]:
        # A masculine plural agrees with a pair as it stands.
        words, slot = sentence.words, Slot(feminine=True, plural=mention.plural)
        slashes = not mention.plural and self.language in house.slash_languages
        for word in agreement.predicate(words, mention):
            his = small.regendered(word.lower, slot._replace(feminine=False))
            her = small.regendered(word.lower, slot)
            new = her if form in (Form.FEMININE, Form.NEUTRAL) else his
            new = _slashed(his, her) if form is Form.INCLUSIVE and slashes else new
            if new != word.lower:
                yield Edit(word.start, word.end, cased_like(word.text, new))
        if mention.plural or form is Form.MASCULINE:
            return
        if (index := agreement.relative(words, mention)) is not None:
            feminine = MODIFIERS[words[index].lower].before("quale", slot)
            yield self.pronoun_edit(words[index], feminine, form, house)
        if not any(m.form is Form.MASCULINE and m.head != mention.head for m in sentence.mentions):
            for word, feminine in self.masculine_pronouns(words[mention.last + 1 :]):
                yield self.pronoun_edit(word, feminine, form, house)

    def masculine_pronouns(self, words: Sequence[Word]) -> Iterator[tuple[Word, str]]:
        for index, word in enumerate(words):
            has_adjective = at(words, index + 1).lower in ("stesso", "medesimo")
            if word.lower in small.PRONOUNS and not (word.inclusive or has_adjective):
                yield word, small.PRONOUNS[word.lower]

    def is_personal_pronoun(self, word: Word) -> bool:
        if word.inclusive and word.lower in ("esso", "lo", "gli"):
            return True
        return word.lower in small.PRONOUNS or bool(_CLITIC.fullmatch(word.lower))


def _is_unlisted_noun(article: Word, word: Word) -> bool:
    modifier = MODIFIERS.get(article.lower)
    is_clitic = article.lower in ("lo", "gli") and not word.inclusive
    return (
        modifier is not None
        and modifier.role is not Role.QUANTIFIER
        and not is_clitic
        and word.text.isalpha()
        and not word.text.isupper()
        and word.lower not in MODIFIERS
        and word.lower not in small.FUNCTION_WORDS
    )


def _joined(words: Sequence[str]) -> str:
    return " ".join(words).replace("' ", "'")


def _slashed(masculine: str, feminine: str) -> str:
    """`ammesso/a`, `lavoratori/trici`, `dei/delle`"""
    if masculine == feminine:
        return masculine
    if feminine.endswith(("trice", "trici")):
        return f"{masculine}/{feminine[-5:]}"
    is_article = masculine.lower() in MODIFIERS and MODIFIERS[masculine.lower()].role in ARTICLES
    if is_article or masculine[:-1].lower() != feminine[:-1].lower():
        return f"{masculine}/{feminine}"
    return f"{masculine}/{feminine[-1]}"
