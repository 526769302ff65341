"""Which models the user chose, where each lives, and what each provider accepts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import parse_qsl, urlsplit, urlunsplit

from qa_service.errors import SetupError
from qa_service.llm import azure
from qa_service.secret_files import read_secret

DEFAULT_TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Provider:
    name: str
    url: str | None
    key_variable: str | None
    url_variable: str | None = None
    self_hosted: bool = False
    json_mode: Literal["json_schema", "json_object"] | None = "json_schema"
    parameters: Mapping[str, object] = field(default_factory=dict)


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
        Provider("azure", None, "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT"),
        # Anthropic's compatibility layer documents response_format as ignored, and refuses json_object.
        Provider("anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", json_mode=None),
        Provider("gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
        Provider("grok", "https://api.x.ai/v1", "XAI_API_KEY"),
        # DeepSeek refuses json_schema.
        Provider("deepseek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY", json_mode="json_object"),
        # Compression, which is on for small models, would drop the middle of a long prompt.
        Provider(
            "openrouter",
            "https://openrouter.ai/api/v1",
            "OPENROUTER_API_KEY",
            parameters={"plugins": [{"id": "context-compression", "enabled": False}]},
        ),
        Provider("ollama", "http://localhost:11434/v1", None, "PINCITE_OLLAMA_URL", self_hosted=True),
        Provider("custom", None, "PINCITE_MODEL_KEY", "PINCITE_MODEL_URL", self_hosted=True),
    )
}


@dataclass(frozen=True)
class Endpoint:
    name: str  # as the user wrote it: "ollama:qwen3:8b"
    model: str
    provider: Provider
    url: str  # to which /chat/completions is added
    query: Mapping[str, str] = field(repr=False)
    key: str = field(repr=False)
    timeout: float

    @property
    def uses_managed_identity(self) -> bool:
        return self.provider.name == "azure" and not self.key


def read_chain(environment: Mapping[str, str]) -> list[Endpoint]:
    """The endpoints that PINCITE_MODEL names, in the order to try them."""
    names = [name.strip() for name in environment.get("PINCITE_MODEL", "").split(",")]
    return [_endpoint(name, environment) for name in names if name]


def _endpoint(name: str, environment: Mapping[str, str]) -> Endpoint:
    prefix, _, model = (part.strip() for part in name.partition(":"))
    provider = PROVIDERS.get(prefix.lower())
    if provider is None or not model:
        raise SetupError(
            f"PINCITE_MODEL names {name!r}. Write provider:model, such as ollama:qwen3:8b. "
            f"The providers are {', '.join(PROVIDERS)}."
        )
    url, query = _address(name, model, provider, environment)
    return Endpoint(name, model, provider, url, query, _key(name, provider, environment), _timeout(environment))


def _address(name: str, model: str, provider: Provider, environment: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """The client adds its path to the end of an address, so the query is kept apart."""
    given = provider.url_variable and read_secret(provider.url_variable, environment)  # it may hold a password
    url, is_azure = given or provider.url or "", provider.name == "azure"
    if not _is_web_address(url):
        example = "https://RESOURCE.openai.azure.com" if is_azure else "http://localhost:8080/v1"
        raise SetupError(f"{name} needs its address. Set {provider.url_variable}, such as {example}.")
    parts = urlsplit(url)
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    if is_azure:
        path = azure.base_path(path, query, model)
    return urlunsplit((parts.scheme, parts.netloc, path, "", "")), query


def _key(name: str, provider: Provider, environment: Mapping[str, str]) -> str:
    key = read_secret(provider.key_variable, environment) if provider.key_variable else ""
    if not (key.isascii() and key.isprintable()):
        raise SetupError(f"{provider.key_variable} holds a character that no key has. Copy the key again.")
    if key or provider.self_hosted:
        return key
    if provider.name != "azure":
        raise SetupError(f"{name} needs a key. Set {provider.key_variable}, or take it out of PINCITE_MODEL.")
    if not azure.has_identity(environment):
        raise SetupError(
            f"{name} needs a key or a managed identity. Set {provider.key_variable}, "
            "or on an Azure virtual machine set AZURE_TOKEN_CREDENTIALS=ManagedIdentityCredential."
        )
    return ""


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in {"http", "https"} and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _timeout(environment: Mapping[str, str]) -> float:
    seconds = environment.get("PINCITE_MODEL_TIMEOUT", "").strip() or str(DEFAULT_TIMEOUT_SECONDS)
    if not seconds.isdecimal() or int(seconds) == 0:
        raise SetupError(f"PINCITE_MODEL_TIMEOUT is {seconds!r}. Give a whole number of seconds, such as 300.")
    return int(seconds)
