"""The model and keys that `pincite setup` keeps, in a file that only its owner can read."""

import json
import os
from pathlib import Path

from qa_service.errors import SetupError
from qa_service.home import data_home

# Not read from qa_service.llm, which is too slow to import for every command.
_KEYS_BY_ADDRESS = {"PINCITE_MODEL_URL": "PINCITE_MODEL_KEY", "AZURE_OPENAI_ENDPOINT": "AZURE_OPENAI_API_KEY"}


def path() -> Path:
    return data_home() / "model.json"


def load() -> dict[str, str]:
    try:
        return {name: str(value) for name, value in json.loads(path().read_bytes()).items()}
    except OSError:  # there is none, or it is another user's
        return {}
    except (ValueError, AttributeError):
        raise SetupError(f"{path()} is damaged. Delete it, and run `pincite setup` again.") from None


def save(settings: dict[str, str]) -> None:
    from tempfile import NamedTemporaryFile

    data_home().mkdir(mode=0o711, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=data_home(), delete=False) as file:  # made with mode 0600
        json.dump(settings, file, indent=2)
    Path(file.name).replace(path())


def apply() -> None:
    """As variables that the environment has not set. A server that this process starts inherits them."""
    saved = load()
    for address, key in _KEYS_BY_ADDRESS.items():
        if os.environ.get(f"{address}_FILE") or os.environ.get(address, saved.get(address)) != saved.get(address):
            saved.pop(key, None)  # it is another server's
    for name, value in saved.items():
        if f"{name}_FILE" not in os.environ:
            os.environ.setdefault(name, value)
