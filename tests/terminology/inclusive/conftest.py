import pytest

from glossaries.person_lists import load_inclusive
from terminology.edits import EditedText


@pytest.fixture(scope="session")
def rules():
    return load_inclusive()


@pytest.fixture
def policy(rules):
    def build(source="it", target="de", *, system="IT-BZ", **options):
        return rules.policy(
            source_language=source, target_language=target, systems=[system], **options
        )

    return build


@pytest.fixture
def rewrite(policy):
    """What becomes of a draft, given its source."""

    def run(text, draft, source="it", target="de", *, links=(), **options):
        chosen = policy(source, target, **options)
        return EditedText(draft, chosen.rewrite(chosen.read(text), draft, links)).text

    return run


@pytest.fixture
def check(policy):
    """Each violation's kind, severity and wording. Without `text` there is no source."""

    def run(text, translation, source="it", target="de", **options):
        chosen = policy(source if text else None, target, **options)
        found = chosen.check(chosen.read(text) if text else None, translation)
        return [(v.kind.value, v.severity.value, (v.target or v.source).text) for v in found]

    return run
