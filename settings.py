"""Every setting, declared once. Each is read from the variable `TERMBOUND_` + its name."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


class SettingError(ValueError):
    """A variable holds something that its setting cannot take."""


def _setting(default: object, meaning: str, *, least: int = 1) -> Any:
    return field(default=default, metadata={"meaning": meaning, "least": least})


def _default_home() -> Path:
    try:
        return user_data_path("termbound")
    except RuntimeError as error:  # as in a container that runs under any user id
        raise SettingError("This user has no home folder; set TERMBOUND_HOME.") from error


@dataclass(frozen=True, kw_only=True)
class Settings:
    home: Path = field(
        default_factory=_default_home, metadata={"meaning": "The folder that holds all state."}
    )
    device: str = _setting("auto", "Where engines run: auto, cpu or cuda.")
    cores: int = _setting(os.cpu_count() or 1, "How many batches an engine decodes at once.")
    beam: int = _setting(1, "Drafts searched of every sentence: more is better, and slower.")
    cache_sentences: int = _setting(
        5000, "Translated sentences kept in memory; 0 for none.", least=0
    )
    max_characters: int = _setting(500_000, "The most text in one request.")
    max_upload_bytes: int = _setting(100_000_000, "The largest request body or file.")
    max_requests: int = _setting(48, "Requests served at once; more get 503.")
    requests_per_minute: int = _setting(60_000, "For each key or person; more get 429.")
    deadline_seconds: int = _setting(300, "How long a request may wait for an engine.")
    open_access: bool = _setting(False, "Let anyone translate without signing in.")
    log_people: bool = _setting(False, "Log who signed in by name, instead of their office.")
    sentence_days: int = _setting(30, "Days until logged sentences are erased.", least=0)
    document_hours: int = _setting(24, "Hours until a document job and its files are erased.")
    oidc_issuer: str = _setting("", "The single sign-on provider's issuer URL.")
    oidc_client_id: str = _setting("", "Termbound's client id there.")
    oidc_client_secret: str = _setting("", "Termbound's client secret there.")
    oidc_office_claim: str = _setting("department", "The claim that names a person's office.")
    oidc_roles_claim: str = _setting("roles", "The claim that lists a person's roles.")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        values = {}
        for setting in fields(cls):
            if text := environment.get(variable := f"TERMBOUND_{setting.name.upper()}"):
                values[setting.name] = _parse(
                    variable, text, setting.type, setting.metadata.get("least", 1)
                )
        return cls(**values)


def _parse(variable: str, text: str, kind: Any, least: int) -> Any:
    if kind is bool and text.lower() not in _TRUTH:
        raise SettingError(f"{variable} must be true or false, not {text!r}.")
    if kind is int and not (text.isdecimal() and int(text) >= least):
        raise SettingError(f"{variable} must be a whole number from {least} up, not {text!r}.")
    return _TRUTH[text.lower()] if kind is bool else kind(text)
