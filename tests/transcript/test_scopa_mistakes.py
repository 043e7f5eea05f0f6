"""The transcript of Scopa's skeleton, solution and known mistakes.

Rewrite it with TRANSCRIPT_REWRITE=1; choose cases with TRANSCRIPT_ONLY=word,word.
"""

import pytest

from support.transcript import check_transcript, known_cases


@pytest.mark.timeout(900)
def test_feedback_is_as_recorded(tmp_path):
    check_transcript("scopa", "mistakes", known_cases("scopa"), tmp_path)
