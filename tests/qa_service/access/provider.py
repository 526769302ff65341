"""A real OpenID Connect provider on loopback, with a registered client, and people who sign in through it."""

import json
import threading
from contextlib import contextmanager
from operator import attrgetter
from unittest.mock import patch

import flask
import httpx
import oidc_provider_mock
from authlib.oauth2 import OAuth2Request
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from joserfc.jwk import RSAKey
from oidc_provider_mock._app import OpenIDCode
from werkzeug.serving import make_server

CALLBACK = "/app/login/sso/callback"


class Provider:
    """`alter` maps a path to a function that changes its JSON reply, to show another provider's habits."""

    def __init__(self, url):
        self.url, self.alter, self.is_down = url, {}, False
        self.http = httpx.Client(base_url=url, verify=False, trust_env=False)

    def register(self, site):
        """The settings of a new client."""
        client = self.http.post("/oauth2/clients", json={"redirect_uris": [site + CALLBACK]}).json()
        return {
            "oidc_issuer": self.url,
            "oidc_client_id": client["client_id"],
            "oidc_client_secret": client["client_secret"],
            "oidc_admin_groups": ["it"],
        }

    def employ(self, subject, **claims):
        self.http.put(f"/users/{subject}", json={"preferred_username": subject, **claims}).raise_for_status()

    def dismiss(self, subject):
        self.http.post(f"/users/{subject}/revoke-tokens").raise_for_status()

    def authorize(self, browser, subject, wanted="", **form):
        """The address that the provider sends the browser back to."""
        leaving = browser.get("/app/login/sso", params={"next": wanted})
        assert leaving.status_code == 303, leaving.text
        return self.http.post(leaving.headers["location"], data={"sub": subject, **form}).headers["location"]


@contextmanager
def _on_present_authlib():
    """oidc-provider-mock 0.3.4 uses four names of Authlib's server side that 1.10 has changed."""
    moved = {name: property(attrgetter(f"payload.{name}")) for name in ("data", "redirect_uri")}
    signing = {
        "get_client_claims": lambda self, _: {"iss": self.get_jwt_config(None)["iss"]},
        "_get_id_token_signing_key": lambda self, *_: RSAKey.import_key(self.get_jwt_config(None)["key"]),
    }
    with patch.multiple(OAuth2Request, create=True, **moved), patch.multiple(OpenIDCode, **signing):
        yield


@contextmanager
def running_provider():
    app = oidc_provider_mock.app(require_client_registration=True, require_nonce=True)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    provider, challenges = Provider(f"http://127.0.0.1:{server.server_port}"), set()

    @app.before_request
    def require_pkce():
        """It would otherwise ignore it."""
        request = flask.request
        if provider.is_down:
            return "", 502
        if request.path == "/oauth2/authorize" and request.args["code_challenge_method"] == "S256":
            challenges.add(request.args["code_challenge"])
        if "code" in request.form and create_s256_code_challenge(request.form["code_verifier"]) not in challenges:
            return {"error": "invalid_grant"}, 400
        return None

    @app.after_request
    def alter(reply):
        if (change := provider.alter.get(flask.request.path)) and reply.is_json:
            reply.data = json.dumps(change(reply.json))
        return reply

    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        with _on_present_authlib():
            yield provider
    finally:
        server.shutdown()
