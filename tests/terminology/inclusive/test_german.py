"""Writing German: each case gives a source, an engine's draft and the result."""

import pytest

from terminology.spans import Link

PAIRS = [
    (
        "Firma un direttore tecnico.",
        "Ein Technischer Direktor unterschreibt.",
        "Eine Technische Direktorin oder ein Technischer Direktor unterschreibt.",
    ),
    (
        "Votano tutti i creditori.",
        "Die sämtlichen Gläubiger wählen.",
        "Die sämtlichen Gläubigerinnen und Gläubiger wählen.",
    ),
    (
        "Qui i conducenti attendono.",
        "Hier muss der Fahrer warten.",
        "Hier muss die Fahrerin oder der Fahrer warten.",
    ),
    (
        "È chiesto dai suoi successori.",
        "Es wird von dessen Nachfolger verlangt.",
        "Es wird von dessen Nachfolgerinnen und Nachfolgern verlangt.",
    ),
    (
        "Votano i medici competenti per l'esame.",
        "Die für die Prüfung zuständigen Ärzte wählen.",
        "Die für die Prüfung zuständigen Ärztinnen und Ärzte wählen.",
    ),
    (
        "Egli avvisa un testimone, se può.",
        "Er warnt einen Zeugen, wenn er kann.",
        "Er warnt eine Zeugin oder einen Zeugen, wenn er kann.",
    ),
    ("I cittadini votano.", "Die Bürger wählen.", "Die Bürgerinnen und Bürger wählen."),
    ("Spetta ai medici.", "Es steht den Ärzten zu.", "Es steht den Ärztinnen und Ärzten zu."),
    (
        "I diritti dei soci",
        "Die Rechte der Gesellschafter",
        "Die Rechte der Gesellschafterinnen und Gesellschafter",
    ),
    (
        "Decidono i funzionari.",
        "Es entscheiden die Beamten.",
        "Es entscheiden die Beamtinnen und Beamten.",
    ),
    (
        "Su richiesta di un testimone",
        "Auf Antrag eines Zeugen",
        "Auf Antrag einer Zeugin oder eines Zeugen",
    ),
    (
        "Nomina un nuovo direttore.",
        "Sie ernennt einen neuen Direktor.",
        "Sie ernennt eine neue Direktorin oder einen neuen Direktor.",
    ),
    (
        "Dopo l'esame di ogni testimone",
        "Nach der Vernehmung eines jeden Zeugen",
        "Nach der Vernehmung einer jeden Zeugin oder eines jeden Zeugen",
    ),
    (
        "Firma il/la presidente.",
        "Der Vorsitzende unterschreibt.",
        "Die oder der Vorsitzende unterschreibt.",
    ),
    (
        "È firmato dal/la sindaco/a.",
        "Es wird vom Bürgermeister unterzeichnet.",
        "Es wird von der Bürgermeisterin oder vom Bürgermeister unterzeichnet.",
    ),
    (
        "Ogni candidato che ritira la sua domanda paga.",
        "Jeder Bewerber, der seinen Antrag zurückzieht, zahlt.",
        "Jede Bewerberin oder jeder Bewerber, "
        "die oder der ihren oder seinen Antrag zurückzieht, zahlt.",
    ),
    (
        "Un erede non è tenuto a seguire la richiesta.",
        "Ein Erbe ist nicht verpflichtet, dem Verlangen zu folgen.",
        "Eine Erbin oder ein Erbe ist nicht verpflichtet, dem Verlangen zu folgen.",
    ),
    (
        "Si sente un rappresentante del sindacato cui aderisce.",
        "Man hört einen Vertreter der Gewerkschaft, der er angehört.",
        "Man hört eine Vertreterin oder einen Vertreter der Gewerkschaft, "
        "der sie oder er angehört.",
    ),
    (
        "Votano i direttori.",
        "Die Sprengelleiter wählen.",
        "Die Sprengelleiterinnen und Sprengelleiter wählen.",
    ),
    (
        "Votano i costruttori e le costruttrici.",
        "Die Orgelbauer wählen.",
        "Die Orgelbauerinnen und Orgelbauer wählen.",
    ),
    ("Votano i contadini.", "Die Bergbauern wählen.", "Die Bergbäuerinnen und Bergbauern wählen."),
    ("Votano i cittadini UE.", "Die EU-Bürger wählen.", "Die EU-Bürgerinnen und EU-Bürger wählen."),
    ("DIRITTI DEI CITTADINI", "RECHTE DER BÜRGER", "RECHTE DER BÜRGERINNEN UND BÜRGER"),
    (
        "Insegnano e aiutano gli utenti.",
        "Sie schulen und unterstützen Benutzer.",
        "Sie schulen und unterstützen Benutzerinnen und Benutzer.",
    ),
    (
        "Votano gli studenti Erasmus.",
        "Die Studenten wählen.",
        "Die Studentinnen und Studenten wählen.",
    ),
    ("Ella/Egli decide.", "Er entscheidet.", "Sie oder er entscheidet."),
    ("L'autista guida.", "Der Fahrer fährt.", "Die Fahrerin oder der Fahrer fährt."),
    (
        "Il personale vota.",
        "Die Mitarbeiter wählen.",
        "Die Mitarbeiterinnen und Mitarbeiter wählen.",
    ),
]

