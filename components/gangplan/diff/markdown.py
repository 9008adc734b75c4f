"""A comparison as a pull-request comment."""

import re
from collections.abc import Sequence

from gangplan.diff.mermaid import queue_picture
from gangplan.diff.model import Change, Diff
from gangplan.diff.printing import headline
from gangplan.findings import Finding
from gangplan.reporting.unchecked import unchecked_lines
from gangplan.reporting.words import harmless

MOST_BYTES = 60_000
"""GitHub takes 65,536 characters. The rest is for whatever a workflow puts around this."""
_LONGEST_TEXT = 500
_MOST_EDITS = 10
_FOR_HEADINGS = 1000
_MARKUP = re.compile(r"[\\`*_\[\]|~$]")
# GitHub turns these into mentions, references, emoji and links after it has read the Markdown, escaped or not.
_LINKED = re.compile(r"[@#]|:(?=\S)|(?<=www)\.|(?<=GH)-", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def as_markdown(diff: Diff) -> str:
    sections = {
        "Disruptive": list(map(_change, diff.disruptive)),
        "Changes": [_change(change) for change in diff.changes if not change.disruptive],
        "New findings": [f"{_finding(each)}\n  - Fix: {escaped(each.fix)}" for each in diff.new_findings],
        "Mended findings": list(map(_finding, diff.mended_findings)),
        "Not checked": [f"- {escaped(line)}" for line in unchecked_lines(diff.unchecked)],
    }
    top = [f"**{headline(diff)}.**", *(f"> {escaped(note)}" for note in diff.notes)]
    picture = queue_picture(diff)
    shown = _fitted(sections, MOST_BYTES - _FOR_HEADINGS - _size([*top, picture]))
    lists = (f"### {title}\n\n" + "\n".join(lines) for title, lines in shown.items() if lines)
    return "\n\n".join(filter(None, [*top, picture, *lists]))


def escaped(text: str) -> str:
    text = harmless(text)
    text = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
    return _LINKED.sub(r"\g<0>&#8203;", _MARKUP.sub(r"\\\g<0>", text.translate(_ENTITIES)))


def _change(change: Change) -> str:
    steps = (f"\n  {number}. {escaped(step)}" for number, step in enumerate(change.steps, start=1))
    hidden = len(change.edits) - _MOST_EDITS
    edits = [*change.edits[:_MOST_EDITS], f"{hidden:,} more edits"] if hidden > 1 else change.edits
    return f"- **{escaped(change.title)}**: {'; '.join(map(escaped, [*edits, *change.effects]))}{''.join(steps)}"


def _finding(finding: Finding) -> str:
    return f"- **{finding.severity}**: {escaped(finding.message)} (`{finding.rule}`)"


def _fitted(sections: dict[str, list[str]], room: int) -> dict[str, list[str]]:
    """The smallest section is served first, and each gets an equal share of what is left."""
    shown = dict(sections)
    for served, title in enumerate(sorted(sections, key=lambda title: _size(sections[title]))):
        lines, share, count = sections[title], room // (len(sections) - served), 0
        while count < len(lines) and (size := _size(lines[count : count + 1])) <= share:
            share, room, count = share - size, room - size, count + 1
        if count < len(lines):
            shown[title] = [*lines[:count], f"- … and {len(lines) - count:,} more; `gangplan diff` lists them all"]
    return shown


def _size(lines: Sequence[str]) -> int:
    return sum(len(line.encode()) + 2 for line in lines)
