"""What terminologists send and get."""

from typing import Any

from flask_smorest.fields import Upload
from marshmallow import Schema, ValidationError, fields, post_load
from marshmallow.validate import Length, OneOf, Range

from api.schemas import StrictSchema
from glossaries.files import EXPORT_FORMATS
from glossaries.languages import language_tag
from glossaries.reading import MAX_TERMS_PER_CONCEPT
from glossaries.terms import MAX_NAME, MAX_PROSE
from terminology.concepts import Concept, Gender, PartOfSpeech, Status, Term, Use


def _about(meaning: str) -> dict[str, str]:
    return {"description": meaning}


def _names(meaning: str) -> fields.List[str]:
    name = fields.String(validate=Length(1, MAX_NAME))
    return fields.List(name, validate=Length(max=90), metadata=_about(meaning))


class _Language(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        if tag := language_tag(super()._deserialize(value, attr, data, **kwargs)[:MAX_NAME]):
            return tag
        raise ValidationError("Not a language; use a tag such as de or it.")


def _frozen(loaded: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(one) if isinstance(one, list) else one for name, one in loaded.items()}


class GlossaryTermSchema(StrictSchema):
    language = _Language(required=True)
    text = fields.String(required=True, validate=Length(1, MAX_NAME))
    legal_systems = _names("Where the term is used; none means everywhere.")
    status = fields.Enum(Status, by_value=True)
    use = fields.Enum(Use, by_value=True, allow_none=True)
    pos = fields.Enum(PartOfSpeech, by_value=True)
    gender = fields.Enum(Gender, by_value=True, allow_none=True)
    plural = fields.String(validate=Length(max=MAX_NAME), metadata=_about("`-` if it has none."))
    forms = _names("Other spellings, and forms that no rule gives.")
    note = fields.String(validate=Length(max=MAX_PROSE))

    @post_load
    def build(self, loaded: dict[str, Any], **_: object) -> Term:
        return Term(**_frozen(loaded))


class ConceptSchema(StrictSchema):
    id = fields.String(load_default="", validate=Length(max=MAX_NAME))
    terms = fields.List(
        fields.Nested(GlossaryTermSchema), required=True, validate=Length(1, MAX_TERMS_PER_CONCEPT)
    )
    domains = _names("The legal domains in which the terms have this meaning.")
    definition = fields.String(validate=Length(max=MAX_PROSE))

    @post_load
    def build(self, loaded: dict[str, Any], **_: object) -> Concept:
        return Concept(**_frozen(loaded))


class GlossaryFileSchema(Schema):
    file = Upload(required=True, metadata=_about("TBX, MultiTerm XML, XLSX, CSV or TSV."))


class ImportOptionsSchema(StrictSchema):
    dry_run = fields.Boolean(metadata=_about("Report, and change nothing."))
    skip_bad = fields.Boolean(metadata=_about("Import the concepts that have no problem."))
    merge = fields.Boolean(metadata=_about("Keep the concepts that the file does not have."))


class AtVersionSchema(StrictSchema):
    version = fields.Integer(metadata=_about("By default, the version in force."))


class GlossaryExportSchema(AtVersionSchema):
    format = fields.String(load_default="csv", validate=OneOf(list(EXPORT_FORMATS)))


class _SearchSchema(StrictSchema):
    text = fields.String(
        data_key="q",
        validate=Length(max=MAX_NAME),
        metadata=_about("Part of a term; case and accents are ignored."),
    )
    language = _Language(metadata=_about("Search this language's terms only."))
    domain = fields.String(metadata=_about("Only concepts in this domain, or one inside it."))
    offset = fields.Integer(validate=Range(0, 10**9), metadata=_about("The last page's `next`."))
    limit = fields.Integer(load_default=50, validate=Range(1, 1000))


class ConceptSearchSchema(_SearchSchema, AtVersionSchema):
    pass


class TermSearchSchema(_SearchSchema):
    glossary = fields.String(metadata=_about("Search this glossary only."))


class ComparedVersionsSchema(StrictSchema):
    old = fields.Integer(data_key="from", required=True)
    new = fields.Integer(data_key="to", metadata=_about("By default, the version in force."))


class GlossarySchema(Schema):
    name = fields.String()
    version = fields.Raw(metadata=_about("A number; for the shipped glossary, a hash."))
    concepts = fields.Integer()
    time = fields.String(allow_none=True)
    author = fields.String(allow_none=True)
    read_only = fields.Boolean()


class GlossaryListSchema(Schema):
    glossaries = fields.List(fields.Nested(GlossarySchema))


class _CountsSchema(Schema):
    version = fields.Integer(allow_none=True)
    concepts = fields.Integer(metadata=_about("In the glossary afterwards."))
    added = fields.Integer()
    changed = fields.Integer()
    removed = fields.Integer()


class GlossaryVersionSchema(_CountsSchema):
    time = fields.String()
    author = fields.String()
    action = fields.String(metadata=_about("import, edit, restore or delete"))


class GlossaryVersionListSchema(Schema):
    versions = fields.List(fields.Nested(GlossaryVersionSchema))


class RemarkSchema(Schema):
    row = fields.Integer(attribute="place.row", metadata=_about("In XML, the line."))
    sheet = fields.String(attribute="place.sheet", allow_none=True)
    concept = fields.String(allow_none=True)
    detail = fields.String(attribute="cause")


class GlossaryReportSchema(_CountsSchema):
    name = fields.String()
    terms = fields.Integer(metadata=_about("In what was sent, without skipped concepts."))
    conflicts = fields.List(fields.Nested(RemarkSchema))
    warnings = fields.List(fields.Nested(RemarkSchema))
    skipped = fields.List(fields.Nested(RemarkSchema))
    concept = fields.Nested(ConceptSchema, allow_none=True)


class DifferenceSchema(Schema):
    id = fields.String()
    before = fields.Nested(ConceptSchema, allow_none=True)
    after = fields.Nested(ConceptSchema, allow_none=True)


class ComparisonSchema(Schema):
    differences = fields.List(fields.Nested(DifferenceSchema))


class ConceptPageSchema(Schema):
    concepts = fields.List(fields.Nested(ConceptSchema))
    next = fields.Integer(allow_none=True)


class TermHitSchema(Schema):
    glossary = fields.String()
    concept = fields.Nested(ConceptSchema)


class TermPageSchema(Schema):
    hits = fields.List(fields.Nested(TermHitSchema))
    next = fields.Integer(allow_none=True)


class ParentSchema(StrictSchema):
    parent = fields.String(load_default=None, validate=Length(max=MAX_NAME))


class NodeSchema(ParentSchema):
    name = fields.String()
    labels = fields.Dict(fields.String(), fields.String(), metadata=_about("By language."))
    shipped = fields.Boolean()


class DomainListSchema(Schema):
    domains = fields.List(fields.Nested(NodeSchema))


class LegalSystemListSchema(Schema):
    legal_systems = fields.List(fields.Nested(NodeSchema))
