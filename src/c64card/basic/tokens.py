"""Keywords, and the one-byte tokens that stand for them in a stored line."""

import re

# In token order from 128, which is also the order in which they are tried.
KEYWORDS = b"""
END FOR NEXT DATA INPUT# INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP ON WAIT LOAD
SAVE VERIFY DEF POKE PRINT# PRINT CONT LIST CLR CMD SYS OPEN CLOSE GET NEW TAB( TO FN SPC( THEN NOT
STEP + - * / ^ AND OR > = < SGN INT ABS USR FRE POS SQR RND LOG EXP COS SIN TAN ATN PEEK LEN STR$
VAL ASC CHR$ LEFT$ RIGHT$ MID$ GO
""".split()
TOKEN = {word.decode("ascii"): token for token, word in enumerate(KEYWORDS, 128)}

_UNSHIFT = bytes(code - 128 if 193 <= code <= 218 else code for code in range(256))
_KEYWORD = re.compile(b"|".join(map(re.escape, [*KEYWORDS, b"?"])))
_TOKEN_OF = {word: token for token, word in enumerate(KEYWORDS, 128)} | {b"?": TOKEN["PRINT"]}
# A keyword may be cut short at a shifted letter; the first one that fits wins.
_ABBREVIATIONS = {
    word[:length] + bytes([word[length] + 128]): _TOKEN_OF[word]
    for word in reversed(KEYWORDS)
    for length in range(1, len(word))
    if chr(word[length]).isalpha()
}
_ABBREVIATION = re.compile(b"|".join(_ABBREVIATIONS))
_QUOTED = re.compile(rb'"[^"]*"?')
_VERBATIM_AFTER = {
    TOKEN["REM"]: re.compile(rb".*", re.DOTALL),
    TOKEN["DATA"]: re.compile(rb'(?:[^":]|"[^"]*"?)*'),
}


def crunch(line: bytes) -> bytes:
    """Tokenise a line of PETSCII. Keywords are found anywhere, even inside names."""
    plain, crunched, position = line.translate(_UNSHIFT), bytearray(), 0
    while position < len(line):
        keyword, short = _KEYWORD.match(plain, position), _ABBREVIATION.match(line, position)
        if short and not (keyword and keyword.end() > short.end()):
            token, position = _ABBREVIATIONS[short[0]], short.end()
        elif keyword:
            token, position = _TOKEN_OF[keyword[0]], keyword.end()
        else:
            quoted = _QUOTED.match(line, position)
            piece = quoted[0] if quoted else plain[position : position + 1]
            if piece[0] < 128 or piece[0] == 255:  # graphics outside quotes are dropped, π is not
                crunched += piece
            position += len(piece)
            continue
        crunched.append(token)
        if token in _VERBATIM_AFTER and (text := _VERBATIM_AFTER[token].match(line, position)):
            crunched += text[0]
            position = text.end()
    return bytes(crunched)


def expand(crunched: bytes) -> bytes:
    """Spell the keywords out again, as LIST does."""
    return re.sub(
        rb'"[^"]*"?|([\x80-\xcb])',
        lambda match: KEYWORDS[match[1][0] - 128] if match[1] else match[0],
        crunched,
    )
