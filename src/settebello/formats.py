"""What every stored format shares: the check of its version, and digests of plain data."""

import hashlib
import json

from settebello.errors import UserError


def require_known_format(found: int, supported: int, source: object) -> None:
    if found > supported:
        raise UserError(f"{source} viene da una versione più recente: aggiorna Settebello.")


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
