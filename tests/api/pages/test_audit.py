import pytest
from hypothesis import given
from hypothesis import strategies as st

from api.pages import charts
from api.pages.audit import PAGE_SIZE
from api.parts import part
from storage.database import Database
from storage.log import ViolationLog
from storage.log_statistics import Counts, Statistics
from terminology.violations import Kind
from tests.storage.logged import finding, request

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def log(app):
    with app.app_context():
        return part(ViolationLog)


@pytest.mark.parametrize("address", ["/audit", "/audit/trends", "/audit/2"])
def test_the_pages_need_the_role(visit, address):
    assert visit(address).texts("h1") == ["Sign in"]
    refused = visit(address, "terminologist")
    assert (refused.status, refused.texts("#problem strong")) == (
        403,
        ["You do not have permission for this."],
    )


def test_filters_hold_across_pages_and_exports(visit, log):
    log.record(request(*[finding()] * (PAGE_SIZE + 1)))
    log.record(request(finding(target=MARKUP, kind=Kind.OMISSION), caller=MARKUP))
    page = visit("/audit", "auditor")
    assert MARKUP in page.texts(".excerpt p") and not page.page.select("main script")

    page.press("Apply", kind="foreign_term", q="rossi")
    assert page.texts(".findings h2") == ["Term of another legal system"] * PAGE_SIZE
    assert page.follow("Next page").texts(".findings mark") == [
        "contratto collettivo",
        "Tarifvertrag",
    ]
    assert len(page.follow("JSONL").response.data.splitlines()) == PAGE_SIZE + 1


@pytest.mark.parametrize("address", ["/audit", "/audit/trends"])
def test_a_bad_period_is_explained_and_stays_in_the_form(visit, address):
    page = visit(address, "auditor").press("Apply", since="2027-02-01", until="2027-01-01")
    assert (page.status, page.texts("#problem strong")) == (422, ["Check the period."])
    assert page.value("since") == "2027-02-01"


def test_a_review_is_stored_with_its_note(visit, log, logged):
    log.record(request(finding()))
    page = visit("/audit", "auditor").press("Dismiss", note="Quotes German law.")
    assert "Dismissed" in page.texts(".badge")
    assert [(one["review"], one["note"]) for one in logged()] == [
        ("dismissed", "Quotes German law.")
    ]
    page.press("Reopen")
    assert logged()[0]["review"] == "open"


def test_an_erased_finding_still_names_its_terms(app, visit, log):
    log.record(request(finding()))
    with app.app_context():
        ViolationLog(part(Database), sentence_days=0).erase_expired()
    [entry] = visit("/audit", "auditor").texts(".findings > li")
    assert "“Tarifvertrag” belongs" in entry and "erased" in entry and "Rossi" not in entry


def test_trends_give_rates_and_lead_to_the_findings(visit, log):
    page = visit("/audit/trends", "auditor")
    assert "There were no requests in this period." in page.texts("main p")
    log.record(request(sentences=4, enforced={"collective-agreement": 3}))
    assert page.open("/audit/trends").texts(".totals dd") == ["1", "4", "3", "0", "0"]
    log.record(request(finding(), sentences=4))
    assert page.open("/audit/trends").texts(".totals dd") == ["2", "8", "3", "1", "12.5"]
    assert page.texts(".bars li")[0] == "contratto collettivo 1 of 4"
    assert len(page.follow("contratto collettivo").texts(".findings > li")) == 1


@given(st.lists(st.dates(), min_size=1, max_size=6, unique=True).map(sorted))
def test_a_charts_columns_cover_any_period_and_lose_no_count(days):
    counted = {str(day): Counts(violations=1) for day in days}
    nothing = {"total": Counts(), "callers": {}, "statuses": {}, "kinds": {}, "concepts": []}
    columns = charts.columns(Statistics(since=days[0], until=days[-1], days=counted, **nothing))
    assert len(columns) <= charts.MOST_COLUMNS
    assert (columns[0].since, columns[-1].until) == (days[0], days[-1])
    for since, until, counts in columns:
        assert counts.violations == sum(since <= day <= until for day in days)


@pytest.mark.parametrize(("highest", "top"), [(0, 2), (3.9, 4), (10, 20), (81, 100), (112.5, 200)])
def test_an_axis_ends_on_a_round_figure(highest, top):
    assert charts.axis_top(highest) == top
