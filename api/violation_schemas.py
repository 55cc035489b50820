"""What auditors send and get."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load, validates_schema
from marshmallow.validate import Length, OneOf, Range, Regexp

from api.schemas import StrictSchema
from storage.log import Action, Outcome, Review
from storage.log_export import FORMATS
from storage.log_queries import LAST_ENTRY, Selection
from terminology.violations import Kind, Severity

LONGEST_NOTE = 2000


def _value(meaning: str) -> fields.String:
    return fields.String(validate=Length(max=1000), metadata={"description": meaning})


class ScopeSchema(StrictSchema):
    since = fields.Date(metadata={"description": "The first day, in UTC."})
    until = fields.Date(metadata={"description": "The last day, in UTC."})
    caller = _value("A key's name, an office, `local` or `anonymous`.")
    legal_system = _value("Such as `IT-BZ`.")

    @pre_load
    def drop_blanks(self, query: Mapping[str, str], **_: object) -> dict[str, str]:
        return {name: query[name] for name in query if query[name] != ""}

    @validates_schema
    def check_period(self, scope: dict[str, Any], **_: object) -> None:
        if "since" in scope and "until" in scope and scope["since"] > scope["until"]:
            raise ValidationError("Must not be before `since`.", "until")


class FilterSchema(ScopeSchema):
    q = _value('Words and "phrases" that must all occur; `word*` finds beginnings.')
    kind = fields.Enum(Kind, by_value=True)
    severity = fields.Enum(Severity, by_value=True)
    action = fields.Enum(Action, by_value=True)
    review = fields.Enum(Review, by_value=True)
    outcome = fields.Enum(Outcome, by_value=True)
    concept = _value("A concept's id.")
    source_language = _value("Such as `it`.")
    target_language = _value("Such as `de`.")
    domain = _value("The domain that the request named.")
    engine = _value("As in a reply's signature.")
    glossary_version = _value("As in a reply's signature.")
    request = _value("A reply's id.")
    reference = _value("The caller's own name for the text.")
    cursor = fields.Integer(
        validate=Range(0, LAST_ENTRY), metadata={"description": "The last page's `next`."}
    )


class ViolationQuerySchema(FilterSchema):
    limit = fields.Integer(load_default=100, validate=Range(1, 1000))
    format = fields.String(
        load_default="json",
        validate=OneOf(["json", *FORMATS]),
        metadata={"description": "All but `json` give every match, as a file."},
    )


def selection(filters: Mapping[str, Any]) -> Selection:
    others = {"q", "since", "until", "cursor", "limit", "format"}
    return Selection(
        values={name: value for name, value in filters.items() if name not in others},
        search=filters.get("q", ""),
        since=filters.get("since"),
        until=filters.get("until"),
    )


class ReviewSchema(Schema):
    review = fields.Enum(Review, by_value=True, required=True)
    note = fields.String(
        load_default="",
        validate=[
            Length(max=LONGEST_NOTE),
            Regexp(r"[^\x00\ud800-\udfff]*\Z", error="Holds a character that is not text."),
        ],
    )


class SentenceSpanSchema(Schema):
    text = fields.String()
    start = fields.Integer()
    end = fields.Integer()


class LoggedViolationSchema(Schema):
    id = fields.Integer()
    time = fields.String(metadata={"format": "date-time"})
    kind = fields.String()
    severity = fields.String()
    source_term = fields.String(allow_none=True)
    target_term = fields.String(allow_none=True)
    expected = fields.List(fields.String())
    message = fields.String(allow_none=True)
    source_sentence = fields.String(allow_none=True)
    target_sentence = fields.String(allow_none=True)
    source = fields.Nested(SentenceSpanSchema, allow_none=True)
    target = fields.Nested(SentenceSpanSchema, allow_none=True)
    erased = fields.Boolean()
    concept = fields.String(allow_none=True)
    term_status = fields.String(allow_none=True)
    glossary = fields.String(allow_none=True)
    glossary_version = fields.String()
    engine = fields.String(allow_none=True)
    source_language = fields.String(allow_none=True)
    target_language = fields.String()
    legal_system = fields.String()
    domain = fields.String(allow_none=True)
    caller = fields.String()
    action = fields.String()
    request = fields.String()
    reference = fields.String(allow_none=True)
    outcome = fields.String(allow_none=True)
    review = fields.String()
    reviewer = fields.String(allow_none=True)
    review_time = fields.String(allow_none=True, metadata={"format": "date-time"})
    note = fields.String(allow_none=True)
    hash = fields.String()


class ViolationPageSchema(Schema):
    violations = fields.List(fields.Nested(LoggedViolationSchema))
    next = fields.Integer(allow_none=True)


class CountsSchema(Schema):
    requests = fields.Integer()
    sentences = fields.Integer()
    enforced = fields.Integer()
    violations = fields.Integer()
    per_100_sentences = fields.Float(allow_none=True)


class ConceptCountsSchema(Schema):
    concept = fields.String()
    term = fields.String(allow_none=True)
    violations = fields.Integer()
    enforced = fields.Integer()


class StatisticsSchema(Schema):
    since = fields.Date()
    until = fields.Date()
    total = fields.Nested(CountsSchema)
    days = fields.Dict(fields.String(), fields.Nested(CountsSchema))
    callers = fields.Dict(fields.String(), fields.Nested(CountsSchema))
    statuses = fields.Dict(fields.String(), fields.Integer())
    kinds = fields.Dict(fields.String(), fields.Integer())
    concepts = fields.List(fields.Nested(ConceptCountsSchema))


class HeadSchema(Schema):
    entry = fields.Integer()
    hash = fields.String()
