"""The result of one `gangplan check`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from gangplan.findings import Finding, Severity, in_reading_order
from gangplan.inputs import Input, Loaded, Unchecked, UsedVersion
from gangplan.inputs.coverage import checked_kinds, quiet_rules
from gangplan.inputs.files import File
from gangplan.inputs.products import Quiet
from gangplan.inputs.unchecked import added_up


class Checked(NamedTuple):
    name: str
    versions: Sequence[UsedVersion]
    findings: Sequence[Finding]
    kinds: Mapping[str, int] = {}
    """How many objects of each kind were judged."""
    skipped: Sequence[Unchecked] = ()
    quiet: Sequence[Quiet] = ()

    @classmethod
    def of(cls, given: Input, ignored: Collection[str]) -> "Checked":
        findings = [finding for finding in given.findings if finding.rule not in ignored]
        quiet = list(quiet_rules(given.cluster))
        return cls(given.name, given.versions, findings, checked_kinds(given.own_cluster), given.skipped, quiet)


@dataclass(eq=False)
class Run:
    checked: Sequence[Checked]
    files: Sequence[File]

    @classmethod
    def of(cls, loaded: Loaded, ignored: Collection[str]) -> "Run":
        return cls([Checked.of(each, ignored) for each in loaded.inputs], loaded.files)

    @cached_property
    def unchecked(self) -> Sequence[Unchecked]:
        """What several inputs share counts once."""
        entries = Counter[Unchecked]()
        for each in self.checked:
            entries |= Counter(each.skipped)
        return added_up(entries.elements())

    @cached_property
    def findings(self) -> Sequence[Finding]:
        """A finding in a base that several specs share appears once, whatever each calls the object."""
        distinct: dict[object, Finding] = {}
        for finding in in_reading_order(finding for each in self.checked for finding in each.findings):
            distinct.setdefault(replace(finding, object="") if finding.position else finding, finding)
        return list(distinct.values())

    def fails(self, *, strict: bool) -> bool:
        failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
        return any(finding.severity in failing for finding in self.findings)
