"""Text as editors and spreadsheets save it."""

import pytest

from c64card.encoding import decode

TEXTS = [
    "",
    "CALÒ;Èrica\n",
    "Studente;Voto;Commento\nD’Esempio Niccolò;7½;più cura… «così» è già meglio\n",
    "# -*- coding: cp1252 -*-\nperché = 'sì'\n",
    "x = 'è'\n" + "#" * 50_000,
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_each_usual_encoding_gives_the_same_text(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_code_full_of_symbols_is_still_text(encoding):
    text = "print('╔════╗ ║♠♣♦♥║ 🂡🂢🂣')\n" * 50
    assert decode(text.encode(encoding)) == text


def test_bytes_of_no_encoding_give_no_text():
    assert decode(bytes(range(256))) is None
