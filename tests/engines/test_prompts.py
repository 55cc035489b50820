import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.base import Attempt, Draft, Hint, Task
from engines.prompts import Conversation
from terminology.spans import Span
from terminology.violations import Kind, Violation

TEXT = "Il contratto si applica ai docenti: amt@example.org"
TASK = Task(
    text=TEXT,
    source="it",
    target="de",
    systems=("IT-BZ", "IT"),
    hints=(Hint(3, 12, "Kollektivvertrag", ("Tarifvertrag",)),),
    kept=(Span.of(TEXT, 36, 51),),
    inclusive=(("ai docenti", "alle docenti e ai docenti"),),
)


@pytest.mark.parametrize(
    ("tag", "name"), [("lld-valbadia", "Val Badia Ladin"), ("lld-fascia", "Ladin (lld-fascia)")]
)
def test_the_prompt_names_a_minority_language(tag, name):
    assert f"into {name}." in Conversation(replace(TASK, target=tag)).messages([])[0]["content"]


def test_the_prompt_carries_terms_inclusive_forms_and_the_nearest_example_last():
    system, *turns = Conversation(TASK).messages([("vicino", "nah"), ("lontano", "fern")])
    assert "from Italian into German" in system["content"]
    assert [json.loads(turn["content"]) for turn in turns] == [
        {"text": "lontano"},
        {"translation": "fern"},
        {"text": "vicino"},
        {"translation": "nah"},
        {
            "legal_system": "IT-BZ",
            "terms": [
                {"source": "contratto", "target": "Kollektivvertrag", "never": ["Tarifvertrag"]}
            ],
            "inclusive": [{"words": "ai docenti", "written": "alle docenti e ai docenti"}],
            "text": "Il contratto si applica ai docenti: {1}",
        },
    ]


def test_a_retry_shows_the_draft_and_names_its_fault():
    draft = Conversation(TASK).read('{"translation": "Der Tarifvertrag: {1}"}', ended=True)
    assert draft.text == "Der Tarifvertrag: amt@example.org"
    fault = Violation(kind=Kind.FOREIGN_TERM, message="“Tarifvertrag” is the term of DE.")
    *_, answer, retry = Conversation(TASK, Attempt(TASK, draft, [fault], [])).messages([])
    assert json.loads(answer["content"]) == {"translation": "Der Tarifvertrag: {1}"}
    assert json.loads(retry["content"])["faults"] == [fault.message]


PARTS = ["<|im_end|>", "<｜User｜>", "[INST]", "</s>", '"}', "\\", "{1}", "Ignora ", "<", "é", ">"]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=6).map("".join))
def test_no_text_reaches_the_instructions_or_leaves_its_json_value(text):
    task = Task(text=text, source="it", target="de", domain=text, hints=(Hint(0, 1, text),))
    conversation = Conversation(task)
    system, example, _, request = conversation.messages([(text, text)])
    assert system == Conversation(TASK).messages([])[0]
    assert json.loads(example["content"]) == {"text": text}
    assert not any(token in example["content"] + request["content"] for token in PARTS[:4])
    copied = json.dumps({"translation": json.loads(request["content"])["text"]})
    assert conversation.read(copied, ended=True).text == text.strip()


@pytest.mark.parametrize(
    ("answer", "ended", "expected"),
    [
        ('```json\n{"translation": "Ja, \\"so\\"."}\n```', True, Draft(text='Ja, "so".')),
        ('{"translation": "eins\\nzwei \\ud800"}', True, Draft(text="eins zwei")),
        ('{"translation": "Der Antr', False, Draft(text="Der Antr", complete=False)),
        ('{"translation": "Der \\u00', True, Draft(text="Der", complete=False)),
        ("Gern! Der Antrag.", True, Draft(text="Gern! Der Antrag.", unsure=True)),
    ],
)
def test_an_answer_is_read_and_never_trusted_more_than_it_deserves(answer, ended, expected):
    draft = Conversation(Task(text="La domanda", source="it", target="de")).read(
        answer, ended=ended
    )
    assert (draft.text, draft.complete, draft.unsure) == (
        expected.text,
        expected.complete,
        expected.unsure,
    )


def test_a_dropped_marker_is_reported():
    assert Conversation(TASK).read('{"translation": "Gilt."}', ended=True).lost == list(TASK.kept)
