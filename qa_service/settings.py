"""Settings, from the environment. A model's are in qa_service.llm."""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from qa_service.errors import SetupError
from qa_service.loopback import is_loopback
from qa_service.secret_files import read_secret
from retrieval.embedding import DEFAULT_MODEL

DISCOVERY_PATH = "/.well-known/openid-configuration"


class Settings(BaseSettings):
    """A field with `repr=False` is a secret, and so can also come from a file."""

    model_config = SettingsConfigDict(env_prefix="PINCITE_", env_ignore_empty=True, populate_by_name=True)

    database_url: str | None = Field(default=None, validation_alias="DATABASE_URL", repr=False)
    embedding_model: str = DEFAULT_MODEL
    allowed_hosts: Annotated[list[str], NoDecode] = []  # besides the loopback names
    admin: str | None = None  # made at start-up, if no user has a password
    rate_limit: int = Field(default=3000, ge=0)  # requests a minute for each user; 0 for no limit
    stateless_rate_limit: int = Field(default=60, ge=1)  # requests an hour from one address
    parsers: int = Field(default=2, ge=1)
    timestamp_url: str | None = Field(default=None, repr=False)  # of an RFC 3161 server, for signatures
    trusted_certificates: str | None = None  # a file or a folder
    public_url: str | None = None  # at which people open Pincite, for the links in alerts
    alert_hour: int = Field(default=7, ge=0, le=23)  # no alert is sent earlier in the day
    send_alerts: bool = True
    log_level: Literal["debug", "info", "warning", "error"] | None = None

    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_client_secret: str = Field(default="", repr=False)
    oidc_admin_groups: Annotated[list[str], NoDecode] = []
    oidc_groups_claim: str = "groups"
    oidc_scopes: str = ""  # else chosen from those that the provider offers

    @classmethod
    def variable_of(cls, field: str) -> str:
        return str(cls.model_fields[field].validation_alias or f"PINCITE_{field.upper()}")

    @model_validator(mode="before")
    @classmethod
    def _with_secret_files(cls, given: dict[str, Any]) -> dict[str, Any]:
        secrets = {name: read_secret(cls.variable_of(name)) for name, each in cls.model_fields.items() if not each.repr}
        is_given = {name for name in secrets if name in given or cls.variable_of(name) in given}
        return given | {name: secret for name, secret in secrets.items() if secret and name not in is_given}

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split(cls, hosts: object) -> object:
        return hosts.lower().replace(",", " ").split() if isinstance(hosts, str) else hosts

    @field_validator("public_url")
    @classmethod
    def _origin(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[\w.:\[\]-]+", url := url.strip().rstrip("/").removesuffix("/app")):
            raise ValueError("give the scheme and the host, such as https://contracts.example.com")
        return url

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower(cls, level: object) -> object:
        return level.strip().lower() if isinstance(level, str) else level

    @field_validator("oidc_admin_groups", mode="before")
    @classmethod
    def _split_at_commas(cls, groups: object) -> object:
        return [name for each in groups.split(",") if (name := each.strip())] if isinstance(groups, str) else groups

    @field_validator("oidc_client_id", "oidc_client_secret", "oidc_groups_claim")
    @classmethod
    def _strip(cls, value: str) -> str:
        return value.strip()

    @field_validator("oidc_issuer")
    @classmethod
    def _as_issuer(cls, typed: str) -> str:
        """Providers' consoles show the address of the discovery document, so that is what people paste."""
        issuer = typed.strip().rstrip("/").removesuffix(DISCOVERY_PATH).rstrip("/")
        parts = urlsplit(issuer)
        is_private = parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname))
        if issuer and not (is_private and parts.hostname and parts.port != 0 and not parts.query):
            raise ValueError("it must be an https:// address with no query, such as https://example.okta.com")
        return issuer

    @model_validator(mode="after")
    def _whole_sign_on(self) -> Self:
        """Half of the settings must not give a server that looks guarded and asks for no login."""
        needed = ("oidc_issuer", "oidc_client_id", "oidc_client_secret")
        missing = [self.variable_of(name) for name in needed if not getattr(self, name)]
        if missing and (len(missing) < len(needed) or self.oidc_admin_groups):
            raise SetupError(f"Single sign-on also needs {' and '.join(missing)}.")
        return self
