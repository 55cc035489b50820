"""The closed word classes that stand in for a tagger."""

import re

from terminology.inclusive.german.endings import DETERMINERS, FUSED
from terminology.inclusive.lists import Form
from terminology.inclusive.particulars import Cues
from terminology.inclusive.words import Word, word_set

# A preposition that takes two cases is listed with the one it mostly has before people.
CASE_AFTER = (
    dict.fromkeys(word_set("für durch gegen ohne um an auf über pro je"), "A")
    | dict.fromkeys(
        word_set("""mit von zu bei aus nach seit gegenüber gemäß gemäss außer ausser samt nebst
        entgegen laut in unter zwischen vor neben hinter ab"""),
        "D",
    )
    | dict.fromkeys(
        word_set("""wegen trotz statt anstatt anstelle seitens zugunsten zulasten bezüglich
        hinsichtlich einschließlich einschliesslich mittels aufgrund innerhalb namens"""),
        "G",
    )
)
ALTERNATIVES = word_set("oder bzw. bzw beziehungsweise respektive resp. /")
CONJUNCTIONS = ALTERNATIVES | {"und", "sowie", "noch"}
COPULAS = word_set("ist war wird wurde bleibt sei bin bist als")
NEGATIONS = word_set("nicht kein keine keinen keiner keinem ohne nie")
_OTHERS = word_set("""
    haben hatte hatten habe hätte hätten werden werde wurden würde würden worden waren wäre wären
    seien sind hat können könne konnte konnten könnte könnten kann müssen müsse musste mussten
    müsste müssten muss dürfen dürfe durfte durften darf sollen solle sollte sollten soll wollen
    will gelten gilt lassen bleiben erhalten brauchen aber wie insbesondere gerne immer wieder
    bisher daher hier ferner heute sie er es wer wen wem weder entweder indem nachdem zudem
    außerdem ausserdem trotzdem dessen deren denen ihnen eher leider später früher weniger gerade
    sondern dass wenn ob weil falls sofern soweit da sich das dies was man wir ich ihn ihm bitte
    dagegen hingegen deswegen darunter darüber
""")
FUNCTION_WORDS = frozenset({*CASE_AFTER, *CONJUNCTIONS, *COPULAS, *DETERMINERS, *_OTHERS})

_IN_TITLE = re.compile(r"(?:[A-ZÄÖÜ]\w{2,}(?:isch|lich|tend|rend)|Erst|Zweit)e[nrm]?")

CUES = Cues(
    conjunctions=CONJUNCTIONS,
    additive=word_set("und sowie"),
    prepositions=frozenset(CASE_AFTER),
    fused_prepositions=FUSED,
    titles={"frau": Form.FEMININE, "herr": Form.MASCULINE, "herrn": Form.MASCULINE}
    | dict.fromkeys(word_set("dr prof mag ing dipl")),
    salutations=word_set("geehrte geehrter liebe lieber werte werter sehr"),
    copulas=COPULAS,
    attribute_openers=word_set("der des für von vom im am"),
    one_of=word_set("einer eine"),
    one_person_is=re.compile(
        r"\b(?:(?:ich|du|er) (?:bin|bist|ist|war|wurde)|(?:bin|bist|ist|war|dass) (?:ich|du|er))$"
    ),
    my=word_set("mein meine meinem meinen meiner meines"),
    one_sex=re.compile(r"\b(männlich|weiblich)e"),
    proper_name=re.compile(
        r"(?:esetz|erordnung|bereinkommen|ichtlinie)e?s?(?: vom \d+\. \w+ \d+)? über die \w+"
    ),
)


def is_adjective(word: Word, *, opens_sentence: bool = False) -> bool:
    """By its ending alone; a verb passes too, and is found out when it does not agree."""
    return (
        word.lower.endswith(("e", "en", "er", "em", "es"))
        and (opens_sentence or not word.capitalised)
        and word.lower not in FUNCTION_WORDS
        and not word.lower.endswith("weise")
    )


def is_adjective_in_title(word: Word) -> bool:
    """`der Technische Direktor`"""
    return bool(_IN_TITLE.fullmatch(word.text))


def is_noun(word: Word) -> bool:
    return word.capitalised and word.lower not in FUNCTION_WORDS
