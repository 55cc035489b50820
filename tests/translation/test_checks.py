"""The checks, through the pipeline that both endpoints use."""

import unicodedata

import pytest

from translation.request import Options, Passage, RequestTerm


@pytest.fixture
def check(translator):
    def run(source, target, into="de", terms=(), **options):
        options = Options(
            source="it" if into == "de" else "de",
            target=into,
            gender="source",
            terms=tuple(RequestTerm(*term) for term in terms),
            **options,
        )
        sources = None if source is None else [Passage(source)]
        [translation] = translator.check(sources, [target], options).translations
        return translation

    return run


def kinds(translation):
    return [violation.kind for violation in translation.violations]


def fixed(translation):
    [violation] = translation.violations
    span = violation.target
    return translation.text[: span.start] + violation.expected[0] + translation.text[span.end :]


@pytest.mark.parametrize(
    ("system", "term"),
    [("IT-BZ", "Kollektivvertrag"), ("DE", "Tarifvertrag"), ("CH", "Gesamtarbeitsvertrag")],
)
def test_each_system_accepts_its_own_term_alone(check, system, term):
    for used in ("Kollektivvertrag", "Tarifvertrag", "Gesamtarbeitsvertrag"):
        result = check("Vale il contratto collettivo.", f"Es gilt der {used}.", legal_system=system)
        assert kinds(result) == ([] if used == term else ["foreign_term"])


@pytest.mark.parametrize(
    ("source", "wrong", "right"),
    [
        (
            "ai sensi dei contratti collettivi",
            "laut den Tarifverträgen",
            "laut den Kollektivverträgen",
        ),
        (
            "la fine del contratto collettivo",
            "das Ende des Tarifvertrags",
            "das Ende des Kollektivvertrags",
        ),
        (
            "Vale il contratto collettivo.",
            "Es gilt der Kolektivvertrag.",
            "Es gilt der Kollektivvertrag.",
        ),
    ],
)
def test_suggestions_come_inflected(check, source, wrong, right):
    assert fixed(check(source, wrong)) == right


def test_the_article_changes_with_the_term(check):
    term = ("riunione", "Sitzung", ("Treffen",))
    assert fixed(check("nella riunione", "im Treffen", terms=[term])) == "in der Sitzung"
    term = ("Sitzung", "incontro", ("seduta",))
    assert fixed(check("in der Sitzung", "nella seduta", "it", [term])) == "nell'incontro"


@pytest.mark.parametrize(
    ("term", "source", "target"),
    [
        (
            ("concorso pubblico", "öffentlicher Wettbewerb"),
            "dei concorsi pubblici",
            "der öffentlichen Wettbewerbe",
        ),
        (
            ("fondo europeo", "Europäischer Sozialfonds"),
            "dal fondo europeo",
            "vom Europäischen Sozialfonds",
        ),
        (("atto d'ufficio", "Amtshandlung"), "gli ATTI D’UFFICIO", "die AMTSHANDLUNGEN"),
        (("attività", "Tätigkeit"), unicodedata.normalize("NFD", "l'attività"), "die Tätigkeit"),
        (("domanda", "Antrag"), "la presentazione della domanda", "die Antragstellung"),
        (("vigilanza", "Aufsicht"), "la vigilanza edilizia", "die Bauaufsicht"),
        (
            ("dipendente provinciale", "Landesbediensteter"),
            "i dipendenti provinciali e comunali",
            "die Landes- und Gemeindebediensteten",
        ),
        (
            ("bene mobile", "bewegliche Sache"),
            "di beni mobili o immobili",
            "von beweglichen oder unbeweglichen Sachen",
        ),
        (("S.P.P.", "Dienst"), "il SPP", "der Dienst"),
    ],
)
def test_a_term_is_known_in_any_form(check, term, source, target):
    result = check(source, target, terms=[term])
    assert kinds(result) == []
    assert term[0] in [use.concept for use in result.terms]


@pytest.mark.parametrize(
    ("term", "source", "target"),
    [
        (("domanda", "Antrag"), "Manca la domanda.", "Die Antragstellung fehlt."),
        (("provincia", "Land"), "Decide la provincia.", "Deutschland entscheidet."),
        (("fideiussore", "Bürge"), "Paga il fideiussore.", "Der Bürger zahlt."),
        (("socio", "Gesellschafter"), "Paga il socio.", "Die Gesellschaft zahlt."),
        (
            ("avviso", "Bekanntmachung"),
            "Un avviso segue l'avviso.",
            "Eine Bekanntmachung folgt dem Text.",
        ),
    ],
)
def test_a_look_alike_or_a_single_rendering_is_not_enough(check, term, source, target):
    assert set(kinds(check(source, target, terms=[term]))) & {"missing_term", "misspelt_term"}


@pytest.mark.parametrize(
    ("term", "source", "target", "into"),
    [
        (("stato", "Staat"), "Il piano è stato approvato.", "Der Plan wurde genehmigt.", "de"),
        (("causa", "Klage"), "Chiuso a causa della neve.", "Wegen Schnee geschlossen.", "de"),
        (("d'ufficio", "von Amts wegen"), "La sede dell'ufficio.", "Der Sitz des Amtes.", "de"),
        (("Bürge", "fideiussore"), "Der Bürger wählt.", "Il cittadino vota.", "it"),
        (("Land", "Provincia"), "Deutschland stimmt zu.", "La Germania acconsente.", "it"),
    ],
)
def test_no_false_friend_is_found_in_the_source(check, term, source, target, into):
    result = check(source, target, into, [term])
    assert kinds(result) == []
    assert term[0] not in [use.concept for use in result.terms]


