"""The transcript of beginners' errors.

Rewrite it with TRANSCRIPT_REWRITE=1; choose cases with TRANSCRIPT_ONLY=word,word.
"""

import pytest

from support.beginner_errors import RUNTIME, SYNTAX
from support.transcript import beginner_cases, check_transcript


@pytest.mark.parametrize(
    ("name", "kind"), [("blackjack", "syntax"), ("blackjack", "runtime"), ("scopa", "runtime")]
)
def test_feedback_is_as_recorded(name, kind, tmp_path):
    slips = SYNTAX if kind == "syntax" else RUNTIME
    check_transcript(name, kind, beginner_cases(name, slips), tmp_path)
