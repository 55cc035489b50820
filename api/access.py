"""Who is calling, and what they may do."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import ParamSpec, Self, TypeVar

from flask import Flask, abort, g, redirect, request, session, url_for
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from api import browsers
from api.origins import is_cross_site, is_local
from api.parts import part, provide
from api.single_sign_on import Person, SingleSignOn
from settings import Settings
from storage.keys import Defaults, Key, Keys, Role

__all__ = [
    "Caller",
    "Role",
    "caller",
    "install",
    "refuse_cross_site",
    "require",
    "requires",
    "sign_in_key",
    "sign_in_person",
    "sign_out",
    "use_key",
]

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    name: str  # for the log: a key or an office
    owner: str  # the same for all requests of one key, person or browser
    roles: frozenset[Role] = frozenset()
    defaults: Defaults = field(default_factory=Defaults)
    signed_in: bool = False

    @classmethod
    def with_key(cls, key: Key) -> Self:
        owner = f"key:{key.id}"
        return cls(
            name=key.name, owner=owner, roles=key.roles, defaults=key.defaults, signed_in=True
        )

    def may(self, role: Role) -> bool:
        """An admin has every role, and every role may translate."""
        return bool(self.roles if role == Role.TRANSLATOR else self.roles & {role, Role.ADMIN})


_NOBODY = Caller(name="anonymous", owner="nobody")


def install(app: Flask, settings: Settings) -> None:
    """The app must also be provided with `Keys`."""
    provide(app, settings)
    if settings.oidc_issuer:
        provide(app, SingleSignOn(app, settings))
    browsers.protect(app, settings.home)


def caller() -> Caller:
    """Never refuses: one who is not let in has no roles."""
    if "caller" not in g:
        g.caller = _identify()
    known: Caller = g.caller
    return known


def use_key(secret: str | None) -> None:
    """Take the caller from a key that came some other way than as a bearer token, if one did."""
    if secret:
        g.caller = Caller.with_key(_valid_key(secret))


def require(role: Role) -> Caller:
    """The caller, if they have the role. Raises 401 or 403 otherwise."""
    if (who := caller()).may(role):
        return who
    if who.signed_in:
        abort(403, f"This needs the role {role}.")
    if (secret := _bearer_token()) is not None:
        _valid_key(secret)
    refuse_cross_site()
    if request.method == "GET" and browsers.wants_page():
        abort(redirect(url_for("signin.page", next=request.full_path.rstrip("?"))))
    raise _unauthorized(f"Send a key with the role {role} as `Authorization: Bearer KEY`.")


def requires(role: Role) -> Callable[[Callable[Arguments, Answer]], Callable[Arguments, Answer]]:
    """Put it right under the route, so that nothing of a stranger's request is parsed."""

    def guard(view: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
        @wraps(view)
        def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
            require(role)
            return view(*args, **kwargs)

        return guarded

    return guard


def refuse_cross_site() -> None:
    if is_cross_site(request):
        abort(403, "Another site's page cannot use this service without a key.")


def sign_in_key(key: Key) -> None:
    _start_session(key=key.id)


def sign_in_person(person: Person) -> None:
    _start_session(name=person.name, owner=person.owner, roles=sorted(map(str, person.roles)))


def sign_out() -> None:
    session.clear()


def _start_session(**identity: object) -> None:
    until = time.time() + browsers.SIGN_IN_LIFETIME.total_seconds()
    session["identity"] = identity | {"until": until}


def _identify() -> Caller:
    if (secret := _bearer_token()) is not None:
        key = part(Keys).with_secret(secret)
        return Caller.with_key(key) if key else _NOBODY
    if is_cross_site(request):
        return _NOBODY
    return _from_session() or _guest()


def _from_session() -> Caller | None:
    identity = session.get("identity")
    if not identity or identity["until"] < time.time():
        return None
    if "key" in identity:
        key = part(Keys).with_id(identity["key"])
        return Caller.with_key(key) if key else None
    roles = frozenset(map(Role, identity["roles"]))
    return Caller(name=identity["name"], owner=identity["owner"], roles=roles, signed_in=True)


def _guest() -> Caller:
    local = is_local(request)
    if not (local or part(Settings).open_access):
        return _NOBODY
    name = "local" if local else "anonymous"
    owner = f"browser:{browser}" if (browser := browsers.browser_id()) else name
    return Caller(name=name, owner=owner, roles=frozenset({Role.TRANSLATOR}))


def _bearer_token() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _valid_key(secret: str) -> Key:
    if key := part(Keys).with_secret(secret):
        return key
    raise _unauthorized("The key is unknown or was revoked.")


def _unauthorized(detail: str) -> Unauthorized:
    return Unauthorized(detail, www_authenticate=WWWAuthenticate("bearer"))
