"""Writing Italian: each case gives a source, an engine's draft and the result."""

import pytest

PAIRS = [
    ("Seine Erben haften.", "Rispondono i suoi eredi.", "Rispondono le sue eredi e i suoi eredi."),
    ("Beide Zeugen kommen.", "Vengono entrambi i periti.", "Vengono entrambi/e i/le periti/e."),
    ("Die Bürger wählen.", "I cittadini votano.", "Le cittadine e i cittadini votano."),
    (
        "Es gilt allen Schülern.",
        "Vale per tutti gli alunni.",
        "Vale per tutte le alunne e tutti gli alunni.",
    ),
    (
        "Es steht den Arbeitnehmern zu.",
        "Spetta ai lavoratori autonomi.",
        "Spetta alle lavoratrici e ai lavoratori autonomi.",
    ),
    ("Sie sucht Erzieher.", "Cerca educatori.", "Cerca educatrici ed educatori."),
    ("Ein Anwalt unterschreibt.", "Firma un avvocato.", "Firma un'avvocata o un avvocato."),
    ("Jeder Bürger wählt.", "Ogni cittadino vota.", "Ogni cittadina o cittadino vota."),
    ("Jeder Experte wählt.", "Ciascun esperto vota.", "Ciascuna esperta o ciascun esperto vota."),
    ("Ein Zeuge unterschreibt.", "Firma un testimone.", "Firma una o un testimone."),
    (
        "Einer der Gläubiger klagt.",
        "Agisce uno dei creditori.",
        "Agisce una delle creditrici o uno dei creditori.",
    ),
    (
        "Die zwei Kandidaten warten.",
        "I due candidati attendono.",
        "I/le due candidati/e attendono.",
    ),
    (
        "Die Bewerberin oder der Bewerber wird zugelassen.",
        "Il candidato è ammesso.",
        "La candidata o il candidato è ammesso/a.",
    ),
    (
        "Der Akt, der einen Kurator ernennt, wird veröffentlicht.",
        "L'atto che nomina un curatore è pubblicato.",
        "L'atto che nomina una curatrice o un curatore è pubblicato.",
    ),
    ("Eine Lehrperson hilft.", "Aiuta un insegnante.", "Aiuta una o un insegnante."),
    ("Die Studierenden wählen.", "Gli studenti votano.", "Le studentesse e gli studenti votano."),
    ("Die Lehrer*innen wählen.", "I docenti votano.", "Le/i docenti votano."),
    (
        "Die Rechte der Schüler",
        "I diritti dell’Ente e degli alunni",
        "I diritti dell’Ente e delle alunne e degli alunni",
    ),
]

REPAIRS = [
    ("Ein Notar unterschreibt.", "Una notaio firma.", "Una notaia o un notaio firma."),
    ("Sehr geehrter Herr Huber,", "Gentile signora Huber,", "Gentile signor Huber,"),
    ("Sehr geehrte Damen und Herren,", "Gentili signori,", "Gentili signore e signori,"),
    ("Jeder Schüler wählt.", "Ogni alunni vota.", "Ogni alunna o alunno vota."),
    ("Die Väter wählen.", "I padre votano.", "I padri votano."),
    ("Die Bürgermeisterin spricht.", "La sindaco parla.", "La sindaca parla."),
    ("Die Schüler wählen.", "Gli alunno votano.", "Le alunne e gli alunni votano."),
    (
        "Sie fördert Unternehmer.",
        "Promuove imprenditori.",
        "Promuove imprenditrici e imprenditori.",
    ),
    (
        "Die Ärztinnen und Ärzte tagen.",
        "I medici e i medici si riuniscono.",
        "Le mediche e i medici si riuniscono.",
    ),
    (
        "Die Bürgermeisterin wird gewählt.",
        "Il sindaco è stato eletto.",
        "La sindaca è stata eletta.",
    ),
    ("Der Bürgermeister wird gewählt.", "La sindaca è stata eletta.", "Il sindaco è stato eletto."),
    (
        "Die Verwaltungsdirektorin leitet.",
        "Dirige il direttore amministrativo.",
        "Dirige la direttrice amministrativa.",
    ),
    (
        "Die Gesellschafterin haftet.",
        "Risponde il socio fondatore.",
        "Risponde la socia fondatrice.",
    ),
]

