"""JSON as one word of an address: a version, a dot, and compressed JSON in URL-safe base 64."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

_VERSION = "1"
_MAX_BYTES = 2**18  # a short token could otherwise unpack to a huge text


def encode(content: Any) -> str:
    packed = zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 9)
    return f"{_VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def decode(token: str) -> Any:
    """Raises ValueError if the token is damaged, or of another version."""
    version, packed = token.split(".")
    if version != _VERSION:
        raise ValueError(f"unknown version {version}")
    try:
        return json.loads(
            zlib.decompressobj().decompress(urlsafe_b64decode(packed + "=="), _MAX_BYTES)
        )
    except (zlib.error, RecursionError) as error:
        raise ValueError("damaged token") from error
