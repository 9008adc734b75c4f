"""The result of one `gangplan check`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from gangplan.findings import Finding, Severity, in_reading_order
from gangplan.inputs import Loaded, UsedVersion
from gangplan.inputs.files import File
from gangplan.records import record


class Checked(NamedTuple):
    name: str
    versions: Sequence[UsedVersion]
    findings: Sequence[Finding]


@record
class Run:
    checked: Sequence[Checked]
    files: Sequence[File]

    @classmethod
    def of(cls, loaded: Loaded, ignored: Collection[str]) -> "Run":
        checked = [
            Checked(each.name, each.versions, [finding for finding in each.findings if finding.rule not in ignored])
            for each in loaded.inputs
        ]
        return cls(checked, loaded.files)

    @cached_property
    def findings(self) -> Sequence[Finding]:
        """A fault in a base that several specs share appears once, whatever each calls the object."""
        distinct: dict[object, Finding] = {}
        for finding in in_reading_order(finding for each in self.checked for finding in each.findings):
            distinct.setdefault(replace(finding, object="") if finding.position else finding, finding)
        return list(distinct.values())

    def fails(self, *, strict: bool) -> bool:
        failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
        return any(finding.severity in failing for finding in self.findings)
