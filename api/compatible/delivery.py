"""Translating for a client that cannot show violations: its key says what happens instead."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from flask import abort

from api.access import caller
from api.parts import part
from api.schemas import options_from
from api.translate import refuse_too_long
from storage.keys import OnFlagged
from terminology.violations import Severity
from translation.markup import translate_markup
from translation.request import Options, Passage
from translation.results import Result
from translation.translator import Translator

_FAULTS_NAMED = 5


def options_for(loaded: Mapping[str, Any], data: bytes = b"") -> Options:
    """These clients retry on their own, so the same request by the same key is logged once."""
    who = caller()
    marks = who.defaults.on_flagged is OnFlagged.MARK
    retry_key = sha256(repr((who.owner, loaded)).encode() + data).hexdigest()
    return replace(options_from(loaded, who), retry_key=retry_key, mark_errors=marks)


def translate(
    field: str, texts: Sequence[str], options: Options, *, markup: Mapping[str, Any] | None
) -> Result:
    """`markup` holds the options of `translate_markup`, or is None for plain text."""
    refuse_too_long(field, texts)
    if markup is None:
        result = part(Translator).translate(list(map(Passage, texts)), options)
    else:
        result = translate_markup(part(Translator), texts, options, **markup)
    violations = (violation for one in result.translations for violation in one.violations)
    errors = [one.message for one in violations if one.severity is Severity.ERROR]
    if errors and caller().defaults.on_flagged is OnFlagged.REFUSE:
        abort(400, refusal(errors))
    return result


def refusal(faults: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(faults))
    more = f" And {len(rest)} more." if (rest := distinct[_FAULTS_NAMED:]) else ""
    return f"The translation is flagged, and withheld. {' '.join(distinct[:_FAULTS_NAMED])}{more}"
