"""Rules and games as the text of a link. The link holds it all, so no server has to keep it."""

import base64
import json
import zlib
from typing import Any, Final

from eights.catalogue import Message
from eights.engine.errors import EightsError

MAX_CODE_LENGTH: Final = 16_000
_MAX_UNPACKED_BYTES = 512 * 1024
_DAMAGED = Message("table.damaged_link")


def pack(document: dict[str, Any]) -> str | None:
    """The code for a link, or None if the document is too long for one."""
    data = json.dumps(document, separators=(",", ":")).encode()
    if len(data) > _MAX_UNPACKED_BYTES:
        return None
    code = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return code if len(code) <= MAX_CODE_LENGTH else None


def unpack(code: str) -> bytes:
    """The JSON in a code, not yet checked. zlib's checksum shows up a link that has changed."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(code + "=="), _MAX_UNPACKED_BYTES)
    except (ValueError, zlib.error):
        raise EightsError(_DAMAGED) from None
    if not unpacker.eof:
        raise EightsError(_DAMAGED)
    return data
