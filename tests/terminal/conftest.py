import pytest

from eights.client.saves import data_folder


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep every test, and every program that it starts, out of the user's data folder."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home" / "data"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert data_folder().is_relative_to(tmp_path)
