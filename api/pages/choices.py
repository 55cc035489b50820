"""The options that the text form and the file form share."""

from typing import NamedTuple

from flask import request, session

from api.access import caller
from api.pages.wording import domain_name
from api.parts import part
from api.schemas import OptionsSchema, options_from
from engines.registry import Registry
from storage.glossaries import GlossaryStore
from terminology.grammar import primary
from terminology.inclusive.holders import ADDRESSEE
from translation.detection import detect_language
from translation.hierarchies import Hierarchies
from translation.request import Options

Chosen = dict[str, str]

_REMEMBERED = ("target", "legal_system", "domain", "gender")
_FIELDS = (*_REMEMBERED, "source", "reference", ADDRESSEE)


class Menu(NamedTuple):
    sources: list[str]
    targets: list[str]
    legal_systems: list[str]
    domains: list[str]


def menu() -> Menu:
    pairs, hierarchies = part(Registry).pairs(), Hierarchies(part(GlossaryStore))
    return Menu(
        sources=sorted({source for source, _ in pairs}),
        targets=sorted({target for _, target in pairs}),
        legal_systems=list(hierarchies.parents("legal_systems")),
        domains=sorted(hierarchies.parents("domains"), key=domain_name),
    )


def chosen() -> Chosen:
    """What was sent; else what this browser chose last, or its key's defaults."""
    usual = options_from({"target": "de"}, caller())
    defaults = {name: getattr(usual, name) or "" for name in _REMEMBERED}
    sent = {name: request.form[name] for name in _FIELDS if name in request.form}
    earlier: Chosen = session.get("chosen", {})
    return defaults | earlier | sent


def options(choices: Chosen) -> Options:
    given: dict[str, object] = {name: value for name, value in choices.items() if value}
    if who := given.pop(ADDRESSEE, None):
        given["people"] = {ADDRESSEE: who}
    valid = options_from(OptionsSchema().load(given), caller())
    session["chosen"] = {name: choices[name] for name in _REMEMBERED}
    return valid


def directed(choices: Chosen, source_text: str, target_text: str) -> Chosen:
    """A text that is in the target language already is meant to go the other way."""
    target, pairs = choices["target"], part(Registry).pairs()
    others = [source for source, _ in pairs if primary(source) != primary(target)]
    if not (source_text.strip() or choices.get("source")):
        return choices | {"target": detect_language(target_text, [target, *others]) or target}
    source = choices.get("source") or detect_language(source_text, [*others, target]) or ""
    if primary(source) != primary(target) or (source, target) in pairs:
        return choices
    return choices | {"target": opposite(source) or target}


def opposite(source: str) -> str | None:
    """Where a text in that language most likely goes: by one engine, to another language."""
    direct = [pair for entry in part(Registry).entries()[::-1] for pair in entry.manifest.pairs]
    others = (target for one, target in direct if one == source and primary(target) != primary(one))
    return next(others, None)
