"""A secret comes from the variable NAME, or from the file that NAME_FILE names, as Docker and Kubernetes give it."""

import os
from collections.abc import Mapping, MutableMapping
from pathlib import Path

from qa_service.errors import SetupError

# Libraries read these themselves. A proxy's address may hold a password.
LIBRARIES_SECRETS = (
    "PGPASSWORD",
    "HF_TOKEN",
    "OTEL_EXPORTER_OTLP_HEADERS",
    "OTEL_EXPORTER_OTLP_TRACES_HEADERS",
    "OTEL_EXPORTER_OTLP_METRICS_HEADERS",
    "HTTPS_PROXY",
    "HTTP_PROXY",
    "ALL_PROXY",
)
_LARGEST = 100_000  # bytes; a key with its chain of certificates has a tenth of that


def read_secret(name: str, environment: Mapping[str, str] = os.environ) -> str:
    """Empty when neither is set. No error repeats a value: the "path" may be the secret, put in the wrong variable."""
    value, path = environment.get(name, "").strip(), environment.get(f"{name}_FILE", "").strip()
    if value and path:
        raise SetupError(f"{name} and {name}_FILE are both set. Keep one.")
    return _read(Path(path), f"The file that {name}_FILE names") if path else value


def hand_to_libraries(environment: MutableMapping[str, str] = os.environ) -> None:
    """Sets each variable from its file, for this process and those that it starts."""
    for name in LIBRARIES_SECRETS:
        if environment.get(f"{name}_FILE"):
            environment[name] = read_secret(name, environment)
            del environment[f"{name}_FILE"]


def _read(path: Path, called: str) -> str:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(_LARGEST + 1)
    except IsADirectoryError:
        raise SetupError(f"{called} is a folder. A mounted secret has a file for each key: name that.") from None
    except PermissionError:
        raise SetupError(f"{called} cannot be read by user {os.geteuid()}. Change its owner or mode.") from None
    except (OSError, RuntimeError) as error:  # the second for ~name, where there is no such user
        cause = "it is a link to nothing" if os.path.lexists(path) and not path.exists() else None
        cause = cause or getattr(error, "strerror", "no such home folder")
        raise SetupError(f"{called} cannot be read ({cause}). Check the path, and that it is mounted.") from None
    if len(data) > _LARGEST:
        raise SetupError(f"{called} is too large to be a secret. Check the path.")
    text = data.decode("utf-8-sig", errors="replace").strip()
    if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise SetupError(f"{called} is not UTF-8 text. Save it as that.")
    if not text:
        raise SetupError(f"{called} is empty. Put the secret in it.")
    return text
