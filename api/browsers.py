"""What protects a browser: the signed session cookie and the security headers."""

import secrets
from datetime import timedelta
from pathlib import Path

from flask import Flask, Response, request, session
from flask.sessions import SecureCookieSessionInterface

from api.origins import public_scheme

SIGN_IN_LIFETIME = timedelta(hours=12)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
        " font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return public_scheme(request) == "https"


def protect(app: Flask, home: Path) -> None:
    app.secret_key = _cookie_secret(home / "cookie.key")
    app.session_interface = _Sessions()
    app.config.update(SESSION_COOKIE_NAME="termbound", SESSION_COOKIE_SAMESITE="Lax")
    app.after_request(_finish)


def browser_id() -> str | None:
    """A lasting name for this browser; none for a client that may not keep cookies."""
    if "browser" in session or "Sec-Fetch-Site" in request.headers or wants_page():
        return _name_browser()
    return None


def wants_page() -> bool:
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def _name_browser() -> str:
    return str(session.setdefault("browser", secrets.token_urlsafe(16)))


def _finish(response: Response) -> Response:
    if response.mimetype == "text/html" and response.status_code == 200:
        _name_browser()
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _cookie_secret(path: Path) -> str:
    path.touch(mode=0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_hex(32))
    return path.read_text()
