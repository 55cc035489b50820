from itertools import permutations
from pathlib import Path

import pytest

from engines.catalogue import Entry
from engines.manifest import Manifest
from engines.routing import NoEngineError, Router, closest

SOUTH_TYROL = ("IT-BZ", "IT")
FAMILY_LAW = ("family law", "civil law", "private law")


def entry(name, *pairs, **use):
    pairs = tuple(tuple(pair.split(":")) for pair in pairs or ["it:de"])
    return Entry(Path(name), Manifest(name=name, family="marian", pairs=pairs, **use), "1")


def names(entries, source="it", target="de", **request):
    ways = Router(entries).ways(source, target, **request)
    return [">".join(leg.entry.name for leg in way) for way in ways]


def test_each_engine_gives_way_to_a_more_specific_one():
    most_specific_first = [
        entry("family", domains=("family law",)),
        entry("civil-here", domains=("civil law",), legal_systems=("IT-BZ",)),
        entry("civil", domains=("civil law",)),
        entry("here", legal_systems=("IT-BZ",)),
        entry("italy", legal_systems=("IT",)),
        entry("general"),
    ]
    others = [entry("tax", domains=("tax law",)), entry("swiss", legal_systems=("CH",))]
    for index, expected in enumerate(most_specific_first):
        entries = others + most_specific_first[index:][::-1]
        assert names(entries, systems=SOUTH_TYROL, domains=FAMILY_LAW) == [expected.name]


def test_among_equals_the_newest_wins():
    assert names([entry("new"), entry("old")]) == ["new"]


@pytest.mark.parametrize(
    ("target", "expected"), [("pt-PT", "portugal"), ("pt-BR", "any"), ("pt", "any")]
)
def test_a_variety_goes_to_its_own_engine_and_never_to_anothers(target, expected):
    entries = [entry("portugal", "en:pt-PT"), entry("any", "en:pt")]
    assert names(entries, "en-GB", target) == [expected]


def test_a_language_may_go_to_one_of_its_varieties_but_a_sister_variety_may_not():
    entries = [entry("portugal", "en:pt-PT")]
    assert names(entries, "en", "pt") == ["portugal"]
    with pytest.raises(NoEngineError):
        names(entries, "en", "pt-BR")


def test_an_escalation_comes_after_the_engine_and_serves_alone_where_there_is_none():
    strong = entry("strong", "it:de", "it:fr", escalation=True, domains=("civil law",))
    assert names([strong, entry("general")], domains=FAMILY_LAW) == ["general", "strong"]
    assert names([strong, entry("general")]) == ["general"]
    assert names([strong, entry("general")], "it", "fr", domains=FAMILY_LAW) == ["strong"]


def test_a_named_engine_serves_whatever_it_was_kept_for_and_does_not_escalate():
    entries = [entry("strong", escalation=True), entry("tax", domains=("tax law",)), entry("any")]
    assert names(entries, name="tax") == ["tax"]
    assert names(entries, name="strong") == ["strong"]


def test_the_pivot_is_only_for_pairs_without_an_engine():
    entries = [entry("english", "en:it"), entry("german", "it:de", "de:it")]
    assert names(entries, "en", "de") == ["english>german"]
    assert names([*entries, entry("direct", "en:de")], "en", "de") == ["direct"]
    assert Router(entries).pairs() == [("de", "it"), ("en", "de"), ("en", "it"), ("it", "de")]


@pytest.mark.parametrize(
    ("request_", "field", "cause"),
    [
        ({"source": "fr"}, "source", "Supported: de→en, de→it"),
        ({"target": "fr"}, "target", "it→fr is not supported"),
        ({"source": "de-CH", "target": "de"}, "source", "not supported"),
        ({"target": "en"}, "domain", "'tax', which is for tax law"),
        ({"name": "none"}, "engine", "Installed: general, tax"),
        ({"name": "tax"}, "target", "Supported: it→en"),
    ],
)
def test_a_refusal_names_the_field(request_, field, cause):
    entries = [entry("tax", "it:en", domains=("tax law",)), entry("general", "it:de", "de:it")]
    with pytest.raises(NoEngineError, match=cause) as refusal:
        names(entries, **request_)
    assert refusal.value.field == field


def test_an_engine_finds_its_own_name_for_a_pair():
    assert closest([("de", "it"), ("it", "de")], "it", "de-CH") == ("it", "de")


LADIN = entry("ladin", *map(":".join, permutations(["it", "lld-valbadia", "lld-gherd"], 2)))
BOTH_WAYS = entry("legal", "it:de", "de:it")


@pytest.mark.parametrize(
    ("source", "target", "pairs"),
    [
        ("lld-gherd", "lld-valbadia", [("lld-gherd", "lld-valbadia")]),
        ("de", "lld-gherd", [("de", "it"), ("it", "lld-gherd")]),
        ("lld-valbadia", "de", [("lld-valbadia", "it"), ("it", "de")]),
    ],
)
def test_ladin_has_its_own_engine_and_german_by_pivot(source, target, pairs):
    [way] = Router([LADIN, BOTH_WAYS]).ways(source, target)
    assert [leg.pair for leg in way] == pairs


@pytest.mark.parametrize("source", ["it", "de"])
def test_an_engine_reads_any_of_its_varieties_but_is_told_which_to_write(source):
    assert names([LADIN, BOTH_WAYS], "lld", source)[0].startswith("ladin")
    with pytest.raises(NoEngineError, match="which variety of lld: lld-gherd, lld-valbadia"):
        names([LADIN, BOTH_WAYS], source, "lld")