LEFT_ALONE = [
    ("Landesrat Hans Huber spricht.", "Parla l'assessore Hans Huber."),
    ("Die Anwälte Schwarz und Taler klagen.", "Agiscono gli avvocati nero e Taler."),
    ("Er, Anwalt Senn, klagt.", "Agiscono gli avvocati sentano."),
    ("Professor Egger ist ein Experte.", "Egger è un esperto."),
    ("Die Schülerzahl steigt.", "Cresce il numero degli alunni."),
    ("Die Stoffe sind gefährlich.", "Gli agenti chimici sono pericolosi."),
    ("Die Taten wurden begangen.", "I fatti sono stati commessi."),
    ("Sie wurden eingetragen.", "Sono stati iscritti nel registro."),
    ("Der Antrag ist schriftlich zu stellen.", "La domanda va presentata per iscritto."),
    ("Der Raucherraum ist zu.", "La sala fumatori è chiusa."),
    ("Es braucht eine geeignete Anlage.", "Serve un idoneo impiego."),
    ("Die Trägerkörperschaften haften.", "Gli enti gestori rispondono."),
    ("Der Arbeitnehmerschutz gilt.", "Vale la protezione dei lavoratori."),
    ("Die Anbieterin haftet.", "Il fornitore risponde."),
    ("Das Gericht entscheidet.", "Il giudice decide."),
    (
        "Es gilt die Sorgfalt eines guten Familienvaters.",
        "Vale la diligenza del buon padre di famiglia.",
    ),
    ("Die Mitglieder wählen.", "I membri votano."),
    ("Die Schülerinnen und Schüler wählen.", "Votano alunni/e."),
    ("Mutter und Vater haften.", "Il padre e la madre rispondono."),
]


@pytest.mark.parametrize(("text", "draft", "expected"), [*PAIRS, *REPAIRS])
def test_a_draft_is_put_right(rewrite, check, text, draft, expected):
    assert rewrite(text, draft, "de", "it") == expected
    assert rewrite(text, expected, "de", "it") == expected
    assert "error" not in {severity for _, severity, _ in check(text, expected, "de", "it")}


@pytest.mark.parametrize(("text", "draft"), LEFT_ALONE)
def test_names_things_and_formulas_stay(rewrite, check, text, draft):
    assert rewrite(text, draft, "de", "it") == draft
    assert check(text, draft, "de", "it") == []


def test_two_groups_are_not_merged_into_one_pair(rewrite, check):
    text, draft = "Die Richter und Ersatzrichter tagen.", "Siedono i giudici e i giudici supplenti."
    assert rewrite(text, draft, "de", "it") == draft
    assert [severity for _, severity, _ in check(text, draft, "de", "it")] == ["warning"]


def test_a_neutral_noun_brings_its_agreement(rewrite):
    text, draft = "Die Betroffenen werden informiert.", "Gli interessati sono informati."
    expected = "Le persone interessate sono informate."
    assert rewrite(text, draft, "de", "it", style="neutral") == expected


def test_a_noun_of_both_genders_is_said_once(rewrite):
    text, draft = "Es gilt den Lehrer*innen.", "Vale per gli insegnanti."
    assert rewrite(text, draft, "de", "it") == "Vale per le/gli insegnanti."
    assert rewrite(text, draft, "de", "it", system="CH") == "Vale per le e gli insegnanti."


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("Die Nachkommen erben.", "I discendenti ereditano."),
        ("Die Kinder erben.", "I figli ereditano."),
        ("Die Versicherten zahlen.", "Gli assicurati pagano."),
    ],
)
def test_the_source_style_makes_no_pair_of_a_noun_that_is_neutral_by_chance(
    rewrite, check, text, draft
):
    assert rewrite(text, draft, "de", "it", style="source") == draft
    assert check(text, draft, "de", "it", style="source") == []


def test_the_source_style_keeps_a_wording_that_is_neutral_by_choice(rewrite):
    paired = rewrite("Die Studierenden wählen.", "Gli studenti votano.", "de", "it", style="source")
    assert paired == "Le studentesse e gli studenti votano."
