"""What the translation memory takes and gives."""

from flask_smorest.fields import Upload
from marshmallow import Schema, fields
from marshmallow.validate import Length

from api.schemas import Language, SpanSchema, StrictSchema


class LegalSystemSchema(StrictSchema):
    legal_system = fields.String(allow_none=True, validate=Length(max=200))


class TmxUploadSchema(LegalSystemSchema):
    file = Upload(required=True, metadata={"description": "TMX"})


class ImportedSchema(Schema):
    read = fields.Integer()
    added = fields.Integer()
    known = fields.Integer()
    skipped = fields.Integer(metadata={"description": "With text in fewer than two languages."})


class LookUpSchema(LegalSystemSchema):
    text = fields.String(required=True)
    source = Language(allow_none=True, metadata={"description": "Detected if left out."})
    target = Language(required=True)


class ApprovalSchema(LegalSystemSchema):
    source_text = fields.String(required=True)
    target_text = fields.String(required=True)
    source = Language(required=True)
    target = Language(required=True)


class MemoryPairSchema(Schema):
    id = fields.Integer()
    source = fields.String()
    target = fields.String()


class ApprovedSchema(Schema):
    units = fields.List(fields.Nested(MemoryPairSchema))


class MatchSchema(MemoryPairSchema):
    similarity = fields.Integer(metadata={"description": "In percent. Only 100 is reused."})


class SentenceMatchesSchema(Schema):
    source = fields.Nested(SpanSchema)
    matches = fields.List(fields.Nested(MatchSchema))


class MatchListSchema(Schema):
    sentences = fields.List(fields.Nested(SentenceMatchesSchema))


class HoldingSchema(Schema):
    legal_system = fields.String()
    languages = fields.List(fields.String())
    units = fields.Integer()


class HoldingListSchema(Schema):
    holdings = fields.List(fields.Nested(HoldingSchema))