REPAIRS = [
    ("I volontari aiutano.", "Die Freiwilliger helfen.", "Die Freiwilligen helfen."),
    (
        "Spetta ai contadini.",
        "Es steht den Landwirte zu.",
        "Es steht den Landwirtinnen und Landwirten zu.",
    ),
    (
        "I dati di un paziente",
        "Die Daten eines Patients",
        "Die Daten einer Patientin oder eines Patienten",
    ),
    (
        "Un patto con un socio in cui si fissa",
        "Ein Vertrag mit einem Partner, in dem dies steht",
        "Ein Vertrag mit einer Partnerin oder einem Partner, in dem dies steht",
    ),
    ("Gentile Sig.ra Rossi,", "Sehr geehrter Herr Rossi,", "Sehr geehrte Frau Rossi,"),
    ("Parla il sig. Rossi.", "Es spricht Frau Rossi.", "Es spricht Herr Rossi."),
    ("Gentili signore e signori,", "Sehr geehrte Herren,", "Sehr geehrte Damen und Herren,"),
    ("Chiunque lavora paga.", "Jeder, der arbeitet, zahlt.", "Jede Person, die arbeitet, zahlt."),
    (
        "Lavoratori uomini e donne votano.",
        "Arbeitnehmer wählen.",
        "Arbeitnehmerinnen und Arbeitnehmer wählen.",
    ),
    (
        "Votano le alunne e gli alunni.",
        "Die Schüler und Schüler wählen.",
        "Die Schülerinnen und Schüler wählen.",
    ),
    (
        "Votano le alunne e gli alunni.",
        "Die Schüler*innen wählen.",
        "Die Schülerinnen und Schüler wählen.",
    ),
    (
        "Votano le alunne e gli alunni.",
        "Die Schülerinnen wählen.",
        "Die Schülerinnen und Schüler wählen.",
    ),
    (
        "Il lavoratore e la lavoratrice hanno diritti.",
        "Der Arbeitnehmer und der Arbeitnehmer haben Rechte.",
        "Die Arbeitnehmerin und der Arbeitnehmer haben Rechte.",
    ),
    (
        "La sindaca apre la sua seduta.",
        "Der Bürgermeister eröffnet seine Sitzung.",
        "Die Bürgermeisterin eröffnet ihre Sitzung.",
    ),
    (
        "Parla il ministro Anna Rossi.",
        "Es spricht der Minister Anna Rossi.",
        "Es spricht die Ministerin Anna Rossi.",
    ),
    (
        "Parla il sindaco Mario Rossi.",
        "Es spricht die Bürgermeisterin Mario Rossi.",
        "Es spricht der Bürgermeister Mario Rossi.",
    ),
    (
        "Il richiedente firma la sua domanda.",
        "Die Antragstellerin oder der Antragsteller unterschreibt ihren oder seinen Antrag.",
        "Der Antragsteller unterschreibt seinen Antrag.",
    ),
    (
        "Il debitore che firma paga i suoi debiti.",
        "Die Schuldnerin, die unterschreibt, zahlt ihre Schulden, wenn sie kann.",
        "Der Schuldner, der unterschreibt, zahlt seine Schulden, wenn er kann.",
    ),
    (
        "L'infermiera/e svolge i suoi compiti.",
        "Die Pflegerin erfüllt ihre Aufgaben.",
        "Die Pflegerin oder der Pfleger erfüllt ihre oder seine Aufgaben.",
    ),
    (
        "Ogni tirocinante firma.",
        "Jede Praktikant unterschreibt.",
        "Jede Praktikantin oder jeder Praktikant unterschreibt.",
    ),
    (
        "Un tecnico controlla.",
        "Eine Techniker prüft.",
        "Eine Technikerin oder ein Techniker prüft.",
    ),
    ("Gli studenti votano.", "Die Student wählen.", "Die Studentinnen und Studenten wählen."),
    ("Il fornitore consegna.", "Die Lieferantin liefert.", "Der Lieferant liefert."),
]

