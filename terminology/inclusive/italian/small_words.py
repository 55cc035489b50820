"""The closed word classes and endings that stand in for a tagger."""

import re

from terminology.inclusive.italian.modifiers import MODIFIERS, Role, Slot
from terminology.inclusive.lists import Form
from terminology.inclusive.particulars import Cues
from terminology.inclusive.words import word_set

PREPOSITIONS = word_set("""di d' a ad da in con su per tra fra come quale quali senza presso verso
    contro tramite mediante attraverso circa oltre più almeno""")
CONJUNCTIONS = word_set("e ed o od oppure ovvero nonché né /")
SINGULAR_COPULAS = word_set("""è era sia sarà fu fosse sarebbe viene venga verrà risulta risulti
    resta rimane diventa sei""")
PLURAL_COPULAS = word_set("""sono erano siano saranno furono fossero vengono vengano verranno
    risultano risultino restano rimangono siamo siete""")
COPULAS = SINGULAR_COPULAS | PLURAL_COPULAS | {"essere", "venire"}
SUBORDINATORS = word_set("se che quando qualora ove perché mentre ma purché affinché cui chi")
NUMERALS = word_set("due tre quattro cinque sei sette otto nove dieci undici dodici venti cento")
_OTHERS = word_set("""ha hanno abbia può possono deve devono non si ne ci anche solo soltanto già
    subito sotto dopo entro secondo salvo tutto diritto atto contratto accesso mandato avviso
    incarico carico possesso stato spesso almeno quanto ciò esso lui egli""")
FUNCTION_WORDS = frozenset(
    {*PREPOSITIONS, *CONJUNCTIONS, *COPULAS, *SUBORDINATORS, *NUMERALS, *_OTHERS}
    | {word for word, modifier in MODIFIERS.items() if modifier.role is not Role.ADJECTIVE}
)
_ADVERBS = word_set("non già anche sempre più altresì inoltre comunque poi")
PRONOUNS = {"lui": "lei", "egli": "ella", "colui": "colei"}

_STEMS = (
    r"\w{2,}(?:[aiu]t|i[cv]|ich|ari|ori|os|ss|tt|es|st|ian|ern|ier|om|unt|lt|rs|us|rt|[aop]ne|pe"
    r"|esch?|esim|[ds]in|lid|ber)"
)
_MASCULINE_PLURAL = _STEMS.replace("ri|", "r|")
# A feminine singular ends as verbs do (`comunica`, `invita`), so fewer endings are trusted.
_FEMININE = (
    r"\w*(?:\w[^t]ata|\w[^s]tata|\waria|[st]iva|stica|litica|cnica|ivica|bblica|osa|iana|erna|iera|onoma|[ao]nea"
    r"|letta|ritta|posta|essa|giunta|trice)|unica"
)
_AGREEING = {
    Slot(False, False): re.compile(_STEMS + r"o|\w{4,}tore"),
    Slot(False, True): re.compile(_MASCULINE_PLURAL + "i"),
    Slot(True, False): re.compile(_FEMININE),
    Slot(True, True): re.compile(_STEMS + r"e|\w{4,}trici"),
}
# After `è` no verb can follow, so every feminine ending can be trusted.
_FEMININE_PREDICATE = re.compile(_STEMS + "a")

CUES = Cues(
    conjunctions=CONJUNCTIONS,
    additive=word_set("e ed nonché"),
    prepositions=PREPOSITIONS,
    fused_prepositions=frozenset(),
    titles=dict.fromkeys(word_set("signora signorina dottoressa"), Form.FEMININE)
    | dict.fromkeys(word_set("signor dottor professor ingegner ragionier"), Form.MASCULINE)
    | dict.fromkeys(word_set("dott dr avv prof ing arch geom rag on")),
    salutations=word_set("gentile egregio egregia caro cara gentilissimo gentilissima spettabile"),
    copulas=SINGULAR_COPULAS | {"stato", "stata", "come", "quale", "qualità"},
    attribute_openers=word_set("di d' del della dell' dei delle degli al alla all' per"),
    one_of=word_set("uno una"),
    one_person_is=re.compile(
        r"^(?:(?:io |tu )?(?:non )?(?:sono|sei|ero)"
        r"|(?:lui|egli|lei) (?:non )?(?:è|era))(?: stat.)?$"
    ),
    my=word_set("mio mia"),
    one_sex=re.compile(
        r"^\w+ (?:\w+ )?(?:padr[ei]|uomini|maschi|di sesso|in congedo di paternità)"
        r"(?! [eo] (?:donne|madr[ei]|femmine))"
    ),
    proper_name=re.compile(
        r"(?:(?<=[a-z'’] )[A-Z][a-z]+|[Vv]ia|[Vv]iale|[Vv]icolo|[Pp]iazza"
        r"|Associazione|Unione|Ordine|Federazione|Conferenza|Collegio|Consiglio)"
        r"(?: [a-z]+(?:al|ian)[ea])?(?: de(?:i|gli|lle))? [A-Z][a-z]+i\b"
        r"|(?:[Ll]egge|[Oo]rdinanza|[Cc]onvenzione|[Dd]irettiva)(?: \w+ale)?"
        r"(?: del \d+ \w+ \d+)? su(?:i|gli) \w+"
    ),
)


def agrees(word: str, slot: Slot) -> bool:
    """Whether a word in lower case ends like an adjective or a participle in that slot."""
    return word not in FUNCTION_WORDS and bool(_AGREEING[slot].fullmatch(word))


def is_predicate(word: str, slot: Slot) -> bool:
    if word in ("stato", "stata", "stati", "state"):
        return word == regendered(word, slot)
    return agrees(word, slot) or (
        slot == Slot(True, False) and bool(_FEMININE_PREDICATE.fullmatch(word))
    )


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or word.endswith("mente")


def is_numeral(word: str) -> bool:
    return word in NUMERALS or (word.isdigit() and word != "1")


def regendered(adjective: str, slot: Slot) -> str:
    """An adjective in `-o` or `-a`, or its plural, in the gender of `slot`."""
    if agent := re.fullmatch(r"(\w{4,}t)(?:or|ric)([ei])", adjective):
        return agent[1] + ("ric" if slot.feminine else "or") + agent[2]
    if is_adverb(adjective):
        return adjective
    if not slot.plural:
        return adjective[:-1] + "oa"[slot.feminine] if adjective[-1] in "oa" else adjective
    if adjective.endswith("e") == slot.feminine or adjective.endswith(("ali", "anti", "enti")):
        return adjective
    if slot.feminine:
        return re.sub(r"(?<=[cg])h?i$", "hi", re.sub(r"(?<=[ao]r)i$", "ii", adjective))[:-1] + "e"
    return re.sub(r"(?:i|(?<=ic)h)?e$", "i", adjective)
