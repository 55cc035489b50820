"""On the bundled vocabulary, which stands in for a hub model's without a download."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.base import EngineError, Hint, Task
from engines.catalogue import BUNDLED
from engines.codec import spell_out
from engines.families import frames, read_vocabulary
from engines.hub_codec import HubCodec
from engines.manifest import Manifest
from terminology.spans import Span

CODEC = HubCodec(BUNDLED, Manifest(name="plain", family="plain", pairs=(("it", "de"),)))
KNOWN = set(read_vocabulary(BUNDLED, "source"))
WORDS = [
    "la",
    "domanda",
    "✓",
    "m漢",
    "(漢)",
    "5✓",
    "X1",
    "</s>",
    "<de>",
    "deu_Latn",
    "▁",
    "✓✓",
    "12",
]


def encode(text, *, with_terms=False, **task):
    return CODEC.encode(Task(text=text, source="it", target="de", **task), with_terms=with_terms)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14))
def test_a_model_that_copies_gives_the_text_back_and_sees_nothing_unknown(words):
    encoded = encode(" ".join(words))
    assert KNOWN.issuperset(encoded.pieces)
    assert not {"</s>", "<de>"} & set(encoded.pieces)
    output, kept = CODEC.unmark(encoded, spell_out(encoded.pieces))
    assert output.text.replace(" ", "") == "".join(words)
    assert [output.text[link.target_start : link.target_end] for link in kept] == [
        span.text for span in encoded.hidden.values()
    ]


@pytest.mark.parametrize("text", ["Visto✓ oggi", "✓Visto oggi", "Visto ✓ oggi", "Visto (✓)."])
def test_a_hidden_symbol_keeps_its_spacing(text):
    encoded = encode(text)
    assert CODEC.unmark(encoded, spell_out(encoded.pieces))[0].text == text


def test_terms_are_substituted_only_when_asked_for():
    hints = (Hint(0, 7, "offener Antrag"), Hint(11, 17, "漢-Amt"))
    assert encode("Domanda al comune", hints=hints).marked.text == "Domanda al comune"
    encoded = encode("Domanda al comune", hints=hints, with_terms=True)
    assert encoded.marked.text == "Offener Antrag al X1"
    assert CODEC.unmark(encoded, " Offener Antrag an das X1")[0].text.endswith("das 漢-Amt")


def test_a_name_is_hidden_only_on_the_second_try_and_an_address_always():
    text = "Rossi: a@b.it"
    kept = (Span.of(text, 0, 5), Span.of(text, 7, 13))
    assert encode(text, kept=kept).marked.text == "Rossi: X1"
    assert encode(text, kept=kept, with_terms=True).marked.text == "X1: X2"


def test_an_unknown_piece_is_never_shown_and_never_passes():
    encoded = encode("la domanda")
    assert CODEC.unmark(encoded, " der <unk>ntrag")[0].text == "der ntrag"
    assert not CODEC.is_legible(encoded, " der <unk>ntrag")


@pytest.mark.parametrize(
    ("family", "tags", "target", "expected"),
    [
        ("nllb", "ita_Latn zho_Hant zho_Hans", "zh", "zho_Hans"),
        ("nllb", "ita_Latn zho_Hans zho_Hant", "zh-Hant", "zho_Hant"),
        ("nllb", "ita_Latn ary_Arab arb_Arab", "ar", "arb_Arab"),
        ("nllb", "ita_Latn lij_Latn", "lij", "lij_Latn"),
        ("mbart", "it_IT en_XX", "en-GB", "en_XX"),
        ("marian", ">>pt_BR<< >>pt<< >>deu<<", "pt", ">>pt<<"),
        ("marian", ">>pt<< >>pt_BR<<", "pt-BR", ">>pt_BR<<"),
        ("marian", ">>pt<< >>deu<<", "de", ">>deu<<"),
    ],
)
def test_a_language_gets_the_familys_tag(family, tags, target, expected):
    [frame] = frames(family, [("it", target)], tags.split(), str.split).values()
    assert (frame.target_lead or frame.lead) == [expected]


def test_a_language_that_the_model_lacks_is_refused():
    with pytest.raises(EngineError, match=r"language lld\. It knows: de, it"):
        frames("nllb", [("it", "lld")], ["ita_Latn", "deu_Latn"], str.split)
