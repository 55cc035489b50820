import re
from itertools import product
from pathlib import Path

import pytest
from flask import Flask

import api
from api.pages.explanations import explain
from api.pages.wording import LANGUAGES, catalogue, language
from storage.glossaries import Action as Change
from storage.log import Action, Outcome, Review
from terminology.concepts import Gender, PartOfSpeech, Status, Use
from terminology.inclusive import Style
from terminology.violations import Kind, Severity, Verdict
from translation.formats.base import Layout

SECTIONS = {
    "action": Action,
    "change": Change,
    "documents": Verdict,
    "gender": Style,
    "genus": Gender,
    "judgement": Review,
    "kind": Kind,
    "layout": Layout,
    "outcome": Outcome,
    "pos": PartOfSpeech,
    "severity": Severity,
    "status": Status,
    "use": Use,
}


def reading(accepted):
    return Flask(__name__).test_request_context(headers={"Accept-Language": accepted})


@pytest.mark.parametrize("tag", ["de", "it"])
def test_every_language_has_the_same_messages_and_placeholders(tag):
    def placeholders(messages):
        return {key: set(re.findall(r"{\w+}", text)) for key, text in messages.items()}

    assert placeholders(catalogue(tag)) == placeholders(catalogue("en"))


def test_every_message_that_is_asked_for_exists():
    files = [*Path(api.__file__).parent.rglob("*.html"), *Path(api.__file__).parent.rglob("*.py")]
    named = {
        key
        for path in files
        for key in re.findall(r"""say\(["'](\w+\.\w+)["'] ?[,)]""", path.read_text("utf-8"))
    }
    named |= {f"{section}.{value}" for section, values in SECTIONS.items() for value in values}
    assert {key for key in named if not {key, f"{key}.other"} & catalogue("en").keys()} == set()


@pytest.mark.parametrize("tag", LANGUAGES)
def test_every_violation_is_explained_without_quoting_what_it_lacks(tag):
    with reading(tag):
        for kind, severity, source, target, expected in product(
            Kind, Severity, ["a", None], ["b", None], [True, False]
        ):
            words = explain(kind, severity, source=source, target=target, expected=expected)
            assert words.endswith(".") and not re.search("“”|„“|«»", words)


@pytest.mark.parametrize(
    ("accepted", "tag"), [("de-AT,en;q=0.5", "de"), ("lld,it;q=0.9,de;q=0.8", "it"), ("fr", "en")]
)
def test_the_browsers_first_known_language_is_used(accepted, tag):
    with reading(accepted):
        assert language() == tag
