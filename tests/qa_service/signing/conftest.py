import pytest

from tests.qa_service.cli.command import Pincite


@pytest.fixture(autouse=True)
def _own_seal(monkeypatch, tmp_path):
    monkeypatch.setenv("PINCITE_HOME", str(tmp_path / "home"))


@pytest.fixture
def pincite(api):
    return Pincite(PINCITE_URL=api.base_url)
