import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from lxml import etree

from terminology.violations import Kind, Violation
from tests.translation.formats.answers import TO_GERMAN, answer, scramble, texts, write
from translation.formats.base import BadFileError
from translation.formats.xliff import Xliff

SWAPPED = ("das neue Gesetz", {"la": "das", "legge": "Gesetz", "nuova": "neue"})


def version_1(body, languages='source-language="it"'):
    return f"""<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
    <file original="a" datatype="html" {languages}><body>{body}</body></file></xliff>""".encode()


def version_2(body):
    return f"""<xliff version="2.1" srcLang="it" xmlns="urn:oasis:names:tc:xliff:document:2.0">
    <file id="f">{body}</file></xliff>""".encode()


def unit_1(source, more=""):
    return version_1(f'<trans-unit id="1"><source>{source}</source>{more}</trans-unit>')


def unit_2(source, more=""):
    return version_2(f'<unit id="1"><segment><source>{source}</source>{more}</segment></unit>')


def target_of(saved):
    return re.search("<target[^>]*>(.*)</target>", saved.decode(), re.DOTALL)[1]


@pytest.mark.parametrize(
    ("file", "start", "end"),
    [
        (unit_1, '<g id="1">', "</g>"),
        (unit_1, '<bpt id="1">&lt;b&gt;</bpt>', '<ept id="1">&lt;/b&gt;</ept>'),
        (unit_1, '<bx id="1" rid="r"/>', '<ex id="2" rid="r"/>'),
        (unit_1, "&lt;b&gt;", "&lt;/b&gt;"),
        (unit_2, '<pc id="1">', "</pc>"),
        (unit_2, '<sc id="1"/>', '<ec startRef="1"/>'),
    ],
)
def test_inline_codes_land_on_the_matching_words(file, start, end):
    saved = write(Xliff(file(f"la {start}legge{end} nuova"), TO_GERMAN), SWAPPED)
    assert target_of(saved) == f"das neue {start}Gesetz{end}"
    assert f"<source>la {start}legge{end} nuova</source>" in saved.decode()


def test_a_filled_target_is_marked_as_a_machine_draft():
    one, two = (
        write(Xliff(file("Ciao"), TO_GERMAN), "Hallo").decode() for file in (unit_1, unit_2)
    )
    assert 'target-language="de"' in one and 'state="needs-review-translation"' in one
    assert 'trgLang="de"' in two and 'subState="termbound:machine"' in two


@pytest.mark.parametrize(
    ("target", "existing"),
    [
        ("<target/>", None),
        ("<target>Ciao</target>", None),
        ('<target state="needs-translation">Alt</target>', None),
        ("<target>Hallo</target>", "Hallo"),
        ('<target state="final">Ciao</target>', "Ciao"),
    ],
)
def test_a_translation_that_is_there_is_only_checked(target, existing):
    file = Xliff(unit_1("Ciao", target), TO_GERMAN)
    assert [unit.existing for unit in file.units] == [existing]
    assert target_of(write(file, "Neu")) == (existing or "Neu")


def test_a_field_of_html_is_translated_as_html():
    file = Xliff(unit_1('<![CDATA[<h2>Bandi</h2><p>A &amp; <img alt="Logo"></p>]]>'), TO_GERMAN)
    assert texts(file) == ["Bandi", "A & \ufffc", "Logo"]
    target = etree.fromstring(write(file, "Neu", "B & \ufffc", "Bild")).findtext(".//{*}target")
    assert target == '<h2>Neu</h2><p>B &amp; <img alt="Bild"></p>'


def test_segments_protected_text_and_locked_units():
    segments = '<mrk mtype="seg" mid="1">Uno.</mrk> <mrk mtype="seg" mid="2">Due.</mrk>'
    file = Xliff(unit_1("Uno. Due.", f"<seg-source>{segments}</seg-source>"), TO_GERMAN)
    expected = segments.replace("Uno", "Eins").replace("Due", "Zwei")
    assert target_of(write(file, "Eins.", "Zwei.")) == expected
    [unit] = Xliff(unit_1('a <mrk mtype="protected">Ora</mrk> <x id="1"/>'), TO_GERMAN).units
    assert [span.text for span in unit.passage.protected] == ["Ora", "\ufffc"]
    locked = '<group translate="no"><trans-unit id="1"><source>No</source></trans-unit></group>'
    assert Xliff(version_1(locked), TO_GERMAN).units == []


@pytest.mark.parametrize("file", [unit_1, unit_2])
def test_violations_become_notes(file):
    document = Xliff(file("Ciao"), replace(TO_GERMAN, comments=True))
    [unit] = document.units
    violation = Violation(kind=Kind.OMISSION, message="A <name> is lost.", expected=("Rossi",))
    unit.write(answer(unit.passage, "Hallo", violations=(violation,)))
    note = etree.fromstring(document.save()).findtext(".//{*}note")
    assert note == "omission (error): A <name> is lost. → Rossi"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<xliff>", "not well-formed"),
        (b"<tmx/>", "not XLIFF"),
        (b'<!DOCTYPE xliff [<!ENTITY a "b">]>' + unit_1("&a;"), "entities"),
        (unit_1('<g id="1">' * 300 + "</g>" * 300), "nested"),
        (
            unit_1("a", "<target>b</target>").replace(b"<file", b'<file target-language="fr"'),
            "into fr, not de",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFileError, match=cause):
        Xliff(data, TO_GERMAN)


def test_an_entity_never_reads_a_file(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("segreto")
    declaration = f'<!DOCTYPE xliff [<!ENTITY a SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(BadFileError, match="entities") as refusal:
        Xliff(declaration.encode() + unit_1("&a;"), TO_GERMAN)
    assert "segreto" not in str(refusal.value)


def test_every_code_survives_any_answer():
    shapes = ['<g id="{0}">a b</g>', '<x id="{0}"/>', '<ph id="{0}">%s</ph>', "parola ", " ", ". "]
    shapes += ['<bpt id="{0}">[</bpt>c <x id="x{0}"/><ept id="{0}">]</ept>', '<it id="{0}">/</it>']
    for seed in range(100):
        random = Random(seed)
        source = "di " + "".join(random.choice(shapes).format(number) for number in range(6))
        target = target_of(scramble(Xliff(unit_1(source), TO_GERMAN), random)[0])
        ids = (Counter(re.findall(r'<\w+ id="\w+"', side)) for side in (source, target))
        assert next(ids) == next(ids), seed
        assert all(
            target.index(f'<bpt id="{n}"') < target.index(f'<ept id="{n}"')
            for n in re.findall(r'<bpt id="(\d)"', source)
        ), seed
