"""Finding the phrase around an Italian person noun, with its gender and number."""

from collections.abc import Sequence
from dataclasses import replace

from terminology.inclusive.italian import small_words as small
from terminology.inclusive.italian.lexicon import slots as noun_slots
from terminology.inclusive.italian.modifiers import (
    ARTICLES,
    MODIFIERS,
    ONE_OF,
    SLOTS,
    SLOTS_OF,
    Role,
    Slot,
)
from terminology.inclusive.lists import Form, PersonNoun, Sense
from terminology.inclusive.mentions import Mention, Scope
from terminology.inclusive.words import Word, at

# `il minore importo`, `l'interesse superiore`
_ALSO_BEFORE_NOUNS = frozenset({"minore", "superiore", "giovane", "anziano", "idoneo"})
_ONE_GENDER_ADJECTIVE = ("ale", "ali", "ente", "enti")


def phrase(
    words: Sequence[Word], head: int, noun: PersonNoun, earlier: Mention | None
) -> Mention | None:
    if earlier and earlier.head < head <= earlier.last + 1:
        return None  # it describes that one: `cittadini residenti`, `medico veterinario`
    word = words[head]
    slots = noun_slots(noun, word.lower)
    if word.inclusive:
        masculine = [slot for slot in slots if not slot.feminine]
        slots = frozenset(s._replace(feminine=f) for s in masculine for f in (False, True))
    first, slots, role = _opening(words, head, slots)
    slipped = not slots and word.lower in (noun.singular, noun.plural)
    if slipped:  # an engine's `gli alunno`, `ogni alunni` or `una notaio`
        first, slots, role = _opening(words, head, SLOTS)
    before = [word.text for word in words[first:head]]
    marked = any(word.inclusive for word in words[first : head + 1])
    is_noun = role or marked or _opens_pair(words, head, noun)
    if not slots or not (is_noun or _stands_alone(words, first, noun, slots, earlier)):
        return None
    if not role and (shared := _shared_article(words, first, slots, earlier)):
        before, role = [shared, *before], MODIFIERS[shared].role
        slots = frozenset(slot for slot in slots if not slot.plural)
    readings = [
        _reading(words, head, noun, agreeing, earlier)
        for plural in _numbers(word, noun, earlier)
        if (agreeing := frozenset(slot for slot in slots if slot.plural == plural))
    ]
    for reading in readings:
        reading.first, reading.before, reading.determined = first, tuple(before), bool(role)
        reading.qualities = _qualities(before)
        reading.doubtful |= slipped
        reading.slipped = slipped
        if role is Role.INDEFINITE:
            reading.scope = Scope.GENERIC
        if marked and noun.feminine:
            reading.form, reading.doubtful = Form.INCLUSIVE, False
    return replace(readings[0], other_number=readings[1]) if readings[1:] else readings[0]


def _qualities(before: Sequence[str]) -> tuple[str, ...]:
    modifiers = (MODIFIERS.get(word.lower()) for word in before)
    singular = Slot(feminine=False, plural=False)
    return tuple(m.forms[singular][0] for m in modifiers if m and m.role is Role.ADJECTIVE)


def _numbers(word: Word, noun: PersonNoun, earlier: Mention | None) -> tuple[bool, bool]:
    """A bare `infermiere` is one man, unless a list of plurals goes on."""
    plural = noun.singular == noun.plural or bool(earlier and earlier.plural)
    plural = plural if word.plural is None else word.plural
    return plural, not plural


def _opening(
    words: Sequence[Word], head: int, slots: frozenset[Slot]
) -> tuple[int, frozenset[Slot], Role | None]:
    """Where the phrase begins, the slots in which all of it agrees, and its kind of article."""
    first, role = head, None
    while True:
        previous = at(words, first - 1)
        if not role and small.is_numeral(previous.lower) and _counts(words, first - 1):
            first, slots = first - 1, frozenset(slot for slot in slots if slot.plural)
            continue
        is_one_of = role is Role.PREPOSITIONAL and words[first].lower.startswith("de")
        modifier = ONE_OF.get(previous.lower) if is_one_of else None
        modifier = modifier or MODIFIERS.get(previous.lower)
        if not modifier or (role and modifier.role is not Role.QUANTIFIER):
            return first, slots, role
        own = modifier.slots(previous.lower)
        if previous.inclusive:
            own |= {slot._replace(feminine=True) for slot in own}
        if not slots & own:
            # An article that does not agree belongs to a thing or a verb: `la capo`, `lo guida`.
            return first, frozenset() if modifier.role in ARTICLES else slots, role
        first, slots = first - 1, slots & own
        role = role or (modifier.role if modifier.role in ARTICLES else None)


def _counts(words: Sequence[Word], index: int) -> bool:
    """A numeral belongs to the phrase only behind its article: `i due candidati`."""
    return any(slot.plural for slot in SLOTS_OF.get(at(words, index - 1).lower, ()))


def _opens_pair(words: Sequence[Word], head: int, noun: PersonNoun) -> bool:
    other = at(words, head + 2).lower
    is_joined = at(words, head + 1).lower in small.CONJUNCTIONS
    return is_joined and other != words[head].lower and bool(noun_slots(noun, other))


