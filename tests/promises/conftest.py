import pytest

from support.released import unpack


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Unpacks samples into the current folder, which is a new one."""
    monkeypatch.chdir(tmp_path)
    return lambda *samples: unpack(tmp_path, *samples)
