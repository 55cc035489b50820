"""The reader's language, and what the pages say in it."""

import tomllib
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import Any

from babel import Locale, dates, numbers
from flask import Response, request

from glossaries.builtin import shipped_domain_labels
from glossaries.languages import name_of

LANGUAGES = {"de": "Deutsch", "it": "Italiano", "en": "English"}

_COOKIE = "language"


def language() -> str:
    for chosen in (request.args.get("lang"), request.cookies.get(_COOKIE)):
        if chosen in LANGUAGES:
            return chosen
    # Werkzeug's own matching would prefer a late `en` to an early `de-AT`.
    accepted = (tag[:2].lower() for tag in request.accept_languages.values())
    return next((tag for tag in accepted if tag in LANGUAGES), "en")


def remember_language(response: Response) -> Response:
    if response.mimetype == "text/html" and (chosen := request.args.get("lang")) in LANGUAGES:
        response.set_cookie(_COOKIE, chosen, timedelta(days=365), httponly=True, samesite="Lax")
    return response


@cache
def catalogue(tag: str) -> dict[str, str]:
    source = files("api.pages").joinpath(f"messages/{tag}.toml").read_text("utf-8")
    return dict(_flatten(tomllib.loads(source)))


def say(*keys: str, **values: object) -> str:
    """The first of these messages that exists. A `count` chooses between `one` and `other`."""
    messages = catalogue(language())
    plural = "one" if values.get("count") == 1 else "other"
    key = next(one for key in keys for one in (key, f"{key}.{plural}") if one in messages)
    return messages[key].format_map(
        {name: number(value) if isinstance(value, int) else value for name, value in values.items()}
    )


def language_name(tag: str) -> str:
    return name_of(tag, _locale())


def system_name(system: str) -> str:
    own = catalogue(language()).get(f"system.{system}")
    return own or str(_locale().territories.get(system, system))


def domain_name(domain: str) -> str:
    name = shipped_domain_labels().get(domain, {}).get(language(), domain)
    return name[:1].upper() + name[1:]


def number(value: float) -> str:
    return numbers.format_decimal(round(value, 1), locale=_locale())


def day(when: date) -> str:
    return dates.format_date(when, locale=_locale())


def moment(stored: str) -> str:
    when = datetime.fromisoformat(stored)
    return f"{day(when.date())}, {when:%H:%M} UTC"


def _locale() -> Locale:
    return Locale("en", "GB") if language() == "en" else Locale(language())


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")
