"""What the check reports, with and without a source."""

import random

import pytest

from terminology.edits import Edit, EditedText

EXCLUSIVE, CHANGED = "gender_exclusive", "gender_changed"


@pytest.mark.parametrize(
    ("text", "translation", "expected"),
    [
        ("I cittadini votano.", "Die Bürger wählen.", (EXCLUSIVE, "error", "Bürger")),
        (
            "Il sindaco firma.",
            "Der Bürgermeister unterschreibt.",
            (EXCLUSIVE, "warning", "Der Bürgermeister"),
        ),
        (
            "La sindaca firma.",
            "Der Bürgermeister unterschreibt.",
            (CHANGED, "error", "Der Bürgermeister"),
        ),
        (
            "Il sindaco firma.",
            "Die Bürgermeisterin unterschreibt.",
            (CHANGED, "error", "Die Bürgermeisterin"),
        ),
        (
            "Votano alunni e alunne.",
            "Schüler und Schüler wählen.",
            (EXCLUSIVE, "error", "Schüler und Schüler"),
        ),
        ("Votano alunni e alunne.", "Es wird gewählt.", (EXCLUSIVE, "warning", "alunni e alunne")),
        ("Il contributo gli/le spetta.", "Der Beitrag steht ihm zu.", (EXCLUSIVE, "error", "ihm")),
        ("Esso/a decide.", "Er entscheidet.", (EXCLUSIVE, "error", "Er")),
        (
            "Votano alunni/e e docenti.",
            "Stühle und Lehrerinnen und Lehrer wählen.",
            (EXCLUSIVE, "warning", "alunni/e"),
        ),
        ("Lui/lei decide.", "Er entscheidet.", (EXCLUSIVE, "error", "Er")),
        (
            "Gli apparecchi sono guasti.",
            "Die Rauchprüfer sind defekt.",
            (EXCLUSIVE, "warning", "Rauchprüfer"),
        ),
        (
            "Si sente il corpo studentesco.",
            "Man hört den Schüler.",
            (EXCLUSIVE, "warning", "den Schüler"),
        ),
        (
            "I conduttori sono isolati.",
            "Die Netzleiter sind isoliert.",
            (EXCLUSIVE, "warning", "Netzleiter"),
        ),
        (None, "Die Bürger Südtirols zahlen.", (EXCLUSIVE, "error", "Bürger")),
        (None, "Die Zivildienstler zahlen.", (EXCLUSIVE, "error", "Zivildienstler")),
        (None, "Die Pazifisten zahlen.", (EXCLUSIVE, "error", "Pazifisten")),
        (
            None,
            "Verweigert der Gläubiger die Annahme, gilt das.",
            (EXCLUSIVE, "warning", "der Gläubiger"),
        ),
        (None, "Die Wahl der Lehrer ist geheim.", (EXCLUSIVE, "error", "Lehrer")),
    ],
)
def test_faults_are_reported(check, text, translation, expected):
    assert check(text, translation) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Die Lehrer*innen und die Studierenden wählen.",
        "Das wird den Versicherten mitgeteilt.",
        "Bürgermeister Huber und Frau Richter sprechen.",
        "Die Südtiroler Landesregierung tagt.",
        "Das AHV-pflichtige Einkommen wird im Einzelnen geprüft.",
        "Die Urkunde über das Gewerbe und die Fahrzeuge liegt in der Gegenwart vor.",
        "Die Arbeitnehmer- und Arbeitgeberverbände tagen.",
    ],
)
def test_no_false_alarm_without_a_source(check, text):
    assert check(None, text) == []


def test_the_source_style_reports_only_what_the_source_included(check):
    assert check("I cittadini votano.", "Die Bürger wählen.", system="AT") == []
    assert check("I cittadini votano.", "Die Bürger*innen wählen.", system="AT") == []
    found = check("Le cittadine e i cittadini votano.", "Die Bürger wählen.", system="AT")
    assert found == [(EXCLUSIVE, "error", "Bürger")]


def test_each_suggestion_settles_its_violation(policy):
    rules, translation = policy(), "Das steht den Lehrern zu."
    reading = rules.read("Spetta agli insegnanti.")
    [violation] = rules.check(reading, translation)
    assert violation.expected == ("Lehrerinnen und Lehrern", "Lehrpersonen")
    for wording in violation.expected:
        edit = Edit(violation.target.start, violation.target.end, wording)
        assert rules.check(reading, EditedText(translation, [edit]).text) == []


def test_one_warning_offers_the_fixes_for_a_masculine_source(policy):
    rules, first, second = policy(), "Il sindaco firma. Votano i soci. ", "Pagano gli eredi."
    readings = [(rules.read(first), 0), (rules.read(second), len(first))]
    [warning] = rules.source_advice(readings)
    assert warning.severity == "warning"
    assert (first + second)[warning.source.start : warning.source.end] == "i soci"
    assert warning.expected == ("le socie e i soci", "le/gli eredi")
    assert policy(style="source").source_advice(readings) == []
    assert rules.source_advice([(rules.read("Votano le socie e i soci."), 0)]) == []


WORDS = {
    "it": "il la i gli un ogni del/della uno dei e o / - * ( ) , « » l' sindaco sindaca soci socie "
    "alunno/a lǝ candidatɜ tutt* è ammesso che quale lui lei Mario Rossi signora dott. due non İ",
    "de": "der die den dem ein jeder vom von und oder / - * : ( ) , „ “ Lehrer Lehrerin "
    "Lehrer*innen Ärzten -ärzte Beamte Vorsitzende/r neuen er sie sein dessen "
    "Frau Huber EU-Bürger als ist İ",
}


@pytest.mark.parametrize(("source", "target"), [("it", "de"), ("de", "it")])
@pytest.mark.parametrize("style", ["pair", "neutral", "source"])
def test_any_jumble_gives_sound_edits_and_spans(policy, source, target, style):
    chance = random.Random(5)
    rules = policy(source, target, style=style, people=[("sindaco", "woman"), ("addressee", "man")])

    def jumble(language):
        words = chance.choices(WORDS[language].split(), k=chance.randrange(12))
        return "".join(word + chance.choice(["", " ", " ", " ", " "]) for word in words)

    for _ in range(400):
        text, draft = jumble(source), jumble(target)
        reading = rules.read(text)
        rules.source_advice([(reading, 0)])
        for edits, edited in ((reading.edits, text), (rules.rewrite(reading, draft, ()), draft)):
            bounds = [bound for edit in edits for bound in edit[:2]]
            assert [0, *bounds, len(edited)] == sorted([0, *bounds, len(edited)])
        for violation in rules.check(reading, draft):
            for span, whole in ((violation.source, text), (violation.target, draft)):
                assert span is None or whole[span.start : span.end] == span.text != ""
