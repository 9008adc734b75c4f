"""The line that a finding points at, unless it may hold a secret."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from gangplan.findings import Finding
from gangplan.inputs.files import File
from gangplan.source.passwords import names_a_secret, secrets_in_text

_WIDTH = 120
_LONGEST_NEIGHBOUR = 1000
_LARGEST_FILE = 32 * 2**20  # one line is not worth the memory that splitting a larger file takes
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as YAML counts them
_TAG = re.compile(r"(?:^|[:,\[{?-]|&\S+ )\s*!")  # a password that starts with ! and has no quotes
_STANDS_ALONE = re.compile(r"""[\s-]*["']?(?!value\b)[\w./-]+["']?:(?:\s|$)""")
_WITHOUT_COLON = re.compile(r"[\s-]*([\w.-]+) +\S")
_SECRET_KIND = re.compile(r"""kind["']?:\s*["']?Secret\b""")
_MAY_BE_A_SECRET = re.compile(r"\Z|Secret(?:/|\Z)|extraObjects")


class SourceLines:
    """A file that is not among `files`, such as a spec's base, is read when a finding first points into it."""

    def __init__(self, files: Iterable[File] = ()) -> None:
        self._files = {file.name: file for file in files}
        self._read: dict[str, tuple[list[str], bool]] = {}

    def at(self, finding: Finding) -> str | None:
        if finding.position is None:
            return None
        lines, has_secret_objects = self._lines_of(finding.position.file)
        index = finding.position.line - 1
        # A finding without an object is about the text itself, and can be anywhere in it.
        in_secret = has_secret_objects and _MAY_BE_A_SECRET.match(finding.object)
        if in_secret or not 0 <= index < len(lines) or _is_sensitive(lines, index):
            return None
        return _excerpt(lines[index].rstrip(), finding.position.column) or None

    def _lines_of(self, name: str) -> tuple[list[str], bool]:
        if name not in self._read:
            text = self._text_of(name)
            self._read[name] = (_LINE_BREAK.split(text), _SECRET_KIND.search(text) is not None)
        return self._read[name]

    def _text_of(self, name: str) -> str:
        try:
            file = self._files.get(name) or (File.read(Path(name)) if Path(name).is_file() else None)
        except OSError:
            return ""
        return file.text if file and len(file.data) <= _LARGEST_FILE else ""


def _is_sensitive(lines: list[str], index: int) -> bool:
    """A `value:`, or a line that continues another, is judged with its neighbours."""
    if _holds_secret(line := lines[index]):
        return True
    around = "\n".join(each[:_LONGEST_NEIGHBOUR] for each in lines[max(index - 3, 0) : index + 2])
    return not _STANDS_ALONE.match(line) and any(secrets_in_text(around))


@lru_cache(maxsize=8)  # compact JSON is one long line, with every finding on it
def _holds_secret(line: str) -> bool:
    if (mistyped := _WITHOUT_COLON.match(line)) and names_a_secret(mistyped[1]):
        return True
    return bool(_TAG.search(line) or _SECRET_KIND.search(line) or any(secrets_in_text(line)))


def _excerpt(line: str, column: int) -> str:
    if len(line) <= _WIDTH:
        return line
    start = max(column - _WIDTH // 4, 0) if column > _WIDTH // 2 else 0
    return ("…" if start else "") + line[start : start + _WIDTH] + ("…" if start + _WIDTH < len(line) else "")
