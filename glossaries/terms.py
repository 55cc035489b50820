"""From the fields of one term, as any format gives them, to a `Term`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from glossaries import vocabulary
from glossaries.languages import language_tag
from glossaries.vocabulary import key, values
from terminology.concepts import Gender, PartOfSpeech, Status, Term, Use

Fields = Mapping[str, str]

MAX_NAME = 300
MAX_PROSE = 30_000  # a spreadsheet cell holds little more
_LIMITS = {"concept": MAX_NAME, "term": MAX_NAME, "plural": MAX_NAME}
_ELLIPSES = ("…", "...")
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|N/A|NV|N/D|(REF|VALUE|DIV/0|BEZUG|WERT|RIF|VALORE)!)")
_BY_PRECEDENCE = (Status.DEPRECATED, Status.PROPOSED, *Status)


def faults(fields: Fields) -> Iterator[str]:
    """Every reason why the fields make no term."""
    if not (term := fields.get("term")):
        yield "The term is empty."
    elif _SPREADSHEET_ERROR.fullmatch(term) or "\ufffd" in term:
        yield f"The term {term[:60]!r} was damaged before or when the file was saved."
    if not (language := fields.get("language")):
        yield "The language is missing."
    elif language_tag(language) is None:
        yield f"{language[:60]!r} is not a language; use a tag such as de or it."
    if "status" in fields:
        yield from status_faults(fields["status"])
    if "use" in fields and key(fields["use"]) not in vocabulary.USES:
        yield f"{fields['use'][:60]!r} is not a use; choose from {', '.join(Use)}."
    for name, value in fields.items():
        if len(value) > MAX_NAME and len(value) > (limit := _LIMITS.get(name, MAX_PROSE)):
            yield f"The {name} has {len(value):,} characters; the limit is {limit:,}."


@lru_cache(maxsize=1024)
def status_faults(written: str) -> tuple[str, ...]:
    # MultiTerm termbases keep "abbreviation" in the same field as the status.
    return tuple(
        f"{value[:60]!r} is not a status; choose from {', '.join(Status)}."
        for value in values(written)
        if key(value) not in vocabulary.STATUSES and key(value) not in vocabulary.PARTS_OF_SPEECH
    )


def doubts(fields: Fields) -> Iterator[str]:
    """Grammar that was not understood. The term is usable without it."""
    if (pos := fields.get("pos")) and not _part_of_speech(pos):
        yield f"{pos[:60]!r} is not a part of speech ({', '.join(PartOfSpeech)}); taken as a noun."
    if (gender := fields.get("gender")) and not _gender(gender):
        yield f"{gender[:60]!r} is not one gender (m, f, n); left out."


def build_term(fields: Fields) -> Term:
    """`fields` must be free of faults."""
    get, text = fields.get, fields["term"]
    status, grammar = get("status", ""), get("grammar", "")
    is_stub = text.endswith(_ELLIPSES) or text.startswith(_ELLIPSES)
    kinds = f"{get('pos', '')}|{get('term_type', '')}|{status}|{grammar}"
    is_plural = grammar and not vocabulary.PLURAL_ONLY.isdisjoint(_words(grammar))
    return Term(
        language=language_tag(fields["language"]) or "",
        text=text,
        legal_systems=_legal_systems(get("legal_system", ""), status),
        status=stated_status(status) or Status.PREFERRED,
        use=Use.OFF if is_stub else vocabulary.USES.get(key(get("use", ""))),
        pos=_part_of_speech(kinds) or PartOfSpeech.NOUN,
        gender=_gender(get("gender", grammar)),
        plural=get("plural", text if is_plural else ""),
        forms=values(fields["forms"]) if "forms" in fields else (),
        note=_note(fields),
    )


def term_fields(term: Term) -> dict[str, str]:
    """The reverse of `build_term`."""
    return {
        "language": term.language,
        "term": term.text,
        "legal_system": vocabulary.SEPARATOR.join(term.legal_systems),
        "status": term.status.value,
        "use": term.use.value if term.use else "",
        "pos": term.pos.value,
        "gender": term.gender.value if term.gender else "",
        "plural": term.plural,
        "forms": vocabulary.SEPARATOR.join(term.forms),
        "note": term.note,
    }


def concept_id(term: str, domain: str) -> str:
    """For a concept that was given none. It stays the same from one import to the next."""
    return re.sub(r"[\s/|]+", "-", f"{term} {domain.lower()}".strip())[: MAX_NAME - 10]


def share_a_system(one: Term, other: Term) -> bool:
    if not one.legal_systems or not other.legal_systems:
        return True
    return not set(one.legal_systems).isdisjoint(other.legal_systems)


@lru_cache(maxsize=1024)
def stated_status(written: str) -> Status | None:
    """Of several, one that keeps the term from being enforced wins."""
    stated = {vocabulary.STATUSES.get(key(value)) for value in values(written)}
    return next((status for status in _BY_PRECEDENCE if status in stated), None)


@lru_cache(maxsize=1024)
def _legal_systems(written: str, status: str) -> tuple[str, ...]:
    names = [vocabulary.legal_system_name(name) for name in values(re.sub("[,;/]", "|", written))]
    if any(key(value) in vocabulary.SOUTH_TYROLEAN_STATUSES for value in values(status)):
        names.append("IT-BZ")
    return tuple(dict.fromkeys(names))


@lru_cache(maxsize=1024)
def _part_of_speech(written: str) -> PartOfSpeech | None:
    names = set(map(key, values(written)))
    return next((pos for name, pos in vocabulary.PARTS_OF_SPEECH.items() if name in names), None)


@lru_cache(maxsize=1024)
def _gender(written: str) -> Gender | None:
    genders = {vocabulary.GENDERS[word] for word in _words(written) if word in vocabulary.GENDERS}
    if len(genders) > 1:
        genders.discard(Gender.NEUTER)  # the `n` of `n.m.` stands for "noun"
    return genders.pop() if len(genders) == 1 else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _note(fields: Fields) -> str:
    labelled = [
        f"{name.title()}: {fields[name]}" for name in ("context", "source") if name in fields
    ]
    return " ".join([fields.get("note", ""), *labelled]).strip()[:MAX_PROSE].rstrip()
