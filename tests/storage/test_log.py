import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from storage import log_chain
from storage.database import Database, timestamp
from storage.log import Action, Review, ViolationLog
from storage.log_chain import BrokenChainError
from storage.log_entries import LONGEST_SENTENCE
from storage.log_queries import Selection
from terminology.violations import Kind
from tests.storage.logged import SOURCE, TARGET, finding, request, span

seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield database


@pytest.fixture
def log(database):
    return ViolationLog(database, sentence_days=30)


@pytest.fixture
def record_days_ago(log, monkeypatch):
    def record(days, logged):
        with monkeypatch.context() as patch:
            then = datetime.now(UTC) - timedelta(days=days)
            patch.setattr(log_chain, "timestamp", lambda: timestamp(then))
            log.record(logged)

    return record


def found(log, search="", *, since=None, until=None, **values):
    return list(log.queries.all(Selection(values=values, search=search, since=since, until=until)))


def alter(database, script):
    with closing(sqlite3.connect(database.path)) as connection:
        connection.executescript(script)


def test_a_violation_is_stored_with_its_circumstances(log):
    log.record(request(finding(), domain="labour law", reference="act 7"))
    [logged] = found(log)
    assert (logged.kind, logged.caller, logged.glossary_version) == ("foreign_term", "cms", "v1")
    assert (logged.domain, logged.reference, logged.review) == ("labour law", "act 7", "open")
    assert (logged.source_sentence, logged.target_sentence) == (SOURCE, TARGET)
    assert (logged.target, logged.expected) == (span(TARGET, "Tarifvertrag"), ["Kollektivvertrag"])


def test_an_endless_sentence_is_stored_around_its_finding(log):
    log.record(request(finding(target="und " * 5000 + TARGET + " und" * 5000)))
    [logged] = found(log)
    assert len(logged.target_sentence) == LONGEST_SENTENCE
    assert logged.target_sentence[logged.target.start : logged.target.end] == "Tarifvertrag"


def test_a_retry_is_logged_once_but_its_key_hides_nothing_else(log):
    log.record(request(finding(), id="first", retry_key="k"))
    log.record(request(finding(), id="retry", retry_key="k"))
    log.record(request(finding(target="Ein Tarifvertrag."), id="other text", retry_key="k"))
    log.record(request(finding(), id="other caller", retry_key="k", caller="web"))
    assert [one.request for one in found(log)] == ["other caller", "other text", "first"]


def test_taking_a_text_shows_which_findings_were_corrected(log):
    amount = finding(kind=Kind.NUMBER_MISMATCH, concept=None)
    log.record(request(finding(), amount, finding("Un altro contratto.")))
    log.record(request(id="stranger's", action=Action.TAKE, follows="r1", caller="web"))
    assert {one.outcome for one in found(log)} == {None}

    still_wrong = finding(target="Der Vertrag gilt.", kind=Kind.MISSING_TERM)
    log.record(request(still_wrong, id="r2", action=Action.TAKE, follows="r1"))
    assert [one.outcome for one in found(log, request="r1")] == ["corrected", "corrected", "kept"]
    assert len(found(log, outcome="corrected")) == 2
    assert log.statistics().total.requests == 1


def test_the_latest_review_counts(log):
    log.record(request(finding()))
    [logged] = found(log)
    log.review(logged, Review.CONFIRMED, author="audit", note="wrong")
    log.review(logged, Review.DISMISSED, author="legal", note="a quotation")
    assert not found(log, review="open") + found(log, review="confirmed") + found(log, "wrong")
    assert [one.reviewer for one in found(log, "quotation", review="dismissed")] == ["legal"]


@pytest.mark.parametrize(
    ("search", "matches"),
    [
        ("tarifvertrag ROSSI", True),
        ("fur", True),
        ("Tarif", False),
        ("Tarif*", True),
        ("Kollektivvertrag", True),
        ('"Frau Rossi"', True),
        ("„Rossi Frau“", False),
        ("Rossi OR Bianchi", False),
        ("kind0*", False),
    ],
)
def test_search(log, search, matches):
    log.record(request(finding()))
    assert bool(found(log, search)) == matches


@seeded
@given(text=st.text(min_size=1) | st.text('"*():^- aNOT\0', min_size=1))
def test_any_text_can_be_logged_searched_and_filtered_by(log, text):
    log.record(request(finding(text, text), reference=text))
    assert {one.target_sentence for one in found(log, reference=text)} == {text}
    assert found(log, text, kind="omission") == []
    assert log.verify() == log.head()


def test_pages_hold_every_match_once(log):
    for number in range(7):
        log.record(request(finding(), finding(kind=Kind.OMISSION), id=str(number)))
    selection = Selection(values={"kind": "omission", "caller": "cms"})
    first = log.queries.page(selection, limit=4)
    log.record(request(finding(kind=Kind.OMISSION), id="meanwhile"))
    second = log.queries.page(selection, limit=3, cursor=first.next)
    assert [one.request for one in first.violations + second.violations] == list("6543210")
    assert second.next is None


