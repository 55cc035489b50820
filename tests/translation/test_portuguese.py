import pytest

from glossaries.builtin import legal_concepts, variety_concepts
from terminology.violations import Kind, Severity, Verdict
from translation.request import Options, Passage


def check(translator, text, target="pt-PT", source=None):
    options = Options(source=source and "en", target=target)
    result = translator.check(source and [Passage(source)], [text], options, action=None)
    return result.translations[0]


def mended(translation):
    text = translation.text
    for one in sorted(translation.violations, key=lambda one: -one.target.start):
        assert one.kind is Kind.FOREIGN_TERM
        text = text[: one.target.start] + one.expected[0] + text[one.target.end :]
    return text


@pytest.mark.parametrize(
    ("brazilian", "european"),
    [
        ("Os trens e os ônibus pararam.", "Os comboios e os autocarros pararam."),
        ("O time saiu do seu banheiro.", "A equipa saiu da sua casa de banho."),
        ("Pagam-se nos pedágios os aluguéis.", "Pagam-se nas portagens os alugueres."),
        ("Servem cafés da manhã às usuárias.", "Servem pequenos-almoços às utilizadoras."),
        ("Ele planeja e elas registraram.", "Ele planeia e elas registaram."),
        ("Espero que chequem as contas econômicas.", "Espero que verifiquem as contas económicas."),
        ("Caminhões e telefones celulares.", "Camiões e telemóveis."),
        ("Os alto-falantes de Moscou.", "Os altifalantes de Moscovo."),
    ],
)
def test_a_brazilian_term_is_foreign_and_its_suggestion_fits(translator, brazilian, european):
    translation = check(translator, brazilian)
    assert translation.status is Verdict.FLAGGED
    assert mended(translation) == european
    assert check(translator, european).status is Verdict.CLEAN
    assert check(translator, brazilian, "pt-BR").status is Verdict.CLEAN


def test_it_is_found_beside_a_source_whose_numbers_are_spelt(translator):
    source = "The two buses do not leave in March."
    assert mended(check(translator, "Os dois ônibus não saem em março.", source=source)) == (
        "Os dois autocarros não saem em março."
    )
    wrong = check(translator, "Os três autocarros saem em março.", source=source)
    assert {one.kind for one in wrong.violations} == {Kind.NUMBER_MISMATCH, Kind.NEGATION_MISMATCH}


def test_without_a_variety_either_word_will_do(translator):
    assert check(translator, "O ônibus e o autocarro.", "pt").status is Verdict.CLEAN
    assert mended(check(translator, "O autocarro e o comboio.", "pt-BR")) == "O ônibus e o comboio."


def test_a_longer_term_is_no_false_alarm(translator):
    text = "O trem de aterragem, os fatos de banho e o suco gástrico."
    assert check(translator, text).status is Verdict.CLEAN


def test_every_brazilian_term_is_found_and_every_european_one_passes(translator):
    terms = [term for concept in variety_concepts("pt") for term in concept.terms]
    result = translator.check(None, [term.text for term in terms], Options(target="pt-PT"))
    pairs = zip(terms, result.translations, strict=True)
    assert [t.text for t, one in pairs if bool(one.violations) != (t.language == "pt-BR")] == []


def test_its_concepts_have_ids_of_their_own():
    assert not {one.id for one in legal_concepts()} & {one.id for one in variety_concepts("pt")}


@pytest.mark.parametrize(
    "text",
    [
        "Estuda biologia celular.",
        "Joga no Esporte Clube Bahia.",
        "Leu o Times.",
        "Que ele controle.",
    ],
)
def test_a_name_or_another_part_of_speech_is_no_false_alarm(translator, text):
    assert check(translator, text).status is Verdict.CLEAN


def test_a_word_with_another_sense_in_portugal_is_only_a_warning(translator):
    [violation] = check(translator, "Perdeu o celular.").violations
    assert (violation.severity, violation.expected) == (Severity.WARNING, ("telemóvel",))
