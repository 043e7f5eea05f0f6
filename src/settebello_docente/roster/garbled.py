"""Accented letters that were saved for MS-DOS or an old Mac, or decoded twice."""

import re

ADVICE = "succede con «CSV (MS-DOS)» e «CSV (Macintosh)»: salva come CSV UTF-8"
_ALWAYS = "[a-z][Š‚•ˆŽ˜]|\ufffd|Ã[\x80-\xbf]|[a-z]Ã"
_IN_A_NAME = re.compile(f"{_ALWAYS}|[a-z][…—?]")
# In a sentence these signs may be punctuation, unless they end what is no word without its accent.
_IN_PROSE = re.compile(
    rf"{_ALWAYS}|(?<!\w)[ŠÔ](?!\w)|(?i:\b(?:pi|gi|cos|s|l|\w+ed)[—“](?!\w)|"
    r"\b(?:gi|l|met|sar|far|dar|avr|andr|potr|dovr|verr|\w{3,}(?:it|ir|[aeo][lnr]t|[cgrstv]er))…)"
)


def is_garbled(text: str, *, prose: bool = False) -> bool:
    return bool((_IN_PROSE if prose else _IN_A_NAME).search(text))
