import csv

import pytest

from glossaries.person_lists import SHIPPED, PersonListError, load_inclusive
from terminology.edits import EditedText
from terminology.words import Words

HEADER = "singular\tplural\tfeminine\tfeminine_plural\tsense\n"


def faults(rules, text, system="IT-BZ"):
    policy = rules.policy(source_language=None, target_language="de", systems=[system])
    return [violation.expected for violation in policy.check(None, text)]


@pytest.mark.parametrize("language", ["de", "it"])
def test_each_language_has_600_person_nouns_once_each(language):
    with (SHIPPED / f"nouns.{language}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert sum(bool(row["feminine"]) for row in rows) >= 600
    assert len({row["singular"].lower() for row in rows}) == len(rows)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_user_adds_and_overrides_nouns(tmp_path, encoding, newline):
    rows = "Seiler\tSeiler\tSeilerin\tSeilerinnen\n\nMieter\tMieter\t\t\tthing\n"
    (tmp_path / "nouns.de.tsv").write_text(HEADER + rows, encoding=encoding, newline=newline)
    text = "Die Drahtseiler und die Mieter wählen."
    assert faults(load_inclusive(), text) == [("Mieterinnen und Mieter",)]
    assert faults(load_inclusive(tmp_path), text) == [("Drahtseilerinnen und Drahtseiler",)]


def test_a_user_sets_a_house_style(tmp_path):
    (tmp_path / "house-styles.tsv").write_text("legal_system\tgender\tfirst\nat\tpair\tmasculine\n")
    rules = load_inclusive(tmp_path)
    inheriting = rules.policy(source_language=None, target_language="de", systems=["AT-7", "AT"])
    assert inheriting.house.style.value == "pair"
    assert faults(rules, "Die Mieter wählen.", "AT") == [("Mieter und Mieterinnen",)]


def test_a_user_adds_a_formula(tmp_path):
    (tmp_path / "formulas.tsv").write_text("language\tformula\nde\tHaus der Mieter\n")
    assert faults(load_inclusive(tmp_path), "Das Haus der Mieter ist offen.") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((HEADER + "Koch\tKöche\n").encode(), "line 2: the column `feminine` is empty"),
        ((HEADER + "Koch\tKöche\t\t\tding\n").encode(), "line 2: `sense` must be one of"),
        ((HEADER + "Koch\tKöche\n").encode("cp1252"), "must be saved as UTF-8"),
    ],
)
def test_a_faulty_list_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "nouns.de.tsv").write_bytes(content)
    with pytest.raises(PersonListError, match=cause):
        load_inclusive(tmp_path)


def test_glossary_terms_get_their_feminines():
    rules = load_inclusive()
    assert rules.feminines("de", "amtsdirektor") == ("amtsdirektorin", "amtsdirektorinnen")
    assert rules.feminines("it", "assessore") == ("assessora", "assessore")
    assert rules.feminines("de", "vater") == rules.feminines("en", "teacher") == ()


def test_a_user_adds_a_title(tmp_path):
    (tmp_path / "titles.tsv").write_text("it\tde\nguida fluviale\tFlussführer\n", "utf-8")
    rules = load_inclusive(tmp_path)
    policy = rules.policy(source_language="it", target_language="de", systems=["IT-BZ"])
    text = "Si cerca una guida fluviale."
    [term] = policy.person_terms(policy.read(text), EditedText(text), Words(text, str))
    assert (term.span.text, term.wording) == ("guida fluviale", "Flussführer")
