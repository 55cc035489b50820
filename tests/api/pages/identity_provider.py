"""An OpenID Connect provider on a local port. It insists on the client's secret and on PKCE."""

import secrets
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from authlib.oauth2.rfc7636 import create_s256_code_challenge
from flask import Flask, redirect, request
from joserfc import jwt
from joserfc.jwk import RSAKey
from werkzeug.serving import make_server

CLIENT = {"oidc_client_id": "termbound", "oidc_client_secret": "secret"}


class Provider:
    """It vouches for whoever `claims` describes, and refuses while they are None."""

    def __init__(self):
        self.key = self.signing_key = RSAKey.generate_key(2048, {"kid": "one"})
        self.claims = {}
        self._grants = {}
        self.app = Flask(__name__)
        self.app.get("/.well-known/openid-configuration")(self.configuration)
        self.app.get("/keys")(self.keys)
        self.app.route("/authorize", methods=["GET", "POST"])(self.authorize)
        self.app.post("/token")(self.token)

    def configuration(self):
        return {
            "issuer": self.issuer,
            "jwks_uri": f"{self.issuer}/keys",
            "authorization_endpoint": f"{self.issuer}/authorize",
            "token_endpoint": f"{self.issuer}/token",
        }

    def keys(self):
        return {"keys": [self.key.as_dict(private=False)]}

    def authorize(self):
        if request.method == "GET":
            return "<form method=post><button>Continue</button></form>"
        self._grants[code := secrets.token_hex()] = request.args
        answer = {"error": "access_denied"} if self.claims is None else {"code": code}
        query = urlencode(answer | {"state": request.args["state"]})
        return redirect(f"{request.args['redirect_uri']}?{query}")

    def token(self):
        grant, client = self._grants.pop(request.form["code"]), request.authorization
        if (
            [client.username, client.password] != list(CLIENT.values())
            or request.form["redirect_uri"] != grant["redirect_uri"]
            or create_s256_code_challenge(request.form["code_verifier"]) != grant["code_challenge"]
        ):
            return {"error": "invalid_grant"}, 400
        now = int(time.time())
        claims = {"iss": self.issuer, "aud": grant["client_id"], "nonce": grant["nonce"]}
        claims |= {"sub": "someone", "iat": now, "exp": now + 60} | self.claims
        signed = jwt.encode({"alg": "RS256", "kid": "one"}, claims, self.signing_key)
        return {"access_token": "unused", "token_type": "Bearer", "id_token": signed}


@contextmanager
def providing():
    provider = Provider()
    with make_server("127.0.0.1", 0, provider.app) as server:
        provider.issuer = f"http://localhost:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield provider
        finally:
            server.shutdown()
