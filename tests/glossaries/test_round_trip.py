import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from glossaries.builtin import shipped_concepts, shipped_domains
from glossaries.files import EXPORT_FORMATS, read_glossary
from glossaries.reading import checked
from glossaries.vocabulary import tidy
from terminology.concepts import Concept, Gender, PartOfSpeech, Status, Term, Use

pieces = st.sampled_from([*"=+-@'\";,|\t\n<&>#\\ äßİ…\x00😀a1", "]]>", "_x000A_", "_x005F_"])
texts = st.lists(pieces, max_size=5).map("".join)
names = texts.filter(tidy)
several = st.lists(texts, max_size=2).map(tuple)
terms = st.builds(
    Term,
    language=st.sampled_from(["it", "de", "de-CH", "lld"]),
    text=names,
    legal_systems=several,
    status=st.sampled_from(Status),
    use=st.none() | st.sampled_from(Use),
    pos=st.sampled_from(PartOfSpeech),
    gender=st.none() | st.sampled_from(Gender),
    plural=texts,
    forms=several,
    note=texts,
)
concepts = st.builds(
    Concept,
    id=names,
    terms=st.lists(terms, min_size=1, max_size=3).map(tuple),
    domains=several,
    definition=texts,
).map(checked)


@pytest.mark.parametrize("format", EXPORT_FORMATS)
@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(glossary=st.lists(concepts, min_size=1, max_size=3, unique_by=lambda one: one.id))
@example(glossary=[Concept(id="1", terms=(Term(language="de", text="_x005F_ x005F_ _x0041_"),))])
def test_export_then_import_loses_nothing(format, glossary):
    reading = read_glossary(EXPORT_FORMATS[format].write(glossary))
    assert reading.flawless() == glossary
    assert not reading.warnings


def test_the_shipped_termbase_uses_only_shipped_domains():
    domains = shipped_domains()
    assert {one for concept in shipped_concepts() for one in concept.domains} <= domains.keys()
    assert set(domains.values()) <= {None, *domains}
