"""Zip files whose bytes depend only on their content."""

import io
import zipfile
from collections.abc import Mapping

Files = dict[str, bytes]  # by relative POSIX path


def zipped(
    files: Mapping[str, str | bytes], comment: bytes = b"", compression: int = zipfile.ZIP_DEFLATED
) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            mode = 0o100755 if content[:2] in (b"#!", "#!") else 0o100644
            entry.create_system, entry.external_attr = 3, mode << 16
            archive.writestr(entry, content, compression)
    return buffer.getvalue()
