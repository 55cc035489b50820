"""What callers send with a file, and what they learn about its job."""

from flask_smorest.fields import Upload
from marshmallow import Schema, fields

from api.schemas import OptionsSchema, SignatureSchema, ViolationSchema
from storage.jobs import JobStatus
from translation.documents import FORMATS
from translation.formats.base import Layout


class DocumentUploadSchema(OptionsSchema):
    file = Upload(required=True, metadata={"description": ", ".join(FORMATS)})
    layout = fields.Enum(
        Layout,
        by_value=True,
        load_default=None,
        metadata={"description": "For DOCX. By default `fill` for a two-language table."},
    )
    comments = fields.Boolean(
        load_default=False, metadata={"description": "Violations as comments, in DOCX, ODT, XLIFF."}
    )


class JobSchema(Schema):
    id = fields.String()
    status = fields.Enum(JobStatus, by_value=True)
    progress = fields.Float(metadata={"description": "From 0 to 1."})
    filename = fields.String()
    result_name = fields.String()
    characters = fields.Integer()
    created = fields.String()
    expires = fields.String()
    verdict = fields.String(allow_none=True, metadata={"description": "clean, review or flagged"})
    error = fields.String(allow_none=True, metadata={"description": "Why it failed."})


class JobListSchema(Schema):
    documents = fields.List(fields.Nested(JobSchema))


class FaultyPassageSchema(Schema):
    source = fields.String()
    target = fields.String()
    violations = fields.List(fields.Nested(ViolationSchema))


class DocumentReportSchema(Schema):
    verdict = fields.String()
    source = fields.String(allow_none=True)
    layout = fields.Enum(Layout, by_value=True)
    translated = fields.Integer(metadata={"description": "Paragraphs, cells and labels."})
    checked = fields.Integer(metadata={"description": "Those that had a translation already."})
    passages = fields.List(fields.Nested(FaultyPassageSchema))
    unused_terms = fields.List(fields.String())
    signature = fields.Nested(SignatureSchema, allow_none=True)


class ReportedJobSchema(JobSchema):
    report = fields.Nested(DocumentReportSchema, allow_none=True)
