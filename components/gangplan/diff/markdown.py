"""A comparison as a pull-request comment."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from gangplan.diff.loss_words import largest_losses
from gangplan.diff.mermaid import queue_picture
from gangplan.diff.model import Change, Diff
from gangplan.diff.printing import headline
from gangplan.findings import Finding, counted
from gangplan.reporting.unchecked import unchecked_lines
from gangplan.reporting.words import harmless

MOST_BYTES = 60_000
"""GitHub takes 65,536 characters. The rest is for whatever a workflow puts around this."""
_LONGEST_TEXT = 500
_MOST_EDITS = 10
_AROUND_A_LIST = 100
"""The bytes kept for a list's heading, and for the line that says how much of the list is left out."""
_MARKUP = re.compile(r"[\\`*_\[\]|~$]")
# GitHub turns these into mentions, references, emoji and links after it has read the Markdown, escaped or not.
_LINKED = re.compile(r"[@#]|:(?=\S)|(?<=www)\.|(?<=GH)-", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def as_markdown(diff: Diff) -> str:
    """Several clusters get a section each, after what is about none of them."""
    if not diff.clusters:
        return _section(diff, headline(diff), MOST_BYTES)
    notes = {note for each in diff.clusters.values() for note in each.notes}
    rest = Diff(
        changes=[each for each in diff.changes if not each.cluster],
        notes=[each for each in diff.notes if each not in notes],
        unchecked=diff.unchecked,
    )
    top = _section(rest, f"In {counted(len(diff.clusters), 'cluster')}: {headline(diff)}", MOST_BYTES // 4)
    return "\n\n".join([top, *_cluster_sections(diff.clusters, MOST_BYTES - _AROUND_A_LIST - _size([top]))])


def _cluster_sections(clusters: Mapping[str, Diff], room: int) -> list[str]:
    """The most disruptive first. As within a section, the smallest is served first."""

    def section(name: str, most: int) -> str:
        own, heading = clusters[name], f"## {escaped(name)}"
        return f"{heading}\n\n{_section(replace(own, unchecked=()), headline(own), most - _size([heading]))}"

    names = sorted(clusters, key=lambda name: (not clusters[name].disruptive, not clusters[name].changes))
    texts, left = {name: section(name, room) for name in names}, room
    for served, name in enumerate(sorted(names, key=lambda name: len(texts[name]))):
        if _size([texts[name]]) > (share := left // (len(names) - served)):
            texts[name] = section(name, share)
        left -= _size([texts[name]])
    return _fitted({"": list(texts.values())}, room)[""]


def _section(diff: Diff, summary: str, room: int) -> str:
    first = {
        "Queues that lose": [_entry(*each) for each in largest_losses(diff.losses)],
        "Jobs": [_entry(each.title, each.message) for each in diff.affected],
    }
    later = {
        "Disruptive": list(map(_change, diff.disruptive)),
        "Changes": [_change(change) for change in diff.changes if not change.disruptive],
        "New findings": [f"{_finding(each)}\n  - Fix: {escaped(each.fix)}" for each in diff.new_findings],
        "Mended findings": list(map(_finding, diff.mended_findings)),
        "Not checked": [f"- {escaped(line)}" for line in unchecked_lines(diff.unchecked)],
    }
    top, notes = f"**{summary}.**", [f"> {escaped(note)}" for note in diff.notes]
    if (picture := queue_picture(diff)) and _size([picture]) > room // 2:
        picture = "The picture of the changed queues is left out for lack of room."
    filled = {title: lines for title, lines in (first | later).items() if lines}
    shown = _fitted(filled, room - _AROUND_A_LIST * len(filled) - _size([top, *notes, picture]))

    def lists(titles: Iterable[str]) -> Iterator[str]:
        return (f"### {title}\n\n" + "\n".join(shown[title]) for title in titles if title in shown)

    return "\n\n".join(filter(None, [top, *lists(first), *notes, picture, *lists(later)]))


def escaped(text: str) -> str:
    text = harmless(text)
    text = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
    return _LINKED.sub(r"\g<0>&#8203;", _MARKUP.sub(r"\\\g<0>", text.translate(_ENTITIES)))


def _entry(title: str, words: str) -> str:
    return f"- **{escaped(title)}**: {escaped(words)}"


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
