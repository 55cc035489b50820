"""Signing a browser in, with a key or through the intranet, and out again."""

import re

from flask import abort, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from api import access
from api.origins import public_host, public_scheme
from api.pages.failures import Failure, page_blueprint, page_with
from api.pages.wording import say
from api.parts import part
from api.single_sign_on import SingleSignOn, SingleSignOnError
from settings import Settings
from storage.keys import Keys

blueprint = page_blueprint("signin")

# Browsers read `//` and `/\` as the start of another host, and skip tabs and line breaks.
_PATH_ON_THIS_SITE = re.compile(r"/(?!/)[^\\\x00-\x1f\x7f]{0,1000}")


@blueprint.get("/signin")
def page() -> ResponseReturnValue:
    return _page(_destination())


@blueprint.post("/signin")
def with_key() -> ResponseReturnValue:
    access.refuse_cross_site()
    if key := part(Keys).with_secret(request.form.get("key", "").strip()):
        access.sign_in_key(key)
        return _go_to(_destination())
    return _page(_destination(), Failure(403, say("signin.failed_key")))


@blueprint.get("/signin/oidc")
def through_intranet() -> ResponseReturnValue:
    provider = _provider()
    session["next"] = _destination()
    callback = f"{public_scheme(request)}://{public_host(request)}{url_for('.back_from_intranet')}"
    try:
        return provider.begin(callback)
    except SingleSignOnError as error:
        return _failed(error, _destination(), 503)


@blueprint.get("/signin/oidc/callback")
def back_from_intranet() -> ResponseReturnValue:
    destination = session.pop("next", "/")
    try:
        person = _provider().finish()
    except SingleSignOnError as error:
        return _failed(error, destination, 403)
    access.sign_in_person(person)
    return _go_to(destination)


@blueprint.post("/signout")
def sign_out() -> ResponseReturnValue:
    access.refuse_cross_site()
    access.sign_out()
    return _go_to("/signin")


def _provider() -> SingleSignOn:
    if not part(Settings).oidc_issuer:
        abort(404, "Single sign-on is not set up.")
    return part(SingleSignOn)


def _failed(error: SingleSignOnError, destination: str, status: int) -> ResponseReturnValue:
    current_app.logger.warning("Single sign-on failed: %s", error)
    return _page(destination, Failure(status, say("signin.failed_intranet")))


def _page(destination: str, problem: Failure | None = None) -> ResponseReturnValue:
    intranet = bool(part(Settings).oidc_issuer)
    return page_with(problem, "signin.html", next=destination, intranet=intranet)


def _destination() -> str:
    path = request.values.get("next", "")
    return path if _PATH_ON_THIS_SITE.fullmatch(path) else "/"


def _go_to(path: str) -> ResponseReturnValue:
    return redirect(request.script_root + path, 303)
