"""Plain manifests, as if they were submitted to the cluster that a spec describes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gangplan.catalogue.loading import PRODUCTS, product
from gangplan.findings import Finding, Severity, UnusableInputError, counted
from gangplan.inputs.coverage import outside_queues
from gangplan.inputs.files import File
from gangplan.inputs.installed import assumed_version, has_kinds_of
from gangplan.inputs.model import Input, Settings, UsedVersion
from gangplan.inputs.specs import SpecFile, is_spec
from gangplan.kube.field import Resource
from gangplan.kube.nodes import Node
from gangplan.kube.objects import ObjectId, normalised
from gangplan.registry import SCHEDULERS, WORKLOAD_SECTIONS
from gangplan.rules import check_cluster
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads

if TYPE_CHECKING:
    from gangplan.plan import Plan


@dataclass(eq=False)
class Against:
    """A spec that is sound enough to judge by."""

    file: SpecFile
    sources: frozenset[str]
    """The real paths of its files, which may lie in one folder with the jobs."""
    plan: "Plan"
    settings: Settings

    @classmethod
    def read(
        cls, path: Path, settings: Settings, nodes: Sequence[Node] | None, extensions: Mapping[str, Any]
    ) -> "Against":
        """Raises UnusableInputError for a spec with errors, apart from those that only stop its own workloads."""
        file = SpecFile(File.read(path))
        if not (is_spec(file.file) or file.file.parsed.findings):
            raise UnusableInputError(f"--against takes a spec, and {path} is none; gangplan import makes one")
        sources = file.pulled_in | {file.file.identity}  # loading puts their content in place of their names
        spec = file.load(settings, nodes, extensions)
        own, gaps = _workload_names(spec.cluster), set(spec.gaps)
        found = (each for each in spec.findings if each in gaps or each.object not in own)
        if errors := [each for each in found if each.severity is Severity.ERROR]:
            raise UnusableInputError(
                f"nothing was checked, because the spec {path} has {counted(len(errors), 'error')}. "
                f"{errors[0].position or errors[0].object}: {errors[0].message}. For more, run gangplan check {path}"
            )
        assert spec.plan
        return cls(file, sources, spec.plan, settings)

    def submit(self, given: Input) -> Input:
        """`given` is plain manifests."""
        cluster = self._with(given.cluster)
        return _Submitted(
            f"{given.name} against {self.file.file.name}",
            cluster,
            self._versions(given),
            given.reading,
            left_out=[*given.left_out, *outside_queues(cluster, given.cluster.resources)],
            open_values=given.open_values,
            variants=[self._with(each) for each in given.variants],
            against=self,
            written=given.cluster,
        )

    def findings_in(self, cluster: Cluster) -> list[Finding]:
        """Without what is the spec's owner's to mend. What a job brings about in one of the spec's objects stays."""
        old = {(each.rule, each.object) for each in self.plan.findings}
        theirs = _workload_names(self.plan.cluster)
        submitted = {str(each.id) for each in cluster.resources if self._lasting.get(each.id) is not each}
        return [
            each
            for each in check_cluster(cluster, self.plan.spec.ignore)
            if each.object in submitted or not (each.object in theirs or (each.rule, each.object) in old)
        ]

    @cached_property
    def _lasting(self) -> Mapping[ObjectId, Resource]:
        """The spec's objects without the workloads that it places, since each job is judged on an empty cluster."""
        placed = {each.id for each in self.plan.compiled.manifests if each.entry[0] in WORKLOAD_SECTIONS}
        return {each.id: each for each in self.plan.cluster.resources if each.id not in placed}

    def _with(self, written: Cluster) -> Cluster:
        spec, theirs = self.plan.spec, self.plan.cluster
        new = (each for each in written.resources if not _is_copy(each, self._lasting.get(each.id)))
        unseen = {("HyperNode", name) for name, each in spec.topologies.items() if each.hyper_nodes != "generate"}
        return replace(
            theirs,
            external=theirs.external | unseen,
            resources=[*self._lasting.values(), *new],
            nodes=theirs.nodes or written.nodes,
            releases={**written.releases, **{name: used.release for name, used in self._versioned.items()}},
            gang_schedulers={**written.gang_schedulers, **theirs.gang_schedulers},
            unsettled=written.unsettled,
            submitted_to=frozenset(spec.schedulers),
        )

    @cached_property
    def _versioned(self) -> Mapping[str, UsedVersion]:
        return self.file.versions(self.plan, self.settings)

    def _versions(self, given: Input) -> Sequence[UsedVersion]:
        shown = {used.release.product: used for used in given.versions}

        def matters(name: str) -> bool:
            return name in self.plan.spec.schedulers if name in SCHEDULERS else has_kinds_of(name, given.cluster)

        return [
            self._versioned.get(name) or shown.get(product(name)) or assumed_version(name)
            for name in filter(matters, PRODUCTS)
        ]


@dataclass(eq=False, kw_only=True)
class _Submitted(Input):
    against: Against
    written: Cluster

    @property
    def own_cluster(self) -> Cluster:
        return self.written

    def _check(self, cluster: Cluster) -> Iterable[Finding]:
        return self.against.findings_in(cluster)


def _workload_names(cluster: Cluster) -> set[str]:
    return {str(part.id) for each in workloads(cluster) for part in (each.resource, each.pod_group) if part}


def _is_copy(resource: Resource, original: Resource | None) -> bool:
    return original is not None and normalised(resource.raw) == normalised(original.raw)
