"""Prepared content, made small for a browser. web/unpacked.mjs is the other half."""

import json
import zlib
from base64 import b64encode


def packed(content: object) -> str:
    """As deflated JSON in base 64."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(errors="replace"))).decode()
