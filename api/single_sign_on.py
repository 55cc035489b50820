"""Signing staff in through the intranet's OpenID Connect provider."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from authlib.common.errors import AuthlibBaseError
from flask import Flask
from requests import RequestException
from werkzeug import Response

from settings import Settings
from storage.keys import Role


class SingleSignOnError(RuntimeError):
    """The provider could not be reached, or did not vouch for this browser."""


class Person(NamedTuple):
    name: str
    owner: str
    roles: frozenset[Role]


class SingleSignOn:
    def __init__(self, app: Flask, settings: Settings) -> None:
        from authlib.integrations.flask_client import OAuth  # a tenth of every command's start

        self._settings = settings
        issuer = settings.oidc_issuer.rstrip("/")
        self._client = OAuth(app).register(
            "intranet",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret or None,
            server_metadata_url=f"{issuer}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid profile",
                "code_challenge_method": "S256",
                "default_timeout": 10,
            },
        )

    def begin(self, callback_url: str) -> Response:
        try:
            redirect: Response = self._client.authorize_redirect(callback_url)
        except RequestException as error:
            raise SingleSignOnError(type(error).__name__) from error
        return redirect

    def finish(self) -> Person:
        try:
            claims = self._client.authorize_access_token().get("userinfo")
        except (AuthlibBaseError, RequestException) as error:
            raise SingleSignOnError(type(error).__name__) from error
        if not claims:
            raise SingleSignOnError("no ID token")
        return self._person(claims)

    def _person(self, claims: Mapping[str, Any]) -> Person:
        settings = self._settings
        if settings.log_people:
            names = _claim(claims, "preferred_username") or [claims["sub"]]
        else:
            names = _claim(claims, settings.oidc_office_claim) or ["staff"]
        granted = _claim(claims, settings.oidc_roles_claim)
        subject = hashlib.sha256(f"{claims['iss']} {claims['sub']}".encode()).hexdigest()
        roles = frozenset(role for role in Role if role in granted) | {Role.TRANSLATOR}
        return Person(names[0], f"person:{subject[:32]}", roles)


def _claim(claims: Mapping[str, Any], name: str) -> list[str]:
    """Its values. A dot steps into an object, as in Keycloak's `resource_access.ID.roles`."""
    found: Any = claims
    for step in [name] if name in claims else name.split("."):
        found = found.get(step) if isinstance(found, Mapping) else None
    return [str(value) for value in (found if isinstance(found, list) else [found]) if value]
