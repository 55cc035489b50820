"""What termbases call their fields and values, in English, German and Italian."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from terminology.concepts import Gender, PartOfSpeech, Status, Use

Meaning = TypeVar("Meaning")

SEPARATOR = "|"

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")


def tidy(text: str) -> str:
    """One line of composed text, without the invisible characters that pasting brings."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", _CONTROLS.sub(" ", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def values(cell: str) -> tuple[str, ...]:
    """The distinct values of a cell that may hold several."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, cell.split(SEPARATOR)))))


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """`Legal system`, `legal_system` and `legalSystem` are the same name."""
    return "".join(filter(str.isalnum, name.lower()))


def _spellings(names: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {
        key(name): meaning
        for meaning, others in names.items()
        for name in (str(meaning), *others.split())
    }


FIELDS = _spellings(
    {
        "concept": "id concept_id conceptIdentifier entry entry_id Konzept Eintrag concetto scheda",
        "language": "lang language_code Sprache lingua",
        "term": "terms Benennung Terminus Begriff termine",
        "legal_system": "legal_systems system geographicalUsage jurisdiction Sprachgebrauch "
        "Rechtsordnung Rechtssystem ordinamento ordinamento_giuridico uso_geografico",
        "domain": "domains subject subjectField Fachgebiet Fachgebiete Sachgebiet Rechtsgebiet "
        "Fachbereich Bereich dominio materia settore ambito",
        "status": "termStatus administrativeStatus usageStatus normativeAuthorization "
        "languagePlanningQualifier stato",
        "use": "x-use",
        "pos": "partOfSpeech Wortart categoria_grammaticale",
        "term_type": "Benennungstyp",
        "gender": "grammaticalGender Genus Geschlecht genere",
        "grammar": "grammaticalNumber Grammatik grammatica Numerus",
        "plural": "x-plural Mehrzahl plurale",
        "forms": "x-form Formen forme",
        "forbidden": "deprecated avoid verboten veraltet vietato",
        "note": "notes noteValue usageNote comment comments remark Anmerkung Anmerkungen Bemerkung "
        "Bemerkungen Hinweis Kommentar Notiz Kurzerläuterung nota commento",
        "context": "example Kontext Beispiel contesto esempio",
        "source": "Quelle fonte",
        "definition": "definizione",
    }
)

SOUTH_TYROLEAN_STATUSES = _spellings(
    {
        Status.STANDARDISED: "Südtirol_genormt in_Südtirol_genormt",
        Status.PREFERRED: "in_Südtirol_empfohlen Südtirol_empfohlen",
    }
).keys() - set(Status)

STATUSES = _spellings(
    {
        Status.STANDARDISED: "standardized standardizedTerm standardizedTerm-admn-sts legalTerm "
        "legalTerm-admn-sts regulatedTerm regulatedTerm-admn-sts genormt Südtirol_genormt "
        "in_Südtirol_genormt normato",
        Status.PREFERRED: "preferredTerm preferredTerm-admn-sts recommended recommendedTerm "
        "approved bevorzugt empfohlen in_Südtirol_empfohlen Südtirol_empfohlen Vorzugsbenennung "
        "preferito raccomandato",
        Status.ADMITTED: "admittedTerm admittedTerm-admn-sts allowed nonstandardizedTerm zulässig "
        "zugelassen erlaubt ammesso",
        Status.PROPOSED: "proposedTerm newTerm proposal draft Vorschlag Übersetzungsvorschlag "
        "vorgeschlagen proposto proposta proposta_di_traduzione",
        Status.DEPRECATED: "deprecatedTerm deprecatedTerm-admn-sts superseded supersededTerm "
        "supersededTerm-admn-sts obsolete notRecommended forbidden rejected veraltet abgelehnt "
        "verboten obsoleto sconsigliato vietato",
    }
)

USES = _spellings(dict.fromkeys(Use, ""))

# From the most telling to the least: an entry may be both a noun and an abbreviation.
PARTS_OF_SPEECH = _spellings(
    {
        PartOfSpeech.PLACE: "placeName Ortsname toponimo",
        PartOfSpeech.ABBREVIATION: "acronym initialism Abkürzung Akronym Initialwort abbreviazione "
        "acronimo sigla",
        PartOfSpeech.PHRASE: "setPhrase phraseologicalUnit adverb other Wendung locuzione avverbio",
        PartOfSpeech.NAME: "properNoun Eigenname nome_proprio",
        PartOfSpeech.ADJECTIVE: "adj Adjektiv aggettivo agg",
        PartOfSpeech.VERB: "v verbo",
        PartOfSpeech.NOUN: "n s nom nome Nomen Substantiv sostantivo",
    }
)

GENDERS = _spellings(
    {
        Gender.MASCULINE: "masculine masc maskulin Maskulinum männlich der maschile",
        Gender.FEMININE: "feminine fem feminin Femininum weiblich die femminile",
        Gender.NEUTER: "neuter nt Neutrum sächlich das neutro",
    }
)

PLURAL_ONLY = frozenset({"pl", "plural", "plurale"})

LEGAL_SYSTEMS = _spellings(
    {
        "IT-BZ": "Südtirol Suedtirol South_Tyrol Alto_Adige",
        "IT": "Italy Italien Italia",
        "AT": "Austria Österreich",
        "DE": "Germany Deutschland Germania",
        "CH": "Switzerland Schweiz Svizzera",
        "EU": "UE European_Union Europäische_Union Unione_europea",
    }
)


def legal_system_name(written: str) -> str:
    return LEGAL_SYSTEMS.get(key(written), tidy(written))


def domain_name(written: str) -> str:
    return tidy(written.lower())
