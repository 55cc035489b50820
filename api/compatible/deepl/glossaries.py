"""A key's own glossaries. One of version 2 is one of version 3 with a single dictionary."""

from flask import Response, abort
from marshmallow import Schema, fields
from marshmallow.validate import Length

from api.access import caller
from api.compatible.deepl.base import Json, deepl_blueprint, own_glossary, require_dictionary
from api.compatible.deepl.dictionaries import DictionarySchema, PairSchema, glossary_pairs, pair_of
from api.compatible.protocol import load
from api.parts import part
from storage.private_glossaries import Pair, PrivateGlossaries, PrivateGlossary

blueprint = deepl_blueprint("glossaries")

MAX_GLOSSARIES = 1000  # of one key
_TITLE = Length(min=1, max=1024)


class _SingleSchema(DictionarySchema):
    name = fields.String(required=True, validate=_TITLE)


class _ChangeSchema(Schema):
    name = fields.String(validate=_TITLE)
    dictionaries = fields.List(fields.Nested(DictionarySchema), load_default=list)


class _MultipleSchema(Schema):
    name = fields.String(required=True, validate=_TITLE)
    dictionaries = fields.List(fields.Nested(DictionarySchema), required=True, validate=Length(1))


@blueprint.get("/v2/glossary-language-pairs")
def language_pairs() -> Json:
    return {"supported_languages": list(map(_languages, glossary_pairs()))}


@blueprint.post("/v2/glossaries")
def create_single() -> tuple[Json, int]:
    body = load(_SingleSchema)
    return _single(_create(body["name"], [body])), 201


@blueprint.get("/v2/glossaries")
def list_single() -> Json:
    own = _store().of(caller().owner)
    return {"glossaries": [_single(one) for one in own if len(_store().sizes(one)) == 1]}


@blueprint.get("/v2/glossaries/<glossary_id>")
def show_single(glossary_id: str) -> Json:
    return _single(own_glossary(glossary_id))


@blueprint.get("/v2/glossaries/<glossary_id>/entries")
def single_entries(glossary_id: str) -> Response:
    glossary = own_glossary(glossary_id)
    return Response(_tsv(glossary, _only_pair(glossary)), mimetype="text/tab-separated-values")


@blueprint.delete("/v2/glossaries/<glossary_id>")
@blueprint.delete("/v3/glossaries/<glossary_id>")
def delete(glossary_id: str) -> tuple[str, int]:
    _store().delete(own_glossary(glossary_id), author=caller().name)
    return "", 204


@blueprint.post("/v3/glossaries")
def create() -> tuple[Json, int]:
    body = load(_MultipleSchema)
    return _multiple(_create(body["name"], body["dictionaries"])), 201


@blueprint.get("/v3/glossaries")
def list_all() -> Json:
    return {"glossaries": list(map(_multiple, _store().of(caller().owner)))}


@blueprint.get("/v3/glossaries/<glossary_id>")
def show(glossary_id: str) -> Json:
    return _multiple(own_glossary(glossary_id))


@blueprint.patch("/v3/glossaries/<glossary_id>")
def change(glossary_id: str) -> Json:
    glossary, body = own_glossary(glossary_id), load(_ChangeSchema)
    for pair, entries in _by_pair(body["dictionaries"]).items():
        _store().put(glossary, pair, entries, whole=False, author=caller().name)
    if "name" in body:
        _store().rename(glossary, body["name"])
    return show(glossary_id)


@blueprint.get("/v3/glossaries/<glossary_id>/entries")
def dictionary_entries(glossary_id: str) -> Json:
    glossary, pair = _named_dictionary(glossary_id)
    content = {"entries": _tsv(glossary, pair), "entries_format": "tsv"}
    return {"dictionaries": [_languages(pair) | content]}


@blueprint.put("/v3/glossaries/<glossary_id>/dictionaries")
def replace_dictionary(glossary_id: str) -> Json:
    glossary, body = own_glossary(glossary_id), load(DictionarySchema)
    _store().put(glossary, pair_of(body), body["entries"], whole=True, author=caller().name)
    return _dictionary(pair_of(body), len(body["entries"]))


@blueprint.delete("/v3/glossaries/<glossary_id>/dictionaries")
def delete_dictionary(glossary_id: str) -> tuple[str, int]:
    _store().remove(*_named_dictionary(glossary_id), author=caller().name)
    return "", 204


def _store() -> PrivateGlossaries:
    return part(PrivateGlossaries)


def _create(title: str, dictionaries: list[Json]) -> PrivateGlossary:
    if not (who := caller()).signed_in:
        abort(403, "A glossary belongs to a key; send one.")
    if len(_store().of(who.owner)) >= MAX_GLOSSARIES:
        abort(400, f"This key has {MAX_GLOSSARIES} glossaries already; delete one.")
    return _store().create(title, _by_pair(dictionaries), owner=who.owner, author=who.name)


def _by_pair(dictionaries: list[Json]) -> dict[Pair, dict[str, str]]:
    by_pair = {pair_of(one): one["entries"] for one in dictionaries}
    if len(by_pair) < len(dictionaries):
        abort(400, "dictionaries: Two have the same languages.")
    return by_pair


def _named_dictionary(glossary_id: str) -> tuple[PrivateGlossary, Pair]:
    glossary, pair = own_glossary(glossary_id), pair_of(load(PairSchema))
    require_dictionary(glossary, pair, status=404)
    return glossary, pair


def _only_pair(glossary: PrivateGlossary) -> Pair:
    if len(pairs := list(_store().sizes(glossary))) != 1:
        abort(400, f"The glossary has {len(pairs)} dictionaries; read it through /v3.")
    return pairs[0]


def _tsv(glossary: PrivateGlossary, pair: Pair) -> str:
    return "\n".join(map("\t".join, _store().entries(glossary, pair).items()))


def _single(glossary: PrivateGlossary) -> Json:
    pair = _only_pair(glossary)
    return _head(glossary) | _dictionary(pair, _store().sizes(glossary)[pair]) | {"ready": True}


def _multiple(glossary: PrivateGlossary) -> Json:
    sizes = _store().sizes(glossary)
    return _head(glossary) | {"dictionaries": [_dictionary(*one) for one in sizes.items()]}


def _head(glossary: PrivateGlossary) -> Json:
    return {"glossary_id": glossary.id, "name": glossary.title, "creation_time": glossary.created}


def _dictionary(pair: Pair, size: int) -> Json:
    return _languages(pair) | {"entry_count": size}


def _languages(pair: Pair) -> Json:
    return {"source_lang": pair[0], "target_lang": pair[1]}