def test_periods_include_both_their_days(log, record_days_ago):
    for days in (9, 6, 3):
        record_days_ago(days, request(finding(), id=str(days)))
    oldest = datetime.fromisoformat(found(log)[-1].time).date()

    def within(since, until):
        days = {"since": oldest + timedelta(since), "until": oldest + timedelta(until)}
        return [one.request for one in found(log, kind="foreign_term", **days)]

    assert within(0, 3) == ["6", "9"]
    assert within(1, 2) == within(-5, -1) == within(7, 9) == []


def test_rates_have_their_denominator(log, record_days_ago):
    record_days_ago(40, request(finding()))
    log.record(request(finding(), sentences=4, enforced={"collective-agreement": 2, "act": 1}))
    log.record(request(sentences=6, enforced={"collective-agreement": 1}, caller="web"))
    statistics = log.statistics()
    assert (statistics.total.enforced, statistics.total.per_100_sentences) == (4, 10)
    assert statistics.statuses == {"clean": 1, "flagged": 1}
    assert statistics.kinds == {"foreign_term": 1}
    [concept] = statistics.concepts
    assert (concept.term, concept.violations, concept.enforced) == ("contratto collettivo", 1, 3)
    assert log.statistics(caller="web").total.violations == 0


@pytest.mark.parametrize(
    ("change", "entry"),
    [
        ("UPDATE violations SET kind = 'omission' WHERE id >= 4", 4),
        ("UPDATE violations SET caller = NULL WHERE id = 2", 2),
        ("UPDATE requests SET sentences = 100 WHERE id = 3", 3),
        ("UPDATE violation_texts SET target_sentence = x'00ff' WHERE id = 4", 4),
        ("UPDATE marks SET value = 'dismissed'", 7),
        ("DELETE FROM violation_texts WHERE id = 6", 6),
        ("DELETE FROM violations WHERE id = 4", 4),
        ("DELETE FROM requests WHERE id = 1", 1),
        ("DELETE FROM marks", 7),
    ],
)
def test_verifying_names_the_first_entry_at_fault(database, log, change, entry):
    for _ in range(3):
        log.record(request(finding()))
    log.review(found(log)[0], Review.CONFIRMED, author="audit")
    alter(database, change)
    with pytest.raises(BrokenChainError) as broken:
        log.verify()
    assert broken.value.entry == entry


def test_a_head_kept_elsewhere_shows_a_cut_or_rewritten_end(database, log):
    log.record(request())
    earlier = log.head()
    log.record(request())
    witnessed = log.head()
    assert log.verify(witnessed=earlier) == witnessed
    alter(database, "DELETE FROM requests WHERE id = 2")
    alter(database, f"UPDATE log_head SET entry = 1, hash = '{earlier.hash}'")
    with pytest.raises(BrokenChainError, match="Entry 2 is missing"):
        log.verify(witnessed=witnessed)
    log.record(request(id="in its place"))
    with pytest.raises(BrokenChainError, match="rewritten"):
        log.verify(witnessed=witnessed)


def test_two_writers_build_one_chain(tmp_path, log):
    with closing(Database(tmp_path)) as second, ThreadPoolExecutor(8) as pool:
        logs = [log, ViolationLog(second, sentence_days=30)]
        list(pool.map(lambda number: logs[number % 2].record(request(finding())), range(60)))
    assert log.verify().entry == 120


def test_what_was_recorded_survives_a_kill(tmp_path, log):
    script = """if True:
        import itertools, pathlib, sys
        from storage.log import Database, ViolationLog
        from tests.storage.logged import finding, request
        log = ViolationLog(Database(pathlib.Path(sys.argv[1])), sentence_days=30)
        for number in itertools.count():
            log.record(request(finding(), id=str(number)))
            print(number, flush=True)"""
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as writer:
        confirmed = [writer.stdout.readline() for _ in range(30)]
        writer.send_signal(signal.SIGKILL)
        confirmed += writer.stdout.readlines()
    assert set(map(int, confirmed)) <= {int(one.request) for one in found(log)}
    assert log.verify() == log.head()


def test_erasure_leaves_terms_and_chain_and_no_trace_in_any_file(tmp_path, log, record_days_ago):
    name = "Der Tarifvertrag von Xaver Qwertzhuber"
    lost = finding(target=name, kind=Kind.OMISSION, expected=("Qwertzhuber",), message=name)
    for _ in range(40):
        record_days_ago(31, request(*[finding(target=name), lost] * 15))
    record_days_ago(29, request(finding(), id="recent"))
    assert len(found(log, "Qwertzhuber")) == 1200

    assert log.erase_expired() == 1200
    assert log.erase_expired() == 0
    assert not any(b"wertzhuber" in path.read_bytes() for path in tmp_path.iterdir())
    assert [one.request for one in found(log, "Rossi")] == ["recent"]
    old = found(log, "Tarifvertrag", kind="foreign_term")[-1]
    assert (old.erased, old.target_sentence, old.target_term) == (True, None, "Tarifvertrag")
    assert log.verify() == log.head()
