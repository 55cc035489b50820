"""Languages as termbases write them: a tag in any case, or a name such as `Deutsch`."""

import re
from functools import cache, lru_cache

from babel import Locale
from babel.core import get_global

_TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-(?P<region>[a-z]{2}|\d{3}))?"
    r"(?P<rest>(?:-(?:[a-z\d]{5,8}|\d[a-z\d]{3}))*(?:-x(?:-[a-z\d]{1,8})+)?)",
    re.ASCII,
)
_NAMING_LANGUAGES = ("pt", "es", "fr", "it", "de", "en")
_LADIN = dict.fromkeys(("ladin", "ladino", "ladinisch"), "lld")  # not Judeo-Spanish
# Registered varieties that Babel lacks, each by its own name first.
_LADIN_VARIETIES = {
    "valbadia": ("Val Badia", "Gadertal", "Gadertalisch", "Badia", "badiot", "badiotto"),
    "gherd": ("Gherdëina", "Gröden", "Grödnerisch", "Val Gardena", "Gardena", "gardenese"),
    "fascia": ("Fascia", "Fassatal", "Fassanisch", "Val di Fassa", "Fassa", "fassano"),
    "fodom": ("Fodom", "Buchenstein", "Livinallongo"),
    "anpezo": ("Anpezo", "Ampezzo", "ampezzano"),
}


@lru_cache(maxsize=1024)
def language_tag(written: str) -> str | None:
    """The normalised BCP 47 tag, or None if `written` is neither a tag nor a language's name."""
    text = written.strip().lower().replace("_", "-")
    if not (tag := _TAG.fullmatch(text)):
        return _tags_by_name().get(text) or _tags_by_name().get(text.partition("(")[0].strip())
    language = tag["language"]
    if len(language) == 3:
        language = get_global("language_aliases").get(language, language).partition("_")[0]
    parts = (language, (tag["script"] or "").title(), (tag["region"] or "").upper())
    return "-".join(filter(None, parts)) + tag["rest"]


def known_language(written: str) -> str | None:
    """As `language_tag`, but words such as `ref` or `de_broader` are not taken for rare tags."""
    if not (tag := language_tag(written)):
        return None
    language, *subtags = tag.partition("-x-")[0].split("-")
    english = Locale("en")
    registers = (english.scripts, english.territories, _LADIN_VARIETIES)
    is_known = (language in english.languages or language in _LADIN.values()) and all(
        subtag.upper() in english.variants or any(subtag in register for register in registers)
        for subtag in subtags
    )
    return tag if is_known else None


def name_of(tag: str, locale: Locale) -> str:
    """`Ladinisch (Gherdëina)` for `lld-gherd`."""
    language, _, subtags = tag.partition("-")
    name: str = locale.languages.get(language, language)
    variety = _LADIN_VARIETIES.get(subtags, (subtags,))[0]
    return name[:1].upper() + name[1:] + (f" ({variety})" if variety else "")


@cache
def _tags_by_name() -> dict[str, str]:
    varieties = {
        written.lower(): f"lld-{subtag}"
        for subtag, names in _LADIN_VARIETIES.items()
        for name in names
        for ladin in _LADIN
        for written in (f"{ladin} ({name})", f"{ladin} {name}")
    }
    return (
        varieties
        | {
            name.lower(): code.replace("_", "-")
            for naming in _NAMING_LANGUAGES
            for code, name in Locale(naming).languages.items()
        }
        | _LADIN
    )
