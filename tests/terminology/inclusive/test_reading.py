"""Every inclusive spelling reaches the engine as a plain masculine."""

import pytest

from terminology.edits import EditedText


def plain(policy, text, language):
    return EditedText(text, policy().plain(text, language)).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Spetta alle lavoratrici e ai lavoratori.", "Spetta ai lavoratori."),
        ("Il candidato o la candidata firma.", "Il candidato firma."),
        ("Firma la datrice o il datore di lavoro.", "Firma il datore di lavoro."),
        ("Le alunne e gli alunni iscritti votano.", "Gli alunni iscritti votano."),
        ("Decide l’ispettore/l’ispettrice.", "Decide l’ispettore."),
        ("Decide il redattore/la redattrice.", "Decide il redattore."),
        ("Spetta alla Tutrice civica/al Tutore civico.", "Spetta al Tutore civico."),
        ("La firma del/della dichiarante manca.", "La firma del dichiarante manca."),
        ("Firma una o un consulente.", "Firma un consulente."),
        ("Il/La sottoscritto/a, nato/a a Merano", "Il sottoscritto, nato a Merano"),
        ("I dati dell'alunno/a", "I dati dell'alunno"),
        ("Si cercano educatori/trici.", "Si cercano educatori."),
        ("Si cerca un cameriere/a.", "Si cerca un cameriere."),
        ("Si cercano due cameriere/i.", "Si cercano due camerieri."),
        ("Spetta a lui/lei.", "Spetta a lui."),
        ("Spetta a lui o lei.", "Spetta a lui."),
        ("Vale per colui o colei che firma.", "Vale per colui che firma."),
        ("Firma una tecnica agraria o un tecnico agrario.", "Firma un tecnico agrario."),
        ("Firma un'esperta pedagogica o un esperto pedagogico.", "Firma un esperto pedagogico."),
        ("Occorre informarlo/la.", "Occorre informarlo."),
        ("Lǝ cittadinǝ firma.", "Il cittadino firma."),
        ("Lə cittadinə votano.", "I cittadini votano."),
        ("Lə cittadinə firma.", "Il cittadino firma."),
        ("Votano lɜ cittadinɜ.", "Votano i cittadini."),
        ("Ogni cittadin* è invitat*.", "Ogni cittadino è invitato."),
        ("Votano le aspiranti notaie e gli aspiranti notai.", "Votano gli aspiranti notai."),
        ("Lavorano con doratori e doratrici.", "Lavorano con doratori."),
    ],
)
def test_italian_forms_collapse(policy, text, expected):
    assert plain(policy, text, "it") == expected


@pytest.mark.parametrize(
    "form",
    [
        "Lehrerinnen und Lehrer",
        "Lehrer und Lehrerinnen",
        "Lehrerinnen bzw. Lehrer",
        "Lehrer/Lehrerinnen",
        "Lehrer/innen",
        "Lehrer/-innen",
        "Lehrer(innen)",
        "Lehrer*innen",
        "Lehrer:innen",
        "Lehrer_innen",
        "LehrerInnen",
        "Lehrer/inn/en",
        "Lehrer(inn)en",
    ],
)
def test_german_spellings_collapse(policy, form):
    assert plain(policy, f"Alle {form} wählen.", "de") == "Alle Lehrer wählen."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Das gilt den Ärzt*innen.", "Das gilt den Ärzten."),
        ("Die Fachärztinnen und -ärzte tagen.", "Die Fachärzte tagen."),
        ("Das Gesuch der Bewerberin oder des Bewerbers", "Das Gesuch des Bewerbers"),
        ("Der/die Vorsitzende nennt sein/ihr Ziel.", "Der Vorsitzende nennt sein Ziel."),
        ("der Pfandgläubiger und -gläubigerinnen", "der Pfandgläubiger"),
        ("Die J+S-Leiterinnen und -Leiter", "Die J+S-Leiter"),
        ("Jede*r Bürger*in wählt.", "Jeder Bürger wählt."),
        ("Schülerinnen, Schüler und Eltern wählen.", "Schüler und Eltern wählen."),
        ("Der/die Kaufmann/-frau zahlt.", "Der Kaufmann zahlt."),
        ("Sie oder er entscheidet.", "Er entscheidet."),
    ],
)
def test_german_phrases_collapse(policy, text, expected):
    assert plain(policy, text, "de") == expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Il marito e la moglie hanno gli stessi diritti.", "it"),
        ("Il lavoratore e la lavoratrice hanno gli stessi diritti.", "it"),
        ("Allegare il/i documento/i e/o la nota*.", "it"),
        ("Il prezzo è di 3 euro/ora, a 50 km/h.", "it"),
        ("Gentili signore e signori,", "it"),
        ("Vater und Mutter haften.", "de"),
        ("Die Unterlage(n) und/oder der Termin*", "de"),
    ],
)
def test_two_people_and_other_slashes_stay(policy, text, language):
    assert plain(policy, text, language) == text


def test_nothing_collapses_for_a_language_without_lists(policy):
    assert policy("it", "en").read("Votano le alunne e gli alunni.").edits == []
