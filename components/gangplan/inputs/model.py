"""What goes into the loader, and what comes out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gangplan.catalogue import Release
from gangplan.findings import Finding, Position, Severity, in_reading_order
from gangplan.inputs import signs
from gangplan.inputs.coverage import unknown_kinds
from gangplan.inputs.open_values import OpenValue, settled
from gangplan.inputs.unchecked import Unchecked, added_up
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId
from gangplan.rules import all_checks, check_cluster
from gangplan.rules.newer_releases import VERSION_NEWER, about_newer
from gangplan.view.cluster import Cluster

if TYPE_CHECKING:  # the compiler is loaded only for a spec
    from gangplan.plan import Plan


@dataclass(eq=False)
class Live:
    """A running cluster."""

    context: str | None = None
    """None for kubectl's current one."""
    expected: Sequence[ObjectId] = ()
    """Objects to look for in it, whatever their kind."""

    def __str__(self) -> str:
        return f"the cluster of context {self.context}" if self.context else "the cluster"


@dataclass(eq=False)
class Settings:
    """What the user says of the cluster. It wins over what the input says."""

    releases: Mapping[str, Release] = field(default_factory=dict)
    """By product."""
    gang_schedulers: Mapping[str, str] = field(default_factory=dict)
    """By operator."""
    nodes: Path | None = None
    extensions: Path | None = None
    against: Path | None = None
    """The spec of the cluster that plain manifests are submitted to."""
    live: Live | None = None
    """It is read as plain manifests, together with any others."""


class Certainty(Enum):
    EXACT = auto()
    NEAREST = auto()
    """The input shows a version that is older than those supported."""
    ASSUMED = auto()


class UsedVersion(NamedTuple):
    release: Release
    origin: str
    """Why this one, such as `from --volcano`."""
    certainty: Certainty = Certainty.EXACT
    position: Position | None = None

    def __str__(self) -> str:
        if self.release.is_newer:
            return f"{self.release} (the newest known, for {self.release.version} {self.origin})"
        if self.release.product.prerelease and self.position:  # its tags differ only after the version
            return f"{self.release} (the only one known, for the version {self.origin})"
        return f"{self.release} ({self.origin})"


@dataclass(eq=False)
class Input:
    """One cluster's worth of input: a spec, or the plain manifests that belong together."""

    name: str
    cluster: Cluster
    versions: Sequence[UsedVersion]
    """Of the products that the input has to do with."""
    reading: Sequence[Finding] = ()
    """The findings about the files themselves. The cluster holds whatever could be read."""
    plan: "Plan | None" = None
    left_out: Sequence[Unchecked] = ()
    """What the files hold and `cluster` does not, or not in full."""
    open_values: Sequence[OpenValue] = ()
    variants: Sequence[Cluster] = ()
    """The cluster with stand-ins for its open values."""

    @property
    def own_cluster(self) -> Cluster:
        """What its own files hold, without a spec that they are checked against."""
        return self.cluster

    @cached_property
    def skipped(self) -> Sequence[Unchecked]:
        """`unchecked`, before it is added up."""
        return [*self.left_out, *unknown_kinds(self.own_cluster)]

    @cached_property
    def unchecked(self) -> Sequence[Unchecked]:
        """What bears on scheduling and was not judged."""
        return added_up(self.skipped)

    @property
    def is_only_unchecked(self) -> bool:
        """Whether it has nothing to do with any product or custom workload that gangplan knows."""
        has_objects = any(map(self.cluster.of_kind, (kinds.PRIORITY_CLASS, *signs.custom_workloads())))
        return not (self.versions or self.reading or self.cluster.nodes or has_objects)

    @cached_property
    def findings(self) -> Sequence[Finding]:
        """Everything that `check` has to say."""
        if self.plan:
            return in_reading_order([*self.reading, *self.plan.findings])
        newer = ((used.release, used.position) for used in self.versions if used.release.is_newer)
        warnings = (VERSION_NEWER.finding(*about_newer(each), position, each.product.name) for each, position in newer)
        found = settled(self._check(self.cluster), map(self._check, self.variants), self.open_values)
        return in_reading_order([*self.reading, *warnings, *found])

    def _check(self, cluster: Cluster) -> Iterable[Finding]:
        return check_cluster(cluster)

    @property
    def gaps(self) -> Sequence[Finding]:
        """The errors that kept part of the input out of `cluster`."""
        findings = in_reading_order(self.plan.findings if self.plan else self.reading)
        errors = [each for each in findings if each.severity is Severity.ERROR]
        about_objects = {check.rule.id for check in all_checks()} if errors else ()  # loading the rules takes a while
        return [each for each in errors if each.rule not in about_objects]
