import ast
import os
import re
from pathlib import Path

import pytest

from qa_service.cli import saved_model
from qa_service.errors import SetupError
from qa_service.llm.providers import PROVIDERS, read_chain
from qa_service.secret_files import LIBRARIES_SECRETS, hand_to_libraries, read_secret
from qa_service.settings import Settings
from tests.qa_service.cli.command import Pincite

ROOT = Path(__file__).parents[2]
LOOKS_SECRET = re.compile(r"[A-Z][A-Z\d_]*(KEY|SECRET|PASSWORD|PASSPHRASE|TOKEN|SEAL|HEADERS|CREDENTIALS?|DSN|URL)")
NOT_SECRET = {
    "PINCITE_URL",  # the key is sent apart from it
    "PINCITE_PUBLIC_URL",  # is in every link
    "AZURE_TOKEN_CREDENTIALS",  # names a kind of identity
}
SECRET_FIELDS = [name for name, field in Settings.model_fields.items() if not field.repr]


def mount(folder, secret):
    """As Kubernetes does: a link to a link to a folder that is swapped whole."""
    (folder / "..2026").mkdir(parents=True)
    (folder / "..2026" / "value").write_text(f"{secret}\n")
    (folder / "..data").symlink_to("..2026")
    (folder / "value").symlink_to("..data/value")
    return str(folder / "value")


def test_every_variable_that_looks_secret_can_come_from_a_file():
    """Read a new one with `read_secret`, or make it a field of Settings with `repr=False`."""
    named, covered = set(map(Settings.variable_of, Settings.model_fields)), set(LIBRARIES_SECRETS)
    covered |= set(map(Settings.variable_of, SECRET_FIELDS))
    covered |= {name for each in PROVIDERS.values() for name in (each.key_variable, each.url_variable)}
    for path in (path for package in ("qa_service", "ingest", "retrieval") for path in (ROOT / package).rglob("*.py")):
        source = path.read_text()
        named |= set(re.findall(r'"([A-Z][A-Z\d]*_[A-Z\d_]+)"', source))
        for call in ast.walk(ast.parse(source)) if "read_secret(" in source else ():
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "read_secret":
                covered.add(getattr(call.args[0], "value", None))
    named |= set(re.findall(r"`([A-Z][A-Z\d_]+)`", (ROOT / "docs" / "settings.md").read_text()))
    secret = set(filter(LOOKS_SECRET.fullmatch, named))
    assert {"PINCITE_OIDC_CLIENT_SECRET", "PINCITE_ADMIN_PASSWORD", "OPENAI_API_KEY"} <= secret
    assert secret - covered - NOT_SECRET == set()


def test_each_secret_setting_comes_from_a_mounted_file_and_is_never_shown(tmp_path, monkeypatch):
    for name in SECRET_FIELDS:
        monkeypatch.setenv(f"{Settings.variable_of(name)}_FILE", mount(tmp_path / name, f"hush-{name}"))
    settings = Settings(oidc_issuer="https://sso.example.com", oidc_client_id="pincite")
    assert [getattr(settings, name) for name in SECRET_FIELDS] == [f"hush-{name}" for name in SECRET_FIELDS]
    assert "hush" not in repr(settings)
    monkeypatch.setenv("DATABASE_URL", "postgresql://other")
    with pytest.raises(SetupError, match="DATABASE_URL and DATABASE_URL_FILE are both set"):
        Settings()


@pytest.mark.parametrize("provider", PROVIDERS.values(), ids=PROVIDERS)
def test_each_providers_key_and_address_come_from_files(provider, tmp_path):
    given = {provider.key_variable: "sk-1", provider.url_variable: "https://me:hush@example.com/openai/v1"}
    files = {f"{name}_FILE": mount(tmp_path / name, value) for name, value in given.items() if name}
    [endpoint] = read_chain({"PINCITE_MODEL": f"{provider.name}:any", **files})
    assert endpoint.key == ("sk-1" if provider.key_variable else "")
    assert endpoint.url == (given[provider.url_variable] if provider.url_variable else provider.url)


def test_a_saved_key_does_not_go_to_an_address_from_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"PINCITE_HOME": str(tmp_path), "PINCITE_MODEL_URL_FILE": "/run/secrets/url"})
    saved_model.save({"PINCITE_MODEL_URL": "https://first.example.com", "PINCITE_MODEL_KEY": "first"})
    saved_model.apply()
    assert set(os.environ) == {"PINCITE_HOME", "PINCITE_MODEL_URL_FILE"}


def test_libraries_get_their_secrets_from_files(tmp_path):
    environment = {"PGPASSWORD_FILE": mount(tmp_path, "two words"), "HF_TOKEN_FILE": ""}
    for _ in range(2):  # as a command does, and then the server that it starts
        hand_to_libraries(environment)
    assert environment == {"PGPASSWORD": "two words", "HF_TOKEN_FILE": ""}
    assert "PGPASSWORD_FILE" in Pincite(PINCITE_HOME=tmp_path, PGPASSWORD_FILE=tmp_path)("stop", exits=4).stderr


def test_a_faulty_mount_is_explained(tmp_path):
    (tmp_path / "dangling").symlink_to("gone")
    (tmp_path / "large").write_text("x" * 200_000)
    (tmp_path / "wide").write_bytes("hush".encode("utf-16-le"))
    causes = {"": "is a folder", "dangling": "link to nothing", "large": "too large", "wide": "not UTF-8"}
    for name, cause in causes.items():
        with pytest.raises(SetupError, match=f"KEY_FILE.*{cause}"):
            read_secret("KEY", {"KEY_FILE": str(tmp_path / name)})