def _stands_alone(
    words: Sequence[Word],
    first: int,
    noun: PersonNoun,
    slots: frozenset[Slot],
    earlier: Mention | None,
) -> bool:
    """Without an article the word may be an adjective: `enti gestori`, `è responsabile`."""
    previous = at(words, first - 1).lower
    plural = any(slot.plural for slot in slots)
    is_surely_noun = noun.sense in (Sense.PERSON, Sense.PARTY, Sense.FIRM, Sense.BOUND)
    if first == 0 or previous in small.PREPOSITIONS or (plural and small.is_numeral(previous)):
        return True
    if previous in small.CONJUNCTIONS or not previous.isalpha():
        in_list = earlier is not None and earlier.last == first - 2
        goes_on = at(words, first + 1).lower in small.CONJUNCTIONS
        if in_list:
            assert earlier
            return is_surely_noun or not earlier.after or earlier.noun == noun
        return is_surely_noun or previous in ":;)-–•." or (plural and goes_on and previous == ",")
    if previous in small.COPULAS or previous in ("stati", "state") or small.is_adverb(previous):
        return is_surely_noun or (noun.sense is Sense.NEUTRAL and noun.singular.endswith("a"))
    after_participle = at(words, first - 2).lower in small.COPULAS | {"stato", "stata", "stati"}
    if not plural:
        return is_surely_noun and after_participle
    if previous.endswith(("are", "ere", "ire", "ano", "ono", "ndo")) or after_participle:
        return True
    if previous.endswith(("a", "e")) and at(words, first - 3).lower in ("il", "lo", "la", "l'"):
        return not previous.endswith(("ale", "ione", "ica", "iva"))  # `il Comune assume operai`
    return is_surely_noun and not _follows_noun(words, first, slots)


def _follows_noun(words: Sequence[Word], first: int, slots: frozenset[Slot]) -> bool:
    """`enti gestori`, `la sala fumatori`, `traffico regionale viaggiatori`"""
    previous, opening = at(words, first - 1).lower, at(words, first - 2).lower
    if previous in small.FUNCTION_WORDS:
        return False
    if previous.endswith("e") and any(slot.feminine for slot in slots):
        return True
    has_article = opening in MODIFIERS or opening in small.PREPOSITIONS
    return has_article or previous.endswith(("i", "o", "à", "ale", "ione"))


def _shared_article(
    words: Sequence[Word], first: int, slots: frozenset[Slot], earlier: Mention | None
) -> str:
    """`un medico o infermiere`"""
    if not earlier or earlier.plural or not earlier.determined or earlier.last != first - 2:
        return ""
    singular = any(not slot.plural for slot in slots)
    joined = words[first - 1].lower in small.CONJUNCTIONS
    return earlier.before[0].lower() if singular and joined else ""


def _reading(
    words: Sequence[Word],
    head: int,
    noun: PersonNoun,
    slots: frozenset[Slot],
    earlier: Mention | None,
) -> Mention:
    plural = next(iter(slots)).plural
    last, slot = max((_adjectives_end(words, head, slot, earlier), slot) for slot in slots)
    # An article such as `l'` leaves the gender to the adjectives; a plural's may cover both.
    is_open = len(slots) > 1 and (last == head or plural)
    if noun.sense is Sense.NEUTRAL or is_open:
        form = Form.NEUTRAL
    else:
        form = Form.FEMININE if slot.feminine else Form.MASCULINE
    return Mention(
        noun=noun,
        form=form,
        plural=plural,
        scope=Scope.GENERIC if plural else Scope.DEFINITE,
        first=head,
        head=head,
        last=last,
        after=tuple(word.text for word in words[head + 1 : last + 1]),
        capitalised=words[head].capitalised and at(words, head - 1).text[:1].isalpha(),
        doubtful=_is_doubtful(words, head, noun, form),
    )


def _adjectives_end(words: Sequence[Word], head: int, slot: Slot, earlier: Mention | None) -> int:
    echoed = [word.lower()[:-2] for word in earlier.after] if earlier else []
    last = head
    for index in range(head + 1, min(len(words), head + 4)):
        word = words[index]
        echoes = len(word.text) > 3 and word.lower[:-2].rstrip("ch") in (
            stem.rstrip("ch") for stem in echoed
        )
        if word.capitalised and not words[head].capitalised:
            break
        if small.agrees(word.lower, slot) or (echoes and slot.feminine):
            last = index
        elif not (word.lower.endswith(_ONE_GENDER_ADJECTIVE) or word.lower in ("non", "già")):
            break
    return last


def _is_doubtful(words: Sequence[Word], head: int, noun: PersonNoun, form: Form) -> bool:
    if noun.sense.is_doubtful:
        return True
    if form is Form.FEMININE and noun.singular.endswith(("ico", "ito")):
        return True  # la tecnica, le politiche, la ferita
    following = at(words, head + 1).lower
    if noun.singular in _ALSO_BEFORE_NOUNS:
        return following.isalpha() and following not in small.FUNCTION_WORDS
    previous = at(words, head - 1).lower
    is_participle = not previous.isalpha() and following in ("come", "quale", "quali", "da")
    is_participle |= previous in small.CONJUNCTIONS and following in ("a", "ad", "da")
    is_participle |= form is Form.FEMININE and previous not in MODIFIERS
    return noun.sense is Sense.ADJECTIVE and (is_participle or previous.startswith("quell"))
