"""The words outside an Italian phrase that agree with it."""

from collections.abc import Iterator, Sequence

from terminology.inclusive.italian import small_words as small
from terminology.inclusive.italian.modifiers import MODIFIERS, Role, Slot
from terminology.inclusive.lists import Form
from terminology.inclusive.mentions import Mention
from terminology.inclusive.words import Word, at

_FARTHEST_VERB = 10


def predicate(words: Sequence[Word], mention: Mention) -> Iterator[Word]:
    """`stato` and `ammesso` in `il candidato è stato ammesso`."""
    start = mention.last + 1
    relative = start + (at(words, start).text == ",")
    if at(words, relative).lower == "che":
        yield from _after_copula(words, relative + 1, mention)
    elif _may_be_subject(words, mention):
        yield from _after_copula(words, start, mention)


def relative(words: Sequence[Word], mention: Mention) -> int | None:
    """Where the article of a following `il quale` is."""
    index = mention.last + 1 + (at(words, mention.last + 1).text == ",")
    index += at(words, index).lower in small.PREPOSITIONS
    article = at(words, index)
    is_masculine = (
        article.lower in ("il", "del", "al", "dal", "nel", "sul") and not article.inclusive
    )
    return index if is_masculine and at(words, index + 1).lower == "quale" else None


def _may_be_subject(words: Sequence[Word], mention: Mention) -> bool:
    previous = at(words, mention.first - 1).lower
    opens_clause = not previous.isalpha() or previous in small.SUBORDINATORS | small.CONJUNCTIONS
    # After a verb it is an object: `l'atto che nomina un curatore è pubblicato`.
    follows_clause = any(w.lower in small.SUBORDINATORS for w in words[: mention.first])
    if not mention.determined or previous in small.PREPOSITIONS:
        return False
    if follows_clause and not opens_clause:
        return False
    article = MODIFIERS.get(mention.before[0].lower())
    return article is not None and article.role is not Role.PREPOSITIONAL


def _after_copula(words: Sequence[Word], start: int, mention: Mention) -> Iterator[Word]:
    slot = Slot(feminine=mention.form is Form.FEMININE, plural=mention.plural)
    for index in range(start, min(len(words), start + _FARTHEST_VERB)):
        word = words[index].lower
        if word in small.COPULAS:
            for following in words[index + 1 :]:
                if small.is_predicate(following.lower, slot):
                    yield from () if following.inclusive else (following,)
                elif following.lower != "essere" and not small.is_adverb(following.lower):
                    return
            return
        modifier = MODIFIERS.get(word)
        opens_phrase = modifier is not None and modifier.role in (Role.DEFINITE, Role.INDEFINITE)
        is_complement = at(words, index - 1).lower in small.PREPOSITIONS
        if word in small.SUBORDINATORS or word in ",;:" or (opens_phrase and not is_complement):
            return
