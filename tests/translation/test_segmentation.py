import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossaries.language_data import load_word_lists
from terminology.spans import Span
from translation.segmentation import Segmenter

SEGMENTERS = {tag: Segmenter(tag, lists) for tag, lists in load_word_lists().items()}


def sentences(text, language):
    return [span.text for span in SEGMENTERS[language].sentences(text)]


def pieces(text, language="it", protected=()):
    return [s.text for s in SEGMENTERS[language].pieces(Span(text, 0, len(text)), protected)]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Das Landesgesetz vom 22. Oktober 1993, Nr. 17, gilt ab dem 1. Jänner."),
        ("de", "Das gilt z. B. für Gesuche gem. Art. 3 Abs. 2 Buchst. a) des 2. Abschnitts."),
        ("de", "Dr. Maria Huber bzw. Herr J. Mair unterschreibt."),
        ("de", "Wer die Frist\nversäumt, verliert\nden Anspruch."),
        ("de", "Wer die Frist versäumt,\r\nverliert den Anspruch."),
        ("de", "Zuständig ist nach Art.\n5 die\nLandesregierung."),
        ("it", "Ai sensi dell'art. 3 del D.Lgs. n. 50/2016 e s.m.i. si procede."),
        ("it", "Il dott. Rossi e la sig.ra Bianchi firmano ex art. 2043 c.c. il verbale."),
        ("it", "1. Il D.P.R. 15 luglio 1988, n. 574, resta in vigore."),
        ("it", "Sono impegnati euro 1.250.300,05 sul capitolo U05021.0030."),
        ("en", "Mr. Smith of the U.S. delegation signs."),
    ],
)
def test_one_sentence(language, text):
    assert sentences(text, language) == [text]


@pytest.mark.parametrize(
    ("language", "parts", "between"),
    [
        ("it", ["La domanda è respinta.", "È ammesso ricorso.", "Il termine è di 60 giorni."], " "),
        ("it", ["Si applica l'art. 2043 c.c.", "Il danno va provato."], " "),
        ("it", ["Vale l'articolo 3.", "Sono esclusi i minori."], " "),
        ("it", ["Hai firmato?", "«Sì, ieri.»", "Bene."], " "),
        ("de", ["Es gilt Artikel 3.", "Ausnahmen sind möglich."], " "),
        ("de", ["Die Frist endet 2024.", "Gesuche sind zu senden."], " "),
        ("it", ["Sono allegati:", "a) il bilancio", "b) la relazione."], "\n"),
        ("it", ["Art. 1", "Ambito di applicazione", "La legge si applica ai comuni."], "\n"),
        ("it", ["Gentile signora Rossi,", "la informiamo che la domanda è stata accolta."], "\n"),
        ("it", ["Vale il contratto.", "ai sensi della legge"], "\n"),
        ("it", ["nome", "cognome", "indirizzo"], "\n"),
        ("it", ["Nome", "Data di nascita"], "\t"),
        ("de", ["Mit freundlichen Grüßen", "Die Amtsdirektorin", "Anna Huber"], "\n"),
        ("de", ["Der erste Absatz endet mit", "dem zweiten nicht."], "\n\n"),
    ],
)
def test_several(language, parts, between):
    assert sentences(between.join(parts), language) == parts


def test_a_protected_stretch_ends_no_sentence():
    text = "Premere Stop. Go per uscire."
    assert len(SEGMENTERS["it"].sentences(text, [Span.of(text, 8, 16)])) == 1


def test_list_markers_are_kept_from_the_engine_but_dates_are_not():
    assert pieces("2-bis. Il termine decorre.") == ["Il termine decorre."]
    assert pieces("b) la relazione") == ["la relazione"]
    assert pieces("1. Jänner 2020", "de") == ["1. Jänner 2020"]


def test_recitals_are_cut_at_their_semicolons():
    recitals = [f"visto l'articolo {number} della legge provinciale;" for number in range(12)]
    cut = pieces(" ".join(recitals))
    assert len(cut) > 1
    assert all(piece.endswith(";") for piece in cut)


WORDS = st.sampled_from(
    [
        *["Il", "art.", "3.", "a)", "z.B.", "è", ",", ";", "!", "«", "»", "x", "Der", "1", "-"],
        "\n",
        "\r\n",
        "\t",
        "w" * 300,
    ]
)


@given(st.lists(WORDS, max_size=60).map(" ".join), st.sampled_from(["it", "de"]))
def test_nothing_but_white_space_is_left_between_sentences(text, language):
    spans = SEGMENTERS[language].sentences(text)
    assert all(span.text and span.text == text[span.start : span.end] for span in spans)
    assert "".join(text.split()) == "".join("".join(span.text for span in spans).split())
    assert all(len(p.text) <= 520 for span in spans for p in SEGMENTERS[language].pieces(span))
