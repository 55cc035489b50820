import re
from collections import Counter
from random import Random

import pytest
from lxml import etree

from tests.translation.formats.answers import TO_GERMAN, scramble, texts, unspaced, write
from translation.formats.html import Html
from translation.formats.tags import MAX_DEPTH
from translation.request import RequestError


def html(markup):
    return Html(markup.encode(), TO_GERMAN)


@pytest.mark.parametrize(
    ("markup", "passages"),
    [
        ("<p>Der Antrag wird <b>nicht</b> angenommen.</p>", ["Der Antrag wird nicht angenommen."]),
        ("il <i>permesso</i> di co<b>struire</b>", ["il permesso di costruire"]),
        ("<ul><li>Uno<li>Due <ol><li>Tre</ol></ul>", ["Uno", "Due ", "Tre"]),
        ("<table><tr><th>Importo<td>5<td>Euro</table>", ["Importo", "Euro"]),
        ("<p>Una riga\n      sola</p>", ["Una riga sola"]),
        ("<p>redditi &lt; 15.000&nbsp;euro</p>", ["redditi < 15.000\xa0euro"]),
        ("redditi < 15.000 e > 10", ["redditi < 15.000 e > 10"]),
        ("<p>delibera&shy;zione</p>", ["deliberazione"]),
        ('<img src="a.png" alt="Stemma" title="La sede">', ["Stemma", "La sede"]),
        ("<script>var a = '<p>testo</p>'</script><style>p {}</style><pre><code>x</code></pre>", []),
        ('<div translate="no">No <p translate="yes">Sì</p><img alt="No"></div>', ["Sì"]),
        ('<p class="big notranslate">No</p><!-- <p>No</p> -->', []),
        ('<a href="/">Inizio</a> <a href="/b">Bandi</a>', ["Inizio\n\nBandi"]),
        ("<a>Inizio</a> &raquo; <a>Bandi</a>, <a>gare</a>", ["Inizio\n\nBandi, gare"]),
        ('<meta name="description" content="Bandi"><meta name="robots" content="all">', ["Bandi"]),
        ('<input type="submit" value="Invia"><input type="submit" name="a" value="ok">', ["Invia"]),
        ('<a href="/"><h2>Bandi</h2><p>Tutti</p></a>', ["Bandi", "Tutti"]),
    ],
)
def test_what_is_translated(markup, passages):
    assert texts(html(markup)) == passages


@pytest.mark.parametrize(
    ("markup", "given", "expected"),
    [
        (
            "<p>Der Antrag wird <b>nicht</b> angenommen.</p>",
            ("La domanda non è accolta.", {"Antrag": "domanda", "nicht": "non", "wird": "è"}),
            "<p>La domanda <b>non</b> è accolta.</p>",
        ),
        (
            '<a href="/b">Scarica il bando.</a>',
            ("Laden Sie die Ausschreibung herunter.", {"bando": "Ausschreibung"}),
            '<a href="/b">Laden Sie die Ausschreibung herunter.</a>',
        ),
        (
            "Sie wird <b>nicht erteilt</b>",
            ("Essa non è data", {"Sie": "Essa", "wird": "è", "nicht": "non", "erteilt": "data"}),
            "Essa <b>non è data</b>",
        ),
        (
            "la <b>legge</b> <i>nuova</i>",
            ("das neue Gesetz", {"la": "das", "legge": "Gesetz", "nuova": "neue"}),
            "das <i>neue</i> <b>Gesetz</b>",
        ),
        (
            "il <i>permesso</i> di costruire",
            ("die Baugenehmigung", {"il": "die", "permesso di costruire": "Baugenehmigung"}),
            "die <i>Baugenehmigung</i>",
        ),
        (
            "Digiti <code>ls &lt;a&gt;</code> qui",
            "Geben Sie hier ls <a> ein",
            "Geben Sie hier <code>ls &lt;a&gt;</code> ein",
        ),
        (
            "la legge<sup>1</sup> nuova vale",
            ("das neue Gesetz gilt", {"legge": "Gesetz", "nuova": "neue", "vale": "gilt"}),
            "das neue Gesetz<sup>1</sup> gilt",
        ),
        ("<p>tag &lt;b&gt;</p>", "Tag <b> & so", "<p>Tag &lt;b&gt; &amp; so</p>"),
        ("<img alt=Stemma>", 'das "Wappen"', '<img alt="das &quot;Wappen&quot;">'),
        ("<img alt='Wappen'>", "l'emblema", "<img alt='l&#39;emblema'>"),
        (
            '<!DOCTYPE html><HTML lang="it"><P CLASS=a>Ciao<BR/>',
            "Hallo\n",
            '<!DOCTYPE html><HTML lang="de"><P CLASS=a>Hallo<BR/>',
        ),
    ],
)
def test_markup_lands_on_the_matching_words(markup, given, expected):
    assert write(html(markup), given).decode() == expected