def test_a_town_needs_a_cue_and_a_person_keeps_their_name(check):
    assert not check("Ora servono lavori.", "Jetzt sind Arbeiten nötig.").violations
    assert "missing_term" in kinds(check("Abita a Ora da anni.", "Wohnt seit Jahren in Ora."))
    assert not check("Frau Auer zahlt.", "La signora Auer paga.", "it").violations
    assert "omission" in kinds(check("Frau Auer zahlt.", "La signora Ora paga.", "it"))


def test_two_variants_in_one_text_get_a_warning(check):
    terms = [("domanda", "Gesuch"), ("domanda", "Antrag")]
    source = "La domanda arriva. La domanda manca."
    result = check(source, "Das Gesuch kommt an. Der Antrag fehlt.", terms=terms)
    assert (kinds(result), result.status) == (["inconsistent_term"], "review")


def test_without_a_source_a_foreign_term_is_still_noticed(check):
    assert kinds(check(None, "Es gilt der Tarifvertrag.")) == ["foreign_term"]


@pytest.mark.parametrize(
    ("source", "target", "agree"),
    [
        ("entro 5 giorni", "binnen fünf Tagen", True),
        ("entro due giorni", "binnen drei Tagen", False),
        ("entro 30 giorni", "binnen 30 Monaten", False),
        ("l'articolo 3-bis", "der Artikel 3/bis", True),
        ("l'articolo 3-bis", "der Artikel 3", False),
        ("ai sensi dell'articolo 12", "gemäß § 12", False),
        ("ai sensi del § 12 BGB", "gemäß § 12 BGB", True),
        ("ai sensi del paragrafo 12", "gemäß § 12", True),
        ("articolo 3, comma 2", "Artikel 2 Absatz 3", False),
        ("di cui alla lettera a del testo", "nach Buchstabe a des Textes", True),
        ("di cui alla lettera b)", "nach Buchstabe c)", False),
        ("euro 1.250,50", "1250,50 Euro", True),
        ("euro 1.250,50", "1.250,05 Euro", False),
        ("euro 1.250,50 in tutto", "1.250,50 insgesamt", False),
        ("il 5 % dei voti", "die 5 der Stimmen", False),
        ("il 5 per cento", "5 Prozent", True),
        ("il 3 marzo 2020", "am 03.03.2020", True),
        ("il 3 marzo 2020", "am 3. Mai 2020", False),
        ("da oltre vent'anni", "seit über zwanzig Jahren", True),
        ("ventiquattro mesi", "vierundzwanzig Monate", True),
    ],
)
def test_numbers_are_compared_by_value(check, source, target, agree):
    assert ("number_mismatch" not in kinds(check(source, target))) is agree


@pytest.mark.parametrize(
    ("source", "target", "agree"),
    [
        ("Il voto non è ammesso.", "Die Stimme ist zulässig.", False),
        ("Il voto è ammesso.", "Die Stimme ist nicht zulässig.", False),
        ("Il voto non è ammesso.", "Die Stimme ist unzulässig.", True),
        ("Non spetta nessun compenso.", "Es steht keine Vergütung zu.", True),
        ("Non si paga se non a marzo.", "Man zahlt nur im März.", True),
        ("Non paga chi non vota.", "Es zahlt, wer nicht wählt.", False),
    ],
)
def test_negation(check, source, target, agree):
    assert ("negation_mismatch" not in kinds(check(source, target))) is agree


LONG = "La commissione esamina tutte le carte e comunica poi il risultato per iscritto."


@pytest.mark.parametrize(
    ("source", "target", "kind"),
    [
        (LONG, "Die Kommission prüft.", "omission"),
        (LONG, "", "omission"),
        (LONG, LONG, "untranslated"),
        ("Nel caso della morte del padre.", "Im Fall des Todes des Todes des Vaters.", "omission"),
        ("Scriva a info@example.org.", "Schreiben Sie an info@example.com.", "omission"),
        ("Il termine è di 60 giorni.", "Die Frist beträgt 60 giorni.", "untranslated"),
        (f"Si apre. {LONG} Si chiude il 3.", "Es wird geöffnet. Es schließt am 3.", "omission"),
    ],
)
def test_cut_looping_and_copied_output(check, source, target, kind):
    assert kind in kinds(check(source, target))


def test_sentences_may_be_joined_or_split(check):
    source = "Il piano è approvato. Vale dal 3 marzo. Chi vuole può leggerlo in rete."
    target = "Der Plan wird genehmigt und gilt ab 3. März. Wer will, kann ihn im Netz lesen."
    assert kinds(check(source, target)) == []


@pytest.mark.parametrize(
    ("source", "target", "turned"),
    [
        ("in al massimo 24 rate", "in mindestens 24 Raten", "mindestens 24"),
        ("in più di 24 rate", "in höchstens 24 Raten", "höchstens 24"),
        ("per meno di tre anni", "für mehr als drei Jahre", "mehr als drei"),
        ("di almeno euro 500", "von bis zu 500 Euro", "bis zu 500"),
        ("in non più di 24 rate", "in höchstens 24 Raten", None),
        ("Non può essere superiore a 24 rate.", "Es dürfen nicht mehr als 24 Raten sein.", None),
        ("almeno 20 giorni prima", "spätestens 20 Tage vorher", None),
        ("almeno 3 e al massimo 5", "höchstens 5 und mindestens 3", None),
    ],
)
def test_a_limit_keeps_its_direction(check, source, target, turned):
    for result, side in (
        (check(source, target), "target"),
        (check(target, source, "it"), "source"),
    ):
        found = [one for one in result.violations if one.kind == "number_mismatch"]
        assert [getattr(one, side).text for one in found] == ([turned] if turned else [])
