"""PodCliqueSets in a spec. A placement becomes a topologyConstraint, which Grove takes only on KAI."""

from collections.abc import Iterable, Mapping

from gangplan.compiler.draft import ANNOTATIONS, Draft
from gangplan.compiler.placer import RolePlacement
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field, Resource
from gangplan.kube.names import to_dns_label
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.volcano.compiler.placement import Bound, VolcanoPlacer
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.source.tree import KeyPath
from gangplan.spec import Placement, Topology
from gangplan.spec.rules import UNKNOWN_REFERENCE, UNSUPPORTED_KEY
from gangplan.view.workload import Role
from gangplan.workloads.grove.view.operator import BINDING, labels_by_domain
from gangplan.workloads.grove.view.shape import QUEUE_ANNOTATION, CliqueSetShape

_TEMPLATE = ("spec", "template")


def _set_priority(draft: Draft, name: str) -> None:
    draft.put(_TEMPLATE, "priorityClassName", name, because=("priorityClass",))


class GroveVolcanoPlacer(VolcanoPlacer):
    def needs_own_pod_group(self) -> bool:
        return False

    def set_priority(self, name: str) -> None:
        _set_priority(self.draft, name)

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        draft = self.draft
        for role in draft.roles:
            draft.put_on_pods(role, ("spec",), "schedulerName", BASE_SCHEDULER, because=("queue",))
        draft.put(ANNOTATIONS, QUEUE_ANNOTATION, self.queue, because=("queue",))
        if draft.asks_for_a_domain:
            key, message = "placement" if draft.workload.placement else "groups", "Grove takes no topology on Volcano"
            draft.report(UNSUPPORTED_KEY, (key,), message, f"use a queue on KAI, or remove {key}")


class GroveKaiPlacer(KaiPlacer):
    def needs_own_pod_group(self) -> bool:
        return False

    def set_priority(self, name: str) -> None:
        _set_priority(self.draft, name)

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        if size == role.count:
            return None
        return f"a segment is one clique: write segment: {role.count}, or scale a clique of {size} in a scaling group"

    def leave_pod_group_to_grouper(self) -> None:
        draft = self.draft
        if draft.workload.placement:
            self._constrain(_TEMPLATE, draft.workload.placement, ("placement",))
        scaled = (each for each in CliqueSetShape(draft.resource).groups if each["replicas"].integer(1) > 1)
        repeated = {name for each in scaled for name in each["cliqueNames"].texts}
        for asked in self.role_placements():
            if asked.role.name in repeated and not asked.segment:
                self._refuse_all_replicas(asked)
            else:
                self._constrain(asked.role.template.path, asked.placement, asked.at)

    def _refuse_all_replicas(self, asked: RolePlacement) -> None:
        message = f"clique {asked.role.name} is in a scaling group, and Grove places each replica of that by itself"
        self.draft.report(UNSUPPORTED_KEY, asked.at, message, f"add segment: {asked.role.count}")

    def _constrain(self, holder: KeyPath, placement: Placement, at: KeyPath) -> None:
        draft, constraint = self.draft, (*holder, "topologyConstraint")
        if not (topology := draft.topology(placement, self.scheduler, at)):
            return
        domains = self._domains_by_label(placement.topology)
        draft.put(constraint, "topologyName", placement.topology, because=(*at, "topology"))
        for key, name in (("required", placement.required), ("preferred", placement.preferred)):
            if not (name and (level := draft.level(topology, name, (*at, key)))):
                continue
            if level.label in domains:
                draft.put((*constraint, "pack"), key, domains[level.label], because=(*at, key))
            else:
                message = f"Grove needs a {BINDING[1]} {placement.topology} with a domain for {level.label}"
                draft.report(UNKNOWN_REFERENCE, (*at, key), message, _how_to_bind(placement.topology, topology))

    def _domains_by_label(self, topology: str) -> Mapping[str, str]:
        compilation = self.draft.compilation
        for key, body in compilation.spec.extra_objects.items():
            found = Resource(body if isinstance(body, dict) else {})
            if found.id.group_kind == BINDING and (found.name or key) == topology:
                return {label: domain for domain, label in labels_by_domain(found).items()}
        return {}


def _how_to_bind(name: str, topology: Topology) -> str:
    domains = {each.label: to_dns_label(each.name.rpartition("/")[2]) for each in topology.levels}
    levels = ", ".join(f"{{domain: {domain}, key: {label}}}" for label, domain in domains.items())
    return (
        f"write it in the spec's extraObjects, with levels: [{levels}] and "
        f"schedulerTopologyBindings: [{{schedulerName: {KAI_SCHEDULER}, topologyReference: {name}}}]"
    )


class GroveCompiler(KindCompiler):
    kinds = ("PodCliqueSet",)
    placers = (GroveVolcanoPlacer, GroveKaiPlacer)

    def path_on_pods(self, role: Role, place: KeyPath) -> KeyPath:
        """A clique has its pods' labels and annotations as fields of its own."""
        return *role.template.path, *(("spec", "podSpec") if place[0] == "spec" else ()), *place[1:]

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return [draft.resource.annotations[QUEUE_ANNOTATION], *super().written_queues(draft, scheduler)]
