import pytest

from settebello.games.sitting import open_sitting


@pytest.fixture
def sit(tmp_path):
    """Start a game on some source text."""
    sessions = []

    def start(name, text, seed=1):
        path = tmp_path / f"{name}.py"
        path.write_text(text, encoding="utf-8")
        sessions.append(open_sitting(name, path, seed))
        sessions[-1].start()
        return sessions[-1]

    yield start
    for session in sessions:
        session.close()
