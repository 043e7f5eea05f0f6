"""The limits on folders and zips. Those on one source file are in `settebello.program`."""

from settebello.program.limits import MB

# For one student.
ARCHIVE_BYTES = 100 * MB
ARCHIVE_INDEX_BYTES = 8 * MB
EXPANDED_BYTES = 200 * MB
FILES = 5_000
FOLDER_DEPTH = 20
ARCHIVE_DEPTH = 3
# In characters. A picture pasted into a text cell is far longer.
ANSWER_LENGTH = 100_000

# For the zip of a whole class.
CLASS_INDEX_BYTES = 16 * MB
