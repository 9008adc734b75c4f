"""From a file's bytes to UTF-8, with every line where it was."""

import codecs
import json


def as_utf8(data: bytes) -> bytes:
    """Without byte-order marks, of which files joined by `cat` have several. What is no text stays as it is."""
    if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
        try:
            data = data.decode(encoding).encode()
        except UnicodeDecodeError:
            return data
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
