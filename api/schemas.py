"""What callers of the pipeline send and get."""

from collections.abc import Mapping
from typing import Any, ClassVar

from marshmallow import RAISE, Schema, ValidationError, fields, post_load, validates_schema
from marshmallow.validate import Length, OneOf, Regexp

from api.access import Caller
from glossaries.languages import language_tag
from terminology.concepts import Status
from terminology.inclusive import Style
from terminology.violations import Kind, Severity, Verdict
from translation.request import DEFAULT_LEGAL_SYSTEM, Options, RequestTerm

MAX_TEXTS = 10_000
MAX_TERMS = 2000
_NAME = Length(max=200)
_WORDS = [_NAME, Regexp(r"(?s).*[^\W_]", error="Must hold a letter or digit.")]


def _doc(description: str, **more: object) -> dict[str, object]:
    return {"description": description, **more}


class Language(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        written = super()._deserialize(value, *args, **kwargs)
        if not (tag := language_tag(written[:100])):
            raise ValidationError("Must be a BCP 47 language tag, such as `de`.")
        return tag


class Texts(fields.Field[list[str]]):
    """A string or a list of them, loaded as a list."""

    SHAPE: ClassVar = [
        {"type": "string"},
        {"type": "array", "items": {"type": "string"}, "maxItems": MAX_TEXTS},
    ]

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(metadata=_doc(description, oneOf=self.SHAPE), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[str]:
        texts = [value] if isinstance(value, str) else value
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise ValidationError("Must be a string or a list of strings.")
        if len(texts) > MAX_TEXTS:
            raise ValidationError(f"Must have at most {MAX_TEXTS} items.")
        return texts


class StrictSchema(Schema):
    class Meta:
        unknown = RAISE  # a misspelt option must not pass for a default


class RequestTermSchema(StrictSchema):
    source = fields.String(required=True, validate=_WORDS)
    target = fields.String(required=True, validate=_WORDS)
    forbidden = fields.List(fields.String(validate=_WORDS), validate=Length(max=50))

    @post_load
    def make(self, term: dict[str, Any], **_: object) -> RequestTerm:
        source, target, *forbidden = (
            " ".join(text.split())
            for text in (term["source"], term["target"], *term.get("forbidden", ()))
        )
        return RequestTerm(source, target, tuple(forbidden))


class OptionsSchema(StrictSchema):
    target = Language(required=True, metadata=_doc("A BCP 47 tag.", example="de"))
    source = Language(allow_none=True, metadata=_doc("Detected if left out.", example="it"))
    legal_system = fields.String(
        allow_none=True, validate=_NAME, metadata=_doc("`IT-BZ` by default.", example="IT-BZ")
    )
    domain = fields.String(
        allow_none=True, validate=_NAME, metadata=_doc("Settles homonyms.", example="labour law")
    )
    gender = fields.String(
        allow_none=True,
        validate=OneOf([style.value for style in Style]),
        metadata=_doc("The legal system's own by default."),
    )
    people = fields.Dict(
        fields.String(validate=_NAME),
        fields.String(validate=OneOf(["woman", "man", "anyone"])),
        validate=Length(max=100),
        metadata=_doc("Who holds an office, or is the `addressee`.", example={"sindaco": "woman"}),
    )
    terms = fields.List(
        fields.Nested(RequestTermSchema),
        validate=Length(max=MAX_TERMS),
        metadata=_doc("For this request alone; they outrank the glossaries."),
    )
    engine = fields.String(allow_none=True, validate=_NAME, metadata=_doc("Instead of routing."))
    reference = fields.String(
        allow_none=True, validate=_NAME, metadata=_doc("Your name for the text, kept in the log.")
    )


def options_from(loaded: Mapping[str, Any], caller: Caller) -> Options:
    """What `OptionsSchema` loaded, over the caller's defaults."""
    defaults = caller.defaults
    return Options(
        target=loaded["target"],
        source=loaded.get("source"),
        legal_system=loaded.get("legal_system") or defaults.legal_system or DEFAULT_LEGAL_SYSTEM,
        domain=loaded.get("domain") or defaults.domain,
        gender=loaded.get("gender") or defaults.gender,
        people=tuple((dict(defaults.people) | loaded.get("people", {})).items()),
        terms=tuple(loaded.get("terms", ())),
        engine=loaded.get("engine") or None,
        reference=loaded.get("reference"),
        caller=caller.name,
    )


class _TextOptionsSchema(OptionsSchema):
    format = fields.String(load_default="text", validate=OneOf(["text", "html"]))


class TranslateSchema(_TextOptionsSchema):
    text = Texts("One text, or a list of them.", required=True)


class CheckSchema(_TextOptionsSchema):
    target_text = Texts("The translation to check, or a list of them.", required=True)
    source_text = Texts("Without it, only the checks that need none are run.", allow_none=True)

    @validates_schema
    def check_lengths(self, body: dict[str, Any], **_: object) -> None:
        sources, targets = body.get("source_text"), body["target_text"]
        if sources is not None and len(sources) != len(targets):
            cause = f"Has {len(targets)} items, but `source_text` has {len(sources)}."
            raise ValidationError(cause, "target_text")


class SpanSchema(Schema):
    text = fields.String(required=True)
    start = fields.Integer(required=True, metadata=_doc("In code points."))
    end = fields.Integer(required=True)


class TermUseSchema(Schema):
    concept = fields.String(required=True)
    source = fields.Nested(SpanSchema, required=True)
    target = fields.Nested(SpanSchema, required=True)
    glossary = fields.String(required=True)
    term_status = fields.Enum(Status, by_value=True, required=True)


class ViolationSchema(Schema):
    kind = fields.Enum(Kind, by_value=True, required=True)
    severity = fields.Enum(Severity, by_value=True, required=True)
    source = fields.Nested(SpanSchema, allow_none=True)
    target = fields.Nested(SpanSchema, allow_none=True)
    expected = fields.List(
        fields.String(), metadata=_doc("Each can replace `target`; without one, what is lacking.")
    )
    concept = fields.String(allow_none=True)
    glossary = fields.String(allow_none=True)
    term_status = fields.Enum(Status, by_value=True, allow_none=True)
    message = fields.String(required=True)


class TranslationSchema(Schema):
    text = fields.String(required=True)
    status = fields.Enum(Verdict, by_value=True, required=True)
    terms = fields.List(fields.Nested(TermUseSchema), required=True)
    violations = fields.List(fields.Nested(ViolationSchema), required=True)


class SignatureSchema(Schema):
    engine = fields.String(allow_none=True)
    glossary = fields.String()
    termbound = fields.String()


class ResultSchema(Schema):
    """Describes `Result.as_json`, which is many times faster than dumping through it."""

    id = fields.String(required=True)
    source = fields.String(allow_none=True)
    target = fields.String(required=True)
    legal_system = fields.String(required=True)
    translations = fields.List(fields.Nested(TranslationSchema), required=True)
    unused_terms = fields.List(fields.String(), required=True)
    signature = fields.Nested(SignatureSchema, required=True)