LEFT_ALONE = [
    ("Serve la dichiarazione di scomparsa.", "Der Träger braucht die Verschollenerklärung."),
    ("Sottrazione di minorenne", "Entziehen von Minderjährigen"),
    ("Il titolo è «pittore» o «pittrice».", "Der Titel ist «Malerin» oder «Maler»."),
    ("L'eredità è divisa.", "Das Erbe wird geteilt."),
    ("Sono un medico.", "Ich bin Arzt."),
    ("Mario Rossi è uno dei soci.", "Mario Rossi ist einer der Gesellschafter."),
    ("I committenti decidono.", "Die Auftraggeber entscheiden."),
    ("Parla il sindaco Mario Rossi.", "Es spricht der Bürgermeister Mario Rossi."),
    ("Votano i consiglieri Huber e Mair.", "Die Gemeinderäte Huber und Mair stimmen ab."),
    ("Le lavoratrici madri sono tutelate.", "Die Arbeitnehmerinnen sind geschützt."),
    ("I padri hanno diritto al congedo.", "Die Väter haben Anspruch auf Urlaub."),
    ("Il marito e la moglie decidono.", "Der Ehemann und die Ehefrau entscheiden."),
    ("I coniugi decidono.", "Die Ehegatten entscheiden."),
    ("La scala è fissata.", "Die Leiter ist befestigt."),
    ("I conduttori sono isolati.", "Die Leiter sind isoliert."),
    ("I contatori e i computer sono nuovi.", "Die Zähler und die Computer sind neu."),
    ("Gli enti gestori rispondono.", "Die Träger haften."),
    ("I fornitori consegnano.", "Die Lieferanten liefern."),
    ("Decide il Consiglio provinciale.", "Der Südtiroler Landtag entscheidet."),
    ("Vale il diritto svizzero.", "Es gilt Schweizer Recht."),
    ("Ha sede in Svizzera.", "Sie hat ihren Sitz in der Schweiz."),
    ("Vale la legge «Tutela degli inquilini».", "Es gilt das Gesetz „Schutz der Mieter“."),
    ("Vale la legge sugli stranieri.", "Es gilt das Gesetz über die Ausländer."),
    ("È in via degli Artigiani.", "Es liegt in der Straße der Handwerker."),
    ("Vale il decreto del Presidente della Provincia.", "Es gilt das Dekret des Landeshauptmanns."),
    ("La sala insegnanti è chiusa.", "Das Lehrerzimmer ist geschlossen."),
    ("La società agisce quale datore di lavoro.", "Die Gesellschaft handelt als Arbeitgeberin."),
    ("Votano le alunne e gli alunni.", "Die Schülerinnen und Schüler wählen."),
    ("Votano gli studenti.", "Die Studierenden wählen."),
    ("Serve il consenso dell'assicurato.", "Es braucht die Zustimmung der Versicherten."),
]

