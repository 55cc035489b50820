"""DeepL's keys, and the options of its texts and documents alike."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request
from marshmallow import fields
from marshmallow.validate import Length

from api.access import Role, caller, use_key
from api.compatible import delivery
from api.compatible.protocol import protocol_blueprint, sent
from api.parts import part
from api.schemas import Language, OptionsSchema
from storage.private_glossaries import Pair, PrivateGlossaries, PrivateGlossary
from terminology.grammar import primary
from translation.request import Options, RequestError

Json = dict[str, Any]


class Names(fields.List[str]):
    """A list, or one string with commas."""

    def __init__(self, **options: Any) -> None:
        super().__init__(fields.String(), load_default=list, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[str | None]:
        lists = super()._deserialize([value] if isinstance(value, str) else value, *args, **kwargs)
        return [name for one in lists for name in str(one).replace(",", " ").split()]


class DeepLOptionsSchema(OptionsSchema):
    target = Language(required=True, data_key="target_lang")
    source = Language(data_key="source_lang")
    glossary_id = fields.String()
    glossary_ids = Names(validate=Length(max=1, error="Only one glossary can be named."))


def deepl_blueprint(name: str) -> Blueprint:
    return protocol_blueprint(f"deepl_{name}", error_field="message", identify=_identify)


def options_for(loaded: Mapping[str, Any], data: bytes = b"") -> Options:
    options = delivery.options_for(loaded, data)
    if not (glossary_id := loaded.get("glossary_id") or "".join(loaded["glossary_ids"])):
        return options
    if not options.source:
        raise RequestError("source_lang", "Must be given with a glossary.")
    glossary, pair = own_glossary(glossary_id), (primary(options.source), primary(options.target))
    require_dictionary(glossary, pair, status=400)
    return replace(options, private_glossary=glossary.stored_name(pair))


def own_glossary(glossary_id: str) -> PrivateGlossary:
    found = part(PrivateGlossaries).get(glossary_id, caller().owner)
    return found or abort(404, "This key has no such glossary.")


def require_dictionary(glossary: PrivateGlossary, pair: Pair, *, status: int) -> None:
    if pair not in part(PrivateGlossaries).sizes(glossary):
        abort(status, f"The glossary has no dictionary for {'→'.join(pair)}.")


def _identify() -> None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    in_header = scheme.lower() == "deepl-auth-key"
    use_key(secret.strip() if in_header else str(sent().get("auth_key") or ""))
    if not caller().may(Role.TRANSLATOR):
        abort(403, "Send a key as `Authorization: DeepL-Auth-Key KEY`.")
