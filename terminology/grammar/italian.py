"""Italian: number, gender, elision and articulated prepositions."""

import re
from collections.abc import Iterator, Sequence

from terminology.concepts import Gender, PartOfSpeech, Term
from terminology.grammar.base import UNINFLECTED, Grammar, Slot, Wordings, with_case_of
from terminology.words import WORD, Words, fold, folded_words

_ARTICLES = ("il", "lo", "l'", "la", "i", "gli", "le")
_FUSED_ARTICLES = ("l", "llo", "ll'", "lla", "i", "gli", "lle")
_PREPOSITIONS = {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}
# Each row has the forms for the articles above.
_DETERMINERS = [
    _ARTICLES,
    *(tuple(root + article for article in _FUSED_ARTICLES) for root in _PREPOSITIONS.values()),
    ("un", "uno", "un'", "una", "dei", "degli", "delle"),
    ("questo", "questo", "questo", "questa", "questi", "questi", "queste"),
]
_PARADIGMS = {form.rstrip("'"): row for row in reversed(_DETERMINERS) for form in row}
# Inside a term these stand for each other: `datore di lavoro`, `datore del lavoro`.
_ALTERNATIVES = [
    {bare, *(form.rstrip("'") for form in row)}
    for bare, row in zip(("il", *_PREPOSITIONS), _DETERMINERS, strict=False)
] + [{"e", "ed"}, {"o", "od"}]
_ALTERNATIVES[1].add("d")
_ALTERNATIVES[2].add("ad")
_LINKING = {word: group for group in _ALTERNATIVES for word in group}
_TAIL_STARTS = {*_LINKING, "per", "con", "tra", "fra", "senza", "contro"} - {"e", "ed", "o", "od"}
_AUXILIARY = re.compile(
    "è|sono|sia(?:no)?|era(?:no)?|fu(?:rono)?|foss(?:e|ero)|sar(?:à|anno|ebbe(?:ro)?)"
    "|esse(?:re?|ndo)|ha(?:nno)?|abbia(?:no)?|ave(?:re?|ndo|va(?:no)?)|vien?e|veng[oa](?:no)?"
)
_ADVERB = re.compile(r"\w+mente|già|mai|ancora|sempre|anche|poi|più|così|inoltre|altresì")
_PARTICIPLE = re.compile(r"(?:[aiu]t|[st]t|[^aeiou]?s|lt|rt)[oaie]$")
_ADJECTIVE = re.compile(r"\w{3}(?:(?:ic|iv|os|[ao]ri)h?[oaie]|(?:al|il)[ei]|[ao]ri)$")
_BEFORE_VERBS = frozenset({"si", "non", "ci", "ne"})
_FEMININE = re.compile(r"(?:a|à|ù|ione|trice|udine|gine|si|legge|corte|parte|sede)$")


