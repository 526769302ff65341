"""Settings, from the environment. A model's are in qa_service.llm."""

import re
from typing import Annotated, Literal

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from qa_service.secret_files import read_secret
from retrieval.embedding import DEFAULT_MODEL


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PINCITE_", env_ignore_empty=True, populate_by_name=True)

    database_url: str | None = Field(
        default_factory=lambda: read_secret("DATABASE_URL") or None, validation_alias="DATABASE_URL", repr=False
    )
    embedding_model: str = DEFAULT_MODEL
    allowed_hosts: Annotated[list[str], NoDecode] = []  # besides the loopback names
    admin: str | None = None  # made at start-up, if there is no user
    rate_limit: int = Field(default=3000, ge=0)  # requests a minute for each user; 0 for no limit
    stateless_rate_limit: int = Field(default=60, ge=1)  # requests an hour from one address
    parsers: int = Field(default=2, ge=1)
    timestamp_url: str | None = Field(default=None, repr=False)  # of an RFC 3161 server, for signatures
    trusted_certificates: str | None = None  # a file or a folder
    public_url: str | None = None  # at which people open Pincite, for the links in alerts
    alert_hour: int = Field(default=7, ge=0, le=23)  # no alert is sent earlier in the day
    send_alerts: bool = True
    log_level: Literal["debug", "info", "warning", "error"] | None = None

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
