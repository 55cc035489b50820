"""Portuguese: number, gender, regular verbs in `-ar`, and articles with their contractions."""

import re
from collections.abc import Iterator, Sequence

from terminology.concepts import Gender, PartOfSpeech, Term
from terminology.grammar.base import UNINFLECTED, Grammar, Slot, Wordings, with_case_of
from terminology.words import WORD, Words, fold, folded_words

_UNACCENTED = str.maketrans("áàâãéêíóôõú", "aaaaeeiooou")
# Each row: masculine, feminine, and their plurals.
_DETERMINERS = [
    *(
        tuple(root + ending for ending in ("o", "a", "os", "as"))
        for root in ("", "d", "n", "pel", "noss", "voss", "outr", "muit", "tod", "nov")
    ),
    *(
        tuple(fused + root + ending for ending in ("e", "a", "es", "as"))
        for root in ("est", "ess", "aquel")
        for fused in ("", "d", "n")
    ),
    *(
        tuple(root + ending for ending in ("um", "uma", "uns", "umas"))
        for root in ("", "n", "d", "alg", "nenh")
    ),
    ("ao", "à", "aos", "às"),
    ("meu", "minha", "meus", "minhas"),
    ("teu", "tua", "teus", "tuas"),
    ("seu", "sua", "seus", "suas"),
    ("dois", "duas", "dois", "duas"),
]
_PARADIGMS = {form: row for row in _DETERMINERS for form in row}
_OF = frozenset({"de", "do", "da", "dos", "das"})
_PREPOSITIONS = _OF | {"a", "ao", "à", "com", "em", "para", "por", "sem", "sobre"}
_PRONOUNS = frozenset({"eu", "ele", "ela", "se", "me", "te", "lhe", "não"})
_VERB_ENDINGS = (
    "ar ando ado ada ados adas a am amos o ou aram ámos ava avam ara ará arão aria ariam "
    "arem asse assem e em ei á"
)
_PLURALS = (
    ("^(c|p|alem|capit|escriv|tabeli)ão$", r"\1ães"),
    ("^(m|irm|órg|cidad|acórd)ão$", r"\1ãos"),
    ("ão$", "ões"),
    ("m$", "ns"),
    ("(?<=[áéíóúâêô])([a-z]+)[ei]l$", r"\1eis"),  # `telemóvel`, `útil`
    ("el$", "éis"),
    ("ol$", "óis"),
    ("il$", "is"),
    ("l$", "is"),
    ("ês$", "eses"),
    ("ás$", "ases"),
    ("([rz])$", r"\1es"),
    ("([^sx])$", r"\1s"),
)
_FEMININE = re.compile("(?:a|ã|ção|são|dade|gem|tude)$")


