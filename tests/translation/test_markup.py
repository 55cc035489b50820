import re
from collections import Counter
from random import Random

import pytest
from lxml import etree

from terminology.violations import Kind
from translation.markup import check_markup, translate_markup
from translation.request import Options, Passage

TO_GERMAN, TO_ITALIAN = Options(source="it", target="de"), Options(source="de", target="it")


def translated(translator, markup, options=TO_GERMAN, **dialect):
    return translate_markup(translator, [markup], options, **dialect).translations[0]


def assert_spans_hold(translation, source):
    for found in (*translation.terms, *translation.violations):
        for span, whole in ((found.source, source), (found.target, translation.text)):
            assert span is None or whole[span.start : span.end] == span.text


def test_a_sentence_is_decoded_whole_across_its_tags(translator):
    [plain] = translator.translate(
        [Passage("Der Antrag wird nicht angenommen.")], TO_ITALIAN
    ).translations
    marked = translated(translator, "<p>Der Antrag wird <b>nicht</b> angenommen.</p>", TO_ITALIAN)
    assert re.sub("<.*?>", "", marked.text) == plain.text
    assert re.search(r"<b>[^<]*\bnon\b[^<]*</b>", marked.text, re.IGNORECASE)


def test_a_term_that_a_tag_cuts_is_enforced_and_takes_the_tag(translator):
    source = "<p>Il comune rilascia il <i>permesso</i> di costruire.</p>"
    translation = translated(translator, source)
    assert "<i>Baugenehmigung</i>" in translation.text
    assert "permesso</i> di costruire" in [use.source.text for use in translation.terms]
    assert_spans_hold(translation, source)


def test_a_link_still_wraps_its_text(translator):
    text = translated(translator, '<a href="/b">Scarica il bando.</a>').text
    assert re.fullmatch(r'<a href="/b">[^<]+</a>', text) and "bando" not in text


def test_a_menus_items_are_translated_one_by_one(translator):
    text = translated(translator, "<a>Giunta provinciale</a> | <a>Contratto collettivo</a>").text
    assert re.fullmatch(r"<a>[^<]*Landesregierung</a> \| <a>[^<]*Kollektivvertrag</a>", text)


def test_escaped_text_never_comes_back_as_markup(translator):
    source = "<p>Il contributo &lt;script&gt; vale per redditi &lt; 15.000 euro.</p>"
    assert re.findall("<[^>]*>", translated(translator, source).text) == ["<p>", "</p>"]


def test_what_must_not_be_translated_comes_back_as_it_was(translator):
    kept = ["<code>il contratto</code>", '<span translate="no">Giunta provinciale</span>']
    script = "<script>var a = 'la legge' < 3</script>"
    text = translated(translator, f"<p>La legge cita {kept[0]} e {kept[1]}.</p>{script}").text
    assert [text.count(one) for one in (*kept, script)] == [1, 1, 1]


@pytest.mark.parametrize("markup", ["", " ", "<hr>", "<td>5</td>", "<!-- nota -->"])
def test_markup_without_words_is_returned_clean(translator, markup):
    [one] = translate_markup(translator, [markup], Options(target="de")).translations
    assert (one.text, one.status) == (markup, "clean")


def test_xml_has_no_built_in_tags_and_honours_the_callers(translator):
    source = "<a><code>La Giunta provinciale decide.</code><x>La legge</x><![CDATA[la legge]]></a>"
    root = etree.fromstring(translated(translator, source, xml=True, ignore_tags=["x"]).text)
    assert "Landesregierung" in root[0].text
    assert root[1].text == "La legge" and "Gesetz" in root[1].tail


def test_an_xml_doctype_and_its_entities_are_copied_and_never_resolved(translator):
    doctype = '<!DOCTYPE a [<!ENTITY e SYSTEM "x">]>'
    text = translated(translator, f"{doctype}<a>Vale la legge &e;</a>", xml=True).text
    assert text.startswith(f"{doctype}<a>") and text.count("&e;") == 1


def test_a_check_points_into_the_markup_and_suggests_what_keeps_it_whole(translator):
    source = "<h1>Art. 1</h1><p>Si applica il <b>contratto collettivo</b>.</p>"
    target = "<h1>Art. 1</h1><p>Es gilt&nbsp;der <b>Tarif</b>vertrag.</p>"
    [checked] = check_markup(translator, [source], [target], TO_GERMAN).translations
    [wrong] = checked.violations
    assert (wrong.kind, wrong.target.text) == (Kind.FOREIGN_TERM, "Tarif</b>vertrag")
    assert wrong.expected[0] == "Kollektivvertrag</b>"
    assert_spans_hold(checked, source)


def test_a_check_finds_a_lost_paragraph(translator):
    source = "<p>La domanda è respinta.</p><p>Il termine è di 60 giorni.</p>"
    target = "<p>Der Antrag wird abgelehnt.</p>"
    [checked] = check_markup(translator, [source], [target], TO_GERMAN).translations
    assert checked.status == "flagged"
    assert_spans_hold(checked, source)


def test_tags_and_spans_survive_the_pipeline(translator):
    words = [
        "La",
        "Giunta",
        "provinciale",
        "non",
        "approva",
        "il",
        "contratto",
        "collettivo",
        ".",
        "Vale",
        "l'art.",
        "3",
        "&amp;",
        "4",
        ".",
    ]
    random, sources = Random(1), []
    for _ in range(40):
        parts = list(words)
        for name in ("b", "i", "a"):
            start = random.randrange(len(parts))
            end = start + random.randint(1, 3)
            parts[start:end] = [f"<{name}>{' '.join(parts[start:end])}</{name}>"]
        parts.insert(random.randrange(len(parts)), random.choice(["<br/>", "<img/>", "\n"]))
        sources.append(f"<p>{' '.join(parts)}</p>")
    result = translate_markup(translator, sources, TO_GERMAN)
    for source, translation in zip(sources, result.translations, strict=True):
        tags = (Counter(re.findall("<.*?>", one)) for one in (source, translation.text))
        assert next(tags) == next(tags)
        root = etree.fromstring(translation.text.replace("&nbsp;", " "))
        assert all("".join(one.itertext()).strip() for one in root.iter("b", "i", "a"))
        assert_spans_hold(translation, source)


@pytest.mark.parametrize(("tag", "flagged"), [('a href="/x"', True), ("b", False)])
def test_a_link_that_is_left_without_words_is_an_error(translator, tag, flagged):
    markup = f"<i>contratto</i> <{tag}>collettivo</{tag[0]}>"
    translation = translated(translator, markup)
    assert f"<{tag}></{tag[0]}>" in translation.text
    assert [one.kind for one in translation.violations] == [Kind.OMISSION] * flagged
    assert_spans_hold(translation, markup)
