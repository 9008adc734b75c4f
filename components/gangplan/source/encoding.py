"""From a file's bytes to the UTF-8 that libyaml reads, with every line where it was."""

import codecs
import json
import re

_STARTS_LIKE_JSON = re.compile(rb'\s*(?:\[\s*)?\{\s*"')
_NEXT_OBJECT = re.compile(rb"(\}[ \r]*\n\s*)(?=\{)")
# An escaped backslash is matched too, so that what follows it is not taken for an escape.
_ESCAPED_PAIR = re.compile(rb"\\(?:\\|u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")
_NOT_TEXT_TO_YAML = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]|\xef\xbf[\xbe\xbf]")


def as_utf8(data: bytes) -> bytes:
    """Without byte-order marks, of which files joined by `cat` have several. What is no text stays as it is."""
    if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
        try:
            data = data.decode(encoding).encode()
        except UnicodeDecodeError:
            return data
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")


def as_yaml(data: bytes) -> bytes:
    """JSON is YAML but for surrogate pairs, a few raw characters, and objects in a row as `jq` prints them."""
    if not _STARTS_LIKE_JSON.match(data):
        return data
    data = _ESCAPED_PAIR.sub(_joined, data)
    if b"\x7f" in data or not data.isascii():
        data = _NOT_TEXT_TO_YAML.sub(lambda raw: b"\\u%04x" % ord(raw[0].decode()), data)
    return _NEXT_OBJECT.sub(rb"\1--- ", data)


def _joined(escape: re.Match[bytes]) -> bytes:
    return escape[0] if escape[0] == rb"\\" else b"\\U%08x" % ord(json.loads(b'"%s"' % escape[0]))