class Portuguese(Grammar):
    def _stem(self, key: str) -> str:
        return key.translate(_UNACCENTED).rstrip("aeilmnos") or key[:1]

    def word_forms(self, term: Term, written: Sequence[str], keys: Sequence[str]) -> list[set[str]]:
        """Whole forms are spellings of their own, so that a term's words agree."""
        if term.pos in UNINFLECTED:
            return super().word_forms(term, written, keys)
        return [set(_OF) if key in _OF else {key} for key in keys]

    def irregular_spellings(self, term: Term) -> Iterator[str]:
        yield from term.forms
        yield from _forms(term)

    def reads_as_verb(self, words: Words, index: int) -> bool:
        return words.previous(index) in _PRONOUNS

    def has_another_reading(self, term: Term, words: Words, first: int, last: int) -> bool:
        """As part of a name (`Esporte Clube`), as an adjective (`biologia celular`) or a verb."""
        if term.pos is PartOfSpeech.PLACE:
            return not words.written(first)[0].isupper()
        capital = last + 1 if first == 0 else first
        if not words.text.isupper() and _is_capital(words, first) and _is_capital(words, capital):
            return True
        if term.pos is not PartOfSpeech.NOUN or first != last:
            return False
        before = words.previous(first)
        follows_noun = before and before not in _PARADIGMS and before not in _PREPOSITIONS
        adjectival = words.keys[first].endswith(("ar", "ares", "estre", "estres"))
        return self.reads_as_verb(words, first) or bool(adjectival and follows_noun)

    def is_complement(self, words: Words, index: int) -> bool:
        return words.previous(index) in _OF

    def is_plural(self, term: Term, words: Words, first: int, last: int) -> bool | None:
        if row := _PARADIGMS.get(before := words.previous(first)):
            return before in row[2:]
        pairs = zip(words.keys[first : last + 1], folded_words(term.text), strict=False)
        return any(key != own and key.endswith("s") and key not in _OF for key, own in pairs)

    def wordings(self, term: Term, slot: Slot) -> Wordings:
        words, start, forms = slot.words, slot.first, _forms(term)
        if term.pos is PartOfSpeech.NOUN:
            only_plural = term.plural == term.text and term.text.endswith(("as", "os"))
            plural = bool(slot.plural or only_plural)
            column = 2 * plural + _is_feminine(term, words.previous(start))
            texts = [forms[plural], forms[not plural]]
            # `do seu banheiro` becomes `da sua casa de banho`.
            while row := _PARADIGMS.get(words.previous(start)):
                start -= 1
                texts = [f"{row[column]} {texts[0]}", f"{row[column ^ 2]} {texts[1]}"]
                if row[0] in ("o", "do", "no", "ao", "pelo"):
                    break
        else:
            texts = [*_counterparts(term, slot), *forms[:4]]
        if start == 0:
            texts = [with_case_of(words.written(0), text) for text in texts]
        return Wordings(words.bounds[start][0], slot.end, list(dict.fromkeys(texts)))


def _is_capital(words: Words, index: int) -> bool:
    return index < len(words) and words.written(index)[0].isupper()


def _counterparts(term: Term, slot: Slot) -> list[str]:
    """The term's forms that answer to the one that is in the slot."""
    if not slot.holder or slot.holder.pos is not term.pos:
        return []
    written = slot.words.keys[slot.first : slot.last + 1]
    pairs = zip(_forms(term), _forms(slot.holder), strict=False)
    return [own for own, theirs in pairs if folded_words(theirs) == written]


def _forms(term: Term) -> list[str]:
    """In the same order for all terms of a part of speech."""
    text = term.text
    if term.pos is PartOfSpeech.NOUN:
        return [text, text if term.plural == "-" else term.plural or _plural_of(text)]
    if term.pos is PartOfSpeech.ADJECTIVE:
        feminine = re.sub("ês$", "esa", re.sub("o$|(?<=or)$", "a", text, count=1))
        return [text, feminine, _plural(text), _plural(feminine)]
    if term.pos is PartOfSpeech.VERB and text.endswith("ar"):
        return [_conjugated(text[:-2], ending) for ending in _VERB_ENDINGS.split()]
    return [text]


def _conjugated(root: str, ending: str) -> str:
    if root.endswith("e") and ending in ("o", "a", "am", "e", "em"):
        return f"{root}i{ending}"  # `planeia`
    if ending[0] == "e":
        root = re.sub("c$", "qu", re.sub("g$", "gu", root)).replace("ç", "c")
    return root + ending


def _plural_of(text: str) -> str:
    """Of each word before the first preposition: `cartas de condução`, `pessoas coletivas`."""
    tail = next((m.start() for m in WORD.finditer(text) if fold(m[0]) in _PREPOSITIONS), len(text))
    return WORD.sub(lambda word: _plural(word[0]), text[:tail]) + text[tail:]


def _plural(word: str) -> str:
    for pattern, ending in _PLURALS:
        if re.search(pattern, word):
            return re.sub(pattern, ending, word)
    return word


def _is_feminine(term: Term, before: str) -> bool:
    if term.gender:
        return term.gender is Gender.FEMININE
    if term.text.endswith(("ista", "nte", "é")):  # a person of either gender
        return before in _PARADIGMS.get(before, ())[1::2]
    return bool(_FEMININE.search(folded_words(term.text)[0]))