NEUTRAL = [
    ("Spetta agli insegnanti.", "Es steht den Lehrern zu.", "Es steht den Lehrpersonen zu."),
    (
        "Assume studenti.",
        "Sie stellt mit Mehrheit Studenten ein.",
        "Sie stellt mit Mehrheit Studierende ein.",
    ),
    (
        "Ogni richiedente che firma paga.",
        "Jeder Antragsteller, der unterschreibt, zahlt.",
        "Jede antragstellende Person, die unterschreibt, zahlt.",
    ),
    ("Votano i notai.", "Die Notare wählen.", "Die Notarinnen und Notare wählen."),
]


@pytest.mark.parametrize(("text", "draft", "expected"), [*PAIRS, *REPAIRS])
def test_a_draft_is_put_right(rewrite, check, text, draft, expected):
    assert rewrite(text, draft) == expected
    assert rewrite(text, expected) == expected
    assert "error" not in {severity for _, severity, _ in check(text, expected)}


@pytest.mark.parametrize(("text", "draft"), LEFT_ALONE)
def test_names_things_and_formulas_stay(rewrite, check, text, draft):
    assert rewrite(text, draft) == draft
    assert check(text, draft) == []


@pytest.mark.parametrize(("text", "draft", "expected"), NEUTRAL)
def test_neutral_nouns_come_first_if_asked(rewrite, check, text, draft, expected):
    assert rewrite(text, draft, style="neutral") == expected
    assert check(text, expected, style="neutral") == []


def test_the_source_style_is_as_inclusive_as_the_source(rewrite):
    masculine, pair = "Die Bürger wählen.", "Die Bürgerinnen und Bürger wählen."
    for draft in (masculine, pair):
        assert rewrite("I cittadini votano.", draft, style="source") == masculine
        assert rewrite("Le cittadine e i cittadini votano.", draft, style="source") == pair


def test_a_word_in_no_list_is_paired_if_it_renders_a_person(rewrite, check):
    text, draft = "Votano i sarti.", "Die Posamentierer wählen."
    assert check(text, draft) == [("gender_exclusive", "warning", "Posamentierer")]
    assert rewrite(text, draft) == draft
    paired = rewrite(text, draft, links=[Link(9, 14, 4, 17)])
    assert paired == "Die Posamentiererinnen und Posamentierer wählen."


def test_a_name_is_never_taken_for_an_unlisted_noun(rewrite):
    draft = "Die Gruber unterschreibt."
    assert rewrite("La presidente Gruber firma.", draft, links=[Link(3, 13, 4, 10)]) == draft


def test_a_draft_whose_pronouns_cannot_follow_is_flagged_instead(rewrite, check):
    text, draft = (
        "Il debitore verifica e paga la tassa.",
        "Die Schuldnerin prüft die Taxe und zahlt sie.",
    )
    assert rewrite(text, draft) == draft
    assert check(text, draft) == [("gender_changed", "error", "Die Schuldnerin")]


@pytest.mark.parametrize(
    ("text", "draft", "expected"),
    [
        ("Mio zio è un contadino.", "Mein Onkel ist ein Bauer.", "Mein Onkel ist ein Bauer."),
        (
            "Ogni cuoco prende le proprie cose.",
            "Jeder Koch nimmt ihre Sachen.",
            "Jede Köchin oder jeder Koch nimmt ihre oder seine Sachen.",
        ),
        ("Il dottor Hofer è un medico.", "Hofer ist ein Arzt.", "Hofer ist ein Arzt."),
        ("Ogni utente paga.", "Jedes Nutzer zahlt.", "Jede Nutzerin oder jeder Nutzer zahlt."),
        (
            "Il Comune cerca un/a cuoco/a.",
            "Die Gemeinde sucht eine Köchin.",
            "Die Gemeinde sucht eine Köchin oder einen Koch.",
        ),
    ],
)
def test_a_phrase_is_read_by_its_place_in_the_sentence(rewrite, text, draft, expected):
    assert rewrite(text, draft) == expected
