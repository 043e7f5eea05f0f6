"""The limits on a student's source file. Real work is about 20 kB of code in a few files."""

MB = 1_000_000

CODE_BYTES = 1 * MB
NOTEBOOK_BYTES = 20 * MB
ALL_CODE_BYTES = 10 * MB
DATA_BYTES = 2 * MB
DATA_FILES = 100
PARSED_CHARACTERS = 200_000


def megabytes(size: int) -> str:
    return f"{size // MB} MB"