class Italian(Grammar):
    def _stem(self, key: str) -> str:
        return min(_LINKING[key]) if key in _LINKING else key.rstrip("aeiouh")

    def word_forms(self, term: Term, written: Sequence[str], keys: Sequence[str]) -> list[set[str]]:
        # `d'ufficio` is a phrase, whatever its glossary says; `dell'ufficio` is another.
        if term.pos in UNINFLECTED or keys[0] in _TAIL_STARTS - _LINKING["il"]:
            return [{"d", "di"} if key in ("d", "di") else {key} for key in keys]
        forms = []
        for index, key in enumerate(keys):
            if key in _LINKING:
                forms.append(_LINKING[key])
            elif index or term.pos is PartOfSpeech.ADJECTIVE:
                forms.append({key, *_plurals(key), *_agreeing(key)})
            else:
                # A noun's other gender is another word: `bando`, `banda`.
                forms.append({key, *_plurals(key), *(_singulars(key) if len(keys) > 1 else ())})
        return forms

    def irregular_spellings(self, term: Term) -> Iterator[str]:
        yield from super().irregular_spellings(term)
        head, space, rest = term.text.partition(" ")
        for feminine in self.feminines(fold(head)):
            yield feminine + space + rest

    def reads_as_verb(self, words: Words, index: int) -> bool:
        before = words.previous(index)
        if before in _BEFORE_VERBS:
            return True
        if _ADVERB.fullmatch(before):
            before = words.previous(index - 1)
        if before in ("stato", "stata", "stati", "state"):
            before = "è"
        return bool(_AUXILIARY.fullmatch(before) and _PARTICIPLE.search(words.keys[index]))

    def is_complement(self, words: Words, index: int) -> bool:
        return words.previous(index) in _TAIL_STARTS - _LINKING["il"]

    def is_extended(self, words: Words, last: int) -> bool:
        if words.gap_before(last + 1) != " " or words.key(last + 1) in self.lists.function_words:
            return False
        following = words.key(last + 1)
        bare_participle = _PARTICIPLE.search(following) and words.key(last + 2) not in _TAIL_STARTS
        return bool(_ADJECTIVE.search(following) or bare_participle)

    def is_plural(self, term: Term, words: Words, first: int, last: int) -> bool | None:
        head = folded_words(term.text)[0]
        if row := _PARADIGMS.get(before := words.previous(first)):
            only_plural = words.keys[first] == head and head.endswith(("i", "e"))  # `dimissioni`
            return None if only_plural and before in row[4:] else before in row[4:]
        return words.keys[first] != head and words.keys[first].endswith(("i", "e"))

    def wordings(self, term: Term, slot: Slot) -> Wordings:
        words, first = slot.words, slot.first
        row = _PARADIGMS.get(before := words.previous(first))
        if term.pos in (PartOfSpeech.PHRASE, PartOfSpeech.PLACE):
            row = None
        plural = before in row[4:] if row else bool(slot.plural)
        texts = []
        for number in [True] if term.plural == term.text else [plural, not plural]:
            phrase = _plural_of(term) if number else term.text
            for feminine in _genders(term):
                article = _determiner(row, phrase, feminine=feminine, plural=number) if row else ""
                texts.append(article + phrase)
        start = first - 1 if row else first
        if start == 0:
            texts = [with_case_of(words.written(0), text) for text in texts]
        return Wordings(words.bounds[start][0], slot.end, list(dict.fromkeys(texts)))


def _plurals(word: str) -> list[str]:
    """The likeliest first."""
    for pattern, endings in (
        ("(?<=i)co$", ("ci", "chi")),
        ("(?<=[cg])o$", ("hi", "i")),
        ("(?<=[cg])a$", ("he", "hi")),
        ("(?<=[^aeiou][cg])ia$", ("e", "ie")),
        ("(?<=mm|st|em)a$", ("i", "e")),
        ("io$", ("i", "ii")),
        ("[oe]$", ("i",)),
        ("a$", ("e", "i")),
    ):
        if len(word) > 2 and re.search(pattern, word):
            return [re.sub(pattern, ending, word) for ending in endings]
    return [word]


def _singulars(word: str) -> set[str]:
    endings = {"i": ("o", "e", "io"), "e": ("a",)}.get(word[-1], ())
    return {word[:-1].removesuffix("h") + ending for ending in endings}


def _agreeing(word: str) -> set[str]:
    if len(word) < 3 or word[-1] not in "aeio":
        return set()
    root = word[:-1].removesuffix("h")
    return {root + ending for ending in ("o", "a", "i", "e", "hi", "he")}


def _plural_of(term: Term) -> str:
    if term.plural or term.pos in UNINFLECTED:
        return term.plural if term.plural not in ("", "-") else term.text
    tail = next((m.start() for m in WORD.finditer(term.text) if fold(m[0]) in _TAIL_STARTS), None)
    head = WORD.sub(lambda word: _plurals(word[0])[0], term.text[:tail])
    return head + (term.text[tail:] if tail is not None else "")


def _genders(term: Term) -> list[bool]:
    """Whether the term is feminine; both answers if that is a guess."""
    if term.gender:
        return [term.gender is Gender.FEMININE]
    guess = bool(_FEMININE.search(fold(term.text.split()[0])))
    return [guess, not guess]


def _determiner(row: tuple[str, ...], phrase: str, *, feminine: bool, plural: bool) -> str:
    vowel = re.match("h?[aeiouàèéìòù]", phrase, re.IGNORECASE)
    impure = re.match("s[^aeiouàèéìòù]|z|gn|ps|x|y", phrase, re.IGNORECASE)
    if plural:
        form = row[6] if feminine else row[5] if vowel or impure else row[4]
    elif vowel:
        form = "un" if row[0] == "un" and not feminine else row[2]
        form = row[3] if feminine and not form.endswith("'") else form
    else:
        form = row[3] if feminine else row[1] if impure else row[0]
    return form if form.endswith("'") else form + " "