def test_an_attribute_inside_a_sentence_is_translated_too():
    page = html('<p>Il <a title="Apri">bando</a></p>')
    saved = write(page, ("Die Ausschreibung", {"Il": "Die", "bando": "Ausschreibung"}), "Öffnen")
    assert saved.decode() == '<p>Die <a title="Öffnen">Ausschreibung</a></p>'


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("utf-8", ""), ("utf-8-sig", ""), ("utf-16", ""), ("cp1252", "<meta charset=iso-8859-1>")],
)
def test_a_page_keeps_its_encoding(encoding, declared):
    page = Html(f"{declared}<p>Città</p>".encode(encoding), TO_GERMAN)
    assert texts(page) == ["Città"]
    assert texts(Html(write(page, "Größe ✓"), TO_GERMAN)) == ["Größe ✓"]


def test_deep_nesting_is_refused():
    assert texts(html("<b>" * MAX_DEPTH + "a")) == ["a"]
    with pytest.raises(RequestError, match="nested"):
        html("<div>" * (MAX_DEPTH + 1))


def random_markup(random, depth=0):
    leaves = ["parola ", "due parole", ". ", " ", "\n  ", "&amp;", "5", "<br/>", "<!-- c -->"]
    leaves += ['<img src="a"/>', "<code>x y</code>", "<sup>1</sup>", "<b></b>", "<u> </u>"]
    parts = []
    for _ in range(random.randint(1, 5)):
        if depth < 3 and random.random() < 0.35:
            name = random.choice(["b", "i", "a", "span", "div"])
            parts.append(
                f'<{name} id="{random.random()}">{random_markup(random, depth + 1)}</{name}>'
            )
        else:
            parts.append(random.choice(leaves))
    return "".join(parts)


def test_every_tag_survives_any_answer_well_nested():
    for seed in range(300):
        random = Random(seed)
        markup = f"<main>{random_markup(random)}</main>"
        saved, answers = scramble(html(markup), random)
        before, after = (Counter(re.findall("<[^>]*>", one)) for one in (markup, saved.decode()))
        assert after == before, seed
        root = etree.fromstring(saved)
        etree.strip_elements(root, "sup", with_tail=False)
        shown = unspaced("".join(root.itertext()))
        assert all(unspaced(one.text) in shown for one in answers), seed


def test_broken_markup_is_never_a_crash_and_stays_as_it_was():
    pieces = ["<p>", "</p>", "<b", ">", "</i>", "<a title='", "'", "testo ", "<!--", "&", "<li>"]
    pieces += ["<i>", "<script>", "<![CDATA[", "<td>", "</", "&#x110000;", "<img alt=a", "<br>"]
    for seed in range(300):
        random = Random(seed)
        markup = "".join(random.choices(pieces, k=12))
        page = html(markup)
        assert texts(html(write(page, *texts(page)).decode())) == texts(page), seed
        scramble(html(markup), random)
