"""Talks to the OpenID Connect provider. Authlib checks each token's signature, issuer, audience, age and nonce."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client

from qa_service.access.sso.claims import Person, groups_in, name_in, person_in
from qa_service.access.tokens import digest
from qa_service.errors import NotSignedIn, SetupError
from qa_service.loopback import leads_to_this_machine
from qa_service.settings import DISCOVERY_PATH, Settings

Tokens = Mapping[str, Any]

_TIMEOUT_SECONDS = 15
_USUAL_SCOPES = ("openid", "profile", "email")
_SCOPES_IF_OFFERED = ("groups", "offline_access")  # a provider that lacks one refuses the whole request
_GOOGLE = "https://accounts.google.com"
# These are about the person. Any other error, such as an expired client secret, is the installation's.
_REFUSALS = frozenset({"invalid_grant", "access_denied", "interaction_required", "login_required"})


class Refused(NotSignedIn):
    """The provider does not vouch for the person."""


class Proofs(NamedTuple):
    """All follow from one secret that only the browser holds, so a sign-in that is never finished stores nothing."""

    state: str
    nonce: str
    code_verifier: str

    @classmethod
    def of(cls, secret: str) -> Self:
        return cls(*(digest(f"{purpose} {secret}") for purpose in cls._fields))


class _Client(OAuth2Mixin[httpx2.Response], OpenIDMixin, BaseApp[httpx2.Response]):
    """Put together as Authlib's own clients for Flask and Django are."""

    client_cls = OAuth2Client


class Provider:
    def __init__(self, issuer: str, client_id: str, client_secret: str, groups_claim: str, scopes: str) -> None:
        self.issuer, self.groups_claim, self._scopes = issuer, groups_claim, scopes
        self._client = _Client(
            FrameworkIntegration("sso"),
            client_id=client_id,
            client_secret=client_secret,
            server_metadata_url=issuer + DISCOVERY_PATH,
            client_kwargs={
                "code_challenge_method": "S256",
                "timeout": _TIMEOUT_SECONDS,
                "verify": httpx2.create_ssl_context(),  # once, as loading certificates is slow
                "trust_env": not leads_to_this_machine(urlsplit(issuer).hostname or ""),
            },
        )

    def discover(self) -> Mapping[str, Any]:
        """Asked once, when it first answers."""
        with self._explained():
            found = self._client.load_server_metadata()
        if missing := [name for name in ("authorization_endpoint", "token_endpoint", "jwks_uri") if name not in found]:
            raise SetupError(f"{self.issuer} names no {missing[0]}. Check PINCITE_OIDC_ISSUER.")
        if "client_secret_basic" not in found.get("token_endpoint_auth_methods_supported", ["client_secret_basic"]):
            self._client.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
        return found

    def scopes(self) -> str:
        offered = self.discover().get("scopes_supported", ())
        wanted = self._scopes.replace(",", " ").split()
        wanted = wanted or [*_USUAL_SCOPES, *(each for each in _SCOPES_IF_OFFERED if each in offered)]
        return " ".join(dict.fromkeys(["openid", *wanted]))

    def sign_in_address(self, callback: str, proofs: Proofs) -> str:
        # Google has this in place of the scope offline_access.
        offline = {"access_type": "offline"} if self.issuer == _GOOGLE else {}
        made = self._client.create_authorization_url(callback, scope=self.scopes(), **proofs._asdict(), **offline)
        return str(made["url"])

    def trade(self, code: str, callback: str, proofs: Proofs) -> Tokens:
        tokens = self._fetch(redirect_uri=callback, code=code, code_verifier=proofs.code_verifier)
        if "id_token" not in tokens:
            raise SetupError("The sign-on provider sent no ID token. Register Pincite there for OpenID Connect.")
        return tokens

    def refresh(self, refresh_token: str) -> Tokens:
        return self._fetch(grant_type="refresh_token", refresh_token=refresh_token)

    def person(self, tokens: Tokens, nonce: str | None = None) -> Person:
        """Entra ID has groups only in the ID token. Okta may have them, and the name, only at `userinfo`."""
        found = self.discover()
        issuers = [found["issuer"], *(["accounts.google.com"] if self.issuer == _GOOGLE else [])]
        with self._explained():
            claims = dict(self._client.parse_id_token(tokens, nonce, {"iss": {"values": issuers}}) or {})
            is_thin = groups_in(claims, self.groups_claim) is None or not name_in(claims)
            if is_thin and "userinfo_endpoint" in found:
                more = self._client.userinfo(token={**tokens, "userinfo": claims})  # which compares the two subjects
                claims |= {name: value for name, value in more.items() if claims.get(name) is None}
            return person_in(claims, self.groups_claim)

    def _fetch(self, **request: str) -> Tokens:
        self.discover()
        with self._explained():
            return self._client.fetch_access_token(**request)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        provider = f"The sign-on provider {self.issuer}"
        try:
            yield
        except AuthlibBaseError as error:
            raise _meaning_of(error, provider) from None
        except httpx2.HTTPStatusError as error:
            raise SetupError(
                f"{provider} answered {error.response.status_code} at {error.request.url.path}."
                " If that lasts, check PINCITE_OIDC_ISSUER."
            ) from None
        except httpx2.HTTPError as error:
            raise SetupError(
                f"{provider} did not answer ({str(error) or type(error).__name__}). If that lasts, check"
                " PINCITE_OIDC_ISSUER, the network and, for a company's own certificates, SSL_CERT_FILE."
            ) from None
        except (ValueError, KeyError, AttributeError):
            raise SetupError(f"{provider} does not answer in OpenID Connect. Check PINCITE_OIDC_ISSUER.") from None


def provider_of(settings: Settings) -> Provider | None:
    if not settings.oidc_issuer:
        return None
    client = (settings.oidc_client_id, settings.oidc_client_secret)
    return _provider(settings.oidc_issuer, *client, settings.oidc_groups_claim, settings.oidc_scopes)


_provider = cache(Provider)


def _meaning_of(error: AuthlibBaseError, provider: str) -> Exception:
    said = " ".join(f"{error.error}: {error.description or ''}".split()).rstrip(":.")[:400]
    if error.error in _REFUSALS:
        return Refused(f"{provider} refused ({said}). Sign in again.")
    if error.error == "mismatching_issuer":
        return SetupError(
            f"{provider} calls itself otherwise. {str(error.description).partition('. If')[0]}. Set PINCITE_OIDC_ISSUER"
            " to its own name. For Entra ID that has the tenant's ID in it, not `common` or a domain."
        )
    if error.error in ("invalid_client", "unauthorized_client"):
        return SetupError(
            f"{provider} does not accept Pincite ({said}). Check PINCITE_OIDC_CLIENT_ID, and that"
            " PINCITE_OIDC_CLIENT_SECRET is right and has not expired."
        )
    return SetupError(f"{provider} gave an answer that cannot be accepted ({said}). Check both clocks, and try again.")
