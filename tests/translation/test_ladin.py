"""Glossaries and checks in the two varieties of Ladin."""

from io import BytesIO

import pytest

from translation.detection import detect_language
from translation.request import Options, Passage, RequestTerm

BADIA, GHERD = "lld-valbadia", "lld-gherd"
GLOSSARY = """Italienisch,Ladinisch (Gadertal),lld_gherd
domanda,domanda,dumanda
contratto di lavoro,contrat de laur,cuntrat de lëur
,ostaria,ustaria
"""


@pytest.fixture
def check(client, bearer):
    upload = {"file": (BytesIO(GLOSSARY.encode()), "ladin.csv")}
    stored = client.put("/v1/glossaries/ladin", data=upload, headers=bearer("terminologist"))
    assert stored.status_code < 300, stored.json

    def check(source, text, target, translation):
        body = {"source": source, "target": target, "source_text": text, "target_text": translation}
        reply = client.post("/v1/check", json=body).json
        return [
            (one["kind"], *one["expected"][:1]) for one in reply["translations"][0]["violations"]
        ]

    return check


@pytest.mark.parametrize(
    ("variety", "translation", "found"),
    [
        (BADIA, "Chisc é i contrac de laur.", []),
        (GHERD, "Chisc ie i cuntrac de lëur.", []),
        (BADIA, "Chisc é i cuntrac de lëur.", [("foreign_term", "contrac de laur")]),
        (GHERD, "Chisc ie i contrac de laur.", [("foreign_term", "cuntrac de lëur")]),
    ],
)
def test_each_variety_has_its_own_term_in_the_plural_too(check, variety, translation, found):
    assert check("it", "Questi sono i contratti di lavoro.", variety, translation) == found


def test_terms_hold_out_of_ladin_and_between_its_varieties(check):
    assert check(GHERD, "La dumandes ie tlo.", "it", "Le domande sono qui.") == []
    [(kind, *_)] = check(GHERD, "La dumandes ie tlo.", "it", "Le cose sono qui.")
    assert kind == "missing_term"
    assert check(BADIA, "Al é n'ostaria.", GHERD, "L ie na ustaria.") == []
    [(kind, *_)] = check(BADIA, "Al é n'ostaria.", GHERD, "L ie na cësa.")
    assert kind == "missing_term"


@pytest.mark.parametrize(
    ("source", "text", "target", "translation", "kinds"),
    [
        ("it", "Non si paga entro trenta giorni.", BADIA, "An ne paia nia te trënta dis.", []),
        ("it", "Non si paga.", GHERD, "N ne se paia nia.", []),
        ("it", "Non si paga.", GHERD, "N paia.", ["negation_mismatch"]),
        ("it", "Dura tre anni.", BADIA, "Al döra cater agn.", ["number_mismatch"]),
        ("it", "Dura 3 anni.", GHERD, "L dura 3 mënsc.", ["number_mismatch"]),
        ("it", "Il 3 maggio 2020.", GHERD, "Ai 3 de mei 2020.", []),
        ("it", "La politica nuova.", GHERD, "La politica nueva.", []),
        (BADIA, "La festa dl sant patron.", GHERD, "La festa dl sant patron.", []),
        # Ligurian has no word lists: its figures are checked, and its words are not missed.
        ("it", "Dura tre anni da maggio.", "lij", "O dua trei anni da mazzo.", []),
        ("it", "Dura 3 anni.", "lij", "O dua 4 anni.", ["number_mismatch"]),
    ],
)
def test_numbers_and_negations(translator, source, text, target, translation, kinds):
    options = Options(source=source, target=target)
    [checked] = translator.check([Passage(text)], [translation], options, action=None).translations
    assert [one.kind for one in checked.violations] == kinds


def test_a_requests_term_holds_between_varieties(translator):
    options = Options(source=BADIA, target=GHERD, terms=(RequestTerm("ciasa", "majon"),))
    result = translator.check([Passage("Na ciasa.")], ["Na cësa."], options, action=None)
    assert [one.kind for one in result.translations[0].violations] == ["missing_term"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("La domanda mëss gní dada jö al comun.", "lld"),
        ("La dumanda muessa unì dada ju tl ufize dl chemun.", "lld"),
        ("La legge n. 5 si applica a chi abita in Gherdëina da un anno.", "it"),
        ("Das Gesetz gilt auch in Gherdëina.", "de"),
    ],
)
def test_ladin_is_told_from_its_neighbours(text, language):
    assert detect_language(text) == language
